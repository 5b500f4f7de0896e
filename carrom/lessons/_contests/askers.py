"""Two ways to ask a student's bot for a shot, within a time limit."""

import json
import multiprocessing
import os
import random
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import astuple
from typing import TYPE_CHECKING

import numpy as np

from carrom._bot.player import Player, PlayerError, Stopped, checked_shot, name_of, shot_from
from carrom._equipment.shot import Shot
from carrom._game.game import Game
from carrom._text import say

if TYPE_CHECKING:  # a browser's Python cannot import it
    from multiprocessing.connection import Connection

# Only a forked process has the functions of a notebook, and only on Linux is forking safe.
CAN_FORK = sys.platform == "linux"


class Asker(ABC):
    """Serves one bot for one board."""

    def __init__(self, player: Player, seconds: float) -> None:
        self.player, self.seconds = player, seconds

    @abstractmethod
    def ask(self, game: Game) -> Shot: ...

    @abstractmethod
    def close(self) -> None: ...

    def too_slow(self) -> Stopped:
        return Stopped(say("player.too_slow", name=name_of(self.player), seconds=self.seconds))


class InThisProcess(Asker):
    def ask(self, game: Game) -> Shot:
        deadline = time.monotonic() + self.seconds
        try:
            return shot_from(self.player, game, lambda: time.monotonic() < deadline)
        except Stopped:
            raise self.too_slow() from None

    def close(self) -> None:
        """There is nothing to end."""


class InItsOwnProcess(Asker):
    """There it cannot change the rules, and can be killed."""

    def __init__(
        self, player: Player, seconds: float, seed: int, is_cancelled: Callable[[], bool]
    ) -> None:
        super().__init__(player, seconds)
        self._is_cancelled = is_cancelled
        self._pipe, far_end = multiprocessing.Pipe()
        context = multiprocessing.get_context("fork")
        self._process = context.Process(target=self._answer, args=[far_end, seed], daemon=True)
        self._process.start()
        far_end.close()

    def _answer(self, pipe: "Connection", seed: int) -> None:
        self._pipe.close()
        # Every fork would otherwise draw the same numbers as the last.
        np.random.seed(seed)  # noqa: NPY002
        random.seed(seed)
        with open(os.devnull, "w") as sys.stdout:  # a class's prints would bury the table
            sys.stderr = sys.stdout
            for stream in (1, 2):
                os.dup2(sys.stdout.fileno(), stream)
            while game := pipe.recv():
                try:
                    answer: object = astuple(shot_from(self.player, game))
                except PlayerError as error:
                    answer = str(error)
                pipe.send_bytes(json.dumps(answer).encode())  # a pickle could run code

    def ask(self, game: Game) -> Shot:
        try:
            self._pipe.send(game)
            deadline = time.monotonic() + self.seconds
            while not self._pipe.poll(0.1):
                if time.monotonic() > deadline or self._is_cancelled():
                    raise self.too_slow()
            answer = json.loads(self._pipe.recv_bytes())
        except (EOFError, OSError):
            raise PlayerError(say("player.ended", name=name_of(self.player))) from None
        if isinstance(answer, str):
            raise PlayerError(answer)
        return checked_shot(self.player, game, Shot(*answer))  # it may have changed its own checks

    def close(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()
