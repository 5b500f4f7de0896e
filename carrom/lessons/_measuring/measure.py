"""The constants that a fitted clip shows, each with its standard error."""

import os
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from carrom._equipment.physics import RANGES, STANDARD, Physics
from carrom._values import BadValue, Floats
from carrom._work import Work, finish
from carrom.lessons._measuring.fit import Fit
from carrom.lessons._measuring.picture import fit_svg
from carrom.lessons._measuring.table import Clip, clip_from

_CONSTANTS = {
    "friction": "friction",
    "restitution": "coin_restitution",
    "cushion_restitution": "cushion_restitution",
    "grip": "coin_grip",
}
_NEAR = 0.08  # metres: a turn this close to the other disc may be a hit on it
_LARGEST_ERROR = 0.2  # an impact that shows a constant no better than this is left out


class Estimate(NamedTuple):
    """The truth is within two standard `error`s of the `value`, 19 times in 20."""

    value: float
    error: float

    def __str__(self) -> str:
        digits = min(max(1 - int(np.floor(np.log10(max(self.error, 1e-9)))), 1), 4)
        return f"{self.value:z.{digits}f} ± {self.error:.{digits}f}"


@dataclass(frozen=True, repr=False)
class Measurement:
    """What `measure` found. A constant that the clip does not show is None."""

    friction: Estimate
    restitution: Estimate | None
    cushion_restitution: Estimate | None
    grip: Estimate | None
    _notes: tuple[str, ...]
    _clip: Clip = field(compare=False)
    _fit: Fit = field(compare=False)

    @property
    def physics(self) -> Physics:
        """The standard board with what was found, each brought within its range."""
        found = {constant: getattr(self, name) for name, constant in _CONSTANTS.items()}
        return STANDARD.replace(
            **{n: float(np.clip(it.value, *RANGES[n][:2])) for n, it in found.items() if it}
        )

    def __repr__(self) -> str:
        return "\n".join([*_lines(self), *self._notes])

    def _repr_svg_(self) -> str:
        return fit_svg(self._clip, self._fit, _lines(self))


def _lines(found: Measurement) -> list[str]:
    return [f"{n.replace('_', ' ')}: {getattr(found, n) or 'not shown'}" for n in _CONSTANTS]


def measure(clip: "str | os.PathLike[str] | ArrayLike", unit: str | None = None) -> Measurement:
    """From a file, pasted text or an array: time in seconds, then x and y for one disc or two.

    The `unit` is "m", "cm" or "mm". Without it, that is what the header says, or else metres.
    """
    return finish(measuring(clip_from(clip, unit)))


def measuring(clip: Clip) -> Work[Measurement]:
    fit = Fit(clip)
    yield from fit.find()
    friction = _estimate(fit, *fit.with_slopes(lambda values: values[:, 0] / STANDARD.gravity))
    if friction.value - 2 * friction.error > 1 or friction.value + 4 * friction.error < -0.005:
        raise BadValue(
            f"this is not a slide on a flat board, as its friction would be {friction}. Check the "
            "unit, and the frame rate"
        )
    notes = [f"The points scatter {fit.scatter * 1000:.1f} mm about the fit."]
    hits, cushions = (
        [n for n, impact in enumerate(fit.impacts) if len(impact.slides) == count]
        for count in (2, 1)
    )
    restitution = _mean(fit, [fit.with_slopes(partial(_restitution, fit, n)) for n in hits])
    bounces = [
        fit.with_slopes(partial(_bounce, fit, n)) for n in cushions if _is_a_rebound(clip, fit, n)
    ]
    grip = _grip(fit, hits[0], notes) if hits else None
    if friction.value < RANGES["friction"].low:
        notes.append(
            "This friction is lower than any board's. Was the clip in slow motion? A game will use "
            f"{RANGES['friction'].low}, the least that it allows."
        )
    if bounces and len(clip.places) == 1:
        notes.append("Each rebound is taken for a cushion. If the disc hit a coin, track that too.")
    first = next(n for n, slide in enumerate(fit.slides) if not slide.rests)
    speed = abs(fit.motion(fit.values[None], first, fit.slides[first].times[:1])[1].item())
    notes.append(f"The first slide starts at {speed:.2f} m/s.")
    return Measurement(friction, restitution, _mean(fit, bounces), grip, tuple(notes), clip, fit)


def _estimate(fit: Fit, value: Floats, slopes: Floats) -> Estimate:
    return Estimate(float(value), float(np.sqrt(max(slopes @ fit.covariance @ slopes, 1e-24))))


def _mean(fit: Fit, found: list[tuple[Floats, Floats]]) -> Estimate | None:
    """Of several impacts. Where they disagree by more than their errors, the error grows."""
    each = [(_estimate(fit, *it), it[1]) for it in found]
    each = [(it, slopes) for it, slopes in each if it.error < _LARGEST_ERROR]
    if not each:
        return None
    values, errors = np.array([it for it, _ in each]).T
    weights = errors**-2 / (errors**-2).sum()
    mean = _estimate(fit, weights @ values, weights @ np.array([slopes for _, slopes in each]))
    misfit = (((values - mean.value) / errors) ** 2).sum() / max(len(each) - 1, 1)
    return mean._replace(error=mean.error * float(np.sqrt(max(misfit, 1))))


def _relative(fit: Fit, number: int, values: Floats) -> Floats:
    """Before and after a hit, how fast the discs close along their line of centres, and across."""
    one, other = fit.impacts[number].slides
    (a, va), (_, va_after), (b, vb), (_, vb_after) = (
        fit.at_impact(values, number, n) for n in (one, one + 1, other, other + 1)
    )
    turned = np.array([va - vb, va_after - vb_after]) * np.conj(b - a) / abs(b - a)
    return np.array([turned.real, turned.imag])


def _restitution(fit: Fit, number: int, values: Floats) -> Floats:
    before, after = _relative(fit, number, values)[0]
    return np.asarray(-after / before)


def _grip(fit: Fit, number: int, notes: list[str]) -> Estimate | None:
    """From the first hit, before which no disc is taken to spin. It must be one that slipped."""

    def ratios(values: Floats) -> Floats:
        """The sideways impulse as a share of the normal one, and the share that ends the slip."""
        (closing, parted), (slip, slip_after) = _relative(fit, number, values)
        return np.asarray(
            np.array([slip - slip_after, slip / 3]).T
            * (np.sign(slip) / (closing - parted))[:, None]
        )

    (share, most), slopes = fit.with_slopes(ratios)
    grip = _estimate(fit, share, slopes[:, 0])
    spare = _estimate(fit, most - share, slopes[:, 1] - slopes[:, 0])
    if grip.error > _LARGEST_ERROR:
        return None
    if spare.value < -4 * spare.error - 0.01 or grip.value < -4 * grip.error - 0.01:
        notes.append("A disc was spinning before the hit, so the grip may be more than this.")
        return grip._replace(value=abs(grip.value))
    if spare.value < 2 * spare.error + 0.002 or most < 0.03:
        notes.append("The rims may have stopped slipping, which hides the grip. Try a thinner cut.")
        return None
    return grip


def _bounce(fit: Fit, number: int, values: Floats) -> Floats:
    """The cushion is taken to be smooth, and so at right angles to the change of velocity."""
    (slide,) = fit.impacts[number].slides
    before, after = (fit.at_impact(values, number, n)[1] for n in (slide, slide + 1))
    return np.asarray(-(after / (after - before)).real / (before / (after - before)).real)


def _is_a_rebound(clip: Clip, fit: Fit, number: int) -> bool:
    """And not a flick, a stop, or a hit on something that moved."""
    (slide,), time = fit.impacts[number]
    around = clip.places[:, np.argsort(abs(clip.times - time))[:2]]
    if len(around) == 2 and (np.hypot(*(around[0] - around[1]).T) < _NEAR).any():
        return False
    before, after = (
        fit.at_impact(fit.values[None], number, n)[1].item() for n in (slide, slide + 1)
    )
    if min(abs(before), abs(after), abs(after - before)) < 0.02:
        return False
    return bool(0.1 < _bounce(fit, number, fit.values[None]).item() < 1.3) and abs(
        after
    ) < 1.1 * abs(before)
