"""Sensible ways to score: those that a careful hand repeats, with the same coin dropping."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from carrom._bot import candidates, pots
from carrom._bot.bot import seeded_rng
from carrom._bot.evaluator import ShotEvaluator, Trials
from carrom._bot.tremor import HUMAN
from carrom._engine.simulate import simulate
from carrom._engine.stroke import Stroke
from carrom._equipment.board import spread_offsets
from carrom._equipment.power import speed_of
from carrom._equipment.shot import Shot
from carrom._values import Bools, Floats, Ints, runs
from carrom._work import Work
from carrom.puzzles._kinds import ShotKind, kind_of

SENSIBLE = 0.4  # a chance; whatever is less likely would be a fluke
HOPELESS = 0.15  # a chance, as geometry guesses it
_TRIALS, _PLACES = 64, 19
_MOST_COINS, _AT_ONCE = 4, 0.02  # that are hit, up to so many seconds after the one that drops
_LEAST_WIDTH = 0.35  # degrees; the careful hand seldom keeps within fewer


class Way(NamedTuple):
    stroke: Stroke
    disc: int  # the coin that drops
    chance: float  # that it does, and that the stroke scores

    @property
    def shot(self) -> Shot:
        return self.stroke.shot

    @property
    def kind(self) -> ShotKind:
        return kind_of(self.stroke, self.disc)

    def is_like(self, other: "Way") -> bool:
        """Whether it is the same pot, but for its pace or a touch of aim."""
        is_alike = self.kind is other.kind or (self.kind.is_direct and other.kind.is_direct)
        return self.disc == other.disc and is_alike


def stroke_of(evaluator: ShotEvaluator, shot: Shot) -> Stroke:
    return simulate(evaluator.state.position, shot, evaluator.physics, evaluator.state.seat)


def sensible_ways(evaluator: ShotEvaluator, shots: Sequence[Floats]) -> Work[list[Way]]:
    """Those of the shots that score as they are, and are no flukes."""
    if not len(shots):
        return []
    rows, physics = np.array(shots), evaluator.physics
    rows[:, 1] %= 360
    exact = _scored(evaluator, (yield from evaluator.try_shots(rows)))
    rows, exact = rows[exact.any(axis=1)], exact[exact.any(axis=1)]
    if not len(rows):
        return []
    shaken = HUMAN.play_alike(rows, _TRIALS, physics, seeded_rng(evaluator, 2))
    scored = _scored(evaluator, (yield from evaluator.try_shots(shaken)))
    chances = scored.reshape(len(rows), _TRIALS, -1).mean(axis=1) * exact
    ways = (
        Way(stroke_of(evaluator, Shot(*row)), int(chance.argmax()), float(chance.max()))
        for row, chance in zip(rows, chances, strict=True)
        if chance.max() >= SENSIBLE
    )
    return [way for way in ways if not _is_a_smash(way)]


def best_way(evaluator: ShotEvaluator) -> Work[Way | None]:
    """The surest of the likeliest pots that geometry finds."""
    offsets = spread_offsets(_PLACES, evaluator.free, evaluator.physics)
    straight = pots.straight_lines(evaluator, evaluator.targets)
    clever = pots.clever_lines(evaluator, straight)
    shots: list[Floats] = []
    for lines, rebounds, count in ((straight, False, 12), (straight, True, 9), (clever, False, 9)):
        found = pots.pots(evaluator, lines, offsets, HUMAN, rebounds)
        shots += list(
            candidates.likeliest(evaluator, found.only(found.chance > HOPELESS), count)[0]
        )
    slowest = speed_of(0, evaluator.physics)
    ways = yield from sensible_ways(evaluator, [it for it in shots if it[2] >= slowest])
    return max(ways, key=lambda way: way.chance, default=None)


def _is_a_smash(way: Way) -> bool:
    """Nobody can plan a coin's way out of a pack, even if it often finds one."""
    hits = [event for event in way.stroke.events if event.kind == "hit"]
    last = max(hit.time for hit in hits if way.disc in (hit.disc, hit.other))
    moved = {disc for hit in hits if hit.time <= last + _AT_ONCE for disc in (hit.disc, hit.other)}
    return not way.kind.is_direct and len(moved - {0}) > _MOST_COINS


def scoring_middles(
    evaluator: ShotEvaluator, offset: float, angles: Floats, speeds: Sequence[float]
) -> Work[tuple[Floats, Ints]]:
    """At each speed, the middle of each run of these even angles that drops a coin; and which."""
    grid = np.stack(np.broadcast_arrays(offset, angles % 360, np.array(speeds)[:, None]), axis=-1)
    scored = _scored(evaluator, (yield from evaluator.try_shots(grid.reshape(-1, 3))))
    scored, step = scored.reshape(len(speeds), len(angles), -1), angles[1] - angles[0]
    found = [
        (pace, (start + end - 1) // 2, disc)
        for pace, disc in zip(*np.nonzero(scored.any(axis=1)), strict=True)
        for start, end in runs(scored[pace, :, disc])
        if (end - start) * step >= _LEAST_WIDTH
    ]
    paces, middles, discs = np.array(found, dtype=int).reshape(-1, 3).T
    return grid[paces, middles], discs


def _scored(evaluator: ShotEvaluator, trials: Trials) -> Bools:
    """(shots, discs): whether a coin that is wanted dropped, in a stroke that scored."""
    wanted = np.isin(np.arange(len(evaluator.coins) + 1), evaluator.targets + 1)
    return trials.outcomes.pocketed & wanted & trials.met[:, None]
