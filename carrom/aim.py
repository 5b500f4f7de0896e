"""The geometry of aiming. Points are (x, y) in metres; angles are degrees."""

import cmath
import math

import numpy as np
from numpy.typing import ArrayLike

from carrom._engine import ahead
from carrom._engine.impact import throw
from carrom._engine.motion import Event
from carrom._engine.simulate import as_row, checked_coins
from carrom._engine.slide import time_to_cover
from carrom._equipment import board
from carrom._equipment.physics import STANDARD, Physics
from carrom._equipment.seat import Seat, from_seat, to_seat
from carrom._equipment.shot import Shot
from carrom._position.position import Position
from carrom._values import BadValue, Floats, instance, number, read_only
from carrom._values import point as checked_point

__all__ = ["aim_at", "cut_angle", "first_contact", "ghost_spot", "pockets", "striker_spot"]


def pockets(physics: Physics = STANDARD) -> Floats:
    """The pockets' centres, (4, 2): south-west, south-east, north-east, north-west."""
    return read_only(board.pocket_centres(instance("physics", physics, Physics)))


def striker_spot(offset: float, seat: Seat = Seat.SOUTH) -> Floats:
    """Where the striker's centre is, at this offset along a seat's baseline."""
    spot = np.array([number("offset", offset), -board.BASELINE])
    return read_only(from_seat(spot, instance("seat", seat, Seat)))


def ghost_spot(
    coin: ArrayLike,
    target: ArrayLike,
    physics: Physics = STANDARD,
    striker: ArrayLike | None = None,
) -> Floats:
    """Where the striker's centre must be, as it touches the coin, to send the coin at `target`.

    Given where the `striker` starts, it allows for the throw of rims that grip.
    """
    start, end = np.array(checked_point("coin", coin)), np.array(checked_point("target", target))
    if (start == end).all():
        raise BadValue("coin and target are the same point, so no line joins them")
    reach = board.contact_distance(instance("physics", physics, Physics))
    spot: Floats = start - (end - start) * (reach / math.dist(start, end))
    origin = None if striker is None else complex(*checked_point("striker", striker))
    if origin is not None and physics.coin_grip:
        ghost = _thrown(complex(*start), complex(*(end - start)), origin, physics)
        spot = np.array([ghost.real, ghost.imag])
    return read_only(spot)


def _thrown(coin: complex, way: complex, striker: complex, physics: Physics) -> complex:
    """The throw depends on the cut, and so on the spot itself. Bisection finds one that agrees."""
    high = math.atan(physics.coin_grip)
    low = -high
    for _ in range(50):
        turn = (low + high) / 2
        line = cmath.rect(1, cmath.phase(way) - turn)
        ghost = coin - board.contact_distance(physics) * line
        if throw(np.array(cmath.phase((ghost - striker) / line)), physics) > turn:
            low = turn
        else:
            high = turn
    return ghost


def cut_angle(
    striker: ArrayLike, coin: ArrayLike, target: ArrayLike, physics: Physics = STANDARD
) -> float:
    """The angle between the striker's path to the ghost spot and the coin's path to `target`.

    0 is a straight shot. At 90 or more, the shot is impossible.
    """
    ghost = ghost_spot(coin, target, physics)
    (ax, ay), (bx, by) = ghost - checked_point("striker", striker), np.asarray(coin) - ghost
    return math.degrees(math.atan2(abs(ax * by - ay * bx), ax * bx + ay * by))


def aim_at(point: ArrayLike, offset: float, speed: float, seat: Seat = Seat.SOUTH) -> Shot:
    """The shot that sends the striker's centre through a point on the board."""
    dx, dy = to_seat(checked_point("point", point) - striker_spot(offset, seat), seat)
    return Shot(offset, math.degrees(math.atan2(dy, dx)) % 360, speed)


def first_contact(
    position: Position, shot: Shot, physics: Physics = STANDARD, seat: Seat = Seat.SOUTH
) -> Event:
    """The stroke's first event, found without playing the rest: a hit, cushion, pocket or stop."""
    coins = checked_coins(position, as_row(shot), physics, seat)
    (index,), (distance,), (disc,) = ahead.first_events(coins, as_row(shot), physics)
    kind, turn = ahead.KINDS[index], np.radians(shot.angle % 360)
    place = striker_spot(shot.offset) + distance * np.array([np.cos(turn), np.sin(turn)])
    x, y = from_seat(place, seat).tolist()
    if kind == "stop":
        return Event(shot.speed / physics.deceleration, kind, 0, None, x, y)
    seconds = float(time_to_cover(distance, np.array(shot.speed), physics.deceleration))
    return Event(seconds, kind, 0, int(disc) if kind == "hit" else None, x, y)
