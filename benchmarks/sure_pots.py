"""Whether a bot keeps the turn when it has an easy pot: python -m benchmarks.sure_pots [LEVEL ...]

The pot is a coin 5 to 12 cm from a far pocket, with a clear line and a cut under 30°. The other
coins tempt it: they and the queen lie behind its baseline, or anywhere.
"""

import itertools
import math
import sys
from concurrent.futures import ProcessPoolExecutor

import numpy as np

from carrom import Bot, Game, Position, aim

POSITIONS, FIRST_SEED = 300, 1000  # lower seeds are for tuning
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


def keeps_the_turn(job):
    level, layout, seed = job
    game = with_an_easy_pot(layout, seed)
    ruling = game.shoot(Bot(level, seed)(game))
    return ruling.shoots_again or ruling.winner == "shooter"


def main():
    seeds = range(FIRST_SEED, FIRST_SEED + POSITIONS)
    with ProcessPoolExecutor() as pool:
        for level, layout in itertools.product(sys.argv[1:] or ["hard", "champion"], LAYOUTS):
            kept = list(pool.map(keeps_the_turn, [(level, layout, seed) for seed in seeds]))
            print(
                f"{level}, the others {layout}: {sum(kept)} of {len(kept)}, {np.mean(kept):.1%}",
                flush=True,
            )


if __name__ == "__main__":
    main()
