"""The bot's levels."""

import secrets
import zlib
from dataclasses import dataclass

import numpy as np

from carrom._bot.champion import champion_shot
from carrom._bot.hand import Hand
from carrom._bot.outlook import Outlook
from carrom._bot.search import Level, best_shot
from carrom._equipment.shot import IllegalShot, Shot
from carrom._game.game import Game
from carrom._values import instance, one_of, store, whole

_STEADY = Hand(0.3, 3.0, 0.05)
LEVELS = {
    "easy": Level(Hand(4.5, 7.0, 0.15), places=5, shots=8),
    "medium": Level(Hand(1.5, 3.5, 0.08), places=9, shots=60),
    "hard": Level(_STEADY, places=25, shots=600, replays=((48, 8), (8, 32))),
    "champion": Level(_STEADY, places=33, shots=3600, replays=((400, 8), (40, 16), (16, 96))),
}


@dataclass(frozen=True)
class Bot:
    """A player: call it with a game, and it returns its shot, unsteady hand included.

    The shot depends only on the level, the seed and the game.
    """

    level: str = "easy"
    seed: int | None = None

    def __post_init__(self) -> None:
        seed = secrets.randbits(32) if self.seed is None else whole("seed", self.seed)
        store(self, level=one_of("level", self.level, LEVELS), seed=seed)

    def __call__(self, game: Game) -> Shot:
        level, outlook = LEVELS[self.level], outlook_on(game)
        rng = luck(outlook, self.seed or 0)
        search = champion_shot if self.level == "champion" else best_shot
        meant = search(outlook, level, rng)
        return Shot(*level.hand.play(meant[None], game.physics, rng)[0])


def outlook_on(game: Game) -> Outlook:
    """The shooter's view of a game in which there is a shot to play."""
    if instance("game", game, Game).board_winner is not None:
        raise IllegalShot("this board is over, so there is no shot to choose")
    outlook = Outlook(game._state, game.physics)
    if not outlook.free:
        raise IllegalShot("the coins leave the striker no place on this baseline")
    return outlook


def luck(outlook: Outlook, seed: int) -> np.random.Generator:
    """Random numbers that a reload cannot roll again, and that differ from stroke to stroke."""
    return np.random.default_rng([seed, outlook.state.strokes, zlib.crc32(outlook.coins.tobytes())])
