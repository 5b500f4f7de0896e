"""A round robin among bots."""

import itertools
import math
import multiprocessing
import os
from collections.abc import Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor, as_completed
from contextlib import ExitStack, closing
from dataclasses import dataclass
from html import escape
from typing import Any, NamedTuple

from carrom._bot.player import Player, Stopped
from carrom._equipment.physics import STANDARD, Physics
from carrom._equipment.shot import Shot
from carrom._game.game import Game
from carrom._values import brief, instance, number, whole
from carrom.lessons import _apart
from carrom.lessons._contest import SEATS, Terms, is_ours, play_board, progress_bar, winner_of
from carrom.rules import CASUAL
from carrom.rules._ruleset import Ruleset

_MOST_PLAYERS = 100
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


class _Board(NamedTuple):
    names: tuple[str, str]
    number: int
    winner: int | None = None
    fault: str = ""  # the loser's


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


@dataclass(frozen=True)
class _Referee:
    players: Mapping[str, Player]
    terms: Terms
    seconds: float
    is_silent: Any  # a flag for each player, shared among the processes

    def play(self, board: _Board) -> _Board:
        one, other = (self.players[name] for name in board.names)
        places = [list(self.players).index(name) for name in board.names]
        game = self.terms.new_game(board.number)
        asker = _apart.InItsOwnProcess if _apart.CAN_FORK else _apart.InThisProcess
        with ExitStack() as stack:
            askers = [
                None if is_ours(each) else stack.enter_context(closing(asker(each, self.seconds)))
                for each in (one, other)
            ]

            def ask(index: int, game: Game) -> Shot:
                if (own := askers[index]) is None:
                    return (one, other)[index](game)
                if self.is_silent[places[index]]:  # so as not to wait again on every board
                    raise own.too_slow()
                return own.ask(game)

            error = play_board(game, (one, other), self.terms.hand, ask)
        if error is None:
            return board._replace(winner=winner_of(game))
        loser = SEATS.index(game.seat)
        if isinstance(error, Stopped):
            self.is_silent[places[loser]] = True
        return board._replace(winner=1 - loser, fault=str(error))


_inherited: list[_Referee] = []  # in a worker, as its players cannot be pickled


def _play_in_a_worker(board: _Board) -> _Board:
    return _inherited[0].play(board)


def _results(referee: _Referee, boards: list[_Board]) -> Iterator[_Board]:
    if not _apart.CAN_FORK:
        yield from map(referee.play, boards)
        return
    cores, context = len(os.sched_getaffinity(0)), multiprocessing.get_context("fork")
    pool = ProcessPoolExecutor(cores, context, _inherited.append, (referee,))
    try:
        for done in as_completed([pool.submit(_play_in_a_worker, board) for board in boards]):
            yield done.result()
    finally:
        pool.shutdown(cancel_futures=True)


def tournament(
    players: Mapping[str, Player | str],
    *,
    boards: int = 10,
    hand: str | None = None,
    seconds: float = 10,
    rules: Ruleset = CASUAL,
    physics: Physics = STANDARD,
    seed: int | None = 0,
) -> Table:
    """Each pair plays so many `boards`. A faulty answer forfeits the board.

    A bot that takes over so many `seconds` for a shot forfeits its later boards too.
    """
    terms = Terms.checked(rules, physics, seed, hand)
    if not isinstance(players, Mapping) or not 2 <= len(players) <= _MOST_PLAYERS:
        wanted = f"a dict from 2 to {_MOST_PLAYERS} names to players"
        raise ValueError(f"players must be {wanted}, not {brief(players)}")
    named = {instance("each name", name, str): terms.player(players[name]) for name in players}
    pairs = itertools.product(
        itertools.combinations(named, 2), range(whole("boards", boards, 1, 1000))
    )
    # Every board has a rack and slips of its own, or the intervals would be too narrow.
    fixtures = [_Board(names, index) for index, (names, _) in enumerate(pairs)]
    flags = multiprocessing.RawArray("b", len(named)) if _apart.CAN_FORK else [False] * len(named)
    referee = _Referee(named, terms, number("seconds", seconds, 0.1, 3600), flags)
    bar, results = progress_bar(len(fixtures)), []
    for result in _results(referee, fixtures):
        results.append(result)
        bar.value = len(results)
    results.sort(key=lambda board: board.number)
    return Table(sorted((_standing(name, results) for name in named), key=lambda row: -row.share))


def _standing(name: str, results: list[_Board]) -> Standing:
    own = [board for board in results if name in board.names]
    lost = [board for board in own if board.winner == 1 - board.names.index(name)]
    unfinished = sum(board.winner is None for board in own)
    won, faults = len(own) - len(lost) - unfinished, [board.fault for board in lost if board.fault]
    score = won + unfinished / 2
    counts = won, len(lost), unfinished, len(faults)
    return Standing(
        name, *counts, score / len(own), *wilson(score, len(own)), next(iter(faults), "")
    )
