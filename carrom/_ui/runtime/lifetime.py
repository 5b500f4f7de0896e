"""Releases widgets, which otherwise live for as long as the kernel does."""

from collections.abc import Iterator
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import ipywidgets
from IPython.core.getipython import get_ipython


@dataclass
class _Home:
    """The cell that a widget belongs to: the first that showed it, or else the one that made it."""

    cell: str
    run: str
    is_shown: bool


_homes: WeakKeyDictionary[ipywidgets.Widget, _Home] = WeakKeyDictionary()


def made(widget: ipywidgets.Widget) -> None:
    _settle_in(widget, is_shown=False)


def shown(widget: ipywidgets.Widget) -> None:
    _settle_in(widget, is_shown=True)


def running_cell() -> tuple[str, str]:
    """Its id, and that of this run of it. Both are "" where the kernel is not told."""
    kernel = getattr(get_ipython(), "kernel", None)
    request = kernel.get_parent() if kernel else {}
    cell = request.get("metadata", {}).get("cellId")
    return (cell, request["header"]["msg_id"]) if cell else ("", "")


def _settle_in(widget: ipywidgets.Widget, is_shown: bool) -> None:
    """Close whatever else belongs to earlier runs of the cell that is running."""
    (cell, run), home = running_cell(), _homes.get(widget)
    if not cell:
        return
    if home is None or not home.is_shown or home.cell == cell:
        _homes[widget] = _Home(cell, run, is_shown)
    for other, home in list(_homes.items()):
        if home.cell == cell and home.run != run:
            del _homes[other]
            other.close()


def parts_of(widget: ipywidgets.Widget) -> Iterator[ipywidgets.Widget]:
    """Everything inside a widget: children, layouts, styles and its `extra_parts`."""
    inside = [*getattr(widget, "children", ()), *getattr(widget, "extra_parts", ())]
    inside += [getattr(widget, name) for name in ("layout", "style") if widget.has_trait(name)]
    for part in inside:
        yield from parts_of(part)
        yield part


def close_parts(widget: ipywidgets.Widget) -> None:
    for part in list(parts_of(widget)):
        part.close()
