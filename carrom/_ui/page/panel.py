"""Makes ipywidgets controls that read their value from the game, and so cannot disagree with it."""

from collections.abc import Callable, Iterable, Mapping
from html import escape
from typing import Any, TypeAlias, TypeVar

import ipywidgets

from carrom._numbers import number_in
from carrom._signal import Signal
from carrom._text import say
from carrom._ui.runtime.lifetime import parts_of
from carrom._ui.runtime.scheduler import Scheduler

Widget: TypeAlias = ipywidgets.Widget
Text = str | Callable[[], str]
_T = TypeVar("_T")


def paragraphs(lines: Iterable[str]) -> str:
    return "".join(f"<p>{escape(line)}</p>" for line in lines if line)


def is_named(widget: Widget, name: str) -> bool:
    return f"carrom-{name}" in widget._dom_classes  # noqa: SLF001  (ipywidgets has no way to ask)


def held_while(frozen: Callable[[], bool], read: Callable[[], _T]) -> Callable[[], _T]:
    """`read`, but while `frozen` its last value, which gives nothing away too early."""
    last: list[_T] = []

    def call() -> _T:
        if not (last and frozen()):
            last[:] = [read()]
        return last[0]

    return call


class Panel:
    """`names` are CSS classes, without their "carrom-". Controls do nothing while `is_modal`."""

    def __init__(self, scheduler: Scheduler, is_modal: Callable[[], object] = lambda: None) -> None:
        self.scheduler, self._is_modal = scheduler, is_modal
        self._updates: list[Callable[[], None]] = []
        self._is_refreshing = False
        self._sliders: dict[str, Widget] = {}
        self.refused: Signal[str] = Signal()  # why something that was typed is not taken
        # Shared, as every widget slows the first board, and CSS does all the styling.
        self._layout, self._button_style = ipywidgets.Layout(), ipywidgets.ButtonStyle()
        scheduler.idle.subscribe(self.refresh)

    def refresh(self) -> None:
        was, self._is_refreshing = self._is_refreshing, True
        try:
            for update in list(self._updates):
                update()
        finally:
            self._is_refreshing = was

    def on_refresh(self, update: Callable[[], None]) -> None:
        self._updates.append(update)

    def make(self, kind: Callable[..., _T], names: str, *args: object, **traits: object) -> _T:
        classes = [f"carrom-{name}" for name in names.split()]
        return kind(*args, _dom_classes=classes, layout=self._layout, **traits)

    def box(self, names: str, *children: Widget) -> ipywidgets.Box:
        return self.make(ipywidgets.Box, names, children)

    def keep(self, widget: _T, name: str, value: Callable[[], object]) -> _T:
        def update() -> None:
            if (new := value()) != getattr(widget, name):  # setting options resets the choice
                setattr(widget, name, new)

        self.on_refresh(update)
        return widget

    def mark(self, widget: Widget, name: str, applies: Callable[[], object]) -> Widget:
        """Give it a class, for as long as that applies."""

        def update() -> None:
            if applies():
                widget.add_class(f"carrom-{name}")
            else:
                widget.remove_class(f"carrom-{name}")

        self.on_refresh(update)
        return widget

    def when(self, visible: Callable[[], object], widget: Widget) -> Widget:
        return self.mark(widget, "hidden", lambda: not visible())

    def pages(
        self, names: str, chosen: Callable[[], object], builders: Mapping[Any, Callable[[], Widget]]
    ) -> Widget:
        """The chosen one of several parts, or none. Each is made when first wanted, and kept up to
        date only while it is on show.
        """
        holder = self.box(f"{names} hidden")
        built: dict[object, tuple[Widget, list[Callable[[], None]]]] = {}

        def update() -> None:
            if (key := chosen()) in builders:
                if key not in built:
                    built[key] = self._build(builders[key])
                for each in built[key][1]:
                    each()
            for other, (part, _) in built.items():
                if other == key:
                    part.remove_class("carrom-hidden")
                else:
                    part.add_class("carrom-hidden")
            holder.children = [part for part, _ in built.values()]

        self.on_refresh(update)
        return self.when(lambda: chosen() in builders, holder)

    def on_demand(
        self, names: str, visible: Callable[[], object], build: Callable[[], Widget]
    ) -> Widget:
        return self.pages(names, lambda: bool(visible()), {True: build})

    def rebuilt(
        self,
        names: str,
        key: Callable[[], object],
        build: Callable[[], list[Widget]],
        *kept: Widget,
    ) -> Widget:
        """A box whose parts are made afresh whenever the `key` changes, but for those `kept`."""
        box, built_for = self.box(names), key()
        box.children, updates = self._build(build)

        def update() -> None:
            nonlocal built_for, updates
            if key() != built_for:
                old, built_for = list(parts_of(box)), key()
                box.children, updates = self._build(build)
                shared = {self._layout, self._button_style, *kept}
                shared |= {part for each in kept for part in parts_of(each)}
                for part in set(old) - shared:
                    part.close()
            for each in updates:
                each()

        self.on_refresh(update)
        return box

    def _build(self, build: Callable[[], _T]) -> tuple[_T, list[Callable[[], None]]]:
        outer, self._updates = self._updates, []
        try:
            return build(), self._updates
        finally:
            self._updates = outer

    def html(self, names: str, markup: Text) -> ipywidgets.HTML:
        """The caller escapes whatever text it puts in."""
        if isinstance(markup, str):
            return self.make(ipywidgets.HTML, names, markup)
        return self.keep(self.make(ipywidgets.HTML, names), "value", markup)

    def button(
        self,
        label: Text,
        action: Callable[[], object],
        names: str = "",
        *,
        enabled: Callable[[], object] | None = None,
        tooltip: str = "",
    ) -> ipywidgets.Button:
        """One named "answer" belongs to a question, and works while that is open."""

        def clicked(_: object) -> None:
            is_blocked = self._is_modal() and "answer" not in names.split()
            if not is_blocked and (enabled is None or enabled()):
                action()

        text = label if isinstance(label, str) else ""
        button = self.make(
            ipywidgets.Button, names, description=text, tooltip=tooltip, style=self._button_style
        )
        if callable(label):
            self.keep(button, "description", label)
        if enabled:
            self.keep(button, "disabled", lambda: not enabled())
        button.on_click(self.scheduler.guarded(clicked))
        return button

    def control(
        self, widget: Widget, read: Callable[[], object], write: Callable[[Any], object]
    ) -> Widget:
        """After a change it is read again, as the game may have said no, or not yet."""

        def changed(change: dict[str, Any]) -> None:
            if not self._is_modal():
                write(change["new"])

        if widget.has_trait("readout"):
            self._sliders[widget.model_id] = widget.add_class(f"carrom-slider-{widget.model_id}")
        guarded = self.scheduler.guarded(changed)
        widget.observe(lambda change: self._is_refreshing or guarded(change), "value")
        return self.keep(widget, "value", read)

    def _take_number(self, text: str, write: Callable[[float], object]) -> None:
        if (value := number_in(text)) is None:
            self.refused.emit(say("typed.no_number"))
        else:
            write(value)

    def type_in_slider(self, id_: str, text: str) -> None:
        """The slider keeps the number within its range."""
        if slider := self._sliders.get(id_):
            kind = round if isinstance(slider.value, int) else float
            self._take_number(text, lambda value: setattr(slider, "value", kind(value)))

    def number(
        self, label: str, read: Callable[[], float], write: Callable[[float], object]
    ) -> ipywidgets.Text:
        """A field. The browser's own field for numbers would take "0,12" for 12."""
        field = self.make(ipywidgets.Text, "number", description=label, continuous_update=False)
        return self.control(
            field, lambda: f"{read():.12g}", lambda text: self._take_number(text, write)
        )

    def choice(
        self,
        label: str,
        options: Mapping[Any, str] | Callable[[], Mapping[Any, str]],
        read: Callable[[], object],
        write: Callable[[Any], object],
        other: Callable[[], str] = lambda: say("choice.custom"),
        names: str = "",
    ) -> ipywidgets.Dropdown:
        """A dropdown. A value that a cell or a file chose is listed only while it holds."""

        def pairs() -> tuple[tuple[str, object], ...]:
            offered, now = options() if callable(options) else options, read()
            listed = tuple((text, value) for value, text in offered.items())
            return listed if now in list(offered) else (*listed, (other(), now))

        dropdown = self.make(ipywidgets.Dropdown, names, description=label)
        return self.control(self.keep(dropdown, "options", pairs), read, write)

    def field(self, label: str, placeholder: str, submit: Callable[[], object]) -> ipywidgets.Text:
        """A line of text that goes with a button. Enter does as that does."""

        def heard(_widget: object, content: dict[str, object], _buffers: object) -> None:
            if content.get("event") == "submit" and not self._is_modal():
                submit()

        field = self.make(ipywidgets.Text, "", description=label, placeholder=placeholder)
        field.on_msg(self.scheduler.guarded(heard))
        return field

    def switch(
        self, label: str, read: Callable[[], bool], write: Callable[[bool], object]
    ) -> ipywidgets.Checkbox:
        checkbox = self.make(ipywidgets.Checkbox, "", description=label, indent=False)
        return self.control(checkbox, read, write)
