"""The clips that a pupil has in a lesson's measuring labs (docs/formats.md)."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from carrom._json import Data
from carrom._values import instance
from carrom.lessons._measuring_lab.clips import KeptClip, latest


class Measured(NamedTuple):
    """One edit of a clip. Each pupil's last in each period is kept, so that it can be undone."""

    id: str
    lab: str
    clip: KeptClip
    period: str
    pupil: str

    def data(self) -> Data:
        return self._asdict() | {"clip": self.clip.data()}

    @classmethod
    def from_data(cls, data: Data) -> Self:
        id_, lab, period, pupil = (
            instance(it, data[it], str) for it in ("id", "lab", "period", "pupil")
        )
        return cls(id_, lab, KeptClip.from_data(data["clip"]), period, pupil)


def with_edit(kept: Sequence[Measured], new: Measured) -> tuple[Measured, ...]:
    """One that has come before, or has been overtaken, changes nothing."""
    same = [it for it in kept if (it.lab, it.clip.id) == (new.lab, new.clip.id)]
    if any(it.id == new.id or it.clip.edit > new.clip.edit for it in same):
        return tuple(kept)
    replaced = [it for it in same if (it.period, it.pupil) == (new.period, new.pupil)]
    return *(it for it in kept if it not in replaced), new


def clips_by_lab(kept: Sequence[Measured]) -> dict[str, list[KeptClip]]:
    labs = dict.fromkeys(it.lab for it in kept)
    return {lab: latest(it.clip for it in kept if it.lab == lab) for lab in labs}


def size_of(kept: Iterable[Measured]) -> int:
    """In characters, roughly."""
    return sum(len(it.clip.table) + 500 for it in kept)
