"""The New game sheet. Nothing starts until it is confirmed."""

from collections.abc import Callable
from dataclasses import replace
from html import escape

import ipywidgets

from carrom._bot.bot import LEVELS
from carrom._equipment.seat import SEATS, Seat
from carrom._game.log import OPEN, PERSON
from carrom._rooms.limits import LONGEST_NAME
from carrom._text import CATALOGUE, say
from carrom._ui.page.page import Page
from carrom._ui.page.panel import Widget
from carrom._ui.page.sheets.boards import board_choice
from carrom._ui.page.sheets.settings import for_friends, setting
from carrom._ui.session.sheets import Sheet
from carrom.rules._registry import RULESETS
from carrom.rules._ruleset import Ruleset, named, rules_of


def title_of(rules: Ruleset) -> str:
    key = f"ruleset.{rules.name}"
    title = say(key) if key in CATALOGUE else rules.name.title()
    if rules.one_board:
        return say("ruleset.one_board", rules=title)
    if rules == named(rules.name):
        return title
    return say("ruleset.to_target", rules=title, target=rules.target)


def sides_of(rules: Ruleset, seats: int) -> str:
    if not rules_of(rules).has_colours:
        return say("choice.so_many", count=seats)
    return say("choice.singles" if seats == 2 else "choice.doubles")


def name_field(page: Page, submit: Callable[[], object]) -> ipywidgets.Text:
    """It starts with the name that this browser last played under."""
    player, offered = page.session.rooms.player, ""
    hint = say("setting.name.placeholder", letters=LONGEST_NAME)
    field = page.panel.field(say("room.name"), hint, submit)

    def offer() -> None:
        nonlocal offered
        if offered != player.value.name:
            field.value = offered = player.value.name

    page.panel.on_refresh(offer)
    return field


def contents(page: Page) -> list[Widget]:
    panel = page.panel
    rulesets = [Ruleset(name, target) for name, kind in RULESETS.items() for target in kind.targets]
    sitters = {PERSON: say("choice.person")} | {level: say(f"level.{level}") for level in LEVELS}
    if page.session.rooms.endpoint:
        sitters[OPEN] = say("choice.elsewhere")

    def needs_a_room() -> bool:
        return page.draft.needs_a_room or page.session.allows(Sheet.ROOM)

    def choose_rules(rules: Ruleset) -> None:
        page.draft = page.draft.under(rules).lasting(one_board=page.draft.rules.one_board)

    def rules() -> Ruleset:
        return replace(page.draft.rules, one_board=False)

    def lengths() -> dict[bool, str]:
        key = "choice.whole_match" if rules_of(rules()).games_to_win > 1 else "choice.whole_game"
        return {False: say(key, target=rules().target), True: say("choice.one_board")}

    def choose_length(one_board: bool) -> None:
        page.draft = page.draft.lasting(one_board=one_board)

    def choose_seats(count: int) -> None:
        page.draft = page.draft.with_seats(count)

    def seat_counts() -> dict[int, str]:
        rules = page.draft.rules
        return {count: sides_of(rules, count) for count in rules_of(rules).seat_counts}

    def sitter(seat: Seat) -> Widget:
        def choose(who: str) -> None:
            if seat in page.draft.seats:
                page.draft = page.draft.seating(seat, who)

        choice = panel.choice(
            say(f"seat.{seat.value}"), sitters, lambda: page.draft.seats.get(seat, PERSON), choose
        )
        return panel.when(lambda: seat in page.draft.seats, choice)

    def start() -> None:
        if problem := page.board_draft.problem:
            page.session.dialogs.warn(problem)
            return
        page.session.dialogs.dismiss()
        setup = replace(page.draft, board=page.board_draft.board())
        if needs_a_room():
            page.session.rooms.make(setup, name.value, then=lambda: page.toggle(Sheet.ROOM))
        else:
            page.session.games.new_game(setup, then=page.close_sheet)

    def problem() -> str:
        return escape(page.board_draft.problem)

    def label() -> str:
        return say("button.make_room" if needs_a_room() else "button.start")

    name = name_field(page, start)
    length = panel.choice(
        say("choice.length"), lengths, lambda: page.draft.rules.one_board, choose_length
    )
    # A row that a choice brings comes below that choice, which then stays under the finger.
    return [
        panel.choice(
            say("choice.rules"),
            {rules: title_of(rules) for rules in rulesets},
            rules,
            choose_rules,
            lambda: title_of(rules()),
        ),
        panel.choice(say("choice.sides"), seat_counts, lambda: len(page.draft.seats), choose_seats),
        *map(sitter, SEATS),
        panel.when(lambda: rules_of(rules()).has_colours, length),
        *board_choice(page),
        panel.when(needs_a_room, name),
        panel.when(lambda: not needs_a_room(), setting(page, "breaker")),
        *for_friends(page, lambda: [] if needs_a_room() else page.draft.people),
        panel.when(needs_a_room, panel.html("quiet", say("room.own_devices"))),
        panel.when(problem, panel.html("pinned problem", problem)),
        panel.button(label, start, "primary pinned"),
    ]
