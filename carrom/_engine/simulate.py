"""The engine's front door: checks what it is given, and turns the board to the shooter."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from carrom._engine.loop import Change, run
from carrom._engine.stroke import Stroke
from carrom._equipment.board import BASE_CIRCLE, BASELINE, contact_distance
from carrom._equipment.physics import STANDARD, Physics
from carrom._equipment.seat import Seat, from_seat, to_seat
from carrom._equipment.shot import IllegalShot, Shot
from carrom._position.position import Position, coins_of, kinds_of, position_of
from carrom._position.room import SLACK, check_fit
from carrom._values import Bools, Floats, brief, instance, read_only, rows


@dataclass(frozen=True, eq=False)
class Strokes:
    """What `simulate_many` returns: how each shot ended. Discs are numbered as in a `Stroke`."""

    rest: Floats  # (shots, discs, 2), NaN for a pocketed disc
    pocketed: Bools  # (shots, discs)
    touched: Bools  # (shots,)
    cut_short: Bools  # (shots,)


def simulate(
    position: Position, shot: Shot, physics: Physics = STANDARD, seat: Seat = Seat.SOUTH
) -> Stroke:
    """Play one shot from a seat, and return all that happens."""
    shots = as_row(shot)
    log: list[Change] = []
    outcome = run(checked_coins(position, shots, physics, seat), shots, physics, log=log)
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


def simulate_many(
    position: Position, shots: ArrayLike, physics: Physics = STANDARD, seat: Seat = Seat.SOUTH
) -> Strokes:
    """Play many shots, rows of (offset, angle, speed), each from the same position."""
    table = rows("shots", shots, "offset", "angle", "speed")
    outcome = run(checked_coins(position, table, physics, seat), table, physics)
    return Strokes(
        read_only(from_seat(outcome.rest, seat)),
        read_only(outcome.pocketed),
        read_only(outcome.touched),
        read_only(outcome.cut_short),
    )


def as_row(shot: Shot) -> Floats:
    """(1, 3): one shot as a table of shots."""
    if not isinstance(shot, Shot):
        raise IllegalShot(f"a shot must be a Shot(offset, angle, speed), not {brief(shot)}")
    return np.array([[shot.offset, shot.angle, shot.speed]])


def checked_coins(position: Position, shots: Floats, physics: Physics, seat: Seat) -> Floats:
    """The coins as the shooter sees them, once it is clear that every shot can be played."""
    check_fit(instance("position", position, Position), instance("physics", physics, Physics))
    coins = to_seat(coins_of(position), instance("seat", seat, Seat))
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
    for x, y in coins:
        refuse(
            np.hypot(offset - x, y + BASELINE) < contact_distance(physics) - SLACK,
            "at offset {offset:g} m the striker would overlap a coin",
        )
    return coins
