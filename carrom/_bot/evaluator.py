"""The board as the shooter sees it, and what a goal makes of each shot on it."""

from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from carrom._engine import ahead
from carrom._engine.loop import Outcomes, run
from carrom._equipment.physics import Physics
from carrom._equipment.seat import to_seat
from carrom._game import umpire
from carrom._position.position import coins_of, kinds_of
from carrom._position.space import MOST_COINS
from carrom._values import Bools, Floats, Ints
from carrom._work import Work
from carrom.rules._base import State
from carrom.rules._facts import StrokeFacts
from carrom.rules._goal import Assessment, Goal

_MOST_EVENTS = 250  # twice a hard break; a longer stroke is judged as it stands by then
_BATCH = 2048  # shots between pauses


class Trials(NamedTuple):
    """Thousands of shots end in a handful of ways, so the goal is asked once for each way."""

    outcomes: Outcomes
    ways: list[Assessment]
    way: Ints  # of each shot

    @property
    def worth(self) -> Floats:
        return np.array([way.worth for way in self.ways], dtype=float)[self.way]

    @property
    def met(self) -> Bools:
        return np.array([way.met for way in self.ways], dtype=bool)[self.way]


class ShotEvaluator:
    """One turn, in the shooter's frame. The goal is the ruleset's, unless another is given."""

    def __init__(self, state: State, physics: Physics, goal: Goal | None = None) -> None:
        self.state, self.physics, self.goal = state, physics, goal or state.goal()
        self.assess = cache(self.goal.assess)
        self.coins = to_seat(coins_of(state.position), state.seat)  # (coins, 2)
        self.free = umpire.free_stretches(state, physics)
        kinds = np.array(kinds_of(state.position), dtype=str)
        self.is_queen: Bools = kinds == "queen"
        self.is_own: Bools = kinds == state.colour

    @cached_property
    def targets(self) -> Ints:
        """The coins that are worth pocketing, or failing that the shooter's own."""
        wanted = np.zeros(len(self.coins), dtype=bool)
        for these, facts in (
            (self.is_own, StrokeFacts(own=1)),
            (self.is_queen, StrokeFacts(queen=True)),
            (~self.is_own & ~self.is_queen, StrokeFacts(opponent=1)),
        ):
            if these.any() and self.assess(facts._replace(cushion_first=True)).met:
                wanted |= these
        return np.flatnonzero(wanted if wanted.any() else self.is_own)

    @property
    def a_miss_is_a_foul(self) -> bool:
        ruling = self.assess(StrokeFacts(touched=False)).ruling
        return ruling is not None and ruling.foul

    def try_shots(self, shots: Floats) -> Work[Trials]:
        parts = []
        for start in range(0, max(len(shots), 1), _BATCH):
            yield None
            parts.append(run(self.coins, shots[start : start + _BATCH], self.physics, _MOST_EVENTS))
        outcomes = Outcomes(*map(np.concatenate, zip(*parts, strict=True)))
        state = self.state
        tallies = umpire.tallies(state.position, state.colour, outcomes.pocketed, outcomes.touched)
        if self.goal.needs_cushion:
            first, _, _ = ahead.first_events(self.coins, shots, self.physics)
            tallies = np.column_stack([tallies, first == ahead.KINDS.index("cushion")])
        codes = tallies @ (MOST_COINS + 1) ** np.arange(tallies.shape[1], dtype=np.int64)
        _, examples, way = np.unique(codes, return_index=True, return_inverse=True)
        ways = [self.assess(umpire.as_facts(tally)) for tally in tallies[examples].tolist()]
        return Trials(outcomes, ways, way)
