"""Asks a bot for its shots in a process of its own, where it can harm nothing but itself."""

import json
import multiprocessing
import os
import sys
import time
from dataclasses import astuple
from multiprocessing.connection import Connection

from carrom._bot.player import Player, PlayerError, Stopped, name_of, shot_from
from carrom._equipment.shot import IllegalShot, Shot
from carrom._game.game import Game
from carrom._text import say

# Only a forked process has the functions of a notebook, and only on Linux is forking safe.
CAN_FORK = sys.platform == "linux"


class InThisProcess:
    def __init__(self, player: Player, seconds: float) -> None:
        self.player, self.seconds = player, seconds

    def ask(self, game: Game) -> Shot:
        deadline = time.monotonic() + self.seconds
        try:
            return shot_from(self.player, game, lambda: time.monotonic() < deadline)
        except Stopped:
            raise self.too_slow() from None

    def too_slow(self) -> Stopped:
        return Stopped(say("player.too_slow", name=name_of(self.player), seconds=self.seconds))

    def close(self) -> None:
        """There is nothing to end."""


class InItsOwnProcess(InThisProcess):
    def __init__(self, player: Player, seconds: float) -> None:
        super().__init__(player, seconds)
        self._pipe, far_end = multiprocessing.Pipe()
        context = multiprocessing.get_context("fork")
        self._process = context.Process(target=self._answer, args=[far_end], daemon=True)
        self._process.start()
        far_end.close()

    def _answer(self, pipe: Connection) -> None:
        self._pipe.close()
        with open(os.devnull, "w") as sys.stdout:  # a class's prints would bury the table
            while game := pipe.recv():
                try:
                    answer: object = astuple(shot_from(self.player, game))
                except PlayerError as error:
                    answer = str(error)
                pipe.send_bytes(json.dumps(answer).encode())  # a pickle could run code

    def ask(self, game: Game) -> Shot:
        name = name_of(self.player)
        try:
            self._pipe.send(game)
            if not self._pipe.poll(self.seconds):
                raise self.too_slow()
            answer = json.loads(self._pipe.recv_bytes())
        except (EOFError, OSError):
            raise PlayerError(say("player.ended", name=name)) from None
        if isinstance(answer, str):
            raise PlayerError(answer)
        try:
            game.check(shot := Shot(*answer))  # it may have changed the checks on its side
        except IllegalShot as error:
            raise PlayerError(say("player.illegal", name=name, error=error)) from None
        return shot

    def close(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()
