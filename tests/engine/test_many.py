import numpy as np
import pytest

from carrom import Game, IllegalShot, Position, Seat, Shot, simulate, simulate_many
from tests.helpers import POT, SITTER

IN_THE_WAY = Position([SITTER, (0, -0.2526)], [(0.1, 0.1)])


def test_shots_may_be_shots_and_each_may_have_its_own_position():
    positions = [Position([SITTER]), Position([(-0.1, 0)], [SITTER, (-0.2, 0)], (0, 0.2))]
    many = simulate_many(positions, [POT, (POT.offset, POT.angle, POT.speed)])
    assert many.pocketed.tolist() == [[0, 1, 0, 0, 0], [0, 0, 1, 0, 0]]
    assert np.isnan(many.rest[0, 1:]).all()
    np.testing.assert_array_equal(many.rest[1], simulate(positions[1], POT).at(99))
    with pytest.raises(ValueError, match="one for each of 1 shots; not 2"):
        simulate_many(positions, [POT])


@pytest.mark.parametrize("seat", list(Seat))
def test_a_blocked_row_is_marked_and_the_rest_are_played(seat):
    position = next(p for s in Seat if (p := IN_THE_WAY.seen_from(s)).seen_from(seat) == IN_THE_WAY)
    shots = [POT, Shot(0.15, 100, 2)]
    many = simulate_many(position, shots, seat=seat, skip_blocked=True)
    assert (many.blocked.tolist(), many.pocketed[0].any()) == ([True, False], False)
    np.testing.assert_array_equal(many.rest[0, 1:3], position.white)
    np.testing.assert_array_equal(
        many.rest[1], simulate_many(position, shots[1:], seat=seat).rest[0]
    )
    with pytest.raises(IllegalShot, match=r"shot 0: .* overlap"):
        simulate_many(position, shots, seat=seat)


def test_every_legal_offset_is_legal_and_they_span_the_baseline():
    game = Game(None, position=IN_THE_WAY)
    offsets = game.legal_offsets()
    assert not simulate_many(IN_THE_WAY, [(x, 90, 1) for x in offsets]).blocked.any()
    assert (offsets[0], abs(offsets).min(), offsets[-1]) == pytest.approx(
        (-0.18255, 0.03655, 0.18255), abs=1e-4
    )
