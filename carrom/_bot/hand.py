"""A hand that shakes, the more the harder it hits, as a person's does."""

from dataclasses import dataclass

import numpy as np

from carrom._equipment.physics import Physics
from carrom._values import Floats


@dataclass(frozen=True)
class Hand:
    """Standard deviations: degrees of aim at soft and at full speed, and a share of speed."""

    soft_aim: float
    full_aim: float
    speed: float

    def aim_error(self, speed: Floats, physics: Physics) -> Floats:
        effort = np.clip((speed / physics.max_speed - _SOFT) / (1 - _SOFT), 0, 1)
        return self.soft_aim + (self.full_aim - self.soft_aim) * effort

    def play(self, shots: Floats, physics: Physics, rng: np.random.Generator) -> Floats:
        """The shots, (n, 3), as they leave this hand. It puts the striker down exactly."""
        offset, angle, speed = shots.T
        angle = angle + self.aim_error(speed, physics) * rng.standard_normal(len(shots))
        speed = speed * np.exp(self.speed * rng.standard_normal(len(shots)))
        return np.column_stack([offset, angle % 360, np.minimum(speed, physics.max_speed)])


_SOFT = 0.25  # up to this share of full speed, a shot costs no effort
