"""A class's marks as a CSV."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from carrom._course.notebooks import in_natural_order
from carrom.lessons._exercises.verdict import Verdict, best


@dataclass
class Marks:
    """One pupil's."""

    name: str = ""
    roll: str = ""
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    texts: dict[str, str] = field(default_factory=dict)  # predictions and measurements, by column
    more: dict[str, int | None] = field(default_factory=dict)  # likewise, to follow the total

    @property
    def total(self) -> int | None:
        return sum(it.mark or 0 for it in self.verdicts.values()) if self.verdicts else None

    def add(self, verdicts: Mapping[str, Verdict]) -> None:
        """Where an exercise comes twice, the better mark counts."""
        for id_, verdict in verdicts.items():
            self.verdicts[id_] = best(verdict, self.verdicts.get(id_, verdict))


def as_text(name: str) -> str:
    """A spreadsheet would take some names for a formula, a number, a date or a truth value."""
    is_safe = name[:1].isalpha() and not re.fullmatch(
        r"(?i)true|false|(?!roll)[a-z]+[ ./-]*[\d ,./-]+", name
    )
    return name if is_safe else f"'{name}"


def roll_as_text(roll: str) -> str:
    return roll if re.fullmatch("([1-9][0-9]{0,10})?", roll) else as_text(roll)


def in_roll_order(name: str, roll: str) -> tuple[bool, list[int | str], str]:
    """A key for sorting. Those with no roll number come last, by name."""
    return not roll, in_natural_order(roll), name.casefold()


def marks_csv(students: Sequence[Marks], exercises: Iterable[str] = ()) -> bytes:
    """The `exercises` have a column even if nobody has answered them."""
    ids = sorted(
        {*exercises, *(id_ for it in students for id_ in it.verdicts)}, key=in_natural_order
    )
    asked = sorted({it for marks in students for it in marks.texts}, key=in_natural_order)
    more = list(dict.fromkeys(it for marks in students for it in marks.more))
    rolls = ["roll"] if any(it.roll for it in students) else []
    table = io.StringIO()
    writer = csv.writer(table)
    headings = [f"exercise {it}" if it in ("student", "total", *rolls) else it for it in ids]
    writer.writerow(["student", *rolls, *headings, "total", *more, *asked])
    for it in sorted(students, key=lambda it: in_roll_order(it.name, it.roll)):
        marks = [it.verdicts[id_].mark if id_ in it.verdicts else None for id_ in ids]
        texts = [as_text(it.texts[c]) if c in it.texts else None for c in asked]
        first = [as_text(it.name), *(roll_as_text(it.roll) for _ in rolls)]
        writer.writerow([*first, *marks, it.total, *map(it.more.get, more), *texts])
    return table.getvalue().encode("utf-8-sig", "replace")  # without the mark, Excel misreads it
