"""A box for an exercise's answer, for students who write no code."""

import ipywidgets
import numpy as np
from IPython.display import DisplayHandle, display

from carrom._signal import Signal
from carrom._ui.page.panel import Panel
from carrom._ui.page.root import Root
from carrom._ui.page.scripted import Status
from carrom._ui.runtime.scheduler import Scheduler
from carrom.lessons._exercise import Exercise, verdict


def show_box(exercise: Exercise) -> None:
    """The verdict also goes into an unseen output, so that a saved notebook has it for marking."""
    record = DisplayHandle()  # type: ignore[no-untyped-call]

    def unseen(line: str) -> dict[str, str]:
        return {"text/plain": line, "text/html": "<span></span>"}

    box = AnswerBox(exercise)
    box.marked.subscribe(lambda line: record.update(unseen(line), raw=True))  # type: ignore[no-untyped-call]
    display(box)  # type: ignore[no-untyped-call]
    record.display(unseen(verdict(exercise, None)), raw=True)  # type: ignore[no-untyped-call]


def read_answer(text: str, count: int) -> object:
    """Typed text as one number or `count` of them, or else as it is. It is never run as code."""
    text = text.replace("−", "-").strip().strip("()").removesuffix("°")
    try:
        numbers = [float(part) for part in text.split(",")]
    except ValueError:
        return text or None
    if len(numbers) != count:
        return text
    return numbers if count > 1 else numbers[0]


class AnswerBox(Root):
    _invitation = "invitation.answer"

    def __init__(self, exercise: Exercise) -> None:
        self.marked: Signal[str] = Signal()
        panel = Panel(Scheduler())
        label = f"{exercise.id} ({exercise.unit})" if exercise.unit else exercise.id
        count = np.size(exercise.answer)
        field = panel.make(
            ipywidgets.Text,
            "",
            description=label,
            placeholder="a number" if count == 1 else ", ".join(["…"] * count),
            continuous_update=False,
        )
        result = panel.make(Status, "verdict", panel.scheduler)

        def say(text: str) -> None:
            result.content = {"headline": "", "entries": [("", "", text)]}

        def mark(_: object = None) -> None:
            line = verdict(exercise, read_answer(field.value, count))
            say(line)
            self.marked.emit(line)

        panel.scheduler.failed.subscribe(lambda error: say(repr(error)))
        field.observe(panel.scheduler.guarded(mark), "value")
        row = panel.box("row", field, panel.button("Check", mark, "primary"))
        super().__init__(panel, panel.box("stack answer-box", row, result))
        self.add_class("carrom-small")
