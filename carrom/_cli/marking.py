"""Collects the checker's verdicts from the outputs of saved notebooks. It runs nothing."""

import csv
import io
import json
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from carrom._cli import notebooks
from carrom.lessons._exercise import CORRECT, ID, UNANSWERED, WRONG
from carrom.lessons._exercises import EXERCISES

MOST_BYTES = 50_000_000
_SLIPS_SHOWN = 10
_LINE = re.compile(rf"({ID}): (.+)")


class Verdict(NamedTuple):
    mark: int | None  # None if it is not answered
    slip: str = ""


def mark(folder: Path) -> None:
    folder = folder.expanduser()
    if not folder.is_dir():
        raise SystemExit(f"carrom: {folder} is not a folder")
    paths = _notebooks_in(folder)
    students: dict[str, dict[str, Verdict]] = defaultdict(dict)
    spellings: dict[str, str] = {}
    for path in paths:
        name = student_of(path)
        name = spellings.setdefault(name.casefold(), name)
        theirs = students[name]
        try:
            verdicts = read_verdicts(folder / path)
        except (OSError, ValueError) as error:
            _tell(f"carrom: cannot read {path}: {getattr(error, 'strerror', None) or error}")
            continue
        if not verdicts:
            _tell(f"carrom: {path} holds no answers. Was it saved after its cells were run?")
        if theirs.keys() & verdicts.keys():
            _tell(f"carrom: {path} repeats exercises of {name}'s, so the better marks count.")
        for id_, verdict in verdicts.items():
            theirs[id_] = max(verdict, theirs.get(id_, verdict), key=_rank)
    _print_table(students)
    _print_slips(students)


def _notebooks_in(folder: Path) -> list[Path]:
    paths = []
    for path in sorted(path.relative_to(folder) for path in folder.rglob("*") if not path.is_dir()):
        if any(part.startswith((".", "__MACOSX")) for part in path.parts):
            continue
        if path.suffix.lower() == ".ipynb":
            paths.append(path)
        else:
            _tell(f"carrom: {path} is left out, as its name does not end in .ipynb")
    if not paths:
        raise SystemExit(f"carrom: there are no notebooks in {folder}")
    return paths


def _rank(verdict: Verdict) -> int:
    return -1 if verdict.mark is None else verdict.mark


def student_of(path: Path) -> str:
    """The folder that holds the file, or else the file's name without the lesson's."""
    if len(path.parts) > 1:
        return path.parts[0]
    lessons = "|".join(re.escape(Path(name).stem) for name in notebooks.lessons())
    return (
        re.sub(rf"[ _-]*({lessons})( ?\(\d+\)|-Copy\d+)?[ _-]*", " ", path.stem).strip()
        or path.stem
    )


def read_verdicts(path: Path) -> dict[str, Verdict]:
    """For each exercise, what the checker said last."""
    if not path.is_file() or path.stat().st_size > MOST_BYTES:
        raise ValueError(f"it is not a file of at most {MOST_BYTES // 10**6} MB")
    try:
        lines = list(_output_lines(json.loads(path.read_bytes())))
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise ValueError("it is not a whole notebook") from None
    verdicts = {}
    for id_, said in (found.groups() for found in map(_LINE.fullmatch, lines) if found):
        if said == CORRECT:
            verdicts[id_] = Verdict(1)
        elif said.startswith(UNANSWERED):
            verdicts[id_] = Verdict(None)
        elif said.startswith(WRONG) or id_ in EXERCISES:  # the first release printed no cross
            verdicts[id_] = Verdict(0, said.removeprefix(WRONG).strip())
    return verdicts


def _output_lines(notebook: Any) -> Iterator[str]:
    for cell in sorted(notebook["cells"], key=lambda cell: cell.get("execution_count") or 0):
        for output in cell.get("outputs", ()):
            text = output.get("text") or output.get("data", {}).get("text/plain", "")
            yield from (" ".join(line.split()) for line in "".join(text).splitlines())


def as_text(name: str) -> str:
    """A spreadsheet would take some names for a formula, a number, a date or a truth value."""
    is_safe = name[:1].isalpha() and not re.fullmatch(
        r"(?i)true|false|[a-z]+[ ./-]*[\d ,./-]+", name
    )
    return name if is_safe else f"'{name}"


def _print_table(students: dict[str, dict[str, Verdict]]) -> None:
    def in_order(id_: str) -> tuple[int, str]:
        return int(re.sub(r"\D.*", "", id_) or 0), id_

    ids = sorted({id_ for theirs in students.values() for id_ in theirs}, key=in_order)
    table = io.StringIO()
    writer = csv.writer(table)
    writer.writerow(["student", *ids, "total"])
    for name in sorted(students, key=str.casefold):
        marks = [students[name].get(id_, Verdict(None)).mark for id_ in ids]
        writer.writerow([as_text(name), *marks, marks.count(1) if students[name] else None])
    # Whatever the terminal's encoding. Without the mark at its start, Excel misreads UTF-8.
    sys.stdout.buffer.write(table.getvalue().encode("utf-8-sig", "replace"))
    sys.stdout.flush()


def _print_slips(students: dict[str, dict[str, Verdict]]) -> None:
    slips = Counter(
        (
            id_,
            re.sub(
                r"^Not yet: given .*?, yours returns .*?\. (?=[A-Z])", "Not yet. ", verdict.slip
            ),
        )
        for theirs in students.values()
        for id_, verdict in theirs.items()
        if verdict.mark == 0
    )
    if slips:
        _tell("The commonest slips:")
    for (id_, slip), count in slips.most_common(_SLIPS_SHOWN):
        _tell(f"{count:4} × {id_}: {slip[:200]}")


def _tell(line: str) -> None:
    """A student's text must not be able to steer the terminal."""
    print("".join(c if c.isprintable() else "?" for c in line), file=sys.stderr)
