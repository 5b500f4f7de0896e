"""Positions, shots and strategies that several test files share."""

import asyncio
import functools
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from hypothesis import strategies as st

from carrom import Game, Physics, Position, Seat, Shot, Team, aim
from carrom._equipment.board import free_stretches, nearest_offset
from carrom._equipment.physics import RANGES
from carrom._game import umpire
from carrom._game.game import log_of
from carrom._position.position import coins_of
from carrom._position.space import nudged_apart
from carrom.rules import _registry
from carrom.rules._ruleset import named

NORTH_EAST = aim.pockets()[2]
SITTER = (0.3, 0.3)  # a coin that waits by the north-east pocket
POT = aim.aim_at(aim.ghost_spot(SITTER, NORTH_EAST), offset=0.0, speed=1.4)
NOTHING = Shot(0.0, 270, 0.35)
FOUL = aim.aim_at(aim.pockets()[0], offset=-0.1, speed=1.0)

EVERY_RULESET = {name: named(name) for name in _registry.RULESETS}
RULESETS = {n: it for n, it in EVERY_RULESET.items() if _registry.RULESETS[n].has_colours}

seeds = st.integers(0, 2**32)


def last_coin_game(opponent="easy", **options):
    """South wins this board with POT, for two coins and the queen."""
    position = Position(white=[SITTER], black=[(-0.3, 0.0), (-0.25, 0.1)])
    game = Game(position=position, covered_by=Team.FIRST, seed=1, **options)
    return seated(game, north=opponent)


def seated(game, **players):
    """The game as the page would have saved it, with these players."""
    log = log_of(game)
    named = {Seat(seat): player for seat, player in players.items()}
    log.tags = log.tags._replace(players={**log.tags.players, **named})
    return game


def _within(low, high):
    return st.one_of(st.sampled_from([low, high]), st.floats(low, high))


@st.composite
def any_physics(draw):
    """The whole allowed range, with a liking for its ends."""
    drawn = {name: draw(_within(*RANGES[name][:2])) for name in RANGES}
    drawn["gravity"] = max(drawn["gravity"], 0.09 / drawn["friction"])
    drawn["striker_mass"] = np.clip(drawn["coin_mass"] * draw(_within(0.2, 20)), 0.001, 0.5)
    widest = max(drawn["coin_diameter"], drawn["striker_diameter"])
    return Physics(**drawn | {"pocket_diameter": max(drawn["pocket_diameter"], widest)})


def scattered(rng, physics, coins=8):
    spots = rng.uniform(-0.37, 0.37, (coins, 2))
    return nudged_apart(Position(spots[: coins // 2], spots[coins // 2 : -1], spots[-1]), physics)


def random_shots(rng, position, physics, count, seat=Seat.SOUTH):
    free = free_stretches([(-0.2191, 0.2191)], coins_of(position.seen_from(seat)), physics)
    offsets = [nearest_offset(x, free) for x in rng.uniform(-0.2, 0.2, count)]
    speeds = rng.uniform(0.02, 1, count) * physics.max_speed
    return np.column_stack([offsets, rng.uniform(0, 360, count), speeds])


def random_legal_shot(rng, game):
    free = umpire.free_stretches(log_of(game).state, game.physics)
    offset = nearest_offset(rng.uniform(-0.25, 0.25), free)
    return Shot(offset, rng.uniform(0, 360), rng.uniform(0.1, 1) * game.physics.max_speed)


def run_to_end(coroutine):
    """On a thread of its own, as Playwright holds this one's event loop in a browser test."""
    with ThreadPoolExecutor() as pool:
        return pool.submit(asyncio.run, coroutine).result()


def asynchronous(test):
    """Lets a test be a coroutine."""
    return functools.wraps(test)(lambda *args, **kwargs: run_to_end(test(*args, **kwargs)))
