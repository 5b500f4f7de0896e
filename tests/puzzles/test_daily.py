import datetime
from collections import Counter

import numpy as np
import pytest

from carrom import Physics, Shot, simulate
from carrom._bot.tremor import HUMAN
from carrom.puzzles import daily
from carrom.puzzles._daily import entries
from docs.mine_daily_puzzles import chances, judge_for, name_of

MONDAY = datetime.date(2027, 1, 4)
DATES = [MONDAY + datetime.timedelta(days) for days in range(len(entries()))]


def chance(puzzle):
    position, shots = puzzle.position, [list(vars(shot).values()) for shot in puzzle.solution]
    if not puzzle.queen:
        return chances(judge_for(position, "rebound" if puzzle.rebound else None), shots, 100)[0]
    after = simulate(position, puzzle.solution[0]).after
    (first,), (second,) = (
        chances(judge_for(position, "queen"), shots[:1], 100),
        chances(judge_for(after, None), shots[1:], 100),
    )
    return first * second


def test_over_a_year_each_is_new_and_its_solution_is_the_shot_that_it_names():
    puzzles = [daily(date) for date in DATES]  # each checks its own solution
    assert len({puzzle.position for puzzle in puzzles}) == len(puzzles) >= 366
    names = Counter(puzzle.title.split(" ", 1)[1] for puzzle in puzzles)
    assert set(names) == {"cut", "rebound", "double", "cannon", "queen and cover"}
    assert min(names.values()) >= 40
    for date, puzzle in zip(DATES, puzzles, strict=True):
        assert puzzle.title.startswith(f"{date:%A}")
        if not (puzzle.queen or puzzle.rebound):
            assert puzzle.title.endswith(name_of(simulate(puzzle.position, puzzle.solution[0])))


def test_a_careful_hand_solves_each_more_often_than_not_and_less_as_the_week_goes_on():
    weeks = np.reshape([chance(daily(date)) for date in DATES], (-1, 7))
    assert weeks.min() >= 0.5
    assert (np.diff(weeks.mean(axis=0)) < 0).all()


def test_the_two_strokes_of_a_cover_hold_up_when_played_in_turn():
    puzzle, rng = daily(MONDAY + datetime.timedelta(5)), np.random.default_rng(0)
    meant = np.array([list(vars(shot).values()) for shot in puzzle.solution])
    tries = [
        puzzle.solved_by(Shot(*row) for row in HUMAN.play(meant, Physics(), rng))
        for _ in range(150)
    ]
    assert np.mean(tries) == pytest.approx(chance(puzzle), abs=0.1)


def test_today_is_the_default_and_text_is_no_date():
    assert daily() in (daily(datetime.date.today() - datetime.timedelta(n)) for n in (0, 1))
    with pytest.raises(ValueError, match="date must be a date, not '2027-01-04'"):
        daily("2027-01-04")
