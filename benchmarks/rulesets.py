"""No level stalls or shoots illegally under any rules: python -m benchmarks.rulesets"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from itertools import product

from benchmarks.bots import STALL
from carrom import Bot, Game
from carrom._bot.bot import LEVELS
from carrom._bot.placing import place_to_hurt
from carrom._game.placing import next_to_place
from carrom.rules import CASUAL, ICF, STRICT


def strokes_to_finish(job):
    """The levels take turns at the boards, each playing every seat."""
    rules, seats, seed = job
    game, bot = Game(rules, seats=seats, seed=seed), Bot(list(LEVELS)[seed % len(LEVELS)], seed)
    while game.board_winner is None and len(game.history) < STALL:
        game.shoot(bot(game))  # raises if the shot is illegal
        while next_to_place(game._state):
            game._finish_placing(place_to_hurt(game._state, game.physics))
    return len(game.history)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=20)
    seeds = range(1000, 1000 + parser.parse_args().boards)
    with ProcessPoolExecutor() as pool:
        for rules, seats in product((CASUAL, STRICT, ICF), (2, 4)):
            lengths = list(pool.map(strokes_to_finish, [(rules, seats, seed) for seed in seeds]))
            print(
                f"{rules!r}, {seats} seats: {lengths.count(STALL)} of {len(lengths)} stalled;",
                f"the longest took {max(lengths)} strokes",
                flush=True,
            )


if __name__ == "__main__":
    main()
