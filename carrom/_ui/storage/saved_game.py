"""The game that the browser keeps. One page owns it at a time, and only that page saves it."""

import math
import secrets

from carrom import _json
from carrom._game import reading
from carrom._game.log import GameLog
from carrom._game.writing import Patch, Writer
from carrom._ui.storage.browser import BrowserStorage, Snapshot

_OPEN = "opened:"  # before the owner's id; storage.js makes it "closed:" when the page goes


class SavedGame:
    name = "game"

    def __init__(self, storage: BrowserStorage) -> None:
        self.page_id = secrets.token_hex(8)
        self.is_mine = False
        self.damage: ValueError | None = None  # why the stored one cannot be read
        self._storage = storage
        self._snapshot = self._claimed_on = Snapshot("", {})
        self._log: GameLog | None = None
        self._is_read = True  # whether `_log` is up to date: a long game is slow to read
        self._writer = Writer()
        self._must_claim = self._must_save = False
        self._must_erase = False
        self._claim_serial = 0.0  # of the write that took our claim
        storage.parts.append(self)

    @property
    def is_in_use_elsewhere(self) -> bool:
        return self._snapshot.owner_is_alive and not self.is_mine

    @property
    def exists(self) -> bool:
        return not self.damage and (self._log is not None or _game(self._snapshot) is not None)

    def load(self) -> GameLog | None:
        """A copy of the saved game, as last seen."""
        if not self._is_read:
            text = _game(self._snapshot)
            self._log, self._is_read, self.damage = None, True, None
            try:
                self._log = None if text is None else reading.from_data(_json.parse(text))
            except ValueError as error:
                self.damage = error
            self._resume_writing()
        return self._log.copy() if self._log else None

    def claim(self) -> None:
        """Take it over. That fails, a moment later, if another page has just used it."""
        if not self.is_mine:
            self.is_mine, self._must_claim, self._claimed_on = True, True, self._snapshot
            self._claim_serial = math.inf
            self._storage.touch()

    def save(self, log: GameLog) -> None:
        if self.is_mine and not self.damage:
            self._log, self._is_read, self._must_save = log.copy(), True, True
            self._storage.touch()

    def discard(self) -> None:
        """Erase what cannot be read."""
        self.claim()
        self.damage, self._must_erase = None, True
        self._storage.touch()

    def rebase(self, snapshot: Snapshot) -> None:
        was, self._snapshot = self._snapshot, snapshot
        owner = _owner(snapshot)
        unmoved = (owner, _game(snapshot)) == (_owner(self._claimed_on), _game(self._claimed_on))
        is_claiming = self._claim_serial > self._storage.confirmed
        self.is_mine &= owner in (None, self.page_id) or (is_claiming and unmoved)
        self._must_claim = self.is_mine and snapshot.texts.get("owner") != _OPEN + self.page_id
        self._must_save = self.is_mine and not self._resume_writing()
        if self._must_claim:
            self._claimed_on, self._claim_serial = snapshot, math.inf
        if not self.is_mine and (self._log or _game(snapshot) != _game(was)):
            self._is_read = False

    def _resume_writing(self) -> bool:
        """Whether the stored text is just what we would write, so that a save can add to it."""
        writer, self._writer = Writer(), Writer()
        if self._log and writer.patch(self._log).tail == _game(self._snapshot):
            self._writer = writer
        return self._writer is writer

    def unsent(self, serial: int) -> dict[str, Patch]:
        changes = {}
        if self._must_claim:
            changes["owner"] = Patch(0, _OPEN + self.page_id)
            self._claim_serial = serial
        if self._must_save and self._log:
            changes["game"] = self._writer.patch(self._log)
        elif self._must_erase and self.is_mine:
            changes["game"] = Patch(0, "")
            self._snapshot = self._snapshot._replace(texts={**self._snapshot.texts, "game": ""})
        self._must_claim = self._must_save = self._must_erase = False
        return changes


def _owner(snapshot: Snapshot) -> str | None:
    owner = snapshot.texts.get("owner")
    return owner and owner.partition(":")[2]


def _game(snapshot: Snapshot) -> str | None:
    return snapshot.texts.get("game") or None
