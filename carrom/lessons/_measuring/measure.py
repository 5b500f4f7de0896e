"""The constants that a clip shows, or several clips, each with its standard error."""

import math
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape

import numpy as np
from numpy.typing import ArrayLike

from carrom._equipment.physics import MASS_RATIO, RANGES, STANDARD, Physics
from carrom._values import BadValue, brief
from carrom._work import Work, as_part, finish
from carrom.lessons._measuring.clip import Clip
from carrom.lessons._measuring.estimate import Estimate, discord, mean_of, widened
from carrom.lessons._measuring.fit import BY_DISC, DECELERATION, Fit
from carrom.lessons._measuring.frames import noise_of, retimed
from carrom.lessons._measuring.friction import friction_of
from carrom.lessons._measuring.hits import Hits
from carrom.lessons._measuring.picture import fit_svg
from carrom.lessons._measuring.rebounds import cushion_restitution
from carrom.lessons._measuring.slides import slides_of
from carrom.lessons._measuring.table import clip_from

NAMES = ("friction", "restitution", "cushion_restitution", "grip", "mass_ratio")
_IN_PHYSICS = dict(
    zip(NAMES, ("friction", "coin_restitution", "cushion_restitution", "coin_grip"), strict=False)
)
_ROUGHEST_BOARD = 0.6
_OFF_THE_AXIS = 0.025  # a hit that looks full may take this from a restitution, or a friction
_VIDEO_ERROR = 0.018  # as a share: from its corners, the discs' height and the camera's shutter
# The last two are alike in all the videos that are filmed alike.
_IN_EVERY_VIDEO = dict(zip(NAMES, (0.008, 0.013, 0.015, 0, 0.016), strict=True))


@dataclass(frozen=True, repr=False)
class Measurement:
    """What `measure` or `pool` found. A constant that no clip shows is None.

    The `misfits` say where the model failed its test, and the `notes` say the rest.
    """

    friction: Estimate
    restitution: Estimate | None
    cushion_restitution: Estimate | None
    grip: Estimate | None
    mass_ratio: Estimate | None
    misfits: tuple[str, ...]
    notes: tuple[str, ...]
    is_tracked: bool = False
    _fit: Fit | None = field(default=None, compare=False)

    @property
    def physics(self) -> Physics:
        """The standard board with what was found, each brought within its range."""
        found = {constant: getattr(self, name) for name, constant in _IN_PHYSICS.items()}
        values = {n: float(np.clip(it.value, *RANGES[n][:2])) for n, it in found.items() if it}
        if self.mass_ratio:
            ratio = float(np.clip(self.mass_ratio.value, *MASS_RATIO[:2]))
            values["striker_mass"] = STANDARD.coin_mass * ratio
        return STANDARD.replace(**values)

    def __repr__(self) -> str:
        return "\n".join(
            [*(f"{n}: {it}" for n, it in constants_of(self).items()), *self.misfits, *self.notes]
        )

    def _repr_html_(self) -> str | None:
        """The picture has no room for the sentences."""
        if (picture := self._repr_svg_()) is None:
            return None
        misfits = "".join(
            f'<p class="carrom-misfit"><b>{escape(it)}</b></p>' for it in self.misfits
        )
        return picture + misfits + "".join(f"<p>{escape(it)}</p>" for it in self.notes)

    def _repr_svg_(self) -> str | None:
        return fit_svg(self._fit, constants_of(self), bool(self.misfits)) if self._fit else None


def estimates_of(found: Measurement) -> dict[str, Estimate]:
    """Those that it shows."""
    return {name: it for name in NAMES if (it := getattr(found, name))}


def constants_of(found: Measurement) -> dict[str, str]:
    return {name.replace("_", " "): str(getattr(found, name) or "not measured") for name in NAMES}


def measure(clip: "str | os.PathLike[str] | ArrayLike", unit: str | None = None) -> Measurement:
    """From what `track` gave, a file, pasted text or an array.

    A table has the time in seconds, and x, or x and y, for one disc or two. The `unit` is "m", "cm"
    or "mm". Without it, that is what the header says, or else metres.
    """
    return finish(measuring(clip_from(clip, unit)))


def measuring(clip: Clip) -> Work[Measurement]:
    clip, clock_error = retimed(clip)
    noise = noise_of(clip)
    slides, deceleration, left_out = yield from as_part(slides_of(clip, noise), 0, 0.4)
    fit = Fit(slides, deceleration, noise, clip)
    yield from as_part(fit.find(), 0.4, 1)
    notes, misfits = [*clip.notes, *left_out], list[str]()
    friction = friction_of(fit, clip.is_tracked, misfits)
    _check(friction, notes, misfits, clip.is_tracked)
    hits = Hits(fit, clip.is_tracked, notes, misfits)
    if clip.axes == 1 and _slow_unequally(fit):
        notes.append("The bounces are left out, as a disc may have left the axis. Give x and y.")
        restitution = cushion = None
    else:
        restitution, cushion = hits.restitution(), cushion_restitution(clip, fit, notes, misfits)
    if clip.axes == 1:
        notes.append("There is one axis, so all the motion is taken to be along it.")
        restitution = restitution and widened(restitution, _OFF_THE_AXIS)
    grip, masses = hits.grip() if restitution and clip.axes == 2 else None, hits.mass_ratio()
    if clip.misplaced:
        misfits.append(
            f"The playing surface looks {abs(clip.misplaced):.0%} "
            f"{'larger' if clip.misplaced > 0 else 'smaller'} than the corners that were marked. "
            "Mark them where the cushions meet, and track again. The errors allow for it."
        )
    # These errors spoil every frame alike, so no scatter shows them. A rebound feels a rolling
    # shutter most, as that speeds a disc one way and slows it the other.
    doubt = math.hypot(clock_error, _VIDEO_ERROR * clip.is_tracked, clip.misplaced)
    friction = widened(friction, doubt * friction.value)
    restitution, cushion, masses = (
        it and widened(it, share * doubt * it.value)
        for it, share in ((restitution, 0.8), (cushion, 1.3), (masses, 1))
    )
    first = min(
        (n for n, it in enumerate(slides) if not it.rests), key=lambda n: slides[n].times[0]
    )
    speed = abs(fit.motion(fit.values[None], first, slides[first].times[:1])[1].item())
    notes.append(
        f"The first slide starts at {speed:.2f} m/s. "
        f"The points scatter {fit.scatter * 1000:.1f} mm about the fit."
    )
    found = (friction, restitution, cushion, grip, masses)
    return Measurement(*found, tuple(misfits), tuple(notes), clip.is_tracked, fit)


def _slow_unequally(fit: Fit) -> bool:
    """Seen along one axis, a disc that leaves it has less friction, and less bounce."""
    return bool(abs(fit.values[*BY_DISC]) > _OFF_THE_AXIS * abs(fit.values[DECELERATION]))


def _check(friction: Estimate, notes: list[str], misfits: list[str], is_tracked: bool) -> None:
    least = RANGES["friction"].low
    if is_tracked and friction.value - 2 * friction.error > _ROUGHEST_BOARD:
        raise BadValue(
            f"the friction would be {friction}, which is far more than a board has. Check the "
            "board's side, and the slow motion"
        )
    if friction.value - 2 * friction.error > 1.5:
        raise BadValue(
            f"the friction would be {friction}, which is more than any slide has. Check the unit, "
            "and the frame rate"
        )
    if friction.value + 4 * friction.error < -0.002:
        raise BadValue(
            "this is not a slide on a flat board: the disc speeds up, as it would downhill. Level "
            "the board"
        )
    if friction.error > max(0.5 * friction.value, 0.02):
        if misfits:
            raise BadValue(f"no one friction fits this slide. {misfits[0].rstrip('.')}")
        raise BadValue(f"the slide is too short or too rough to show its friction: {friction}")
    if friction.value < least:
        notes.append(
            "This friction is lower than any carrom board's. Is the clip in slow motion, or are "
            f"its numbers speeds? A game will use {least}, the least that it allows."
        )


def pool(measurements: Iterable[Measurement]) -> Measurement:
    """Several clips of one board as one measurement, in which the surer count for more."""
    each = list(measurements) if isinstance(measurements, Iterable) else []
    if not (each and all(isinstance(it, Measurement) for it in each)):
        raise BadValue(f"pool takes a list of what measure gives, not {brief(measurements)}")
    if len(each) == 1:
        return each[0]
    shown = {name: [it for m in each if (it := getattr(m, name))] for name in NAMES}
    misfits = list(dict.fromkeys(f"In one clip: {it}" for found in each for it in found.misfits))
    for name, found in shown.items():
        if len(found) > 1 and discord(found) > 1 + 2 / np.sqrt(len(found) - 1):
            misfits.append(
                f"The clips disagree about the {name.replace('_', ' ')}: they give from "
                f"{min(found)} to {max(found)}. The pooled error allows for it. Look for a clip "
                "that is wrong."
            )
    means = means_of([(estimates_of(it), it.is_tracked) for it in each])
    notes, is_tracked = (f"Pooled from {len(each)} clips.",), any(it.is_tracked for it in each)
    return Measurement(*map(means.get, NAMES), tuple(misfits), notes, is_tracked)  # type: ignore[arg-type, call-arg]


def means_of(clips: Sequence[tuple[Mapping[str, Estimate], bool]]) -> dict[str, Estimate]:
    """From each clip's constants, and whether it is from a video."""
    means = {}
    for name, share in _IN_EVERY_VIDEO.items():
        if shown := [(it[name], is_tracked) for it, is_tracked in clips if name in it]:
            shared = [min(share * abs(it.value) * is_tracked, it.error) for it, is_tracked in shown]
            means[name] = mean_of([it for it, _ in shown], shared)
    return means
