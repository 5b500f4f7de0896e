"""Python's view of the browser's storage, which other tabs may change at any time."""

import zlib
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

NAMES = ("game", "settings", "streaks", "puzzles")

# From the stored text to the text to store; None to leave it. It may be asked more than once.
Edit = Callable[[str | None], str | None]


class Write(NamedTuple):
    name: str
    serial: int
    expect: int  # the checksum of the text that this follows on from
    keep: int  # how many characters of that text stay
    tail: str


def checksum(text: str | None) -> int:
    return -1 if text is None else zlib.adler32(text.encode(errors="replace"))


def _shared(old: str, new: str) -> int:
    """How many characters two texts have in common at the start."""
    return bisect_left(range(len(old)), True, key=lambda n: not new.startswith(old[: n + 1]))


class _Pending(NamedTuple):
    serial: int
    edit: Edit
    result: int  # a checksum


@dataclass
class _Slot:
    text: str | None = None  # what is stored, once the pending writes have landed
    pending: list[_Pending] = field(default_factory=list)
    refusals: int = 0  # in a row
    waiting: list[Callable[[], None]] = field(default_factory=list)


class Shelf:
    """An edit that meets an unexpected text is made again, on that text."""

    def __init__(self) -> None:
        self.send: Callable[[Write], None] = lambda write: None
        self.on_open: Callable[[], None] = lambda: None
        self.on_change: Callable[[], None] = lambda: None
        self.on_trouble: Callable[[str], None] = lambda trouble: None
        self.is_open = False
        self._slots = {name: _Slot() for name in NAMES}
        self._serial = 0
        self._blocked = False

    def text(self, name: str) -> str | None:
        return self._slots[name].text

    def change(self, name: str, edit: Edit, *, supersedes: bool = False) -> None:
        """Make an edit. One that `supersedes` does not depend on those before it."""
        if supersedes:
            self._slots[name].pending = self._slots[name].pending[-1:]
        self._write(name, [edit])

    def when_settled(self, name: str, then: Callable[[], None]) -> None:
        """Call back once every edit so far has landed, or never will."""
        self._slots[name].waiting.append(then)
        self._wake()

    def _wake(self, *, all_failed: bool = False) -> None:
        for slot in self._slots.values():
            while slot.waiting and (all_failed or not slot.pending):
                slot.waiting.pop(0)()

    def _write(self, name: str, edits: list[Edit]) -> None:
        slot = self._slots[name]
        old = slot.text
        self._serial += 1
        for edit in edits:
            if (new := edit(slot.text)) not in (None, slot.text):
                slot.text = new
                slot.pending.append(_Pending(self._serial, edit, checksum(new)))
        if self._blocked:
            slot.pending = []
        elif self.is_open and slot.text is not None and slot.text != old:
            keep = _shared(old, slot.text) if old and old.isascii() else 0
            self.send(Write(name, self._serial, checksum(old), keep, slot.text[keep:]))

    # What the browser answers

    def found(self, texts: dict[str, str | None]) -> None:
        first, self.is_open = not self.is_open, True
        for name, text in texts.items():
            self._start_from(name, text)
        self._wake()
        (self.on_open if first else self.on_change)()

    def written(self, name: str, serial: int) -> None:
        slot = self._slots[name]
        slot.pending = [write for write in slot.pending if write.serial > serial]
        slot.refusals = 0
        self._wake()

    def refused(self, name: str, serial: int, text: str | None) -> None:
        slot = self._slots[name]
        if any(write.serial == serial for write in slot.pending):
            slot.refusals += 1
            if slot.refusals > 10:  # it will never agree
                self.blocked()
            self._start_from(name, text)
            self._wake()
            self.on_change()

    def full(self) -> None:
        for slot in self._slots.values():
            slot.refusals = 0  # the next write is refused and tried again whole, as it should be
        self._wake(all_failed=True)
        self.on_trouble("This browser's storage is full, so new strokes are not being saved.")

    def blocked(self) -> None:
        self._blocked = True
        self._wake(all_failed=True)
        self.on_trouble("This browser blocks storage, so the game and streaks will not be saved.")
        if not self.is_open:
            self.is_open = True
            self.on_open()

    def _start_from(self, name: str, text: str | None) -> None:
        slot, stored = self._slots[name], checksum(text)
        landed = [n + 1 for n, write in enumerate(slot.pending) if write.result == stored]
        unlanded = slot.pending[max(landed, default=0) :]
        slot.text, slot.pending = text, []
        self._write(name, [write.edit for write in unlanded])
