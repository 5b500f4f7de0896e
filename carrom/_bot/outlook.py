"""The board as the shooter sees it, and what each outcome of a stroke would be worth."""

from functools import cached_property

import numpy as np

from carrom._engine.loop import Outcomes, run
from carrom._equipment.physics import Physics
from carrom._equipment.seat import to_seat
from carrom._game import umpire
from carrom._game.state import State
from carrom._position.position import coins_of, kinds_of
from carrom._values import Bools, Floats, Ints
from carrom.rules._words import Pocketed, Queen, Ruling, Situation, Winner

_MOST_EVENTS = 250  # twice a hard break; a longer stroke is judged as it stands by then

# Worth is counted in coins.
_WIN = 10.0
_ANOTHER_STROKE = 0.5
_FOUL = 0.5  # on top of the coin that it costs
_QUEEN: dict[str, float] = {
    Queen.ON_BOARD: 0.0,
    Queen.PENDING: 0.9,
    Queen.SHOOTER: 2.0,
    Queen.OPPONENT: 0.0,
}


class Outlook:
    """One turn, in the shooter's frame. In practice, every coin counts as the shooter's own."""

    def __init__(self, state: State, physics: Physics) -> None:
        self.state, self.physics = state, physics
        self.coins = to_seat(coins_of(state.position), state.seat)  # (coins, 2)
        self.free = umpire.free_stretches(state, physics)
        kinds = np.array(kinds_of(state.position), dtype=str)
        self.is_queen: Bools = kinds == "queen"
        self.is_own: Bools = (kinds == state.colour) | (state.rules is None)
        self._rulings: dict[tuple[int, ...], Ruling] = {}

    @cached_property
    def targets(self) -> Ints:
        """The coins that are worth pocketing, or failing that the shooter's own."""
        if self.state.situation is None:
            return np.flatnonzero(self.is_own)
        own = self.is_own & (self._worth((1, 0, 0, 0, 1)) > 0)
        queen = self.is_queen & bool(self.is_queen.any() and self._worth((0, 0, 1, 0, 1)) > 0)
        return np.flatnonzero(own | queen if (own | queen).any() else self.is_own)

    @property
    def a_miss_is_a_foul(self) -> bool:
        return self.state.situation is not None and self.ruling((0, 0, 0, 0, 0)).foul

    def play_out(self, shots: Floats) -> tuple[Outcomes, Floats]:
        """What the engine makes of each shot, and what that is worth."""
        outcomes = run(self.coins, shots, self.physics, _MOST_EVENTS)
        if self.state.situation is None:
            return outcomes, outcomes.pocketed[:, 1:].sum(axis=1) - 1.5 * outcomes.pocketed[:, 0]
        distinct, which = self.distinct_tallies(outcomes)
        return outcomes, np.array([self._worth(tally) for tally in distinct])[which]

    def scored(self, outcomes: Outcomes, worth: Floats) -> Bools:
        """Which shots pocket an own coin or the queen, to advantage and without a foul."""
        fell = outcomes.pocketed[:, 1:][:, self.is_own | self.is_queen].any(axis=1)
        scored: Bools = fell & ~outcomes.pocketed[:, 0] & (worth > 0)
        return scored

    def distinct_tallies(self, outcomes: Outcomes) -> tuple[list[tuple[int, ...]], Ints]:
        """Thousands of shots end in a handful of ways, so the judge is asked once for each."""
        state = self.state
        tallies = umpire.tallies(state.position, state.colour, outcomes.pocketed, outcomes.touched)
        _, first, which = np.unique(tallies @ 10 ** np.arange(5), True, True)
        return [tuple(row) for row in tallies[first].tolist()], which

    def ruling(self, tally: tuple[int, ...]) -> Ruling:
        if tally not in self._rulings:
            assert self.state.rules is not None
            assert self.state.situation is not None
            fell: Pocketed = umpire.facts(tally)
            self._rulings[tally] = self.state.rules.judge(self.state.situation, fell)
        return self._rulings[tally]

    def _worth(self, tally: tuple[int, ...]) -> float:
        assert self.state.situation is not None
        ruling = self.ruling(tally)
        if ruling.winner is not None:
            return (_WIN + ruling.points / 4) * (1 if ruling.winner == Winner.SHOOTER else -1)
        gain = _standing(ruling.after) - _standing(self.state.situation)
        # Shooting again for a coin that only comes back could go on for ever.
        return gain + _ANOTHER_STROKE * (ruling.shoots_again and gain > 0) - _FOUL * ruling.foul


def _standing(situation: Situation) -> float:
    shooter, opponent = situation.shooter, situation.opponent
    lead = 0.7 * (opponent.coins + opponent.dues) - (shooter.coins + shooter.dues)
    return lead + _QUEEN[situation.queen] - 0.2 * (situation.break_tries > 0)
