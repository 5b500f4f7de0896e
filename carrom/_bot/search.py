"""Choosing a shot: try many, then replay the best with the hand's own tremor."""

from dataclasses import dataclass

import numpy as np

from carrom._bot import candidates
from carrom._bot.evaluator import ShotEvaluator, Trials
from carrom._bot.pots import pots, spots, straight_lines
from carrom._bot.tremor import Tremor
from carrom._equipment.board import BASELINE, pocket_centres
from carrom._values import Floats
from carrom._work import Work

_OPENERS = 0.25  # the least share of the shots tried that are not planned pots
_MISS = 8.0  # in coins: a lost turn lets the opponent run, so a sure pot beats a risky queen
_EVENTS_A_SHOT = 60  # replays stop early once they have cost this much on average
# Where a miss is a foul, a shaky hand that never replayed would give back all that it pocketed.
_CAUTION = ((8, 8),)


@dataclass(frozen=True)
class Level:
    tremor: Tremor
    places: int  # along the baseline
    shots: int
    replays: tuple[tuple[int, int], ...] = ()  # rounds of (the best so many, so many times each)
    varied: tuple[int, ...] = ()  # the rounds in which a deep search tries variants too


def first_tries(evaluator: ShotEvaluator, level: Level, rng: np.random.Generator) -> Floats:
    offsets = candidates.places(evaluator, level.places, rng)
    lines = straight_lines(evaluator, evaluator.targets)
    found = pots(evaluator, lines, offsets, level.tremor, rebounds=True)
    planned, _ = candidates.likeliest(evaluator, found, int(level.shots * (1 - _OPENERS)))
    return np.vstack(
        [planned, candidates.openers(evaluator, offsets, level.shots - len(planned), rng)]
    )


def best_shot(evaluator: ShotEvaluator, level: Level, rng: np.random.Generator) -> Work[Floats]:
    """The shot that this level means to play."""
    shots = first_tries(evaluator, level, rng)
    _, worth = yield from _appraise(evaluator, shots)
    # Pots come likeliest first, so among equals the surest wins, and not a fluke.
    merit = np.minimum(worth, 1.5) + 0.1 * worth - 0.3 * np.arange(len(shots)) / len(shots)

    replays = level.replays or (_CAUTION if evaluator.a_miss_is_a_foul else ())
    budget = _EVENTS_A_SHOT * sum(best * times for best, times in replays)
    total, count = np.zeros(len(shots)), 0
    for best, times in replays:
        kept = np.argsort(-merit, kind="stable")[:best]
        shots = shots[kept]
        trials, worth = yield from _appraise(
            evaluator, level.tremor.play(shots.repeat(times, 0), evaluator.physics, rng)
        )
        if level.replays:
            worth -= _MISS * ~trials.met
        total, count = total[kept] + worth.reshape(-1, times).sum(axis=1), count + times
        merit = total / count
        budget -= int(trials.outcomes.events.sum())
        if budget <= 0:
            break
    chosen: Floats = shots[merit.argmax()]
    return chosen


def _appraise(evaluator: ShotEvaluator, shots: Floats) -> Work[tuple[Trials, Floats]]:
    """What the judge's ruling is worth, plus a little for leaving the coins better placed."""
    trials = yield from evaluator.try_shots(shots)
    rest = trials.outcomes.rest[:, 1:][:, evaluator.targets]
    change = np.nansum(
        _ease(evaluator, rest) - _ease(evaluator, evaluator.coins[evaluator.targets]), axis=1
    )
    moved = (abs(rest - evaluator.coins[evaluator.targets]) > 0.01).any(axis=(1, 2))
    # Moving a target at all beats leaving it, so no position can stand still for ever.
    return trials, trials.worth + 0.1 * np.tanh(change) + 0.05 * moved


def _ease(evaluator: ShotEvaluator, coins: Floats) -> Floats:
    """Roughly how easy each coin is to pocket, from 0 to 1: near a pocket, and not behind us."""
    distance = abs(spots(coins)[..., None] - spots(pocket_centres(evaluator.physics))).min(axis=-1)
    ease: Floats = np.where(coins[..., 1] > -BASELINE, 1, 0.5) / (1 + distance / 0.15)
    return ease
