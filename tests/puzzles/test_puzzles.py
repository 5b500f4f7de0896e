import numpy as np
import pytest

from carrom import Physics, Position, Shot, simulate
from carrom._bot.tremor import HUMAN
from carrom.puzzles import PUZZLES, Puzzle
from tests.helpers import FOUL, NOTHING, POT, SITTER


@pytest.mark.parametrize("puzzle", PUZZLES, ids=lambda puzzle: puzzle.title)
def test_each_solution_works_and_tolerates_a_human_hand(puzzle):
    assert puzzle.solved_by(puzzle.solution)
    assert not puzzle.solved_by([NOTHING, *puzzle.solution])
    rng, meant = (
        np.random.default_rng(1),
        np.array([list(vars(s).values()) for s in puzzle.solution]),
    )
    tries = [
        puzzle.solved_by(Shot(*row) for row in HUMAN.play(meant, Physics(), rng)) for _ in range(60)
    ]
    assert np.mean(tries) >= 0.5


def test_there_are_a_dozen_with_their_own_titles():
    assert len({puzzle.title for puzzle in PUZZLES}) == 12


def test_a_teacher_s_puzzle():
    puzzle = Puzzle("Mine", Position(white=[SITTER]), solution=[POT])
    assert puzzle.goal == "Pocket one white coin, in one stroke."
    assert not puzzle.solved_by([FOUL])
    assert puzzle.solved_by(POT)
    assert not Puzzle("Bounce", puzzle.position, rebound=True).solved_by([POT])


def test_the_cover_must_follow_the_queen():
    puzzle = next(puzzle for puzzle in PUZZLES if puzzle.title == "The queen and her cover")
    assert not puzzle.solved_by(reversed(puzzle.solution))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"whites": 2}, "whites must be a whole number from 1 to 1"),
        ({"solution": 3}, "each of solution must be a Shot, not 3"),
        ({"queen": True}, "needs a queen"),
        ({"solution": [FOUL]}, "the solution fails: the striker dropped"),
    ],
)
def test_a_puzzle_that_cannot_work_is_refused(options, message):
    with pytest.raises(ValueError, match=message):
        Puzzle("Mine", Position(white=[SITTER]), **options)


def test_numpy_s_own_flags_and_numbers_are_taken():
    puzzle = Puzzle("Mine", Position([SITTER]), rebound=np.True_, whites=np.int64(1))
    assert "must meet a cushion first" in puzzle.goal


def test_along_the_cushion_is_solved_as_its_tip_says():
    puzzle = PUZZLES[3]
    stroke = simulate(puzzle.position, puzzle.solution[0])
    drop = next(event for event in stroke.events if event.kind == "pocket")
    assert (stroke.events[0].kind, drop.y > 0, drop.x > 0) == ("hit", True, True)


def test_clear_the_board_takes_the_queen_first_or_second_as_its_goal_says():
    queen, behind, ahead = PUZZLES[11].solution
    assert "the queen and two white coins" in PUZZLES[11].goal
    assert PUZZLES[11].solved_by([ahead, queen, behind])
    assert not PUZZLES[11].solved_by([ahead, behind, queen])
