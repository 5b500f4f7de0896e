"""One small document in the browser, which any tab may change."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from carrom import _json
from carrom._game.writing import Patch
from carrom._ui.storage.browser import BrowserStorage, Snapshot
from carrom._ui.storage.documents import Document

_D = TypeVar("_D", bound=Document)


@dataclass
class _Edit(Generic[_D]):
    make: Callable[[_D], _D]
    is_wanted: Callable[[], bool]
    serial: float = math.inf  # of the write that took it


class StoredDocument(Generic[_D]):
    """If the stored one cannot be read, changes last only as long as the page."""

    def __init__(self, kind: type[_D], storage: BrowserStorage) -> None:
        self.name, self.value = kind.format.kind, kind()
        self.damage: ValueError | None = None  # why the stored one cannot be read
        self._kind, self._storage = kind, storage
        self._edits: list[_Edit[_D]] = []
        storage.parts.append(self)

    def change(
        self, edit: Callable[[_D], _D], is_wanted: Callable[[], bool] = lambda: True
    ) -> None:
        """While `is_wanted`, the edit may be made again, so twice must be the same as once."""
        self.value = edit(self.value)
        self._edits = [*self._unconfirmed(), _Edit(edit, is_wanted)]
        self._storage.touch()

    def discard(self) -> None:
        """Write over what cannot be read."""
        value, self.damage = self.value, None
        self.change(lambda _: value)

    def rebase(self, snapshot: Snapshot) -> None:
        try:
            self.value, self.damage = self._kind.from_text(snapshot.texts.get(self.name)), None
        except ValueError as error:
            self.damage = error
            return
        self._edits = [_Edit(e.make, e.is_wanted) for e in self._unconfirmed() if e.is_wanted()]
        for edit in self._edits:
            self.value = edit.make(self.value)

    def unsent(self, serial: int) -> dict[str, Patch]:
        waiting = [edit for edit in self._edits if edit.serial == math.inf]
        if self.damage or not waiting:
            return {}
        for edit in waiting:
            edit.serial = serial
        return {self.name: Patch(0, _json.dumps(self.value.data()))}

    def _unconfirmed(self) -> list[_Edit[_D]]:
        return [edit for edit in self._edits if edit.serial > self._storage.confirmed]
