"""A hand that shakes, the more the harder it hits, as a person's does."""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from carrom._equipment.physics import Physics
from carrom._values import Floats


@dataclass(frozen=True)
class Tremor:
    """Standard deviations: degrees of aim at soft and at full speed, and a share of speed."""

    soft_aim: float
    full_aim: float
    speed: float

    def aim_error(self, speed: Floats, physics: Physics) -> Floats:
        effort = np.clip((speed / physics.max_speed - _SOFT) / (1 - _SOFT), 0, 1)
        return self.soft_aim + (self.full_aim - self.soft_aim) * effort

    def chance(self, margin: Floats, speed: Floats, physics: Physics) -> Floats:
        """Roughly how often the aim is within `margin` degrees."""
        chance: Floats = np.tanh(0.8 * margin / self.aim_error(speed, physics))
        return chance

    def play(self, shots: Floats, physics: Physics, rng: np.random.Generator) -> Floats:
        """The shots, (n, 3), as they leave this hand. It puts the striker down exactly."""
        return self._shaken(shots, rng.standard_normal((2, len(shots))), physics)

    def play_alike(
        self, shots: Floats, times: int, physics: Physics, rng: np.random.Generator
    ) -> Floats:
        """Each shot so many times over. All meet one even spread of slips, to compare fairly."""
        spread = np.array([NormalDist().inv_cdf((n + 0.5) / times) for n in range(times)])
        slips = np.tile([spread / (spread.std() or 1), rng.permutation(spread)], len(shots))
        return self._shaken(shots.repeat(times, axis=0), slips, physics)

    def _shaken(self, shots: Floats, slips: Floats, physics: Physics) -> Floats:
        offset, angle, speed = shots.T
        angle = angle + self.aim_error(speed, physics) * slips[0]
        speed = speed * np.exp(self.speed * slips[1])
        return np.column_stack([offset, angle % 360, np.minimum(speed, physics.max_speed)])


_SOFT = 0.25  # up to this share of full speed, a shot costs no effort

# What the coach and the puzzles assume of a careful person with the aim guide on. Not measured.
HUMAN = Tremor(0.5, 2.0, 0.1)
