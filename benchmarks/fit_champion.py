"""Fits the weights in carrom/_bot/race.py: python -m benchmarks.fit_champion [BOARDS] [CORES]

Champion plays Hard, on tuning seeds. After each of its strokes the model gives a chance of winning,
and the weights are those under which the results are likeliest. Every fourth board is held out.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import astuple

import numpy as np
from tqdm import tqdm

from carrom import Bot, Game, Seat, Team
from carrom._bot.bot import LEVELS, evaluator_for
from carrom._bot.race import Weights, race_after
from carrom._game.game import log_of
from carrom._work import finish

PULL = 10  # towards today's weights, which rest on earlier boards


def play_board(seed):
    game, races = Game(seed=seed, breaker=(Seat.SOUTH, Seat.NORTH)[seed % 2]), []
    bots = {Team.FIRST: Bot("champion", seed), Team.SECOND: Bot("hard", seed + 1)}
    while game.board_winner is None:
        evaluator, turn = evaluator_for(log_of(game).now), game.turn
        game.shoot(shot := bots[turn](game))
        if turn is Team.FIRST and game.board_winner is None:
            trials = finish(evaluator.try_shots(np.array([astuple(shot)])))
            races.append(race_after(evaluator, trials, LEVELS["champion"].tremor))
    return races, game.board_winner is Team.FIRST


def predictions(values, boards):
    weights = Weights(*values)
    chances = [race.chances(weights).item() for races, _ in boards for race in races]
    return np.clip(chances, 1e-6, 1 - 1e-6), np.array([won for races, won in boards for _ in races])


def loss(values, boards):
    chances, won = predictions(values, boards)
    return -np.log(np.where(won, chances, 1 - chances)).mean()


def fitted(boards):
    """Fisher scoring, in short steps."""
    values = start = np.array(Weights())
    for _ in range(20):
        chances, won = predictions(values, boards)
        nudged = [predictions(values + step, boards)[0] for step in 1e-5 * np.eye(len(values))]
        slopes = (np.array(nudged) - chances) / 1e-5
        weighted = slopes / (chances * (1 - chances))
        gradient = weighted @ (won - chances) - PULL * (values - start)
        values = values + 0.3 * np.linalg.solve(
            weighted @ slopes.T + PULL * np.eye(len(values)), gradient
        )
        values[:4] = np.maximum(values[:4], 0.01)
    return Weights(*values.round(2).tolist())


def main(count=400, cores=None):
    with ProcessPoolExecutor(cores) as pool:
        boards = list(tqdm(pool.map(play_board, range(count)), total=count))
    weights = fitted([board for n, board in enumerate(boards) if n % 8 > 1])
    held_out = [board for n, board in enumerate(boards) if n % 8 <= 1]
    print(f"Champion won {sum(won for _, won in boards)} of {count}. The fit: {weights}")
    print(
        f"Log loss on the boards held out: {loss(weights, held_out):.3f},",
        f"against {loss(Weights(), held_out):.3f} with today's weights",
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
