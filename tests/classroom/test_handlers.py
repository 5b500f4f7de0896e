"""A real `carrom class`, with pupils and a teacher who have cookies, but no browser."""

import csv
import json
import re
import time
import urllib.error
import urllib.request
from urllib.parse import quote, urlencode

import pytest
from bs4 import BeautifulSoup

from carrom._course import notebooks
from carrom._course.course import load_course
from tests.browser.servers import class_server
from tests.teacher import code, manual_s_lesson, text, write

OWN, MARKUP = "Run-up #1 दौड़", "<img src=x onerror=f()>"
PREDICTION = "cell-0"


class Person:
    def __init__(self, server):
        self.server, self._sent = server, 0
        self._opener = urllib.request.build_opener(urllib.request.HTTPCookieProcessor())

    def ask(self, path, data=None, kind="application/json"):
        body = data if data is None or isinstance(data, bytes) else json.dumps(data).encode()
        request = urllib.request.Request(self.server.url + path, body, {"Content-Type": kind})
        try:
            reply = self._opener.open(request)
        except urllib.error.HTTPError as error:
            reply = error
        return reply.status, reply.read().decode("utf-8-sig")

    def page(self, path):
        return BeautifulSoup(self.ask(path)[1], "html.parser")

    def join(self, name):
        form = self.page("/chalk").select_one("[name=_xsrf]")
        data = urlencode({"name": name, "_xsrf": form["value"]}).encode()
        assert self.ask("/join", data, "application/x-www-form-urlencoded")[0] == 200
        return self

    def send(self, lesson=OWN, **work):
        time.sleep(max(0, self._sent + 0.21 - time.monotonic()))  # within the limit
        data = {"lesson": lesson, "section": 0, "predictions": {}, "answers": {}} | work
        status, reply = self.ask("/lessons/check", data)
        self._sent = time.monotonic()
        return status, json.loads(reply)

    def lesson(self):
        return self.page(f"/voila/render/{quote(OWN)}.ipynb")


class Teacher(Person):
    def __init__(self, server):
        super().__init__(server)
        self.ask(re.search(r"/teacher\?key=\S+", server.log.read_text())[0])

    def act(self, act="", on="", **more):
        status, reply = self.ask("/teacher/view", {"act": act, "on": on, "home": 0} | more)
        assert status == 200, reply
        return BeautifulSoup("".join(json.loads(reply).values()), "html.parser")

    def marks(self):
        link = self.act().find("a", string="Download the marks")["href"]
        return list(csv.DictReader(self.ask(link)[1].splitlines()))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = (home := tmp_path_factory.mktemp("class")) / "lessons"
    manual_s_lesson(folder, OWN)
    write(folder / "broken.ipynb", text("# Broken"), code(f"raise KeyError({MARKUP!r})"))
    for path in notebooks.lessons_in(notebooks.FOLDER):
        if path.stem != "7-momentum":  # the manual's lesson has a 7a
            (folder / path.name).write_bytes(path.read_bytes())
    with class_server(home, "--token=chalk", "--lessons", folder) as server:
        yield server


@pytest.fixture
def teacher(server):
    teacher = Teacher(server)
    teacher.act("begin")
    teacher.act("lesson", OWN)
    return teacher


@pytest.fixture
def asha(server, teacher):
    return Person(server).join("Asha")


def test_only_the_key_makes_a_teacher(server, teacher, asha):
    marks = teacher.act().find("a", string="Download the marks")["href"]
    for person in (asha, Person(server)):
        for path in ("/teacher", "/teacher?token=chalk", "/teacher?key=chalk", marks):
            assert person.ask(path)[0] == 403
        assert person.ask("/teacher/view", {"act": "begin", "on": "", "home": 0})[0] == 403
    assert teacher.ask(marks)[0] == 200


def test_a_broken_lesson_is_named_to_the_teacher_and_the_others_are_served(server, teacher, asha):
    assert "broken.ipynb, cell 2" in server.log.read_text()
    problems = teacher.page("/teacher").select_one("#problems")
    assert (MARKUP in problems.text, problems.img) == (True, None)
    assert "Broken" not in asha.page("/lessons").text
    assert (
        asha.lesson().h1.text == asha.page("/voila/render/broken.ipynb").h1.text == "10. The run-up"
    )
    assert "☐ Neither" in asha.page(f"/lessons/worksheets/{quote(OWN)}.html").text
    for path in ("/lessons/worksheets/teacher/key.html", f"/voila/files/{quote(OWN)}.ipynb"):
        assert "0.363" not in asha.ask(path)[1]


def test_a_pupil_s_text_stays_text_and_a_prediction_stands(server, teacher):
    pupil = Person(server).join(MARKUP)
    pupil.send(predictions={PREDICTION: f"={MARKUP}"}, answers={"run-up": f'">{MARKUP}'})
    _, reply = pupil.send(predictions={PREDICTION: "second thoughts"})
    assert reply["predictions"] == {PREDICTION: f"={MARKUP}"}
    view = teacher.act()
    assert (view.text.count(MARKUP), view.img) == (3, None)
    assert MARKUP not in pupil.lesson().select_one("script[type=module]").text
    column = f"prediction {OWN}.1"
    assert teacher.marks() == [
        {"student": f"'{MARKUP}", "run-up": "", "total": "0", column: f"'={MARKUP}"}
    ]
    assert "Pupil 1" in teacher.act(anonymous=True).select_one("th[scope=row]").text


def test_an_old_period_s_cookie_is_no_use(teacher, asha):
    assert asha.send()[0] == 200
    teacher.act("begin")
    assert asha.send(answers={"impulse": "Neither"})[0] == 403
    assert asha.lesson().select("input[name=name]")


def test_what_is_not_understood_is_no_try(teacher, asha):
    def mark(typed, *earlier):
        _, reply = asha.send(answers={"run-up": typed}, earlier={"run-up": earlier})
        return reply["verdicts"]["run-up"][2], teacher.marks()[0]["run-up"]

    assert mark("eh?") == ("not understood", "")
    assert "1 not understood" in teacher.act().text
    assert mark("0.4") == ("wrong", "0")
    assert mark("eh?", "0.363 metres") == ("not understood", "1")  # both were typed offline
    assert mark("what?") == ("not understood", "1")
    assert [it.text for it in teacher.act().select("ol li")] == [
        "1 × That is the distance to the coin's centre. They touch sooner."
    ]


def test_each_pupil_keeps_their_own_numbers_and_is_marked_on_those(server, teacher):
    def speed(pupil):
        return float(re.search(r"sets off at ([\d.]+)", pupil.lesson().main.text)[1])

    pupils = [Person(server).join(name) for name in ("Asha", "Ben", "Chitra")]
    speeds = list(map(speed, pupils))
    assert sorted(speeds) == [0.4, 0.5, 0.6]
    for pupil in pupils:
        pupil.send(answers={"slide": "0.159", "impulse": "Neither"}, numbers={"slide": {"v": 0.5}})
    rows = teacher.marks()
    assert [(row["slide"], row["impulse"]) for row in rows] == [
        (str(int(v == 0.5)), "1") for v in speeds
    ]
    teacher.act("remove", teacher.act().select_one("[data-act=remove]")["value"])
    assert list(map(speed, pupils[1:])) == speeds[1:]


def test_every_lesson_can_be_read_to_its_end_and_answered(teacher, asha):
    for id_, lesson in load_course().lessons.items():
        if id_ != "7-momentum":
            headings = asha.page(f"/voila/render/{id_}.ipynb").select(".carrom-section + h2")
            answers = {it: str(box.versions[0].question.answer) for it, box in lesson.boxes.items()}
            status, reply = asha.send(id_, section=len(headings), answers=answers)
            assert (status, {it[2] for it in reply["verdicts"].values()}) == (200, {"right"})
            assert headings[-1].text in teacher.act("lesson", id_).table.text


@pytest.mark.parametrize(
    ("work", "status", "why"),
    [
        ({"answers": {"run-up": "1" * 101}}, 400, "up to 100 characters"),
        ({"predictions": {PREDICTION: 3}}, 400, "must be a str"),
        ({"lesson": "broken"}, 400, "no longer on the server"),
        ({"revision": "older"}, 409, "has changed"),
    ],
)
def test_a_refusal_says_why_and_stores_nothing(work, status, why, teacher, asha):
    found, reply = asha.send(**{"answers": {"impulse": "Neither"}} | work)
    assert (found, why in reply["why"]) == (status, True)
    assert teacher.marks() == [{"student": "Asha", "total": ""}]


def test_a_corrected_answer_is_marked_again_and_marks_outlast_other_lessons(tmp_path):
    def started(question, answer, port=None):
        ask = f'from carrom.lessons import Exercise\nExercise("q", "{question}", {answer})'
        write(tmp_path / "lessons" / "a.ipynb", text("**Predict.** Well?", id="p"), code(ask))
        return class_server(tmp_path, "--token=chalk", "--lessons=lessons", port=port)

    with started("How many?", 2) as server:
        for name, typed in (("Asha", "1"), ("Ben", "2")):
            Person(server).join(name).send("a", answers={"q": typed}, predictions={"p": "yes"})
        assert [row["q"] for row in Teacher(server).marks()] == ["0", "1"]
    for question, answer in (("How many?", 1), ("Something else?", 5)):
        with started(question, answer, server.port) as server:
            assert [row["q"] for row in Teacher(server).marks()] == ["1", "0"]
    with class_server(tmp_path, "--token=chalk", port=server.port) as server:
        row = {"student": "Asha", "q": "1", "total": "1", "prediction a p": "yes"}
        assert Teacher(server).marks()[0] == row
