"""Releases widgets, which otherwise live for as long as the kernel does."""

from collections.abc import Iterator
from weakref import WeakSet

import ipywidgets
from IPython.core.getipython import get_ipython

# For each notebook cell: which run of it came last, and what that run made.
_made_by: dict[str, tuple[str, WeakSet[ipywidgets.Widget]]] = {}


def close_on_rerun(widget: ipywidgets.Widget) -> None:
    """Close what earlier runs of this cell made; the next run will close `widget`."""
    kernel = getattr(get_ipython(), "kernel", None)
    request = kernel.get_parent() if kernel else {}
    if cell := request.get("metadata", {}).get("cellId"):
        run = request["header"]["msg_id"]
        last_run, made = _made_by.get(cell, (run, WeakSet()))
        while made and last_run != run:
            made.pop().close()
        _made_by[cell] = run, WeakSet([*made, widget])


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
