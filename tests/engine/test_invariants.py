import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from carrom import Physics, Position, Seat, Shot, aim, simulate, simulate_many
from carrom._engine.loop import run
from carrom._engine.simulate import events_as_needed
from carrom._equipment.seat import from_seat
from carrom._position.position import coins_of
from carrom._position.space import misfit
from tests.helpers import any_physics, random_shots, scattered, seeds


def per_disc(stroke, striker, coin):
    return np.array([striker] + [coin] * (len(stroke.pocketed) - 1))


# With these, the striker runs along a cushion that turns its spin back into speed.
DEAD_CUSHIONS_THAT_GRIP = Physics(
    friction=0.01,
    coin_restitution=0,
    cushion_restitution=0,
    gravity=9,
    max_speed=0.5,
    coin_mass=0.001,
    striker_mass=0.001,
    coin_diameter=0.015,
    striker_diameter=0.06,
    pocket_diameter=0.06,
    cushion_grip=1,
)


@settings(max_examples=30)
@given(any_physics(), seeds, st.booleans())
@example(DEAD_CUSHIONS_THAT_GRIP, 688534, False)
def test_nothing_overlaps_leaves_the_board_or_gains_energy(physics, seed, from_the_rack):
    rng = np.random.default_rng(seed)
    position = Position.rack(seed, physics) if from_the_rack else scattered(rng, physics)
    stroke = simulate(position, Shot(*random_shots(rng, position, physics, 1)[0]), physics)
    assert misfit(stroke.after, physics) is None

    # Halfway between events is where a disc would be inside another, had it tunnelled.
    moments = np.array([0] + [event.time for event in stroke.events])
    times = np.sort(
        [*moments, *(moments[1:] + moments[:-1]) / 2, *np.linspace(0, moments[-1], 500)]
    )
    places = stroke.at(times)
    radius = per_disc(stroke, physics.striker_diameter, physics.coin_diameter) / 2
    assert not (abs(places).max(axis=2) > 0.37 - radius + 1e-8).any()
    gaps = np.linalg.norm(places[:, :, None] - places[:, None], axis=3) - radius - radius[:, None]
    assert not (gaps[:, ~np.eye(len(radius), dtype=bool)] < -1e-8).any()

    masses = per_disc(stroke, physics.striker_mass, physics.coin_mass)
    rims = np.radians(stroke.spins(times)) * radius
    squares = (stroke.velocities(times) ** 2).sum(axis=2) + rims**2 / 2  # as I = mr²/2
    energy = np.nansum(masses * squares, axis=1) / 2
    least_parting = physics.coin_mass * 0.005**2 * len(stroke.events)
    assert (energy - np.minimum.accumulate(energy)).max() <= least_parting + 1e-12


@settings(max_examples=10)
@given(seeds, st.sampled_from(Seat))
def test_a_batch_gives_the_same_bits_as_single_shots(seed, seat):
    rng, physics = np.random.default_rng(seed), Physics()
    position = scattered(rng, physics, 12)
    shots = random_shots(rng, position, physics, 20, seat)
    many = simulate_many(position, shots, seat=seat)
    for row, shot in enumerate(shots):
        one = simulate(position, Shot(*shot), seat=seat)
        np.testing.assert_array_equal(many.rest[row], one.at(np.inf))
        assert many.pocketed[row].tolist() == one.pocketed.tolist()
        assert (many.touched[row], many.cut_short[row]) == (one.touched, one.cut_short)


@pytest.mark.parametrize("seat", Seat)
def test_all_seats_are_alike(seat):
    position, shot = Position.rack(3), Shot(0.1, 110, 5)
    turned = simulate(position, shot, seat=seat)
    from_south = simulate(position.seen_from(seat), shot)
    assert turned.after.seen_from(seat) == from_south.after
    np.testing.assert_array_equal(turned.at(0.3), from_seat(from_south.at(0.3), seat))


@given(seeds)
def test_left_and_right_are_alike(seed):
    rng, physics = np.random.default_rng(seed), Physics()
    position = scattered(rng, physics, 4)
    shots = random_shots(rng, position, physics, 5)
    flip = np.array([-1, 1])
    mirror = Position(position.white * flip, position.black * flip, position.queen * flip)
    mirrored = simulate_many(mirror, shots * [-1, -1, 1] + [0, 180, 0])
    np.testing.assert_allclose(mirrored.rest * flip, simulate_many(position, shots).rest, atol=1e-6)


@given(any_physics(), seeds, st.sampled_from(Seat))
def test_the_guide_agrees_with_the_engine(physics, seed, seat):
    rng = np.random.default_rng(seed)
    physics = physics.replace(friction=max(physics.friction, 0.3))
    position = scattered(rng, physics, 5)
    shot = Shot(*random_shots(rng, position, physics, 1, seat)[0])
    guide = aim.first_contact(position, shot, physics, seat)
    first = simulate(position, shot, physics, seat).events[0]
    assert guide[1:4] == first[1:4]
    assert (guide.time, guide.x, guide.y) == pytest.approx((first.time, first.x, first.y), abs=1e-9)


@pytest.mark.parametrize("restitution", [0, 0.9])
def test_a_soft_push_into_the_rack_ends(restitution):
    stroke = simulate(Position.rack(1), Shot(0, 90, 0.7), Physics(coin_restitution=restitution))
    assert stroke.touched
    assert not stroke.cut_short


def test_a_stroke_cut_short_halts_without_overlap():
    outcome = run(coins_of(Position.rack(1)), np.array([[0, 90, 5.0]]), Physics(), most_events=20)
    assert outcome.cut_short.tolist() == [True]
    assert misfit(Position(outcome.rest[0, 1:]), Physics()) is None
    assert abs(outcome.rest[0]).max() < 0.2


def test_no_shots_give_empty_arrays():
    assert simulate_many(Position.rack(1), []).rest.shape == (0, 20, 2)


@settings(max_examples=20)
@given(any_physics(), seeds)
def test_events_that_are_played_as_needed_are_the_stroke_s(physics, seed):
    rng = np.random.default_rng(seed)
    position = scattered(rng, physics)
    shot = Shot(*random_shots(rng, position, physics, 1)[0])
    stroke = simulate(position, shot, physics)
    found = list(events_as_needed(position, shot, physics))
    assert [event.time for event in found] == sorted(event.time for event in found)
    ours, whole = (
        sorted(it, key=lambda event: (event.disc, event.time, event.kind))
        for it in (found, stroke.events)
    )
    assert [it[1:4] for it in ours] == [it[1:4] for it in whole]
    numbers = (np.array([(it.time, it.x, it.y) for it in each]) for each in (ours, whole))
    assert next(numbers) == pytest.approx(next(numbers), abs=1e-9)
