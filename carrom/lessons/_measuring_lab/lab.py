"""The measuring lab: a video or a table, what it shows, and the pupil's other clips."""

from collections.abc import Callable
from html import escape
from typing import Any

import ipywidgets

from carrom._equipment.physics import Physics
from carrom._json import Data
from carrom._pictures.shapes import Label
from carrom._ui.page.job import Job
from carrom._ui.page.panel import Panel, Widget
from carrom._ui.page.root import Root
from carrom._ui.page.scripted import FileTransfer
from carrom._ui.runtime.messages import Message
from carrom._ui.runtime.scheduler import Scheduler
from carrom._values import BadValue, instance
from carrom._work import finish
from carrom.lessons._measuring.clip import Clip
from carrom.lessons._measuring.columns import UNITS
from carrom.lessons._measuring.measure import Measurement, pool
from carrom.lessons._measuring.table import clip_in, text_in
from carrom.lessons._measuring_lab import clips
from carrom.lessons._measuring_lab.clips import MOST_CLIPS, SIMULATED, Entry
from carrom.lessons._measuring_lab.film_controls import film_controls
from carrom.lessons._measuring_lab.kept import Kept, checksum
from carrom.lessons._tracking.film import Film, Video
from carrom.lessons._widgets.game_on import game_on

_UNITS = {"": "as in the header, or m"} | {unit: unit for unit in UNITS}
_LONGEST_TABLE = 30_000  # characters. Of a longer one, only the columns that matter are kept
_LARGEST_FILE = 1_000_000  # bytes, which come in one piece


def measure_lab(text: str = "") -> "MeasureLab":
    """`track`, `measure` and `pool`, with no code. It starts with this table, as an example."""
    return MeasureLab(instance("text", text, str))


class MeasureLab(Root):
    """What `measure_lab` returns."""

    _invitation = "invitation.answer"

    def __init__(self, text: str) -> None:
        panel = Panel(Scheduler())
        self._entries = [Entry(text, condition="example")] if text.strip() else []
        self._entry = self._example = next(iter(self._entries), None)  # the one on show
        self._start, self._is_new = text, True
        self._filmed: Entry | None = None  # that the open video has made
        self._removed: Entry | None = None
        self._shows_the_table, self._trouble = bool(self._entries), ""
        self._picture = self._comparison = ""
        self._job, self._kept = Job(panel), Kept(panel, self._restore)
        video = panel.make(Video, "video", panel.scheduler, label="Choose or film a clip")
        film = self._film = Film(video, panel.scheduler)
        panel.keep(video, "marks", film.marks)
        film.opened.subscribe(lambda: setattr(self, "_filmed", None))
        film.tracked.subscribe(self._take_track)
        panel.scheduler.failed.subscribe(self._fail)
        panel.refused.subscribe(lambda why: setattr(film, "trouble", why))
        to_game, game_box = game_on(panel, self._board)
        parts = (video, film_controls(panel, film), *self._controls(panel), to_game)
        desk = panel.box("stack desk measuring", *parts)
        super().__init__(panel, desk, self._job.bar, self._kept.widget, game_box)
        self.add_class("carrom-small")
        self._kept.recall()
        if not self._job.is_running:
            finish(clips.measuring_all(self._entries))
        self._show()
        panel.refresh()

    @property
    def found(self) -> Measurement | None:
        """The measurement of the clip that is on show."""
        return self._entry.found if self._entry else None

    def _is_idle(self) -> bool:
        return self._film.stage in ("closed", "mending")

    def _board(self) -> Physics | None:
        """From all the clips that have the condition of the one on show."""
        if not (self._entry and self.found and self._is_idle()):
            return None
        return pool(clips.by_condition(self._entries)[clips.key_of(self._entry.condition)]).physics

    def _controls(self, panel: Panel) -> list[Widget]:
        files = self._files = panel.make(
            FileTransfer, "files", panel.scheduler, label="Open a table", limit=_LARGEST_FILE
        )
        files.accept = ".csv,.txt,.tsv,.dat,text/*"
        files.on("piece", self._open_table)
        files.on("too big", lambda _: self._refuse("Not opened: the file is over 1 MB."))
        files.on("unreadable", lambda _: self._refuse("Not opened: the file cannot be read."))
        sources = panel.box(
            "row",
            panel.button("Example clip", self._film.open_the_example),
            panel.button("Paste a table", self._paste),
        )

        def trouble() -> str:
            lines = filter(None, (self._trouble, self._kept.trouble))
            return "".join(f'<p role="alert">{escape(it)}</p>' for it in lines)

        put_back = panel.button("Put back the clip that was removed", self._put_back)
        return [
            panel.when(lambda: self._film.stage == "closed", sources),
            panel.when(trouble, panel.html("text refusal", trouble)),
            panel.when(lambda: self._removed, put_back),
            panel.when(
                lambda: self._entry and self._is_idle(),
                panel.box("stack", *self._clip_controls(panel)),
            ),
            panel.when(self._is_idle, panel.html("values comparison", lambda: self._comparison)),
        ]

    def _clip_controls(self, panel: Panel) -> list[Widget]:
        def reader(name: str) -> Any:
            return lambda: getattr(self._entry, name, "")

        def names() -> dict[Entry, str]:
            listed = enumerate(self._entries, 1)
            return {
                it: f"Clip {n}" + (f": {it.condition}" if it.condition else "") for n, it in listed
            }

        chooser = panel.choice("Show", names, lambda: self._entry, self._choose, lambda: "")
        typing = {"continuous_update": False}
        condition = panel.make(
            ipywidgets.Text, "", description="Condition", placeholder="such as: powder", **typing
        )
        table = panel.make(ipywidgets.Textarea, "clip", description="Your table", rows=4, **typing)
        fit = panel.button("Fit", self._changed, "primary")
        clear = panel.button("Clear", lambda: self._set_table(""))
        editor = panel.box(
            "stack",
            panel.control(table, reader("table"), self._set_table),
            panel.choice("Unit", _UNITS, reader("unit"), self._set_unit),
            panel.box("row", fit, clear, self._files),
        )
        unfold = panel.button(
            lambda: "Hide the table" if self._shows_the_table else "Show the table",
            lambda: setattr(self, "_shows_the_table", not self._shows_the_table),
        )
        save = panel.button("Save the table", self._save, enabled=lambda: self.found)
        return [
            panel.when(lambda: len(self._entries) > 1, chooser),
            panel.when(lambda: self._shows_the_table, editor),
            panel.html("readout", lambda: self._picture),
            panel.control(condition, reader("condition"), self._set_condition),
            panel.box("row", unfold, save, panel.button("Remove", self._remove)),
        ]

    # Changes

    def _refuse(self, why: str) -> None:
        self._trouble = why

    def _fail(self, error: Exception) -> None:
        self._film.close()
        self._trouble = f"Something went wrong: {error}."

    def _add(self, entry: Entry) -> bool:
        self._entries = [it for it in self._entries if it.table.strip()]
        if len(self._entries) >= MOST_CLIPS:
            self._trouble = f"There is room for {MOST_CLIPS} clips. Remove one first."
            return False
        self._entries.append(entry)
        self._entry = entry
        return True

    def _usual_condition(self) -> str:
        """Clips are mostly filmed in a run, under one."""
        own = (it for it in self._entries if it is not self._example and it.condition != SIMULATED)
        return [Entry(), *own][-1].condition

    def _paste(self) -> None:
        if self._add(Entry(condition=self._usual_condition())):
            self._shows_the_table, self._trouble = True, ""
            self._show()

    def _take_track(self, clip: Clip) -> None:
        if self._filmed not in self._entries:
            entry = Entry(
                condition=SIMULATED if self._film.is_the_example else self._usual_condition()
            )
            if not self._add(entry):
                return
            self._filmed, self._shows_the_table = entry, False
        self._entry = self._filmed
        self._set_table(clip.table)

    def _open_table(self, message: Message) -> None:
        try:
            text = text_in(message.text("name")[:100], message.binary())
        except BadValue as error:
            return self._refuse(f"Not opened: {error}.")
        if self._add(Entry(condition=self._usual_condition())):
            self._set_table(text)

    def _set_table(self, text: str) -> None:
        if entry := self._entry:
            if len(text) > _LONGEST_TABLE:
                try:
                    text, entry.unit = clip_in(text, entry.unit or None).table, ""
                except BadValue as error:
                    return self._refuse(f"Not measured: {error}.")
            if entry is self._example:
                self._example, entry.condition = None, ""
            entry.table, entry.outcome = text, None
            self._changed()

    def _set_unit(self, unit: str) -> None:
        if self._entry:
            self._entry.unit, self._entry.outcome = unit, None
            self._changed()

    def _set_condition(self, text: str) -> None:
        if self._entry:
            self._entry.condition = text.strip()[: clips.LONGEST_CONDITION]
            self._changed()

    def _choose(self, entry: Entry | None) -> None:
        if entry is not self._filmed:
            self._film.close()
        self._entry = entry
        self._show()

    def _remove(self) -> None:
        if entry := self._entry:
            self._entries.remove(entry)
            self._removed = entry if entry.table.strip() else self._removed
            self._choose(self._entries[-1] if self._entries else None)
            self._changed()

    def _put_back(self) -> None:
        if self._removed and self._add(self._removed):
            self._removed = None
            self._changed()

    def _save(self) -> None:
        if entry := self._entry:
            name = f"carrom-clip-{self._entries.index(entry) + 1}.csv"
            self._files.post("save", name=name, text=clip_in(entry.table, entry.unit or None).table)

    def _changed(self) -> None:
        """The tables are kept at once, and again with their result."""
        self._trouble = ""
        self._measure(then=self._keep)
        if self._job.is_running:
            self._keep()

    def _measure(self, then: Callable[[], object]) -> None:
        def done(_: None) -> None:
            self._show()
            then()

        self._job.start(clips.measuring_all(self._entries), done)

    def _keep(self) -> None:
        result = "" if self._job.is_running else clips.result_of(self._entries)
        self._kept.keep(clips.record_of(self._entries, result, checksum(self._start)))

    def _restore(self, record: Data) -> None:
        self._entries, self._example = clips.entries_in(record), None
        if record["start"] != checksum(self._start) and self._start.strip():
            self._entries.append(Entry(self._start))  # the lab's code has been given another table
        # Only a record with no result is written back, as another tab may be changing it.
        is_unfinished = self._is_new and not record["result"]
        self._shows_the_table = self._is_new = False
        self._choose(self._entries[-1] if self._entries else None)
        self._measure(then=self._keep if is_unfinished else lambda: None)

    # What is shown

    def _show(self) -> None:
        outcome = self._entry and self._entry.outcome
        if isinstance(outcome, BadValue):
            self._picture = f'<p role="alert">Not measured: {escape(str(outcome))}.</p>'
        else:
            self._picture = (outcome and outcome._repr_html_()) or ""
        self._comparison = clips.comparison_of(self._entries)

    def _still(self, banner: Label) -> str | None:
        return self.found._repr_svg_() if self.found else None

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        self._kept.show()
        return super()._repr_mimebundle_(**options)
