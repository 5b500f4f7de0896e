"""Reads the engine's log back: where each disc was at any time, and what happened to it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from carrom._engine.loop import POCKET, Change
from carrom._engine.slide import Slides
from carrom._equipment.seat import Seat, from_seat
from carrom._values import BadValue, Floats, brief

EventKind = Literal["hit", "cushion", "pocket", "stop"]


class Event(NamedTuple):
    """Something that happened to a disc, whose centre was then at (x, y).

    Discs are numbered striker (0), whites, blacks, queen. `other` is the second disc of a hit.
    """

    time: float
    kind: EventKind
    disc: int
    other: int | None
    x: float
    y: float


class Motion:
    """The log is in the frame of `seat`, as are the `starts`. Nothing moves after `end`."""

    def __init__(
        self, starts: Floats, log: Sequence[Change], deceleration: float, end: float, seat: Seat
    ) -> None:
        self._log, self._deceleration, self._end, self._seat = log, deceleration, end, seat
        slides: list[list[tuple[float, ...]]] = [[(x, y, 0, 0, 0, 0)] for x, y in starts.tolist()]
        for change in log:
            slides[change.disc].append(change.slide)
        self._slides = [Slides(*np.array(rows, dtype=float).T) for rows in slides]
        self._pocketed = {change.disc for change in log if change.other == POCKET}

    def at(self, time: ArrayLike) -> Floats:
        now = self._slides_at(time)
        return from_seat(np.stack([now.x, now.y], axis=-1), self._seat)

    def velocities(self, time: ArrayLike) -> Floats:
        now = self._slides_at(time)
        return from_seat(np.stack([now.ux * now.speed, now.uy * now.speed], axis=-1), self._seat)

    def _slides_at(self, time: ArrayLike) -> Slides:
        """Each field is (..., discs)."""
        times = np.asarray(time)
        if times.dtype.kind not in "fiu" or not (times >= 0).all():
            raise BadValue(f"time must be 0 s or more, not {brief(time)}")
        times = np.minimum(times, self._end)
        fields = np.empty((len(Slides._fields), *times.shape, len(self._slides)))
        for disc, slides in enumerate(self._slides):
            latest = np.searchsorted(slides.time, times, side="right") - 1
            now = Slides(*(field[latest] for field in slides)).at(times, self._deceleration)
            gone = (disc in self._pocketed) & (times >= slides.time[-1])
            fields[..., disc] = np.where(gone, np.nan, now)
        return Slides(*fields)

    def events(self, *, halts: bool, faintest: float = 0.0) -> tuple[Event, ...]:
        """In order of time. If the motion `halts` at its end, that is a stop for all that move."""
        events = self._impacts(faintest) + self._stops(halts)
        return tuple(sorted(events, key=lambda event: event.time))

    def _impacts(self, faintest: float) -> list[Event]:
        places = from_seat(np.array([change.slide[:2] for change in self._log]), self._seat)
        impacts = []
        for (disc, other, strength, slide), (x, y) in zip(self._log, places.tolist(), strict=True):
            if other == POCKET:
                impacts.append(Event(slide[-1], "pocket", disc, None, x, y))
            elif other < 0 and strength >= faintest:
                impacts.append(Event(slide[-1], "cushion", disc, None, x, y))
            elif disc < other and strength > faintest:  # a hit is logged once for each of its discs
                impacts.append(Event(slide[-1], "hit", disc, other, x, y))
        return impacts

    def _stops(self, halts: bool) -> list[Event]:
        stops = []
        for disc, slides in enumerate(self._slides):
            ends = slides.time + slides.speed / self._deceleration
            is_in_time = halts | (ends <= self._end)
            ends = np.minimum(ends, self._end)
            following = np.append(slides.time[1:], -1 if disc in self._pocketed else np.inf)
            has_moved = (slides.speed > 0) | (slides.time > 0)
            stopped = is_in_time & (ends < following) & has_moved
            end = slides.at(ends, self._deceleration)
            places = from_seat(np.column_stack([end.x, end.y])[stopped], self._seat)
            for time, (x, y) in zip(ends[stopped].tolist(), places.tolist(), strict=True):
                stops.append(Event(time, "stop", disc, None, x, y))
        return stops
