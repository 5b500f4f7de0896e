"""One stroke, played out: where every disc was at every moment."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from carrom._engine.loop import POCKET, Change
from carrom._engine.slide import Slides
from carrom._equipment.physics import Physics
from carrom._equipment.pieces import Kind
from carrom._equipment.seat import Seat, from_seat, to_seat
from carrom._equipment.shot import Shot
from carrom._position.position import Position, coins_of, kinds_of
from carrom._values import Bools, Floats, brief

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


@dataclass(frozen=True, eq=False, repr=False)
class Stroke:
    """What `simulate` returns. Discs are numbered striker (0), whites, blacks, queen."""

    before: Position
    shot: Shot
    physics: Physics
    seat: Seat
    after: Position
    pocketed: Bools
    touched: bool
    cut_short: bool
    _log: tuple[Change, ...]  # in the shooter's frame

    @cached_property
    def events(self) -> tuple[Event, ...]:
        """The hits, cushions, pockets and stops, in order of time."""
        events = self._impacts() + self._stops()
        return tuple(sorted(events, key=lambda event: event.time))

    @property
    def duration(self) -> float:
        """Seconds until the last disc has stopped or dropped."""
        return self.events[-1].time

    def at(self, time: ArrayLike) -> Floats:
        """Where the discs are: (discs, 2) for one time, (times, discs, 2) for many.

        A disc is NaN once it is pocketed.
        """
        now = self._slides_at(time)
        return from_seat(np.stack([now.x, now.y], axis=-1), self.seat)

    def velocities(self, time: ArrayLike) -> Floats:
        """Shaped like `at`, in m/s. At an event's own time, the velocity just after it."""
        now = self._slides_at(time)
        speed = np.where(now.time < self._halt, now.speed, 0 * now.speed)
        return from_seat(np.stack([now.ux * speed, now.uy * speed], axis=-1), self.seat)

    def _slides_at(self, time: ArrayLike) -> Slides:
        """Each field is (..., discs), in the shooter's frame."""
        times = np.asarray(time)
        if times.dtype.kind not in "fiu" or not (times >= 0).all():
            raise ValueError(f"time must be 0 s or more, not {brief(time)}")
        times = np.minimum(times, self._halt)
        fields = np.empty((len(Slides._fields), *times.shape, len(self.pocketed)))
        for disc, slides in enumerate(self._slides):
            latest = np.searchsorted(slides.time, times, side="right") - 1
            now = Slides(*(field[latest] for field in slides)).at(times, self.physics.deceleration)
            gone = self.pocketed[disc] & (times >= slides.time[-1])
            fields[..., disc] = np.where(gone, np.nan, now)
        return Slides(*fields)

    @property
    def _halt(self) -> float:
        return self._log[-1].slide[-1] if self.cut_short else np.inf

    @cached_property
    def _slides(self) -> list[Slides]:
        """Each disc's slides, in order."""
        coins = to_seat(coins_of(self.before), self.seat).tolist()
        slides: list[list[tuple[float, ...]]] = [[(x, y, 0, 0, 0, 0)] for x, y in coins]
        slides.insert(0, [])  # the log begins with the striker's
        for change in self._log:
            slides[change.disc].append(change.slide)
        return [Slides(*np.array(rows, dtype=float).T) for rows in slides]

    def _impacts(self) -> list[Event]:
        """The events other than stops."""
        places = from_seat(np.array([change.slide[:2] for change in self._log]), self.seat)
        impacts = []
        for (disc, other, strength, slide), (x, y) in zip(self._log, places.tolist(), strict=True):
            if other < 0:
                kind: EventKind = "pocket" if other == POCKET else "cushion"
                impacts.append(Event(slide[-1], kind, disc, None, x, y))
            elif disc < other and strength > 0:  # a hit is logged once for each of its discs
                impacts.append(Event(slide[-1], "hit", disc, other, x, y))
        return impacts

    def _stops(self) -> list[Event]:
        stops = []
        for disc, slides in enumerate(self._slides):
            ends = np.minimum(slides.time + slides.speed / self.physics.deceleration, self._halt)
            undisturbed = ends < np.append(slides.time[1:], -1 if self.pocketed[disc] else np.inf)
            end = slides.at(ends, self.physics.deceleration)
            stopped = undisturbed & ((slides.speed > 0) | (slides.time > 0))  # not one never moved
            places = from_seat(np.column_stack([end.x, end.y])[stopped], self.seat)
            for time, (x, y) in zip(ends[stopped].tolist(), places.tolist(), strict=True):
                stops.append(Event(time, "stop", disc, None, x, y))
        return stops

    def __repr__(self) -> str:
        return (
            f"<Stroke of {self.duration:.2f} s: {len(self.events)} events, "
            f"{self.pocketed.sum()} pocketed>"
        )

    def _repr_svg_(self) -> str:
        from carrom._pictures.figures import stroke_svg

        return stroke_svg(self)


def discs_of(stroke: Stroke) -> list[Kind]:
    """What each disc is."""
    return ["striker", *kinds_of(stroke.before)]


def first_hit(stroke: Stroke) -> Event | None:
    return next((event for event in stroke.events if event.kind == "hit"), None)


def paths_of(stroke: Stroke) -> dict[int, Floats]:
    """The corners, (n, 2), of the path of each disc that moved."""
    places = stroke.at([0, *(event.time for event in stroke.events)])
    corners = {0: [places[0, 0]]}
    for event, now in zip(stroke.events, places[1:], strict=True):
        corners.setdefault(event.disc, []).append(np.array([event.x, event.y]))
        if event.other is not None:
            corners.setdefault(event.other, []).append(now[event.other])
    paths = {disc: np.array(corners[disc]) for disc in sorted(corners)}
    return {disc: path[~np.isnan(path[:, 0])] for disc, path in paths.items()}  # hit as it drops
