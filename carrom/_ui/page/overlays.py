"""What lies over the board or the page: tips, cards, the notice and the question."""

from dataclasses import replace
from html import escape

from carrom._equipment.physics import alterations
from carrom._game.commands import SetPhysics
from carrom._game.log import PERSON
from carrom._text import say
from carrom._ui.page import room
from carrom._ui.page.board_draft import in_words
from carrom._ui.page.page import Page
from carrom._ui.page.panel import Widget
from carrom._ui.page.tips import has_room_for_the_offer, row_of, tips
from carrom._ui.session.activities.base import Action
from carrom._ui.session.names import markup, titled
from carrom._ui.session.session import Session
from carrom._ui.session.sheets import Sheet
from carrom._ui.turns.controller import Phase


def north_is_across(session: Session) -> bool:
    return session.navigator.current.is_face_to_face(session)


def over_the_board(page: Page) -> list[Widget]:
    session, panel = page.session, page.panel
    navigator = session.navigator

    def card() -> str | None:
        is_waiting = session.turns.phase is Phase.WAITING
        return None if is_waiting else navigator.current.card(session)

    was_moving = False

    def chime() -> None:
        nonlocal was_moving
        if was_moving and card() == "ending":
            sound = "won" if session.scored.is_won_here(session.turns.shown.state) else "lost"
            page.board.sound.post("play", sounds=[(0, sound, 1)])
        elif was_moving and navigator.current.stars(session):
            page.board.sound.post("play", sounds=[(0, "won", 1)])
        was_moving = session.turns.phase is Phase.MOVING

    def is_altered() -> bool:
        return navigator.current.log.physics != navigator.current.log.tags.chosen_board

    def may_learn() -> bool:
        is_new = not session.options.settings.has_shot and session.allows(Sheet.PRACTICE)
        return is_new and has_room_for_the_offer(session) and not is_altered()

    offer = panel.button(say("tutorial.offer"), page.closing(session.practising.tutorial), "offer")
    panel.on_refresh(chime)
    cards = {"elsewhere": lambda: _elsewhere(page), "ending": lambda: _ending(page)}
    return [
        panel.html("tips", lambda: tips(session)),
        panel.when(may_learn, offer),
        panel.on_demand("holder", is_altered, lambda: _altered(page)),
        panel.pages("holder", card, cards | room.cards(page)),
    ]


def _altered(page: Page) -> Widget:
    navigator, panel = page.session.navigator, page.panel

    def text() -> str:
        listed = escape(in_words(alterations(navigator.current.log.physics)).lower())
        return f'<span title="{listed}"><b>{say("board.altered")}</b> {listed}</span>'

    reset = panel.button(
        say("button.reset"),
        lambda: navigator.current.send(SetPhysics(navigator.current.log.tags.chosen_board)),
    )
    return panel.box("chip", panel.html("text", text), reset)


def _elsewhere(page: Page) -> Widget:
    saving = page.session.saving

    def text() -> str:
        which = "open" if saving.saved.is_in_use_elsewhere else "closed"
        return titled(say(f"elsewhere.{which}.title"), say(f"elsewhere.{which}.text"))

    button = page.panel.button(say("button.play_here"), saving.resume, "primary")
    return page.panel.box("dialog elsewhere", page.panel.html("text", text), button)


def _ending(page: Page) -> Widget:
    session, panel = page.session, page.panel

    def text() -> str:
        title, lines, stars = session.scored.ending(session)
        return (row_of(stars) if stars else "") + titled(title, *lines)

    def offers() -> list[Action]:
        found = [Action(say("button.report"), Sheet.REPORT)] if session.allows(Sheet.REPORT) else []
        local = session.navigator.local_game
        if session.scored is local and (level := session.reporting.next_level):
            setup = replace(
                local.setup,
                seats={s: w if w == PERSON else level for s, w in local.setup.seats.items()},
            )
            label = say("button.try_level", level=say(f"level.{level}"))
            found.append(Action(label, lambda: session.games.new_game(setup)))
        return found

    def waiting_for() -> str:
        return markup(session.scored.waiting_for(session))

    return panel.box(
        "dialog ending",
        panel.when(lambda: north_is_across(session), panel.html("text for-north", text)),
        *page.buttons(lambda: [session.navigator.current.next_action(session)], 1, "primary"),
        panel.html("text", text),
        panel.box("row", *page.buttons(offers, 2)),
        panel.when(waiting_for, panel.html("quiet", waiting_for)),
    )


def notice(page: Page) -> Widget:
    dialogs, panel = page.session.dialogs, page.panel

    def text() -> str:
        return f'<div role="alert">{escape(dialogs.notice.text)}</div>' if dialogs.notice else ""

    def build() -> Widget:
        box = panel.box(
            "notice", panel.html("text", text), panel.button(say("button.ok"), dialogs.dismiss)
        )
        return panel.mark(box, "error", lambda: dialogs.notice and dialogs.notice.is_error)

    return panel.on_demand("notices", lambda: dialogs.notice, build)


def question(page: Page) -> Widget:
    dialogs, panel = page.session.dialogs, page.panel

    def text() -> str:
        return titled(dialogs.question.title, dialogs.question.text) if dialogs.question else ""

    def build() -> Widget:
        no = panel.button(say("ask.no"), lambda: dialogs.answer(False), "primary answer")
        yes = panel.button(
            lambda: dialogs.question.yes if dialogs.question else "",
            lambda: dialogs.answer(True),
            "answer",
        )
        return panel.box("dialog", panel.html("text", text), panel.box("row", no, yes))

    return panel.on_demand("modal", lambda: dialogs.question, build)
