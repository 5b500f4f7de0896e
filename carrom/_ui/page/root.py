"""What the game and the lessons' widgets have in common."""

import os
from base64 import b64encode
from collections.abc import Callable
from typing import Any

import ipywidgets
from IPython.display import display

from carrom._json import Data
from carrom._pictures.shapes import Label
from carrom._signal import Signal
from carrom._text import say
from carrom._ui.page.panel import Panel
from carrom._ui.page.scripted import Heartbeat
from carrom._ui.page.set_up import KeptSetUp
from carrom._ui.runtime import lifetime
from carrom._ui.runtime.messages import send_again, source
from carrom._ui.session.request import IN_A_PAGE

_POLYFILL = f"<script>{source(__file__, 'polyfill.js')}</script>"
_RESTART = source(__file__, "restart.js")
_LATE_MODELS = source(__file__, "late_models.js")
_UNDER_VOILA = f"<script>{_LATE_MODELS}{_RESTART}restartIfStuck()</script>"

# JupyterLab shows an error for a widget whose kernel has gone, and no other form of that output.
# So the picture goes in an output of its own, hidden unless the widget after it fails to show.
_STAND_IN = """<style>
.jp-OutputArea-child:has(.carrom-stand-in):has(+ * .carrom),
.jp-OutputArea-child:has(.carrom-stand-in) + :not(:has(.carrom)) { display: none }
.jp-OutputArea-child .carrom-stand-in { display: block !important }
</style>"""

ROOT_MADE: "Signal[Root]" = Signal()


class Root(ipywidgets.Box):
    """An outermost widget. Where no kernel runs, as on GitHub, a picture stands in for it."""

    _invitation = "invitation.drag"  # a key in the catalogue
    _has_game = False

    def __init__(self, panel: Panel, *children: ipywidgets.Widget) -> None:
        self._scheduler = panel.scheduler
        kind = "" if self._has_game and not IN_A_PAGE.get() else "lesson_"

        def words() -> dict[str, str]:
            said = {name: say(f"lost.{kind}{name}") for name in ("title", "served", "notebook")}
            said |= {name: say(f"lost.{name}") for name in ("text", "reload", "busy")}
            return said | {"language": panel.scheduler.locale.language}

        heartbeat = self._heartbeat = panel.make(
            Heartbeat, "dialog heartbeat", panel.scheduler, words=words()
        )
        panel.keep(heartbeat, "words", words)
        heartbeat.on("ping", lambda _: heartbeat.post("pong"))
        heartbeat.on("back", lambda _: self._catch_up())
        heartbeat.on("typed", lambda it: panel.type_in_slider(it.text("slider"), it.text("text")))
        super().__init__([*children, heartbeat], _dom_classes=["carrom"])
        lifetime.made(self)
        ROOT_MADE.emit(self)

    def close(self) -> None:
        """Take this off the page, and release its widgets."""
        if getattr(self, "comm", None) is not None:
            self._scheduler.close()
            super().close()
            lifetime.close_parts(self)

    def _keep_set_up(
        self, panel: Panel, read: Callable[[], Data], write: Callable[[Data], object]
    ) -> None:
        """Through a reload of a lesson's page."""
        if IN_A_PAGE.get():
            kept = KeptSetUp(read, write)
            self._heartbeat.on("restore", kept.restore)
            panel.keep(self._heartbeat, "set_up", kept.text)

    def _catch_up(self) -> None:
        """The connection is back, and anything sent meanwhile may have been lost."""
        for part in lifetime.parts_of(self):
            send_again(part)

    def _still(self, banner: Label) -> str | None:
        """The stand-in, as SVG."""
        return None

    def __repr__(self) -> str:
        return f"<Carrom: {say(self._invitation)}>"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        lifetime.shown(self)
        bundle: dict[str, Any] = super()._repr_mimebundle_(**options)
        is_in_lab = "JPY_SESSION_NAME" in os.environ  # a notebook that somebody has open
        html = _POLYFILL if is_in_lab else ""
        if "VOILA_KERNEL_ID" in os.environ:
            html = _POLYFILL + _UNDER_VOILA
        words = say(self._invitation)
        stand_in = f'<p class="carrom-stand-in" hidden>{words.capitalize()}.</p>'
        if still := self._still(Label((0, 0.39), words, "#fff6e2", 0.028, "#4a2916")):
            bundle["image/svg+xml"] = still
            data = f"data:image/svg+xml;base64,{b64encode(still.encode()).decode()}"
            stand_in = f'<img class="carrom-stand-in" hidden alt="{words}" src="{data}">'
        if is_in_lab:
            html += stand_in + _STAND_IN
        if html:
            display({"text/html": html}, raw=True)  # type: ignore[no-untyped-call]
        return bundle
