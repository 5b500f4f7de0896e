"""The menus, which open as sheets over the page. Each module builds the inside of one or two."""

from collections.abc import Callable
from functools import partial

from carrom._text import say
from carrom._ui.page.page import Page, Sheet
from carrom._ui.page.panel import Widget
from carrom._ui.page.sheets import coach, game, help, new_game, practice, settings, watch
from carrom._ui.session.activities import Practice

_CONTENTS: dict[Sheet, Callable[[Page], list[Widget]]] = {
    Sheet.GAME: game.contents,
    Sheet.PRACTICE: practice.contents,
    Sheet.COACH: coach.contents,
    Sheet.SETTINGS: settings.contents,
    Sheet.HELP: help.contents,
    Sheet.NEW_GAME: new_game.contents,
    Sheet.EDIT: practice.editing,
    Sheet.WATCH: watch.contents,
}


def sheets(page: Page) -> Widget:
    panel = page.panel

    def chosen() -> Sheet | None:
        if page.sheet is Sheet.EDIT and not isinstance(page.session.navigator.current, Practice):
            page.close_sheet()
        return page.sheet

    def build(sheet: Sheet) -> Widget:
        close = panel.button(say("button.close"), page.close_sheet, "close")
        title = panel.box("title", panel.html("text", f"<h2>{say(f'sheet.{sheet}')}</h2>"), close)
        return panel.box(
            f"sheet sheet-{sheet}", title, panel.box("stack contents", *_CONTENTS[sheet](page))
        )

    return panel.pages("sheets", chosen, {sheet: partial(build, sheet) for sheet in Sheet})
