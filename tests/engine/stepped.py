"""The same board in pymunk, a general time-stepping engine, as an independent check.

It is set up to do its best: friction is a force-limited joint solved in C, pockets are sensors,
one space serves every shot, and Python looks in only ten times a simulated second.
"""

import math
from itertools import pairwise

import numpy as np
import pymunk

from carrom import Physics, aim

CM = 100  # pymunk's tolerances suit sizes near 1
STRIKER, COIN, POCKET = 1, 2, 3


class SteppedBoard:
    def __init__(self, coins, rate):
        physics = Physics()
        self.coins, self.rate = np.asarray(coins), rate
        space = self.space = pymunk.Space()
        space.collision_slop = 1e-3
        bounce = math.sqrt(physics.coin_restitution)  # two shapes' elasticities are multiplied
        corners = [(x * 57, y * 57) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1))]
        for start, end in pairwise(corners):
            cushion = pymunk.Segment(space.static_body, start, end, 20)
            cushion.elasticity = physics.cushion_restitution / bounce
            space.add(cushion)

        self.bodies, self.dropped = [], set()
        for kind, count, mass, diameter in (
            (STRIKER, 1, physics.striker_mass, physics.striker_diameter),
            (COIN, len(coins), physics.coin_mass, physics.coin_diameter),
        ):
            for centre in aim.pockets():  # a disc touches this as its centre comes over the pocket
                radius = (physics.pocket_diameter - diameter) / 2 * CM
                pocket = pymunk.Circle(space.static_body, radius, tuple(centre * CM))
                pocket.sensor, pocket.collision_type = True, POCKET + kind
                space.add(pocket)
            space.on_collision(kind, POCKET + kind, begin=self._drop)
            for _ in range(count):
                body = pymunk.Body(mass, math.inf)
                disc = pymunk.Circle(body, diameter / 2 * CM)
                disc.elasticity, disc.collision_type = bounce, kind
                friction = pymunk.PivotJoint(space.static_body, body, (0, 0), (0, 0))
                friction.max_bias, friction.max_force = 0, mass * physics.deceleration * CM
                space.add(body, disc, friction)
                self.bodies.append(body)

    def _drop(self, arbiter, space, _):
        body = arbiter.shapes[0].body
        self.dropped.add(body)
        body.position, body.velocity = (200 + 10 * len(self.dropped), 0), (0, 0)

    def play(self, offset, angle, speed):
        """Where the discs come to rest, in metres; NaN if pocketed."""
        self.dropped.clear()
        for body, spot in zip(self.bodies, [aim.striker_spot(offset), *self.coins], strict=True):
            body.position, body.velocity = tuple(spot * CM), (0, 0)
        self.bodies[0].velocity = pymunk.Vec2d(speed * CM, 0).rotated_degrees(angle)
        step, tick = self.space.step, 1 / self.rate
        while any(body.velocity.length > 0.01 for body in self.bodies):
            for _ in range(self.rate // 10):
                step(tick)
        return (
            np.array([(np.nan, np.nan) if b in self.dropped else b.position for b in self.bodies])
            / CM
        )
