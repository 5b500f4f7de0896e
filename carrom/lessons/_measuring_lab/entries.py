"""The clips that are open in a lab, and how their conditions compare."""

from dataclasses import dataclass
from html import escape

from carrom._ui.runtime.scheduler import log
from carrom._values import BadValue
from carrom._work import Work, as_part
from carrom.lessons._measuring.estimate import Estimate
from carrom.lessons._measuring.measure import NAMES, Measurement, constants_of, measuring, pool
from carrom.lessons._measuring.table import clip_in
from carrom.lessons._measuring_lab.clips import FITS, MISFITS, REFUSED, KeptClip, counted, key_of

SIMULATED, EXAMPLE = "simulated", "example"  # the conditions of clips that are not the pupil's own


@dataclass(eq=False)
class Entry:
    """Its `outcome` is None until its table has been measured in this lab."""

    clip: KeptClip
    outcome: Measurement | BadValue | None = None

    @property
    def found(self) -> Measurement | None:
        return self.outcome if isinstance(self.outcome, Measurement) else None

    @property
    def has_a_table(self) -> bool:
        return bool(self.clip.table.strip())

    def change(self, **fields: str) -> None:
        self.clip = self.clip._replace(edit=self.clip.edit + 1, **fields)  # type: ignore[arg-type]
        if fields.keys() - {"condition"}:
            self.clip, self.outcome = self.clip._replace(outcome="", result=()), None

    def measuring(self) -> Work[None]:
        try:
            self.outcome = yield from measuring(clip_in(self.clip.table, self.clip.unit or None))
        except BadValue as error:
            self.outcome = error
        except Exception as error:  # whatever it is, the other clips must still open
            log.exception("Carrom could not fit a table")
            self.outcome = BadValue(f"the fit failed with {error!r}")
        if not self.clip.outcome:  # or it stays as it was kept, so that opening changes nothing
            found = self.found
            each = ((name, getattr(found, name, None)) for name in NAMES)
            self.clip = self.clip._replace(
                outcome=(MISFITS if found.misfits else FITS) if found else REFUSED,
                result=tuple((n, Estimate(*(round(i, 5) for i in it))) for n, it in each if it),
            )


def measuring_all(entries: list[Entry]) -> Work[None]:
    due = [it for it in entries if it.outcome is None and it.has_a_table]
    for number, entry in enumerate(due):
        yield from as_part(entry.measuring(), number / len(due), (number + 1) / len(due))


def by_condition(entries: list[Entry]) -> dict[str, list[Measurement]]:
    groups: dict[str, list[Measurement]] = {}
    for entry in entries:
        if entry.found:
            groups.setdefault(key_of(entry.clip.condition), []).append(entry.found)
    return groups


def comparison_of(entries: list[Entry]) -> str:
    """HTML: each condition's clips pooled, and each later condition against the first."""
    groups = by_condition(entries)
    if sum(map(len, groups.values())) < 2:
        return ""
    pooled = {condition: pool(each) for condition, each in groups.items()}
    heads = "".join(
        f'<th scope="col">{escape(counted(n, len(it)))}</th>' for n, it in groups.items()
    )
    columns = list(map(constants_of, pooled.values()))
    rows = (
        f'<tr><th scope="row">{name}</th>{"".join(f"<td>{it[name]}</td>" for it in columns)}</tr>'
        for name in columns[0]
    )
    own = [it for it in pooled if it not in (SIMULATED, EXAMPLE)]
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
        verdict = "That is within two errors, so these clips cannot tell if there is a difference."
    return f"Friction, {names}: {change}. {verdict}"
