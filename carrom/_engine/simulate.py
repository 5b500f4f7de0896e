"""The engine's front door: checks what it is given, and turns the board to the shooter."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass
from itertools import chain

import numpy as np
from numpy.typing import ArrayLike

from carrom._engine.loop import MOST_EVENTS, POCKET, Change, run, running
from carrom._engine.motion import Event
from carrom._engine.stroke import Stroke
from carrom._equipment.board import BASE_CIRCLE, BASELINE, contact_distance
from carrom._equipment.physics import STANDARD, Physics
from carrom._equipment.seat import Seat, from_seat, to_seat
from carrom._equipment.shot import IllegalShot, Shot
from carrom._position.position import Position, coins_of, kinds_of, position_of
from carrom._position.space import SLACK, check_fit
from carrom._values import BadValue, Bools, Floats, brief, flag, instance, read_only, rows
from carrom._work import Work, finish


@dataclass(frozen=True, eq=False)
class Strokes:
    """What `simulate_many` returns: how each shot ended. Discs are numbered as in a `Stroke`."""

    rest: Floats  # (shots, discs, 2), NaN for a pocketed disc
    pocketed: Bools  # (shots, discs)
    touched: Bools  # (shots,)
    cut_short: Bools  # (shots,)
    blocked: Bools  # (shots,)


def simulate(
    position: Position, shot: Shot, physics: Physics = STANDARD, seat: Seat = Seat.SOUTH
) -> Stroke:
    """Play one shot from a seat, and return all that happens."""
    return finish(simulating(position, shot, physics, seat))


def simulating(position: Position, shot: Shot, physics: Physics, seat: Seat) -> Work[Stroke]:
    shots = as_row(shot)
    log: list[Change] = []
    coins = checked_coins(position, shots, physics, seat)
    outcome = yield from running(coins, shots, physics, MOST_EVENTS, log)
    return Stroke(
        before=position,
        shot=shot,
        physics=physics,
        seat=seat,
        after=position_of(kinds_of(position), from_seat(outcome.rest[0, 1:], seat)),
        pocketed=read_only(outcome.pocketed[0]),
        touched=bool(outcome.touched[0]),
        cut_short=bool(outcome.cut_short[0]),
        _log=tuple(log),
    )


def events_as_needed(position: Position, shot: Shot, physics: Physics) -> Iterator[Event]:
    """The `events` of a stroke from the south. No more of it is played than is read."""
    shots, log, read = as_row(shot), list[Change](), 0
    coins = checked_coins(position, shots, physics, Seat.SOUTH)
    stops: dict[int, Event] = {}  # where each disc will stop, if nothing disturbs it
    for _ in chain(running(coins, shots, physics, MOST_EVENTS, log), ["its end"]):
        for disc, other, strength, (x, y, ux, uy, speed, time), _ in log[read:]:
            yield from sorted(stops.pop(it.disc) for it in list(stops.values()) if it.time < time)
            stops.pop(disc, None)
            if other < 0:
                yield Event(time, "pocket" if other == POCKET else "cushion", disc, None, x, y)
            elif disc < other and strength > 0:
                yield Event(time, "hit", disc, other, x, y)
            if speed and other != POCKET:
                seconds = speed / physics.deceleration
                far = speed * seconds / 2
                stops[disc] = Event(time + seconds, "stop", disc, None, x + far * ux, y + far * uy)
        read = len(log)
    yield from sorted(stops.values())


def simulate_many(
    position: Position | Sequence[Position],
    shots: ArrayLike | Sequence[Shot],
    physics: Physics = STANDARD,
    seat: Seat = Seat.SOUTH,
    *,
    skip_blocked: bool = False,
) -> Strokes:
    """Play many `Shot`s or rows of (offset, angle, speed), from one position or from one each.

    With `skip_blocked`, a shot whose striker would overlap a coin is marked, and moves nothing.
    """
    if isinstance(shots, list | tuple):
        shots = [astuple(shot) if isinstance(shot, Shot) else shot for shot in shots]
    table = rows("shots", shots, "offset", "angle", "speed")
    instance("physics", physics, Physics)
    if isinstance(position, list | tuple):
        coins = _stacked(position, len(table), physics)
    else:
        check_fit(position := instance("position", position, Position), physics)
        coins = coins_of(position)[None]
    seen = to_seat(coins, instance("seat", seat, Seat))
    blocked = _check_shots(seen, table, physics, flag("skip_blocked", skip_blocked))

    outcome = run(seen if len(seen) == 1 else seen[~blocked], table[~blocked], physics)
    rest = np.full((len(table), 1 + coins.shape[1], 2), np.nan)
    rest[:, 1:] = coins
    pocketed, (touched, cut_short) = np.zeros(rest.shape[:2], bool), np.zeros((2, len(table)), bool)
    rest[~blocked], pocketed[~blocked] = from_seat(outcome.rest, seat), outcome.pocketed
    touched[~blocked], cut_short[~blocked] = outcome.touched, outcome.cut_short
    return Strokes(*map(read_only, (rest, pocketed, touched, cut_short, blocked)))


def _stacked(positions: Sequence[Position], shots: int, physics: Physics) -> Floats:
    """(positions, coins, 2), with room for the most of each kind, and NaN for a coin not there."""
    if len(positions) != shots:
        raise BadValue(f"give one position, or one for each of {shots} shots; not {len(positions)}")
    for position in dict.fromkeys(instance("each position", p, Position) for p in positions):
        check_fit(position, physics)
    whites = max((len(position.white) for position in positions), default=0)
    blacks = max((len(position.black) for position in positions), default=0)
    has_queen = any(position.queen is not None for position in positions)
    coins = np.full((shots, whites + blacks + has_queen, 2), np.nan)
    for row, position in zip(coins, positions, strict=True):
        row[: len(position.white)] = position.white
        row[whites : whites + len(position.black)] = position.black
        if position.queen is not None:
            row[-1] = position.queen
    return coins


def as_row(shot: Shot) -> Floats:
    """(1, 3): one shot as a table of shots."""
    if not isinstance(shot, Shot):
        raise IllegalShot(f"a shot must be a Shot(offset, angle, speed), not {brief(shot)}")
    return np.array([[shot.offset, shot.angle, shot.speed]])


def checked_coins(position: Position, shots: Floats, physics: Physics, seat: Seat) -> Floats:
    """The coins as the shooter sees them, once it is clear that every shot can be played."""
    check_fit(instance("position", position, Position), instance("physics", physics, Physics))
    coins = to_seat(coins_of(position), instance("seat", seat, Seat))
    _check_shots(coins[None], shots, physics, skip_blocked=False)
    return coins


def _check_shots(coins: Floats, shots: Floats, physics: Physics, skip_blocked: bool) -> Bools:
    """Gives the shots that are blocked. `coins` is (shots or 1, coins, 2), seen from the seat."""
    offset, _, speed = shots.T

    def refuse(wrong: Bools, why: str) -> None:
        for row in np.flatnonzero(wrong):
            which = f"shot {row}: " if len(shots) > 1 else ""
            raise IllegalShot(which + why.format(offset=offset[row], speed=speed[row]))

    refuse(
        abs(offset) > BASE_CIRCLE + SLACK,
        f"offset must be from {-BASE_CIRCLE} to {BASE_CIRCLE} m, not {{offset:g}}",
    )
    refuse(
        (speed <= 0) | (speed > physics.max_speed),
        f"speed must be above 0 and at most {physics.max_speed:g} m/s, not {{speed:g}}",
    )
    gaps = np.hypot(offset[:, None] - coins[..., 0], coins[..., 1] + BASELINE)
    blocked = np.asarray((gaps < contact_distance(physics) - SLACK).any(axis=1))
    if not skip_blocked:
        refuse(blocked, "at offset {offset:g} m the striker would overlap a coin")
    return blocked
