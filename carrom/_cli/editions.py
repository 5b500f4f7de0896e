"""A lesson as it reads in each place. The cells' tags say what belongs where."""

import re

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

_CHECK = re.compile(r'^(?:check|ask)\("(\w+)"', re.MULTILINE)
_PREDICTION = (
    '\n\n<form class="carrom-predict" data-gate="{gate}">'
    '<input required aria-label="Your prediction" placeholder="Your prediction" autocomplete="off">'
    "<button>See what happens</button></form>"
)


def has_tag(cell: NotebookNode, *tags: str) -> bool:
    return not set(tags).isdisjoint(cell.metadata.get("tags", ()))


def exercise_in(cell: NotebookNode) -> str | None:
    found = _CHECK.search(cell.source) if cell.cell_type == "code" else None
    return found[1] if found else None


def for_a_folder(text: str) -> str:
    notebook = nbformat.reads(text, 4)  # type: ignore[no-untyped-call]
    notebook.cells = [cell for cell in notebook.cells if not has_tag(cell, "binder-only")]
    return f"{nbformat.writes(notebook)}\n"  # type: ignore[no-untyped-call]


def for_the_server(notebook: NotebookNode) -> NotebookNode:
    """No code can be typed there, so exercises get a box, and results wait for a prediction."""
    from carrom.lessons._exercises import EXERCISES, ON_PAPER

    cells: list[NotebookNode] = []
    gate = None
    for cell in notebook.cells:
        if has_tag(cell, "binder-only", "jupyter-only"):
            continue
        if id_ := exercise_in(cell):
            if id_ not in ON_PAPER:
                cells[-1].source = f"**{id_}.** {EXERCISES[id_].question} *Answer on paper.*"
                continue
            cells[-1].source = f"**{id_}.** {ON_PAPER[id_].question}"
            source = f"from carrom.lessons import ask\nask({id_!r})"
            cell = new_code_cell(source, metadata={"tags": ["hide-input"]})  # type: ignore[no-untyped-call]
        if cell.source.startswith("## "):
            gate = None
        if gate is not None:
            cell.metadata.tags = [*cell.metadata.get("tags", ()), "waiting", f"gate-{gate}"]
        if has_tag(cell, "predict"):
            gate = len(cells)
            cell.source += _PREDICTION.format(gate=gate)
        cells.append(cell)
    notebook.cells = cells
    return notebook
