"""Python's view of the browser's storage, which other tabs may change at any time.

A write changes several keys at once, or none. If it does not fit what storage.js last reported,
the browser reports afresh, under a new epoch, and each part makes its changes again on that.
"""

import re
from collections.abc import Callable, Mapping
from enum import StrEnum, auto
from typing import NamedTuple, Protocol

from carrom._game.writing import Patch
from carrom._signal import Signal
from carrom._ui.storage.page_info import PageInfo

NAMES = ("owner", "game", "settings", "streaks", "puzzles", "practice", "player", "daily", "boards")


class Health(StrEnum):
    UNKNOWN = auto()  # until a page reports
    WORKING = auto()
    NEARLY_FULL = auto()
    FULL = auto()
    BLOCKED = auto()


class Snapshot(NamedTuple):
    epoch: str
    texts: Mapping[str, str]
    owner_is_alive: bool = False  # the page that "owner" names is open
    is_full: bool = False  # which is why the last write failed


class Part(Protocol):
    def rebase(self, snapshot: Snapshot) -> None:
        """Start from these texts, with whatever has not been confirmed still to be sent."""

    def unsent(self, serial: int) -> dict[str, Patch]:
        """What is to go in the write with this number."""


class BrowserStorage:
    def __init__(self, post: Callable[..., None]) -> None:
        self.reported: Signal[[]] = Signal()
        self.worsened: Signal[Health] = Signal()
        self.health = Health.UNKNOWN
        self.page_info = PageInfo()
        self.confirmed = 0  # the serial of the last write that has landed
        self.parts: list[Part] = []
        self._post = post
        self._epoch = ""
        self._serial = self._follows = 0
        self._is_due = False

    def touch(self) -> None:
        """A part has something to send."""
        self._is_due = True

    def flush(self) -> None:
        if not self._is_due or self.health in (Health.UNKNOWN, Health.BLOCKED):
            return
        self._is_due = False
        self._serial += 1
        changes = {k: v for part in self.parts for k, v in part.unsent(self._serial).items()}
        if changes:
            follows, self._follows = self._follows, self._serial
            self._post(
                "write", epoch=self._epoch, serial=self._serial, follows=follows, changes=changes
            )

    def read(self) -> None:
        self._post("read")

    def forget_fragment(self) -> None:
        """So that a reload does not open the link again."""
        self.page_info = self.page_info._replace(url=re.split("#|%23", self.page_info.url)[0])
        self._post("forget")

    # What the browser answers

    def found(self, snapshot: Snapshot) -> None:
        self._epoch, self._follows = snapshot.epoch, 0
        self._is_due = not snapshot.is_full  # or it would be tried for ever
        for part in self.parts:
            part.rebase(snapshot)
        if snapshot.is_full:
            self._become(Health.FULL)
        elif self.health in (Health.UNKNOWN, Health.BLOCKED):
            self._become(Health.WORKING)
        self.reported.emit()

    def written(self, serial: int, is_nearly_full: bool) -> None:
        self.confirmed = serial
        self._become(Health.NEARLY_FULL if is_nearly_full else Health.WORKING)

    def ignored(self, epoch: str) -> None:
        """A write was of an older epoch than this. If that is news, its report went astray."""
        if epoch != self._epoch:
            self.read()

    def blocked(self) -> None:
        self._become(Health.BLOCKED)
        self.reported.emit()

    def _become(self, health: Health) -> None:
        was, self.health = self.health, health
        if health not in (was, Health.WORKING):
            self.worsened.emit(health)
