"""The Help sheet."""

import os
from collections.abc import Iterable
from html import escape

from carrom._bot.bot import LEVELS
from carrom._text import CATALOGUE, say
from carrom._ui.page.page import Page
from carrom._ui.page.panel import Widget
from carrom._ui.page.sheets.new_game import title_of
from carrom._ui.session.setup import Setup
from carrom._ui.session.sheets import Sheet
from carrom.rules._ruleset import Ruleset, rules_of


def contents(page: Page) -> list[Widget]:
    panel, session = page.panel, page.session
    levels = [
        say("help.level", level=say(f"level.{name}"), shots=it.shots, degrees=it.tremor.soft_aim)
        for name, it in LEVELS.items()
    ]
    reading = _topic("tips") + _topic("bot", levels) + _topic("carrom")
    learn = panel.button(say("tutorial.offer"), page.closing(session.practising.tutorial))
    return [
        panel.when(lambda: page.has_game and session.allows(Sheet.PRACTICE), learn),
        panel.html("folds", _topic("how")),
        panel.html("folds", lambda: rules_in_force(Setup.of(session.scored.log).rules)),
        panel.html("folds", reading),
        panel.html("link", lessons_link()),
    ]


def lessons_link() -> str:
    """And on the static site, one to the notebook."""
    urls = {name: os.environ.get(f"CARROM_{name.upper()}_URL") for name in ("lessons", "notebook")}
    return "".join(
        f'<a href="{escape(url)}">{say(f"help.{name}")}</a>' for name, url in urls.items() if url
    )


def rules_in_force(ruleset: Ruleset) -> str:
    rules = rules_of(ruleset)
    length = "rule.one_board" if ruleset.one_board else rules.target_help
    keys = [key for key in rules.help if not (ruleset.one_board and key in rules.length_help)]
    statements = [say(key, target=ruleset.target) for key in (*keys, length)]
    return _fold(say("help.rules", rules=escape(title_of(ruleset))), map(escape, statements))


def _topic(name: str, more: Iterable[str] = ()) -> str:
    """Its sentences are our own, and may hold markup."""
    title, *items = (say(key) for key in CATALOGUE if key.startswith(f"help.{name}."))
    return _fold(title, [*items, *more])


def _fold(title: str, items: Iterable[str]) -> str:
    listed = "".join(f"<li>{item}</li>" for item in items)
    return f"<details><summary>{title}</summary><ul>{listed}</ul></details>"
