"""`carrom class`: the server, with a class's routes."""

import sqlite3

from carrom._classroom.handlers import class_routes
from carrom._classroom.store import Classroom
from carrom._course.course import Course
from carrom._server.server import Options, addresses, data_file, run_server


def serve_class(course: Course, options: Options) -> None:
    path = data_file("class", options.port)
    try:
        classroom = Classroom(path, options.token)
        for pupil in classroom.pupils_of(classroom.period):
            if (checked := pupil.checked_again(course)) != pupil:
                classroom.keep_pupil(checked)
    except (OSError, sqlite3.Error, ValueError) as error:
        raise SystemExit(
            f"carrom: the class in {path} cannot be opened: {error}. To begin afresh, move that "
            "file away, with any beside it whose names begin the same."
        ) from None
    home, public = addresses(options.host, options.port, None, options.base_url)
    classroom.homes, own = public or [home], f"{home}teacher?key={classroom.teacher_key}"
    greeting = (
        f"The teacher's page is at {own}\nKeep that address to yourself.\n"
        f"Pupils can type {classroom.link()}"
    )
    run_server(
        course, options._replace(token=classroom.token), own, greeting, class_routes(classroom)
    )
