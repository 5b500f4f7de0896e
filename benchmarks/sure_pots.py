"""Whether a bot keeps the turn when it has an easy pot: python -m benchmarks.sure_pots [LEVEL ...]

The other coins tempt it: they and the queen lie behind its baseline, or anywhere.
"""

import itertools
import sys
from concurrent.futures import ProcessPoolExecutor

import numpy as np

from carrom import Bot
from tests.bot.easy_pots import LAYOUTS, with_an_easy_pot

POSITIONS, FIRST_SEED = 300, 2000  # lower seeds are for tuning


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
