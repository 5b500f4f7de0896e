"""A pupil's clips reach the class, follow the pupil, and go in the teacher's files."""

import csv
import json
from pathlib import Path

import pytest

from carrom._classroom import answers
from carrom.lessons._exercises.in_notebook import LAB_TYPE
from tests.classroom.people import MARKUP, Phone
from tests.marking.hand_ins import marked

LESSON, LAB, COLUMN = "9-test-the-model", "c4eb6db2-block", "measurement 9"
SAMPLE = json.loads((Path(__file__).parents[1] / "samples/clips-v1.json").read_text("utf-8"))


def record(result, condition="dry"):
    return SAMPLE | {"result": result, "clips": [SAMPLE["clips"][0] | {"condition": condition}]}


def keep(page, kept, **more):
    return page.note(json.dumps(kept), lab=LAB, **more).send()


def on_a_new_page(page):
    return page.phone.open(LESSON).data["news"]["labs"].get(LAB, {}).get("record")


@pytest.fixture
def asha(laptop, teacher):
    teacher.act("lesson", LESSON)
    return Phone(laptop).join("Asha")


def test_the_latest_is_kept_through_a_restart_and_is_sent_only_to_a_page_that_lacks_it(
    laptop, teacher, asha
):
    keep(asha, record("first"))
    stamp = keep(asha, SAMPLE)["news"]["labs"][LAB]["stamp"]
    keep(asha, record("overtaken"), given=1)
    laptop.restart()
    assert on_a_new_page(asha) == SAMPLE
    assert "record" not in asha.send(labs={LAB: stamp})["news"]["labs"][LAB]
    assert teacher.marks(COLUMN, "total") == {"Asha": SAMPLE["result"] + ","}
    assert on_a_new_page(Phone(laptop).join("Ben")) is None


def test_a_pupil_s_words_stay_text_for_the_teacher(teacher, asha):
    clips = [*record("", "=1+1")["clips"], {"table": "=cmd()", "unit": "", "condition": ""}]
    keep(asha, record(f"={MARKUP}") | {"clips": clips})
    assert MARKUP in teacher.view().text
    assert teacher.marks(COLUMN) == {"Asha": f"'={MARKUP}"}
    link = teacher.view().find("a", string="Download their tables")["href"]
    rows = list(csv.reader(teacher.text(link).splitlines()))
    assert rows[2][:6] == ["Asha", "", f"'{LESSON}", "1", "'=1+1", "0.10000"]
    assert float(rows[2][6]) - float(rows[1][6]) == pytest.approx(0.092, abs=0.002)
    assert rows[-1] == ["Asha", "", f"'{LESSON}", "2", ""]
    assert asha.phone.ask(link)[0] == 403


def test_clips_under_the_wrong_name_are_moved_and_the_earlier_ones_come_back(laptop, teacher, asha):
    keep(asha, record("Monday's"))
    Phone(laptop).join("Ben")
    teacher.act("begin_period")
    keep(asha.phone.join("Asha"), record("Ben did this"))
    teacher.act("move", teacher.id_of("Asha"), teacher.id_of("Ben"))
    assert teacher.marks(COLUMN) == {"Asha": "Monday's", "Ben": "Ben did this"}


def test_merged_rows_have_the_clips_of_both_until_that_is_undone(laptop, teacher, asha):
    keep(asha, record("one", "dry"))
    keep(Phone(laptop).join("Asha R"), record("other", "wet"))
    teacher.act("merge", teacher.id_of("Asha R"), teacher.id_of("Asha"))
    assert [it["condition"] for it in on_a_new_page(asha)["clips"]] == ["dry", "wet"]
    assert teacher.marks(COLUMN) == {"Asha": "one; other"}
    teacher.press("restore")
    assert teacher.marks(COLUMN) == {"Asha": "one", "Asha R": "other"}


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (json.dumps(SAMPLE | {"clips": [3]}), "table"),
        (json.dumps(SAMPLE | {"version": 2}), "newer"),
        (json.dumps(record("x" * 200_000)), "up to 200000 characters"),
        (json.dumps(SAMPLE), "no room for these clips"),
    ],
    ids=["damaged", "newer", "long", "too many"],
)
def test_a_bad_record_is_refused_and_the_last_one_stays(typed, cause, asha, monkeypatch):
    monkeypatch.setattr(answers, "_MOST_OF_CLIPS", 1000)
    keep(asha, record("good"))
    assert cause in asha.note(typed, lab=LAB).send()["why"]
    assert on_a_new_page(asha) == record("good")


def test_clips_in_hand_ins_are_read_by_the_marker_and_the_class(teacher, asha, tmp_path, capsys):
    work = {"format": "carrom-lesson", "version": 1, "answers": {}, "predictions": {}}
    page = {"format": "carrom-answers", "version": 1, "name": "Asha"}
    page["lessons"] = {LESSON: work | {"labs": {LAB: record("at home"), "other": {}}}}
    outputs = [{"data": {LAB_TYPE: {LAB: record("in Lab"), "own-block": record("extra")}}}]
    notebook = {"cells": [{"outputs": outputs}]}
    files = {"Asha.json": json.dumps(page).encode(), "Ben.ipynb": json.dumps(notebook).encode()}
    (folder := tmp_path / "in").mkdir()
    for name, content in files.items():
        (folder / name).write_bytes(content)
    rows, said = marked(folder, capsys)
    assert [(it[COLUMN], it["measurement"]) for it in rows.values()] == [
        ("at home", ""),
        ("in Lab", "extra"),
    ]
    assert "Asha.json: a lab's clips are left out" in said

    keep(asha, record("in class"))
    for _ in range(2):
        teacher.upload("homework", files)
        assert teacher.marks(COLUMN) == {"Asha": "in class; at home", "Ben": "in Lab"}
    assert on_a_new_page(asha) == record("in class")
