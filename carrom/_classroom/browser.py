"""Who is asking, by their cookies; and Jupyter's check that they may."""

import hashlib
import hmac
import secrets
import time
from functools import cached_property
from typing import Any

from jupyter_server.auth import IdentityProvider, User
from tornado.web import RequestHandler

from carrom._classroom.classroom import Classroom
from carrom._classroom.live import Live, TooManyGuesses
from carrom._classroom.records import Pupil, Sender, id_in
from carrom._classroom.school import School

_COOKIE_DAYS = 400  # the most that Chromium allows


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class Browser:
    """A secret is known by its value, in whichever of our cookies it comes."""

    def __init__(self, handler: RequestHandler) -> None:
        self._handler = handler
        self._live: Live = handler.settings["live"]
        self._school: School = self._live.school
        ours = (it.value for name, it in handler.cookies.items() if name.startswith("carrom-"))
        self.secrets = set(map(digest, ours))

    def _signed(self, text: str) -> str:
        key = self._school.teacher.key.encode()
        return hmac.new(key, text.encode(errors="replace"), "sha256").hexdigest()

    def _name(self, what: str) -> str:
        """Cookies are shared among a host's ports, so each server names its own."""
        return f"carrom-{what}-{self._signed(str(self._school.database.path.name))[:10]}"

    def _cookie(self, what: str) -> str | None:
        return self._handler.get_cookie(self._name(what))

    def _remember(self, what: str, value: str) -> None:
        options: Any = {"httponly": True, "samesite": "Lax", "expires_days": _COOKIE_DAYS}
        path = self._handler.settings["base_url"]
        self._handler.set_cookie(self._name(what), value, path=path, **options)
        self.secrets.add(digest(value))

    # The teacher

    @property
    def is_the_teacher_s(self) -> bool:
        return digest(self._school.teacher.key) in self.secrets

    def try_key(self, key: str) -> bool:
        if is_right := digest(key) == digest(self._school.teacher.key):
            self._remember("teacher", key)
        return is_right

    # A class's code

    def try_code(self, code: str) -> Classroom | None:
        """Raises `TooManyGuesses`."""
        address, now = str(self._handler.request.remote_ip), time.monotonic()
        if classroom := self._live.guesses.tried(address, code, now, self._school.class_with(code)):
            self._remember("code", self._signed(f"code {classroom.record.code}"))
        return classroom

    def classes(self) -> list[Classroom]:
        """Those that it may join: the one whose code it gave, and those of its pupils."""
        classes = self._school.classes
        signed = ((self._signed(f"code {it.record.code}"), it) for it in classes.values())
        given = [it for value, it in signed if digest(value) in self.secrets]
        return [*given, *(classes[it.class_id] for it in self.pupils)]

    # Pupils

    @cached_property
    def phone(self) -> str:
        """Its cookie is made, or renewed."""
        self._remember("phone", secret := self._cookie("phone") or secrets.token_urlsafe(24))
        return digest(secret)

    @cached_property
    def pupils(self) -> list[Pupil]:
        """Those who have joined on it, and are still in a class."""
        found = self._school.pupils_on(self.secrets).values()
        return [it for it in found if it.has_a_row and it.class_id in self._school.classes]

    def removed_from(self, classroom: Classroom) -> list[str]:
        found = self._school.pupils_on(self.secrets).values()
        return [it.name for it in found if it.is_removed and it.class_id == classroom.record.id]

    def sender(self, handle: str) -> Sender | None:
        """If it may send work for them. It may for one who was removed, in case that is undone."""
        if not (classroom := self._school.class_of(id_ := id_in(handle))):
            return None
        pupil = classroom.pupils[id_]
        sender = next((it for it in pupil.senders if it.handle == handle), None)
        if sender and sender.retired:
            phones = self.secrets.intersection(sender.retired.phones)
            return sender._replace(source=min(phones)[:16]) if phones else None
        is_on_it = classroom.row_of(id_).id in self._school.pupils_on(self.secrets)
        # The random id is then all that the phone has left, and it lets nothing be read.
        return sender if is_on_it or (pupil.only_period and pupil.phones and self.pupils) else None

    @property
    def pupil(self) -> Pupil | None:
        """Whom it acts for, by the row that they joined as, which may since have been merged.

        In each new period it must say again, as it may have changed hands.
        """
        chosen = self._cookie("pupil")  # with none, it may still be in its one period of version 1
        for row in self.pupils:
            classroom = self._school.classes[row.class_id]
            handle, _, period = (chosen or f"{self.part_of(row).id}.{row.class_id}").partition(".")
            pupil = classroom.pupils.get(id_in(handle))
            is_them = (
                pupil and pupil.sender.handle == handle and classroom.row_of(pupil.id).id == row.id
            )
            if is_them and period == classroom.period.id:
                return pupil
        return None

    @property
    def _last_handle(self) -> str:
        return (self._cookie("pupil") or "").partition(".")[0]

    @property
    def last_class(self) -> str:
        classroom = self._school.class_of(id_in(self._last_handle))
        return classroom.record.id if classroom else ""

    @property
    def was_sent_back(self) -> bool:
        """To the door, by a move or a sign-out."""
        sender = self.sender(self._last_handle)
        return bool(sender and sender.retired)

    def act_for_nobody(self) -> None:
        self._remember("pupil", f"{self._last_handle}.none")

    def part_of(self, pupil: Pupil) -> Pupil:
        """The row that it joined as, which may since have been merged into this one."""
        parts = [pupil, *self._school.classes[pupil.class_id].parts_of(pupil)]
        return next((it for it in parts if self.secrets.intersection(it.phones)), pupil)

    def act_for(self, pupil: Pupil) -> None:
        period = self._school.classes[pupil.class_id].period
        self._remember("pupil", f"{pupil.sender.handle}.{period.id}")


class ClassIdentity(IdentityProvider):
    """A phone that has joined needs no code, so the code can change and shut nobody out."""

    def get_user(self, handler: RequestHandler) -> User | None:
        browser = Browser(handler)
        try:
            if token := self.get_token(handler):
                browser.try_code(token)
        except TooManyGuesses:
            pass  # the page that asks for the code says so
        return User("visitor") if browser.is_the_teacher_s or browser.classes() else None
