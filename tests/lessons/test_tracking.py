"""`track`, on simulated videos."""

import json

import numpy as np
import pytest

from carrom.lessons import measure, track
from carrom.lessons._tracking.film import EXAMPLE
from tests.lessons.films import BLUE, RED, SIDE, WHITE, plain_film

MARKS = json.loads(EXAMPLE.with_suffix(".json").read_text())


def tracked(film, folder, **options):
    return track(film.save(folder / "flick.mp4"), film.corners, film.discs, **options)


@pytest.mark.parametrize(
    "filming",
    [
        {"size": (480, 640), "rotation": -90, "rate": 60, "tilt": 25},
        {"rotation": 180, "sway": 2, "exposure": 1 / 60, "colours": (BLUE, RED)},
        {"colours": (WHITE, WHITE), "glare": 70, "others": 9},
    ],
    ids=["upright and tilted", "shaken and blurred", "white in glare"],
)
def test_a_hand_held_clip_gives_the_paths_and_the_constants(filming, tmp_path):
    clip = tracked(film := plain_film(**filming), tmp_path)
    true = film.stroke.at(np.maximum(clip.times - film.flick_at, 0)) @ [1, 1j]
    misses = abs(clip.tracks - true.T)
    assert np.isnan(misses).mean() < 0.25
    assert np.nanquantile(misses, 0.95) < 0.007
    found = measure(clip)
    assert found.friction.value == pytest.approx(film.physics.friction, rel=0.03)
    assert found.restitution.value == pytest.approx(film.physics.coin_restitution, abs=0.05)
    assert found.physics.striker_mass == pytest.approx(0.012, rel=0.06)


def test_slow_motion_is_stated(tmp_path):
    film = plain_film(rate=60, slow_motion=2, seconds=1.4)
    found = measure(tracked(film, tmp_path, slow_motion=2))
    assert found.friction.value == pytest.approx(film.physics.friction, rel=0.03)


def test_repeated_frames_do_not_change_the_friction(tmp_path):
    film = plain_film(rate=24)
    shown = [n * 24 // 30 for n in range(50)]
    path = film.save(tmp_path / "flick.mp4", shown, shown_rate=30)
    found = measure(track(path, film.corners, film.discs)).friction
    assert abs(found.value - film.physics.friction) < min(2 * found.error, 0.005)


def test_the_example_is_what_the_lesson_says_and_its_table_reads_the_same(tmp_path):
    found = measure(clip := track(EXAMPLE, **MARKS))
    assert abs(found.friction.value - 0.07) < 2 * found.friction.error < 0.004
    assert abs(found.restitution.value - 0.85) < 2 * found.restitution.error < 0.06
    clip.save(tmp_path / "clip.csv")
    assert tuple(measure(tmp_path / "clip.csv").friction) == pytest.approx(
        tuple(found.friction), abs=5e-4
    )


def test_the_corners_may_go_either_way_round_and_the_side_sets_the_scale():
    one = measure(track(EXAMPLE, MARKS["corners"], MARKS["discs"][:1]))
    other = measure(track(EXAMPLE, MARKS["corners"][::-1], MARKS["discs"][:1], side=2 * SIDE))
    assert other.friction.value == pytest.approx(2 * one.friction.value, rel=0.01)
    assert one.restitution is None


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"corners": MARKS["corners"][:3]}, "four corners, not 3"),
        ({"corners": np.array(MARKS["corners"])[[0, 2, 1, 3]]}, "in order round it"),
        ({"corners": np.array(MARKS["corners"]) * 4}, "540 pixels wide"),
        ({"discs": []}, "one disc or two|discs"),
        ({"discs": [(270, 200)]}, "no disc stands out where the striker is marked"),
        ({"discs": [(270, 3)]}, "striker is marked outside the board"),
        ({"discs": [MARKS["discs"][0]] * 2}, "both marks are on one disc"),
        ({"side": 0.29}, r"would be 1\.\d cm wide. Check the board's side"),
        ({"start": 9}, "no pictures after 9 s"),
        ({"side": 74}, "side must be"),
        ({"slow_motion": 0}, "slow_motion must be"),
    ],
)
def test_bad_marks_are_refused_with_the_cause(changes, cause):
    with pytest.raises(ValueError, match=cause):
        track(EXAMPLE, **MARKS | changes)


@pytest.mark.parametrize("content", [b"", b"t,x,y\n0,1,2\n", EXAMPLE.read_bytes()[:600]], ids=len)
def test_what_is_no_video_is_refused(content, tmp_path):
    (path := tmp_path / "flick.mp4").write_bytes(content)
    with pytest.raises(ValueError, match=r"flick\.mp4 cannot be decoded"):
        track(path, **MARKS)
    with pytest.raises(ValueError, match=r"cannot read .*No such file"):
        track(tmp_path / "other.mp4", **MARKS)


def test_a_long_clip_is_refused_at_its_first_frame(tmp_path, monkeypatch):
    film = plain_film(rate=0.5, seconds=20)
    monkeypatch.setattr("carrom.lessons._tracking.tracker.Tracker.add", pytest.fail)
    with pytest.raises(ValueError, match="too long: it lasts 20 s, and may last 15"):
        tracked(film, tmp_path)


def test_a_disc_that_is_lost_is_named_with_the_time(tmp_path):
    with pytest.raises(ValueError, match=r"the striker was lost from 0\.5 s to the end"):
        tracked(plain_film(hidden_from=0.45, seconds=1), tmp_path)
    found = measure(tracked(plain_film(hidden_from=1.05, seconds=1.5), tmp_path))
    assert "The striker was lost from 1.1 s to the end." in found.notes


@pytest.mark.parametrize(("scale", "word"), [(0.93, "larger"), (1.12, "smaller")])
def test_corners_on_the_pockets_or_the_frame_give_no_sure_figure(scale, word):
    corners = np.array(MARKS["corners"])
    corners = corners.mean(axis=0) + scale * (corners - corners.mean(axis=0))
    found = measure(track(EXAMPLE, corners, MARKS["discs"]).table)
    assert any(f"% {word} than the corners" in it for it in found.misfits)
    assert 0.003 < abs(found.friction.value - 0.07) < 2 * found.friction.error


def test_slow_motion_that_the_clip_does_not_have_is_refused():
    with pytest.raises(ValueError, match="Check the board's side, and the slow motion"):
        measure(track(EXAMPLE, **MARKS, slow_motion=4))


def test_a_video_whose_frame_rate_was_lowered_is_refused(tmp_path):
    film = plain_film()
    path = film.save(tmp_path / "a.mp4", [n * 30 // 25 for n in range(42)], shown_rate=25)
    with pytest.raises(ValueError, match="frames are missing"):
        measure(track(path, film.corners, film.discs))


def test_the_start_can_be_skipped():
    assert len(track(EXAMPLE, **MARKS, start=0.2).times) == 60
