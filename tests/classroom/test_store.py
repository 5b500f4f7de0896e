"""A class's store."""

import json
import sqlite3
from pathlib import Path

import pytest

from carrom._classroom import store, teacher_page
from carrom._course.course import load_course

SAMPLES = Path(__file__).parents[1] / "samples"


def opened(sample, folder):
    with sqlite3.connect(path := folder / "class.sqlite") as database:
        database.execute("CREATE TABLE documents (id TEXT PRIMARY KEY, document TEXT NOT NULL)")
        rows = [(it.get("id", "keys"), json.dumps(it)) for it in sample]
        database.executemany("INSERT INTO documents VALUES (?, ?)", rows)
    return store.Classroom(path)


@pytest.mark.parametrize("version", [1, 2])
def test_the_sample_opens_whole(version, tmp_path):
    classroom = opened(json.loads((SAMPLES / f"class-v{version}.json").read_bytes()), tmp_path)
    assert (classroom.token, classroom.period.lesson) == ("chalk", "7-momentum")
    marks = teacher_page.marks(load_course(), [classroom.pupil_with("secret")])
    assert marks.decode("utf-8-sig").splitlines() == ["student,7a,total", "Asha,1,1"]


def test_version_1_s_wrong_answers_slips_and_predictions_are_kept_and_stored_again(tmp_path):
    sample, wrong = json.loads((SAMPLES / "class-v1.json").read_bytes()), "7c: ✗ That is left."
    work = sample[2]["lessons"]["7-momentum"]
    work |= {"predictions": {"ffee7bcc": "zero"}, "slips": [wrong]}
    work["answers"]["7c"], work["lines"]["7c"] = "0.67", wrong
    classroom = opened(sample, tmp_path)
    classroom.keep_pupil(pupil := classroom.pupil_with("secret"))
    assert store.Classroom(tmp_path / "class.sqlite").pupil_with("secret") == pupil
    work = pupil.work("7-momentum")
    assert (work.section, work.predictions) == (2, {"ffee7bcc": "zero"})
    assert (work.verdicts["7c"].sentence, work.verdicts["7c"].typed) == (wrong, "0.67")
    assert work.slips == (("7c", "That is left."),)


def test_names_are_checked_and_a_deleted_period_leaves_no_trace(tmp_path, monkeypatch):
    monkeypatch.setattr(store, "MOST_PUPILS", 2)
    classroom = store.Classroom(tmp_path / "class.sqlite")
    classroom.join("Zoë")
    for name, why in (("zoe\u0308", "family name"), (" ", "name"), ("x" * 500, "name")):
        with pytest.raises(ValueError, match=why):
            classroom.join(name)
    classroom.join("Benedict")
    with pytest.raises(ValueError, match="limit"):
        classroom.join("Chitra")
    classroom.delete_period(classroom.period)
    assert not any(b"Benedict" in path.read_bytes() for path in tmp_path.iterdir())
