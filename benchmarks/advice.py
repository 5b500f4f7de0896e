"""How true the coach's diagnosis is: python -m benchmarks.advice [BOARDS]

Easy plays itself, on fresh seeds. Its shot is known before its hand shakes, so for each miss the
pot that the coach mends can be compared with the one that was meant.
"""

import sys
import time
from collections import Counter

import numpy as np

from carrom import Bot, Game, coach
from carrom._bot.bot import LEVELS, evaluator_for, seeded_rng
from carrom._bot.search import best_shot
from carrom._game import umpire
from carrom._game.game import log_of
from carrom._geometry import turn_between
from carrom._work import finish
from carrom.coach._diagnosis import find_diagnosis
from carrom.coach._ways import sensible_ways


def misses(seed):
    """Each with the game as it was, its evaluator, and the way that was meant if it was one."""
    game = Game(seed=seed)
    while game.board_winner is None:
        before, evaluator = Game.from_json(game.to_json()), evaluator_for(log_of(game).now)
        meant = finish(best_shot(evaluator, LEVELS["easy"], seeded_rng(evaluator, seed)))
        game.shoot(Bot("easy", seed)(game))
        stroke = game.history[-1].stroke
        if not evaluator.assess(umpire.facts_of(stroke, evaluator.state.colour)).met:
            yield before, evaluator, stroke, finish(sensible_ways(evaluator, [meant]))


def main(boards=16):
    faults, chances, seconds, found, tried = Counter(), [], [], Counter(), Counter()
    for seed in range(4000, 4000 + boards):
        for before, evaluator, stroke, meant in misses(seed):
            started = time.process_time()
            _, fault, fix = finish(find_diagnosis(evaluator, stroke))
            seconds.append(time.process_time() - started)
            faults[fault.value] += 1
            chances += [coach.chance(before, fix.shot)] if fix else []
            for way in meant:
                route = "direct" if way.kind.is_direct else "other"
                is_same = (
                    fix
                    and fix.disc == way.disc
                    and abs(turn_between(fix.shot.angle, way.shot.angle)) < 2
                )
                tried[route] += 1
                found[route] += bool(is_same)
    print(f"{len(seconds)} misses: {dict(faults.most_common())}")
    print(
        f"{len(chances)} mended: {sum(it < 0.3 for it in chances)} score under 30% of the time;",
        f"the worst {min(chances):.0%}, the median {np.median(chances):.0%}",
    )
    for route, count in tried.items():
        print(f"{route} pots that were meant: {found[route]} of {count} found")
    print(f"A diagnosis takes {np.median(seconds):.2f} s (longest {max(seconds):.2f})")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
