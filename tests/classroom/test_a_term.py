"""A seeded state machine: whatever happens in a term, each mark follows from what its pupil typed.

It knows the right answers, and the manual's rules, and asks the server nothing but what a page can.
"""

import shutil
import sqlite3
import tempfile
from collections import defaultdict
from pathlib import Path

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.classroom.people import OWN, Laptop, Page, Phone, Teacher

NAMES, EXERCISES = ["Asha", "Ben", "Chitra"], ["run-up", "slide"]
phones, names = st.integers(0, 2), st.sampled_from(NAMES)
some = st.integers(0, 99)


def typed_for(page, exercise, mark):
    v = page.boxes[exercise]["numbers"].get("v")
    return {1: f"{v**2 / 1.57:.4f}" if v else "0.363", 0: "7", None: "eh?"}[mark]


class Term(RuleBasedStateMachine):
    def __init__(self, course):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.laptop = Laptop(self.folder, course)
        self.teacher, self.code = Teacher(self.laptop), "chalk"
        self.teacher.act("lesson", OWN)
        self.phones, self.tabs = [Phone(self.laptop) for _ in range(3)], []
        self.passes = defaultdict(set)  # the phones that each name has been let in on
        self.owner, self.removed = {}, set()  # whose row each name has
        self.typed = []  # a dict for each answer, in order
        self.quizzes = []  # each one's key, id and state

    def teardown(self):
        for tab in self.tabs:
            self.deliver(tab, is_open=False)
        self.every_mark_is_right()
        self.laptop.__exit__()
        shutil.rmtree(self.folder)

    @initialize()
    def two_share_a_phone(self):
        for phone, name in zip((0, 0, 1), NAMES, strict=True):
            self.join(phone, name)

    @rule(phone=phones, name=names)
    def join(self, phone, name):
        if (row := self.owner.setdefault(name, name)) in self.removed:
            return
        known = {it for each, its in self.owner.items() if its == row for it in self.passes[each]}
        status, html = self.phones[phone].knock(f"/{self.code}", name=name)
        assert status == (409 if known and phone not in known else 200)
        if status == 409:
            self.teacher.press("let_in")
            html = self.phones[phone].knock(f"/{self.code}", name=name)[1]
        self.passes[row].add(phone)
        self.tabs.append(page := Page(self.phones[phone], html))
        assert page.name == row

    @rule(
        tab=some,
        exercise=st.sampled_from(EXERCISES),
        mark=st.sampled_from([1, 0, None]),
        is_online=st.booleans(),
    )
    def answer(self, tab, exercise, mark, is_online):
        page = self.tabs[-1 - tab % min(len(self.tabs), 4)]
        if exercise in page.boxes:
            page.type(exercise, typed_for(page, exercise, mark))
            quiz = next((it for it in self.quizzes if it["key"] == page.key), None)
            self.typed.append(
                {"page": page, "exercise": exercise, "mark": mark, "has_arrived": False}
                | {"counts": not quiz or quiz["state"] == "open", "quiz": quiz}
            )
            if is_online:
                self.deliver(page)

    @rule(tab=some, is_open=st.booleans(), is_reply_lost=st.booleans())
    def wake(self, tab, is_open, is_reply_lost):
        page = self.tabs[tab % len(self.tabs)]
        unsent = page.unsent
        self.deliver(page, is_open)
        page.unsent = unsent if is_reply_lost else page.unsent

    def deliver(self, page, is_open=True):
        reply = page.send(is_open)
        assert reply["is_stored"]
        for it in (it for it in self.typed if it["page"] is page and not it["has_arrived"]):
            it["has_arrived"] = True
            it["counts"] &= not (it["quiz"] and it["quiz"]["state"] == "released")
        secret = any(it["state"] != "released" for it in self.quizzes)
        quiz = next((it for it in self.quizzes if it["key"] == page.key), None)
        if quiz["state"] != "released" if quiz else secret:
            outcomes = {it[2] for it in reply.get("news", {}).get("verdicts", {}).values()}
            assert not outcomes & {"right", "wrong"}

    @rule()
    def begin_a_period_with_a_new_code(self):
        self.teacher.act("begin_period")
        self.code += "x"
        self.teacher.act("change_code", "", self.code)

    @rule(tab=some, is_locked=st.booleans())
    def kill(self, tab, is_locked):
        """What is sent while the file is locked dies with the server, and must be sent again."""
        other = sqlite3.connect(self.laptop.path)
        if is_locked:
            other.execute("BEGIN EXCLUSIVE")
            self.tabs[tab % len(self.tabs)].send(is_open=False)
        self.laptop.restart()
        other.close()
        self.teacher.act()

    @rule()
    def move_the_quiz_on(self):
        quiz = self.quizzes[-1] if self.quizzes else {"state": "released"}
        if quiz["state"] == "released":
            self.teacher.act("start_quiz", OWN)
            id_ = self.teacher.button("close_quiz")["value"]
            self.quizzes.append({"id": id_, "key": f"quiz/{id_}", "state": "open"})
            self.two_share_a_phone()
        else:
            act, quiz["state"] = (
                ("close", "closed") if quiz["state"] == "open" else ("release", "released")
            )
            self.teacher.act(f"{act}_quiz", quiz["id"])

    @rule(name=names)
    def remove_or_bring_back(self, name):
        if self.owner[name] == name:
            self.teacher.act("restore" if name in self.removed else "remove", self.id_of(name))
            self.removed ^= {name}

    @precondition(lambda self: self.owner.get("Chitra") == "Chitra" and not self.removed)
    @rule()
    def merge(self):
        self.teacher.act("merge", self.id_of("Chitra"), self.id_of("Ben"))
        self.owner["Chitra"] = "Ben"

    def id_of(self, name):
        return next(it.data["pupil"]["id"] for it in self.tabs if it.name == name)

    @invariant()
    def every_mark_is_right(self):
        rows = self.teacher.rows()
        assert rows.keys() == set(self.owner.values()) - self.removed
        sheets = {"": None} | {f"quiz {n} ": it for n, it in enumerate(self.quizzes, 1)}
        for name, row in rows.items():
            own = [it for it in self.typed if self.owner[it["page"].name] == name]
            own = [
                it for it in own if it["has_arrived"] and it["counts"] and it["mark"] is not None
            ]
            for prefix, quiz in sheets.items():
                for id_ in EXERCISES:
                    marks = [
                        it["mark"] for it in own if it["exercise"] == id_ and it["quiz"] is quiz
                    ]
                    found = row[prefix + id_], int(row[f"{prefix}{id_} tries"] or 0)
                    assert found == (str(marks[-1]) if marks else "", len(marks))


def test_every_mark_follows_from_what_its_pupil_typed(course):
    quick = settings(
        max_examples=30,
        stateful_step_count=50,
        deadline=None,
        derandomize=True,
        database=None,
        phases=[Phase.generate],  # shrinking a term takes minutes
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(lambda: Term(course), settings=quick)
