"""The measuring lab: a video or a table, what it shows, and the pupil's other clips."""

from html import escape
from typing import Any

import ipywidgets

from carrom._equipment.physics import Physics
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
from carrom.lessons._measuring_lab.clips import (
    LONGEST_CONDITION,
    MOST_CLIPS,
    KeptClip,
    key_of,
    latest,
    new_id,
)
from carrom.lessons._measuring_lab.entries import (
    EXAMPLE,
    SIMULATED,
    Entry,
    by_condition,
    comparison_of,
    measuring_all,
)
from carrom.lessons._measuring_lab.film_controls import film_controls
from carrom.lessons._measuring_lab.kept import Kept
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
        # It is in the code, so it is kept only once the pupil has changed it.
        self._example = Entry(KeptClip("", table=text, condition=EXAMPLE)) if text.strip() else None
        self._entries = [self._example] if self._example else []
        self._entry = self._example  # the one on show
        self._filmed: dict[float, Entry] = {}  # from the open video, by where each starts
        self._removed: list[KeptClip] = []
        self._shows_the_table, self._trouble = bool(self._entries), ""
        self._picture = self._comparison = ""
        self._job, self._kept = Job(panel), Kept(panel, self._restore)
        video = panel.make(Video, "video", panel.scheduler, label="Choose or film a clip")
        film = self._film = Film(video, panel.scheduler)
        panel.keep(video, "marks", film.marks)
        film.opened.subscribe(self._begin_a_film)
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
            finish(measuring_all(self._entries))
        self._show()
        panel.refresh()

    @property
    def found(self) -> Measurement | None:
        """The measurement of the clip that is on show."""
        return self._entry.found if self._entry else None

    def _is_idle(self) -> bool:
        """Under a video there is only its own clip."""
        film = self._film
        return film.stage == "closed" or (
            film.stage == "mending" and not film.trouble and self._entry in self._filmed.values()
        )

    def _board(self) -> Physics | None:
        """From all the clips that have the condition of the one on show."""
        if not (self._entry and self.found and self._is_idle()):
            return None
        return pool(by_condition(self._entries)[key_of(self._entry.clip.condition)]).physics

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
            return lambda: getattr(self._entry.clip, name) if self._entry else ""

        def names() -> dict[Entry, str]:
            listed = enumerate(self._entries, 1)
            return {
                it: f"Clip {n}" + (it.clip.condition and f": {it.clip.condition}")
                for n, it in listed
            }

        chooser = panel.choice("Show", names, lambda: self._entry, self._choose, lambda: "")
        typing = {"continuous_update": False}
        condition = panel.make(
            ipywidgets.Text, "", description="Condition", placeholder="such as: powder", **typing
        )
        table = panel.make(ipywidgets.Textarea, "clip", description="Your table", rows=4, **typing)
        fit = panel.button("Fit", self._changed, "primary")
        editor = panel.box(
            "stack",
            panel.control(table, reader("table"), self._set_table),
            panel.choice("Unit", _UNITS, reader("unit"), lambda it: self._change(unit=it)),
            panel.box("row", fit, self._files),
        )
        unfold = panel.button(
            lambda: "Hide the table" if self._shows_the_table else "Show the table",
            lambda: setattr(self, "_shows_the_table", not self._shows_the_table),
        )
        save = panel.button("Save the table", self._save, enabled=lambda: self.found)
        return [
            panel.when(lambda: len(self._entries) > 1 and self._film.stage == "closed", chooser),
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

    def _has_room(self) -> bool:
        if sum(it.has_a_table for it in self._entries) < MOST_CLIPS:
            return True
        self._trouble = f"There is room for {MOST_CLIPS} clips. Remove one first."
        return False

    def _add(self, condition: str = "") -> Entry:
        """Clips are mostly filmed in a run, so it has the last one's condition."""
        self._entries = [it for it in self._entries if it.has_a_table]
        each = (it.clip.condition for it in reversed(self._entries))
        usual = next((it for it in each if it not in (SIMULATED, EXAMPLE)), "")
        self._entry = Entry(KeptClip(new_id(), condition=condition or usual))
        self._entries.append(self._entry)
        return self._entry

    def _paste(self) -> None:
        if self._has_room():
            self._add()
            self._shows_the_table, self._trouble = True, ""
            self._show()

    def _begin_a_film(self) -> None:
        self._filmed = {}
        if not self._has_room():
            self._film.close()

    def _take_track(self, clip: Clip) -> None:
        """From another start, it is another stroke."""
        start = self._film.start
        same = (
            it for at, it in self._filmed.items() if abs(at - start) < 1 and it in self._entries
        )
        self._entry = next(same, None) or self._add(SIMULATED * self._film.is_the_example)
        self._filmed[start], self._shows_the_table = self._entry, False
        self._set_table(clip.table)

    def _open_table(self, message: Message) -> None:
        try:
            text = text_in(message.text("name")[:100], message.binary())
        except BadValue as error:
            return self._refuse(f"Not opened: {error}.")
        if self._has_room():
            self._add()
            self._set_table(text)

    def _set_table(self, text: str) -> None:
        if not (entry := self._entry):
            return None
        if len(text) <= _LONGEST_TABLE:
            if entry.has_a_table and not text.strip():
                self._removed.append(entry.clip)
            return self._change(table=text)
        try:
            self._change(table=clip_in(text, entry.clip.unit or None).table, unit="")
        except BadValue as error:
            self._refuse(f"Not measured: {error}.")

    def _set_condition(self, text: str) -> None:
        self._change(condition=text.strip()[:LONGEST_CONDITION])

    def _change(self, **fields: str) -> None:
        if entry := self._entry:
            if entry is self._example:
                self._example, entry.clip = None, entry.clip._replace(id=new_id(), condition="")
            entry.change(**fields)
            self._changed()

    def _choose(self, entry: Entry | None) -> None:
        if entry not in self._filmed.values():
            self._film.close()
        self._entry = entry
        self._show()

    def _remove(self) -> None:
        if entry := self._entry:
            self._entries.remove(entry)
            self._removed += [entry.clip] * entry.has_a_table
            self._choose(self._entries[-1] if self._entries else None)
            self._changed()

    def _put_back(self) -> None:
        """Under a new id, as a class has been told that the old one is gone."""
        if self._removed and self._has_room():
            self._film.close()
            entry = self._add()
            entry.clip = self._removed.pop()._replace(id=entry.clip.id)
            self._changed()

    def _save(self) -> None:
        if entry := self._entry:
            name = f"carrom-clip-{self._entries.index(entry) + 1}.csv"
            table = clip_in(entry.clip.table, entry.clip.unit or None).table
            self._files.post("save", name=name, text=table)

    def _changed(self) -> None:
        """The tables are kept at once, and again with their results."""

        def done(_: None) -> None:
            self._show()
            self._keep()

        self._trouble = ""
        self._job.start(measuring_all(self._entries), done)
        if self._job.is_running:
            self._keep()

    def _keep(self) -> None:
        own = (it for it in self._entries if it.has_a_table and it is not self._example)
        self._kept.keep([it.clip for it in own])

    def _restore(self, clips: list[KeptClip], had: set[str]) -> None:
        """What is newer here stays, and so does an open video."""
        kept, open_ = {it.id: it for it in clips}, {it.clip.id: it for it in self._entries}
        here = [it.clip for id_, it in open_.items() if id_ in kept or id_ not in had]
        if any(it.table == self._example.clip.table for it in clips if self._example):
            here = [it for it in here if it.id]
        self._entries = []
        for clip in latest([*here, *clips]):
            self._entries.append(entry := open_.get(clip.id) or Entry(clip))
            if (clip.table, clip.unit) != (entry.clip.table, entry.clip.unit) or not clip.outcome:
                entry.outcome = None
            entry.clip = clip
        if self._entry and not self._entry.has_a_table:
            self._entries.append(self._entry)  # it is being typed
        elif self._entry not in self._entries or self._entry is self._example:
            self._entry, self._shows_the_table = next(reversed(self._entries), None), False
        self._show()
        self._changed()

    # What is shown

    def _show(self) -> None:
        outcome = self._entry and self._entry.outcome
        if isinstance(outcome, BadValue):
            self._picture = f'<p role="alert">Not measured: {escape(str(outcome))}.</p>'
        else:
            self._picture = (outcome and outcome._repr_html_()) or ""
        self._comparison = comparison_of(self._entries)

    def _still(self, banner: Label) -> str | None:
        return self.found._repr_svg_() if self.found else None

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        self._kept.show()
        return super()._repr_mimebundle_(**options)
