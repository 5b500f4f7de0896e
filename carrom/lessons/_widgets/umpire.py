"""Ask the umpire: describe a stroke, and see how each ruleset's real judge rules on it."""

from html import escape
from typing import Any

import ipywidgets

from carrom._json import Data
from carrom._text import sentences
from carrom._ui.page.panel import Panel
from carrom._ui.page.root import Root
from carrom._ui.runtime.scheduler import Scheduler
from carrom._values import instance, one_of
from carrom.rules import CASUAL, ICF, STRICT, Pocketed, Side, Situation
from carrom.rules import _wording as wording
from carrom.rules._facts import Colour, Judgement
from carrom.rules._ruleset import rules_of

_QUEENS = {
    "on_board": "on the board",
    "pending": "awaiting my cover",
    "shooter": "covered by me",
    "opponent": "covered by them",
}
# The question that it opens on.
_BEFORE = {"coins": 1, "theirs": 4, "dues": 0, "score": 0, "queen": "on_board"}
_DURING = {"own": 1, "opponent": 0, "her": False, "striker": False, "touched": True}


def umpire() -> Root:
    """Sliders for how the board stood and what fell, and the three rulings side by side."""
    return _Umpire()


class _Umpire(Root):
    _invitation = "invitation.umpire"

    def __init__(self) -> None:
        scheduler = Scheduler()
        panel = Panel(scheduler)
        box = panel.box
        asked: dict[str, Any] = _BEFORE | _DURING

        def bound(name: str) -> tuple[Any, Any]:
            return lambda: asked[name], lambda value: asked.update({name: value})

        def slider(label: str, name: str, low: int, high: int) -> ipywidgets.Widget:
            return panel.control(
                ipywidgets.IntSlider(min=low, max=high, description=label), *bound(name)
            )

        before = box(
            "stack",
            panel.html("text", lambda: "<b>Before the stroke</b> (I play white)"),
            slider("My coins", "coins", 1, 9),
            slider("Their coins", "theirs", 1, 9),
            slider("Dues that I owe", "dues", 0, 3),
            slider("My score", "score", 0, 24),
            panel.choice("The queen", _QUEENS, *bound("queen")),
        )
        during = box(
            "stack",
            panel.html("text", lambda: "<b>In the stroke</b>"),
            slider("Mine that fell", "own", 0, 3),
            slider("Theirs that fell", "opponent", 0, 3),
            panel.switch("The queen fell", *bound("her")),
            panel.switch("The striker fell", *bound("striker")),
            panel.switch("The striker touched a coin", *bound("touched")),
        )
        scheduler.failed.subscribe(lambda error: setattr(rulings, "value", escape(repr(error))))
        rulings = panel.html("rulings", lambda: _rulings(asked))
        super().__init__(panel, box("stack desk", box("columns", before, during), rulings))

        def restore(kept: Data) -> None:
            one_of("queen", kept["queen"], _QUEENS)
            asked.update({name: instance(name, kept[name], type(asked[name])) for name in asked})

        self._keep_set_up(panel, asked.copy, restore)
        panel.refresh()


def _why_not(asked: dict[str, Any]) -> str | None:
    if asked["own"] > asked["coins"]:
        return "More of my coins fell than I had on the board."
    if asked["opponent"] > asked["theirs"]:
        return "More of their coins fell than they had on the board."
    if asked["her"] and asked["queen"] != "on_board":
        return "The queen can fall only if she was on the board."
    if not asked["touched"] and (asked["own"] or asked["opponent"] or asked["her"]):
        return "A coin can fall only if the striker touches one."
    return None


def _rulings(asked: dict[str, Any]) -> str:
    if why := _why_not(asked):
        return f'<p class="carrom-ruling" role="status"><b>That cannot happen.</b> {why}</p>'
    shooter = Side(coins=asked["coins"], dues=asked["dues"], score=asked["score"])
    situation = Situation(
        shooter=shooter, opponent=Side(coins=asked["theirs"]), queen=asked["queen"]
    )
    fell = Pocketed(
        queen=asked["her"], **{n: asked[n] for n in ("own", "opponent", "striker", "touched")}
    )
    cards = [
        _card(rules.name, rules_of(rules).judge(situation, fell)) for rules in (CASUAL, STRICT, ICF)
    ]
    return f'<div class="carrom-columns" role="status">{"".join(cards)}</div>'


def _card(name: str, judgement: Judgement) -> str:
    ruling = judgement.ruling
    outcome = "I shoot again" if ruling.shoots_again else "Their turn"
    if ruling.winner:
        outcome = f"{'I' if ruling.winner == 'shooter' else 'They'} win, scoring {ruling.points}"
    lines = [wording.headline(judgement, Colour.WHITE), *wording.details(judgement, Colour.WHITE)]
    return f'<div class="carrom-ruling">{name}<b>{outcome}</b>{escape(sentences(lines))}</div>'
