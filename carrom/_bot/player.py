"""Asks any player for a shot, and explains it if none comes."""

import copy
import traceback
from collections.abc import Callable

from carrom._bot.bot import Bot
from carrom._equipment.shot import IllegalShot, Shot
from carrom._game.game import Game
from carrom._text import say
from carrom._values import brief

Player = Callable[[Game], Shot]


class PlayerError(ValueError):
    """A player raised an error, or returned something that is no legal shot."""


class NoShot(PlayerError):
    """A player returned None, as a function that is not yet written does."""


def name_of(player: Player) -> str:
    if isinstance(player, Bot):
        return say(f"level.{player.level}")
    return str(getattr(player, "__name__", type(player).__name__))


def shot_from(player: Player, game: Game) -> Shot:
    """A legal shot. The player gets a copy of the game, so it can try shots and spoil nothing."""
    name = name_of(player)
    try:
        shot = player(copy.copy(game))
    except (Exception, SystemExit) as error:
        blanks = {"name": name, "kind": type(error).__name__, "error": error}
        if frames := traceback.extract_tb(error.__traceback__)[1:]:
            where = {"number": frames[0].lineno, "line": frames[0].line}
            raise PlayerError(say("player.raised_at", **blanks, **where)) from error
        raise PlayerError(say("player.raised", **blanks)) from error
    if shot is None:
        raise NoShot(say("player.returned_none", name=name))
    if not isinstance(shot, Shot):
        raise PlayerError(say("player.returned_other", name=name, value=brief(shot)))
    try:
        game.check(shot)
    except IllegalShot as error:
        raise PlayerError(say("player.illegal", name=name, error=error)) from error
    return shot
