"""Grip and spin, against closed forms, pymunk, and what must be conserved."""

import math
from itertools import permutations

import numpy as np
import pymunk
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from carrom import Physics, Position, Shot, aim, simulate, simulate_many
from carrom._engine import together
from carrom._engine.impact import throw
from carrom.lessons import Disc, collide

REACH = 0.03655


def cut(degrees, physics):
    coin = Position([(REACH * math.sin(math.radians(degrees)), -0.1)])
    stroke = simulate(coin, Shot(0, 90, 1), physics)
    return stroke, stroke.events[0].time


@pytest.mark.parametrize(
    ("degrees", "tangent"), [(60, 0.1), (-60, -0.1), (15, math.tan(math.radians(15)) / 5.7)]
)
def test_a_coin_is_thrown_by_the_grip_or_by_what_stops_the_slip(degrees, tangent):
    stroke, time = cut(degrees, physics := Physics(coin_grip=0.1))
    vx, vy = stroke.velocities(time)[1]
    assert math.tan(math.radians(degrees) - math.atan2(vx, vy)) == pytest.approx(tangent)
    assert math.tan(throw(math.radians(degrees), physics)) == pytest.approx(tangent)
    sideways = math.hypot(vx, vy) * math.sin(math.atan(tangent))
    assert math.radians(stroke.spins(time)[1]) == pytest.approx(-2 * sideways / 0.0159)


@pytest.mark.parametrize(("grip", "lost"), [(0.05, 0.05 * 1.75), (1, 1 / 3)])
def test_a_cushion_takes_speed_along_it_and_gives_spin(grip, lost):
    stroke = simulate(Position(), Shot(0.1, 45, 1), Physics(cushion_grip=grip))
    time = stroke.events[0].time
    into = stroke.velocities(np.nextafter(time, 0))[0, 0]
    assert stroke.velocities(time)[0] == pytest.approx([-0.75 * into, (1 - lost) * into])
    assert math.radians(stroke.spins(time)[0]) * 0.02065 == pytest.approx(-2 * lost * into)


def test_a_spin_falls_as_the_root_of_the_speed_and_ends_with_the_slide():
    run = collide([Disc(1, 0, 1, 0.2, spin=100), Disc(1, -5, spin=-500)], friction=0.1)
    assert run.spins(0.75 / 0.981)[0] == pytest.approx(50)
    assert run.spins(1 / 0.981)[0] == pytest.approx(0, abs=1e-9)
    assert run.spins(0.5)[1] == pytest.approx(-500 + math.degrees(4 / 3 * 0.981 / 0.15 * 0.5))


def test_without_grip_nothing_spins_and_with_it_a_batch_gives_the_same_bits():
    rack, shots = Position.rack(1), [(0.01 * n, 92, 4) for n in range(5)]
    assert not np.nan_to_num(simulate(rack, Shot(*shots[0])).spins([0.1, 1])).any()
    physics = Physics(coin_grip=0.1, cushion_grip=0.2)
    alone = simulate_many(rack, shots[3:4], physics).rest[0]
    np.testing.assert_array_equal(simulate_many(rack, shots, physics).rest[3], alone)


def test_pymunk_converges_on_us_as_its_step_shrinks():
    def stepped(discs, grip, rate):
        space, bodies = pymunk.Space(), []
        for disc in discs:
            body = pymunk.Body(disc.mass, disc.mass * (disc.diameter / 2) ** 2 / 2)
            body.position, body.velocity = disc.position, disc.velocity
            body.angular_velocity = math.radians(disc.spin)
            shape = pymunk.Circle(body, disc.diameter / 2)
            shape.elasticity, shape.friction = math.sqrt(0.8), math.sqrt(grip)
            space.add(body, shape)
            bodies.append(body)
        for _ in range(rate):
            space.step(1 / rate)
        return [(*body.velocity, body.angular_velocity * 0.15) for body in bodies]

    def error(rate):
        for grip, aside in ((0.05, 0.2), (0.5, 0.1), (0.1, -0.23)):
            discs = [Disc(2, (-0.71, aside), 1.03, spin=90), Disc(1, 0, 0, spin=-40)]
            run = collide(discs, 0.8, grip=grip)
            ours = np.column_stack([run.velocities(1), np.radians(run.spins(1)) * 0.15])
            yield abs(stepped(discs, grip, rate) - ours).max()

    coarse, fine = (max(error(rate)) for rate in (100, 10_000))
    assert fine < min(coarse / 10, 1e-3)


def totals(run, time):
    masses, radii = np.array([(d.mass, d.diameter / 2) for d in run.discs]).T
    (x, y), (vx, vy) = run.at(time).T, run.velocities(time).T
    rims = np.radians(run.spins(time)) * radii
    angular = x * vy - y * vx + rims * radii / 2
    return masses @ np.array([vx, vy, angular, (vx**2 + vy**2) / 2 + rims**2 / 4]).T


@given(st.integers(0, 10**6), st.floats(0, 1), st.floats(0, 1), st.booleans())
def test_momenta_are_kept_and_energy_never_rises(seed, grip, restitution, is_at_once):
    rng = np.random.default_rng(seed)
    places = [(-1, 0), (0, 0.15), (0, -0.15)] if is_at_once else rng.uniform(-1, 1, (3, 2))
    speeds = [(1, 0), 0, 0] if is_at_once else -places + rng.normal(0, 0.1, (3, 2))
    assume(is_at_once or min(math.dist(a, b) for a, b in permutations(places, 2)) > 0.3)
    discs = [
        Disc(rng.uniform(0.1, 5), place, speed, spin=rng.normal(0, 500))
        for place, speed in zip(places, speeds, strict=True)
    ]
    run = collide(discs, restitution, grip=grip)
    found = np.array([totals(run, time) for time in np.linspace(0, 3, 13)])
    assert np.ptp(found[:, :3], axis=0).max() < 1e-7
    assert np.diff(found[:, 3]).max() < 1e-9


@pytest.mark.parametrize("order", list(permutations(range(3))))
@pytest.mark.parametrize("turn", [1, np.exp(0.7j)])
def test_a_disc_into_two_that_touch_comes_straight_back(order, turn):
    def turned(point):
        return (point * turn).real, (point * turn).imag

    discs = [Disc(1, turned(at), turned(v)) for at, v in ((-1, 1), (0.15j, 0), (-0.15j, 0))]
    after = collide([discs[n] for n in order]).velocities(3)[np.argsort(order)] @ [1, 1j] / turn
    assert after == pytest.approx([-0.2, 0.6 + 0.12**0.5 * 1j, 0.6 - 0.12**0.5 * 1j])


def test_newton_s_cradle_passes_the_speed_along():
    run = collide([Disc(1, -1, 1), *(Disc(1, 0.3 * n) for n in range(4))])
    assert run.velocities(3)[:, 0] == pytest.approx([0, 0, 0, 0, 1])


def test_a_track_one_disc_wide_holds_its_discs():
    run = collide([Disc(1, -1, 1), Disc(1, 0.5)], walls=(4, 0.3), duration=6)
    assert [event.time for event in run.events] == pytest.approx([1.2, 2.55, 3.9, 5.95])
    run = collide([Disc(1, (-1, 0.05), 1, 0.1), Disc(1, 0.5)], walls=(4, 0.3), duration=6)
    assert not run.cut_short
    assert not run.at(np.linspace(0, 6, 50))[:, 1, 1].any()
    with pytest.raises(ValueError, match="cannot move along y"):
        collide([Disc(1, -1, (1, 1)), Disc(1, 0.5)], walls=(4, 0.3))


@pytest.mark.parametrize("walls", [None, True])
def test_a_run_goes_on_past_its_duration(walls):
    short, long = (collide([Disc(1, -1, 1), Disc(2)], duration=d, walls=walls) for d in (0.5, 20))
    assert short.at([0.2, 3, 17]) == pytest.approx(long.at([0.2, 3, 17]))
    assert short.velocities(17) == pytest.approx(long.velocities(17))


def test_grips_at_one_instant_are_revised_only_until_they_agree(monkeypatch):
    """Two rims that share a disc, each with all the friction that it wants."""
    slip = np.array([[0, 1, 1, 0, -1, 1, 0, 0, 0], [0, 0, 0, 0, 1, 1, 0, -1, 1]], float)
    give, state = np.tile([1.0, 1, 2], 3), np.arange(9.0) ** 2
    monkeypatch.setattr(together, "_MOST_SWEEPS", 10**12)
    after = together._gripped(slip, give, state, np.full(2, 1e3))
    assert slip @ after == pytest.approx([0, 0], abs=1e-10)


@pytest.mark.parametrize("grip", [0.08, 0.5])
def test_given_the_striker_the_ghost_spot_allows_for_throw(grip):
    physics, rng, tried = Physics(coin_grip=grip), np.random.default_rng(3), 0
    while tried < 60:
        coin, offset = rng.uniform([-0.25, -0.15], [0.25, 0.25]), rng.uniform(-0.15, 0.15)
        pocket, striker = aim.pockets()[rng.integers(2, 4)], aim.striker_spot(offset)
        if aim.cut_angle(striker, coin, pocket) > (70 if grip < 0.1 else 40):
            continue
        ghost = aim.ghost_spot(coin, pocket, physics, striker=striker)
        stroke = simulate(Position([coin]), aim.aim_at(ghost, offset, 3), physics)
        velocity = stroke.velocities(stroke.events[0].time)[1]
        assert np.angle(velocity @ [1, 1j] / ((pocket - coin) @ [1, 1j])) == pytest.approx(
            0, abs=1e-6
        )
        tried += 1
    assert (aim.ghost_spot(coin, pocket, striker=striker) == aim.ghost_spot(coin, pocket)).all()
