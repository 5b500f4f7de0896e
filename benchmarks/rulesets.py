"""No level stalls or shoots illegally under any rules: python -m benchmarks.rulesets"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from statistics import median

from benchmarks.bots import STALL
from carrom import Bot, Game
from carrom._bot.bot import LEVELS
from carrom._bot.placing import place_to_hurt
from carrom._game.commands import FinishPlacing
from carrom._game.game import log_of
from carrom._game.placing import next_to_place
from carrom._work import finish
from carrom.rules import CASUAL, FREESTYLE, ICF, STRICT

GAMES = [*product((CASUAL, STRICT, ICF), (2, 4)), *product([FREESTYLE], (2, 3, 4))]


def strokes_to_finish(job):
    """One level plays every seat."""
    rules, seats, level, seed = job
    game, bot = Game(rules, seats=seats, seed=seed), Bot(level, seed)
    while game.board_winner is None and len(game.history) < STALL:
        game.shoot(bot(game))  # raises if the shot is illegal
        while next_to_place(log_of(game).state):
            spots = finish(place_to_hurt(log_of(game).state, game.physics))
            log_of(game).apply(FinishPlacing(spots))
    return len(game.history)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=20)
    parser.add_argument("--rules", nargs="+", default=[repr(rules) for rules, _ in GAMES])
    args = parser.parse_args()
    seeds = range(1000, 1000 + args.boards)
    games = [(rules, seats) for rules, seats in GAMES if repr(rules) in args.rules]
    with ProcessPoolExecutor() as pool:
        for level, (rules, seats) in product(LEVELS, games):
            lengths = list(
                pool.map(strokes_to_finish, [(rules, seats, level, seed) for seed in seeds])
            )
            print(
                f"{level}, {rules!r}, {seats} seats:",
                f"{lengths.count(STALL)} of {len(lengths)} stalled;",
                f"{median(lengths):.0f} strokes a board, at most {max(lengths)}",
                flush=True,
            )


if __name__ == "__main__":
    main()
