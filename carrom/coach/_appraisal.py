"""One stroke, weighed against the best that was on. Both are replayed, so luck has no part."""

from dataclasses import astuple
from typing import NamedTuple

import numpy as np

from carrom._bot.bot import seeded_rng
from carrom._bot.evaluator import ShotEvaluator
from carrom._bot.search import Level, best_shot
from carrom._bot.tremor import HUMAN
from carrom._game import umpire
from carrom._game.steps import Play
from carrom._values import Floats
from carrom._work import Work
from carrom.coach._diagnosis import Diagnosis, find_diagnosis
from carrom.coach._hint import chance_of, find_hint, way_of
from carrom.coach._ways import SENSIBLE, Way, best_way, sensible_ways
from carrom.rules._facts import StrokeFacts, Winner
from carrom.rules._goal import Assessment

GOOD_CHANCE, _SURE = 0.5, 0.8
COSTLY = 0.3  # in pots
_SEARCH = Level(HUMAN, places=15, shots=150, replays=((16, 6), (4, 20)))
_TRIALS = 128  # fresh ones, as the shot that wins a search was lucky in it
_FOUL = 0.5  # in pots


class Appraisal(NamedTuple):
    play: Play
    outcome: Assessment
    chance: float  # of the shot that was played, in the careful hand
    pot_chance: float  # of the surest sensible pot that was on, which may be that same shot
    cost: float  # in pots, on average
    diagnosis: Diagnosis | None = None  # of a miss
    advised: Way | None = None  # for a costly stroke: the same pot mended, or else another

    @property
    def is_thrown_away(self) -> bool:
        return self.pot_chance >= _SURE and not self.outcome.met

    @property
    def is_costly(self) -> bool:
        return self.is_thrown_away or self.cost >= COSTLY


def _value(outcome: Assessment) -> float:
    """A pot counts 1. Winning the board counts 1 more, and giving it away 1 less."""
    if (ruling := outcome.ruling) is None:
        return outcome.met - _FOUL * bool(outcome.faults)
    ending = {None: 0, Winner.SHOOTER: 1, Winner.OPPONENT: -1}[ruling.winner]
    return outcome.met - _FOUL * ruling.foul + ending


def find_appraisal(play: Play) -> Work[Appraisal]:
    move, state = play.move, play.previous.state
    evaluator = ShotEvaluator(state, move.physics)
    rng = seeded_rng(evaluator, 0)
    best = yield from best_shot(evaluator, _SEARCH, rng)
    shots = np.array([astuple(move.shot), best])
    trials = yield from evaluator.try_shots(HUMAN.play_alike(shots, _TRIALS, move.physics, rng))
    chances = trials.met.reshape(2, -1).mean(axis=1).tolist()
    values = np.array(list(map(_value, trials.ways)))[trials.way].reshape(2, -1).mean(axis=1)
    if play.judgement:  # as it was recorded, even if the engine has changed since
        outcome = evaluator.assess(StrokeFacts(**vars(play.judgement.findings.fell)))
    else:
        outcome = evaluator.assess(umpire.facts_of(move.stroke, state.colour))
    is_the_best = outcome.met and values[0] >= values[1]
    pot_chance = yield from _pot_chance(evaluator, shots, chances)
    cost = 0.0 if is_the_best else float(values[1] - values[0])
    found = Appraisal(play, outcome, chances[0], pot_chance, cost)
    if not outcome.met:
        found = found._replace(diagnosis=(yield from find_diagnosis(evaluator, move.stroke)))
    if found.is_costly:
        found = found._replace(advised=(yield from _advised(evaluator, found.diagnosis)))
    return found


def _pot_chance(evaluator: ShotEvaluator, shots: Floats, chances: list[float]) -> Work[float]:
    """A smash that often drops something is no chance to be taken."""
    if max(chances) < SENSIBLE:
        return 0.0
    if (yield from sensible_ways(evaluator, [shots[np.argmax(chances)]])):
        return max(chances)
    way = yield from best_way(evaluator)
    return (yield from chance_of(evaluator, way.shot)) if way else 0.0


def _advised(evaluator: ShotEvaluator, diagnosis: Diagnosis | None) -> Work[Way | None]:
    """What a review of the stroke would show, with a chance from fresh tries."""
    if diagnosis and (fix := diagnosis.fix):
        return fix._replace(chance=(yield from chance_of(evaluator, fix.shot)))
    hint = yield from find_hint(evaluator)
    way = way_of(hint)
    return way and way._replace(chance=hint.chance)
