"""Whether coins fit where they lie, and the nearest place where one would."""

import numpy as np

from carrom._equipment.board import HALF_WIDTH, pocket_centres
from carrom._equipment.physics import Physics
from carrom._position.position import Position, coins_of, kinds_of, position_of
from carrom._values import BadValue, Floats, Point

MOST_COINS = 100
SLACK = 1e-8  # metres of overlap that count as touching, so that any result can be played on from
_CLEARANCE = 2e-4  # left round a coin that is put down


def distances(these: Floats, those: Floats) -> Floats:
    """(these, those): from every point of one list to every point of the other."""
    found: Floats = np.hypot(*(these[:, None] - those[None]).transpose(2, 0, 1))
    return found


def misfit(position: Position, physics: Physics, *, pockets: bool = True) -> str | None:
    """Why coins of this size cannot lie so, or None if they can."""
    coins, kinds = coins_of(position), kinds_of(position)
    if len(coins) > MOST_COINS:
        return f"a board takes at most {MOST_COINS} coins, not {len(coins)}"

    def name(index: int) -> str:
        kind = "queen" if kinds[index] == "queen" else f"{kinds[index]} coin"
        return f"the {kind} at ({coins[index, 0]:.4g}, {coins[index, 1]:.4g})"

    limit = HALF_WIDTH - physics.coin_diameter / 2
    for index in np.flatnonzero((abs(coins) > limit + SLACK).any(axis=1)).tolist():
        return f"{name(index)} is off the board: x and y must be from {-limit:g} to {limit:g} m"
    from_pockets = distances(coins, pocket_centres(physics))
    for index, _ in np.argwhere(pockets & (from_pockets < physics.pocket_diameter / 2 - SLACK)):
        return f"{name(index)} is over a pocket"
    apart = distances(coins, coins)
    for one, other in np.argwhere(np.triu(apart < physics.coin_diameter - SLACK, k=1)):
        return (
            f"{name(one)} overlaps {name(other)}: their centres are {apart[one, other]:.4g} m "
            f"apart, and must be at least {physics.coin_diameter:g} m"
        )
    return None


def check_fit(position: Position, physics: Physics, *, pockets: bool = True) -> None:
    """Raise ValueError unless coins of this size can lie so."""
    if why := misfit(position, physics, pockets=pockets):
        raise BadValue(why)


def nearest_free(wanted: Point, coins: Floats, physics: Physics, clear_of: float = 0.0) -> Point:
    """The place nearest to `wanted` with room for a coin, `clear_of` metres from the centre."""
    # Each obstacle forbids a circle. The answer is `wanted` itself, or lies on one of the circles.
    centres = np.vstack([coins, pocket_centres(physics), (0, 0)])
    radii = np.array(
        [physics.coin_diameter] * len(coins) + [physics.pocket_diameter / 2] * 4 + [clear_of]
    )
    limit, least = HALF_WIDTH - physics.coin_diameter / 2, radii + (radii > 0) * _CLEARANCE / 2
    if max(map(abs, wanted)) <= limit and (distances(np.array([wanted]), centres) >= least).all():
        return float(wanted[0]), float(wanted[1])
    places = np.vstack([wanted, _on_circles(wanted, centres, radii + _CLEARANCE)])
    places = np.clip(places, -limit, limit)
    places = places[(distances(places, centres) >= least).all(axis=1)]
    if not len(places):
        raise BadValue(f"there is no room for a coin {physics.coin_diameter:g} m across")
    x, y = places[distances(places, np.array([wanted])).round(9).argmin()].tolist()
    return x, y


def _on_circles(wanted: Point, centres: Floats, radii: Floats) -> Floats:
    """(places, 2): round each circle, starting nearest to `wanted`, and where two circles cross."""
    spots = centres[:, 0] + 1j * centres[:, 1]
    turns = np.angle(complex(*wanted) - spots)[:, None] + np.linspace(0, 2 * np.pi, 36, False)
    around = spots[:, None] + radii[:, None] * np.exp(1j * turns)
    joins = spots[None] - spots[:, None]
    with np.errstate(divide="ignore", invalid="ignore"):  # NaN where two circles do not cross
        cosine = (abs(joins) ** 2 + radii[:, None] ** 2 - radii**2) / (
            2 * abs(joins) * radii[:, None]
        )
        crossings = spots[:, None] + radii[:, None] * np.exp(
            1j * (np.angle(joins) + np.arccos(cosine))
        )
    places = np.concatenate([around.ravel(), crossings[np.isfinite(crossings)]])
    return np.column_stack([places.real, places.imag])


def nudged_apart(position: Position, physics: Physics) -> Position:
    """The position, with coins moved just enough for these sizes. Inner coins move least."""
    if misfit(position, physics) is None:
        return position
    coins = coins_of(position)
    order = np.argsort(np.hypot(*coins.T), kind="stable")
    for settled, index in enumerate(order):
        coins[index] = nearest_free(tuple(coins[index]), coins[order[:settled]], physics)
    return position_of(kinds_of(position), coins)
