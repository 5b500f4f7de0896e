"""Each exercise's answer, and the usual slips. A marker returns a hint, or None for correct."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from carrom import aim
from carrom._bot.player import NoShot, PlayerError, shot_from
from carrom._engine.simulate import simulate
from carrom._equipment.board import contact_distance
from carrom._equipment.physics import STANDARD
from carrom._equipment.seat import Seat
from carrom._equipment.shot import Shot
from carrom._game.game import Game
from carrom._position.position import Position
from carrom._values import brief
from carrom.rules import CASUAL, ICF, STRICT, Pocketed, Ruling, Side, Situation
from carrom.rules._facts import Team
from carrom.rules._ruleset import Ruleset

Marker = Callable[[Any], str | None]

_M, _m = STANDARD.striker_mass, STANDARD.coin_mass
_E, _CUSHION = STANDARD.coin_restitution, STANDARD.cushion_restitution
_A, _G, _REACH = STANDARD.deceleration, STANDARD.gravity, contact_distance(STANDARD)

_RADIANS = "That is in radians. Convert it with math.degrees."
_FED_DEGREES = "Python's sin, cos and tan take radians. Convert the angle with math.radians first."
_DIAMETERS = "The centres are the two radii apart, and you have used the diameters."
_UNANSWERED = "not answered yet (the function returns nothing)."


def _close(got: object, wanted: Any, tolerance: float) -> bool:
    try:
        array = np.asarray(got, dtype=float)
    except (TypeError, ValueError):
        return False
    return array.shape == np.shape(wanted) and np.allclose(
        array, np.asarray(wanted), tolerance, 1e-9
    )


def _number(
    right: float, slips: Mapping[str, float], nudge: str, tolerance: float = 0.02
) -> Marker:
    def mark(answer: object) -> str | None:
        if _close(answer, right, tolerance):
            return None
        if not isinstance(answer, int | float | np.number):
            return f"The answer should be a number, not {brief(answer)}."
        return next(
            (hint for hint, slip in slips.items() if _close(answer, slip, tolerance)),
            f"Not yet. {nudge}",
        )

    return mark


def _function(
    cases: Sequence[tuple[Any, ...]],
    right: Callable[..., object],
    slips: Mapping[str, Callable[..., object]],
    nudge: str,
) -> Marker:
    def mark(answer: Any) -> str | None:
        if not callable(answer):
            return "Give the function itself, by its name, with no brackets after it."
        got = [
            answer(*(np.array(x) if isinstance(x, tuple) else x for x in case)) for case in cases
        ]
        if got[0] is None or got[0] is ...:
            return _UNANSWERED

        def wrong(formula: Callable[..., object]) -> list[int]:
            return [n for n, case in enumerate(cases) if not _close(got[n], formula(*case), 0.005)]

        for n in wrong(right)[:1]:
            given = ", ".join(map(str, cases[n]))
            unknown = f"Not yet: given {given}, yours returns {brief(got[n])}. {nudge}"
            return next((hint for hint, slip in slips.items() if not wrong(slip)), unknown)
        return None

    return mark


def _behind(distance: float) -> Callable[..., object]:
    return lambda coin, pocket: (
        coin - np.subtract(pocket, coin) * distance / math.dist(coin, pocket)
    )


def _heading(start: Sequence[float], end: Sequence[float]) -> float:
    return math.atan2(end[1] - start[1], end[0] - start[0])


def _off_cushion(
    factor: float, convert: Callable[[float], float] = math.radians
) -> Callable[[float], float]:
    return lambda angle: math.degrees(math.atan(math.tan(convert(angle)) * factor))


def _least_cushion(answer: object) -> str | None:
    def rebounds(restitution: float) -> int:
        stroke = simulate(
            Position(), Shot(0, 90, 5), STANDARD.replace(cushion_restitution=restitution)
        )
        return sum(event.kind == "cushion" for event in stroke.events)

    least = {
        count: next(n / 100 for n in range(101) if rebounds(n / 100) >= count) for count in (3, 4)
    }
    slips = {"That gives only three rebounds.": least[3]}
    return _number(least[4], slips, "Loop over 0.01, 0.02, … and count the cushion events.", 0.025)(
        answer
    )


def _tells_apart(rules: Ruleset, what: str, holds: Callable[[Ruling], bool]) -> Marker:
    def mark(answer: object) -> str | None:
        if not isinstance(answer, Pocketed):
            return f"The answer should be a Pocketed(...), not {brief(answer)}."
        situation = Situation(shooter=Side(coins=5), opponent=Side(coins=5))
        casual, other = (each.judge(situation, answer) for each in (CASUAL, rules))
        if not holds(other):
            return f"Under {rules.name} that is not {what}: {other.reason}"
        return f"That is {what} under CASUAL too: {casual.reason}" if holds(casual) else None

    return mark


def _a_bot_that_pots(answer: Any) -> str | None:
    if not callable(answer):
        return "Give the function itself, by its name, with no brackets after it."
    for seat, coin in (
        (Seat.SOUTH, (0.29, 0.28)),
        (Seat.SOUTH, (-0.3, 0.27)),
        (Seat.NORTH, (0.29, -0.28)),
    ):
        white, black = (coin, (0.0, 0.34)) if seat is Seat.SOUTH else ((0.0, 0.34), coin)
        game = Game(position=Position([white], [black]), covered_by=Team.FIRST)
        if seat is Seat.NORTH:
            game.shoot(Shot(0, 270, 0.1))
        try:
            game.shoot(shot_from(answer, game))
        except NoShot:
            return _UNANSWERED
        except PlayerError as error:
            return str(error)
        if game.board_winner is None and seat is Seat.NORTH:
            return (
                "It pots from the south, but not from the north. Use seen_from(game.seat), "
                "and game.colour."
            )
        if game.board_winner is None:
            return (
                f"It did not cleanly pocket a lone coin at {coin}. Aim at the ghost spot of "
                "the nearest pocket, gently."
            )
    return None


_SLIP = 0.5 * 0.4 / _REACH
_FOLLOW = 1 - (1 + _E) * _m / (_M + _m)
_PARTING = math.atan(math.tan(math.radians(30)) / _FOLLOW)
_LOST = (1 - _E**2) * _m / (_M + _m)

EXERCISES: dict[str, Marker] = {
    "1a": _function(
        [((0.1, 0.2), (0.34775, 0.34775)), ((0.0, -0.1), (-0.34775, 0.34775))],
        aim.ghost_spot,
        {
            "That is the wrong side of the coin. Step away from the pocket.": _behind(-_REACH),
            _DIAMETERS: _behind(2 * _REACH),
            "That is the coin's edge. The striker's centre is a radius further back.": _behind(
                STANDARD.coin_diameter / 2
            ),
            "That would suit two coins, but the striker is wider.": _behind(STANDARD.coin_diameter),
            "Make the direction one unit long first: divide it by its length.": lambda c, p: (
                c - np.subtract(p, c) * _REACH
            ),
        },
        "Start at the coin, and step back along the line from the pocket.",
    ),
    "1b": _function(
        [((0.0, -0.2526), (0.1, 0.2)), ((0.15, -0.2526), (-0.2, 0.1))],
        lambda a, b: math.degrees(_heading(a, b)),
        {
            _RADIANS: _heading,
            "atan2 takes y first, and then x.": lambda a, b: 90 - math.degrees(_heading(a, b)),
            "That points backwards. Subtract the striker from the spot.": lambda a, b: math.degrees(
                _heading(b, a)
            ),
            "atan cannot tell left from right. Use atan2(dy, dx).": lambda a, b: math.degrees(
                math.atan(math.tan(_heading(a, b)))
            ),
        },
        "Use atan2 on the step from the striker to the spot.",
    ),
    "1c": _number(
        _SLIP / math.cos(math.radians(30)),
        {
            _FED_DEGREES: _SLIP / math.cos(30),
            _DIAMETERS: _SLIP / 2 / math.cos(math.radians(30)),
            _RADIANS: math.radians(_SLIP / math.cos(math.radians(30))),
            "That is for a straight shot. Divide by the cosine of the cut.": _SLIP,
            "Divide by the cosine: a cut makes the error larger.": _SLIP
            * math.cos(math.radians(30)),
        },
        "Use the magnification, with every length in metres.",
    ),
    "2a": _function(
        [(1.0,), (2.5,)],
        lambda u: (1 + _E) * _M / (_M + _m) * u,
        {
            "The masses are swapped: the striker's goes on top.": lambda u: (
                (1 + _E) * _m / (_M + _m) * u
            ),
            "That is for a perfect bounce. Use 1 + e, and not 2.": lambda u: 2 * _M / (_M + _m) * u,
            "That is for discs that stick together. Multiply by 1 + e.": lambda u: (
                _M / (_M + _m) * u
            ),
            "That is for equal masses.": lambda u: (1 + _E) / 2 * u,
        },
        "Solve the momentum and restitution equations together.",
    ),
    "2b": _number(
        _LOST,
        {
            "That is the share that is kept.": 1 - _LOST,
            "Give it as a fraction, not a percentage.": 100 * _LOST,
            "That would be a hit on a wall. Here the pair moves on, and keeps that energy.": 1
            - _E**2,
        },
        "Work out ½mv² for both discs after the hit, and compare with before.",
    ),
    "2c": _number(
        math.degrees(_PARTING),
        {
            _RADIANS: _PARTING,
            _FED_DEGREES: math.degrees(math.atan(math.tan(30) / _FOLLOW)),
            "The 90° rule needs equal masses and no loss.": 90,
            "That is how far the striker turns. Add the cut angle.": math.degrees(_PARTING) - 30,
        },
        "Across the line of centres the striker keeps all its velocity; along it, only a share.",
    ),
    "3a": _function(
        [(0.5,), (1.5,)],
        lambda v: v * v / (2 * _A),
        {
            "A half is missing: the average speed is half the first.": lambda v: v * v / _A,
            "The deceleration is friction × gravity, and gravity is missing.": lambda v: (
                v * v * _G / (2 * _A)
            ),
            "That is the time to stop, not the distance.": lambda v: v / _A,
            "Square the speed.": lambda v: v / (2 * _A),
        },
        "Use v² = u² − 2as, with v = 0.",
    ),
    "3b": _function(
        [(20.0,), (45.0,), (70.0,)],
        _off_cushion(1 / _CUSHION),
        {
            _RADIANS: lambda angle: math.radians(_off_cushion(1 / _CUSHION)(angle)),
            _FED_DEGREES: _off_cushion(1 / _CUSHION, float),
            "That is measured from the cushion. From the normal, divide by e.": _off_cushion(
                _CUSHION
            ),
            "That is a perfect mirror, and this cushion is not one.": _off_cushion(1),
        },
        "The speed along the cushion stays, and the speed into it shrinks.",
    ),
    "3c": _function(
        [(0.4, 0.9), (0.62, 1.2)],
        lambda d, t: 2 * d / (_G * t * t),
        {
            "A two is missing: d = ½at².": lambda d, t: d / (_G * t * t),
            "That is the deceleration. Divide by gravity.": lambda d, t: 2 * d / (t * t),
            "Square the time.": lambda d, t: 2 * d / (_G * t),
        },
        "Find the deceleration from d = ½at².",
    ),
    "4a": _number(
        _A / 1.62,
        {
            "The ratio is upside down: less gravity needs more friction.": STANDARD.friction
            * 1.62
            / _G
        },
        "Keep friction × gravity the same.",
    ),
    "4b": _number(
        _E * _m,
        {
            "That is in grams. Give it in kilograms.": 1000 * _E * _m,
            "Equal masses would do if no energy were lost.": _m,
            "The ratio is upside down: this striker is lighter than a coin.": _m / _E,
        },
        "Set the striker's speed after the hit to zero, and solve for its mass.",
    ),
    "4c": _least_cushion,
    "5a": _number(
        7,
        {
            "The cut-off looks at the score before the board, so the queen still counts.": 4,
            "That is the new total. What is the board worth?": 28,
        },
        "Count the loser's coins, and then think about the queen.",
    ),
    "5b": _tells_apart(STRICT, "a foul", lambda ruling: ruling.foul),
    "5c": _tells_apart(ICF, "a stroke that keeps the turn", lambda ruling: ruling.shoots_again),
    "6a": _number(
        2 * _REACH / STANDARD.max_speed,
        {
            "That is half of it: the discs overlap for the whole way through.": _REACH
            / STANDARD.max_speed,
            "Give it in seconds, not milliseconds.": 2000 * _REACH / STANDARD.max_speed,
            "The striker has a width too.": STANDARD.coin_diameter / STANDARD.max_speed,
            "That is steps a second. How long is one step?": STANDARD.max_speed / (2 * _REACH),
        },
        "For what distance does the striker overlap the coin, on its way through?",
    ),
    "6b": _function(
        [(0.3, 1.0), (0.5, 1.2)],
        lambda d, v: (v - math.sqrt(v * v - 2 * _A * d)) / _A,
        {
            "That leaves out the slowing.": lambda d, v: d / v,
            "That is the later root, as if the disc stopped and slid back.": lambda d, v: (
                (v + math.sqrt(v * v - 2 * _A * d)) / _A
            ),
        },
        "Solve d = vt − ½at² for t.",
    ),
    "6c": _a_bot_that_pots,
}
