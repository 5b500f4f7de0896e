"""Fits a clip's slides by least squares, all with one deceleration, and joined at its impacts.

The unknowns are one array: the deceleration, each slide's place and velocity, and each impact's
time. Functions of them take many such arrays at once, which gives their derivatives.
"""

from collections.abc import Callable
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from carrom._bot.pots import Spots, spots
from carrom._values import BadValue, Floats, Ints
from carrom._work import Work, as_part
from carrom.lessons._measuring.stretches import Stretch, noise_of, stretches_of
from carrom.lessons._measuring.table import Clip

_MOST_SLIDES, _MOST_STEPS = 60, 20
_STEP = 1e-6  # for derivatives
_JOINED = 100  # how much more a gap at an impact counts than a point's misfit
_WIDER = 1.2  # least squares takes the cuts between slides as known, and so is too sure
_FARTHEST_HIT = 0.15  # metres between the centres


class Slide(NamedTuple):
    disc: int
    times: Floats
    places: Spots
    rests: bool


class Impact(NamedTuple):
    """The numbers of the slides that lead into it, one for each disc. The next ones lead out."""

    slides: tuple[int, ...]
    time: float


class Fit:
    """It is of use once the work of `find` is done."""

    def __init__(self, clip: Clip) -> None:
        tracks = self._tracks = [
            (clip.times[seen], row[seen]) for row in spots(clip.places) for seen in [~np.isnan(row)]
        ]
        self._noise = max(noise_of(*track) for track in tracks)
        self._frame = float(np.median(np.diff(clip.times)))
        self.slides: list[Slide] = []
        self.impacts: list[Impact] = []

    def _stretches(self, deceleration: float | None) -> Work[list[list[Stretch]]]:
        """Each disc's."""
        found, count = [], len(self._tracks)
        for n, track in enumerate(self._tracks):
            work = stretches_of(*track, self._noise, deceleration)
            found.append((yield from as_part(work, n / count, (n + 1) / count)))
        return found

    def find(self) -> Work[None]:
        freely = yield from as_part(self._stretches(None), 0, 0.25)
        deceleration = _first_guess([stretch for each in freely for stretch in each])
        stretches = yield from as_part(self._stretches(deceleration), 0.25, 0.5)
        values: list[Any] = [deceleration]
        for disc, (times, places) in enumerate(self._tracks):
            for stretch in stretches[disc]:
                slide = Slide(
                    disc, times[stretch.frames], places[stretch.frames], not stretch.velocity
                )
                start = stretch.velocity and stretch.velocity * (
                    1 + deceleration * np.ptp(slide.times) / 2 / abs(stretch.velocity)
                )
                self.slides.append(slide)
                values += [stretch.place.real, stretch.place.imag, start.real, start.imag]
        if len(self.slides) > _MOST_SLIDES:
            raise BadValue(f"the track has over {_MOST_SLIDES} changes of course. Keep one stroke")
        if not any(len(slide.times) > 4 and not slide.rests for slide in self.slides):
            raise BadValue("no slide in this track lasts five frames, so it is too short to fit")
        self.values = np.array(values)
        yield from as_part(self._solve(), 0.5, 0.65)
        self._join_stops()
        yield from as_part(self._solve(), 0.65, 0.8)
        self.impacts = self._find_impacts()
        self.values = np.append(self.values, [impact.time for impact in self.impacts])
        yield from as_part(self._solve(), 0.8, 1)

    # The model

    def motion(self, values: Floats, slide: Ints | int, time: Floats) -> tuple[Spots, Spots]:
        """The place and the velocity. `values` is (sets, unknowns); `time` is (sets, n) or (n,)."""
        x, y, vx, vy = (values[:, 1 + 4 * np.atleast_1d(slide) + n] for n in range(4))
        speed, slowing = np.maximum(np.hypot(vx, vy), 1e-12), values[:, :1]
        heading = (vx + 1j * vy) / speed * ~self._rests[slide]
        since = np.minimum(time - self._starts[slide], speed / np.maximum(slowing, 1e-12))
        distance = (speed - slowing * since / 2) * since
        return x + 1j * y + heading * distance, heading * (speed - slowing * since)

    def at_impact(self, values: Floats, number: int, slide: int) -> tuple[Spots, Spots]:
        place, velocity = self.motion(values, slide, values[:, [1 + 4 * len(self.slides) + number]])
        return place[:, 0], velocity[:, 0]

    def _misfits(self, values: Floats) -> Floats:
        parts = [self.motion(values, self._slide_of, self._times)[0] - self._places]
        for number, impact in enumerate(self.impacts):
            for slide in impact.slides:
                before, after = (self.at_impact(values, number, n)[0] for n in (slide, slide + 1))
                parts.append(_JOINED * (after - before)[:, None])
        misfits = np.hstack(parts)
        return np.hstack([misfits.real, misfits.imag])

    def with_slopes(self, function: Callable[[Floats], Floats]) -> tuple[Floats, Floats]:
        """Its value at the fit, and its derivative by each unknown."""
        results = function(self.values + _STEP * np.eye(len(self.values) + 1, len(self.values), -1))
        return results[0], (results[1:] - results[0]) / _STEP

    def _solve(self) -> Work[None]:
        """Gauss–Newton, taking the best of several lengths of each step."""
        slides = self.slides
        self._rests, self._starts = (
            np.array(it) for it in zip(*((s.rests, s.times[0]) for s in slides), strict=True)
        )
        self._slide_of = np.repeat(np.arange(len(slides)), [len(s.times) for s in slides])
        self._times, self._places = (
            np.hstack([s.times for s in slides]),
            np.hstack([s.places for s in slides]),
        )
        for step in range(_MOST_STEPS):
            yield step / _MOST_STEPS
            misfits, slopes = self.with_slopes(self._misfits)
            inverse = np.linalg.pinv(slopes @ slopes.T, rcond=1e-14, hermitian=True)
            tries = self.values - np.array([[0], [0.1], [0.5], [1]]) * (
                inverse @ (slopes @ misfits)
            )
            costs = (self._misfits(tries) ** 2).sum(axis=1)
            self.values = tries[costs.argmin()]
            if costs.min() > costs[0] * (1 - 1e-5):
                break
        places, velocities = self.motion(self.values[None], self._slide_of, self._times)
        # A tracker may repeat one place for a disc at rest, which says nothing of its noise.
        errors = (places[0] - self._places)[abs(velocities[0]) > 0]
        unknowns = 1 + 4 * (~self._rests).sum() - sum(2 * len(it.slides) - 1 for it in self.impacts)
        squared = max(float((abs(errors) ** 2).sum()), 1e-18)
        self.scatter = np.sqrt(squared / max(2 * len(errors) - unknowns, 1))
        # Errors that run on from frame to frame tell less than so many separate ones would.
        likeness = np.clip((errors[1:] * errors[:-1].conj()).real.sum() / squared, 0, 0.95)
        self.covariance = inverse * (_WIDER * self.scatter) ** 2 * (1 + likeness) / (1 - likeness)

    # What parts the slides

    def _neighbours(self) -> list[int]:
        return [n for n, (a, b) in enumerate(pairwise(self.slides)) if a.disc == b.disc]

    def _join_stops(self) -> None:
        """A rest belongs to the slide before it, if that would have stopped there anyway."""
        for n in reversed(self._neighbours()):
            slide, rest = self.slides[n : n + 2]
            end = self.motion(self.values[None], n, rest.times[-1:])[0].item()
            if rest.rests and not slide.rests and abs(end - rest.places.mean()) < 6 * self._noise:
                times, places = (
                    np.append(slide.times, rest.times),
                    np.append(slide.places, rest.places),
                )
                self.slides[n : n + 2] = [Slide(slide.disc, times, places, False)]
                self.values = np.delete(self.values, np.arange(4) + 1 + 4 * (n + 1))

    def _meeting(self, *slides: int) -> float | None:
        """When these slides meet the ones that follow them. None if something came between."""
        early = max(self.slides[n].times[-1] for n in slides) - 2 * self._frame
        late = min(self.slides[n + 1].times[0] for n in slides) + 2 * self._frame
        if early > late or late - early > 14 * self._frame:
            return None
        times, values = np.linspace(early, late, 400), self.values[None]
        gaps = [
            abs(self.motion(values, n, times)[0] - self.motion(values, n + 1, times)[0]) ** 2
            for n in slides
        ]
        squared = np.sum(gaps, axis=0)[0]
        return float(times[squared.argmin()]) if squared.min() < (4 * self._noise) ** 2 else None

    def _apart(self, one: int, other: int, time: float) -> float:
        places = self.motion(self.values[None], np.array([one, other]), np.array(time))[0][0]
        return float(abs(places[1] - places[0]))

    def _find_impacts(self) -> list[Impact]:
        free, impacts = self._neighbours(), []
        for one, other in [
            (a, b) for a in free for b in free if self.slides[a].disc < self.slides[b].disc
        ]:
            time = self._meeting(one, other) if {one, other} <= {*free} else None
            if (
                time is not None
                and self._apart(one, other, time) < _FARTHEST_HIT
                and self._are_opposed(one, other, time)
            ):
                impacts.append(Impact((one, other), time))
                free = [n for n in free if n not in (one, other)]
        impacts += [Impact((n,), time) for n in free if (time := self._meeting(n)) is not None]
        return sorted(impacts, key=lambda impact: impact.time)

    def _are_opposed(self, one: int, other: int, time: float) -> bool:
        """Whether two discs' changes of velocity are what a push between them would give."""
        slides = np.array([one, one + 1, other, other + 1])
        places, (a, a_after, b, b_after) = (
            it[0] for it in self.motion(self.values[None], slides, np.array(time))
        )
        turns = np.angle(np.array([a - a_after, b_after - b]) * np.conj(places[2] - places[0]))
        return bool(abs(turns).max() < 0.9)


def _first_guess(stretches: list[Stretch]) -> float:
    """The deceleration. It refuses a track that mostly curves or speeds up."""
    moving = [it for it in stretches if it.velocity]
    if not moving:
        raise BadValue("no disc slides in this track")
    pulls = np.array([-it.acceleration * abs(it.velocity) / it.velocity for it in moving])
    errors, counts = np.array([(it.error, len(it.frames)) for it in moving]).T
    order = pulls.real.argsort()
    weights = np.cumsum(errors[order] ** -2)
    deceleration = max(float(pulls.real[order][np.searchsorted(weights, weights[-1] / 2)]), 0)
    is_odd = abs(pulls - deceleration) > np.maximum(5 * errors, 0.5 * deceleration + 0.15)
    if counts[is_odd].sum() > 0.4 * counts.sum():
        raise BadValue(
            "this is not a slide on a flat board: the track curves, or speeds up, between its "
            "hits. Level the board, and film it from straight above"
        )
    return deceleration
