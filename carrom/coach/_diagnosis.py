"""Why a stroke missed, and the nearest sensible shot. Puzzles, reviews and reports all ask here."""

import math
from collections.abc import Iterable
from enum import StrEnum, auto
from typing import NamedTuple

import numpy as np

from carrom._bot.evaluator import ShotEvaluator
from carrom._engine.stroke import Stroke, first_hit
from carrom._equipment.physics import Physics
from carrom._equipment.power import power_of, speed_of
from carrom._geometry import turn_between
from carrom._values import Floats
from carrom._work import Work
from carrom.coach._intent import MOST_DOUBT, DirectPot, direct_pots
from carrom.coach._ways import HOPELESS, Way, scoring_middles, sensible_ways
from carrom.puzzles._kinds import STRAIGHT_WITHIN, cut_of, rebounds

_NEAR = np.arange(-30, 31) / 10  # degrees about a pot that geometry gives
_WIDE = np.arange(-50, 51) / 5  # and about the stroke, for any other kind
_PACES = (1.15, 1.3, 1.55, 1.9)  # times the least speed that will do
_POWERS = (0.3, 0.37, 0.43, 0.5, 0.6, 0.72)
_MOST_POTS, _MOST_PLACES = 3, 3  # that are tried
# The doubt in a rebound, a double or a cannon that begins as the stroke did, or that does not.
_CLEVER, _UNLIKE = 8, 17
_GOOD_ENOUGH = 0.2  # what the player chose is kept, unless it costs more chance than this
_POOR_PLACE, _BETTER_PLACE = 0.55, 0.3  # a chance, and how much more another place must give
_WELL_AIMED, _A_SLIP = 2, 7  # degrees
_AT_THE_POCKET = 0.12  # metres


class Fault(StrEnum):
    FOLLOWED_IN = auto()  # too hard, so the striker followed the coin
    TOO_HARD = auto()
    TOO_SOFT = auto()
    TOO_THICK = auto()
    TOO_THIN = auto()
    OFF_TARGET = auto()  # the aim, where the striker did not meet the coin
    WRONG_PLACE = auto()
    IN_THE_WAY = auto()
    NO_POT = auto()  # none that the stroke could have been meant for


class Diagnosis(NamedTuple):
    stroke: Stroke
    fault: Fault
    fix: Way | None = None


def find_diagnosis(evaluator: ShotEvaluator, stroke: Stroke) -> Work[Diagnosis]:
    """For a stroke that did not meet the evaluator's goal."""
    found, doubt = None, float(MOST_DOUBT)
    for pot in direct_pots(evaluator, stroke)[:_MOST_POTS]:
        if found := (yield from _as_direct(evaluator, stroke, pot)):
            doubt = pot.doubt
            break
    fix = found.fix if found else None
    direct = fix if fix and fix.shot.offset == stroke.shot.offset else None
    has_potted = stroke.pocketed[evaluator.targets + 1].any()
    if has_potted or not found or doubt > _A_SLIP:
        # An aim that is dead on a surer pot than the direct one was no slip.
        least = direct.chance if direct and not has_potted else 0
        ways = yield from _same_aim(evaluator, stroke, _speeds(evaluator.physics))
        if ways and max(map(_chance, ways)) >= least:
            return _with_pace_mended(evaluator, stroke, ways)
    if not fix or doubt > _CLEVER:
        # Nobody goes round by a cushion for a coin that they can pot directly.
        limit = doubt + _CLEVER if found and not fix else doubt
        found = (yield from _as_clever(evaluator, stroke, limit, direct and direct.disc)) or found
    found = found or Diagnosis(stroke, Fault.NO_POT)
    is_as_hard = found.fix and found.fix.shot.speed >= stroke.shot.speed
    if _followed_in(evaluator, stroke) and not is_as_hard:
        return found._replace(fault=Fault.FOLLOWED_IN)
    return found


def _as_direct(evaluator: ShotEvaluator, stroke: Stroke, pot: DirectPot) -> Work[Diagnosis | None]:
    """None if that pot is not on from anywhere."""
    shot, here = stroke.shot, []
    if pot.angle is not None:
        speeds = [shot.speed, *_paces(pot.speed, evaluator.physics)]
        shots, discs = yield from scoring_middles(evaluator, shot.offset, pot.angle + _NEAR, speeds)
        here = yield from _direct_ways(evaluator, shots[discs == pot.disc], pot.disc)
    chance = max((way.chance for way in here), default=0)
    is_well_aimed = (
        pot.angle is not None and abs(turn_between(shot.angle, pot.angle)) <= _WELL_AIMED
    )
    if not here or (chance < _POOR_PLACE and is_well_aimed):
        moved = yield from _from_elsewhere(evaluator, pot)
        if moved and (not here or moved.chance >= chance + _BETTER_PLACE):
            return Diagnosis(stroke, Fault.IN_THE_WAY if pot.blockers else Fault.WRONG_PLACE, moved)
    if here:
        return (yield from _mended(evaluator, stroke, here))
    return Diagnosis(stroke, Fault.IN_THE_WAY) if pot.blockers == 1 and is_well_aimed else None


def _from_elsewhere(evaluator: ShotEvaluator, pot: DirectPot) -> Work[Way | None]:
    places, shots = pot.elsewhere, []
    for index in np.argsort(-places.chance, kind="stable")[:_MOST_PLACES]:
        if places.chance[index] > HOPELESS:
            speeds = _paces(places.speed[index], evaluator.physics)[1:3]
            found, discs = yield from scoring_middles(
                evaluator, places.offset[index], places.angle[index] + _NEAR[::2], speeds
            )
            shots += list(found[discs == pot.disc])
    ways = yield from _direct_ways(evaluator, shots, pot.disc)
    return max(ways, key=_chance, default=None)


def _direct_ways(evaluator: ShotEvaluator, shots: Iterable[Floats], disc: int) -> Work[list[Way]]:
    ways = yield from sensible_ways(evaluator, list(shots))
    return [way for way in ways if way.disc == disc and way.kind.is_direct]


def _as_clever(
    evaluator: ShotEvaluator, stroke: Stroke, most_doubt: float, but: int | None
) -> Work[Diagnosis | None]:
    """A pot of any coin `but` one, found by trying the aims near the stroke's."""
    shot, physics = stroke.shot, evaluator.physics
    speeds = [shot.speed, *_speeds(physics)]
    shots, discs = yield from scoring_middles(evaluator, shot.offset, shot.angle + _WIDE, speeds)
    errors = np.array([abs(turn_between(shot.angle, angle)) for angle in shots[:, 1]])
    near = [n for n in np.argsort(errors, kind="stable") if errors[n] + _CLEVER < most_doubt]
    tried = [shots[n] for n in near if discs[n] != but][: _MOST_POTS * len(speeds)]
    ways = yield from sensible_ways(evaluator, tried)

    def doubt(way: Way) -> float:
        is_alike = evaluator.goal.needs_cushion or _begins_like(stroke, way)
        return abs(turn_between(shot.angle, way.shot.angle)) + (_CLEVER if is_alike else _UNLIKE)

    if (meant := min(ways, key=doubt, default=None)) is None or doubt(meant) >= most_doubt:
        return None
    return (yield from _mended(evaluator, stroke, [it for it in ways if it.is_like(meant)]))


def _begins_like(stroke: Stroke, way: Way) -> bool:
    """Whether the striker went to the same coin by the same route, or was on its way there."""
    if _stopped_short(stroke):
        return not rebounds(way.stroke)
    is_same_coin = _first_coin(stroke) == _first_coin(way.stroke)
    return is_same_coin and rebounds(stroke) == rebounds(way.stroke)


def _first_coin(stroke: Stroke) -> int | None:
    return hit.other if (hit := first_hit(stroke)) else None


def _stopped_short(stroke: Stroke) -> bool:
    return stroke.events[0].kind == "stop"


def _mended(evaluator: ShotEvaluator, stroke: Stroke, ways: list[Way]) -> Work[Diagnosis]:
    """The `ways` are one pot, from where the striker was, at several speeds."""
    shot, best = stroke.shot, max(ways, key=_chance)
    fair = [way for way in ways if way.chance >= best.chance - _GOOD_ENOUGH]
    fix = next((way for way in fair if way.shot.speed == shot.speed), best)
    paced = yield from _same_aim(evaluator, stroke, [way.shot.speed for way in fair])
    if paced := [way for way in paced if way.is_like(fix)]:
        return _with_pace_mended(evaluator, stroke, paced)
    return Diagnosis(stroke, _aim_fault(stroke, fix), fix)


def _same_aim(evaluator: ShotEvaluator, stroke: Stroke, speeds: list[float]) -> Work[list[Way]]:
    shots = [np.array([stroke.shot.offset, stroke.shot.angle, speed]) for speed in speeds]
    return (yield from sensible_ways(evaluator, shots))


def _with_pace_mended(evaluator: ShotEvaluator, stroke: Stroke, ways: list[Way]) -> Diagnosis:
    """The `ways` have the stroke's own aim."""
    has_followed = _followed_in(evaluator, stroke)
    softer = [way for way in ways if way.shot.speed < stroke.shot.speed]
    fix = max(softer if softer and has_followed else ways, key=_chance)
    if fix.shot.speed > stroke.shot.speed:
        return Diagnosis(stroke, Fault.TOO_SOFT, fix)
    return Diagnosis(stroke, Fault.FOLLOWED_IN if has_followed else Fault.TOO_HARD, fix)


def _aim_fault(stroke: Stroke, fix: Way) -> Fault:
    is_well_aimed = abs(turn_between(stroke.shot.angle, fix.shot.angle)) <= _WELL_AIMED
    if _stopped_short(stroke) and is_well_aimed:
        return Fault.TOO_SOFT
    if not stroke.touched or rebounds(stroke) != rebounds(fix.stroke):
        return Fault.OFF_TARGET
    if _first_coin(stroke) != _first_coin(fix.stroke):
        return Fault.IN_THE_WAY if is_well_aimed else Fault.OFF_TARGET
    cut, wanted = cut_of(stroke), cut_of(fix.stroke)
    is_past_full = cut * wanted < 0 and abs(wanted) > STRAIGHT_WITHIN
    return Fault.TOO_THICK if abs(cut) < abs(wanted) or is_past_full else Fault.TOO_THIN


def _followed_in(evaluator: ShotEvaluator, stroke: Stroke) -> bool:
    """Whether the striker went straight on into the pocket, behind a coin that was wanted."""
    drops = {it.disc: it for it in stroke.events if it.kind == "pocket"}
    if (last := drops.get(0)) is None:
        return False
    pocket = last.x, last.y
    for coin in (it for disc, it in drops.items() if disc - 1 in evaluator.targets):
        meanwhile = (it for it in stroke.events if coin.time < it.time < last.time and not it.disc)
        is_straight_on = all(math.dist((it.x, it.y), pocket) < _AT_THE_POCKET for it in meanwhile)
        is_ahead = coin.time < last.time and math.dist((coin.x, coin.y), pocket) < _AT_THE_POCKET
        if is_ahead and is_straight_on:
            return True
    return False


def _speeds(physics: Physics) -> list[float]:
    return [speed_of(power, physics) for power in _POWERS]


def _paces(least: float, physics: Physics) -> list[float]:
    """In whole percents of power, as the advice states them."""
    powers = (min(round(power_of(least * pace, physics), 2), 1) for pace in _PACES)
    return [speed_of(power, physics) for power in powers]


def _chance(way: Way) -> float:
    return way.chance
