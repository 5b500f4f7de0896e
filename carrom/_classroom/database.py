"""The classes' file. A change that cannot be written yet waits, and holds nobody up."""

import errno
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from carrom import _json
from carrom._classroom.records import Class, Period, Pupil, Quiz, Record, Teacher

_KINDS = {kind.format.header()["format"]: kind for kind in (Teacher, Class, Period, Quiz, Pupil)}
_ERRORS = (OSError, sqlite3.Error)
_LOCKED = "another program has locked it. Close that program"
_FULL = "the disk is full, or failing. Free some space"
_READ_ONLY = (
    "it or its folder cannot be written to. Allow that, or set JUPYTER_DATA_DIR to another folder"
)
_DAMAGED = (
    "it is damaged. Put back a copy; or, to begin afresh, move it away, with any file beside it "
    "whose name begins the same"
)
_NEWER = "a newer Carrom has written to it. Upgrade this one, and leave the file as it is"


class Unusable(Exception):
    """With the cause, and what to do about it."""


def _cause(error: Exception) -> str:
    if isinstance(error, OSError):
        return _FULL if error.errno == errno.ENOSPC else _READ_ONLY
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return _LOCKED
        case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
            return _FULL
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
            return _READ_ONLY
    return _DAMAGED


class Database:
    def __init__(self, path: Path) -> None:
        self.path, self.trouble = path, ""
        self.damaged: list[str] = []  # the ids of rows that cannot be read, and are left alone
        self._waiting: dict[str, str | None] = {}  # by id; None is to be erased
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(0o600)
            self._file = sqlite3.connect(path, timeout=2)
            # A page forgets to send what it is told is stored, so that must outlast a power cut.
            for pragma in ("journal_mode = WAL", "synchronous = FULL", "secure_delete = ON"):
                self._file.execute(f"PRAGMA {pragma}")
            self._file.execute(
                "CREATE TABLE IF NOT EXISTS documents (id TEXT PRIMARY KEY, document TEXT NOT NULL)"
            )
            self._file.execute("PRAGMA busy_timeout = 0")
        except _ERRORS as error:
            raise Unusable(_cause(error)) from None

    def records(self) -> Iterator[Record]:
        """In the order in which they were first stored."""
        try:
            rows = self._file.execute(
                "SELECT CAST(id AS BLOB), CAST(document AS BLOB) FROM documents ORDER BY rowid"
            ).fetchall()
        except _ERRORS as error:
            raise Unusable(_cause(error)) from None
        for id_, text in rows:
            try:
                data = _json.parse(text)
                if Class.format.names(data) and data["version"] == 1:
                    yield Teacher.from_data(data | Teacher.format.header() | {"id": "teacher"})
                yield _KINDS[data["format"]].from_data(data)
            except (ValueError, LookupError, TypeError, AttributeError) as error:
                if isinstance(error, _json.Unreadable) and error.cause == "newer":
                    raise Unusable(_NEWER) from None
                self.damaged.append((id_ or b"").decode(errors="replace"))

    def put(self, record: Record) -> None:
        self._waiting[record.row] = _json.dumps(record.data())

    def erase(self, record: Record) -> None:
        self._waiting[record.row] = None

    def flush(self) -> bool:
        """Whether every change is now on disk. If not, `trouble` says why."""
        if not self._waiting:
            return True
        try:
            with self._file:
                for id_, text in self._waiting.items():
                    if text is None:
                        self._file.execute("DELETE FROM documents WHERE id = ?", [id_])
                    else:
                        self._file.execute(
                            "INSERT INTO documents VALUES (?, ?) "
                            "ON CONFLICT (id) DO UPDATE SET document = excluded.document",
                            (id_, text),
                        )
            if None in self._waiting.values():
                self._file.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # the log held them too
        except sqlite3.Error as error:
            self.trouble = _cause(error)
            return False
        self._waiting, self.trouble = {}, ""
        return True

    def require_usable(self) -> None:
        """A lock may be lifted and a disk cleared while a class goes on, but nothing else will."""
        if not self.flush() and self.trouble not in (_LOCKED, _FULL):
            raise Unusable(self.trouble)
