"""A pupil's clips reach the class, follow the pupil, and go in the teacher's files."""

import csv
import json
import re
from pathlib import Path

import pytest

from carrom._classroom import answers
from carrom.lessons._exercises.in_notebook import LAB_TYPE
from tests.classroom.people import MARKUP, Phone
from tests.marking.hand_ins import marked

LESSON, LAB, COLUMN = "9-test-the-model", "c4eb6db2-block", "measurement 9"
SAMPLE = json.loads((Path(__file__).parents[1] / "samples/clips-v1.json").read_text("utf-8"))


def clip(id_, condition=None, edit=1, **more):
    return SAMPLE["clips"][0] | {"id": id_, "condition": condition or id_, "edit": edit} | more


def keep(page, *clips):
    for it in clips:
        page.note(json.dumps(it), lab=LAB)
    return page.send()


def on_a_new_page(page):
    record = page.phone.open(LESSON).data["news"]["labs"].get(LAB, {}).get("record")
    return record and [it["condition"] for it in record["clips"]]


def conditions(rows):
    return {
        name: re.findall(r"([\w ]+): f", it[COLUMN].replace("; ", ";")) for name, it in rows.items()
    }


@pytest.fixture
def asha(laptop, teacher):
    teacher.act("lesson", LESSON)
    return Phone(laptop).join("Asha")


def test_the_last_edit_of_each_clip_is_kept_in_whatever_order_they_come(laptop, teacher, asha):
    keep(asha, clip("a", "new", edit=3), clip("c"), clip("c", edit=2, table=""))
    stamp = keep(asha, clip("b"), clip("a", "old"), clip("c"))["news"]["labs"][LAB]["stamp"]
    laptop.restart()
    assert on_a_new_page(asha) == ["new", "b"]
    assert "record" not in asha.send(labs={LAB: stamp})["news"]["labs"][LAB]
    assert teacher.rows()["Asha"][COLUMN].startswith("new: friction 0.0798 ± 0.0011 (1 clip); b: ")
    assert on_a_new_page(Phone(laptop).join("Ben")) is None


def test_a_pupil_s_words_stay_text_for_the_teacher(teacher, asha):
    keep(asha, clip("a", f"={MARKUP}"), clip("b", table="=cmd()", result={}))
    assert MARKUP in teacher.view().text
    assert teacher.rows()["Asha"][COLUMN].startswith(f"'={MARKUP}")
    link = teacher.view().find("a", string="Download their tables")["href"]
    rows = list(csv.reader(teacher.text(link).splitlines()))
    assert rows[2][:6] == ["Asha", "", f"'{LESSON}", "1", f"'={MARKUP}", "0.10000"]
    assert float(rows[2][6]) - float(rows[1][6]) == pytest.approx(0.092, abs=0.002)
    assert rows[-1] == ["Asha", "", f"'{LESSON}", "2", "b"]
    assert asha.phone.ask(link)[0] == 403


def test_work_under_the_wrong_name_is_moved_and_what_it_removed_comes_back(laptop, teacher, asha):
    keep(asha, clip("a"), clip("b"))
    Phone(laptop).join("Ben")
    teacher.act("begin_period")
    keep(asha.phone.join("Asha"), clip("c"), clip("b", edit=2, table=""))
    teacher.act("move", teacher.id_of("Asha"), teacher.id_of("Ben"))
    assert conditions(teacher.rows()) == {"Asha": ["a", "b"], "Ben": ["c"]}


def test_merged_rows_have_the_clips_of_both_until_that_is_undone(laptop, teacher, asha):
    keep(asha, clip("a"))
    keep(other := Phone(laptop).join("Asha R"), clip("b"))
    teacher.act("merge", teacher.id_of("Asha R"), teacher.id_of("Asha"))
    keep(other, clip("c"), clip("a", edit=2, table=""))
    keep(asha, clip("d"))
    assert on_a_new_page(asha) == ["b", "c", "d"]
    teacher.press("restore")
    assert conditions(teacher.rows()) == {"Asha": ["a", "d"], "Asha R": ["b", "c"]}


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ({"id": "b"}, "result"),
        (clip("b", result={"friction": ["a", 1, 0]}), "a result must be"),
        (clip("b", table="x" * 200_000), "up to 200000 characters"),
        (clip("b"), "clips can have up to 1,000 characters"),
    ],
    ids=["damaged", "no number", "long", "too many"],
)
def test_a_bad_clip_is_refused_and_the_others_stay(bad, cause, asha, monkeypatch):
    monkeypatch.setattr(answers, "_MOST_OF_CLIPS", 1000)
    keep(asha, clip("a"))
    assert cause in keep(asha, bad)["why"]
    assert on_a_new_page(asha) == ["a"]


def page_file(**labs):
    work = {"format": "carrom-lesson", "version": 1, "answers": {}, "predictions": {}, "labs": labs}
    page = {"format": "carrom-answers", "version": 1, "name": "Asha", "lessons": {LESSON: work}}
    return json.dumps(page).encode()


def record(*ids):
    return SAMPLE | {"clips": list(map(clip, ids))}


def test_clips_in_hand_ins_are_read_by_the_marker_and_the_class(teacher, asha, tmp_path, capsys):
    outputs = [{"data": {LAB_TYPE: {LAB: record("lab"), "own-block": record("extra")}}}]
    files = {"Asha.json": page_file(**{LAB: record("a", "b"), "other": {}})}
    files["Ben.ipynb"] = json.dumps({"cells": [{"outputs": outputs}]}).encode()
    (folder := tmp_path / "in").mkdir()
    for name, content in files.items():
        (folder / name).write_bytes(content)
    rows, said = marked(folder, capsys)
    assert conditions(rows) == {"Asha": ["a", "b"], "Ben": ["lab"]}
    assert rows["Ben"]["measurement"].startswith("extra: friction")
    assert "Asha.json: a lab's clips are left out" in said

    for _ in range(2):
        teacher.upload("homework", files)
    assert teacher.view().find("a", string="Download the tables of all their clips")
    keep(asha, clip("c"))
    assert conditions(teacher.rows()) == {"Asha": ["a", "b", "c"], "Ben": ["lab"]}
    teacher.upload("homework", {"Asha.json": page_file(**{LAB: record("b", "d")})})
    assert conditions(teacher.rows())["Asha"] == ["b", "c", "d"]
    teacher.act("undo", "homework")
    assert conditions(teacher.rows())["Asha"] == ["a", "b", "c"]
    assert on_a_new_page(asha) == ["c"]
