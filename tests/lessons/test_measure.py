"""The constants that `measure` finds, and what it says when the model does not fit."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from carrom import Physics, Position, Shot, simulate
from carrom.lessons import measure, pool
from carrom.lessons._measuring.clip import Clip
from carrom.lessons._measuring.estimate import Estimate
from carrom.lessons._measuring.table import clip_from
from tests.lessons.clips import BOARD, CLIP, KINDS, Scene, any_clip, cut, errors_of, filmed, slide

TIMES = np.arange(36) / 30


def holds(found, truth, largest_error):
    return abs(found.value - truth) < 2.5 * found.error < 2.5 * largest_error


def test_an_exact_clip_gives_its_board_wherever_the_origin_and_the_axes_are():
    found = measure(cut(noise=0))
    assert vars(found.physics) == approx(vars(BOARD), abs=1e-3)
    assert found.misfits == ()
    moved = measure(CLIP[:, [0, 2, 1, 4, 3]] * [1, -100, 100, -100, 100] + 7, unit="cm")
    assert vars(moved.physics) == approx(vars(measure(CLIP).physics), abs=1e-4)


@pytest.mark.parametrize("kind", KINDS)
def test_intervals_hold_the_truth(kind):
    rng, scores, refused = np.random.default_rng(5), [], 0
    for number in range(18):
        truths, rows = any_clip(kind, rng, number)
        try:
            scores += [miss / error for miss, error in errors_of(measure(rows), truths).values()]
        except ValueError:
            refused += 1
    most = {"repeated_frames": 8, "sloping_board": 8, "lost_frames": 3, "one_axis": 12}
    assert refused <= most.get(kind, 1)
    assert np.mean(np.abs(scores) < 1.96) >= 0.9
    assert kind == "friction_by_speed" or np.std(scores) > 0.5  # and are not merely wide


def test_what_a_clip_does_not_show_is_none():
    assert measure(cut(aside=0.002)).grip is None
    found = measure(slide(TIMES))
    assert [found.restitution, found.cushion_restitution, found.grip, found.mass_ratio] == [
        None
    ] * 4


def test_a_long_rest_under_a_drifting_camera_changes_nothing():
    times = np.arange(600) / 60
    rows = slide(times)
    rows[:, 1] += 0.002 * times
    assert holds(measure(rows).friction, 0.1, 0.002)


@pytest.mark.parametrize("phase", np.arange(6))
def test_a_camera_that_sways_along_a_lone_slide_is_within_the_error(phase):
    rows = slide(TIMES)
    rows[:, 1:] += np.outer(0.002 * np.sin(2.8 * TIMES + phase), [0.8, 0.6])
    assert holds(measure(rows).friction, 0.1, 0.003)


def seen_along_y(aside, board=BOARD, seed=0):
    stroke = simulate(Position([(aside, 0)]), Shot(0, 90, 1.3), board)
    return on_one_axis(TIMES, stroke.at(TIMES)[..., 1], seed)


def test_on_one_axis_a_full_hit_gives_its_restitution():
    assert seen_along_y(0).restitution.value == approx(0.85, abs=0.015)


@pytest.mark.parametrize("grams", [8, 15])
@pytest.mark.parametrize("aside", [0.006, 0.01, 0.015, 0.018])
def test_on_one_axis_the_errors_cover_a_cut(aside, grams):
    found = seen_along_y(aside, BOARD.replace(striker_mass=grams / 1000))
    assert holds(found.friction, BOARD.friction, 0.012)
    assert holds(found.mass_ratio, grams / 5.5, 0.4)
    assert holds(found.restitution, 0.85, 0.2) if aside <= 0.01 else found.restitution is None
    assert "give x and y" in repr(found)


@pytest.mark.parametrize("grams", [5.5, 15])
@pytest.mark.parametrize("aside", [0.025, 0.03, 0.034])
def test_on_one_axis_a_thin_cut_is_refused(aside, grams):
    with pytest.raises(ValueError, match=r"one axis .* head-on hit .* Give x and y"):
        seen_along_y(aside, BOARD.replace(striker_mass=grams / 1000))


@pytest.mark.parametrize(("grams", "speed"), [(5.5, 1.1), (5.5, 1.5), (6, 0.9), (15, 0.64)])
def test_a_striker_that_all_but_stops_at_a_hit_is_not_taken_to_stop_dead(grams, speed):
    board = BOARD.replace(striker_mass=grams / 1000)
    stroke = simulate(Position([(0, 0)]), Shot(0, 90, speed), board)
    each = [filmed(stroke, np.random.default_rng(n), 30, 0.0005, 2) for n in range(6)]
    found = pool(measure(rows[rows[:, 0] < rows[0, 0] + 0.95]) for rows in each)
    assert holds(found.friction, 0.07, 0.003)
    assert holds(found.restitution, 0.85, 0.03)
    assert holds(found.mass_ratio, grams / 5.5, 0.04 * grams / 5.5)


def full_hits(count, noise, restitution, ratio, speed):
    for seed in range(count):
        scene = Scene(np.random.default_rng(seed), 30, noise, 2)
        scene.truths |= {"restitution": restitution}
        yield errors_of(measure(scene.table(*scene.hit(ratio, speed, 0))), scene.truths)


def test_a_slide_that_is_lost_in_the_noise_gives_no_sure_speed():
    each = [it["mass_ratio"] for it in full_hits(60, 0.001, 0.96, 1, 0.8)]
    assert np.mean([abs(miss) < 1.96 * error for miss, error in each]) >= 0.9


def test_a_hit_that_hardly_shows_in_the_striker_s_track_is_not_taken_for_friction():
    each = [it["friction"] for it in full_hits(10, 0.0015, 0.85, 2.7, 0.22)]
    assert abs(np.mean([miss for miss, _ in each])) < 0.005


def test_two_discs_unnamed_speeds_are_refused():
    for seed in (*range(10), 68, 134, 249):  # the last three fit a slide, roughly
        times, places = Scene(rng := np.random.default_rng(seed), 30, 0, 2).hit(2.7, 1, 0.35)
        places = places + rng.normal(0, 5e-4, (*places.shape, 2)) @ [1, 1j]
        with pytest.raises(ValueError, match="speed"):
            measure(np.column_stack([times, abs(np.gradient(places, times, axis=0))]))


def test_unnamed_places_whose_friction_changes_are_not_taken_for_speeds():
    rng = np.random.default_rng([4200, 11])
    tables = [any_clip("friction_by_speed", rng, number)[1] for number in range(12)]
    falling = [it for it in tables if clip_from(it, None).may_be_speeds]
    assert len(falling) > 3
    assert all("Friction is not constant" in measure(it).misfits[0] for it in falling)


def on_one_axis(times, places, seed=0):
    places = places + np.random.default_rng(seed).normal(0, 5e-4, places.shape)
    rows = np.column_stack([times, places]).round(4).tolist()
    return measure("t,y1,y2\n" + "\n".join(",".join(map(str, it)) for it in rows))


@pytest.mark.parametrize("speed", [1.1, 1.3, 1.5])
def test_on_one_axis_what_follows_a_second_impact_is_left_out(speed):
    stroke = simulate(Position([(0.001, -0.1)]), Shot(0, 90, speed), BOARD)
    found = on_one_axis(times := np.arange(0, stroke.duration, 1 / 60), stroke.at(times)[..., 1])
    assert holds(found.friction, 0.07, 0.01)
    assert (found.misfits, found.cushion_restitution) == ((), None)
    assert "is left out, as the discs may" in repr(found)


def test_on_one_axis_a_second_impact_that_leaves_too_little_is_named():
    stroke = simulate(Position([(0, 0.25)]), Shot(0, 90, 3.5), BOARD)
    with pytest.raises(ValueError, match="before the next impact"):
        on_one_axis(TIMES, stroke.at(TIMES)[..., 1])


def test_on_one_axis_trolleys_that_stick_are_no_cut():
    since, slowing = TIMES - 0.51, 0.02 * 9.81
    first = np.where(since < 0, 0.6, 0.3) * since - slowing * since**2 / 2
    found = on_one_axis(TIMES, np.column_stack([first, 0.15 + first * (since > 0)]))
    assert holds(found.mass_ratio, 1, 0.3)


def test_on_one_axis_discs_that_never_meet_are_no_cut():
    first, second = (slide(np.maximum(TIMES - it, 0), 0.07, 0.5)[:, 1] / 0.8 for it in (0, 0.3))
    assert holds(on_one_axis(TIMES, np.column_stack([first, second + 0.5])).friction, 0.07, 0.003)


def test_slight_cuts_on_one_axis_do_not_pool_into_a_sure_restitution():
    pooled = pool(seen_along_y(0.004 + n / 2000, seed=n) for n in range(10))
    assert holds(pooled.restitution, 0.85, 0.15)
    assert pooled.restitution.error > (1 - 0.85) / 2


@pytest.mark.parametrize("rate", [25, 24, 15, 20])
def test_a_slower_video_shown_at_30_frames_a_second(rate):
    rows = slide(np.arange(36) / rate)[(TIMES * rate + 0.01).astype(int)]
    found = measure(np.column_stack([TIMES, rows[:, 1:]]))
    assert holds(found.friction, 0.1, 0.002)
    assert "repeat" in repr(found)


def test_a_frame_that_stands_in_for_the_next_leaves_the_clock_alone():
    rows = slide(TIMES)
    rows[5::6, 1:] = rows[4:-1:6, 1:]
    assert holds(measure(rows).friction, 0.1, 0.003)


@pytest.mark.parametrize(
    ("numbers", "cause"),
    [
        (np.sort([*range(33), 4, 11, 15]), "frames repeat"),
        ([n for n in range(50) if n % 5 != 4][:36], "frames are missing"),
        (np.floor(np.arange(36) * 30 / 25 + 0.5), "frames are missing"),
    ],
)
def test_a_clock_that_cannot_be_known_is_refused(numbers, cause):
    rows = slide(np.array(numbers) / 30, speed=2)
    with pytest.raises(ValueError, match=cause):
        measure(np.column_stack([TIMES, rows[:, 1:]]))


def test_frames_that_were_lost_without_a_trace_are_put_back():
    rows = np.delete(slide(np.arange(38) / 30), [6, 15], axis=0)
    found = measure(np.column_stack([TIMES, rows[:, 1:]]))
    assert found.friction.value == approx(0.1, abs=0.002)
    assert "Frames were lost" in repr(found)


def test_the_push_is_left_out():
    times = np.arange(-5, 9) / 30
    x = 2 * times + np.where(times < 0, 12, -0.3 * 9.81) * times**2 / 2
    found = measure(np.column_stack([times, 0.8 * x, 0.6 * x]).round(4))
    assert holds(found.friction, 0.3, 0.004)
    assert "The push" in repr(found)


@pytest.mark.parametrize("gain", [0, 1.2], ids=["carried", "pushed gently"])
def test_a_long_push_is_left_out_too(gain):
    times = np.arange(-18, 30) / 30
    rows = slide(times, speed=0.9)
    rows[:, 1:] += np.outer(np.minimum(times, 0) ** 2 * (0.981 + gain) / 2, [0.8, 0.6])
    assert holds((found := measure(rows)).friction, 0.1, 0.003)
    assert "The push" in repr(found)


def test_a_curved_ramp_is_no_push_and_slide():
    turns = 1.1 * np.cos(np.arange(110) * np.pi / 110)
    with pytest.raises(ValueError, match="not a slide"):
        measure(np.column_stack([np.arange(110) / 100, 0.7 * np.sin(turns), 0.7 * np.cos(turns)]))


@pytest.mark.parametrize("off", [(0.001, 0), (-0.001, 0), (0, 0.001)])
def test_the_restitution_s_error_covers_a_point_that_is_off_its_disc_s_centre(off):
    rows = cut(aside=0.02, noise=0.0001) + np.array([0, 0, 0, *off])
    assert holds(measure(rows).restitution, 0.85, 0.04)


def rebound(angle, speed, grip):
    stroke = simulate(Position(), Shot(0, angle, speed), Physics(cushion_grip=grip))
    return measure(filmed(stroke, np.random.default_rng(0), 60, 0.0005, 1))


def test_a_cushion_that_grips():
    slanting = rebound(45, 1.0, 0.2)
    assert slanting.cushion_restitution is None
    assert "nearly head on" in repr(slanting)
    assert holds(rebound(85, 1.3, 0.2).cushion_restitution, 0.75, 0.015)
    assert holds(rebound(70, 2.2, 0.2).cushion_restitution, 0.75, 0.02)  # which meets several


def pucks(apart, restitution):
    times = np.arange(-15, 15) / 30 + 0.01
    x = apart / 2 + 0.3 * np.where(times < 0, -1, restitution) * times
    return np.column_stack([times, -x, 0.3 * times, x, 0.3 * times]).round(4)


@pytest.mark.parametrize("apart", [0.04, 0.16, 0.4])
def test_pucks_of_any_width_hit_each_other_and_no_cushion(apart):
    found = measure(pucks(apart, 0.9))
    assert found.restitution.value == approx(0.9, abs=0.005)
    assert found.cushion_restitution is None


def test_a_hit_cannot_gain_energy():
    found = measure(pucks(0.04, 1.25))
    assert (found.restitution, found.physics.coin_restitution) == (None, 0.9)
    assert "cannot gain energy" in found.misfits[0]


def test_a_cushion_cannot_either():
    times = np.arange(-15, 15) / 30 + 0.01
    found = measure(np.column_stack([times, np.where(times < 0, -0.4, 0.56) * times]))
    assert found.cushion_restitution is None
    assert "cannot gain energy" in found.misfits[0]


def test_momentum_that_is_not_kept_gives_no_masses():
    rows = pucks(0.04, 0.9)
    rows[:, 2] += 0.2 * np.maximum(rows[:, 0], 0)
    found = measure(rows)
    assert found.mass_ratio is None
    assert "Momentum is not kept" in found.misfits[0]


def test_friction_that_changes_with_speed_fails_the_model():
    times = np.arange(110) / 60  # at 0.03 g + 0.75 v, from 1.3 m/s
    x = (1.3 + 0.3924) * -np.expm1(-0.75 * times) / 0.75 - 0.3924 * times
    found = measure(np.column_stack([times, x + np.random.default_rng(0).normal(0, 0.001, 110)]))
    (said,) = found.misfits
    assert "not constant" in said
    assert "0.12" in said.split("at 1.2 m/s")[0]
    assert found.friction.error > 0.015
    assert found.cushion_restitution is None
    assert "residual" in (picture := found._repr_svg_())
    assert "does not fit" in picture
    assert "does not fit" not in measure(CLIP)._repr_svg_()


def test_two_discs_may_differ_in_friction():
    rows = np.column_stack([slide(TIMES), slide(TIMES, friction=0.07)[:, 1:] + 0.3])
    found = measure(rows)
    assert "do not have the same friction" in found.misfits[0]
    assert holds(found.friction, 0.1, 0.02)
    assert holds(found.friction, 0.07, 0.02)


@pytest.mark.parametrize(
    ("x", "y", "cause"),
    [
        (TIMES - 0.4 * TIMES**2, 0.25 * TIMES**2, "Level the board"),
        (0.2 * TIMES + 0.2 * TIMES**2, 0 * TIMES, "Level the board"),
        (TIMES, 3 * TIMES - 4.9 * TIMES**2, "as in a fall"),
        (0.3 * np.cos(4 * TIMES), 0.3 * np.sin(4 * TIMES), "the track curves"),
    ],
)
def test_only_a_slope_is_called_one(x, y, cause):
    try:
        said = " ".join(measure(np.column_stack([TIMES, x, y])).misfits)
    except ValueError as error:
        said = str(error)
    assert cause in said
    assert ("Level" in said) == ("Level" in cause)


@pytest.mark.parametrize("order", [[0, 1, 2, 3, 4], [0, 3, 4, 1, 2]])
def test_a_hit_weighs_the_striker(order):
    found = measure(cut(physics=BOARD.replace(striker_mass=0.008))[:, order])
    assert holds(found.mass_ratio, 8 / 5.5, 0.04)
    assert found.physics.striker_mass == approx(0.008, rel=0.04)


def test_gaps_and_a_stray_click_change_little():
    rows = CLIP.copy()
    rows[[3, 20, 21], 1:3] = np.nan
    rows[12, 3] += 0.03
    assert measure(rows).friction.value == approx(0.07, abs=0.002)


def test_pooled_clips_are_surer_and_two_boards_can_be_compared():
    bare, powdered = (
        [measure(slide(TIMES, friction=it, seed=seed)) for seed in range(4)] for it in (0.1, 0.08)
    )
    pooled = pool(bare)
    assert pooled.friction.error == approx(bare[0].friction.error / 2, rel=0.4)
    assert pooled.misfits == ()
    difference = pooled.friction - pool(powdered).friction
    assert holds(difference, 0.02, 0.0012)
    assert difference.error == approx(
        np.hypot(pooled.friction.error, pool(powdered).friction.error)
    )


def test_a_copy_of_a_clip_makes_nothing_surer():
    one, other = (measure(slide(TIMES, seed=seed)) for seed in range(2))
    assert pool([one, other, measure(slide(TIMES))]).friction == pool([one, other]).friction
    assert pool([one, measure(slide(TIMES).round(4))]).friction == approx(one.friction)


@pytest.mark.parametrize("seed", range(4))
def test_a_saved_table_gives_what_its_original_did(seed):
    rows = CLIP + np.random.default_rng(seed).normal(0, 3e-4, CLIP.shape) * [0, 1, 1, 1, 1]
    found, saved = measure(rows), measure(clip_from(rows, None).table)
    pooled = pool([found, saved])
    assert pooled.restitution == approx(found.restitution)
    assert pooled.mass_ratio == approx(found.mass_ratio)


def test_a_slight_slope_does_not_pool_away():
    each = [measure(slide(TIMES, friction=0.1008, seed=seed)) for seed in range(20)]
    assert holds(pool(each).friction, 0.1, 0.001)
    assert pool(each).friction.error > 0.0005


def test_an_error_that_videos_share_does_not_pool_away():
    """Under one rolling shutter, every clip's mass ratio is 3% high."""
    one = measure(Clip(CLIP[:, 0], np.stack([CLIP[:, 1:3], CLIP[:, 3:]]), is_tracked=True))
    each = [replace(one, mass_ratio=Estimate(2.809 + n / 400, 0.055)) for n in range(-10, 10)]
    assert holds(pool(each).mass_ratio, 15 / 5.5, 0.055)
    halves = pool([pool(each[:10]), pool(each[10:])])
    assert halves.mass_ratio.error == approx(pool(each).mass_ratio.error, rel=0.05)


def test_clips_that_disagree_are_not_pooled_into_a_sure_figure():
    pooled = pool([measure(slide(TIMES)), measure(CLIP)])
    assert "disagree about the friction" in pooled.misfits[0]
    assert pooled.friction.error > 0.01
    assert pooled.restitution == approx(measure(CLIP).restitution)


def test_one_wild_clip_does_not_move_a_sure_figure():
    each = [measure(slide(TIMES, seed=n)) for n in range(5)]
    found = pool([*each, replace(each[0], friction=Estimate(1.3, 0.03))])
    assert abs(found.friction.value - 0.1) < 2 * found.friction.error
    assert "to 1.300 ± 0.030" in found.misfits[0]


@pytest.mark.parametrize("given", [[], [CLIP], 3, "clip.csv"])
def test_only_measurements_are_pooled(given):
    with pytest.raises(ValueError, match="a list of what measure gives"):
        pool(given)
