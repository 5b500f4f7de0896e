"""A tournament's table."""

import math
from collections.abc import Mapping
from html import escape
from typing import NamedTuple

_Z = 1.96  # for 95%


class Standing(NamedTuple):
    """One player's row. Its `forfeits` are among the boards `lost`, and `fault` tells the first."""

    name: str
    won: int
    lost: int
    unfinished: int
    forfeits: int
    share: float
    low: float
    high: float
    fault: str


class Board(NamedTuple):
    names: tuple[str, str]
    number: int
    winner: int | None = None
    faults: Mapping[str, str] = {}  # of each player who forfeited


def wilson(won: float, boards: int) -> tuple[float, float]:
    """The 95% interval of a share."""
    middle = (won + _Z**2 / 2) / (boards + _Z**2)
    half = _Z * math.sqrt(won * (boards - won) / boards + _Z**2 / 4) / (boards + _Z**2)
    return max(middle - half, 0), min(middle + half, 1)


class Table(tuple[Standing, ...]):
    """The standings, best first."""

    _HEADS = ("Bot", "Won", "Lost", "Unfinished", "Forfeits", "Share (95% interval)")

    def _rows(self) -> list[list[str]]:
        return [
            [*map(str, row[:5]), f"{row.share:.0%} ({row.low:.0%} to {row.high:.0%})"]
            for row in self
        ]

    def _faults(self) -> list[str]:
        return [f"{row.name} forfeited: {row.fault}" for row in self if row.fault]

    def __repr__(self) -> str:
        rows = [list(self._HEADS), *self._rows()]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
        return "\n".join(lines + self._faults())

    def _repr_html_(self) -> str:
        head = "".join(f"<th>{text}</th>" for text in self._HEADS)
        rows = ("".join(f"<td>{escape(cell)}</td>" for cell in row) for row in self._rows())
        body = "".join(f"<tr>{row}</tr>" for row in rows)
        faults = "".join(f"<pre>{escape(fault)}</pre>" for fault in self._faults())
        return f'<table class="tex2jax_ignore"><tr>{head}</tr>{body}</table>{faults}'


def standing(name: str, results: list[Board]) -> Standing:
    own = [board for board in results if name in board.names]
    won = sum(board.winner == board.names.index(name) for board in own)
    unfinished = sum(board.winner is None and not board.faults for board in own)
    faults = [board.faults[name] for board in own if name in board.faults]
    score = won + unfinished / 2
    counts = won, len(own) - won - unfinished, unfinished, len(faults)
    return Standing(
        name, *counts, score / len(own), *wilson(score, len(own)), next(iter(faults), "")
    )
