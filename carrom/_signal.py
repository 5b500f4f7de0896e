"""The one way in which a part tells others, whom it does not know, that something happened."""

from collections.abc import Callable
from typing import Generic, ParamSpec

_P = ParamSpec("_P")


class Signal(Generic[_P]):
    def __init__(self) -> None:
        self._listeners: list[Callable[_P, object]] = []

    def subscribe(self, listener: Callable[_P, object]) -> Callable[[], None]:
        """Listeners hear in the order in which they came. Returns the way to unsubscribe."""

        def unsubscribe() -> None:
            self._listeners = [each for each in self._listeners if each is not listener]

        self._listeners = [*self._listeners, listener]
        return unsubscribe

    def emit(self, *args: _P.args, **kwargs: _P.kwargs) -> None:
        for listener in self._listeners:
            listener(*args, **kwargs)

    def clear(self) -> None:
        self._listeners = []
