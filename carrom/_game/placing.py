"""Coins that are put down by hand: those that come back under ICF, and any in practice."""

import math

import numpy as np

from carrom._equipment import board
from carrom._equipment.physics import Physics
from carrom._equipment.seat import Seat
from carrom._game.state import State
from carrom._picture.pieces import Kind
from carrom._picture.shapes import polar
from carrom._position.position import Position, coins_of, kinds_of, position_of
from carrom._position.room import check_fit, distances, nearest_free
from carrom._values import Point


def returned_coins(state: State) -> list[int]:
    """The rows of the coins that have just come back. The queen's place is nobody's choice."""
    kinds = kinds_of(state.position)
    return [row for row in state.returned if kinds[row] != "queen"]


def next_to_place(state: State) -> list[int]:
    """The returned coins that one side is still to place; the other side's come after."""
    kinds, rows = kinds_of(state.position), returned_coins(state)
    by_hand = state.rules is not None and state.rules._placed_by_hand
    return [row for row in rows if by_hand and kinds[row] == kinds[rows[0]]]


def placers(state: State) -> list[Seat]:
    """The seats of the side that places them: the one that does not own them."""
    colours = {kinds_of(state.position)[row] for row in next_to_place(state)}
    seating = state.seating
    return [s for s in seating.seats if colours and state.colour_of(seating.team(s)) not in colours]


def placing_ring(physics: Physics) -> tuple[float, float]:
    """The least and greatest distance from the centre at which a returned coin may be placed."""
    radius = physics.coin_diameter / 2
    return board.CENTRE_CIRCLE_RADIUS + radius, board.OUTER_CIRCLE_RADIUS - radius


def why_not(position: Position, row: int, spot: Point, physics: Physics) -> str | None:
    """Why the Laws (84–89) forbid this place for a returned coin, or None if they allow it."""
    least, greatest = placing_ring(physics)
    if not least <= math.hypot(*spot) <= greatest:
        return (
            "a returned coin must lie inside the outer circle and clear of the centre circle, "
            f"that is {least:.4g} to {greatest:.4g} m from the centre"
        )
    others = np.delete(coins_of(position), row, axis=0)
    if (distances(others, np.array([spot])) <= physics.coin_diameter).any():
        return "a returned coin must touch no other coin"
    return None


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
