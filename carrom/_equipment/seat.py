"""The four seats, and how the board looks from each."""

from enum import Enum

import numpy as np

from carrom._values import Floats


class Seat(Enum):
    """A side of the board. The turn passes in this order."""

    SOUTH = "south"
    EAST = "east"
    NORTH = "north"
    WEST = "west"

    def __repr__(self) -> str:
        return f"Seat.{self.name}"


SEATS = tuple(Seat)


def seats_for(count: int) -> tuple[Seat, ...]:
    """Two face each other; more fill the seats in turn."""
    return SEATS[::2] if count == 2 else SEATS[:count]


def seat_after(seat: Seat, places: int) -> Seat:
    """The seat so many places to the right."""
    return SEATS[(SEATS.index(seat) + places) % 4]


def as_seen_by(viewer: Seat, seat: Seat) -> Seat:
    """Where `seat` appears when `viewer` is at the bottom."""
    return seat_after(seat, -SEATS.index(viewer))


def _turned(points: Floats, quarters: int) -> Floats:
    # Swapping and negating is exact, so all four seats get the same bits.
    x, y = points[..., 0], points[..., 1]
    return np.stack([(x, y), (-y, x), (-x, -y), (y, -x)][quarters % 4], axis=-1) + 0.0


def to_seat(points: Floats, seat: Seat) -> Floats:
    """Board points, (..., 2), in the frame that has `seat` at the bottom."""
    return _turned(points, -SEATS.index(seat))


def from_seat(points: Floats, seat: Seat) -> Floats:
    """Points in the frame of `seat`, (..., 2), back on the board."""
    return _turned(points, SEATS.index(seat))
