"""The New game sheet. Nothing starts until it is confirmed."""

from dataclasses import replace

from carrom._bot.bot import LEVELS
from carrom._equipment.seat import SEATS, Seat
from carrom._game.log import PERSON
from carrom._text import CATALOGUE, say
from carrom._ui.page.page import Page
from carrom._ui.page.panel import Widget
from carrom._ui.page.sheets.settings import for_friends, setting
from carrom.rules._registry import RULESETS
from carrom.rules._ruleset import Ruleset, named


def title_of(rules: Ruleset) -> str:
    key = f"ruleset.{rules.name}"
    title = say(key) if key in CATALOGUE else rules.name.title()
    if rules == named(rules.name):
        return title
    return say("ruleset.to_target", rules=title, target=rules.target)


def contents(page: Page) -> list[Widget]:
    panel = page.panel
    rulesets = [Ruleset(name, target) for name, kind in RULESETS.items() for target in kind.targets]
    sitters = {PERSON: say("choice.person")} | {level: say(f"level.{level}") for level in LEVELS}

    def choose_rules(rules: Ruleset) -> None:
        page.draft = replace(page.draft, rules=rules)

    def choose_doubles(doubles: bool) -> None:
        page.draft = page.draft.doubles() if doubles else page.draft.singles()

    def sitter(seat: Seat) -> Widget:
        def choose(who: str) -> None:
            if seat in page.draft.seats:
                page.draft = page.draft.seating(seat, who)

        choice = panel.choice(
            say(f"seat.{seat.value}"), sitters, lambda: page.draft.seats.get(seat, PERSON), choose
        )
        return panel.when(lambda: seat in page.draft.seats, choice)

    def start() -> None:
        page.session.games.new_game(page.draft, then=page.close_sheet)

    return [
        panel.choice(
            say("choice.rules"),
            {rules: title_of(rules) for rules in rulesets},
            lambda: page.draft.rules,
            choose_rules,
            lambda: title_of(page.draft.rules),
        ),
        panel.choice(
            say("choice.sides"),
            {False: say("choice.singles"), True: say("choice.doubles")},
            lambda: page.draft.is_doubles,
            choose_doubles,
        ),
        *for_friends(page, lambda: page.draft.people),
        *map(sitter, SEATS),
        setting(page, "breaker"),
        panel.button(say("button.start"), start, "primary pinned"),
    ]
