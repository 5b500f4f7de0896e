"""What the hits between two discs show: their restitution, their grip and their masses."""

from collections.abc import Callable

import numpy as np

from carrom._bot.pots import Spots
from carrom._values import Floats
from carrom.lessons._measuring.estimate import Estimate, discord, estimate, weights_of, widened
from carrom.lessons._measuring.fit import Fit

_LARGEST_ERROR = 0.2  # a hit that shows a constant no better than this is left out
_OFF_CENTRE = 0.015  # radians: shadows and a disc's thickness turn a video's line of centres


class Hits:
    """Each method adds what a reader should know to the `notes`, or to the `misfits`."""

    def __init__(self, fit: Fit, is_tracked: bool, notes: list[str], misfits: list[str]) -> None:
        self._fit, self._notes, self._misfits = fit, notes, misfits
        self._doubt = _OFF_CENTRE * is_tracked
        self._numbers = [n for n, it in enumerate(fit.impacts) if len(it.slides) == 2]

    def _around(self, number: int, values: Floats) -> tuple[Spots, Spots]:
        """The line of centres; and one disc's velocity before and after, and then the other's."""
        one, other = self._fit.impacts[number].slides
        places, velocities = zip(
            *(self._fit.at_impact(values, number, n) for n in (one, one + 1, other, other + 1)),
            strict=True,
        )
        return (places[2] - places[0]) / abs(places[2] - places[0]), np.array(velocities)

    def _relative(self, number: int, values: Floats, turn: float) -> Spots:
        """Before and after: how fast the discs close along their line of centres, and across."""
        line, velocities = self._around(number, values)
        return np.asarray((velocities[:2] - velocities[2:]) * np.conj(line * np.exp(1j * turn)))

    def _mean(
        self, function: Callable[[int, Floats, float], Floats], numbers: list[int]
    ) -> Estimate | None:
        """Of several hits. The function is also given an angle to turn the line of centres by."""
        fit, found = self._fit, {}
        for n in numbers:
            turned = [function(n, fit.values[None], turn).item() for turn in (0, self._doubt)]
            found[n] = fit.estimate(lambda it, n=n: function(n, it, 0)), abs(turned[1] - turned[0])
        each = {
            n: it
            for n, (e, doubt) in found.items()
            if (it := widened(e, doubt)).error < _LARGEST_ERROR
        }
        if not each:
            return None
        weights = weights_of([*each.values()])
        mean = fit.estimate(lambda values: weights @ [function(n, values, 0) for n in each])
        mean = widened(mean, weights @ [found[n][1] for n in each])
        return estimate(mean.value, (mean.error * max(discord([*each.values()]), 1)) ** 2)

    def restitution(self) -> Estimate | None:
        def ratio(number: int, values: Floats, turn: float) -> Floats:
            before, after = self._relative(number, values, turn).real
            return np.asarray(-after / before)

        found = self._mean(ratio, self._numbers)
        if found and found.value > 1.01 + 2.5 * found.error:
            self._misfits.append(
                f"The discs part faster than they met: the restitution would be {found}. A hit "
                "cannot gain energy, so it is left out. Was a disc pushed, or spinning fast?"
            )
            return None
        if found and found.value < -2.5 * found.error - 0.02:
            self._misfits.append("The discs seem to pass through each other. Were they mixed up?")
            return None
        return found

    def mass_ratio(self) -> Estimate | None:
        """The striker's over the coin's. The striker is the first disc, unless that lay still."""
        if not self._numbers:
            return None
        one, other = (self._fit.slides[n] for n in self._fit.impacts[self._numbers[0]].slides)
        power = -1 if one.rests and not other.rests else 1

        def kicks(number: int, values: Floats) -> Spots:
            """Momentum is kept, so this is real, and is the ratio."""
            _, (a, a_after, b, b_after) = self._around(number, values)
            return np.asarray(((b - b_after) / (a_after - a)) ** power)

        askew = self._mean(lambda n, values, _: np.angle(kicks(n, values)), self._numbers)
        if askew and abs(askew.value) > 4 * askew.error + 0.08:
            self._misfits.append(
                f"Momentum is not kept: the two discs' changes of velocity are "
                f"{abs(np.degrees(askew.value)):.0f}° from opposite. Did one touch something else?"
            )
            return None
        found = self._mean(lambda n, values, _: np.log(abs(kicks(n, values))), self._numbers)
        return found and estimate(ratio := np.exp(found.value), (ratio * found.error) ** 2)

    def grip(self) -> Estimate | None:
        """From the first hit, before which no disc is taken to spin. It must be one that slipped."""

        def shares(number: int, values: Floats, turn: float) -> Floats:
            """The sideways impulse as a share of the normal one, and the share that ends the slip."""
            before, after = self._relative(number, values, turn)
            change = before - after
            return np.asarray([change.imag, before.imag / 3] * np.sign(before.imag) / change.real)

        first = self._numbers[:1]
        grip = self._mean(lambda *hit: shares(*hit)[0], first)
        spare = self._mean(lambda *hit: np.diff(shares(*hit), axis=0)[0], first)
        if not (grip and spare):
            return None
        if spare.value < -4 * spare.error - 0.01 or grip.value < -4 * grip.error - 0.01:
            self._notes.append("A disc was spinning before the hit, which hides the grip.")
            return None
        if spare.value < 2 * spare.error + 0.002 or grip.value + spare.value < 0.03:
            self._notes.append(
                "The rims may have stopped slipping, which hides the grip. Try a thinner cut."
            )
            return None
        return grip
