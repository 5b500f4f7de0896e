"""A round robin among bots."""

import itertools
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Mapping
from concurrent import futures  # whose processes a browser's Python cannot import
from contextlib import contextmanager
from dataclasses import replace

import numpy as np

from carrom._bot.player import Player
from carrom._equipment.physics import STANDARD, Physics
from carrom._values import BadValue, brief, instance, number, whole
from carrom.lessons._contests import askers
from carrom.lessons._contests.contest import ProgressBar, Terms
from carrom.lessons._contests.referee import Referee
from carrom.lessons._contests.standings import Board, Table, standing
from carrom.rules import CASUAL
from carrom.rules._ruleset import Ruleset

_MOST_PLAYERS = 100


_inherited: list[Referee] = []  # in a worker, as its players cannot be pickled


def _start_worker(referee: Referee) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # an interrupt is for the parent to act on
    _inherited.append(referee)


def _play_in_a_worker(board: Board) -> Board:
    return _inherited[0].play(board)


def _play_all(referee: Referee, boards: list[Board], done: Callable[[Board], None]) -> None:
    if not askers.CAN_FORK:
        for board in boards:
            done(referee.play(board))
        return
    cores, context = len(os.sched_getaffinity(0)), multiprocessing.get_context("fork")
    with _interrupts_held() as interrupts:
        pool = futures.ProcessPoolExecutor(cores, context, _start_worker, (referee,))
        waiting, playing = iter(boards), set[futures.Future[Board]]()
        try:
            while not interrupts:
                more = itertools.islice(waiting, 2 * cores - len(playing))
                playing |= {pool.submit(_play_in_a_worker, board) for board in more}
                if not playing:
                    break
                finished, playing = futures.wait(playing, 0.1, futures.FIRST_COMPLETED)
                for future in finished:
                    done(future.result())
        finally:
            referee.cancel()
            pool.shutdown(cancel_futures=True)


@contextmanager
def _interrupts_held() -> Iterator[list[int]]:
    """Lists them, and raises one on leaving. In the midst of a pool's work it could keep a lock."""
    interrupts: list[int] = []
    if threading.current_thread() is not threading.main_thread():
        yield interrupts
        return
    usual = signal.signal(signal.SIGINT, lambda number, _: interrupts.append(number))
    try:
        yield interrupts
    finally:
        signal.signal(signal.SIGINT, usual)
        if interrupts:
            raise KeyboardInterrupt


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
    named = {
        instance("each name", name, str): terms.player(given, f"the player {brief(name)}")
        for name, given in players.items()
    }
    pairs = itertools.product(
        itertools.combinations(named, 2), range(whole("boards", boards, 1, 1000))
    )
    # Every board has a rack and slips of its own, or the intervals would be too narrow.
    fixtures = [Board(names, index) for index, (names, _) in enumerate(pairs)]
    referee = Referee(named, terms, number("seconds", seconds, 0.1, 3600))
    bar, results = ProgressBar(len(fixtures)), list[Board]()

    def done(board: Board) -> None:
        results.append(board)
        bar.count(len(results))

    _play_all(referee, fixtures, done)
    results.sort(key=lambda board: board.number)
    return Table(sorted((standing(name, results) for name in named), key=lambda row: -row.share))
