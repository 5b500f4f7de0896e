"""rule-cases.csv holds worked cases, model-derived from the written rules."""

import csv
from itertools import product
from pathlib import Path

import pytest

from carrom.rules import CASUAL, Pocketed, Side, Situation
from tests.helpers import RULESETS

with (Path(__file__).parent / "rule-cases.csv").open() as file:
    CASES = list(csv.DictReader(file))


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['rules']}: {case['case']}")
def test_worked_case(case):
    def value(name):
        return (
            {"yes": True, "no": False}.get(case[name]) if case[name].isalpha() else int(case[name])
        )

    def side(who):
        return Side(
            **{part: value(f"{who}_{part}") for part in ("coins", "dues", "opened", "score")}
        )

    fell = {part: value(f"pocketed_{part}") for part in ("own", "opponent", "queen", "striker")}
    ruling = RULESETS[case["rules"]].judge(
        Situation(shooter=side("shooter"), opponent=side("opponent"), queen=case["queen"]),
        Pocketed(**fell, touched=value("touched")),
    )
    assert (ruling.foul, ruling.shoots_again) == (value("foul"), value("shoots_again"))
    assert (ruling.winner, ruling.points) == (case["winner"] or None, value("points"))
    if not case["winner"]:
        assert ruling.after.queen == case["queen_after"]
        for who, part in product(("shooter", "opponent"), ("coins", "dues")):
            assert getattr(getattr(ruling.after, who), part) == value(f"{who}_{part}_after")


def every_stroke():
    sides = [Side(coins=n) for n in (1, 2, 9)] + [Side(dues=2), Side(opened=True)]
    queens = ("on_board", "pending", "shooter", "opponent")
    for shooter, opponent, queen in product(sides, sides, queens):
        for own, other, her, striker in product(range(3), range(2), *[(False, True)] * 2):
            if own <= shooter.coins and (queen == "on_board" or not her):
                situation = Situation(shooter=shooter, opponent=opponent, queen=queen)
                yield situation, Pocketed(own=own, opponent=other, queen=her, striker=striker)


@pytest.mark.parametrize("rules", RULESETS.values(), ids=repr)
def test_every_ruling_is_one_sentence_and_leaves_a_playable_board(rules):
    for situation, fell in every_stroke():
        ruling = rules.judge(situation, fell)
        assert ruling.reason[0].isupper()
        assert ruling.reason.index(".") == len(ruling.reason) - 1
        if ruling.winner is None:
            assert min(ruling.after.shooter.coins, ruling.after.opponent.coins) >= 1
            assert ruling.shoots_again or ruling.after.queen != "pending"


@pytest.mark.parametrize(
    ("fell", "reason"),
    [
        (Pocketed(), "Nothing fell, so the turn passes."),
        (Pocketed(queen=True), "The queen fell; the queen now needs her cover; the turn goes on."),
        (
            Pocketed(striker=True),
            "The striker fell; pocketing the striker is a foul; one penalty coin comes back; "
            "the turn passes.",
        ),
    ],
)
def test_reasons(fell, reason):
    assert CASUAL.judge(Situation(shooter=Side(coins=5)), fell).reason == reason
