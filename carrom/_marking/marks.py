"""A class's marks as a CSV."""

import csv
import io
import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from carrom._course.notebooks import in_natural_order
from carrom.lessons._exercises.verdict import Verdict, best


@dataclass
class Marks:
    """One pupil's."""

    verdicts: dict[str, Verdict] = field(default_factory=dict)
    predictions: dict[str, str] = field(default_factory=dict)  # by the heading of their column

    def add(self, verdicts: Mapping[str, Verdict]) -> None:
        """Where an exercise comes twice, the better mark counts."""
        for id_, verdict in verdicts.items():
            self.verdicts[id_] = best(verdict, self.verdicts.get(id_, verdict))


def as_text(name: str) -> str:
    """A spreadsheet would take some names for a formula, a number, a date or a truth value."""
    is_safe = name[:1].isalpha() and not re.fullmatch(
        r"(?i)true|false|[a-z]+[ ./-]*[\d ,./-]+", name
    )
    return name if is_safe else f"'{name}"


def marks_csv(students: Mapping[str, Marks]) -> bytes:
    everyone = students.values()
    ids = sorted({it for marks in everyone for it in marks.verdicts}, key=in_natural_order)
    asked = sorted({it for marks in everyone for it in marks.predictions}, key=in_natural_order)
    table = io.StringIO()
    writer = csv.writer(table)
    headings = [f"exercise {it}" if it in ("student", "total") else it for it in ids]
    writer.writerow(["student", *headings, "total", *asked])
    for name in sorted(students, key=str.casefold):
        verdicts, made = students[name].verdicts, students[name].predictions
        marks = [verdicts[id_].mark if id_ in verdicts else None for id_ in ids]
        texts = [as_text(made[column]) if column in made else None for column in asked]
        writer.writerow([as_text(name), *marks, marks.count(1) if verdicts else None, *texts])
    return table.getvalue().encode("utf-8-sig", "replace")  # without the mark, Excel misreads it
