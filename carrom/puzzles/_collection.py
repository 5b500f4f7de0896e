"""The twelve puzzles, easiest first. Progress is stored by title, so a title never changes."""

from typing import Any

from carrom._equipment.shot import Shot
from carrom._position.position import Position
from carrom._values import store
from carrom.puzzles._puzzle import Puzzle


def _ours(title: str, position: Position, solution: list[Shot], **goal: Any) -> Puzzle:
    """The tests play these solutions, so that every start of the game need not."""
    puzzle = Puzzle(title, position, **goal)
    store(puzzle, solution=tuple(solution))
    return puzzle


PUZZLES = (
    _ours(
        "A straight pot",
        Position(white=[(0.27, 0.25)]),
        tip="Slide the striker until it, the coin and the pocket are in one line.",
        solution=[Shot(0.06, 68.44, 1.37)],
    ),
    _ours(
        "A gentle cut",
        Position(white=[(-0.31, 0.22)]),
        tip="Put the faint circle right behind the coin, as seen from the pocket.",
        solution=[Shot(-0.02, 122.58, 1.39)],
    ),
    _ours(
        "From the centre",
        Position(white=[(0.0, 0.0)]),
        tip="The shorter the striker’s path and the straighter the line, the more room for error.",
        solution=[Shot(0.14, 116.72, 1.32)],
    ),
    _ours(
        "Along the cushion",
        Position(white=[(0.353, 0.22)]),
        tip="A coin can run straight up the side: the pocket touches the cushion.",
        solution=[Shot(0.18, 282.2, 1.95)],
    ),
    _ours(
        "A blocked line",
        Position(white=[(0.24, 0.26)], black=[(0.2, 0.0), (0.15, 0.02), (0.1, 0.0)]),
        tip="The easy places are blocked. Look from the other end of the baseline.",
        solution=[Shot(-0.14, 54.31, 1.49)],
    ),
    _ours(
        "The back cut",
        Position(white=[(-0.22, -0.29)]),
        tip="You may shoot backwards.",
        solution=[Shot(-0.18, 255.63, 1.53)],
    ),
    _ours(
        "Coin onto coin",
        Position(white=[(0.25, 0.22), (0.31, 0.295)], black=[(0.27, 0.31), (0.33, 0.25)]),
        tip="One coin can be the striker for another.",
        solution=[Shot(0.12, 76.34, 1.4)],
    ),
    _ours(
        "Off a cushion",
        Position(white=[(-0.3, 0.32)]),
        rebound=True,
        tip="Aim at a mirror image, and a little deeper: a cushion is no perfect mirror.",
        solution=[Shot(0.18, 245.07, 1.68)],
    ),
    _ours(
        "Round the back",
        Position(white=[(0.325, -0.315)], black=[(0.25, -0.3), (0.22, -0.27)]),
        rebound=True,
        tip="Slip behind the blacks, by way of your own cushion.",
        solution=[Shot(-0.18, 339.34, 1.54)],
    ),
    _ours(
        "Two for one",
        Position(white=[(0.334, 0.325), (0.316, 0.297)]),
        whites=2,
        tip="Drive one into the other, firmly enough for it to follow.",
        solution=[Shot(0.1, 69.24, 1.38)],
    ),
    _ours(
        "The queen and her cover",
        Position(white=[(-0.29, 0.28)], queen=(0.26, 0.25)),
        queen=True,
        strokes=2,
        tip="The queen first, and then the white.",
        solution=[Shot(0.06, 69.73, 1.38), Shot(-0.1, 108.23, 1.44)],
    ),
    _ours(
        "Clear the board",
        Position(
            white=[(0.29, 0.27), (-0.25, -0.31)],
            black=[(0.0, 0.2), (-0.1, 0.05)],
            queen=(-0.27, 0.25),
        ),
        whites=2,
        queen=True,
        strokes=3,
        tip="Keep a white in hand for the cover.",
        solution=[Shot(-0.08, 109.44, 1.37), Shot(0.12, 187.5, 1.48), Shot(0.08, 69.12, 1.37)],
    ),
)
