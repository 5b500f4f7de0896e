"""A class's routes. A pupil is known by one cookie, and the teacher by another."""

import re
import secrets
import sqlite3
import time
from collections import defaultdict
from dataclasses import dataclass, field, replace
from urllib.parse import quote

import tornado.web
from jupyter_server.auth.decorator import allow_unauthenticated

from carrom import _json
from carrom._classroom import teacher_page
from carrom._classroom.period import HELD, SHOWN, Pupil
from carrom._classroom.store import Classroom
from carrom._course.lesson import Lesson
from carrom._html.jinja import render
from carrom._json import Data
from carrom._rooms.limits import LONGEST_NAME, Rate
from carrom._server import lessons
from carrom._server.sent_work import SentWork
from carrom._server.server import LESSON_PAGE, Route
from carrom._ui.runtime.scheduler import log
from carrom._values import one_of
from carrom.lessons._in_a_page import for_the_page

JOINS_A_MINUTE, SENDS_A_SECOND = 120, 5  # from one address, and from one pupil
_HERE_SECONDS = 10  # a page in view reports every three
_COOKIE_DAYS = 30


@dataclass
class _Live:
    """What is known of the class only while the server runs."""

    classroom: Classroom
    seen: dict[str, tuple[float, str]] = field(default_factory=dict)  # when, and in which lesson
    joins: dict[str, Rate] = field(
        default_factory=lambda: defaultdict(lambda: Rate(JOINS_A_MINUTE, 60))
    )
    sends: dict[str, Rate] = field(
        default_factory=lambda: defaultdict(lambda: Rate(SENDS_A_SECOND, 1))
    )

    def lessons_open(self) -> dict[str, str]:
        """By the id of each pupil who is here."""
        now = time.monotonic()
        return {id_: lesson for id_, (at, lesson) in self.seen.items() if now - at < _HERE_SECONDS}


class _InClass(lessons.CourseHandler):
    def initialize(self, live: _Live) -> None:
        self.live, self.classroom = live, live.classroom

    def _cookie(self, whose: str) -> str:
        """Cookies are shared among a host's ports, so each class names its own."""
        return f"carrom-{whose}-{self.classroom.token.encode().hex()[:8]}"

    def remember(self, whose: str, secret: str) -> None:
        options: Data = {"httponly": True, "samesite": "Lax", "expires_days": _COOKIE_DAYS}
        self.set_cookie(self._cookie(whose), secret, path=self.base_url, **options)

    @property
    def pupil(self) -> Pupil | None:
        return self.classroom.pupil_with(self.get_cookie(self._cookie("pupil"), ""))

    def is_the_key(self, key: str) -> bool:
        return secrets.compare_digest(key.encode(), self.classroom.teacher_key.encode())

    @property
    def is_teacher(self) -> bool:
        return self.is_the_key(self.get_cookie(self._cookie("teacher"), ""))

    @property
    def chosen(self) -> Lesson:
        return self.classroom.period.lesson_in(self.course)

    @property
    def chosen_url(self) -> str:
        return self.address(f"{self.chosen.id}.ipynb")

    def news(self, lesson: Lesson) -> Data:
        news: Data = {"results": dict(self.classroom.period.results)}
        if lesson is not self.chosen:
            news["moved"] = {"title": self.chosen.title, "url": self.chosen_url}
        return news


class ShortLink(_InClass):
    @allow_unauthenticated
    def get(self) -> None:
        self.redirect(f"{self.base_url}join?token={quote(self.classroom.token)}")


class Join(_InClass):
    @tornado.web.authenticated
    def get(self) -> None:
        if self.pupil:
            self.redirect(self.chosen_url)
        else:
            self._ask()

    @tornado.web.authenticated
    def post(self) -> None:
        try:
            if not self.live.joins[str(self.request.remote_ip)].allows(time.monotonic()):
                raise ValueError("Too many are joining at once. Wait a minute.")
            if not self.pupil:
                self.remember("pupil", self.classroom.join(self.get_body_argument("name", "")))
        except (ValueError, sqlite3.Error) as error:
            self.set_status(400)
            self._ask(str(error), self.get_body_argument("name", "")[:100])
        else:
            self.redirect(self.chosen_url, status=303)

    def _ask(self, trouble: str = "", typed: str = "") -> None:
        xsrf = self.xsrf_token.decode()
        self.write(render("join.html", trouble=trouble, typed=typed, xsrf=xsrf, most=LONGEST_NAME))


class LessonPage(_InClass, lessons.LessonPage):
    @tornado.web.authenticated
    def get(self, id_: str) -> None:
        if (pupil := self.pupil) and id_ not in self.course.lessons:
            self.redirect(self.chosen_url)
        elif pupil:
            lesson = self.lesson(id_)
            page = {"pupil": {"id": pupil.id, "name": pupil.name}, "news": self.news(lesson)}
            self.show(lesson, page, pupil.versions(lesson))
        elif self.is_teacher:
            self.show(self.lesson(id_), {})
        else:
            self.redirect(f"{self.base_url}join")


class Check(_InClass, lessons.Check):
    """Takes a pupil's work, and gives back the verdicts, what is kept, and the teacher's news."""

    def take(self, sent: SentWork) -> None:
        if (pupil := self.pupil) is None:
            if self.is_teacher:  # who is trying the lesson out
                return super().take(sent)
            return self.refuse(403, "join the class first")
        if not self.live.sends[pupil.id].allows(now := time.monotonic()):
            return self.refuse(429, "it was sent too often. Wait a moment")
        lesson, versions = sent.lesson, pupil.versions(sent.lesson)
        self.live.seen[pupil.id] = now, lesson.id
        work = pupil.work(lesson.id).updated(sent, versions)
        try:
            if work != pupil.lessons.get(lesson.id):
                self.classroom.keep_pupil(pupil.with_work(lesson.id, work))
        except sqlite3.Error as error:
            log.error("Carrom cannot store a pupil's work: %s", error)
            return self.refuse(503, "the server could not store it. Tell your teacher")
        kept = filter(None, (work.verdict_on(*it) for it in versions.items()))
        latest = (tries[-1] for tries in sent.verdicts(versions).values())
        verdicts = for_the_page([*kept, *(it for it in latest if it.mark is None)])
        self.write(
            {"verdicts": verdicts, "predictions": work.predictions, "news": self.news(lesson)}
        )


class _ForTheTeacher(_InClass, lessons.JsonHandler):
    """The class's token is neither needed here, nor enough."""

    async def prepare(self) -> None:  # type: ignore[override]
        await super().prepare()
        self.set_header("Cache-Control", "no-store")
        if self.is_the_key(key := self.get_query_argument("key", "")):
            self.remember("teacher", key)
            self.redirect(self.request.path)  # the key must not stay on the projector
        elif not self.is_teacher:
            self.set_status(403)
            await self.finish(render("for_the_teacher.html"))


class Teacher(_ForTheTeacher):
    @allow_unauthenticated
    def get(self) -> None:
        self.write(render("teacher.html", base_url=self.base_url, problems=self.course.problems))


class TeacherView(_ForTheTeacher):
    @allow_unauthenticated
    def post(self) -> None:
        """Does what the teacher asks, if anything, and gives the page's parts after that."""
        try:
            asked = _json.parse(self.request.body)
            self._act(_json.field(asked, "act"), _json.field(asked, "on"))
            home = one_of("home", _json.field(asked, "home"), range(len(self.classroom.homes)))
        except (ValueError, sqlite3.Error) as error:
            return self.refuse(400, error)
        is_anonymous, here = asked.get("anonymous") is True, self.live.lessons_open()
        view = teacher_page.View(self.classroom, self.course, here, is_anonymous)
        self.write(view.parts(home, self.base_url, self.chosen_url))

    def _act(self, act: object, on: object) -> None:
        classroom, period = self.classroom, self.classroom.period
        match one_of("act", act, ("", "lesson", HELD, SHOWN, "remove", "begin", "delete")):
            case "lesson":
                classroom.keep_period(
                    replace(period, lesson=one_of("lesson", on, self.course.lessons))
                )
            case "held" | "shown" as state:
                id_ = one_of("prediction", on, self.chosen.predictions)
                classroom.keep_period(replace(period, results={**period.results, id_: state}))
            case "remove":
                pupils = {pupil.id: pupil for pupil in classroom.pupils_of(period)}
                classroom.remove(pupils[one_of("pupil", on, pupils)])
            case "begin":
                classroom.begin_period()
            case "delete":
                classroom.delete_period(classroom.periods[one_of("period", on, classroom.periods)])


class MarksFile(_ForTheTeacher):
    @allow_unauthenticated
    def get(self, id_: str) -> None:
        if (period := self.classroom.periods.get(id_)) is None:
            raise tornado.web.HTTPError(404)
        name = re.sub(r"\D+", "-", period.began)
        self.set_header("Content-Type", "text/csv; charset=utf-8")
        self.set_header("Content-Disposition", f'attachment; filename="carrom-{name}.csv"')
        self.write(teacher_page.marks(self.course, self.classroom.pupils_of(period)))


def class_routes(classroom: Classroom) -> list[Route]:
    routes = {
        "join": Join,
        LESSON_PAGE: LessonPage,
        "lessons/check": Check,
        "teacher": Teacher,
        "teacher/view": TeacherView,
        r"teacher/(\w+)\.csv": MarksFile,
        # A phone's keyboard may give the short address a capital, and a sentence a full stop.
        rf"(?i:{re.escape(quote(classroom.token, safe=''))})[./]?": ShortLink,
    }
    live = _Live(classroom)
    return [(route, handler, {"live": live}) for route, handler in routes.items()]
