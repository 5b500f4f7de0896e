"""How quick the report is, and how true its chances are: python -m benchmarks.report [BOARDS]

South is Easy or Medium, against Medium, on fresh seeds and under each ruleset in turn. Each shot
that the report gives a chance for is then played for real, ten times, in the careful hand.
"""

import sys
import time
from dataclasses import astuple

import numpy as np

from carrom import Bot, Game, Seat, Shot, coach
from carrom._bot.tremor import HUMAN
from carrom._engine.simulate import simulate
from carrom._game import umpire
from carrom.rules import CASUAL, FREESTYLE, ICF, STRICT


def main(count=24):
    rng, seconds, strokes, rows = np.random.default_rng(0), [], [], []
    for seed in range(3000, 3000 + count):
        game = Game((CASUAL, STRICT, ICF, FREESTYLE)[seed % 4], seed=seed)
        south, north = Bot(("easy", "medium")[seed // 4 % 2], seed), Bot("medium", seed)
        while game.board_winner is None:
            game.shoot((south if game.seat is Seat.SOUTH else north)(game))
        started = time.process_time()
        appraisals = coach.report(game)._analysis.appraisals
        seconds.append(time.process_time() - started)
        strokes.append(len(appraisals))
        for it in appraisals:
            state, move = it.play.previous.state, it.play.move
            advised = [(it.advised.shot, it.advised.chance)] if it.advised else []
            for shot, chance in [(move.shot, it.chance), *advised] * 10:
                shaken = Shot(*HUMAN.play(np.array([astuple(shot)]), move.physics, rng)[0])
                stroke = simulate(move.before, shaken, move.physics, move.seat)
                rows.append(
                    (chance, state.goal().assess(umpire.facts_of(stroke, state.colour)).met)
                )
    print(
        f"{count} boards of {np.median(strokes):.0f} strokes at the median (most {max(strokes)}):",
        f"{np.median(seconds):.1f} s (longest {max(seconds):.1f})",
    )
    chances, scored = np.array(rows).T
    for fifth in range(5):
        these = np.minimum(chances * 5 // 1, 4) == fifth
        given, made = chances[these].mean(), scored[these].mean()
        print(f"{these.sum()} shots given {given:.0%}: {made:.0%} scored")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
