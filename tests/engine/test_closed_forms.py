"""Each of these can be checked with a pencil."""

import math

import numpy as np
import pytest
from pytest import approx

from carrom import Physics, Position, Shot, aim, simulate
from carrom._engine.contact import time_to_meet
from carrom._engine.slide import Slides

A = 0.08 * 9.81
REACH = (0.0413 + 0.0318) / 2
START = -0.2526
SHARE = 0.015 / 0.0205


@pytest.mark.parametrize("speed", [0.01, 0.3, 0.9])
def test_stopping_distance_and_time(speed):
    stroke = simulate(Position(), Shot(0, 90, speed))
    assert stroke.at(stroke.duration)[0] == approx([0, START + speed**2 / (2 * A)], abs=1e-12)
    assert stroke.duration == approx(speed / A)
    assert stroke.at(stroke.duration / 2)[0, 1] == approx(START + 0.75 * speed**2 / (2 * A))
    assert [event.kind for event in stroke.events] == ["stop"]
    assert not stroke.touched


@pytest.mark.parametrize("restitution", [0.2, 0.9, 1])
def test_head_on_hit(restitution):
    physics = Physics(coin_restitution=restitution)
    stroke = simulate(Position(white=[(0, -0.1)]), Shot(0, 90, 0.6), physics)
    arriving = math.sqrt(0.36 - 2 * A * (-0.1 - REACH - START))
    coin = (1 + restitution) * SHARE * arriving
    striker = arriving - coin * 0.0055 / 0.015
    rest = stroke.at(stroke.duration)
    assert rest[1, 1] == approx(-0.1 + coin**2 / (2 * A), abs=1e-10)
    assert rest[0, 1] == approx(-0.1 - REACH + striker**2 / (2 * A), abs=1e-10)


@pytest.mark.parametrize("cut", [5, 30, 60, 85])
def test_a_cut_sends_the_coin_along_the_line_of_centres(cut):
    line = np.array([math.sin(math.radians(cut)), math.cos(math.radians(cut))])
    coin = np.array([0, -0.15]) + REACH * line
    stroke = simulate(Position(white=[coin]), Shot(0, 90, 0.6))
    speed = 1.9 * SHARE * math.sqrt(0.36 - 2 * A * (-0.15 - START)) * line[1]
    assert stroke.after.white[0] == approx(coin + line * speed**2 / (2 * A), abs=1e-10)


def test_equal_elastic_discs_part_at_right_angles():
    physics = Physics(coin_restitution=1, striker_mass=0.0055)
    stroke = simulate(Position(white=[(0.02, -0.1)]), Shot(0, 90, 0.7), physics)
    striker, coin = stroke.at(stroke.duration) - stroke.at(stroke.events[0].time)
    assert np.hypot(*striker) > 0.01
    assert striker @ coin == approx(0, abs=1e-12)


def test_a_cushion_keeps_the_speed_along_it_and_takes_some_across():
    stroke = simulate(Position(), Shot(0.1, 30, 1.0))
    bounce, stop = stroke.events
    assert (bounce.kind, bounce.x) == ("cushion", approx(0.37 - 0.0413 / 2))
    arriving = 1 - A * bounce.time
    leaving = arriving * np.array([-0.75 * math.cos(math.pi / 6), 0.5])
    assert [stop.x - bounce.x, stop.y - bounce.y] == approx(leaving * np.hypot(*leaving) / (2 * A))


def test_icf_smoothness_three_and_a_half_runs():
    stroke = simulate(Position(), Shot(0, 90, Physics().max_speed))
    assert [event.kind for event in stroke.events].count("cushion") >= 4


@pytest.mark.parametrize(("miss", "touched"), [(-1e-7, True), (1e-7, False)])
def test_a_graze_at_full_speed(miss, touched):
    stroke = simulate(Position(white=[(REACH + miss, 0)]), Shot(0, 90, 5))
    assert (stroke.events[0].kind == "hit") == touched


@pytest.mark.parametrize("pocket", range(4))
def test_a_disc_drops_when_its_centre_is_over_a_pocket(pocket):
    centre = aim.pockets()[pocket]
    stroke = simulate(Position(), aim.aim_at(centre, 0.1 * np.sign(centre[0]), 2))
    (drop,) = stroke.events
    assert drop.kind == "pocket"
    assert math.dist((drop.x, drop.y), centre) == approx(0.0445 / 2)
    assert stroke.pocketed.tolist() == [True]
    assert np.isnan(stroke.at(drop.time)).all()


def test_two_sliding_discs_meet_at_the_first_root_of_the_quartic():
    one = Slides(*np.array([[-0.1], [0], [1], [0], [1.0], [0]]))
    other = Slides(*np.array([[0], [-0.09], [0], [1], [0.8], [0]]))
    dx, dy = np.poly1d([A / 2, -1, 0.1]), np.poly1d([-A / 2, 0.8, -0.09])
    roots = (dx**2 + dy**2 - 0.03**2).roots
    first = min(root.real for root in roots if abs(root.imag) < 1e-12 and root.real > 0)
    with np.errstate(all="ignore"):
        assert time_to_meet(one, other, np.array([0.03]), A)[0] == approx(first, abs=1e-9)
