"""What the game and the lessons' widgets have in common."""

from collections.abc import Iterable
from typing import Any

import ipywidgets

from carrom._equipment.physics import Physics
from carrom._pictures.shapes import Label, Shape
from carrom._pictures.svg import board_svg
from carrom._text import say
from carrom._ui.runtime.lifetime import close_on_rerun, close_parts
from carrom._ui.runtime.scheduler import Scheduler


class Root(ipywidgets.Box):
    """An outermost widget. Where no kernel runs, as on GitHub, a picture stands in for it."""

    _invitation = "invitation.drag"  # a key in the catalogue

    def __init__(self, scheduler: Scheduler, *children: ipywidgets.Widget) -> None:
        self._scheduler = scheduler
        super().__init__(children, _dom_classes=["carrom"])
        close_on_rerun(self)

    def close(self) -> None:
        """Take this off the page, and release its widgets."""
        if self.comm is not None:
            self._scheduler.close()
            super().close()
            close_parts(self)

    def _still(self) -> tuple[Iterable[Shape], Physics] | None:
        return None

    def __repr__(self) -> str:
        return f"<Carrom: {say(self._invitation)}>"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        bundle: dict[str, Any] = super()._repr_mimebundle_(**options)
        if still := self._still():
            shapes, physics = still
            banner = Label((0, 0.39), say(self._invitation), "#fff6e2", 0.028)
            bundle["image/svg+xml"] = board_svg([*shapes, banner], physics, say(self._invitation))
        return bundle
