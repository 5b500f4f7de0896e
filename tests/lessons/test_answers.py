"""Exercises as teachers write them, and as a notebook keeps their answers."""

import io
import json
import re
import shutil
import sys
from pathlib import Path

import ipywidgets
import pytest

from carrom._pictures.labels import figure
from carrom._ui.runtime.lifetime import parts_of
from carrom.lessons import Exercise, ask, check, match
from carrom.lessons._contests import match as _match
from carrom.lessons._exercises import in_notebook
from carrom.lessons._exercises.answer_box import AnswerBox
from carrom.lessons._exercises.built_in import IN_A_BOX
from carrom.lessons._exercises.exercise import questions_of

SLIDE = Exercise(
    "slide",
    r"At {v} m/s, what is $\frac{v}{2} = \frac{{v}}{2}$, or {v:.2f} halved?",
    lambda v: v / 2,
    numbers={"v": range(2, 60)},
    slips={"That is {v}.": lambda v: v, "Is it always 2?": 2},
)


@pytest.fixture
def restart(tmp_path, monkeypatch):
    """A new kernel for 8.ipynb, in a folder."""

    def again(folder=tmp_path):
        folder.mkdir(exist_ok=True)
        monkeypatch.chdir(folder)
        monkeypatch.setenv("JPY_SESSION_NAME", "8.ipynb")
        in_notebook._kept.cache_clear()

    again()
    yield again
    in_notebook._kept.cache_clear()


@pytest.mark.parametrize(("answer", "mark"), [(100.9, "✓"), (99.1, "✓"), (101.1, "✗"), (98.9, "✗")])
def test_the_tolerance_is_one_per_cent_unless_given(answer, mark, capsys):
    Exercise("t", "?", 100).check(answer)
    assert capsys.readouterr().out.startswith(f"t: {mark}")


def test_numbers_fill_the_question_but_not_a_formula_s_own_braces():
    question = questions_of(SLIDE)[2]
    assert question.text == r"At 4 m/s, what is $\frac{v}{2} = \frac{4}{2}$, or 4.00 halved?"
    assert (question.answer, question.slips) == (2, {"That is {v}.": 4})
    verdict = question.verdict("4")
    assert (verdict.slip, verdict.sentence) == ("That is {v}.", "slide: ✗ That is 4.")


def test_a_student_s_numbers_are_their_own_and_stay(restart, tmp_path, capsys):
    def asked():
        SLIDE.check(None)
        return int(re.search(r"At (\d+)", capsys.readouterr().out)[1])

    found = []
    for name in "abcdefa":
        restart(tmp_path / name)
        found.append(asked())
    assert found[0] == found[-1] == asked()
    assert len(set(found)) > 1
    SLIDE.check(found[0] / 2)
    assert "✓" in capsys.readouterr().out


def test_a_choice_is_right_wrong_or_not_one_of_them(capsys):
    choices = ["The light disc", "The heavy disc", "Neither"]
    exercise = Exercise("q", "?", "Neither", choices=choices, slips={"Newton.": choices[0]})
    for answer in (" neither", choices[0], choices[1], "Both"):
        exercise.check(answer)
    said = [line[3:17].strip() for line in capsys.readouterr().out.splitlines()]
    assert said == ["✓ Correct.", "✗ Newton.", "✗ Not yet.", "not understood"]


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (lambda: Exercise("q", "?", "c", choices=["a", "b"]), "among the choices"),
        (lambda: Exercise("q", "?", "a", choices="ab"), "list of texts"),
        (lambda: Exercise("q", "?", "a", choices=["a", "a"]), "that differ"),
        (lambda: Exercise("q", "?", lambda v: v, numbers={"v": [1]}), "has no {v}"),
        (lambda: Exercise("q", "{v}", lambda u: u, numbers={"v": [1]}), "fails for"),
        (lambda: Exercise("q", "{v}", lambda v: 1 / v, numbers={"v": [1, 0]}), "'v': 0"),
        (lambda: Exercise("q", "{v}", 1, numbers={"v": []}), "a value for each"),
        (lambda: Exercise("q", "{v}", 1, numbers={"v": range(10**9)}), "at most 500"),
        (lambda: Exercise("q", "{v}", 1, numbers={"v": ["fast"]}), "finite number"),
        (lambda: Exercise("q", "?", float("nan")), "finite"),
        (lambda: Exercise("q", "Is $\theta$ 0?", 1), "lost a backslash"),
        (lambda: Exercise("q", "Which law?", "third"), "needs choices"),
        (lambda: Exercise("q", "{v}", 1, numbers={"v": [1]}, hint="{v:1dp}"), "1dp"),
        (lambda: ask("7a", numbers={"speed": 1}), "'mass', 'ux'"),
    ],
)
def test_a_mistake_in_an_exercise_is_named_at_once(make, why):
    with pytest.raises(ValueError, match=why):
        make()


@pytest.mark.parametrize(
    ("id_", "numbers", "answer"),
    [
        ("1b", {"x": 0, "y": 0, "spot_x": 1, "spot_y": 1}, "45"),
        ("5a", {"score": 22}, "4"),
        ("6a", {"speed": 0.5}, "0.15"),
        ("7c", {"ux": 3, "vy": 0, "other": 1}, "1.5"),
        ("9c", {"distance": 0.3}, "2"),
    ],
)
def test_a_built_in_exercise_is_worked_out_again_for_other_numbers(id_, numbers, answer):
    exercises = IN_A_BOX[id_], IN_A_BOX[id_].with_numbers(numbers)
    assert [questions_of(it)[0].verdict(answer).mark for it in exercises] == [0, 1]


def test_a_box_keeps_its_last_real_try_through_a_restart_and_a_move(restart, tmp_path):
    def box():
        found = AnswerBox(in_notebook.own_version(questions_of(SLIDE)), "")
        return found, next(it for it in parts_of(found) if isinstance(it, ipywidgets.Text))

    (tmp_path / "8.ipynb").write_text('{"cells": []}')
    first, field = box()
    field.value = right = str(first._question.answer)
    field.value = "no idea"
    assert "not understood" in str(first._result.content)
    assert first.record.output["data"]["text/plain"] == "slide: ✓ Correct."
    restart()
    assert box()[1].value == right
    restart(tmp_path / "elsewhere")
    Path("8.ipynb").write_text(json.dumps({"cells": [{"outputs": [first.record.output]}]}))
    assert (box()[0]._question, box()[1].value) == (first._question, right)


@pytest.mark.parametrize(("answer", "sign"), [(0, "✗"), (1.6e-19, "✓"), (1.7e-19, "✗")])
def test_a_tiny_answer_is_not_nothing(answer, sign, capsys):
    Exercise("t", "?", 1.6e-19).check(answer)
    assert capsys.readouterr().out.startswith(f"t: {sign}")


@pytest.mark.parametrize("right", [lambda x: x > 1, lambda x: "big" if x > 1 else "small"])
def test_a_function_may_give_a_bool_or_text(right, capsys):
    exercise = Exercise("t", "?", right, cases=[(0,), (2,)])
    exercise.check(right)
    exercise.check(lambda _: right(0))
    assert [line[3] for line in capsys.readouterr().out.splitlines()] == ["✓", "✗"]


def test_a_student_s_function_cannot_alter_the_cases(capsys):
    exercise = Exercise("t", "?", sum, cases=[([1, 2],)])
    for _ in range(2):
        exercise.check(lambda numbers: numbers.clear() or 0)
    assert capsys.readouterr().out.count("✗") == 2


def test_a_verdict_is_printed_in_any_encoding(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "ascii", write_through=True))
    check("8b", 99)
    assert sys.stdout.buffer.getvalue().startswith(b"8b: ")


@pytest.mark.usefixtures("restart")
def test_the_sample_of_typed_answers_opens():
    shutil.copy(Path(__file__).parents[1] / "samples/typed-v1.json", ".8.ipynb.answers")
    assert in_notebook.recall(questions_of(IN_A_BOX["8b"])[0]) == "3,7 cm"


def test_an_endless_bot_is_reported_and_stopped(monkeypatch, capsys):
    def endless(game):
        while True:
            pass

    monkeypatch.setattr(_match, "SLOW", 0.05)
    monkeypatch.setattr(_match, "TIME_LIMIT", 0.3)
    match(endless, "easy", boards=1)
    assert "Stopped at stroke" in capsys.readouterr().out


def test_figures_are_written_in_full_and_rounding_error_does_not_show():
    assert [figure(1000), figure(-0.5)] == ["1,000", "−0.5"]
    assert figure(0.125 + 1e-15) == figure(0.125 - 1e-15)
