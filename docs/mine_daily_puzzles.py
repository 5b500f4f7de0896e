"""Finds the puzzles of the day in games between bots: python -m docs.mine_daily_puzzles

It writes carrom/puzzles/daily.json. Run it again, and every date's puzzle may change.
Each position is taken as it lay, from some side and for one colour. Its solution is the surest
shot that a sweep finds, and the puzzle is named after that shot.
"""

import itertools
import json
import math
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

from carrom import Bot, Game, Position, Seat, Shot, simulate
from carrom._bot.bot import evaluator_for
from carrom._bot.tremor import HUMAN
from carrom._equipment.board import nearest_offset
from carrom._equipment.physics import STANDARD
from carrom._game.game import log_of
from carrom._game.writing import position_data
from carrom._position.position import coins_of, kinds_of, position_of
from carrom._position.space import misfit
from carrom._values import runs
from carrom._work import finish
from carrom.coach._shot_map import score_grid
from carrom.puzzles._attempt import Attempt
from carrom.puzzles._kinds import cut_of, kind_of

WEEKS = 53
# From Monday: how many of each shot a day has, and the range of a careful hand's chance.
WEEK = [
    ({"cut": 53}, 0.98, 1),
    ({"cannon": 53}, 0.90, 1),
    ({"double": 40, "rebound": 13}, 0.80, 1),
    ({"cut": 53}, 0.72, 0.84),
    ({"rebound": 53}, 0.66, 0.78),
    ({"cover": 53}, 0.61, 0.72),
    ({"cover": 33, "rebound": 20}, 0.55, 0.63),
]
ANGLES = np.arange(-90, 270, 0.5) + 0.25


class QueenAlone(Attempt):
    def assess(self, fall):
        return super().assess(fall if fall.queen and not fall.own else fall._replace(striker=True))


def judge_for(position, kind):
    whites = len(position.white)
    goal = Attempt(1, False, 1, whites, needs_cushion=kind == "rebound")
    if kind == "queen":
        goal = QueenAlone(1, True, 2, whites)
    return evaluator_for(log_of(Game(None, position=position)).now, goal)


def chances(evaluator, shots, tries):
    shaken = HUMAN.play_alike(np.array(shots), tries, STANDARD, np.random.default_rng(0))
    return finish(evaluator.try_shots(shaken)).met.reshape(-1, tries).mean(axis=1)


def surest(position, kind=None):
    """The shot and its chance, or None."""
    evaluator, fans = judge_for(position, kind), []
    offsets = np.unique(
        [round(nearest_offset(x, evaluator.free), 3) for x in np.linspace(-0.18, 0.18, 7)]
    )
    for speed in (1.5, 2.3):
        scores = finish(score_grid(evaluator, offsets, ANGLES, speed))
        for offset, scored in zip(offsets.tolist(), scores, strict=True):
            fans += [(b - a, offset, ANGLES[a:b].mean() % 360, speed) for a, b in runs(scored)]
    if not (shots := [fan[1:] for fan in sorted(fans, reverse=True)[:10] if fan[0] > 1]):
        return None
    shot = shots[chances(evaluator, shots, 30).argmax()]
    if not finish(evaluator.try_shots(np.array([shot]))).met[0]:
        return None
    return Shot(*shot), chances(evaluator, [shot], 400)[0]


def name_of(stroke):
    """None for a shot that is none of the named ones, or several at once."""
    if stroke.pocketed.sum() != 1:
        return None
    coin = int(stroke.pocketed.argmax())
    own = [event for event in stroke.events if coin in (event.disc, event.other)]
    if stroke.events[0].kind != "hit" or [event.kind for event in own].count("hit") != 1:
        return None
    kind, bounces = kind_of(stroke, coin), [event.kind for event in own].count("cushion")
    is_plain = bounces == (kind == "double")
    if kind == "cut":
        is_plain &= abs(cut_of(stroke)) > 20 and math.dist(stroke.at(0)[coin], own[-1][4:]) > 0.08
    return kind.value if is_plain else None


def puzzles_in(position, wanted):
    """Each is a kind, the solution and its chance."""
    if found := surest(position):
        yield name_of(simulate(position, found[0])), [found[0]], found[1]
    if "rebound" in wanted and (found := surest(position, "rebound")):
        yield "rebound", [found[0]], found[1]
    if "cover" in wanted and position.queen and (first := surest(position, "queen")):
        after = simulate(position, first[0]).after
        is_clean = after == Position(position.white, position.black)  # so the chances multiply
        if is_clean and (second := surest(after)):
            yield "cover", [first[0], second[0]], first[1] * second[1]


def mine(seed, wanted):
    game, bot, rng, found = Game(seed=seed), Bot("medium", seed), np.random.default_rng(seed), []
    while game.board_winner is None:
        game.shoot(bot(game))
        lying = game.position.seen_from(list(Seat)[rng.integers(4)])
        if len(lying.white) > len(lying.black):  # the side with fewer has the harder choice
            lying = Position(lying.black, lying.white, lying.queen)
        position = position_of(kinds_of(lying), coins_of(lying).round(4))
        is_new = game.history[-1].stroke.pocketed.any() or rng.random() < 0.4
        fits = len(position.white) and 3 <= len(kinds_of(position)) <= 11
        if is_new and fits and not misfit(position, STANDARD):
            found += [(position, *each) for each in puzzles_in(position, wanted)]
    return found


def entry(position, kind, solution):
    shots = [[shot.offset, round(shot.angle, 3), shot.speed] for shot in solution]
    return {"kind": kind, "position": position_data(position), "solution": shots}


def main():
    from tqdm import tqdm  # from the dev extra; the tests import the rest of this file

    days, wanted = [[] for _ in WEEK], [Counter(kinds) for kinds, _, _ in WEEK]
    with ProcessPoolExecutor() as pool, tqdm(total=7 * WEEKS) as progress:
        for first in itertools.count(0, 8):
            if not (kinds := sum(wanted, Counter())):
                break
            progress.set_postfix(kinds)
            for game in pool.map(mine, range(first, first + 8), itertools.repeat(kinds)):
                used = set()  # a game gives a day one puzzle, or they would look alike
                for position, kind, solution, chance in game:
                    for day, (_, least, most) in enumerate(WEEK):
                        fits = wanted[day][kind] and least <= chance <= most
                        if fits and used.isdisjoint([day, position]):
                            used |= {day, position}
                            wanted[day][kind] -= 1
                            days[day].append(entry(position, kind, solution))
                            progress.update()
    for number, day in enumerate(days):
        np.random.default_rng(number).shuffle(day)
    lines = (json.dumps(e, separators=(",", ":")) for week in zip(*days, strict=True) for e in week)
    target = Path(__file__).parents[1] / "carrom" / "puzzles" / "daily.json"
    target.write_text("[\n" + ",\n".join(lines) + "\n]\n")


if __name__ == "__main__":
    main()
