"""The teacher's page, and what its script calls. A class's code is neither needed, nor enough."""

import asyncio
import io
import re
import time
from functools import partial
from itertools import chain
from pathlib import PurePosixPath

import tornado.web
from jupyter_server.auth.decorator import allow_unauthenticated

from carrom import _json
from carrom._classroom.actions import Actions, add_list, report
from carrom._classroom.classroom import Classroom
from carrom._classroom.gradebook import Gradebook
from carrom._classroom.handlers import InClass
from carrom._classroom.homework import add_homework
from carrom._classroom.records import Period
from carrom._classroom.teacher_view import View
from carrom._html.jinja import render
from carrom._json import field
from carrom._marking.hand_ins import File, hand_ins
from carrom._server import lessons
from carrom._values import instance, one_of, whole

LARGEST_UPLOAD = 300_000_000  # bytes
_ACTIONS = [name for name in vars(Actions) if not name.startswith("_")]
_TO_ANOTHER_CLASS = ("open_class", "add_class", "delete_class")


class _ForTheTeacher(InClass, lessons.JsonHandler):
    async def prepare(self) -> None:  # type: ignore[override]
        await super().prepare()
        if self.browser.try_key(self.get_query_argument("key", "")):
            self.redirect(self.request.path)  # the key must not stay on the projector
        elif not self.browser.is_the_teacher_s:
            self.set_status(403)
            await self.finish(render("for_the_teacher.html"))

    def period(self, id_: str) -> tuple[Classroom, Period] | None:
        held = chain(self.school.classes.values(), self.school.loose.values())
        return next(((it, it.periods[id_]) for it in held if id_ in it.periods), None)


class TeacherPage(_ForTheTeacher):
    @allow_unauthenticated
    def get(self) -> None:
        school, period = self.school, self.get_query_argument("period", "")
        classroom = school.classes.get(self.get_query_argument("class", "")) or school.current
        page = {"base": self.base_url, "class": classroom.record.id, "period": period}
        page |= {"largest": LARGEST_UPLOAD}  # type: ignore[dict-item]
        values = {"problems": self.course.problems, "database": school.database}
        self.write(render("teacher.html", page=page, **values))


class TeacherView(_ForTheTeacher):
    @allow_unauthenticated
    def post(self) -> None:
        """Does what the teacher asks, if anything, and gives the page's parts after that."""
        try:
            asked = _json.parse(self.request.body)
            id_ = instance("class", field(asked, "class"), str)
            act, on, text, past = (
                instance(it, asked.get(it, ""), str) for it in ("act", "on", "text", "period")
            )
            classroom, looked_at = self.school.classes.get(id_), self.period(past) if past else None
            if classroom is None or (past and not looked_at):
                return self.write({"go": f"{self.base_url}teacher"})
            actions = Actions(self.live, classroom, self.course)
            said = getattr(actions, one_of("act", act, _ACTIONS))(on, text) if act else None
            home = whole("home", asked.get("home", 0)) % len(self.live.homes)
            skip = whole("skip", asked.get("skip", 0))
            unfolded = instance("unfolded", asked.get("unfolded", []), list)
        except ValueError as error:
            return self.refuse(400, error)
        finally:
            self.school.database.flush()
        if act in _TO_ANOTHER_CLASS:
            return self.write(
                {"go": f"{self.base_url}teacher?class={self.school.teacher.class_id}"}
            )
        view = View(self.live, self.course, self.base_url, *(looked_at or (classroom, None)))
        parts = view.parts(home, skip, unfolded)
        self.write({"parts": parts, "said": said, "trouble": self.school.database.trouble})


@tornado.web.stream_request_body
class Upload(_ForTheTeacher):
    """The body is a line of JSON, with each file's name and size, and then the files."""

    content_type = "application/octet-stream"

    async def prepare(self) -> None:  # type: ignore[override]
        await super().prepare()
        self._body = io.BytesIO()
        if self.browser.is_the_teacher_s:
            self.request.connection.set_max_body_size(LARGEST_UPLOAD + 10**6)  # type: ignore[union-attr]

    def data_received(self, chunk: bytes) -> None:
        self._body.write(chunk)

    @allow_unauthenticated
    async def post(self, what: str) -> None:
        lines: list[str] = []
        try:
            self._body.seek(0)
            listed = instance("files", _json.parse(self._body.readline()), list)
            files = [(PurePosixPath(name), self._body.read(size)) for name, size in listed]
            if what == "homework":
                await self._homework([(path, partial(io.BytesIO, it)) for path, it in files], lines)
            elif len(files) == 1:
                lines.append(add_list(self.live, self._classroom(), files[0][1]))
            else:
                raise ValueError("Give one class list at a time")
        except (ValueError, TypeError) as error:
            return self.refuse(400, "\n".join([report(lines[:20]), str(error)]).strip())
        finally:
            self.school.database.flush()
        self.write({"said": report(lines)})

    def _classroom(self) -> Classroom:
        if (classroom := self.school.classes.get(self.get_query_argument("class"))) is None:
            raise ValueError("That class is no longer there")
        return classroom

    async def _homework(self, files: list[File], lines: list[str]) -> None:
        if not (found := await asyncio.to_thread(hand_ins, files, self.course, lines.append)):
            raise ValueError("There is no notebook there, and no file from a lesson's page")
        classroom = self._classroom()
        undo = add_homework(classroom, self.course, found, time.time(), lines.append)
        self.live.undo[classroom.record.id, "homework"] = undo


class MarksFile(_ForTheTeacher):
    @allow_unauthenticated
    async def get(self, are_clips: str | None, is_a_class: str | None, id_: str) -> None:
        if is_a_class and (classroom := self.school.classes.get(id_)):
            book, name = Gradebook(classroom, self.course), classroom.record.name
        elif not is_a_class and (found := self.period(id_)):
            book = Gradebook(found[0], self.course, found[1])
            name = f"{found[0].record.name} {found[1].began}"
        else:
            raise tornado.web.HTTPError(404)
        name = re.sub("[^A-Za-z0-9]+", "-", f"carrom {are_clips or ''}{name}").strip("-")
        self.set_header("Content-Type", "text/csv; charset=utf-8")
        self.set_header("Content-Disposition", f'attachment; filename="{name}.csv"')
        self.write(await asyncio.to_thread(book.tables_csv) if are_clips else book.csv())
