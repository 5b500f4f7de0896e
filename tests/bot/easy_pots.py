"""Positions with a coin 5 to 12 cm from a far pocket, a clear line, and a cut under 30°."""

import math

import numpy as np

from carrom import Game, Position, aim

# Where the queen and the shooter's other coins lie.
LAYOUTS = {"behind": ((-0.35, -0.35), (0.35, -0.28)), "anywhere": ((-0.35, -0.35), (0.35, 0.35))}


def with_an_easy_pot(layout, seed):
    rng = np.random.default_rng(seed)
    while True:
        pocket = aim.pockets()[rng.integers(2, 4)]
        coin, offset = pocket + rng.uniform(-0.12, 0.12, 2), rng.uniform(-0.18, 0.18)
        cut = aim.cut_angle(aim.striker_spot(offset), coin, pocket)
        if not 0.05 <= math.dist(coin, pocket) <= 0.12 or cut >= 30:
            continue
        queen, *others = rng.uniform(*LAYOUTS[layout], (rng.integers(2, 7), 2))
        position = Position([coin, *others], rng.uniform(-0.2, 0.2, (rng.integers(1, 7), 2)), queen)
        try:
            game, shot = (
                Game(position=position),
                aim.aim_at(aim.ghost_spot(coin, pocket), offset, 1.5),
            )
            trial = Game(position=position)
            if trial.shoot(shot).shoots_again and aim.first_contact(position, shot).other == 1:
                return game
        except ValueError:  # the coins overlap, or lie off the board
            continue
