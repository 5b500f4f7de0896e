"""A lab's set-up, which a lesson's page keeps through a reload (docs/formats.md)."""

import zlib
from collections.abc import Callable

from carrom import _json
from carrom._json import Data, Format, field
from carrom._ui.runtime.messages import BadMessage, Message

SET_UP = Format("set-up")
_LONGEST = 500_000  # characters


class KeptSetUp:
    def __init__(self, read: Callable[[], Data], write: Callable[[Data], object]) -> None:
        self._read, self._write = read, write
        self._first = read()
        # If the teacher changes how the lab starts, what was kept belongs to another lab.
        self._lab = zlib.crc32(_json.dumps(self._first).encode())

    def text(self) -> str:
        """Empty while it is as the lesson has it."""
        now = self._read()
        text = _json.dumps(SET_UP.header() | {"lab": self._lab, "set_up": now})
        return text if now != self._first and len(text) <= _LONGEST else ""

    def restore(self, message: Message) -> None:
        try:
            kept = SET_UP.read(_json.parse(message.text("text")))
            if field(kept, "lab") == self._lab:
                self._write(field(kept, "set_up"))
        except (ValueError, TypeError, LookupError) as error:
            raise BadMessage(f"its set-up cannot be restored: {error}") from None
