import pytest

from carrom import Game, coach, simulate
from carrom.puzzles._drills import DRILL_LENGTH, drill_puzzle
from carrom.puzzles._kinds import ShotKind, kind_of


@pytest.mark.parametrize("kind", ShotKind)
def test_each_position_is_fresh_and_has_a_fair_shot_of_its_kind(kind):
    puzzles = [drill_puzzle(kind, seed, n) for seed in (1, 2) for n in range(DRILL_LENGTH)]
    assert len({puzzle.position for puzzle in puzzles}) == 2 * DRILL_LENGTH
    for puzzle in puzzles:
        (shot,) = puzzle.solution
        assert kind_of(simulate(puzzle.position, shot), 1) is kind
        assert coach.chance(Game(None, position=puzzle.position), shot) > 0.5
        assert puzzle.rebound == (kind is ShotKind.REBOUND)


@pytest.mark.parametrize("kind", [ShotKind.DOUBLE, ShotKind.CANNON])
def test_the_direct_way_is_blocked_and_the_hint_says_so(kind):
    for number in range(4):
        puzzle = drill_puzzle(kind, 3, number)
        found = coach.hint(Game(None, position=puzzle.position), goal=puzzle)
        assert found.kind == kind
        assert "A coin blocks the direct way" in found.words
