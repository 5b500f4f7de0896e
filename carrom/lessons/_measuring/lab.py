"""A box to paste a tracked clip into."""

from html import escape

import ipywidgets

from carrom._json import Data
from carrom._pictures.shapes import Label
from carrom._ui.page.job import Job
from carrom._ui.page.panel import Panel, paragraphs
from carrom._ui.page.root import Root
from carrom._ui.runtime.scheduler import Scheduler
from carrom._values import BadValue, instance, one_of
from carrom._work import Work, finish
from carrom.lessons._measuring.measure import Measurement, measuring
from carrom.lessons._measuring.table import UNITS, clip_in
from carrom.lessons._widgets.physics_lab import board_link


def measure_lab(text: str = "") -> "MeasureLab":
    """`measure`, with a box for the table. It starts with this one."""
    return MeasureLab(instance("text", text, str))


class MeasureLab(Root):
    """What `measure_lab` returns. It has `found` a measurement, or None."""

    _invitation = "invitation.answer"

    def __init__(self, text: str) -> None:
        panel = Panel(Scheduler())
        self.found: Measurement | None = None
        box = panel.make(
            ipywidgets.Textarea,
            "clip",
            value=text,
            rows=4,
            description="Your table",
            continuous_update=False,
        )
        options = [("as in the header, or m", ""), *((unit, unit) for unit in UNITS)]
        unit = panel.make(ipywidgets.Dropdown, "", options=options, description="Unit")
        result = panel.html("readout", "")

        def fail(error: Exception) -> None:
            self.found = None
            result.value = f'<p role="alert">Not measured: {escape(str(error))}.</p>'

        def fitting() -> Work[Measurement | BadValue | None]:
            try:
                clip = clip_in(box.value, unit.value or None) if box.value.strip() else None
                return (yield from measuring(clip)) if clip else None
            except BadValue as error:
                return error

        def show(found: Measurement | BadValue | None) -> None:
            if isinstance(found, BadValue):
                fail(found)
            else:
                self.found, result.value = found, _shown(found) if found else ""

        def fit(_: object = None) -> None:
            job.start(fitting(), show)

        def restore(kept: Data) -> None:
            text = instance("text", kept["text"], str)
            unit.value, box.value = one_of("unit", kept["unit"], ["", *UNITS]), text

        job = Job(panel)
        panel.scheduler.failed.subscribe(fail)
        for each in (box, unit):
            each.observe(panel.scheduler.guarded(fit), "value")
        clear = panel.button("Clear", lambda: setattr(box, "value", ""))
        row = panel.box("row", panel.button("Fit", fit, "primary"), clear)
        super().__init__(panel, panel.box("stack desk", box, unit, row, result), job.bar)
        self.add_class("carrom-small")
        self._keep_set_up(panel, lambda: {"text": box.value, "unit": unit.value}, restore)
        show(finish(fitting()))
        panel.refresh()

    def _still(self, banner: Label) -> str | None:
        return self.found._repr_svg_() if self.found else None


def _shown(found: Measurement) -> str:
    notes = paragraphs(found.notes)
    return found._repr_svg_() + notes + board_link(found.physics)
