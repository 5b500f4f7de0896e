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


def page(path, name, typed, **more):
    from_a_page(path, "7-momentum", {"7a": {"typed": typed}}, name=name, **more)


@pytest.mark.parametrize(
    "layout", ["{name}_{id}_900_Asha carrom-answers", "{name}_{id}_assignsubmission_file/Asha"]
)
@pytest.mark.parametrize("names", [("raoasha", "patelasha"), ("Asha", "Asha")])
def test_the_school_system_s_id_comes_before_a_typed_name(layout, names, tmp_path, capsys):
    for id_, (name, typed) in enumerate(zip(names, ("0.71", "9"), strict=True), 7):
        page(tmp_path / f"{layout.format(name=name, id=id_)}.json", "Asha", typed)
    assert sorted(totals(tmp_path, capsys)[0].values()) == ["0", "1"]


@pytest.mark.parametrize(
    ("names", "rows"),
    [
        (
            ("Roll 17 momentum", "Roll 1 momentum", "Roll 7 momentum"),
            {"Roll 17", "Roll 1", "Roll 7"},
        ),
        (
            ("Roll_17_momentum", "Asha 27-momentum", "Roll 1 7-momentum"),
            {"Roll_17", "'Asha 27", "Roll 1"},
        ),
        (("Sam Late 7-momentum", "Sam 7-momentum", "Late 7-momentum"), {"Sam Late", "Sam", "Late"}),
        (
            ("Late/7-momentum", "Sam Late/7-momentum", "Sam New 7-momentum"),
            {"Late", "Sam Late", "Sam New"},
        ),
        (("ali_7_12_7-momentum", "ali_LATE_7_9_2-collisions", "bo_8_7_7-momentum"), {"ali", "bo"}),
        (("Work_2026_10_3/Ali 7-momentum", "Work_2026_10_3/Bo 7-momentum"), {"Ali", "Bo"}),
        (("x_3_10_2026_hw/Ali/7-momentum", "x_3_10_2026_hw/Bo/7-momentum"), {"Ali", "Bo"}),
        (
            ("Class_9_12_Ali", "Class_9_13_Bo"),
            {"Class (Class_9_12_Ali.ipynb)", "Class (Class_9_13_Bo.ipynb)"},
        ),
        (
            ("Sam (4) 7-momentum", "Sam (5) 7-momentum", "Sam (5) 7-momentum (1)"),
            {"Sam (4)", "Sam (5)"},
        ),
        (("9A/Ali", "9A/Bo", "9B/Cy", "9B/Di"), {"Ali", "Bo", "Cy", "Di"}),
        (("9A/Ali", "9A/Bo", "9A/Cy", "9B/Di/x", "9B/Ed/x"), {"Ali", "Bo", "Cy", "Di", "Ed"}),
    ],
)
def test_a_name_stays_whole(names, rows, tmp_path, capsys):
    for name in names:
        hand_in(tmp_path / f"{name}.ipynb", "7a: ✓ Correct.")
    assert totals(tmp_path, capsys)[0].keys() == rows


@pytest.mark.parametrize(("ids", "rows"), [(("a", "a"), 1), (("a", "b"), 2), (("", ""), 2)])
def test_a_typed_name_is_one_student_only_if_it_came_from_one_browser(ids, rows, tmp_path, capsys):
    for n, (id_, typed) in enumerate(zip(ids, ("0.71", "9"), strict=True)):
        page(tmp_path / f"Asha carrom-answers ({n}).json", "Asha", typed, id=id_)
    found, err = totals(tmp_path, capsys)
    assert (len(found), "two students called Asha" in err) == (rows, rows == 2)


def test_a_zip_inside_a_zip_is_read(tmp_path, capsys):
    hand_in(tmp_path / "work" / "7-momentum.ipynb", "7a: ✓ Correct.")
    inner = shutil.make_archive(tmp_path / "mine", "zip", tmp_path / "work")
    with zipfile.ZipFile(outer := tmp_path / "moodle.zip", "w") as archive:
        archive.write(inner, "Asha Rao_101_assignsubmission_file/mine.zip")
        archive.writestr("Ben_102_assignsubmission_file/cut.zip", b"PK")
    found, err = totals(outer, capsys)
    assert (found["Asha Rao"], "cannot read" in err) == ("1", True)


ROSTER = """Roll,Name,ID
1,Asha Rao,
2,Asha Patel,
3,Zoë Müller,
4,Sam Lee,4102
5,Sam Lee,4103
17,Ben Das,"""


@pytest.mark.parametrize(
    ("name", "roll"),
    [
        ("raoasha_55_900_7-momentum", "1"),
        ("Patel, Asha/notes", "2"),
        ("9A/zoe muller 7-momentum", "3"),
        ("leesam_4103_900_Asha Rao", "5"),
        ("Sam Lee 4 7-momentum", "4"),
        ("Roll 17 momentum", "17"),
        ("Ben Das_4102_assignsubmission_/x", "17"),
        ("Asha Patel_1_assignsubmission_/x", "2"),
        ("3/Ben Das 7-momentum", "17"),
        ("017", "17"),
        ("Ben", "17"),
        ("Asha Rao physics", "1"),
        ("Asha 7-momentum", ""),
        ("Sam Lee 7-momentum", ""),
        ("Asha Rao 2", ""),
        ("Ben Roy 7-momentum", ""),
        ("roydev_1_900_7-momentum", ""),
    ],
)
def test_a_roster_gives_a_row_only_where_one_pupil_fits(name, roll, tmp_path, capsys):
    hand_in(tmp_path / f"{name}.ipynb", "7a: ✓ Correct.")
    (roster := tmp_path / "list.csv").write_text(ROSTER, "utf-8")
    main(["mark", str(tmp_path), "--roster", str(roster)])
    out, err = capsys.readouterr()
    rows = [line.split(",") for line in out.splitlines()[1:]]
    assert [row[-3] for row in rows if row[-1] == "1"] == [roll]
    assert (len(rows), "has its own row" in err) == (6 + (not roll), not roll)


@pytest.mark.parametrize(
    ("names", "rows"),
    [
        (("A/Ben Das_1_assignsubmission_/x", "B/Ben Das_2_assignsubmission_/x"), 1),
        (("Ben Das 7-momentum", "Das Ben 7-momentum"), 1),
        (("A/Ben Das_1_assignsubmission_/x", "A/Ben Das_2_assignsubmission_/x"), 3),
        (("dasben_41_900_x", "dasben_42_900_x"), 3),
        (("9A/Ben Das 7-momentum", "9B/Ben Das 7-momentum"), 3),
        (("Ben Das 7-momentum", "Ben 7-momentum"), 2),
    ],
)
def test_two_who_fit_one_pupil_on_the_roster_are_kept_apart_if_they_may_differ(
    names, rows, tmp_path, capsys
):
    for name in names:
        hand_in(tmp_path / "in" / f"{name}.ipynb", "7a: ✓ Correct.")
    (roster := tmp_path / "list.txt").write_text("Ben Das")
    assert len(marked(tmp_path / "in", capsys, "--roster", roster)[0]) == rows


@pytest.mark.parametrize("layout", ["{task}/{name} {lesson}", "{name}/{task}/{lesson}"])
def test_folders_for_assignments_split_nobody(layout, tmp_path, capsys):
    for name in ("Asha", "Ben"):
        for task, lesson in (("Aiming", "1-ghost-spot"), ("Hits", "2-collisions")):
            path = layout.format(name=name, task=task, lesson=lesson)
            hand_in(tmp_path / f"{path}.ipynb", f"{lesson[0]}a: ✓ Correct.")
    assert totals(tmp_path, capsys)[0] == {"Asha": "2", "Ben": "2"}
