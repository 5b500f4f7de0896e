import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from carrom.lessons import Disc, collide

TEXTBOOK = [Disc(0.5, -1, 1), Disc(1.5, 1, -0.5)]


@pytest.mark.parametrize(
    ("restitution", "after"), [(1, (-1.25, 0.25)), (0.5, (-0.6875, 0.0625)), (0, (-0.125, -0.125))]
)
def test_the_textbook_problem_comes_out_exactly(restitution, after):
    run = collide(TEXTBOOK, restitution)
    assert run.velocities(3)[:, 0] == pytest.approx(after, abs=1e-9)
    assert [(e.kind, e.time) for e in run.events] == [("hit", pytest.approx(1.7 / 1.5, abs=1e-9))]


def test_equal_discs_part_at_a_right_angle():
    one, other = collide([Disc(1, (-1, 0.15), 1), Disc(1)]).velocities(2)
    assert (one @ other, np.hypot(*one)) == pytest.approx((0, 0.5), abs=1e-9)


def test_friction_and_walls_match_their_closed_forms():
    slow = collide([Disc(1, 0, 1), Disc(1, (0, 1))], friction=0.1)
    assert slow.at(3)[0, 0] == pytest.approx(1 / (2 * 0.981), abs=1e-9)
    boxed = collide([Disc(1, 0, 1), Disc(1, (0, 0.7))], 0.5, walls=(2, 2))
    assert boxed.at(1.85)[0, 0] == pytest.approx(0.35, abs=1e-9)


@st.composite
def discs(draw):
    speeds, is_flat = st.floats(-3, 3), draw(st.booleans())
    return [
        Disc(
            draw(st.floats(0.1, 10)),
            (n * 0.6 - 1.2, 0 if is_flat else draw(st.floats(-0.3, 0.3))),
            (draw(speeds), 0 if is_flat else draw(speeds)),
            draw(st.floats(0.1, 0.6)),
        )
        for n in range(draw(st.integers(2, 5)))
    ]


@given(discs(), st.sampled_from([0, 0.3, 1]), st.sampled_from([0, 0.05]), st.booleans())
def test_every_run_ends_with_no_overlap_and_no_energy_gained(listed, restitution, friction, walls):
    run = collide(listed, restitution, friction, walls=walls)
    masses, times = np.array([d.mass for d in listed]), np.linspace(0, run.duration, 40)
    start = np.array([d.velocity for d in listed])
    places, velocities = run.at(times), run.velocities(times)
    assert ((velocities**2).sum(2) @ masses <= (start**2).sum(1) @ masses + 1e-3).all()
    for a, b in zip(*np.triu_indices(len(listed), 1), strict=True):
        reach = (listed[a].diameter + listed[b].diameter) / 2
        assert np.hypot(*(places[:, a] - places[:, b]).T).min() > reach - 1e-6
    if not (friction or walls):
        assert masses @ velocities[-1] == pytest.approx(masses @ start, abs=1e-9)


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (lambda: collide([Disc()]), "2 to 5 discs"),
        (lambda: collide([Disc(), Disc(position=0.1)]), "overlap"),
        (lambda: collide(TEXTBOOK, walls=(1, 1)), "walls"),
        (lambda: collide(TEXTBOOK, restitution=1.1), "restitution"),
        (lambda: collide(TEXTBOOK, duration=1e9), "duration"),
        (lambda: Disc(mass=0), "mass"),
        (lambda: Disc(velocity=np.nan), "velocity"),
    ],
)
def test_a_bad_set_up_is_named(make, why):
    with pytest.raises(ValueError, match=why):
        make()


def test_the_table_drops_into_a_data_frame():
    table = pd.DataFrame(collide(TEXTBOOK).table())
    assert np.allclose(table.groupby("time").px.sum(), -0.25)
    assert np.allclose(table.groupby("time").energy.sum(), 0.4375)
