"""A round robin among bots."""

import itertools
import multiprocessing
import os
from collections.abc import Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor, as_completed
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from carrom._bot.player import Player, Stopped, is_ours
from carrom._equipment.physics import STANDARD, Physics
from carrom._equipment.shot import Shot
from carrom._game.game import Game
from carrom._values import BadValue, brief, instance, number, whole
from carrom.lessons import _askers
from carrom.lessons._contest import TWO_SEATS, Terms, play_board, progress_bar, winner_of
from carrom.lessons._standings import Board, Table, standing
from carrom.rules import CASUAL
from carrom.rules._ruleset import Ruleset

_MOST_PLAYERS = 100


@dataclass(frozen=True)
class _Referee:
    players: Mapping[str, Player]
    terms: Terms
    seconds: float
    has_timed_out: Any  # a flag for each player, shared among the processes

    def play(self, board: Board) -> Board:
        one, other = (self.players[name] for name in board.names)
        places = [list(self.players).index(name) for name in board.names]
        game = self.terms.new_game(board.number)
        seeds = np.random.SeedSequence([self.terms.seed, board.number]).generate_state(2).tolist()
        with ExitStack() as stack:
            askers = [
                None if is_ours(each) else stack.enter_context(closing(self._asker(each, seed)))
                for each, seed in zip((one, other), seeds, strict=True)
            ]

            def ask(index: int, game: Game) -> Shot:
                if (own := askers[index]) is None:
                    return (one, other)[index](game)
                if self.has_timed_out[places[index]]:  # so as not to wait again on every board
                    raise own.too_slow()
                return own.ask(game)

            error = play_board(game, (one, other), self.terms.hand, ask)
        if error is None:
            return board._replace(winner=winner_of(game))
        loser = TWO_SEATS.index(game.seat)
        if isinstance(error, Stopped):
            self.has_timed_out[places[loser]] = True
        return board._replace(winner=1 - loser, fault=str(error))

    def _asker(self, player: Player, seed: int) -> _askers.Asker:
        if _askers.CAN_FORK:
            return _askers.InItsOwnProcess(player, self.seconds, seed)
        return _askers.InThisProcess(player, self.seconds)


_inherited: list[_Referee] = []  # in a worker, as its players cannot be pickled


def _play_in_a_worker(board: Board) -> Board:
    return _inherited[0].play(board)


def _results(referee: _Referee, boards: list[Board]) -> Iterator[Board]:
    if not _askers.CAN_FORK:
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
    # Boards are seeded by counting on from here, so seeds 0 and 2 would share most of theirs.
    terms = replace(terms, seed=np.random.SeedSequence(terms.seed).generate_state(1).item())
    if not isinstance(players, Mapping) or not 2 <= len(players) <= _MOST_PLAYERS:
        wanted = f"a dict from 2 to {_MOST_PLAYERS} names to players"
        raise BadValue(f"players must be {wanted}, not {brief(players)}")
    named = {instance("each name", name, str): terms.player(players[name]) for name in players}
    pairs = itertools.product(
        itertools.combinations(named, 2), range(whole("boards", boards, 1, 1000))
    )
    # Every board has a rack and slips of its own, or the intervals would be too narrow.
    fixtures = [Board(names, index) for index, (names, _) in enumerate(pairs)]
    flags = multiprocessing.RawArray("b", len(named)) if _askers.CAN_FORK else [False] * len(named)
    referee = _Referee(named, terms, number("seconds", seconds, 0.1, 3600), flags)
    bar, results = progress_bar(len(fixtures)), []
    for result in _results(referee, fixtures):
        results.append(result)
        bar.value = len(results)
    results.sort(key=lambda board: board.number)
    return Table(sorted((standing(name, results) for name in named), key=lambda row: -row.share))
