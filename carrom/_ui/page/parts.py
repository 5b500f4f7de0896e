"""Small ipywidgets parts, and the `Panel` that keeps a group of them up to date."""

from collections.abc import Callable, Iterable, Mapping
from html import escape
from typing import Any

import ipywidgets

from carrom._ui.plumbing.runner import Runner


def classed(widget: Any, names: str) -> Any:
    widget._dom_classes = [*widget._dom_classes, *(f"carrom-{name}" for name in names.split())]
    return widget


def box(names: str, *children: ipywidgets.Widget) -> ipywidgets.Box:
    return classed(ipywidgets.Box(children), names)


def show(widget: ipywidgets.Widget, visible: object) -> None:
    (widget.remove_class if visible else widget.add_class)("carrom-hidden")


def then_focus(widget: ipywidgets.Widget, action: Callable[[], object]) -> Callable[[], None]:
    """For a button after which the keyboard belongs elsewhere, as on the board."""

    def act() -> None:
        action()
        widget.focus()

    return act


def paragraphs(lines: Iterable[str]) -> str:
    return "".join(f"<p>{escape(line)}</p>" for line in lines if line)


class Panel:
    """Makes controls that read their value from the game, and so cannot disagree with it."""

    def __init__(self, runner: Runner) -> None:
        self.runner = runner
        self._updates: list[Callable[[], None]] = []
        self._refreshing = False

    def refresh(self) -> None:
        was, self._refreshing = self._refreshing, True
        try:
            for update in self._updates:
                update()
        finally:
            self._refreshing = was

    def on_refresh(self, update: Callable[[], None]) -> None:
        self._updates.append(update)

    def keep(self, widget: Any, name: str, value: Callable[[], object]) -> Any:
        def update() -> None:
            if (new := value()) != getattr(widget, name):  # setting options resets the choice
                setattr(widget, name, new)

        self.on_refresh(update)
        return widget

    def when(self, visible: Callable[[], object], widget: Any) -> Any:
        show(widget, False)
        self.on_refresh(lambda: show(widget, visible()))
        return widget

    def on_demand(
        self, visible: Callable[[], object], build: Callable[[], ipywidgets.Widget]
    ) -> ipywidgets.Widget:
        """Like `when`, but not made until it is wanted: every widget slows the first board."""
        holder = box("stack")

        def fill() -> None:
            if visible() and not holder.children:
                known = len(self._updates)
                part = build()
                for update in self._updates[known:]:  # or its labels would appear blank at first
                    update()
                holder.children = [part]

        self.on_refresh(fill)
        return self.when(visible, holder)

    def unless(self, frozen: Callable[[], bool], text: Callable[[], str]) -> Callable[[], str]:
        """`text`, but while `frozen` its last value, which gives nothing away too early."""
        last = ""

        def read() -> str:
            nonlocal last
            return last if frozen() else (last := text())

        return read

    def html(self, names: str, markup: Callable[[], str]) -> ipywidgets.HTML:
        """The caller escapes whatever text it puts in."""
        return self.keep(classed(ipywidgets.HTML(), names), "value", markup)

    def button(
        self, label: str | Callable[[], str], action: Callable[[], object], names: str = ""
    ) -> ipywidgets.Button:
        button = classed(
            ipywidgets.Button(description=label if isinstance(label, str) else ""), names
        )
        if callable(label):
            self.keep(button, "description", label)
        button.on_click(self.runner.guarded(lambda _: action()))
        return button

    def control(
        self, widget: Any, read: Callable[[], object], write: Callable[[Any], object]
    ) -> Any:
        def changed(change: dict[str, Any]) -> None:
            if not self._refreshing:
                write(change["new"])
                self.refresh()  # the game may have said no, or not yet

        widget.observe(self.runner.guarded(changed), "value")
        return self.keep(widget, "value", read)

    def choice(
        self,
        label: str,
        options: Mapping[Any, str],
        read: Callable[[], object],
        write: Callable[[Any], object],
        other: Callable[[], str] = lambda: "Custom",
    ) -> ipywidgets.Dropdown:
        """A dropdown. A value that a cell or a file chose is listed only while it holds."""

        def pairs() -> tuple[tuple[str, object], ...]:
            listed = tuple((text, value) for value, text in options.items())
            now = read()
            return listed if now in list(options) else (*listed, (other(), now))

        return self.control(
            self.keep(ipywidgets.Dropdown(description=label), "options", pairs), read, write
        )

    def switch(
        self, label: str, read: Callable[[], bool], write: Callable[[bool], object]
    ) -> ipywidgets.Checkbox:
        return self.control(ipywidgets.Checkbox(description=label, indent=False), read, write)
