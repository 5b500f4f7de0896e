"""Whose each hand-in is."""

import shutil
import unicodedata
import zipfile

import pytest

from carrom._cli.main import main
from tests.marking.hand_ins import from_a_page, hand_in, marked, totals

AS_THEY_COME = {
    "unzipped": ("class/Zoë 1-ghost-spot", "class/Zoë 2-collisions", "class/Ben 1-ghost-spot"),
    "in folders": ("7B/Zoë/1-ghost-spot", "7B/Zoë/2-collisions", "7B/Ben/1-ghost-spot"),
    "by lesson": ("1-ghost-spot/Zoë", "2-collisions/Zoë", "1-ghost-spot/Ben"),
    "Canvas": (
        "Zoë_4102_900001_1-ghost-spot",
        "Zoë_LATE_4102_900007_2-collisions-1",
        "Ben_4103_900002_1-ghost-spot",
    ),
    "Moodle": (
        "Zoë_101_assignsubmission_file_/1-ghost-spot",
        "Zoë_101_assignsubmission_file_/2-collisions",
        "Ben_102_assignsubmission_file_/1-ghost-spot",
    ),
    "versions": (
        "Zoë/HW/Version 1/1-ghost-spot",
        "Zoë/final/2-collisions old",
        "Ben/HW/1-ghost-spot",
    ),
    "in their own words": ("Zoë's ghost-spot", "Zoë – lesson 2", "Late/Ben.1-ghost-spot"),
    "Colab": ("Zoë_1_ghost_spot", "Zoë_2_collisions", "Ben_1_ghost_spot"),
    "copies": ("Copy of Zoë 1-ghost-spot", "Zoë 2-collisions - Copy", "Ben 1-ghost-spot 2"),
    "spellings": (
        "Zoë 1-ghost-spot",
        unicodedata.normalize("NFD", "zoË 2-Collisions"),
        "Ben 1-ghost-spot",
    ),
}


@pytest.mark.parametrize("is_zipped", [False, True])
@pytest.mark.parametrize("way", AS_THEY_COME)
def test_each_student_has_one_row(way, is_zipped, tmp_path, capsys):
    source = tmp_path / "in"
    for name, id_ in zip(AS_THEY_COME[way], ("1a", "2a", "1a"), strict=True):
        hand_in(source / f"{name}.ipynb", f"{id_}: ✓ Correct.")
    if is_zipped:
        source = shutil.make_archive(tmp_path / "submissions", "zip", source)
    assert totals(source, capsys) == ({"Ben": "1", "Zoë": "2"}, "")


@pytest.mark.parametrize(
    ("names", "rows", "doubt"),
    [
        (
            ("Ali_4102_9001_1-ghost-spot", "Ali_4103_9002_1-ghost-spot"),
            2,
            "two students called Ali",
        ),
        (("Zoë 1-ghost-spot", "Zoe 1-ghost-spot"), 2, "may be one student"),
        (("AshaRao 1-ghost-spot", "Asha Rao 1-ghost-spot"), 2, "may be one student"),
        (("Sam (1)/1-ghost-spot", "Sam (2)/1-ghost-spot"), 2, "two students called Sam"),
        (("Asha 1-ghost-spot", "Extra/Ben 1-ghost-spot"), 2, "holds the name of Ben"),
        (("1-ghost-spot", "1-ghost-spot (1)"), 2, "no student's name"),
    ],
)
def test_a_doubt_is_named(names, rows, doubt, tmp_path, capsys):
    for name in names:
        hand_in(tmp_path / f"{name}.ipynb", "1a: ✓ Correct.")
    found, err = totals(tmp_path, capsys)
    assert len(found) == rows
    assert doubt in err


def test_one_student_s_own_folder_is_told_apart_and_the_marks_can_go_to_a_file(tmp_path, capsys):
    hand_in(tmp_path / "Zoë" / "1-ghost-spot.ipynb", "1a: ✓ Correct.")
    hand_in(tmp_path / "Zoë" / "2-collisions.ipynb", "2a: ✓ Correct.")
    main(["mark", str(tmp_path / "Zoë"), "--output", str(marks := tmp_path / "marks.csv")])
    out, err = capsys.readouterr()
    assert (out, "one student's own folder" in err) == ("", True)
    assert marks.read_text("utf-8-sig").splitlines() == ["student,1a,2a,total", "Zoë,1,1,2"]
