"""Move, Swap and Sign out, with work that is still on a phone."""

import json

import pytest

from tests.classroom.people import OWN, PREDICTION, Phone

PREDICTED = f"prediction {OWN}.1"


def saved(page, tag=None):
    """The file that a page offers when it cannot send its work."""
    typed = {it["exercise"]: {"typed": it["typed"]} for it in page.unsent}
    work = {"format": "carrom-lesson", "version": 1, "predictions": {}, "drafts": {}}
    work |= {"answers": {"impulse": {"typed": "Neither"}} | typed, "unsent": page.unsent}
    data = {"format": "carrom-answers", "version": 1, "name": page.name}
    data |= {"id": tag or page.data["pupil"]["tag"], "lessons": {page.key: work}}
    return {"Asha carrom-answers.json": json.dumps(data).encode()}


def by_the_phone(page, _):
    assert page.send() == {"status": 200, "is_outdated": True, "is_stored": True}


def by_a_file(page, teacher):
    assert "is class work" in teacher.upload("homework", saved(page))["said"]


def by_both(page, teacher):
    by_a_file(page, teacher)
    by_the_phone(page, teacher)


def move(teacher, name, to, act="move"):
    return teacher.post(act, teacher.id_of(name), teacher.id_of(to))["said"]


@pytest.fixture
def ben(teacher, asha):
    """He has taken Asha's name."""
    teacher.act("add_list", "", "Ben")
    return asha


def test_the_name_s_own_work_stays_and_so_do_its_phones(laptop, teacher, asha):
    asha.answer("run-up", "0.363")
    asha.type("impulse", "Neither")
    teacher.act("begin_period")
    teacher.act("add_list", "", "Dev")
    asha.phone.join("Asha").type("run-up", "9").predict(PREDICTION, "Less far than that")
    assert "press Sign out" in move(teacher, "Asha", "Dev")
    by_the_phone(asha, teacher)
    marks = teacher.marks("run-up", "impulse", PREDICTED)
    assert marks == {"Asha": "1,1,", "Dev": "0,,Less far than that"}
    assert Phone(laptop).knock(name="Asha")[0] == 409
    assert "Who is working now?" in asha.phone.text("/voila/render/1-the-board.ipynb")
    asha.phone.join("Asha").predict(PREDICTION, "Asha's own")
    move(teacher, "Asha", "Dev", "swap")
    assert teacher.marks("run-up", PREDICTED) == {
        "Asha": "0,Less far than that",
        "Dev": ",Asha's own",
    }
    teacher.press("sign_out", "Asha")
    by_the_phone(asha.type("run-up", "0.363"), teacher)
    assert teacher.marks("run-up") == {"Asha": "0", "Asha (signed out)": "1", "Dev": ""}


@pytest.mark.parametrize("deliver", [by_the_phone, by_a_file, by_both])
def test_unsent_work_follows_a_move(deliver, laptop, teacher, ben):
    ben.answer("impulse", "Neither")
    ben.type("slide", f"{ben.boxes['slide']['numbers']['v'] ** 2 / 1.57:.4f}")
    assert "Sign out" not in move(teacher, "Asha", "Ben")
    assert teacher.marks("total", period=ben.data["period"]) == {"Ben": "1"}
    Phone(laptop).join("Asha").answer("slide", "9")
    laptop.restart()
    deliver(ben, teacher)
    assert teacher.marks("impulse", "slide", "slide tries") == {"Asha": ",0,1", "Ben": "1,1,1"}


def test_unsent_work_follows_a_move_that_is_put_right(teacher, ben):
    teacher.act("add_list", "", "Chitra")
    ben.type("run-up", "0.363")
    move(teacher, "Asha", "Chitra")
    move(teacher, "Chitra", "Ben")
    by_the_phone(ben, teacher)
    assert teacher.marks("run-up") == {"Asha": "", "Ben": "1", "Chitra": ""}


def test_after_a_swap_each_chooses_again_and_sees_only_their_own(laptop, teacher, ben):
    asha = Phone(laptop).join("Ben")
    for page, typed in ((ben, "0.3631"), (asha, "5.4321")):
        page.answer("run-up", typed)
    move(teacher, "Asha", "Ben", "swap")
    by_the_phone(ben.type("run-up", "0.3632"), teacher)
    by_the_phone(asha, teacher)
    assert "Your teacher asks who you are" in asha.phone.text("/chalk")
    own = [
        it.phone.join(name).data["news"]["verdicts"] for it, name in ((ben, "Ben"), (asha, "Asha"))
    ]
    assert "Your teacher asks who you are" not in asha.phone.text("/chalk")
    assert [it["run-up"][0] for it in own] == ["0.3632", "5.4321"]
    assert teacher.marks("run-up", "run-up tries") == {"Asha": "0,1", "Ben": "1,2"}


@pytest.mark.parametrize("deliver", [by_the_phone, by_a_file, by_both])
def test_a_signed_out_phone_s_work_has_its_own_row_until_it_is_merged(deliver, teacher, asha):
    teacher.press("start_quiz")
    quiz = asha.phone.join("Asha").type("run-up", "0.363")
    teacher.press("sign_out", "Asha")
    assert asha.phone.join("Asha").data["pupil"]["id"] != asha.data["pupil"]["id"]
    deliver(quiz, teacher)
    teacher.press("close_quiz")
    assert teacher.marks("quiz 1 run-up") == {"Asha": "", "Asha (signed out)": "1"}
    teacher.act("merge", teacher.id_of("(signed out)"), asha.data["pupil"]["id"])
    assert teacher.marks("quiz 1 run-up", "quiz 1 run-up tries") == {"Asha": "1,1"}


def test_what_was_stored_before_a_sign_out_makes_no_row_and_no_other_phone_can(
    laptop, teacher, asha
):
    unsent = asha.type("run-up", "0.363").note("Far", prediction=PREDICTION).unsent
    asha.send()
    teacher.press("sign_out", "Asha")
    asha.unsent = unsent  # the reply was lost
    by_the_phone(asha, teacher)
    asha.phone = Phone(laptop).join("Asha").phone
    assert asha.type("run-up", "9").send()["status"] == 403
    assert teacher.marks("run-up") == {"Asha": "1"}


def test_the_teacher_is_told_of_answers_to_another_class_s_quiz(teacher, asha):
    teacher.press("start_quiz")
    quiz = asha.phone.join("Asha").type("run-up", "0.363")
    assert "answers to a quiz" in teacher.upload("homework", saved(quiz, "another"))["said"]
    assert "answers to a quiz" not in teacher.upload("homework", saved(quiz))["said"]


@pytest.mark.parametrize("act", ["merge", "remove", "move"])
def test_each_signed_out_phone_has_its_own_row(act, laptop, teacher, ben):
    (phone := Phone(laptop)).knock(name="Asha")
    teacher.press("let_in")
    asha, unsent = phone.join("Asha").type("run-up", "0.363"), ben.type("run-up", "9").unsent
    teacher.press("sign_out", "Asha")
    by_the_phone(ben, teacher)
    assert Phone(laptop).knock(name="Asha (signed out)")[0] == 409
    teacher.act(act, teacher.id_of("(signed out)"), teacher.id_of("Ben"))
    ben.unsent = unsent  # the reply was lost
    for page in (asha, ben):
        by_the_phone(page, teacher)
    marks = {name: it for name, it in teacher.marks("run-up").items() if it}
    assert marks.pop("Ben", None) == (None if act == "remove" else "0")
    assert [(name[:17], it) for name, it in marks.items()] == [("Asha (signed out)", "1")]


def test_a_file_of_class_work_is_no_homework_and_so_moves_with_the_rest(teacher, ben):
    file = saved(ben.type("run-up", "0.363"))
    ben.answer("run-up", "9")
    assert "adds nothing" in teacher.upload("homework", file)["said"]
    move(teacher, "Asha", "Ben")
    assert teacher.marks("run-up", "run-up tries") == {"Asha": ",", "Ben": "0,2"}
