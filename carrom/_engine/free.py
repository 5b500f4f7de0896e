"""A few free discs on a plain stage, on the same loop as a stroke."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, islice
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import ArrayLike

from carrom._engine.loop import MOST_EVENTS, Change, Surface
from carrom._engine.motion import Event, Motion, checked_times
from carrom._engine.slide import launched
from carrom._engine.together import FAINTEST, NO_ROOM, FreeBoard
from carrom._equipment.physics import STANDARD
from carrom._equipment.seat import Seat
from carrom._values import BadValue, Floats, Point, brief, instance, number, point, set_frozen
from carrom._work import Work, as_part, finish

MOST_DISCS = 5
MASSES, DIAMETERS, FARTHEST, FASTEST, LONGEST = (0.001, 1000), (0.01, 10), 100, 100, 60
USUAL_WALLS = (4.0, 2.6)

# The loop divides by the deceleration. This much changes no digit of any speed within a run.
_NO_DECELERATION = 1e-30
_TOUCHING = 1e-11  # metres
_FASTEST_SPIN = 100_000  # degrees a second
_FOR_EVER = 2.0**30  # seconds
# The least speed of parting, the most events, and its part of the whole work. If discs lean on one
# another, the exact attempt never ends, and the second gives up a millimetre a second to be done.
_ATTEMPTS = ((1e-12, 600, (0, 0.1)), (1e-3, MOST_EVENTS, (0.1, 1)))


def _pair(name: str, value: object, most: float, unit: str) -> Point:
    """A bare number is along x."""
    x, y = (number(name, value), 0.0) if np.isscalar(value) else point(name, value)
    return number(name, x, -most, most, unit), number(name, y, -most, most, unit)


@dataclass(frozen=True, init=False)
class Disc:
    """In kilograms, metres and seconds. For one dimension, give bare numbers instead of pairs."""

    mass: float
    position: Point
    velocity: Point
    diameter: float
    spin: float  # degrees a second, anticlockwise

    def __init__(
        self,
        mass: float = 1,
        position: ArrayLike = 0,
        velocity: ArrayLike = 0,
        diameter: float = 0.3,
        *,
        spin: float = 0,
    ) -> None:
        set_frozen(
            self,
            mass=number("mass", mass, *MASSES, "kg"),
            position=_pair("position", position, FARTHEST, "m"),
            velocity=_pair("velocity", velocity, FASTEST, "m/s"),
            diameter=number("diameter", diameter, *DIAMETERS, "m"),
            spin=number("spin", spin, -_FASTEST_SPIN, _FASTEST_SPIN, "degrees a second"),
        )


class Row(NamedTuple):
    time: float
    disc: int
    mass: float
    x: float
    y: float
    vx: float
    vy: float
    px: float
    py: float
    energy: float
    spin: float
    spin_energy: float


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """What `collide` returns. Discs are numbered from 0, in the order given."""

    discs: tuple[Disc, ...]
    walls: Point | None
    duration: float
    cut_short: bool  # the engine gave up, and `duration` is less than was asked
    events: tuple[Event, ...]
    _motion: Motion
    _table: "_Table"

    def at(self, time: ArrayLike) -> Floats:
        """Where the discs are: (discs, 2) for one time, (times, discs, 2) for many."""
        return self._read(Motion.at, time, is_a_rate=False)

    def velocities(self, time: ArrayLike) -> Floats:
        """Shaped like `at`. At an event's own time, the velocity just after it."""
        return self._read(Motion.velocities, time, is_a_rate=True)

    def spins(self, time: ArrayLike) -> Floats:
        """Degrees a second, anticlockwise, one for each disc."""
        return self._read(Motion.spins, time, is_a_rate=True)

    def _read(
        self, read: Callable[[Motion, Floats], Floats], time: ArrayLike, is_a_rate: bool
    ) -> Floats:
        """Past its duration, the run is played on. Wherever the engine gives up, the discs halt."""
        times = checked_times(time)
        values, is_late = read(self._motion, times), times > self.duration
        if is_late.any():
            end = self.duration
            if not self.cut_short:
                until = 2.0 ** math.ceil(math.log2(min(times.max(), _FOR_EVER)))
                further, end = _played(self.discs, self._table, until)
                values[is_late] = read(further, times[is_late])
            if is_a_rate:
                values[times > end] = 0
        return values

    def table(self, times: ArrayLike | None = None) -> list[Row]:
        """A row for each disc at each time: by default, every 0.1 s and after every event."""
        if times is None:
            ticks = np.arange(math.floor(self.duration * 10) + 1) / 10
            times = np.unique([*ticks, self.duration, *(event.time for event in self.events)])
        radii, masses = np.array([(disc.diameter / 2, disc.mass) for disc in self.discs]).T
        return rows_of(self, masses, radii, times)

    def __repr__(self) -> str:
        return f"<Run of {self.duration:g} s: {len(self.discs)} discs, {len(self.events)} events>"

    def _repr_svg_(self) -> str:
        from carrom._pictures.motion import run_svg

        return run_svg(self)


class _Moves(Protocol):
    def at(self, time: ArrayLike) -> Floats: ...
    def velocities(self, time: ArrayLike) -> Floats: ...
    def spins(self, time: ArrayLike) -> Floats: ...


def spin_energy(spins: Floats, masses: Floats, radii: Floats) -> Floats:
    return masses * (np.radians(spins) * radii) ** 2 / 4


def rows_of(moves: _Moves, masses: Floats, radii: Floats, times: ArrayLike) -> list[Row]:
    moments = np.ravel(times)
    spins = moves.spins(moments)
    parts = [moves.at(moments), moves.velocities(moments), spins, spin_energy(spins, masses, radii)]
    return [
        Row(time, disc, m, x, y, vx, vy, m * vx, m * vy, m * (vx * vx + vy * vy) / 2, *turning)
        for time, state in zip(moments.tolist(), np.dstack(parts).tolist(), strict=True)
        for disc, (m, (x, y, vx, vy, *turning)) in enumerate(
            zip(masses.tolist(), state, strict=True)
        )
    ]


class Misfit(BadValue):
    """Discs that cannot start so: two that overlap, or one that is not within the walls."""

    def __init__(self, message: str, discs: tuple[int, ...] = ()) -> None:
        super().__init__(message)
        self.discs = discs


def collide(
    discs: Iterable[Disc],
    restitution: float = 1,
    friction: float = 0,
    duration: float = 3,
    walls: ArrayLike | None = None,
    *,
    grip: float = 0,
) -> Run:
    """Two to five discs, on an open plane unless `walls` is True or a (width, height).

    Walls are centred on the origin, and have the same restitution and grip. Friction slows every
    disc by friction × 9.81 m/s².
    """
    return finish(colliding(discs, restitution, friction, duration, walls, grip))


def colliding(
    discs: Iterable[Disc],
    restitution: float,
    friction: float,
    duration: float,
    walls: ArrayLike | None,
    grip: float,
) -> Work[Run]:
    """The arguments are checked now, before any of the work."""
    listed, box = _checked_discs(discs), _checked_walls(walls)
    restitution = number("restitution", restitution, 0, 1)
    deceleration = max(number("friction", friction, 0, 1) * STANDARD.gravity, _NO_DECELERATION)
    duration = number("duration", duration, 0.001, LONGEST, "s")
    half = (box[0] / 2, box[1] / 2) if box else (math.inf, math.inf)
    _check_fit(listed, half)

    table = _Table(deceleration, restitution, number("grip", grip, 0, 1), half)

    def work() -> Work[Run]:
        motion, end = yield from _playing(listed, table, duration)
        events = motion.events(halts=False, faintest=FAINTEST)
        if not friction:
            events = tuple(event for event in events if event.kind != "stop")
        return Run(listed, box, end, end < duration, events, motion, table)

    return work()


class _Table(NamedTuple):
    deceleration: float
    restitution: float
    grip: float
    half_size: Point


@lru_cache(maxsize=4)
def _played(discs: tuple[Disc, ...], table: _Table, until: float) -> tuple[Motion, float]:
    return finish(_playing(discs, table, until))


def _playing(discs: tuple[Disc, ...], table: _Table, until: float) -> Work[tuple[Motion, float]]:
    """The motion, and when it ends."""
    starts, velocities = (
        np.array([getattr(d, n) for d in discs]) for n in ("position", "velocity")
    )
    radius, mass, spin = np.array([(d.diameter / 2, d.mass, d.spin) for d in discs]).T
    deceleration, bounce, grip, half = table
    surface = Surface(deceleration, bounce, bounce, half, np.empty((0, 2)), 0, grip, grip)
    for least_parting, most_events, part in _ATTEMPTS:
        log: list[Change] = []
        (x, y), (vx, vy) = starts.T, velocities.T
        slides = np.array(launched(x, y, vx, vy, np.zeros(len(discs))))[:, None]
        rims = np.radians(spin) * radius if grip or spin.any() else None
        surface = surface._replace(least_parting=least_parting, touching=_TOUCHING)
        board = FreeBoard(slides, rims, radius, mass, surface, log)
        outcome = yield from as_part(board.play(np.arange(len(discs)), most_events, until), *part)
        cut_short = outcome.cut_short[0]
        if not cut_short:
            break
    end = log[-1].slide.time if cut_short else until
    return Motion(starts, radius, log, deceleration, end, Seat.SOUTH), end


def motion_of_run(run: Run) -> Motion:
    return run._motion  # noqa: SLF001  (private only to those outside the package)


def _checked_discs(discs: Iterable[Disc]) -> tuple[Disc, ...]:
    if not isinstance(discs, Iterable):
        raise BadValue(f"discs must be a list of Disc, not {brief(discs)}")
    listed = tuple(instance("each of discs", disc, Disc) for disc in islice(discs, MOST_DISCS + 1))
    if not 2 <= len(listed) <= MOST_DISCS:
        given = len(listed) if len(listed) < 2 else "more"
        raise BadValue(f"give 2 to {MOST_DISCS} discs, not {given}")
    return listed


def _checked_walls(walls: object) -> Point | None:
    if walls is None or isinstance(walls, bool | np.bool_):
        return USUAL_WALLS if walls else None
    width, height = point("walls", walls, "True, or a (width, height) in metres")
    return number("walls", width, 0.02, FARTHEST, "m"), number("walls", height, 0.02, FARTHEST, "m")


def _check_fit(discs: tuple[Disc, ...], half: Point) -> None:
    for (one, a), (other, b) in combinations(enumerate(discs), 2):
        apart, reach = math.dist(a.position, b.position), (a.diameter + b.diameter) / 2
        if apart < reach - _TOUCHING:
            raise Misfit(
                f"discs {one} and {other} overlap: their centres are {apart:.4g} m apart, and must "
                f"be at least {reach:g} m",
                (one, other),
            )
    for index, disc in enumerate(discs):
        if (abs(np.array(disc.position)) + disc.diameter / 2 > np.add(half, _TOUCHING)).any():
            raise Misfit(
                f"disc {index} is not within the walls, which are at x = ±{half[0]:g} and "
                f"y = ±{half[1]:g} m",
                (index,),
            )
        for axis in np.flatnonzero(np.subtract(half, disc.diameter / 2) < NO_ROOM):
            if disc.velocity[axis]:
                raise BadValue(
                    f"disc {index} exactly fits between the walls, so it cannot move along "
                    f"{'xy'[axis]}"
                )
