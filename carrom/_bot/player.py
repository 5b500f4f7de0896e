"""Asks any player for a shot, and explains it if none comes."""

import copy
import traceback
from collections.abc import Callable

from carrom._bot.bot import Bot
from carrom._equipment.shot import IllegalShot, Shot
from carrom._game.game import Game
from carrom._values import brief

Player = Callable[[Game], Shot]


class PlayerError(ValueError):
    """A player raised an error, or returned something that is no legal shot."""


def name_of(player: Player) -> str:
    if isinstance(player, Bot):
        return player.level.title()
    return str(getattr(player, "__name__", type(player).__name__))


def shot_from(player: Player, game: Game) -> Shot:
    """A legal shot. The player gets a copy of the game, so it can try shots and spoil nothing."""
    name = name_of(player)
    try:
        shot = player(copy.copy(game))
    except (Exception, SystemExit) as error:
        own_frame = traceback.extract_tb(error.__traceback__)[1:2]
        where = "".join(f" at line {frame.lineno} ({frame.line})" for frame in own_frame)
        raise PlayerError(f"{name} raised {type(error).__name__}{where}: {error}") from error
    if not isinstance(shot, Shot):
        forgot = " Is a `return` missing?" if shot is None else ""
        raise PlayerError(
            f"{name} returned {brief(shot)}, and must return a Shot(offset, angle, speed).{forgot}"
        )
    try:
        game.check(shot)
    except IllegalShot as error:
        raise PlayerError(
            f"{name} returned an illegal shot: {error}. Try game.check(shot) before returning it."
        ) from error
    return shot
