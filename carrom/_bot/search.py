"""Choosing a shot: try many, then replay the best with the hand's own tremor."""

from dataclasses import dataclass

import numpy as np

from carrom._bot import candidates
from carrom._bot.hand import Hand
from carrom._bot.outlook import Outlook
from carrom._bot.pots import pots, spots, straight_lines
from carrom._engine.loop import Outcomes
from carrom._equipment.board import BASELINE, pocket_centres
from carrom._values import Floats

_OPENERS = 0.25  # the least share of the shots tried that are not planned pots
_EVENTS_A_SHOT = 60  # replays stop early once they have cost this much on average
# Where a miss is a foul, a shaky hand that never replayed would give back all that it pocketed.
_CAUTION = ((8, 8),)


@dataclass(frozen=True)
class Level:
    hand: Hand
    places: int  # along the baseline
    shots: int
    replays: tuple[tuple[int, int], ...] = ()  # rounds of (the best so many, so many times each)


def first_tries(outlook: Outlook, level: Level, rng: np.random.Generator) -> Floats:
    offsets = candidates.places(outlook, level.places, rng)
    lines = straight_lines(outlook, outlook.targets)
    found = pots(outlook, lines, offsets, level.hand, rebounds=True)
    planned, _ = candidates.likeliest(outlook, found, int(level.shots * (1 - _OPENERS)))
    return np.vstack(
        [planned, candidates.openers(outlook, offsets, level.shots - len(planned), rng)]
    )


def best_shot(outlook: Outlook, level: Level, rng: np.random.Generator) -> Floats:
    """The shot that this level means to play."""
    shots = first_tries(outlook, level, rng)
    _, worth = _appraise(outlook, shots)
    # Pots come likeliest first, so among equals the surest wins, and not a fluke.
    merit = np.minimum(worth, 1.5) + 0.1 * worth - 0.3 * np.arange(len(shots)) / len(shots)

    replays = level.replays or (_CAUTION if outlook.a_miss_is_a_foul else ())
    budget = _EVENTS_A_SHOT * sum(best * times for best, times in replays)
    total, count = np.zeros(len(shots)), 0
    for best, times in replays:
        kept = np.argsort(-merit, kind="stable")[:best]
        shots = shots[kept]
        outcomes, worth = _appraise(
            outlook, level.hand.play(shots.repeat(times, 0), outlook.physics, rng)
        )
        total, count = total[kept] + worth.reshape(-1, times).sum(axis=1), count + times
        merit = total / count
        budget -= int(outcomes.events.sum())
        if budget <= 0:
            break
    chosen: Floats = shots[merit.argmax()]
    return chosen


def _appraise(outlook: Outlook, shots: Floats) -> tuple[Outcomes, Floats]:
    """What the judge's ruling is worth, plus a little for leaving the coins better placed."""
    outcomes, worth = outlook.play_out(shots)
    rest = outcomes.rest[:, 1:][:, outlook.targets]
    change = np.nansum(
        _ease(outlook, rest) - _ease(outlook, outlook.coins[outlook.targets]), axis=1
    )
    moved = (abs(rest - outlook.coins[outlook.targets]) > 0.01).any(axis=(1, 2))
    # Moving a target at all beats leaving it, so no position can stand still for ever.
    return outcomes, worth + 0.1 * np.tanh(change) + 0.05 * moved


def _ease(outlook: Outlook, coins: Floats) -> Floats:
    """Roughly how easy each coin is to pocket, from 0 to 1: near a pocket, and not behind us."""
    distance = abs(spots(coins)[..., None] - spots(pocket_centres(outlook.physics))).min(axis=-1)
    ease: Floats = np.where(coins[..., 1] > -BASELINE, 1, 0.5) / (1 + distance / 0.15)
    return ease
