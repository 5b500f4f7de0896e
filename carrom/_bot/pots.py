"""Ways to pocket a coin, found by geometry alone. Points are complex numbers, x + iy."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from carrom._bot.evaluator import ShotEvaluator
from carrom._bot.tremor import Tremor
from carrom._engine.impact import throw
from carrom._equipment.board import BASELINE, HALF_WIDTH, contact_distance, pocket_centres
from carrom._equipment.physics import Physics
from carrom._values import Bools, Floats, Ints

Spots = NDArray[np.complexfloating[Any, Any]]

CUSHIONS = (-1j, 1, 1j, -1)  # the outward direction of each
ROUTES = 1 + len(CUSHIONS)  # of the striker to a ghost spot
_THINNEST = 0.12  # the cosine of the thinnest cut worth trying
_THROW_ROUNDS = 4
BLOCKED = 0.03  # what a coin in the way leaves of a pot's chance


class Lines(NamedTuple):
    """Ways for a coin to reach a pocket, once the striker has met it at the ghost spot."""

    coin: Ints
    heading: Spots  # of length 1
    speed: Floats  # the least that gets it there
    margin: Floats  # radians either side of the heading that still pocket it
    clear: Bools


class Pots(NamedTuple):
    """Shots that should pocket a coin."""

    offset: Floats
    angle: Floats
    speed: Floats  # the least that will do
    chance: Floats  # a guess, good enough to say which to try first
    line: Ints  # pots with the same number use the same coin, pocket and cushion
    clear: Bools  # of other coins

    @property
    def by_a_cushion(self) -> Bools:
        return self.line % ROUTES > 0

    def only(self, wanted: Bools) -> "Pots":
        return Pots._make(each[wanted] for each in self)


def spots(points: Floats) -> Spots:
    return points[..., 0] + 1j * points[..., 1]


def in_the_way(start: Spots, end: Spots, coins: Spots, reach: float) -> Bools:
    """(paths, coins): whether the path comes within `reach` of the coin."""
    length = np.maximum(abs(end - start), 1e-12)
    seen = (coins - start[:, None]) * np.conj((end - start) / length)[:, None]
    beyond = seen.real - np.clip(seen.real, 0, length[:, None])
    return np.asarray(beyond**2 + seen.imag**2 < (reach - 1e-6) ** 2)


def is_clear(start: Spots, end: Spots, coins: Spots, reach: float, *ignored: Ints) -> Bools:
    """Whether each path keeps `reach` away from every coin but those that it ignores."""
    across = in_the_way(start, end, coins, reach)
    for coin in ignored:
        across[np.arange(len(coin)), coin] = False
    return np.asarray(~across.any(axis=1))


def mirrored(
    start: Spots, end: Spots, cushion: complex, limit: float, bounce: float, grip: float = 0
) -> tuple[Spots, Spots]:
    """Where to aim so as to reach `end` off a cushion, and where the disc meets that cushion.

    A cushion gives back only a share of the speed into it, so the image lies deeper than a
    mirror's would, by the inverse of that share. Grip takes speed along it, so the aim moves on.
    """
    before = np.maximum(limit - (start * np.conj(cushion)).real, 1e-9)
    after = np.maximum(limit - (end * np.conj(cushion)).real, 1e-9)
    image = end + cushion * after * (1 + 1 / bounce)
    if grip:
        along, depth = ((end - start) * np.conj(cushion)).imag, before + after / bounce
        slipping = abs(along) + after * grip * (1 + bounce) / bounce
        sticking = abs(along) * depth / (before + 2 / 3 * after / bounce)
        image = image + 1j * cushion * (np.copysign(np.minimum(slipping, sticking), along) - along)
    return image, start + (image - start) * before / (before + after / bounce)


def straight_lines(evaluator: ShotEvaluator, coins: Ints) -> Lines:
    """Each of these coins, straight into each pocket."""
    physics, lying = evaluator.physics, spots(evaluator.coins)
    coin, pocket = coins.repeat(4), np.tile(spots(pocket_centres(physics)), len(coins))
    distance = abs(pocket - lying[coin])
    return Lines(
        coin,
        (pocket - lying[coin]) / distance,
        np.sqrt(2 * physics.deceleration * distance),
        physics.pocket_diameter / 2 / distance,
        is_clear(lying[coin], pocket, lying, physics.coin_diameter, coin),
    )


def doubled_lines(evaluator: ShotEvaluator, coins: Ints) -> Lines:
    """Each of these coins, off a cushion into one of the two pockets across from it."""
    physics, lying = evaluator.physics, spots(evaluator.coins)
    limit, bounce = HALF_WIDTH - physics.coin_diameter / 2, max(physics.cushion_restitution, 0.05)
    centres, coin = spots(pocket_centres(physics)), coins.repeat(2)
    start, ways = lying[coin], []
    for cushion in CUSHIONS:
        pocket = np.tile(centres[(centres * np.conj(cushion)).real < 0], len(coins))
        image, turn = mirrored(start, pocket, cushion, limit, bounce, physics.cushion_grip)
        arriving = _before_cushion(
            2 * physics.deceleration * abs(pocket - turn), pocket - turn, cushion, bounce
        )
        clear = is_clear(start, turn, lying, physics.coin_diameter, coin)
        clear &= is_clear(turn, pocket, lying, physics.coin_diameter, coin)
        speed = np.sqrt(arriving + 2 * physics.deceleration * abs(turn - start))
        distance = abs(image - start)
        ways.append(
            Lines(
                coin,
                (image - start) / distance,
                speed,
                physics.pocket_diameter / 2 / distance,
                clear,
            )
        )
    return joined(*ways)


def combined_lines(evaluator: ShotEvaluator, lines: Lines) -> Lines:
    """Any coin, onto the coin of each of these lines."""
    physics, lying = evaluator.physics, spots(evaluator.coins)
    line, coin = (grid.ravel() for grid in np.indices((len(lines.coin), len(lying))))
    way = (lying[lines.coin] - physics.coin_diameter * lines.heading)[line] - lying[coin]
    length = np.maximum(abs(way), 1e-9)
    fullness = (way / length * np.conj(lines.heading[line])).real
    good = (fullness > 0.5) & (coin != lines.coin[line]) & lines.clear[line]
    line, coin, way, length, fullness = (a[good] for a in (line, coin, way, length, fullness))
    needed = lines.speed[line] / ((1 + physics.coin_restitution) / 2 * fullness)
    return Lines(
        coin,
        way / length,
        np.sqrt(needed**2 + 2 * physics.deceleration * length),
        lines.margin[line] * np.minimum(physics.coin_diameter * fullness / length, 4),
        is_clear(
            lying[coin], lying[coin] + way, lying, physics.coin_diameter, coin, lines.coin[line]
        ),
    )


def clever_lines(evaluator: ShotEvaluator, straight: Lines) -> Lines:
    """The doubles of the coins that are wanted, and the cannons onto their `straight` lines."""
    return joined(doubled_lines(evaluator, evaluator.targets), combined_lines(evaluator, straight))


def joined(*ways: Lines) -> Lines:
    return Lines(*map(np.concatenate, zip(*ways, strict=True)))


def _before_cushion(squared: Floats, leaving: Spots, cushion: complex, bounce: float) -> Floats:
    """The squared speed with which a disc must meet a cushion, to leave it with `squared`."""
    across = (leaving / np.maximum(abs(leaving), 1e-9) * np.conj(cushion)).real
    needed: Floats = squared * (1 + across**2 * (bounce**-2 - 1))
    return needed


def transfer(physics: Physics) -> float:
    """The speed that a coin takes from a straight hit, as a share of the striker's."""
    share = physics.striker_mass / (physics.striker_mass + physics.coin_mass)
    return (1 + physics.coin_restitution) * share


def pots(
    evaluator: ShotEvaluator, lines: Lines, offsets: Floats, tremor: Tremor, rebounds: bool
) -> Pots:
    """Each line from each offset: directly, and with `rebounds` off each cushion too."""
    cushions = CUSHIONS if rebounds and evaluator.physics.cushion_restitution > 0.05 else ()
    ways = [_pots_by(evaluator, lines, offsets, tremor, cushion) for cushion in (0, *cushions)]
    numbered = [way._replace(line=way.line * ROUTES + n) for n, way in enumerate(ways)]
    return Pots(*map(np.concatenate, zip(*numbered, strict=True)))


def _pots_by(
    evaluator: ShotEvaluator, lines: Lines, offsets: Floats, tremor: Tremor, cushion: complex
) -> Pots:
    physics, lying = evaluator.physics, spots(evaluator.coins)
    reach, limit = contact_distance(physics), HALF_WIDTH - physics.striker_diameter / 2
    line = np.arange(len(lines.coin)).repeat(len(offsets))
    start = np.tile(offsets, len(lines.coin)) - 1j * BASELINE
    coin, heading = lying[lines.coin][line], lines.heading[line]
    bounce, grip = physics.cushion_restitution, physics.cushion_grip
    # Grip throws the coin, by an angle that depends on the cut. Each round allows for more of it.
    normal = heading
    for _ in range(_THROW_ROUNDS if physics.coin_grip else 1):
        ghost = coin - reach * normal
        aim, turn = (
            mirrored(start, ghost, cushion, limit, bounce, grip) if cushion else (ghost, start)
        )
        if physics.coin_grip:
            normal = heading * np.exp(-1j * throw(np.angle((ghost - turn) / normal), physics))

    last_leg = np.maximum(abs(ghost - turn), 1e-9)
    fullness = ((ghost - turn) / last_leg * np.conj(normal)).real  # cos(cut angle)
    # A ghost spot a little inside a cushion still serves for a coin that runs along it.
    possible = (fullness > _THINNEST) & _within(ghost, limit + 0.006) & _within(turn, limit + 1e-6)
    line, start, ghost, aim, turn, last_leg, fullness = (
        array[possible] for array in (line, start, ghost, aim, turn, last_leg, fullness)
    )

    # Work backwards from the speed that the coin needs.
    slowing = 2 * physics.deceleration
    squared = (lines.speed[line] / (transfer(physics) * fullness)) ** 2 + slowing * last_leg
    clear = lines.clear[line] & is_clear(turn, ghost, lying, reach, lines.coin[line])
    if cushion:
        squared = _before_cushion(squared, ghost - turn, cushion, physics.cushion_restitution)
        squared += slowing * abs(turn - start)
        clear &= is_clear(start, turn, lying, reach)
    speed = np.sqrt(squared)

    margin = np.degrees(lines.margin[line] * reach * fullness / np.maximum(abs(aim - start), reach))
    chance = tremor.chance(margin, speed, physics)
    chance *= np.where(clear, 1, BLOCKED) * np.where(speed <= physics.max_speed, 1, BLOCKED)
    return Pots(start.real, np.degrees(np.angle(aim - start)), speed, chance, line, clear)


def _within(points: Spots, limit: float) -> Bools:
    return np.asarray(np.maximum(abs(points.real), abs(points.imag)) <= limit)
