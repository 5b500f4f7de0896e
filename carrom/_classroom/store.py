"""A class's periods and pupils. Each change is on disk before anyone is told of it."""

import datetime
import hashlib
import secrets
import sqlite3
import unicodedata
from pathlib import Path
from urllib.parse import quote

from carrom import _json
from carrom._classroom.period import Period, Pupil
from carrom._rooms.limits import Refusal, checked_name, new_code
from carrom._values import instance

MOST_PUPILS = 100  # in one period
_KEYS = _json.Format("class")


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def _same(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


class Classroom:
    """The token and the teacher's key are kept too, so that a restart shuts nobody out."""

    def __init__(self, path: Path, token: str | None = None) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(0o600)
        self._database = sqlite3.connect(path)
        for pragma in ("journal_mode = WAL", "synchronous = NORMAL", "secure_delete = ON"):
            self._database.execute(f"PRAGMA {pragma}")
        self._database.execute(
            "CREATE TABLE IF NOT EXISTS documents (id TEXT PRIMARY KEY, document TEXT NOT NULL)"
        )
        rows = self._database.execute("SELECT document FROM documents ORDER BY rowid")
        found = [_json.parse(text) for (text,) in rows]
        periods = (Period.from_data(each) for each in found if Period.format.names(each))
        pupils = (Pupil.from_data(each) for each in found if Pupil.format.names(each))
        self.periods = {period.id: period for period in periods}
        self._pupils = {pupil.id: pupil for pupil in pupils}
        self.homes: list[str] = []  # where pupils can reach the server, the likeliest first

        made_up = {"token": (new_code() + new_code())[:6].lower(), "key": secrets.token_urlsafe(24)}
        keys = next((_KEYS.read(each) for each in found if _KEYS.names(each)), made_up)
        self.token = token or instance("token", _json.field(keys, "token"), str)
        self.teacher_key = instance("key", _json.field(keys, "key"), str)
        self._write("keys", _KEYS.header() | keys)
        if not self.periods:
            self.begin_period()

    def _write(self, id_: str, document: _json.Data) -> None:
        with self._database:
            self._database.execute(
                "INSERT INTO documents VALUES (?, ?) "
                "ON CONFLICT (id) DO UPDATE SET document = excluded.document",
                (id_, _json.dumps(document)),
            )

    def _erase(self, ids: list[str]) -> None:
        with self._database:
            self._database.executemany("DELETE FROM documents WHERE id = ?", [(i,) for i in ids])
        self._database.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # the log held them too
        for id_ in ids:
            self.periods.pop(id_, None)
            self._pupils.pop(id_, None)

    def link(self, home: int = 0) -> str:
        return self.homes[home] + quote(self.token, safe="")

    # Periods

    @property
    def period(self) -> Period:
        """The latest, which is the one that pupils join."""
        return next(reversed(self.periods.values()))

    def keep_period(self, period: Period) -> None:
        self._write(period.id, period.data())
        self.periods[period.id] = period

    def begin_period(self) -> None:
        lesson = self.period.lesson if self.periods else ""
        began = datetime.datetime.now().strftime("%Y-%m-%d %H:%M")
        self.keep_period(Period(secrets.token_hex(6), began, lesson))

    def delete_period(self, period: Period) -> None:
        if period.id == self.period.id:
            self.begin_period()
        self._erase([period.id, *(pupil.id for pupil in self.pupils_of(period))])

    # Pupils

    def pupils_of(self, period: Period) -> list[Pupil]:
        return [pupil for pupil in self._pupils.values() if pupil.period == period.id]

    def pupil_with(self, secret: str) -> Pupil | None:
        key = _digest(secret)
        return next((pupil for pupil in self.pupils_of(self.period) if pupil.key == key), None)

    def join(self, typed: str) -> str:
        """Gives the new pupil's secret, or raises a ValueError that they can read."""
        try:
            name = checked_name(typed)
        except Refusal as refusal:
            raise ValueError(str(refusal)) from None
        others = self.pupils_of(self.period)
        if not any(letter.isalnum() for letter in name):
            raise ValueError("Type your name.")
        if any(_same(pupil.name) == _same(name) for pupil in others):
            raise ValueError("Somebody has joined with that name. Add your family name.")
        if len(others) >= MOST_PUPILS:
            raise ValueError(f"This class has {MOST_PUPILS} pupils, which is its limit.")
        secret = secrets.token_urlsafe(24)
        number = max((pupil.number + 1 for pupil in others), default=0)
        self.keep_pupil(Pupil(secrets.token_hex(6), self.period.id, _digest(secret), name, number))
        return secret

    def keep_pupil(self, pupil: Pupil) -> None:
        self._write(pupil.id, pupil.data())
        self._pupils[pupil.id] = pupil

    def remove(self, pupil: Pupil) -> None:
        self._erase([pupil.id])
