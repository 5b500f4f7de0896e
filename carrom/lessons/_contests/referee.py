"""One board of a tournament, and who forfeits it."""

import multiprocessing
from collections.abc import Mapping
from contextlib import ExitStack, closing
from types import SimpleNamespace
from typing import Any

import numpy as np

from carrom._bot.player import Player, PlayerError, Stopped, is_ours
from carrom._equipment.shot import Shot
from carrom._game.game import Game
from carrom.lessons._contests import askers
from carrom.lessons._contests.contest import TWO_SEATS, Terms, play_board, winner_of
from carrom.lessons._contests.standings import Board


def _flag() -> Any:
    """Its `value` starts false, and is shared with any process that is forked."""
    return multiprocessing.RawValue("b") if askers.CAN_FORK else SimpleNamespace(value=False)


class Referee:
    def __init__(self, players: Mapping[str, Player], terms: Terms, seconds: float) -> None:
        self._players, self._terms, self._seconds = players, terms, seconds
        self._has_timed_out = {name: _flag() for name in players}
        self._is_cancelled = _flag()

    def cancel(self) -> None:
        """Make every board end soon, in whichever process it is being played."""
        self._is_cancelled.value = True

    def play(self, board: Board) -> Board:
        one, other = (self._players[name] for name in board.names)
        game = self._terms.new_game(board.number)
        seeds = np.random.SeedSequence([self._terms.seed, board.number]).generate_state(2).tolist()
        with ExitStack() as stack:
            askers = [
                None if is_ours(each) else stack.enter_context(closing(self._asker(each, seed)))
                for each, seed in zip((one, other), seeds, strict=True)
            ]

            def ask(index: int, game: Game) -> Shot:
                if self._is_cancelled.value:
                    raise Stopped
                if (own := askers[index]) is None:
                    return (one, other)[index](game)
                has_timed_out = self._has_timed_out[board.names[index]]
                if has_timed_out.value:  # so as not to wait again on every board
                    raise own.too_slow()
                try:
                    return own.ask(game)
                except Stopped:
                    has_timed_out.value = True
                    raise

            if (error := play_board(game, (one, other), self._terms.hand, ask)) is None:
                return board._replace(winner=winner_of(game))
            loser = TWO_SEATS.index(game.seat)
            faults = {board.names[loser]: str(error)}
            if all(move.seat is game.seat for move in game.history):
                # The other has not played, and may be as faulty. The next board is its break.
                breaks = self._terms.new_game(board.number + 1)
                try:
                    ask(1 - loser, breaks)
                except PlayerError as error:
                    return board._replace(faults=faults | {board.names[1 - loser]: str(error)})
        return board._replace(winner=1 - loser, faults=faults)

    def _asker(self, player: Player, seed: int) -> askers.Asker:
        if not askers.CAN_FORK:
            return askers.InThisProcess(player, self._seconds)
        return askers.InItsOwnProcess(player, self._seconds, seed, lambda: self._is_cancelled.value)
