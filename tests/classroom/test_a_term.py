"""A seeded state machine: whatever happens in a term, each mark follows from what its pupil typed.

It knows the right answers and the manual's rules, and asks the server only what a page can.
"""

import random
import sqlite3
from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass

import pytest

from tests.classroom.people import OWN, Page, Phone

NAMES, EXERCISES = ["Asha", "Ben", "Chitra"], ["run-up", "slide"]


@dataclass(eq=False)
class Quiz:
    id: str
    state: str = "open"


@dataclass
class Answer:
    page: Page
    quiz: Quiz | None
    exercise: str
    typed: str
    mark: int | None
    counts: bool
    has_arrived: bool = False


class Term:
    def __init__(self, laptop, teacher, seed):
        self.laptop, self.teacher, self.chance = laptop, teacher, random.Random(seed)
        self.phones, self.code = [Phone(laptop) for _ in range(3)], "chalk"
        self.tabs, self.answers, self.quizzes = [], [], []
        self.passes = defaultdict(set)  # the phones that each row has been let in on
        self.row, self.removed = {name: name for name in NAMES}, set()
        self.owner = {}  # by tab: whose its work is
        self.everyone_joins()
        self.first_period = self.period = self.tabs[0].data["period"]

    def step(self):
        weights = {self.answer: 30, self.wake: 8, self.join: 4, self.move_the_quiz_on: 3}
        weights |= {
            self.kill: 3,
            self.next_period: 1,
            self.remove_or_bring_back: 1,
            self.merge: 0.5,
            self.swap: 1.5,
        }
        if self.quizzes and self.quizzes[-1].state == "closed":
            weights[self.move_the_quiz_on] = 12
        self.chance.choices(list(weights), list(weights.values()))[0]()

    def everyone_joins(self):
        for phone, name in zip((0, 0, 1), NAMES, strict=True):
            self.join(self.phones[phone], name)

    def join(self, phone=None, name=None):
        phone, name = phone or self.chance.choice(self.phones), name or self.chance.choice(NAMES)
        if (row := self.row[name]) in self.removed:
            return
        status, html = phone.knock(f"/{self.code}", name=name)
        assert status == (409 if self.passes[row] and phone not in self.passes[row] else 200)
        if status == 409:
            self.teacher.press("let_in")
            html = phone.knock(f"/{self.code}", name=name)[1]
        self.passes[row].add(phone)
        self.tabs.append(page := Page(phone, html))
        self.owner[page], self.period = row, page.data["period"]
        assert page.name == row

    def quiz_on(self, page):
        return next((it for it in self.quizzes if page.key == f"quiz/{it.id}"), None)

    def answer(self):
        page, id_ = self.chance.choice(self.tabs[-6:]), self.chance.choice(EXERCISES)
        if id_ in page.boxes:
            v, mark = page.boxes[id_]["numbers"].get("v"), self.chance.choice([1, 1, 0, 0, None])
            typed = {1: f"{v**2 / 1.57:.4f}" if v else "0.363", 0: "7", None: "eh?"}[mark]
            quiz = self.quiz_on(page.type(id_, typed))
            self.answers.append(
                Answer(page, quiz, id_, typed, mark, not quiz or quiz.state == "open")
            )
            if self.chance.random() < 0.4:
                self.deliver(page)

    def waiting(self):
        return self.chance.choice([it for it in self.tabs if it.unsent] or self.tabs)

    def wake(self):
        unsent = (page := self.waiting()).unsent
        self.deliver(page, is_open=self.chance.random() < 0.5)
        if self.chance.random() < 0.4:  # the reply is lost
            page.unsent = unsent

    def deliver(self, page, is_open=True):
        reply, quiz = page.send(is_open), self.quiz_on(page)
        assert reply["is_stored"]
        for it in (it for it in self.answers if it.page is page and not it.has_arrived):
            it.has_arrived, it.counts = True, it.counts and not (quiz and quiz.state == "released")
        verdicts = reply.get("news", {}).get("verdicts", {})
        if any(it.state != "released" for it in ([quiz] if quiz else self.quizzes)):
            assert not {it[2] for it in verdicts.values()} & {"right", "wrong"}
        elif not quiz and "run-up" in verdicts:
            assert verdicts["run-up"][0] == self.counting(page.name, None, "run-up")[-1].typed

    def next_period(self):
        self.teacher.act("begin_period")
        self.code += "x"
        self.teacher.act("change_code", "", self.code)
        self.everyone_joins()

    def kill(self):
        """What is sent while the file is locked dies with the server, and must be sent again."""
        with closing(sqlite3.connect(self.laptop.path)) as other:
            other.execute("BEGIN EXCLUSIVE")
            self.waiting().send(is_open=False)
            self.laptop.restart()
        self.teacher.act()

    def move_the_quiz_on(self):
        quiz = self.quizzes[-1] if self.quizzes else None
        if quiz and quiz.state != "released":
            act, quiz.state = (
                ("close", "closed") if quiz.state == "open" else ("release", "released")
            )
            self.teacher.act(f"{act}_quiz", quiz.id)
            if act == "release":
                self.teacher.act("lesson", OWN)
                self.everyone_joins()
        else:
            self.teacher.act("start_quiz", OWN)
            self.quizzes.append(Quiz(self.teacher.button("close_quiz")["value"]))
            self.everyone_joins()

    def remove_or_bring_back(self):
        name = next(iter(self.removed), None) or self.row[self.chance.choice(NAMES)]
        self.teacher.act("restore" if self.removed else "remove", self.id_of(name))
        self.removed ^= {name}

    def merge(self):
        if self.row["Chitra"] == "Chitra" and not self.removed:
            self.teacher.act("merge", self.id_of("Chitra"), self.id_of("Ben"))
            self.row["Chitra"] = "Ben"
            self.passes["Ben"] |= self.passes["Chitra"]

    def swap(self):
        """Each had taken the other's name, on every tab of this period."""
        if not self.removed:
            self.teacher.act("swap", self.id_of("Asha"), self.id_of("Ben"))
            for tab in (it for it in self.tabs if it.data["period"] == self.period):
                row = self.row[self.owner[tab]]
                self.owner[tab] = {"Asha": "Ben", "Ben": "Asha"}.get(row, row)
            if self.period == self.first_period:
                del self.passes["Asha"], self.passes["Ben"]
            self.everyone_joins()

    def id_of(self, name):
        return next(it.data["pupil"]["id"] for it in self.tabs if it.name == name)

    def counting(self, name, quiz, exercise):
        own = (
            it for it in self.answers if self.row[self.owner[it.page]] == name and it.quiz is quiz
        )
        return [it for it in own if it.exercise == exercise and it.has_arrived and it.counts]

    def check_every_mark(self):
        rows = self.teacher.rows()
        assert rows.keys() == set(self.row.values()) - self.removed
        sheets = {"": None} | {f"quiz {n} ": it for n, it in enumerate(self.quizzes, 1)}
        for name, row in rows.items():
            for prefix, quiz in sheets.items():
                for id_ in EXERCISES:
                    marks = [
                        it.mark for it in self.counting(name, quiz, id_) if it.mark is not None
                    ]
                    found = row[prefix + id_], int(row[f"{prefix}{id_} tries"] or 0)
                    assert found == (str(marks[-1]) if marks else "", len(marks))


@pytest.mark.parametrize("seed", range(8))
def test_every_mark_follows_from_what_its_pupil_typed(seed, laptop, teacher):
    term = Term(laptop, teacher, seed)
    for _ in range(200):
        term.step()
        term.check_every_mark()
    for tab in term.tabs:
        term.deliver(tab, is_open=False)
    laptop.restart()
    term.check_every_mark()
    assert sum(it.counts for it in term.answers) > 20
