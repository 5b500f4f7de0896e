"""A widget whose job is to exchange messages with its own small JavaScript module."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget

from carrom._ui.runtime.scheduler import Scheduler, log
from carrom._values import brief, number


class BadMessage(Exception):
    """A message that our own page would never send."""


class Message:
    """A message from the page, which is never trusted to be well formed."""

    def __init__(self, fields: dict[str, Any]) -> None:
        self._fields = fields

    def number(self, name: str, low: float = -1e6, high: float = 1e6) -> float:
        try:
            return number(name, self._fields.get(name), low, high)
        except ValueError as error:
            raise BadMessage(error) from None

    def text(self, name: str, default: str | None = None) -> str:
        if not isinstance(text := self._fields.get(name, default), str):
            raise BadMessage(f"{name} must be text, not {brief(text)}")
        return text

    def binary(self) -> bytes:
        buffers = self._fields.get("buffers")
        if not isinstance(buffers, list):
            raise BadMessage("it brings no bytes")
        return b"".join(buffers)

    def flag(self, name: str) -> bool:
        return self._fields.get(name) is True

    def texts(self, name: str) -> dict[str, str]:
        found = self._fields.get(name)
        if not isinstance(found, dict):
            raise BadMessage(f"{name} must be an object, not {brief(found)}")
        return {key: Message(found).text(key) for key in found}


def source(beside: str, name: str) -> str:
    """A module or style sheet, as text: given a path, anywidget would keep every widget alive."""
    return (Path(beside).parent / name).read_text("utf-8")


def ignoring_bad(handle: Callable[[Message], object], fields: dict[str, Any]) -> None:
    try:
        handle(Message(fields))
    except BadMessage as why:
        log.warning("Carrom ignored a message from the page: %s", why)


class MessageWidget(anywidget.AnyWidget):
    def __init__(self, scheduler: Scheduler, **traits: object) -> None:
        super().__init__(**traits)
        self._handlers: dict[str, Callable[[Message], object]] = {}
        self.on_msg(scheduler.guarded(self._receive))

    def on(self, kind: str, handle: Callable[[Message], object]) -> None:
        self._handlers[kind] = handle

    def post(self, kind: str, **fields: object) -> None:
        self.send({"type": kind, **fields})

    def _receive(self, _widget: object, content: object, buffers: object) -> None:
        fields = content if isinstance(content, dict) else {}
        ignoring_bad(self._dispatch, fields | {"buffers": buffers})

    def _dispatch(self, message: Message) -> None:
        if (kind := message.text("type")) not in self._handlers:
            raise BadMessage(f"its type is {brief(kind)}")
        self._handlers[kind](message)
