"""The bot's levels."""

import zlib
from dataclasses import dataclass

import numpy as np

from carrom._bot.champion import champion_shot
from carrom._bot.evaluator import ShotEvaluator
from carrom._bot.search import Level, best_shot
from carrom._bot.tremor import Tremor
from carrom._equipment.shot import IllegalShot, Shot
from carrom._game.commands import Snapshot
from carrom._game.game import Game, log_of
from carrom._values import one_of, seed_or_random, set_frozen
from carrom._work import Work, finish
from carrom.rules._goal import Goal

_STEADY = Tremor(0.3, 3.0, 0.05)
LEVELS = {
    "easy": Level(Tremor(4.5, 7.0, 0.15), places=5, shots=8),
    "medium": Level(Tremor(1.5, 3.5, 0.08), places=9, shots=60),
    "hard": Level(_STEADY, places=25, shots=600, replays=((48, 8), (8, 32))),
    # Its first round is wide, as hundreds of flukes can look better than the best real shot.
    "champion": Level(
        _STEADY,
        places=33,
        shots=3600,
        replays=((1300, 4), (250, 8), (36, 16), (14, 24), (14, 128)),
        varied=(2, 3),
    ),
}


@dataclass(frozen=True)
class Bot:
    """A player: call it with a game, and it returns its shot, unsteady hand included.

    The shot depends only on the level, the seed and the game.
    """

    level: str = "easy"
    seed: int | None = None

    def __post_init__(self) -> None:
        set_frozen(self, level=one_of("level", self.level, LEVELS), seed=seed_or_random(self.seed))

    def __call__(self, game: Game) -> Shot:
        return finish(think(self, log_of(game).now))


def think(bot: Bot, now: Snapshot) -> Work[Shot]:
    level, evaluator = LEVELS[bot.level], evaluator_for(now)
    rng = seeded_rng(evaluator, bot.seed or 0)
    search = champion_shot if bot.level == "champion" else best_shot
    meant = yield from search(evaluator, level, rng)
    return Shot(*level.tremor.play(meant[None], now.physics, rng)[0])


def evaluator_for(now: Snapshot, goal: Goal | None = None) -> ShotEvaluator:
    """The shooter's view of a game in which there is a shot to play."""
    if now.state.board_winner is not None:
        raise IllegalShot("this board is over, so there is no shot to choose")
    evaluator = ShotEvaluator(now.state, now.physics, goal)
    if not evaluator.free:
        raise IllegalShot("the coins leave the striker no place on this baseline")
    return evaluator


def seeded_rng(evaluator: ShotEvaluator, seed: int) -> np.random.Generator:
    """Random numbers that a reload cannot roll again, and that differ from stroke to stroke."""
    coins = zlib.crc32(evaluator.coins.tobytes())
    return np.random.default_rng([seed, evaluator.state.strokes, coins])
