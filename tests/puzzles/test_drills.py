from itertools import product

import pytest

from carrom import Game, aim, coach, simulate
from carrom.puzzles._drills import DRILL_LENGTH, drill_puzzle
from carrom.puzzles._kinds import ShotKind, cut_of, kind_of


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


@pytest.mark.parametrize("kind", [ShotKind.CUT, ShotKind.DOUBLE, ShotKind.CANNON])
def test_no_easier_kind_of_shot_is_on(kind):
    for number in range(40):
        puzzle = drill_puzzle(kind, 4, number)
        if kind is ShotKind.CUT:
            assert abs(cut_of(simulate(puzzle.position, puzzle.solution[0]))) > 20
            continue
        game = Game(None, position=puzzle.position)
        for pocket, offset in product(aim.pockets(), game.legal_offsets(9)):
            shot = aim.aim_at(aim.ghost_spot(puzzle.position.white[0], pocket), offset, 1.4)
            stroke = simulate(puzzle.position, shot)
            if stroke.pocketed[1] and kind_of(stroke, 1).is_direct:
                assert coach.chance(game, shot) < 0.65
