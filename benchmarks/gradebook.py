"""How the teacher's page and `carrom mark` grow: python -m benchmarks.gradebook"""

import contextlib
import io
import itertools
import statistics
import string
import tempfile
import time
from pathlib import Path

from carrom._classroom.answers import Entry, receive
from carrom._classroom.school import School
from carrom._course.course import load_course
from carrom._marking.mark import mark
from tests.classroom.people import Laptop, Teacher
from tests.classroom.stored import periods_of_version_1, stored
from tests.marking.hand_ins import hand_in

PUPILS, PERIODS, STUDENTS = 35, (10, 1000), (300, 3000)


def seconds(function):
    started = time.perf_counter()
    function()
    return time.perf_counter() - started


def from_the_third_release(path, course, periods):
    stored(periods_of_version_1(periods, PUPILS), path)


def in_one_class(path, course, periods):
    """Each pupil comes to every period, and has answered the whole course."""
    school = School(path)
    classroom = school.current
    pupils = [classroom.add(f"Pupil {n}") for n in range(PUPILS)]
    for pupil, lesson in itertools.product(pupils, course.lessons.values()):
        entries = [Entry.read({"exercise": it, "typed": "1"}) for it in lesson.boxes]
        receive(classroom, course, pupil.sender, lesson.id, entries, time.time())
    for _ in range(periods):
        classroom.begin_period()
        for pupil in pupils:
            classroom.note_present(pupil)
    school.database.flush()


def refreshes(course, store):
    """Taking turns, so that a busy moment falls on both."""
    with contextlib.ExitStack() as stack:
        teachers = []
        for periods in PERIODS:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            store(folder / "class.sqlite", course, periods)
            started = time.perf_counter()
            teachers.append(Teacher(stack.enter_context(Laptop(folder, course))))
            print(f"  {periods} periods open in {time.perf_counter() - started:.1f} s")
        for unfolded in ([], ["gradebook", "list"]):
            times = [
                [seconds(lambda it=it, u=unfolded: it.post(unfolded=u)) for it in teachers]
                for _ in range(50)
            ]
            few, many = map(statistics.median, zip(*times, strict=True))
            print(f"  a refresh {unfolded}: {few:.4f} and {many:.4f} s, {many / few:.2f}×")


def marking(course, students, has_a_roster):
    letters = itertools.product(string.ascii_lowercase, repeat=3)
    names = [
        f"Student {''.join(it)}{n % 7 * 'z'}"
        for n, it in zip(range(students), letters, strict=False)
    ]
    with tempfile.TemporaryDirectory() as home:
        folder, roster = Path(home, "in"), Path(home, "list.txt")
        roster.write_text("\n".join(f"{n},{it}" for n, it in enumerate(names, 1)))
        for n, name in enumerate(names):
            for lesson in ("1-ghost-spot", "2-collisions"):
                hand_in(
                    folder / f"9{'ABC'[n % 3]}" / name / f"{lesson}.ipynb",
                    f"{lesson[0]}a: ✓ Correct.",
                )
        with contextlib.redirect_stderr(io.StringIO()):
            taken = seconds(
                lambda: mark(
                    course, folder, Path(home, "out.csv"), roster if has_a_roster else None
                )
            )
        assert len(Path(home, "out.csv").read_bytes().splitlines()) == students + 1
        return taken


def main():
    course = load_course()
    for store in (from_the_third_release, in_one_class):
        print(store.__name__.replace("_", " "))
        refreshes(course, store)
    for has_a_roster in (False, True):
        few, many = (marking(course, it, has_a_roster) for it in STUDENTS)
        print(f"{STUDENTS}, roster {has_a_roster}: {few:.2f} and {many:.2f} s, {many / few:.1f}×")


if __name__ == "__main__":
    main()
