"""The twelve puzzles, easiest first. Progress is stored by id, so an id never changes."""

from typing import Any

from carrom._equipment.shot import Shot
from carrom._position.position import Position
from carrom._text import say
from carrom._values import set_frozen
from carrom.puzzles._puzzle import Puzzle


def _ours(id_: str, position: Position, solution: list[Shot], **goal: Any) -> tuple[str, Puzzle]:
    """The tests play these solutions, so that every start of the game need not."""
    puzzle = Puzzle(say(f"puzzles.{id_}.title"), position, tip=say(f"puzzles.{id_}.tip"), **goal)
    set_frozen(puzzle, solution=tuple(solution))
    return id_, puzzle


_LISTED = (
    _ours(
        "straight",
        Position(white=[(0.27, 0.25)]),
        solution=[Shot(-0.12, 52.23, 1.2)],
    ),
    _ours(
        "cut",
        Position(white=[(-0.31, 0.22)]),
        solution=[Shot(0.04, 127.82, 1.35)],
    ),
    _ours(
        "centre",
        Position(white=[(0.0, 0.0)]),
        solution=[Shot(0.14, 116.72, 1.32)],
    ),
    _ours(
        "along_cushion",
        Position(white=[(0.353, 0.22)]),
        solution=[Shot(0.18, 68.8, 1.2)],
    ),
    _ours(
        "blocked",
        Position(white=[(0.24, 0.26)], black=[(0.2, 0.0), (0.15, 0.02), (0.1, 0.0)]),
        solution=[Shot(-0.14, 54.31, 1.49)],
    ),
    _ours(
        "back_cut",
        Position(white=[(-0.22, -0.29)]),
        solution=[Shot(-0.18, 255.63, 1.53)],
    ),
    _ours(
        "cannon",
        Position(white=[(0.25, 0.22), (0.31, 0.295)], black=[(0.27, 0.31), (0.33, 0.25)]),
        solution=[Shot(0.12, 76.34, 1.4)],
    ),
    _ours(
        "rebound",
        Position(white=[(-0.3, 0.32)]),
        rebound=True,
        solution=[Shot(0.18, 245.07, 1.68)],
    ),
    _ours(
        "round_the_back",
        Position(white=[(0.325, -0.315)], black=[(0.25, -0.3), (0.22, -0.27)]),
        rebound=True,
        solution=[Shot(-0.18, 339.34, 1.54)],
    ),
    _ours(
        "two_for_one",
        Position(white=[(0.334, 0.325), (0.316, 0.297)]),
        whites=2,
        solution=[Shot(0.1, 69.24, 1.38)],
    ),
    _ours(
        "cover",
        Position(white=[(-0.29, 0.28)], queen=(0.26, 0.25)),
        queen=True,
        strokes=2,
        solution=[Shot(0.06, 69.73, 1.38), Shot(-0.1, 108.23, 1.44)],
    ),
    _ours(
        "clear",
        Position(
            white=[(0.29, 0.27), (-0.25, -0.31)],
            black=[(0.0, 0.2), (-0.1, 0.05)],
            queen=(-0.27, 0.25),
        ),
        whites=2,
        queen=True,
        strokes=3,
        solution=[Shot(-0.08, 109.44, 1.37), Shot(0.12, 187.5, 1.48), Shot(0.08, 69.12, 1.37)],
    ),
)
PUZZLES = tuple(puzzle for _, puzzle in _LISTED)
IDS = {puzzle: id_ for id_, puzzle in _LISTED}


def wording(puzzle: Puzzle) -> tuple[str, str]:
    """Its title and tip. One of ours has them in the reader's language."""
    if (id_ := IDS.get(puzzle)) is None:
        return puzzle.title, puzzle.tip
    return say(f"puzzles.{id_}.title"), say(f"puzzles.{id_}.tip")
