"""What can be on the table in place of the game: practice, a puzzle or a replay."""

import copy
from collections.abc import Callable
from typing import Protocol

from carrom._equipment.physics import STANDARD, Physics
from carrom._equipment.seat import Seat
from carrom._game.game import Game
from carrom._game.steps import Play
from carrom._position.position import Position
from carrom._position.room import nudged_apart
from carrom._ui.flow.table import Mode, Table
from carrom.coach._hint import story
from carrom.puzzles._puzzle import Puzzle, Verdict

SCATTERED = Position(white=[(0.22, 0.2), (-0.12, 0.08)], black=[(-0.25, 0.24)], queen=(0, 0))


class Activity(Protocol):
    game: Game
    mode: Mode

    def settled(self) -> None:
        """The pieces have stopped."""

    def status(self, table: Table) -> tuple[str, str]:
        """A headline, and a sentence."""


def _last_story(table: Table) -> str:
    last = table.shown_steps[-1]
    return (
        story(last.move.stroke).replace("It ", "The striker ", 1) if isinstance(last, Play) else ""
    )


class Practice:
    """Alone at the board, with coins that can be dragged."""

    def __init__(self, game: Game) -> None:
        self.game, self.mode = game, Mode(coins_movable=True)

    @classmethod
    def on(cls, position: Position, physics: Physics, seat: Seat = Seat.SOUTH) -> "Practice":
        game = Game(None, position=nudged_apart(position, physics), physics=physics)
        game.seat = seat
        return cls(game)

    def settled(self) -> None:
        pass

    def status(self, table: Table) -> tuple[str, str]:
        advice = "Drag a coin anywhere, or onto the frame to remove it."
        return f"Practice, from the {table.shown.seat.value}", _last_story(table) or advice


class Puzzling:
    def __init__(
        self, puzzle: Puzzle, physics: Physics, on_solved: Callable[[Puzzle], None]
    ) -> None:
        self.puzzle, self._on_solved = puzzle, on_solved
        self.game = Game(None, position=nudged_apart(puzzle.position, physics), physics=physics)
        self.mode = Mode()
        self.verdict = Verdict(False)
        self._fair = True

    def settled(self) -> None:
        moves = self.game.history
        self.verdict = self.puzzle._judge([move.stroke for move in moves])
        self.mode.locked = self.verdict.is_final
        set_up = [self.puzzle.position, *(move.after for move in moves)]
        self._fair = all(
            (move.before, move.physics, move.seat) == (before, STANDARD, Seat.SOUTH)
            for move, before in zip(moves, set_up, strict=False)
        )
        if self.verdict.solved and self._fair:
            self._on_solved(self.puzzle)

    def status(self, table: Table) -> tuple[str, str]:
        title = self.puzzle.title
        if self.verdict.solved:
            unfair = "It is not recorded, as the physics or the position was altered."
            return f"Solved: {title}", _last_story(table) if self._fair else unfair
        if self.verdict.failure:
            return f"Not yet: {self.verdict.failure}", self.puzzle.tip or self.puzzle.goal
        return title, self.puzzle.goal


class Replay:
    """Steps through a game. `played` strokes lie behind the position on show."""

    def __init__(self, game: Game, show: Callable[[Activity], None]) -> None:
        self._show = show
        self._steps = list(game._steps)
        self._plays = [n for n, step in enumerate(self._steps) if isinstance(step, Play)]
        self.game, self.mode = copy.copy(game), Mode(locked=True)

    @property
    def strokes(self) -> int:
        return len(self._plays)

    @property
    def played(self) -> int:
        return sum(play < len(self.game._steps) for play in self._plays)

    def go(self, played: int) -> None:
        """Show the position from which the next stroke was played."""
        ends = [*self._plays, len(self._steps)]
        self.game._steps = self._steps[: ends[min(max(played, 0), self.strokes)]]
        self._show(self)

    def play(self) -> None:
        """Show the next stroke."""
        if (played := self.played) < self.strokes:
            self.go(played)
            self.game._steps.append(self._steps[self._plays[played]])
            self.game._announce()

    def settled(self) -> None:
        pass

    def status(self, table: Table) -> tuple[str, str]:
        shown = sum(isinstance(step, Play) for step in table.shown_steps)
        return f"Replay: after stroke {shown} of {self.strokes}", ""
