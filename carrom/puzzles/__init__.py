"""Positions with a goal. Play one with `play(puzzle=PUZZLES[0])`."""

from carrom.puzzles._collection import PUZZLES
from carrom.puzzles._daily import daily
from carrom.puzzles._puzzle import Puzzle

__all__ = ["PUZZLES", "Puzzle", "daily"]
