"""One stroke, played out: where every disc was at every moment."""

from collections.abc import Container
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from carrom._engine.loop import POCKET, Change
from carrom._engine.slide import Slides
from carrom._equipment.physics import Physics
from carrom._equipment.seat import Seat, from_seat, to_seat
from carrom._equipment.shot import Shot
from carrom._picture.pieces import Kind, Piece, plain_pieces, radius_of
from carrom._picture.shapes import Circle, Line, Shape
from carrom._picture.svg import board_svg
from carrom._position.position import Position, coins_of, kinds_of, pieces_of
from carrom._values import Bools, Floats, brief

EventKind = Literal["hit", "cushion", "pocket", "stop"]

_TRAIL_INKS: dict[Kind, str] = {
    "striker": "#1c6fb0",
    "white": "#ffffff",
    "black": "#292524",
    "queen": "#d01f2b",
}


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
        events = [event for event, _ in self._impacts] + self._stops()
        return tuple(sorted(events, key=lambda event: event.time))

    @property
    def duration(self) -> float:
        """Seconds until the last disc has stopped or dropped."""
        return self.events[-1].time

    def at(self, time: ArrayLike) -> Floats:
        """Where the discs are: (discs, 2) for one time, (times, discs, 2) for many.

        A disc is NaN once it is pocketed.
        """
        times = np.asarray(time)
        if times.dtype.kind not in "fiu" or not (times >= 0).all():
            raise ValueError(f"time must be 0 s or more, not {brief(time)}")
        times = np.minimum(times, self._halt)
        places = np.empty((*times.shape, len(self.pocketed), 2))
        for disc, slides in enumerate(self._slides):
            latest = np.searchsorted(slides.time, times, side="right") - 1
            now = Slides(*(field[latest] for field in slides)).at(times, self.physics.deceleration)
            places[..., disc, 0], places[..., disc, 1] = now.x, now.y
            if self.pocketed[disc]:
                places[..., disc, :][times >= slides.time[-1]] = np.nan
        return from_seat(places, self.seat)

    @property
    def _kinds(self) -> list[Kind]:
        return ["striker", *kinds_of(self.before)]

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

    @cached_property
    def _impacts(self) -> list[tuple[Event, float]]:
        """The events other than stops, each with its strength in m/s."""
        places = from_seat(np.array([change.slide[:2] for change in self._log]), self.seat)
        impacts = []
        for (disc, other, strength, slide), (x, y) in zip(self._log, places.tolist(), strict=True):
            if other < 0:
                event = Event(
                    slide[-1], "pocket" if other == POCKET else "cushion", disc, None, x, y
                )
                impacts.append((event, strength))
            elif disc < other and strength > 0:  # a hit is logged once for each of its discs
                impacts.append((Event(slide[-1], "hit", disc, other, x, y), strength))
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
        return board_svg(stroke_shapes(self), self.physics, "The paths of a carrom stroke")


def paths_of(stroke: Stroke) -> dict[int, Floats]:
    """The corners, (n, 2), of the path of each disc that moved."""
    paths = {}
    rest = stroke.at(np.inf)
    for disc, slides in enumerate(stroke._slides):
        if slides.speed.any():
            corners = from_seat(np.column_stack([slides.x, slides.y]), stroke.seat)
            paths[disc] = corners if stroke.pocketed[disc] else np.vstack([corners, rest[disc]])
    return paths


def trails(
    stroke: Stroke, ink: str | None = None, dash: float = 0.0, only: Container[int] | None = None
) -> list[Shape]:
    """A line along the path of each disc, or `only` of these, and a ring where it began."""
    shapes: list[Shape] = []
    kinds = stroke._kinds
    for disc, path in paths_of(stroke).items():
        if only is not None and disc not in only:
            continue
        corners = [(x, y) for x, y in path.tolist()]
        colour = ink or _TRAIL_INKS[kinds[disc]]
        radius = radius_of(kinds[disc], stroke.physics)
        shapes += [
            Line(corners, colour, 0.003, dash),
            Circle(corners[0], radius, None, colour, 0.002),
        ]
    return shapes


def stroke_shapes(stroke: Stroke) -> list[Shape]:
    """The paths, under the pieces where they came to rest."""
    x, y = stroke.at(np.inf)[0].tolist()
    striker = [] if stroke.pocketed[0] else [Piece("striker", (x, y))]
    return trails(stroke) + plain_pieces(pieces_of(stroke.after) + striker, stroke.physics)
