"""The game proper, as the page knows it: who sits where, what had help, and whether it is saved."""

from enum import StrEnum, auto

from carrom._equipment.physics import STANDARD
from carrom._game.game import Game, log_of
from carrom._game.log import GameLog
from carrom._game.steps import Arrangement, Step
from carrom._position.position import Position
from carrom._ui.session.setup import Setup
from carrom._ui.turns.activity import Activity


class Unsaved(StrEnum):
    """Why a game is neither saved nor counted."""

    SET_UP = auto()  # by a cell
    CHANGED = auto()  # by a cell
    ALTERED = auto()  # played with altered physics
    ELSEWHERE = auto()  # another tab has it, and so here it cannot even be played


class Assistance(StrEnum):
    UNDO = auto()
    HINT = auto()
    MAP = auto()
    PRACTICE = auto()
    FILE = auto()


class Match(Activity):
    places_returned_coins = True
    viewer = None

    def __init__(self, game: Game, setup: Setup, unsaved: Unsaved | None) -> None:
        super().__init__(game, setup.controllers(log_of(game).now.seed))
        self.setup, self.unsaved = setup, unsaved
        self.sign()

    def sign(self) -> None:
        """Put who plays in the record."""
        self.log.tags = self.log.tags._replace(players=self.setup.names)

    def stands_at(self, position: Position) -> bool:
        """Whether this is the position in play, give or take the placing of returned coins."""
        step: Step | None = self.log.step
        while isinstance(step, Arrangement) and step.state.position != position:
            step = step.previous
        return step is not None and step.state.position == position

    @property
    def is_locked(self) -> bool:
        return self.unsaved is Unsaved.ELSEWHERE

    @property
    def is_shared(self) -> bool:
        return len(self.people) > 1

    @property
    def counts(self) -> bool:
        """Whether this board counts for a streak."""
        return self.may_count and self.log.physics == STANDARD

    @property
    def may_count(self) -> bool:
        """Whether it would, with the standard physics."""
        return self.unsaved is None and level_at_stake(self.log) is not None


def is_started(log: GameLog) -> bool:
    """Whether a person has shot on this board, and it is not over."""
    people = Setup.of(log).people
    return log.state.board_winner is None and not log.state.shooters.isdisjoint(people)


def is_under_way(log: GameLog) -> bool:
    state = log.state
    return is_started(log) or (bool(state.results or state.games) and not state.match_winner)


def level_at_stake(log: GameLog) -> str | None:
    return None if log.step.board in log.tags.helped else Setup.of(log).level
