"""Coins that are put down by hand: those that come back under ICF, and any in practice."""

import math
from enum import StrEnum, auto

import numpy as np

from carrom._equipment import board
from carrom._equipment.physics import Physics
from carrom._equipment.pieces import Kind
from carrom._equipment.seat import Seat
from carrom._geometry import polar
from carrom._position.position import Position, coins_of, kinds_of, position_of
from carrom._position.space import check_fit, distances, nearest_free
from carrom._values import BadValue, Point
from carrom.rules._base import State


def returned_coins(state: State) -> list[int]:
    """The rows of the coins that have just come back. The queen's place is nobody's choice."""
    kinds = kinds_of(state.position)
    return [row for row in state.returned if kinds[row] != "queen"]


def placer(state: State) -> Seat | None:
    """Who is to place the next of them, if anyone is."""
    rows = returned_coins(state)
    return state.placer(kinds_of(state.position)[rows[0]]) if rows else None


def next_to_place(state: State) -> list[int]:
    """The returned coins that the `placer` is to place; the other colour's come after."""
    kinds, rows = kinds_of(state.position), returned_coins(state)
    return [row for row in rows if kinds[row] == kinds[rows[0]]] if placer(state) else []


def may_turn_rack(state: State) -> bool:
    unbroken = state.situation is not None and state.situation.break_tries > 0
    return state.rules.placed_by_hand and unbroken and not state.strokes


def placing_ring(physics: Physics) -> tuple[float, float]:
    """The least and greatest distance from the centre at which a returned coin may be placed."""
    radius = physics.coin_diameter / 2
    return board.CENTRE_CIRCLE_RADIUS + radius, board.OUTER_CIRCLE_RADIUS - radius


class Misplacement(StrEnum):
    OUTSIDE_RING = auto()
    TOUCHING = auto()


def why_not(position: Position, row: int, spot: Point, physics: Physics) -> Misplacement | None:
    """Why the Laws (84–89) forbid this place for a returned coin, or None if they allow it."""
    least, greatest = placing_ring(physics)
    if not least <= math.hypot(*spot) <= greatest:
        return Misplacement.OUTSIDE_RING
    others = np.delete(coins_of(position), row, axis=0)
    if (distances(others, np.array([spot])) <= physics.coin_diameter).any():
        return Misplacement.TOUCHING
    return None


def check_place(position: Position, row: int, spot: Point, physics: Physics) -> None:
    match why_not(position, row, spot, physics):
        case Misplacement.OUTSIDE_RING:
            least, greatest = placing_ring(physics)
            raise BadValue(
                "a returned coin must lie inside the outer circle and clear of the centre circle, "
                f"that is {least:.4g} to {greatest:.4g} m from the centre"
            )
        case Misplacement.TOUCHING:
            raise BadValue("a returned coin must touch no other coin")


def moved(position: Position, row: int, spot: Point) -> Position:
    coins = coins_of(position)
    coins[row] = spot
    return position_of(kinds_of(position), coins)


def dropped(position: Position, row: int, spot: Point, physics: Physics) -> Position:
    """In practice a coin goes to the nearest free place; on the frame or a pocket, it is gone."""
    over_pocket = distances(board.pocket_centres(physics), np.array([spot])).min()
    if max(map(abs, spot)) > board.HALF_WIDTH or over_pocket < physics.pocket_diameter / 2:
        return moved(position, row, (math.nan, math.nan))
    others = np.delete(coins_of(position), row, axis=0)
    return moved(position, row, nearest_free(spot, others, physics))


def added(position: Position, kind: Kind, physics: Physics) -> Position:
    """The position with one more coin, near the centre."""
    coins = coins_of(position)
    spot = nearest_free((0, 0), coins, physics)
    fuller = position_of([*kinds_of(position), kind], np.vstack([coins, spot]))
    check_fit(fuller, physics)
    return fuller


def turned(position: Position, degrees: float) -> Position:
    """The position, turned anticlockwise about the centre."""
    cos, sin = polar((0, 0), 1, degrees)
    return position_of(kinds_of(position), coins_of(position) @ np.array([[cos, sin], [-sin, cos]]))
