"""A lesson's notebook, as it was written. Its stored outputs are not read."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from carrom import _json

MOST_BYTES = 50_000_000
_NOT_ON_A_PAGE = {"binder-only", "jupyter-only"}


def digest(content: bytes | str) -> str:
    data = content.encode(errors="replace") if isinstance(content, str) else content
    return hashlib.sha256(data).hexdigest()[:16]


@dataclass(frozen=True)
class Cell:
    number: int  # from 1, among all the notebook's cells
    id: str
    kind: str
    source: str
    tags: frozenset[str]
    attachments: dict[str, dict[str, Any]]
    result: str  # a prediction's answer, where that is in the cell's metadata

    @property
    def name(self) -> str:
        """Enough to find it by."""
        line = self.source.strip().partition("\n")[0]
        return f"cell {self.number} ({line if len(line) <= 40 else line[:39] + '…'})"


@dataclass(frozen=True)
class Notebook:
    path: Path
    cells: tuple[Cell, ...]  # those that belong on the lesson's page

    @property
    def code_cells(self) -> list[Cell]:
        return [cell for cell in self.cells if cell.kind == "code"]

    @property
    def title(self) -> str:
        texts = "\n".join(cell.source for cell in self.cells if cell.kind == "markdown")
        found = re.search(r"^# +(\S.*)", re.sub(r"(?s)```.*?```", "", texts), re.MULTILINE)
        return re.sub(r"[*`]", "", found[1]).strip() if found else self.path.stem


def read_notebook(path: Path) -> Notebook:
    """Raises an OSError, or a ValueError that names the cause."""
    if path.stat().st_size > MOST_BYTES:
        raise ValueError(f"it is over {MOST_BYTES // 10**6} MB")
    data = _json.parse(path.read_bytes())
    cells: dict[str, Cell] = {}
    try:
        for number, cell in enumerate(data["cells"], start=1):
            source = "".join(cell["source"]).replace("\r\n", "\n").encode(errors="replace").decode()
            metadata, id_ = cell.get("metadata", {}), cell.get("id", "")
            if not re.fullmatch(r"[\w-]{1,64}", id_) or id_ in cells:
                id_ = digest(source + str(sum(it.source == source for it in cells.values())))
            tags, result = frozenset(metadata.get("tags", ())), str(metadata.get("result") or "")
            attachments = dict(cell.get("attachments") or {})
            cells[id_] = Cell(number, id_, cell["cell_type"], source, tags, attachments, result)
    except (KeyError, TypeError, AttributeError):
        raise ValueError("it is not a notebook, or it is damaged") from None
    kept = (it for it in cells.values() if it.source.strip() and not it.tags & _NOT_ON_A_PAGE)
    return Notebook(path, tuple(kept))
