"""The status tells all that the others did since the reader last shot."""

from carrom import Game, Position, aim
from carrom.rules import FREESTYLE
from tests.helpers import FOUL, NOTHING
from tests.ui.tab import Tab

POT, LEFT_POT = (
    aim.aim_at(aim.ghost_spot((0.3 * side, 0.3), aim.pockets()[2 + (side < 0)]), 0.1 * side, 1.15)
    for side in (1, -1)
)
NEAR_SOUTH = [(-0.3, -0.3), (0.3, -0.3)]  # which north pots with POT and LEFT_POT


def status(position, *shots, **options):
    game = Game(position=position, **options)
    for shot in shots:
        game.shoot(shot)
    return Tab(game=game).status


def test_a_pot_and_then_a_miss():
    position = Position([(0, 0.1)], [*NEAR_SOUTH, (0.1, 0)], (0, 0))
    assert status(position, NOTHING, POT, NOTHING).endswith(
        "A black coin dropped. Then came a miss."
    )
    assert status(position, NOTHING, POT, LEFT_POT).endswith("strokes: Two black coins dropped.")
    assert status(position, NOTHING, POT, LEFT_POT, FOUL).endswith(
        "Two black coins dropped. Foul: the striker dropped. A penalty coin comes back."
    )


def test_the_queen_s_fate_is_told_and_what_has_passed_is_not():
    position = Position([(0, 0.1)], [NEAR_SOUTH[0], (0.1, 0)], NEAR_SOUTH[1])
    told = status(position, NOTHING, POT, LEFT_POT, NOTHING)
    assert "The queen dropped. Then came a miss." in told.replace("A black coin dropped. ", "")
    assert "The queen has no cover, so she comes back." in told
    assert "needs her cover" not in told


def test_in_doubles_a_partner_s_pot_is_told_and_an_empty_turn_is_not():
    position = Position([NEAR_SOUTH[0], (0, 0.1)], [(0.1, 0)], (0, 0))
    told = status(position, NOTHING, NOTHING, POT, NOTHING, NOTHING, seats=4)
    assert "North’s strokes: A white coin dropped. Then came a miss. West’s stroke" in told
    assert "East" not in told


def test_points_are_told_with_the_pot_and_not_with_the_foul_that_followed():
    told = status(Position([(0, 0.1)], NEAR_SOUTH, (0, 0)), NOTHING, POT, FOUL, rules=FREESTYLE)
    assert "A black coin dropped. That scores 10. Foul: the striker dropped." in told
