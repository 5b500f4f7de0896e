"""What a pupil's page is sent, and what becomes of what it sends."""

import re

import pytest

from carrom._classroom import live
from carrom._classroom.work import MOST_TRIES
from carrom._course.course import load_course
from tests.classroom.people import MARKUP, OWN, PREDICTION, Laptop, Phone, Teacher, soup
from tests.teacher import code, text, write


def speed(page):
    return page.boxes["slide"]["numbers"]["v"]


def test_a_pupil_s_text_stays_text_and_a_prediction_stands(laptop, teacher):
    page = Phone(laptop).join(MARKUP)
    page.type("run-up", f'">{MARKUP}').predict(PREDICTION, f"={MARKUP}")
    assert page.predict(PREDICTION, "no")["news"]["predictions"] == {PREDICTION: f"={MARKUP}"}
    teacher.act("rename_class", "", MARKUP)
    view = teacher.view()
    assert (MARKUP in view.text, view.img) == (True, None)
    for html in (page.phone.open(OWN).html, page.phone.text("/chalk")):
        assert MARKUP not in html
    assert teacher.marks("run-up", f"prediction {OWN}.1") == {f"'{MARKUP}": f",'={MARKUP}"}


def test_what_is_not_understood_is_no_try(teacher, asha):
    def after(*typed):
        return [asha.answer("run-up", it) for it in typed][-1][8:11], teacher.marks(
            "run-up", "run-up tries"
        )["Asha"]

    assert after("eh?") == ("not", ",0")
    assert "1 not understood" in teacher.view().text
    assert after("0.4", "0.40") == ("✗ T", "0,2")
    assert after("0.363 metres", "what?") == ("not", "1,3")
    assert [it.text for it in teacher.view().select("ol li")] == [
        "1 × That is the distance to the coin's centre. They touch sooner."
    ]


def test_an_answer_counts_once_in_the_order_given_and_in_its_own_period(teacher, asha):
    first = asha.data["period"]
    old = asha.type("run-up", "0.4").type("impulse", "Neither").unsent
    teacher.act("begin_period")
    asha.phone.join("Asha").answer("run-up", "0.363")
    for _ in range(2):
        asha.unsent = old
        asha.send(is_open=False)
    assert teacher.marks("run-up", "run-up tries", "impulse tries") == {"Asha": "1,2,1"}
    assert teacher.marks("run-up", "total", period=first) == {"Asha": "0,1"}
    assert "✓ 0 right ✗ 1 wrong" in teacher.view(period=first).text
    assert re.search(r"period of \d{4}-", teacher.button("delete_period")["data-confirm"])
    teacher.act("delete_period", first)
    assert teacher.marks("run-up tries", "impulse") == {"Asha": "1,"}


def test_many_tries_are_all_counted_even_if_they_are_sent_again(teacher, asha):
    for typed in ["eh?", *range(1, 2 * MOST_TRIES), 0.363, *["eh?"] * 2 * MOST_TRIES]:
        asha.type("run-up", str(typed))
    entries = asha.unsent
    for _ in range(2):
        asha.unsent = entries
        asha.send()
        assert teacher.marks("run-up", "run-up tries") == {"Asha": f"1,{2 * MOST_TRIES}"}


def test_each_pupil_keeps_their_own_numbers_and_is_marked_on_no_others(laptop, teacher):
    pages = [Phone(laptop).join(name) for name in ("Asha", "Ben", "Chitra")]
    speeds = list(map(speed, pages))
    assert sorted(speeds) == [0.4, 0.5, 0.6]
    for page in pages:
        page.type("slide", "0.159").type("slide", "0.159", numbers={"v": 0.5}).send()
    assert list(teacher.marks("slide").values()) == [str(int(v == 0.5)) for v in speeds]
    teacher.press("remove", "Asha")
    teacher.act("begin_period")
    laptop.restart()
    assert [speed(it.phone.join(it.name)) for it in pages[1:]] == speeds[1:]
    assert list(teacher.marks("slide").values()) == [str(int(v == 0.5)) for v in speeds[1:]]


def test_every_lesson_can_be_read_to_its_end_and_answered(course, teacher, asha):
    for id_, lesson in course.lessons.items():
        page = asha.phone.open(id_)
        for it, box in page.boxes.items():
            page.type(it, str(lesson.boxes[it].version_with(box["numbers"]).question.answer))
        verdicts = page.send(section=99)["news"]["verdicts"]
        assert [it[2] for it in verdicts.values()] == ["right"] * len(lesson.boxes)
        teacher.act("lesson", id_)
        assert lesson.sections[-1].title in teacher.view().table.text


def test_a_result_is_sent_only_once_it_is_predicted_and_not_held_or_is_shown(laptop, teacher, asha):
    def has_it(page):
        sent = page.phone.open(OWN).html, str(page.send(lacks=[PREDICTION]))
        [found] = {it in each for each in sent for it in ("by both radii", "straight at it")}
        return found

    ben = Phone(laptop).join("Ben")
    assert not has_it(asha)
    teacher.press("result", text="held")
    asha.predict(PREDICTION, "Less far than that")
    teacher.act("begin_period")
    asha, ben = asha.phone.join("Asha"), ben.phone.join("Ben")
    assert (has_it(asha), "by both radii" in teacher.view().text) == (False, False)
    assert [it.text for it in teacher.view().select(".tally tr")] == [
        "As far as the coin's centre0",
        "Less far than that1",
    ]
    teacher.press("result", text="shown")
    assert has_it(ben)


def test_no_built_in_result_is_in_a_page_before_its_prediction(course, asha):
    for id_, lesson in course.lessons.items():
        page = soup(asha.phone.open(id_).html)
        assert len(page.select("[data-gate]")) >= len(lesson.predictions) > 0
        left = {it.text.strip() for it in page.select("[data-gate]")}
        assert left <= {"", "Answer.", "This comes alive in a moment."}
        assert not page.select("[data-gate] img")


@pytest.mark.parametrize(
    ("entry", "why"),
    [
        ({"typed": "1" * 101}, "up to 100 characters"),
        ({"typed": 3}, "must be a str"),
        ({"exercise": "<b>"}, "letters, digits"),
        ({"given": "now"}, "finite number"),
        ({"numbers": {"v": [1]}}, "finite number"),
    ],
)
def test_a_refusal_says_why_and_stores_nothing(entry, why, teacher, asha):
    asha.type("impulse", "Neither").type("run-up", "1").unsent[-1] |= entry
    reply = asha.send()
    assert (reply["status"], why in reply["why"]) == (400, True)
    assert teacher.marks("total") == {"Asha": ""}


def test_with_names_hidden_each_pupil_keeps_their_number_as_others_join(laptop, teacher):
    for name in ("Zoë", "Asha", "Ben"):
        Phone(laptop).join(name)
    aliases = {it.text: it["data-alias"] for it in teacher.view().select(".name")}
    assert aliases == {"Zoë": "Pupil 1", "Asha": "Pupil 2", "Ben": "Pupil 3"}


def test_a_page_cannot_send_too_often(teacher, asha, monkeypatch):
    monkeypatch.setattr(live, "SENDS_A_SECOND", 1)
    assert 429 in [asha.send()["status"] for _ in range(20)]


def test_a_corrected_answer_is_marked_again_and_work_outlasts_its_lesson(tmp_path):
    def course(question, answer):
        ask = f'from carrom.lessons import Exercise\nExercise("q", "{question}", {answer})'
        write(tmp_path / "lessons" / "a.ipynb", text("**Predict.** Well?", id="p"), code(ask))
        return load_course(tmp_path / "lessons")

    with Laptop(tmp_path, course("How many?", 2)) as laptop:
        teacher, pages = Teacher(laptop), [Phone(laptop).join(it) for it in ("Asha", "Ben", "Dev")]
        teacher.act("lesson", "a")
        assert not pages[0].boxes  # which follows the prediction
        assert "How many?" in str([it.predict("p", "yes")["withheld"] for it in pages])
        pages = [it.phone.open("a") for it in pages]
        for page, typed in zip(pages, "12", strict=False):
            page.answer("q", typed)
        teacher.act("begin_period")
        assert [*teacher.marks("q").values()] == ["0", "1", ""]
        for question, answer in (("How many?", 1), ("Something else?", 5)):
            laptop.restart(course(question, answer))
            assert [*teacher.marks("q").values()] == ["1", "0", ""]
        laptop.restart(load_course())
        assert pages[2].type("q", "1").send()["is_stored"]
        assert [*teacher.marks("q", "prediction a p").values()] == ["1,yes", "0,yes", ",yes"]
        assert "For another question: 1" in str(teacher.view())
        assert re.search(
            "no longer on the server.*yes", teacher.view(period=pages[0].data["period"]).text, re.S
        )
        assert pages[0].phone.join("Asha").key == "1-ghost-spot"
        laptop.restart(course("How many?", 1))
        assert teacher.marks("q")["Dev"] == "1"
