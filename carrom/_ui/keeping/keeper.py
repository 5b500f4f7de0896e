"""Reads and saves the game and the documents, and never overwrites what it should not."""

from collections.abc import Callable
from typing import Generic, TypeVar

from carrom import _json
from carrom._game import record
from carrom._game.game import Game
from carrom._ui.flow.notices import Notices
from carrom._ui.keeping.documents import Document
from carrom._ui.keeping.shelf import Shelf, checksum

_D = TypeVar("_D", bound=Document)


def _unreadable(
    notices: Notices, name: str, error: ValueError, discard: Callable[[], None]
) -> None:
    why = record.cause(error)
    notices.once(
        f"This browser's saved {name} cannot be read: {why}. Nothing is saved over it.",
        ("Discard it", discard),
    )


class Kept(Generic[_D]):
    """One document. If the stored one cannot be read, changes last only as long as the page."""

    def __init__(self, kind: type[_D], shelf: Shelf, notices: Notices) -> None:
        self._kind, self._shelf, self._notices = kind, shelf, notices
        self.value = kind()

    def load(self) -> None:
        self.value = self._read(self._shelf.text(self._kind.kind)) or self.value

    def change(self, edit: Callable[[_D], _D]) -> None:
        def edit_text(text: str | None) -> str | None:
            stored = self._read(text)
            return _json.dumps(edit(stored).data()) if stored else None

        self.value = edit(self.value)
        self._shelf.change(self._kind.kind, edit_text)

    def _read(self, text: str | None) -> _D | None:
        try:
            return self._kind.from_text(text)
        except ValueError as error:
            _unreadable(self._notices, self._kind.kind, error, self._discard)
            return None

    def _discard(self) -> None:
        self._shelf.change(self._kind.kind, lambda _: _json.dumps(self.value.data()))


class KeptGame:
    """The game in progress. Only the page that saved or opened it last may save over it."""

    def __init__(self, shelf: Shelf, notices: Notices) -> None:
        self._shelf, self._notices = shelf, notices
        self._ours = {checksum(None)}
        self.on_stale: Callable[[], None] = lambda: None
        self.on_discard: Callable[[], None] = lambda: None
        self._unreadable = False

    def load(self) -> Game | None:
        text = self._shelf.text("game")
        try:
            game = None if text is None else Game.from_json(text)
        except ValueError as error:
            self._unreadable = True
            _unreadable(self._notices, "game", error, self._discard)
            return None
        self._ours = {checksum(None), checksum(text)}
        return game

    def save(self, game: Game) -> None:
        text = game.to_json()

        def edit(stored: str | None) -> str | None:
            if not self._is_ours(stored):
                return None
            self._ours.add(checksum(text))
            return text

        self._shelf.change("game", edit, supersedes=True)

    def check(self) -> None:
        """Notice if another page has saved since."""
        self._is_ours(self._shelf.text("game"))

    def _is_ours(self, stored: str | None) -> bool:
        ours = checksum(stored) in self._ours
        if not ours and not self._unreadable:
            self.on_stale()
        return ours

    def _discard(self) -> None:
        self._unreadable = False
        self._ours.add(checksum(self._shelf.text("game")))
        self.on_discard()
