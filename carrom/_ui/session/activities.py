"""What can be on the board in place of the game: practice, a puzzle, a replay or a review."""

import datetime
from dataclasses import dataclass

from carrom._equipment.physics import STANDARD, Physics
from carrom._equipment.seat import Seat
from carrom._game.commands import Command, GoTo, Snapshot
from carrom._game.game import Game, game_on
from carrom._game.log import GameLog
from carrom._game.steps import Play, Step
from carrom._position.position import Position
from carrom._position.space import nudged_apart
from carrom._ui.session.match import Match
from carrom._ui.turns.activity import Activity
from carrom.coach._goals import can_go_on
from carrom.coach._review import Review
from carrom.puzzles._attempt import Attempt
from carrom.puzzles._daily import daily
from carrom.puzzles._puzzle import Puzzle, attempt_at

SCATTERED = Position(white=[(0.22, 0.2), (-0.12, 0.08)], black=[(-0.25, 0.24)], queen=(0, 0))


def practice_game(position: Position, physics: Physics, seat: Seat = Seat.SOUTH) -> Game:
    game = Game(None, position=nudged_apart(position, physics), physics=physics)
    if seat is not Seat.SOUTH:
        game.seat = seat
    return game


class Practice(Activity):
    """Alone at the board, with coins that can be dragged. One from a cell is not `kept`."""

    coins_movable = True

    def __init__(self, game: Game, *, kept: bool) -> None:
        super().__init__(game)
        self.kept, self.borrowed_physics = kept, game.physics

    def retry(self) -> None:
        if play := self.last_play_by_a_person():
            self.send(GoTo(play.previous))


class PuzzleTry(Activity):
    puzzle: Puzzle

    def __init__(self, puzzle: Puzzle, physics: Physics) -> None:
        super().__init__(practice_game(puzzle.position, physics))
        self.puzzle = puzzle

    def attempt(self, step: Step) -> Attempt:
        return attempt_at(self.puzzle, step)

    @property
    def is_locked(self) -> bool:
        return self.attempt(self.log.step).is_over

    @property
    def is_fair(self) -> bool:
        """Whether it was played as set."""
        moves = self.game.history
        starts = [self.puzzle.position, *(move.after for move in moves)]
        return all(
            (move.before, move.physics, move.seat) == (start, STANDARD, Seat.SOUTH)
            for move, start in zip(moves, starts, strict=False)
        )


class DailyTry(PuzzleTry):
    """It counts for the day on which it was opened."""

    def __init__(self, date: datetime.date, physics: Physics) -> None:
        super().__init__(daily(date), physics)
        self.date, self.is_counted = date, False


@dataclass(frozen=True)
class _Jump(GoTo):
    def run(self, now: Snapshot) -> Snapshot:
        return now._replace(step=self.step)  # as it was, whatever the sizes are now


@dataclass(frozen=True)
class _Rerun(Command):
    play: Play

    def run(self, now: Snapshot) -> Snapshot:
        return now._replace(step=self.play)


class Replay(Activity):
    """Steps through a game. It stops at the start of each board, and after every stroke."""

    def __init__(self, match: Match, viewer: Seat) -> None:
        super().__init__(game_on(match.log.copy()), match.controllers)
        self.viewer, self.borrowed_physics = viewer, match.log.physics
        self._plays = list(match.log.step.last_plays())[::-1]
        self._stops: list[Step] = []
        for play in self._plays:
            if not self._stops or self._stops[-1].board != play.board:
                self._stops.append(play.previous)
            self._stops.append(play)
        self.go_to_end()

    @property
    def is_locked(self) -> bool:
        return True

    @property
    def strokes(self) -> int:
        return len(self._plays)

    def go_to_start(self) -> None:
        self.send(_Jump(self._stops[0]))

    def go_to_end(self) -> None:
        self.send(_Jump(self._stops[-1]))

    def go_back(self) -> None:
        earlier = [stop for stop in self._stops if stop.index < self.log.step.index]
        self.send(_Jump(earlier[-1] if earlier else self._stops[0]))

    def go_on(self) -> None:
        later = (stop for stop in self._stops if stop.index > self.log.step.index)
        self.send(_Jump(next(later, self._stops[-1])))

    def play(self) -> None:
        """Show the next stroke, or from the end the first."""
        play = self._plays[self.log.step.plays % self.strokes]
        self.send(_Jump(play.previous))
        self.send(_Rerun(play))


class Reviewing(Activity):
    """The game as it stood before a stroke, rules and all, to try that one stroke again."""

    def __init__(self, play: Play, of: Activity, viewer: Seat) -> None:
        now = Snapshot(of.log.now.seed, play.move.physics, play.previous)
        super().__init__(game_on(GameLog(now, of.log.tags)))
        self.play, self.viewer, self.borrowed_physics = play, viewer, now.physics
        self.puzzle = puzzle_of(of, play.previous)
        self.offsets[play.move.seat] = play.move.stroke.shot.offset
        self.review: Review | None = None  # once the coach has thought

    @property
    def is_locked(self) -> bool:
        return self.log.step.plays >= self.play.plays

    @property
    def is_as_played(self) -> bool:
        return (self.log.step, self.log.physics) == (self.play.previous, self.borrowed_physics)

    def rewind(self) -> None:
        self.log.now = self.log.now._replace(physics=self.play.move.physics)
        self.send(_Jump(self.play.previous))


def puzzle_of(activity: Activity, step: Step) -> Puzzle | None:
    """Its puzzle, unless a cell has played on past that."""
    puzzle = activity.puzzle
    return puzzle if puzzle and can_go_on(step, puzzle) else None
