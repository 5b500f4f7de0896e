"""Simulated videos of one stroke, from a phone that is held in the hand.

The discs have thickness, shadows and blur. A hand flicks the striker, other coins lie about, and a
lamp's glare moves with the phone.
"""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from io import BytesIO

import av
import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from carrom import Physics, Position, Shot, simulate
from carrom._export import _bare_figure, _plot
from carrom._pictures.board import EXTENT
from carrom.lessons._tracking.images import centres, mapped, perspective
from tests.lessons.clips import any_board, truths_of

SIDE, HALF, PIXELS = 0.74, 0.5, 800  # the ground is a picture of the metre about the board
CORNERS = np.array([-1 + 1j, 1 + 1j, 1 - 1j, -1 - 1j]) * SIDE / 2
WHITE, BLACK, RED, BLUE = (238, 236, 226), (38, 40, 46), (185, 45, 55), (70, 130, 200)
_TO_METRES = np.array([[2 * HALF / PIXELS, 0, -HALF], [0, -2 * HALF / PIXELS, HALF], [0, 0, 1]])
_METRES = mapped(_TO_METRES, centres(PIXELS, PIXELS)).astype(np.complex64)
_THICKNESS = 0.007


def ground_from(photograph, corners):
    """`corners` are the playing surface's, in the photograph's pixels, from the far left one."""
    matrix = perspective(CORNERS, np.array(corners) @ [1, 1j]) @ _TO_METRES
    return np.asarray(_warped(photograph.convert("RGB"), matrix, (PIXELS, PIXELS)), np.float32)


def _warped(image, matrix, size):
    terms = (matrix / matrix[2, 2]).ravel()[:8]
    return image.transform(size, Image.PERSPECTIVE, terms, Image.BILINEAR, fillcolor=(92, 84, 96))


@cache
def drawn_ground():
    figure, ax = _bare_figure()
    _plot([], Physics(), ax)
    figure.savefig(file := BytesIO(), format="png", dpi=200)
    image = Image.open(file)
    corners = (CORNERS.conj() / EXTENT + 1 + 1j) * image.width / 2
    return 0.88 * ground_from(image, np.column_stack([corners.real, corners.imag]))


def _patch(start, end, reach):
    """The part of the ground that is within reach of a line."""
    ends = mapped(np.linalg.inv(_TO_METRES), np.array([start, end]))
    more = reach * PIXELS / 2 / HALF + 2
    return tuple(
        slice(*np.clip([it.min() - more, it.max() + more], 0, PIXELS).astype(int))
        for it in (ends.imag, ends.real)
    )


def _stadium(points, start, end, radius, soft=0.00125):
    """How much of each point is within `radius` of a line."""
    way = end - start or 1e-9
    along = np.clip(((points - start) / way).real, 0, 1)
    return np.clip((radius - abs(points - start - along * way)) / soft + 0.5, 0, 1)[..., None]


@dataclass
class Film:
    """Its `corners` and `discs` are for `track`, and are as exact as a careful finger."""

    rng: np.random.Generator
    physics: Physics
    coin: tuple | None
    shot: Shot
    ground: np.ndarray = field(default_factory=drawn_ground)
    rate: float = 30
    size: tuple = (540, 960)
    rotation: int = 0  # that the file asks for
    tilt: float = 20
    sway: float = 1
    exposure: float = 1 / 100
    readout: float = 0  # seconds that a rolling shutter takes
    colours: tuple = (WHITE, BLACK)
    others: int = 5
    glare: float = 60
    seconds: float = 3
    flick_at: float = 0.4
    slow_motion: float = 1
    hidden_from: float = np.inf  # when the discs vanish
    label: str = ""
    quality: int = 25

    def __post_init__(self):
        rng, coins = self.rng, [self.coin] if self.coin else []
        self.stroke = simulate(Position(coins), self.shot, self.physics)
        self.truths = truths_of(self.physics)
        self.radii = [self.physics.striker_diameter / 2, self.physics.coin_diameter / 2]
        self.paths = self.stroke.at(np.linspace(0, self.stroke.duration, 150)) @ [1, 1j]
        self._waves = rng.uniform([0.15, 0], [1.5, 1], (6, 3, 2))
        self._bearing, self._roll = rng.uniform(0, 2 * np.pi), rng.uniform(-0.1, 0.1)
        self._lamp, self._shade = (
            rng.uniform(-0.3, 0.3, 2) @ [1, 1j],
            rng.normal(0, 0.0015, 2) @ [1, 1j],
        )
        self._skin = np.array([225, 170, 140]) * rng.uniform(0.5, 1)
        self._leaves_at, self._zoom = rng.uniform(0.2, 1.5), rng.uniform(0.82, 1.02)
        view, eye = self._camera(0)
        self._ground = self.ground.copy()
        spots = (it for it in rng.uniform(-0.33, 0.33, (200, 2)) @ [1, 1j])
        spots = [it for it in spots if np.nanmin(abs(self.paths - it)) > 0.04][: self.others]
        for n, spot in enumerate(spots):
            self._disc(self._ground, [spot], self.radii[1], (WHITE, BLACK, RED)[n % 3], eye)
        span = abs(np.diff(mapped(view, CORNERS))).mean()
        self.corners, self.discs = (
            np.column_stack([it.real, it.imag]) + rng.normal(0, error * span, (len(it), 2))
            for it, error in ((mapped(view, CORNERS), 0.003), (mapped(view, self.paths[0]), 0.007))
        )

    def _camera(self, time):
        """The matrix from the board to the picture, and where the phone is."""
        speeds, phases = self._waves[..., 0], self._waves[..., 1]
        waves = (np.sin(2 * np.pi * (speeds * time + phases)) / (1 + 3 * speeds)).sum(axis=1)
        waves = self.sway * (waves + 0.03 * np.sin(2 * np.pi * (8 * time + phases[:, 0])))
        tilt, ground = np.radians(self.tilt), np.exp(1j * self._bearing)
        eye = np.array([np.sin(tilt) * ground.real, np.sin(tilt) * ground.imag, np.cos(tilt)])
        ahead = -eye + np.append(0.012 * waves[3:5], 0)
        ahead /= np.linalg.norm(ahead)
        roll = self._roll + 0.012 * waves[5]
        right = np.cross(ahead, [-np.sin(roll), np.cos(roll), 0])
        right /= np.linalg.norm(right)
        turn, eye = np.array([right, np.cross(ahead, right), ahead]), eye + 0.012 * waves[:3]
        focus, (width, height) = self._zoom * min(self.size) / SIDE * 0.92, self.size
        lens = np.array([[focus, 0, width / 2], [0, focus, height / 2], [0, 0, 1]])
        return lens @ np.column_stack([turn[:, :2], -turn @ eye]), eye

    def _disc(self, picture, places, radius, colour, eye):
        """Its `places` are over the time that the shutter is open."""
        places = [it for it in places if not np.isnan(it)]
        if not places:
            return
        near = _patch(places[0], places[-1], radius + 0.012)
        points, total = _METRES[near], 0
        for place in places:
            top = place + (place - complex(*eye[:2])) * _THICKNESS / (eye[2] - _THICKNESS)
            lit = picture[near] * (
                1 - 0.3 * _stadium(points, place, place + self._shade, radius, 0.003)
            )
            for start, shade in ((place, 0.75), (top, 1)):
                lit = lit + (shade * np.array(colour) - lit) * _stadium(points, start, top, radius)
            total += lit**2  # light adds up, and not its square root, which a picture holds
        picture[near] = np.sqrt(total / len(places))

    def _hand(self, picture, since):
        way = np.exp(1j * np.radians(self.shot.angle))
        gone = 0.5 * max(since - self._leaves_at, 0) ** 1.5
        tip = self.paths[0, 0] + way * (
            min(max(since, 0) * 1.2, 0.035) - self.radii[0] - 0.007 - gone
        )
        wrist = self.paths[0, 0] - way * (0.12 + gone) + 0.02j * way
        arm = wrist - way * (0.3 - 0.1j)
        for start, end, radius in (
            (tip, wrist, 0.009),
            (wrist, arm, 0.04),
            (wrist, wrist + way * (0.06 + 0.04j), 0.01),
        ):
            points = _METRES[near := _patch(start, end, radius + 0.03)]
            picture[near] *= 1 - 0.2 * _stadium(points - 4 * self._shade, start, end, radius, 0.02)
            picture[near] += (self._skin - picture[near]) * _stadium(points, start, end, radius)

    def frame(self, time):
        (view, eye), since = self._camera(time), time - self.flick_at
        picture = self._ground.copy()
        for n in range(self.paths.shape[1] if time < self.hidden_from else 0):
            pixel = mapped(view, np.nan_to_num(self.stroke.at(max(since, 0))[n]) @ [1, 1j])
            row = pixel.real if self.size[0] < self.size[1] else pixel.imag  # of the sensor
            times = since + self.exposure * np.linspace(-0.45, 0.45, 9)
            times += self.readout * (row / min(self.size) - 0.5)
            times = times if times[-1] > 0 and since < self.stroke.duration else times[:1]
            places = self.stroke.at(np.maximum(times, 0))[:, n] @ [1, 1j]
            self._disc(picture, places, self.radii[n], self.colours[n], eye)
        self._hand(picture, since)
        spot = self._lamp + 0.6 * complex(*(eye - self._camera(0)[1])[:2])
        near = _patch(spot, spot, 0.25)
        picture[near] += self.glare * np.exp(-((abs(_METRES[near] - spot) / 0.1) ** 2))[..., None]
        picture *= 1 + 0.04 * np.sin(2 * time)  # as the phone adjusts its exposure
        image = Image.fromarray(np.minimum(picture, 255).astype(np.uint8))
        seen = np.asarray(_warped(image, np.linalg.inv(view @ _TO_METRES), self.size), np.int16)
        seen = seen + self.rng.integers(-4, 5, (*seen.shape[:2], 1), np.int16)
        image = Image.fromarray(np.clip(seen, 0, 255).astype(np.uint8))
        if self.label:
            font = ImageFont.load_default(min(self.size) // 14)
            ImageDraw.Draw(image).text(
                (image.width / 2, 6),
                self.label,
                "white",
                font,
                "ma",
                stroke_width=2,
                stroke_fill="black",
            )
        return image

    def save(self, path, shown=None, shown_rate=None):
        """`shown` gives, for each frame of the file, the number of the one that was filmed."""
        numbers = range(round(self.seconds * self.rate)) if shown is None else shown
        rate = Fraction(shown_rate or self.rate / self.slow_motion)
        with av.open(str(path), "w", options={"movflags": "faststart"}) as file:
            options = {"crf": str(self.quality), "preset": "veryfast", "g": "60"}
            stream = file.add_stream("libx264", rate, options)
            stream.width, stream.height = self.size[:: -1 if self.rotation % 180 else 1]
            stream.set_display_rotation(self.rotation)
            for number in numbers:
                image = self.frame(number / self.rate).rotate(-self.rotation, expand=True)
                file.mux(stream.encode(av.VideoFrame.from_image(image)))
            file.mux(stream.encode())
        return path


def plain_film(**changes):
    """The striker hits half of a coin."""
    physics = Physics(friction=0.09, coin_restitution=0.8, striker_mass=0.012)
    filming = {"size": (640, 480), "tilt": 15, "seconds": 1.7} | changes
    return Film(np.random.default_rng(1), physics, (0.06, 0.03), Shot(0.04, 90, 1.2), **filming)


def any_film(rng, number, ground=None, **fixed):
    """A cut on one coin. On a photograph, the paths keep clear of the coins that are in it."""
    physics, is_upright = any_board(rng, cushion_grip=rng.uniform(0, 0.1)), number % 4 < 2
    coins = np.zeros((PIXELS, PIXELS), bool) if ground is None else _coins_in(ground)
    while True:
        offset, heading = rng.uniform(-0.18, 0.18), rng.uniform(40, 140)
        ahead = rng.uniform(0.14, 0.3) + 1j * rng.uniform(-0.028, 0.028)
        coin = offset - 0.2526j + ahead * np.exp(1j * np.radians(heading))
        shot = Shot(offset, heading, rng.uniform(0.9, 1.8))
        coin = (coin.real, coin.imag)
        if np.abs(coin).max() < 0.27 and _is_clear(
            coins, simulate(Position([coin]), shot, physics)
        ):
            break
    rate = (30, 60)[number % 2]
    drawn = {
        "rate": rate,
        "size": (540, 960) if is_upright else (960, 540),
        "rotation": -90 * is_upright,
        "tilt": rng.uniform(0, 25),
        "exposure": rng.uniform(1 / 250, 1 / 60),
        "colours": ((WHITE, BLUE)[number % 5 == 4], (BLACK, WHITE, RED)[number % 3]),
        "glare": rng.uniform(20, 70),
    }
    drawn |= {} if ground is None else {"ground": ground, "others": 0}
    return Film(rng, physics, coin, shot, **drawn | fixed)


def _coins_in(ground):
    """Whatever is unlike the wood round it."""
    wood = Image.fromarray(ground.astype(np.uint8)).reduce(8).filter(ImageFilter.MedianFilter(9))
    return abs(ground - np.asarray(wood.resize((PIXELS, PIXELS)))).max(axis=2) > 55


def _is_clear(coins, stroke):
    paths = (stroke.at(np.linspace(0, stroke.duration, 80)) @ [1, 1j]).ravel()
    points = (paths[~np.isnan(paths), None] + 0.018 * np.exp(1j * np.arange(7))).ravel()
    points = points[np.maximum(abs(points.real), abs(points.imag)) < 0.345]
    points = mapped(np.linalg.inv(_TO_METRES), points)
    return coins[points.imag.astype(int), points.real.astype(int)].sum() < 4
