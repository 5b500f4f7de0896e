import numpy as np
from pytest import approx

from carrom import Physics, Position, Seat, Shot, simulate
from carrom._equipment.pieces import Piece
from carrom._ui.turns.animation import stroke_animation
from tests.helpers import NORTH_EAST, POT, SITTER


def test_the_animation_keeps_within_half_a_millimetre_of_the_engine():
    stroke = simulate(Position.rack(1), Shot(0.05, 100, 5))
    times = np.linspace(0, stroke.duration, 400)
    truth = -stroke.at(times)
    for disc, (_, keys) in enumerate(stroke_animation(stroke, Seat.NORTH).tracks):
        at, x, y = np.array(keys).T[:3]
        shown = np.column_stack([np.interp(times, at, x), np.interp(times, at, y)])
        assert np.nanmax(abs(shown - truth[:, disc])) < 5e-4


def test_a_coin_is_seen_to_drop_and_to_come_back():
    animation = stroke_animation(
        simulate(Position([SITTER]), POT), Seat.SOUTH, [Piece("white", (0, 0))]
    )
    _, (_, falling), (_, returning) = animation.tracks
    assert falling[-1][1:] == approx([*NORTH_EAST, 0.55, 0])
    assert returning[0][0] >= falling[-1][0]
    assert returning[0][1:3] == approx(NORTH_EAST)
    assert returning[-1] == approx([animation.seconds, 0, 0, 1, 1])


def test_sounds_are_as_loud_as_the_impact():
    sounds = stroke_animation(simulate(Position(), Shot(0, 90, 5)), Seat.SOUTH).sounds
    cushions = [loudness for _, kind, loudness in sounds if kind == "cushion"]
    assert len(cushions) == 5
    assert cushions == sorted(set(cushions), reverse=True)


def test_a_long_stroke_is_played_faster():
    stroke = simulate(Position(), Shot(0, 90, 5), Physics(friction=0.01, cushion_restitution=1))
    assert stroke.duration > 40
    assert stroke_animation(stroke, Seat.SOUTH).seconds < 9
