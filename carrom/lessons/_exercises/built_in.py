"""The course's exercises that have a box. Their words are in the notebooks.

Their ids are in students' work, and never change.
"""

import math
from bisect import bisect_left
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from carrom import aim
from carrom._engine.simulate import simulate
from carrom._equipment.board import contact_distance
from carrom._equipment.physics import STANDARD
from carrom._equipment.shot import Shot
from carrom._position.position import Position
from carrom._values import one_of
from carrom.lessons._exercises.exercise import Exercise, checked_numbers
from carrom.lessons._exercises.in_code import DIAMETERS, FED_DEGREES, IN_CODE, RADIANS
from carrom.lessons._exercises.question import Numbers, Question
from carrom.lessons._widgets import constructions as drawn
from carrom.rules import CASUAL, Pocketed, Side, Situation

_M, _m, _E = STANDARD.striker_mass, STANDARD.coin_mass, STANDARD.coin_restitution
_REACH = contact_distance(STANDARD)


@dataclass(frozen=True, eq=False, kw_only=True)
class BuiltIn(Exercise):
    figures: int | None = None  # significant ones, where those set the tolerance
    given: tuple[str, ...] = ()  # the names of the numbers that a teacher has set

    def with_numbers(self, numbers: Mapping[str, Any]) -> "BuiltIn":
        given = checked_numbers(numbers)
        for name in given:
            one_of(f"each name in {self.id}'s numbers", name, self.numbers)
        return replace(self, numbers={**self.numbers, **given}, given=tuple(given))

    def _version(self, numbers: Numbers) -> Question:
        question = super()._version(numbers)
        if self.figures is None:
            return question
        last_place = math.floor(math.log10(abs(question.answer))) + 1 - self.figures
        return replace(question, tolerance=10.0**last_place / 2)


def _one_case(
    id_: str, tolerance: float, unit: str, points: bool = False, **numbers: float
) -> BuiltIn:
    """Where the notebook asks for a function, a box asks for one case of it."""

    def applied(formula: Callable[..., object]) -> Callable[..., object]:
        def to(**given: float) -> object:
            values = list(given.values())
            return formula(values[:2], values[2:]) if points else formula(*values)

        return to

    whole = IN_CODE[id_]
    return BuiltIn(
        id_,
        "",
        applied(whole.answer),
        numbers=numbers,
        tolerance=tolerance,
        unit=unit,
        slips={hint: applied(slip) for hint, slip in whole.slips.items()},
        hint=whole.hint,
    )


def _astray(run: float, error: float, cosine: float = 1) -> float:
    return error * run / _REACH / cosine


def _cos(degrees: float) -> float:
    return math.cos(math.radians(degrees))


def _parting(cut: float) -> float:
    """In radians, as the cut is."""
    return math.atan(math.tan(cut) / (1 - (1 + _E) * _m / (_M + _m)))


def _least_cushion(rebounds: int) -> float:
    def is_enough(hundredths: int) -> bool:
        physics = STANDARD.replace(cushion_restitution=hundredths / 100)
        events = simulate(Position(), Shot(0, 90, physics.max_speed), physics).events
        return sum(event.kind == "cushion" for event in events) >= rebounds

    if (least := bisect_left(range(101), True, key=is_enough)) > 100:
        raise ValueError("no cushion gives so many rebounds")
    return least / 100


def _points(score: int, coins: int) -> int:
    late = Situation(
        shooter=Side(coins=1, score=score), opponent=Side(coins=coins), queen="shooter"
    )
    return CASUAL.judge(late, Pocketed(own=1)).points


def _gained(mass: float, ux: float, uy: float, vx: float, vy: float) -> tuple[float, float]:
    """The momentum of the disc that was at rest."""
    return mass * (ux - vx), mass * (uy - vy)


def _lost_by_the_first(mass: float, ux: float, uy: float, vx: float, vy: float) -> float:
    return mass * (ux * ux + uy * uy - vx * vx - vy * vy) / 2


def _energy_lost(other: float, **first: float) -> float:
    return _lost_by_the_first(**first) - math.hypot(*_gained(**first)) ** 2 / (2 * other)


_LOST = (1 - _E**2) * _m / (_M + _m)
_HIT = {"mass": 0.5, "ux": 2, "uy": 0, "vx": 1, "vy": 1}
_CUT = aim.cut_angle(drawn.GHOST_STRIKER, drawn.GHOST_COIN, drawn.POCKET)
_TO_NORMAL = IN_CODE["1b"].answer(drawn.MIRROR_STRIKER, drawn.BOUNCE)

_LISTED = [
    _one_case("1a", 0.0011, "m", True, x=0.1, y=0.2, pocket_x=0.34775, pocket_y=0.34775),
    _one_case("1b", 0.55, "degrees", True, x=0.15, y=-0.2526, spot_x=-0.2, spot_y=0.1),
    BuiltIn(
        "1c",
        "",
        lambda run, cut, error: _astray(run, error, _cos(cut)),
        numbers={"run": 0.4, "cut": 30, "error": 0.5},
        tolerance=0.06,
        unit="degrees",
        slips={
            FED_DEGREES: lambda run, cut, error: _astray(run, error, math.cos(cut)),
            DIAMETERS: lambda run, cut, error: _astray(run, error, _cos(cut)) / 2,
            RADIANS: lambda run, cut, error: math.radians(_astray(run, error, _cos(cut))),
            "That is for a straight shot. Divide by the cosine of the cut.": _astray,
            "Divide by the cosine: a cut makes the error larger.": lambda run, cut, error: (
                _astray(run, error) * _cos(cut)
            ),
        },
        hint="Use the magnification, with every length in metres.",
    ),
    _one_case("2a", 0.05, "m/s", speed=2.5),
    BuiltIn(
        "2b",
        "",
        _LOST,
        tolerance=0.0011,
        slips={
            "That is the share that is kept.": 1 - _LOST,
            "Give it as a fraction, not a percentage.": 100 * _LOST,
            "That would be a hit on a wall. Here the pair moves on, and keeps that energy.": 1
            - _E**2,
        },
        hint="Work out ½mv² for both discs after the hit, and compare with before.",
    ),
    BuiltIn(
        "2c",
        "",
        lambda cut: math.degrees(_parting(math.radians(cut))),
        numbers={"cut": 30},
        tolerance=0.5,
        unit="degrees",
        slips={
            RADIANS: lambda cut: _parting(math.radians(cut)),
            FED_DEGREES: lambda cut: math.degrees(_parting(cut)),
            "The 90° rule needs equal masses and no loss.": 90,
            "That is how far the striker turns. Add the cut angle.": lambda cut: (
                math.degrees(_parting(math.radians(cut))) - cut
            ),
        },
        hint="Across the line of centres the striker keeps all its velocity; along it, only a "
        "share.",
    ),
    _one_case("3a", 0.005, "m", speed=0.5),
    _one_case("3b", 0.5, "degrees", angle=20),
    _one_case("3c", 0.005, "", distance=0.4, time=0.9),
    BuiltIn(
        "4a",
        "",
        lambda gravity: STANDARD.deceleration / gravity,
        numbers={"gravity": 1.62},
        tolerance=0.005,
        slips={
            "The ratio is upside down: less gravity needs more friction.": lambda gravity: (
                STANDARD.friction * gravity / STANDARD.gravity
            )
        },
        hint="Keep friction × gravity the same.",
    ),
    BuiltIn(
        "4b",
        "",
        _E * _m,
        tolerance=5e-05,
        unit="kg",
        slips={
            "That is in grams. Give it in kilograms.": 1000 * _E * _m,
            "Equal masses would do if no energy were lost.": _m,
            "The ratio is upside down: this striker is lighter than a coin.": _m / _E,
        },
        hint="Set the striker's speed after the hit to zero, and solve for its mass.",
    ),
    BuiltIn(
        "4c",
        "",
        _least_cushion,
        numbers={"rebounds": 4},
        tolerance=0.001,
        slips={"That gives one rebound too few.": lambda rebounds: _least_cushion(rebounds - 1)},
        hint="Try one restitution after another, and count the rebounds.",
    ),
    BuiltIn(
        "5a",
        "",
        _points,
        numbers={"score": 21, "coins": 4},
        tolerance=0,
        unit="points",
        slips={
            "The cut-off looks at the score before the board, so the queen still counts.": (
                lambda coins: coins
            ),
            "That is the new total. What is the board worth?": lambda score, coins: (
                score + _points(score, coins)
            ),
        },
        hint="Count the loser's coins, and then think about the queen.",
    ),
    BuiltIn(
        "6a",
        "",
        lambda speed: 2 * _REACH / speed,
        numbers={"speed": 5},
        figures=2,
        unit="s",
        slips={
            "That is half of it: the discs overlap for the whole way through.": lambda speed: (
                _REACH / speed
            ),
            "Give it in seconds, not milliseconds.": lambda speed: 2000 * _REACH / speed,
            "The striker has a width too.": lambda speed: STANDARD.coin_diameter / speed,
            "That is steps a second. How long is one step?": lambda speed: speed / (2 * _REACH),
        },
        hint="For what distance does the striker overlap the coin, on its way through?",
    ),
    _one_case("6b", 0.005, "s", distance=0.3, speed=1),
    BuiltIn(
        "7a",
        "",
        lambda **first: math.hypot(*_gained(**first)),
        numbers=_HIT,
        tolerance=0.006,
        unit="N·s",
        slips={
            "Subtract the two momenta as vectors, not their lengths.": (
                lambda mass, ux, uy, vx, vy: mass * abs(math.hypot(ux, uy) - math.hypot(vx, vy))
            ),
            "That is the change in velocity. Multiply by the mass.": lambda ux, uy, vx, vy: (
                math.hypot(ux - vx, uy - vy)
            ),
        },
        hint="Find the change in each part of the momentum, and then use Pythagoras.",
    ),
    BuiltIn(
        "7b",
        "",
        lambda other, **first: [part / other for part in _gained(**first)],
        numbers=_HIT | {"other": 1.5},
        tolerance=0.006,
        unit="m/s",
        slips={
            "The two impulses are opposite, so check the sign of vy.": lambda other, **first: [
                _gained(**first)[0] / other,
                -_gained(**first)[1] / other,
            ],
            "That is its momentum. Divide by its mass.": _gained,
        },
        hint="It gains the momentum that the first disc loses, along x and along y.",
    ),
    BuiltIn(
        "7c",
        "",
        _energy_lost,
        numbers=_HIT | {"other": 1.5},
        tolerance=0.006,
        unit="J",
        slips={
            "The second disc has some energy too.": _lost_by_the_first,
            "That is the energy that is left.": lambda **hit: (
                hit["mass"] * (hit["ux"] ** 2 + hit["uy"] ** 2) / 2 - _energy_lost(**hit)
            ),
            "That is the change. The amount lost is positive.": lambda **hit: -_energy_lost(**hit),
        },
        hint="Work out ½mv² for both discs, before and after.",
    ),
    BuiltIn(
        "8a",
        "",
        _CUT,
        tolerance=3,
        unit="degrees",
        slips={"That is the angle on the other side of the line. Take it from 180°.": 180 - _CUT},
        hint="Carry the striker's path on past the ghost spot, and measure from there to the "
        "line to the pocket.",
    ),
    BuiltIn(
        "8b",
        "",
        lambda striker, coin: (striker + coin) / 2,
        numbers={"striker": 4.13, "coin": 3.18},
        tolerance=0.06,
        unit="cm",
        slips={
            DIAMETERS: lambda striker, coin: striker + coin,
            "That is in millimetres. Give centimetres.": lambda striker, coin: 5 * (striker + coin),
        },
        hint="Each centre is one radius from the place where they touch.",
    ),
    BuiltIn(
        "8c",
        "",
        _TO_NORMAL,
        tolerance=2,
        unit="degrees",
        slips={
            "That is measured from the cushion. The normal is at right angles to it.": 90
            - _TO_NORMAL
        },
        hint="The normal goes straight out from the mirror line, where the striker meets it.",
    ),
    BuiltIn(
        "9a",
        "",
        lambda slowing: slowing / STANDARD.gravity,
        numbers={"slowing": 0.69},
        tolerance=0.005,
        slips={"That is the deceleration. Divide it by gravity.": lambda slowing: slowing},
        hint="The deceleration is friction × 9.81 m/s².",
    ),
    BuiltIn(
        "9b",
        "",
        lambda closing, parting: parting / closing,
        numbers={"closing": 1.2, "parting": 1.02},
        tolerance=0.005,
        slips={
            "That is upside down. No hit adds energy.": lambda closing, parting: closing / parting
        },
        hint="Divide the speed of parting by the speed of closing.",
    ),
    BuiltIn(
        "9c",
        "",
        lambda grip, distance: 100 * grip * distance,
        numbers={"grip": 0.08, "distance": 0.5},
        tolerance=0.5,
        unit="cm",
        slips={"That is in metres.": lambda grip, distance: grip * distance},
        hint="The tangent of the throw is the grip.",
    ),
]
IN_A_BOX = {exercise.id: exercise for exercise in _LISTED}
EXERCISES: dict[str, Exercise] = dict(sorted({**IN_A_BOX, **IN_CODE}.items()))
