"""What the game and the lessons' widgets have in common."""

from collections.abc import Iterable
from typing import Any

import ipywidgets

from carrom._equipment.physics import Physics
from carrom._picture.shapes import Label, Shape
from carrom._picture.svg import board_svg
from carrom._ui.plumbing.lifetime import close_on_rerun, close_parts
from carrom._ui.plumbing.runner import Runner


class Root(ipywidgets.Box):
    """An outermost widget. Where no kernel runs, as on GitHub, a picture stands in for it."""

    _invitation = "run this cell to drag"

    def __init__(self, runner: Runner, *children: ipywidgets.Widget) -> None:
        self._runner = runner
        super().__init__(children)
        self.add_class("carrom")
        close_on_rerun(self)

    def close(self) -> None:
        """Take this off the page, and release its widgets."""
        if self.comm is not None:
            self._runner.close()
            super().close()
            close_parts(self)

    def _still(self) -> tuple[Iterable[Shape], Physics] | None:
        return None

    def __repr__(self) -> str:
        return f"<Carrom: {self._invitation}>"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        bundle: dict[str, Any] = super()._repr_mimebundle_(**options)
        if still := self._still():
            shapes, physics = still
            banner = Label((0, 0.39), self._invitation, "#fff6e2", 0.028)
            bundle["image/svg+xml"] = board_svg([*shapes, banner], physics, self._invitation)
        return bundle
