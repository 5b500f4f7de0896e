"""The shot map as the board shows it: a few wide and different ways to score."""

import math
from typing import NamedTuple

import numpy as np

from carrom._bot.evaluator import ShotEvaluator
from carrom._engine import ahead
from carrom._engine.simulate import as_row
from carrom._equipment.board import BASELINE, spread_offsets
from carrom._equipment.power import speed_of
from carrom._equipment.shot import Shot
from carrom._geometry import polar
from carrom._values import Point, runs
from carrom._work import Work
from carrom.coach._shot_map import score_grid

MOST_FANS = 4
_STEP = 0.4  # degrees
_PLACES = 9
_POWERS = (0.5, 0.7)
_CLEAR = 0.048  # metres from the baseline to a mark, so that the striker cannot hide it
_APART = 0.075  # metres between two fans' marks, so that a finger can choose


class Fan(NamedTuple):
    """Every aim within `spread` degrees of the shot's scores. Points are as the shooter sees."""

    shot: Shot
    spread: float
    length: float  # to the striker's first contact
    hit: int | None  # the disc that this is with, if it is with one

    @property
    def mark(self) -> Point:
        """Where its number goes."""
        x, y = polar((self.shot.offset, -BASELINE), max(self.length - 0.06, 0), self.shot.angle)
        if abs(y + BASELINE) > _CLEAR:
            return x, y
        return self.shot.offset, -BASELINE + (-_CLEAR if self.shot.angle < 180 else _CLEAR)


def find_fans(evaluator: ShotEvaluator) -> Work[list[Fan]]:
    """The best first: wide, if possible straight at a coin, and each at another."""
    physics, angles = evaluator.physics, np.arange(-90, 270, _STEP) + _STEP / 2
    offsets = spread_offsets(_PLACES, evaluator.free, physics)
    found = []
    for speed in (speed_of(power, physics) for power in _POWERS):
        scores = yield from score_grid(evaluator, offsets, angles, speed)
        for offset, scored in zip(offsets, scores, strict=True):
            for start, end in runs(scored):
                shot = Shot(offset, angles[(start + end - 1) // 2] % 360, speed)
                (kind,), (length,), (disc,) = ahead.first_events(
                    evaluator.coins, as_row(shot), physics
                )
                hit = int(disc) if ahead.KINDS[kind] == "hit" else None
                found.append(Fan(shot, (end - start) * _STEP / 2, float(length), hit))

    found = [fan for fan in found if fan.spread > _STEP / 2] or found  # one ray is a fluke
    chosen: list[Fan] = []

    def merit(fan: Fan) -> float:
        repeats = sum(other.hit == fan.hit for other in chosen)
        return fan.spread * (1 if fan.hit else 0.4) * 0.1**repeats

    while found and len(chosen) < MOST_FANS:
        chosen.append(max(found, key=merit))
        found = [fan for fan in found if math.dist(fan.mark, chosen[-1].mark) > _APART]
    return chosen
