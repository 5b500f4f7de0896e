"""The classes' file: of each version, and when something is wrong with it."""

import json
import sqlite3
from contextlib import closing
from http.cookiejar import Cookie
from pathlib import Path

import pytest

from carrom._classroom import database
from carrom._classroom.browser import digest
from carrom._classroom.database import Unusable
from carrom._classroom.school import School
from carrom._classroom.teacher_view import PERIODS_LISTED
from carrom._course.course import load_course
from tests.classroom.people import Laptop, Phone, Teacher
from tests.classroom.stored import periods_of_version_1, stored

SAMPLES = Path(__file__).parents[1] / "samples"


def sample(version):
    return json.loads((SAMPLES / f"class-v{version}.json").read_bytes())


def opened(documents, folder):
    stored(documents, folder / "class.sqlite")
    return Laptop(folder, load_course(), None)


def page_of(laptop, secret):
    phone = Phone(laptop)
    fields = [0, "carrom-pupil-63", secret, None, False, "127.0.0.1", False, False, "/", True]
    phone.cookies.cookiejar.set_cookie(Cookie(*fields, False, None, False, None, None, {}))
    return phone.join("Asha").phone.open("7-momentum")


@pytest.mark.parametrize("version", [1, 2])
def test_the_sample_opens_whole(version, tmp_path):
    with opened(sample(version), tmp_path) as laptop:
        for _ in range(2):
            assert (laptop.key, Phone(laptop).ask("/chalk")[0]) == ("the-teacher-s-key", 200)
            assert Teacher(laptop).marks("7a", "total") == {"Asha": "1,1"}
            assert page_of(laptop, "secret").data["news"]["verdicts"]["7a"][0] == "0.71"
            laptop.restart()
        if version == 2:
            assert Teacher(laptop).marks("roll", "1a", "7a tries", "quiz 1 7a") == {
                "Asha": "7,0,2,0"
            }


def test_version_1_s_wrong_answers_slips_predictions_and_holds_are_kept(tmp_path):
    documents, wrong = sample(1), "7c: ✗ That is left."
    work = documents[2]["lessons"]["7-momentum"]
    work |= {"predictions": {"ffee7bcc": "zero"}, "slips": ["7a: ✗ Too big.", wrong]}
    work["answers"]["7c"], work["lines"]["7c"] = "0.67", wrong
    documents[1]["results"] = {"ffee7bcc": "held"}
    with opened(documents, tmp_path) as laptop:
        (teacher := Teacher(laptop)).press("roll", text="1")  # so that it is stored again
        laptop.restart()
        columns = ("7a", "7a tries", "7c", "7c tries", "prediction 7.1")
        assert teacher.marks(*columns) == teacher.marks(*columns, period="a1")
        assert teacher.marks(*columns) == {"Asha": "1,2,0,1,zero"}
        view = teacher.view()
        assert [it.text for it in view.select("ol li")] == ["1 × Too big.", "1 × That is left."]
        assert ("held back" in view.text, view.progress["value"]) == (True, "2")


def test_version_1_s_periods_are_kept_apart_until_the_teacher_adds_them_to_a_class(tmp_path):
    with opened(periods_of_version_1(3, 2), tmp_path) as laptop:
        teacher = Teacher(laptop)
        each = [teacher.marks("7a tries", period=f"p{n}") for n in range(3)]
        assert each == [teacher.marks("7a tries")] * 3 == [{"Pupil A": "1", "Pupil B": "1"}] * 3
        assert "Pupil A" in teacher.view(period="p0").text
        teacher.act("adopt_loose", "p0")
        teacher.act("delete_loose", "p1")
        laptop.restart()
        assert teacher.marks("7a tries") == {"Pupil A": "2", "Pupil B": "2"}
        assert teacher.marks("7a tries", period="p0") == each[0]
        assert teacher.view().select("li:has([href$=csv])")[0]["data-key"] == "p2"
        assert teacher.ask("/teacher/p1.csv")[0] == 404


@pytest.mark.parametrize("order", [("p0", "p1"), ("p1", "p0")])
@pytest.mark.parametrize("wrong", range(3))
def test_of_version_1_s_periods_the_latest_answer_counts(order, wrong, tmp_path):
    documents = json.loads(json.dumps(periods_of_version_1(3, 1)))
    documents[2 + 2 * wrong]["lessons"]["7-momentum"] |= {
        "lines": {"7a": "7a: ✗ No."},
        "answers": {"7a": "9"},
    }
    with opened(documents, tmp_path) as laptop:
        for id_ in order:
            (teacher := Teacher(laptop)).act("adopt_loose", id_)
        assert teacher.marks("7a") == {"Pupil A": str(int(wrong != 2))}


def test_the_teacher_s_page_lists_a_few_periods_at_a_time(tmp_path):
    with opened(periods_of_version_1(25, 1), tmp_path) as laptop:
        pages = [Teacher(laptop).view(skip=n) for n in range(0, 30, PERIODS_LISTED)]
    assert [[li["data-key"] for li in it.select("li:has([href$=csv])")] for it in pages] == [
        [f"p{n}" for n in range(last, max(last - 10, -1), -1)] for last in (24, 14, 4)
    ]
    assert [len(it.select("[data-skip]")) for it in pages] == [1, 2, 1]


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("damage", ['{"format":', "[]", b"\xff\xfe\x00", "fields"])
def test_whichever_row_is_damaged_the_class_goes_on_and_the_others_are_kept(
    version, damage, tmp_path
):
    for n, document in enumerate(sample(version)):
        (folder := tmp_path / str(n)).mkdir()
        documents = sample(version)
        wrong = {key: it if key in ("format", "version") else [7] for key, it in document.items()}
        documents[n] = json.dumps(wrong) if damage == "fields" else damage
        with opened(documents, folder) as laptop:
            teacher = Teacher(laptop)
            assert "Damaged records" in teacher.text("/teacher")
            code = teacher.view().select_one("#address").text.partition("/")[2]
            Phone(laptop).join("Ben", f"/{code}")
            laptop.restart()
            kept = {} if document.get("name") == "Asha" else {"Asha": "1"}
            assert Teacher(laptop).marks("total") == kept | {"Ben": ""}


def test_the_advice_fits_the_cause(tmp_path):
    documents = sample(1)
    documents[2]["version"] = 99
    stored(documents, newer := tmp_path / "newer")
    (damaged := tmp_path / "damaged").write_bytes(b"not a database" * 100)
    stored(sample(1), locked := tmp_path / "locked")
    causes = {
        newer: "Upgrade",
        damaged: "move it away",
        damaged / "x": "written to",
        locked: "Close",
    }
    with closing(sqlite3.connect(locked)) as other:
        other.execute("BEGIN EXCLUSIVE")
        for path, advice in causes.items():
            with pytest.raises(Unusable, match=advice):
                School(path)


def test_a_file_that_can_only_be_read_is_named_at_the_start(tmp_path, monkeypatch):
    School(path := tmp_path / "class.sqlite")
    connect = sqlite3.connect
    monkeypatch.setattr(
        database.sqlite3, "connect", lambda *_, **__: connect(f"file:{path}?mode=ro", uri=True)
    )
    with pytest.raises(Unusable, match="cannot be written to"):
        School(path)


@pytest.mark.parametrize("cause", ["locked", "full"])
def test_while_nothing_can_be_stored_the_class_goes_on_and_pages_keep_their_work(
    cause, laptop, teacher, asha
):
    async def limit(pages):
        laptop.live.school.database._file.execute(f"PRAGMA max_page_count = {pages}")

    with closing(sqlite3.connect(laptop.path)) as other:
        other.execute("BEGIN EXCLUSIVE") if cause == "locked" else laptop.run(lambda: limit(1))
        for n in range(60):
            asha.note("x" * 300, prediction=str(n))
        assert "✓" in asha.answer("run-up", "0.363")
        assert (len(asha.unsent), cause in teacher.post()["trouble"]) == (61, True)
    laptop.run(lambda: limit(10**6))
    assert (asha.send()["is_stored"], teacher.post()["trouble"]) == (True, "")
    laptop.restart()
    assert teacher.marks("run-up tries") == {"Asha": "1"}


@pytest.mark.parametrize("act", ["erase", "delete_class", "delete_period"])
def test_what_is_deleted_leaves_no_trace(act, laptop, teacher, asha, tmp_path):
    asha.answer("run-up", "my secret")
    if act == "erase":
        teacher.press("remove")
    teacher.press(act)
    assert not any(b"my secret" in path.read_bytes() for path in tmp_path.glob("class.sqlite*"))


def test_no_phone_s_secret_is_stored_and_two_servers_share_no_cookie(
    course, laptop, asha, tmp_path
):
    (folder := tmp_path / "other").mkdir()
    with Laptop(folder, course, "chalk2") as other:
        asha.phone.server = other
        asha.phone.join("Ben", "/chalk2")
    asha.phone.server = laptop
    assert asha.phone.open(asha.key).name == "Asha"
    content = b"".join(path.read_bytes() for path in tmp_path.glob("class.sqlite*"))
    secrets = [it.value for it in asha.phone.cookies.cookiejar if "phone" in it.name]
    assert sorted((it.encode() in content, digest(it).encode() in content) for it in secrets) == [
        (False, False),
        (False, True),
    ]
