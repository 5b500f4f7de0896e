"""Finds a disc in a picture of the board that has been made flat. Lengths are its pixels."""

from typing import NamedTuple

import numpy as np

from carrom._bot.pots import Spots
from carrom._values import Bools, Floats
from carrom.lessons._tracking.images import blurred, centres, dot, sampled

_RADII = np.geomspace(2.4, 18, 22)  # from a small coin to a wide puck
_TAP = 3  # how far outside its disc a tap may be
_FAINTEST = 14  # a rim's change of colour, out of 255
_SHADOW = 0.4  # of the disc's own strength
_FLOOR = 0.12  # a share of a pixel that is taken for noise


class Look(NamedTuple):
    radius: float
    colour: Floats
    mottle: float  # how far its own pixels are from that colour


class Sighting(NamedTuple):
    """A moving disc is a streak, which goes `smear` each way from its `centre`."""

    centre: complex
    smear: complex = 0
    size: float = 1  # as a share of what the disc should cover
    clutter: float = 0  # how much of the ring round it has its colour too

    def distances(self, points: Spots) -> Floats:
        """From the line that its centre has swept."""
        turned = (points - self.centre) * np.exp(-1j * np.angle(self.smear))
        return np.asarray(np.hypot(np.maximum(abs(turned.real) - abs(self.smear), 0), turned.imag))


def tapped(
    flat: Floats, is_seen: Bools, tap: complex, largest: float
) -> tuple[complex, Look] | None:
    """The circle about the tap whose rim stands out best, all the way round."""
    ways = np.exp(2j * np.pi * np.arange(24) / 24)
    picture = np.dstack([flat, is_seen])

    def rims(middles: Spots, radius: float) -> Floats:
        inner, outer = (
            sampled(picture, middles[:, None] + (radius + n) * ways)[0] for n in (-1, 1)
        )
        inner[..., :3] -= outer[..., :3]
        changes = np.sqrt(dot(inner, inner))
        is_known = outer[..., 3] > 0.99
        # A geometric mean, as a fingertip has a strong rim on only three sides.
        logs = np.log(changes + 4) * is_known
        return np.asarray(np.exp(logs.sum(axis=1) / np.maximum(is_known.sum(axis=1), 9)) - 4)

    def best(around: complex, reach: float, radius: float) -> tuple[float, complex, float]:
        offsets = (centres(15, 15) - 7.5 - 7.5j).ravel() * reach / 7
        middles: Spots = np.asarray(around + offsets[abs(offsets) <= reach], complex)
        scores = rims(middles, radius) * radius**0.3  # the outermost of a disc's own rings
        scores /= 1 + (np.maximum(abs(middles - tap) - 0.6 * radius, 0) / _TAP) ** 2
        return float(scores.max()), complex(middles[scores.argmax()]), radius

    roughly = [best(tap, radius + _TAP, radius) for radius in _RADII if radius < largest]
    closer = [best(centre, 0.4 + radius / 8, radius) for _, centre, radius in roughly]
    _, centre, radius = max(closer, key=lambda it: it[0])
    finer = (best(centre, 0.6, radius * it) for it in np.linspace(0.92, 1.08, 5))
    score, centre, radius = max(finer, key=lambda it: it[0])
    own = flat[(abs(centres(*is_seen.shape) - centre) < radius - 0.8) & is_seen]
    if score < _FAINTEST * radius**0.3 or not len(own):
        return None
    colour = own.mean(axis=0)
    return centre, Look(radius, colour, float(np.sqrt(dot(own - colour, own - colour).mean())))


def core_colour(flat: Floats, centre: complex, radius: float) -> Floats:
    ring = 0.35 * radius * np.exp(2j * np.pi * np.arange(8) / 8)
    return np.asarray(np.median(sampled(flat, centre + ring)[0], axis=0))


def cover(look: Look, flat: Floats, empty: Floats, bare: Floats) -> Floats:
    """How much of each pixel the disc covers.

    That is how far its colour has gone from the `empty` board's towards the disc's. It must also
    be unlike `bare` wood, or the place that something else has left would pass for the disc.
    """
    change, wanted, on_wood = flat - empty, look.colour - empty, look.colour - bare
    contrast = np.maximum(dot(on_wood, on_wood), 200)
    strength = np.maximum(dot(wanted, wanted), contrast / 3)
    along = dot(change, wanted)
    share = along / strength
    astray = np.maximum(dot(change, change) - share * along, 0)
    share = np.minimum(share, 1.6 * dot(flat - bare, on_wood) / contrast)
    share /= 1 + (astray / (0.16 * strength + look.mottle**2 + 100)) ** 2
    return np.asarray(np.clip((share - _FLOOR) / (1 - 2 * _FLOOR), 0, 1))


def is_in_contrast(it: Sighting, look: Look, empty: Floats, wood: Floats) -> bool:
    """A disc that is partly over its own colour seems to be further from that than it is."""
    ends = it.centre + it.smear * np.array([[-1], [1]])
    rim = (ends + look.radius * np.exp(2j * np.pi * np.arange(16) / 16)).ravel()
    against = look.colour - sampled(empty, rim)[0]
    usual = look.colour - wood
    return bool(np.mean(dot(against, usual) < 0.3 * dot(usual, usual)) < 0.15)


def likely_places(covered: Floats, radius: float, most: int) -> list[complex]:
    """Where it is covered more than round about, the likeliest first."""
    inner, outer = max(round(0.75 * radius - 0.5), 1), round(1.7 * radius)
    scores = blurred(covered, inner) - blurred(covered, outer)
    points, found = centres(*covered.shape), list[complex]()
    while len(found) < most and scores.max() > 0.12:
        found.append(place := complex(points.flat[scores.argmax()]))
        scores[abs(points - place) < 1.6 * radius] = 0
    return found


def sighting(
    covered: Floats,
    radius: float,
    start: Sighting,
    longest: float,
    beside: tuple[Sighting, float] | None = None,
) -> Sighting:
    """The centre of what is covered near the `start`, apart from a disc that is `beside` it."""
    reach = int(2 * radius + longest + 4)
    top, left = (max(int(it) - reach, 0) for it in (start.centre.imag, start.centre.real))
    patch = covered[top : top + 2 * reach, left : left + 2 * reach]
    points, found = centres(*patch.shape) + complex(left, top), start
    for _ in range(5):
        outside = found.distances(points) - radius
        own = patch
        if beside:
            own = own * np.clip(beside[0].distances(points) - beside[1] - outside + 0.5, 0, 1)
        weights = own * np.clip(2 - outside, 0, 1)
        if (total := float(weights.sum())) < 0.5:
            return start._replace(size=0)
        centre = complex((weights * points).sum() / total)
        # A streak's spread along itself is greater than across it, by a third of the smear squared.
        smear = complex(np.sqrt(3 * (weights * (points - centre) ** 2).sum() / total))
        smear *= min(1.1, longest / max(abs(smear), 1e-9))
        clutter = own[(outside > 2) & (outside < 2 + radius)].sum() / (3 * np.pi * radius**2)
        found = Sighting(centre, smear, total / (np.pi * radius**2), float(clutter))
    # A shadow is fainter than its disc, and lies to one side.
    weights = np.maximum(weights - _SHADOW * weights.max(), 0)
    return found._replace(centre=complex((weights * points).sum() / weights.sum()))
