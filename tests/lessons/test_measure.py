import numpy as np
import pytest

from carrom import Physics, Position, Shot, simulate
from carrom.lessons import measure, measure_lab
from tests.lessons.clips import any_clip, errors_of, filmed

BOARD = Physics(friction=0.07, coin_restitution=0.85, cushion_restitution=0.7, coin_grip=0.08)


def clip(aside=0.026, noise=0.0005):
    stroke = simulate(Position([(aside, 0)]), Shot(0, 90, 1.3), BOARD)
    return filmed(stroke, np.random.default_rng(1), 30, noise, 2).round(5)


CLIP = clip()


def text(mark="\t", header="t x y x y", number="{}".format, rows=CLIP):
    lines = [header.replace(" ", mark), *(mark.join(map(number, row)) for row in rows.tolist())]
    return "\r\n".join(lines)


def test_an_exact_clip_gives_its_board_wherever_the_origin_and_the_axes_are():
    found = measure(clip(noise=0))
    assert vars(found.physics) == pytest.approx(vars(BOARD), abs=1e-3)
    moved = measure(CLIP[:, [0, 2, 1, 4, 3]] * [1, -100, 100, -100, 100] + 7, unit="cm")
    assert vars(moved.physics) == pytest.approx(vars(measure(CLIP).physics), abs=1e-4)


def test_intervals_hold_the_truth():
    rng, scores = np.random.default_rng(5), []
    for number in range(30):
        physics, rows = any_clip(rng, (30, 60)[number % 2], 0.0015, 2)
        scores += [miss / error for miss, error in errors_of(measure(rows), physics).values()]
    assert np.mean(np.abs(scores) < 1.96) >= 0.9
    assert abs(np.mean(scores)) < 0.3
    assert np.std(scores) > 0.6  # and are not merely wide


def test_what_a_clip_does_not_show_is_none():
    assert measure(clip(aside=0.002)).grip is None
    slide = measure(
        filmed(simulate(Position(), Shot(0, 90, 0.8)), np.random.default_rng(0), 30, 0.001, 1)
    )
    assert (slide.restitution, slide.cushion_restitution, slide.grip) == (None, None, None)


SAVED = {
    "Tracker": "mass_A\t\tmass_B\r\n" + text(),
    "no header": text(",", ""),
    "decimal commas": text(";", number=lambda n: str(n).replace(".", ",")),
    "quoted": text(",", number=lambda n: f'"{n}"'.replace(".", ",")),
    "exponents": text(" ", number=lambda n: f"{n:.6E}".replace("-", "−")),
    "in cm": text(",", "t(s) x1(cm) y1(cm) x2(cm) y2(cm)", rows=CLIP * [1, 100, 100, 100, 100]),
    "in mm": text(",", "t(s) x1(mm) y1(mm) x2(mm) y2(mm)", rows=CLIP * [1, *[1000] * 4]),
    "in ms": text(",", "t(ms) x1(m) y1(m) x2(m) y2(m)", rows=CLIP * [1000, 1, 1, 1, 1]),
    "more columns": text(header="frame t x y x y v_x", rows=CLIP[:, [0, 0, 1, 2, 3, 4, 1]]),
    "notes": text().replace("\r\n", "\tseen\r\n"),
    "subscripts": text(header="Zeit x₁ x₂ y₁ y₂", rows=CLIP[:, [0, 1, 3, 2, 4]]),
    "rounded times": text(rows=np.column_stack([CLIP[:, 0].round(2), CLIP[:, 1:]])),
    "two times": text(header="", rows=CLIP[:, [0, 1, 2, 0, 3, 4]]),
}


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_table_reads_the_same_however_it_is_saved(way, encoding, tmp_path):
    (path := tmp_path / "clip.txt").write_bytes(SAVED[way].encode(encoding))
    assert measure(path).friction.value == pytest.approx(measure(CLIP).friction.value, rel=2e-3)


def test_gaps_and_a_stray_click_change_little():
    rows = CLIP.copy()
    rows[[3, 20, 21], 1:3] = np.nan
    rows[12, 3] += 0.03
    found = measure(text(number=lambda n: "" if np.isnan(n) else str(n), rows=rows))
    assert found.friction.value == pytest.approx(0.07, abs=0.002)


TIMES = np.arange(30) / 30


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (CLIP[:5], "too short"),
        (CLIP[:, :4], "ambiguous"),
        (text(",", "", lambda n: str(n).replace(".", ",")), "ambiguous"),
        (CLIP * [1, 100, 100, 100, 100], "Is the unit m"),
        (CLIP * [30, 1, 1, 1, 1], "in seconds"),
        (CLIP[::-1], "time that rises"),
        (np.column_stack([TIMES, TIMES, 3 * TIMES - 4.9 * TIMES**2]), "flat board"),
        (np.column_stack([TIMES, TIMES**2, 0 * TIMES]), "flat board"),
        (text() + "\n9\t1\toops\t1\t1", "'oops'"),
        ("t,x,y\nabout 0,1,1\n" + text(",", "", rows=CLIP[:, :3]), "line 2"),
        ("1 2 3\n" * 5000, "over 2,000 rows"),
        ("no such file.txt", "cannot read"),
        ("", "no rows"),
        (None, "ambiguous"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_a_table_that_cannot_be_measured_names_the_cause(table, cause):
    with pytest.raises(ValueError, match=cause):
        measure(table)


def test_the_box_takes_text_and_never_a_file_s_name(tmp_path):
    (path := tmp_path / "clip.txt").write_text(text())
    assert measure_lab(text()).found.friction == measure(path).friction
    assert measure_lab(str(path)).found is None
