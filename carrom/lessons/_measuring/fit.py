"""Fits a clip's slides by least squares, all with one law of friction, and joined at its impacts.

The unknowns are one array: the law, each slide's place and velocity, and each impact's time.
Functions of them take many such arrays at once, which gives their derivatives.
"""

from collections.abc import Callable
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from carrom._bot.pots import Spots
from carrom._values import Bools, Floats, Ints
from carrom._work import Work, as_part
from carrom.lessons._measuring.clip import Clip
from carrom.lessons._measuring.estimate import Estimate, estimate
from carrom.lessons._measuring.slides import Slide
from carrom.lessons._measuring.wander import Frames, Wander

# The law: a deceleration, and three ways to depart from the model, which start at nothing.
DECELERATION, BY_SPEED, BY_DISC, SLOPE = 0, (1,), (2,), (3, 4)
_LAW = 5
_MOST_STEPS = 20
_STEP = 1e-6  # for derivatives
_JOINED = 100  # how much more a gap at an impact counts than a point's misfit
_DRIFT = 0.005  # m/s: how far the drift of a disc at rest may be from its first guess
_NUDGE = 0.1  # m/s: a disc that a hit leaves as slow as this may seem to be at rest
_WILD = 5  # times the scatter
_CONVINCING = 3  # the logarithm of the odds at which a departure is allowed for
_CONVINCING_IN_A_VIDEO = 10  # whose errors go with the place on the board, and so mimic one
_BLUR_AT_A_HIT = 0.008  # metres: in a video, two discs that touch spoil each other's centres


class Impact(NamedTuple):
    """The numbers of the slides that lead into it, one for each disc. The next ones lead out."""

    slides: tuple[int, ...]
    time: float


class Fit:
    """It is of use once the work of `find` is done.

    Its `plain` values are those of the model as it stands. Its `values` also have the `departures`
    that the clip calls for, each with the size that it is expected to have.
    """

    def __init__(self, slides: list[Slide], deceleration: float, noise: float, clip: Clip) -> None:
        self.slides, self._noise, self._clip = list(slides), noise, clip
        self._nudged: dict[int, int] = {}  # for such a slide, the unknown that is its hit's time
        self.impacts: list[Impact] = []
        self.departures: dict[tuple[int, ...], float] = {}
        starts = np.array([(it.place, it.velocity) for it in slides], complex).view(float)
        self.values: Floats = np.concatenate([[deceleration], np.zeros(_LAW - 1), starts.ravel()])
        self._rests, self._starts, self._discs = (
            np.array(it)
            for it in zip(*((s.rests, s.times[0], s.disc) for s in slides), strict=True)
        )
        self.slide_of = np.repeat(np.arange(len(slides)), [len(it.times) for it in slides])
        self.times = np.hstack([it.times for it in slides])
        self.places = np.hstack([it.places for it in slides])
        self._frame = float(np.quantile(np.diff(np.unique(self.times)), 0.25))

    def find(self) -> Work[None]:
        yield from as_part(self._solve(), 0, 0.2)
        yield from as_part(self._depart(), 0.2, 0.5)
        self.impacts = self._find_impacts()
        self.values = np.append(self.values, [impact.time for impact in self.impacts])
        self._free_the_stopped()
        yield from as_part(self._solve(), 0.5, 0.6)
        if self._drop_wild_points():
            yield from as_part(self._solve(), 0.6, 0.7)
        wander = yield from as_part(self._depart(), 0.7, 0.9)
        found, departures = self.values.copy(), self.departures
        if departures:
            self.values[1:_LAW], self.departures = 0, {}
            yield from as_part(self._solve(), 0.9, 1)
        self.plain, self.values, self.departures = self.values, found, departures
        free, (step, covariance) = self._free, wander.correction()
        self.values[free] -= step
        self.covariance = np.zeros((len(found), len(found)))
        self.covariance[np.ix_(free, free)] = covariance
        self.scatter, self.sway = wander.scatter, wander.sway
        # Such a speed is the root of a distance, so near 0 it is less sure than its slope says.
        unseen = 2 * max(self.scatter, self._noise)  # the length of a slide that may not show
        least = 2 * max(self.values[DECELERATION], 0) * unseen
        for velocity in map(_velocity_of, self._nudged):
            speed = np.hypot(*self.values[velocity])
            self.covariance[velocity, velocity] += (np.sqrt(speed**2 + least) - speed) ** 2

    # The model

    def motion(self, values: Floats, slide: Ints | int, time: Floats) -> tuple[Spots, Spots]:
        """The place and the velocity. `values` is (sets, unknowns); `time` is (sets, n) or (n,)."""
        slide = np.atleast_1d(slide)
        x, y, vx, vy = (values[:, _LAW + 4 * slide + n] for n in range(4))
        usual, drag, extra, gx, gy = (values[:, [n]] for n in range(_LAW))
        slides, speed = ~self._rests[slide], np.maximum(np.hypot(vx, vy), 1e-12)
        heading = (vx + 1j * vy) / speed
        slope = (gx + 1j * gy) * heading.conj() * slides
        slowing = (usual + extra * self._discs[slide] - slope.real) * slides
        drag = drag * slides
        starts = self._starts[slide]
        for nudged, hit in self._nudged.items():
            starts = np.where(slide == nudged, values[:, [hit]], starts)
        since = np.minimum(time - starts, _time_to_stop(speed, slowing, drag))
        first, second = _decays(drag * since)
        distance = (speed * first - slowing * since * second) * since
        now = speed - (slowing + drag * speed) * since * first
        # A slope turns a disc less and less as it slows, as friction takes back what it gave.
        gone = 1 - now / speed
        aside = slope.imag * since**2 * (1 - gone / 3 - gone**2 / 6) / 2
        turn = slope.imag * since * (1 - gone / 2 - gone**2 / 2)
        return x + 1j * y + heading * (distance + 1j * aside), heading * (now + 1j * turn)

    def at_impact(self, values: Floats, number: int, slide: int) -> tuple[Spots, Spots]:
        time = values[:, [_LAW + 4 * len(self.slides) + number]]
        place, velocity = self.motion(values, slide, time)
        return place[:, 0], velocity[:, 0]

    def residuals(self, values: Floats) -> tuple[Spots, Bools]:
        """How far each point is from these values' path, and whether the disc was moving then."""
        (places,), (velocities,) = self.motion(values[None], self.slide_of, self.times)
        return self.places - places, (abs(velocities) > 1e-9) & ~self._rests[self.slide_of]

    def _misfits(self, values: Floats) -> Floats:
        """The points' in x, then in y, and then whatever else the values are held to."""
        points = self.motion(values, self.slide_of, self.times)[0] - self.places
        held = []
        for number, impact in enumerate(self.impacts):
            for slide in impact.slides:
                before, after = (self.at_impact(values, number, n)[0] for n in (slide, slide + 1))
                held += [_JOINED * (after - before).real, _JOINED * (after - before).imag]
        for n in np.flatnonzero(self._rests).tolist():
            drift = values[:, _velocity_of(n)] @ [1, 1j] - self.slides[n].velocity
            held += [it * self._noise / _DRIFT for it in (drift.real, drift.imag)]
        for n in self._nudged:
            held += list(values[:, _velocity_of(n)].T * self._noise / _NUDGE)
        if SLOPE in self.departures:  # which a lone slide shows only across its path
            held += [values[:, n] * self._noise / self.departures[SLOPE] for n in SLOPE]
        return np.column_stack([points.real, points.imag, *held])

    def with_slopes(self, function: Callable[[Floats], Floats]) -> tuple[Floats, Floats]:
        """Its value at the fit, and its derivative by each unknown."""
        results = function(self.values + _STEP * np.eye(len(self.values) + 1, len(self.values), -1))
        return results[0], (results[1:] - results[0]) / _STEP

    def estimate(self, function: Callable[[Floats], Floats]) -> Estimate:
        value, slopes = self.with_slopes(function)
        return estimate(value, slopes @ self.covariance @ slopes)

    # Solving

    @property
    def _free(self) -> Bools:
        free = np.ones(len(self.values), bool)
        free[1:_LAW] = [any(n in it for it in self.departures) for n in range(1, _LAW)]
        return free

    def _solve(self) -> Work[None]:
        """Gauss–Newton, taking the best of several lengths of each step."""
        free = self._free
        for number in range(_MOST_STEPS):
            yield number / _MOST_STEPS
            misfits, slopes = self.with_slopes(self._misfits)
            slopes, step = slopes[free], np.zeros(len(free))
            step[free] = np.linalg.pinv(slopes @ slopes.T, 1e-14, True) @ (slopes @ misfits)
            tries = self.values - np.array([[0], [0.03], [0.2], [0.5], [1]]) * step
            costs = np.nan_to_num((self._misfits(tries) ** 2).sum(axis=1), nan=np.inf)
            self.values = tries[costs.argmin()]
            if costs.min() > costs[0] * (1 - 1e-5):
                break

    def _drop_wild_points(self) -> bool:
        """Those that stand out from their neighbours, so that a poor model drops none."""
        residuals, _ = self.residuals(self.values)
        beside = np.pad(residuals, 1, "reflect")
        jumps = np.minimum(abs(residuals - beside[2:]), abs(residuals - beside[:-2]))
        is_kept = np.minimum(jumps, abs(residuals)) < _WILD * self._noise
        for slides, time in self.impacts * self._clip.is_tracked:  # which bends a disc's streak
            for slide in (*slides, *np.add(slides, 1)):
                if (own := self.slide_of == slide).sum() > 2:
                    is_kept &= ~own | (abs(self.times - time) > 0.006)
        self.slide_of, self.times, self.places = (
            it[is_kept] for it in (self.slide_of, self.times, self.places)
        )
        return not is_kept.all()

    def _depart(self) -> Work[Wander]:
        """Allows for each departure that explains more than the camera's wandering could."""
        usual = max(self.values[DECELERATION], 0.02)
        top = max(abs(it.velocity) for it in self.slides)
        sizes = {BY_SPEED: [0.5 * usual / top], BY_DISC: [0.3 * usual], SLOPE: [0.02, 0.1, 0.5]}
        while True:
            misfits, slopes = self.with_slopes(self._misfits)
            _, moves = self.residuals(self.values)
            hit = next((it.time for it in self.impacts if len(it.slides) == 2), self.times[0])
            frames = Frames(self.times, self._discs[self.slide_of], moves, hit)
            wander = Wander(misfits, slopes[self._free].T, frames, self._clip)
            yield from wander.weigh()
            untried = (it for it in sizes if it not in self.departures)
            odds = {
                (it, size): wander.odds_for(slopes[list(it)].T * size)
                for it in untried
                for size in sizes[it]
            }
            needed = _CONVINCING_IN_A_VIDEO if self._clip.is_tracked else _CONVINCING
            if not odds or max(odds.values()) < needed:
                return wander
            departure, size = max(odds, key=odds.__getitem__)
            self.departures[departure] = size
            yield from self._solve()
            if departure == SLOPE:
                self.departures[SLOPE] = max(float(np.hypot(*self.values[list(SLOPE)])), 0.005)
                yield from self._solve()

    # What parts the slides

    def _meeting(self, *slides: int) -> float | None:
        """When these slides meet the ones that follow them. None if something came between."""
        early = max(self.slides[n].times[-1] for n in slides) - 2 * self._frame
        late = min(self.slides[n + 1].times[0] for n in slides) + 2 * self._frame
        if early > late or late - early > max(14 * self._frame, 0.25):
            return None
        times, values = np.linspace(early, late, 400), self.values[None]
        gaps = [
            abs(self.motion(values, n, times)[0] - self.motion(values, n + 1, times)[0]) ** 2
            for n in slides
        ]
        squared = np.sum(gaps, axis=0)[0]
        residuals, _ = self.residuals(self.values)
        near = residuals[np.isin(self.slide_of, [*slides, *np.add(slides, 1)])]
        allowed = 4 * max(self._noise, np.sqrt(np.mean(abs(near) ** 2))) * np.sqrt(len(slides))
        allowed = max(allowed, _BLUR_AT_A_HIT * (self._clip.is_tracked and len(slides) == 2))
        return float(times[squared.argmin()]) if squared.min() < allowed**2 else None

    def _find_impacts(self) -> list[Impact]:
        free = [n for n, (a, b) in enumerate(pairwise(self.slides)) if a.disc == b.disc]
        impacts = []
        for one, other in product(free, free):
            is_a_pair = {one, other} <= {*free} and self._discs[one] < self._discs[other]
            time = self._meeting(one, other) if is_a_pair else None
            if time is not None and self._are_opposed(one, other, time):
                impacts.append(Impact((one, other), time))
                free = [n for n in free if n not in (one, other)]
        # A disc that sets off alone was pushed, for who knows how long.
        lone = (n for n in free if not (self._rests[n] or self._rests[n + 1]))
        impacts += [
            Impact((n,), time)
            for n in lone
            if (time := self._meeting(n)) is not None and self._turns(n, time)
        ]
        return sorted(impacts, key=lambda impact: impact.time)

    def _free_the_stopped(self) -> None:
        """A disc that seems to stop dead at a hit slid a few mm first, and those give its speed."""
        for hit, (slides, time) in enumerate(self.impacts, _LAW + 4 * len(self.slides)):
            for n in (it + 1 for it in slides if self._rests[it + 1]):
                at_the_hit = self.motion(self.values[None], np.array([n - 1, n]), np.array(time))
                place, rest = at_the_hit[0][0]
                speed = np.sqrt(2 * max(self.values[DECELERATION], 0) * abs(rest - place))
                velocity = max(speed, 1e-3) * np.exp(1j * np.angle(rest - place))
                self.values[_LAW + 4 * n :][:4] = np.array([place, velocity]).view(float)
                self.slides[n] = self.slides[n]._replace(rests=False)
                self._rests[n], self._nudged[n] = False, hit

    def _turns(self, slide: int, time: float) -> bool:
        """Slides that run on in one line are parted by a fault of the clip, and not an impact."""
        before, after = self.motion(self.values[None], np.array([slide, slide + 1]), time)[1][0]  # type: ignore[arg-type]
        return bool(abs(after - before) > max(0.2 * abs(before), 0.04))

    def _are_opposed(self, one: int, other: int, time: float) -> bool:
        """Whether two discs' changes of velocity are what a push between them would give."""
        slides = np.array([one, one + 1, other, other + 1])
        places, (a, a_after, b, b_after) = (
            it[0] for it in self.motion(self.values[None], slides, np.array(time))
        )
        turns = np.angle(np.array([a - a_after, b_after - b]) * np.conj(places[2] - places[0]))
        return bool(abs(turns).max() < 0.9 and ((a - b) * np.conj(places[2] - places[0])).real > 0)


def _velocity_of(slide: int) -> list[int]:
    """Where its two parts are among the unknowns."""
    return [_LAW + 4 * slide + 2, _LAW + 4 * slide + 3]


def _time_to_stop(speed: Floats, slowing: Floats, drag: Floats) -> Floats:
    """Where the speed falls at `slowing` + `drag` × the speed."""
    steady = speed / np.maximum(slowing, 1e-12)
    share = np.maximum(drag * steady, -0.999)
    is_slight = abs(share) < 1e-4
    share = np.where(is_slight, 1, share)
    return np.asarray(steady * np.where(is_slight, 1 - drag * steady / 2, np.log1p(share) / share))


def _decays(u: Floats) -> tuple[Floats, Floats]:
    """(1 − e⁻ᵘ) / u and (u − 1 + e⁻ᵘ) / u², which at 0 are 1 and ½."""
    is_slight = abs(u) < 1e-2
    second = 1 / 2 - u / 6 + u**2 / 24
    if not is_slight.all():
        far = np.where(is_slight, 1, np.maximum(u, -20))
        second = np.where(is_slight, second, (far + np.expm1(-far)) / far**2)
    return 1 - u * second, second
