"""The clips that a pupil has in a lesson's measuring labs (docs/formats.md)."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from carrom._json import Data
from carrom._values import instance, number
from carrom.lessons._measuring_lab.clips import checked_record, joined


class Measured(NamedTuple):
    """A lab's record. Each period's last is kept, in case a later period is moved or deleted."""

    id: str
    lab: str
    record: Data
    period: str
    given: float
    is_replaced: bool = False

    @classmethod
    def from_data(cls, data: Data) -> Self:
        return cls(
            instance("id", data["id"], str),
            instance("lab", data["lab"], str),
            checked_record(data["record"]),
            instance("period", data["period"], str),
            number("given", data["given"]),
            instance("is_replaced", data["is_replaced"], bool),
        )


def with_record(kept: Sequence[Measured], new: Measured) -> tuple[Measured, ...]:
    """One that is not the newest has come before, or has been overtaken."""
    same, others = ([it for it in kept if (it.lab == new.lab) is want] for want in (True, False))
    if any(it.given >= new.given for it in same):
        return tuple(kept)
    earlier = (it._replace(is_replaced=True) for it in same if it.period != new.period)
    return *others, *earlier, new


def current(kept: Sequence[Measured]) -> dict[str, Measured]:
    """By lab. Where two pupils' rows were merged, it has the clips of both."""
    found = {}
    for lab in dict.fromkeys(it.lab for it in kept):
        same = sorted((it for it in kept if it.lab == lab), key=lambda it: it.given)
        each = [it for it in same if not it.is_replaced] or same[-1:]
        ids, record = " ".join(it.id for it in each), joined([it.record for it in each])
        found[lab] = each[-1]._replace(id=ids, record=record)
    return found


def records_in(kept: Sequence[Measured]) -> dict[str, Data]:
    return {lab: it.record for lab, it in current(kept).items()}


def size_of(kept: Sequence[Measured]) -> int:
    return sum(len(str(it.record)) for it in kept)
