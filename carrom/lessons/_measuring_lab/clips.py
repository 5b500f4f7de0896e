"""A pupil's clips, each under a condition such as "with powder" (docs/formats.md)."""

from dataclasses import dataclass, field
from html import escape

from carrom import _json
from carrom._json import Data
from carrom._values import BadValue, instance, one_of
from carrom._work import Work, as_part
from carrom.lessons._measuring.columns import UNITS
from carrom.lessons._measuring.measure import NAMES, Measurement, constants_of, measuring, pool
from carrom.lessons._measuring.table import clip_in

CLIPS = _json.Format("clips")
MOST_CLIPS, LONGEST_CONDITION, _LONGEST_RESULT = 20, 40, 3000
_MOST_READ = 100  # clips, as two pupils' may be joined
LONGEST_RECORD = 200_000  # characters, which a class's server takes in one message
SIMULATED = "simulated"


@dataclass(eq=False)
class Entry:
    """Its `outcome` is None until its table has been measured."""

    table: str = ""
    unit: str = ""
    condition: str = ""
    outcome: Measurement | BadValue | None = field(default=None, repr=False)

    @property
    def found(self) -> Measurement | None:
        return self.outcome if isinstance(self.outcome, Measurement) else None

    @property
    def is_due(self) -> bool:
        return self.outcome is None and bool(self.table.strip())

    def data(self) -> Data:
        return {"table": self.table, "unit": self.unit, "condition": self.condition}


def checked_record(found: object) -> Data:
    """With only the fields that are known. Raises a ValueError if it is not a record of clips."""

    def text(data: object, name: str) -> str:
        return instance(name, _json.field(data, name), str).encode(errors="replace").decode()

    entries = [
        Entry(
            text(it, "table"),
            one_of("unit", text(it, "unit"), ["", *UNITS]),
            text(it, "condition")[:LONGEST_CONDITION],
        )
        for it in instance("clips", _json.field(CLIPS.read(found), "clips"), list)
    ]
    if len(entries) > _MOST_READ:
        raise BadValue(f"there are over {_MOST_READ} clips")
    return record_of(entries, text(found, "result"), text(found, "start")[:20])


def record_of(entries: list[Entry], result: str, start: str) -> Data:
    """`start` is a checksum of the table that the lab's code gave it."""
    clips = [it.data() for it in entries if it.table.strip()]
    return CLIPS.header() | {"clips": clips, "result": result[:_LONGEST_RESULT], "start": start}


def entries_in(record: Data) -> list[Entry]:
    return [Entry(**it) for it in record["clips"]]


def joined(records: list[Data]) -> Data:
    clips = dict.fromkeys(tuple(it.values()) for record in records for it in record["clips"])
    result = "; ".join(dict.fromkeys(it["result"] for it in records if it["result"]))
    entries = [Entry(*it) for it in clips][:_MOST_READ]
    return records[0] if len(records) == 1 else record_of(entries, result, records[-1]["start"])


def measuring_all(entries: list[Entry]) -> Work[None]:
    due = [it for it in entries if it.is_due]
    for number, entry in enumerate(due):
        try:
            work = measuring(clip_in(entry.table, entry.unit or None))
            entry.outcome = yield from as_part(work, number / len(due), (number + 1) / len(due))
        except BadValue as error:
            entry.outcome = error


def key_of(condition: str) -> str:
    """A phone gives a word a capital, or a space after it, unasked."""
    return " ".join(condition.casefold().split())


def by_condition(entries: list[Entry]) -> dict[str, list[Measurement]]:
    groups: dict[str, list[Measurement]] = {}
    for entry in entries:
        if entry.found:
            groups.setdefault(key_of(entry.condition), []).append(entry.found)
    return groups


def _title(condition: str, count: int) -> str:
    clips = "1 clip" if count == 1 else f"{count} clips"
    return f"{condition} ({clips})" if condition else clips


def result_of(entries: list[Entry]) -> str:
    """In a line, for the teacher."""
    parts = []
    for condition, each in by_condition(entries).items():
        found = pool(each)
        shown = [f"{n.replace('_', ' ')} {it}" for n in NAMES if (it := getattr(found, n))]
        doubt = ["the model does not fit"] if found.misfits else []
        named = f"{condition}: " if condition else ""
        parts.append(named + _title(", ".join(shown + doubt), len(each)))
    if refused := sum(isinstance(it.outcome, BadValue) for it in entries):
        parts.append(_title("not measured", refused))
    return "; ".join(parts)


def comparison_of(entries: list[Entry]) -> str:
    """HTML: each condition's clips pooled, and each later condition against the first."""
    groups = by_condition(entries)
    if sum(map(len, groups.values())) < 2:
        return ""
    pooled = {condition: pool(each) for condition, each in groups.items()}
    heads = "".join(
        f'<th scope="col">{escape(_title(n, len(it)))}</th>' for n, it in groups.items()
    )
    columns = list(map(constants_of, pooled.values()))
    rows = (
        f'<tr><th scope="row">{name}</th>{"".join(f"<td>{it[name]}</td>" for it in columns)}</tr>'
        for name in columns[0]
    )
    own = [it for it in pooled if it != SIMULATED]
    lines = [_difference(own[0], later, pooled) for later in own[1:]]
    for condition, found in pooled.items():
        name = f"{condition.capitalize()}: " if condition else ""
        lines += [name + it for it in found.misfits if len(groups[condition]) > 1]
    table = f"<table><tr><td></td>{heads}</tr>{''.join(rows)}</table>"
    return table + "".join(f"<p>{escape(it)}</p>" for it in lines)


def _difference(first: str, later: str, pooled: dict[str, Measurement]) -> str:
    change = pooled[later].friction - pooled[first].friction
    names = " minus ".join(
        f"“{it}”" if it else "the clips with no condition" for it in (later, first)
    )
    verdict = "That is over two errors, so the difference is probably real."
    if abs(change.value) <= 2 * change.error:
        verdict = "That is within two errors, so these clips show no difference."
    return f"Friction, {names}: {change}. {verdict}"
