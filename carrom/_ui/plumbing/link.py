"""A widget whose job is to exchange messages with its own small JavaScript module."""

from collections.abc import Callable
from typing import Any

import anywidget

from carrom._ui.plumbing.runner import Runner, log
from carrom._values import brief, number


class Junk(Exception):
    """A message that our own page would never send."""


class Message:
    """A message from the page, which is never trusted to be well formed."""

    def __init__(self, fields: dict[str, Any]) -> None:
        self._fields = fields

    def number(self, name: str, low: float = -1e6, high: float = 1e6) -> float:
        try:
            return number(name, self._fields.get(name), low, high)
        except ValueError as error:
            raise Junk(error) from None

    def text(self, name: str) -> str:
        if not isinstance(text := self._fields.get(name), str):
            raise Junk(f"{name} must be text, not {brief(text)}")
        return text

    def binary(self) -> bytes:
        buffers = self._fields.get("buffers")
        if not buffers or not isinstance(buffers[0], bytes | memoryview):
            raise Junk("it brings no bytes")
        return bytes(buffers[0])

    def text_or_none(self, name: str) -> str | None:
        return None if self._fields.get(name, 0) is None else self.text(name)


def ignoring_junk(handle: Callable[[Message], object], fields: dict[str, Any]) -> None:
    try:
        handle(Message(fields))
    except Junk as junk:
        log.warning("Carrom ignored a message from the page: %s", junk)


class Link(anywidget.AnyWidget):
    def __init__(self, runner: Runner, **traits: object) -> None:
        super().__init__(**traits)
        self._handlers: dict[str, Callable[[Message], object]] = {}
        self.on_msg(runner.guarded(self._receive))

    def hear(self, kind: str, handle: Callable[[Message], object]) -> None:
        self._handlers[kind] = handle

    def tell(self, kind: str, **fields: object) -> None:
        self.send({"type": kind, **fields})

    def _receive(self, _widget: object, content: object, buffers: object) -> None:
        fields = content if isinstance(content, dict) else {}
        ignoring_junk(self._dispatch, fields | {"buffers": buffers})

    def _dispatch(self, message: Message) -> None:
        if (kind := message.text("type")) not in self._handlers:
            raise Junk(f"its type is {brief(kind)}")
        self._handlers[kind](message)
