"""Simulated tables, filmed from any angle and with any origin, and with what spoils real ones."""

import numpy as np

from carrom import Physics, Position, Shot, simulate


def table_of(times, places, rng, noise):
    """`places` is (times, discs), as x + iy."""
    places = places * np.exp(2j * np.pi * rng.random()) + rng.uniform(-2, 2, 2) @ [1, 1j]
    columns = np.stack([places.real, places.imag], axis=2).reshape(len(times), -1)
    return np.column_stack(
        [times + rng.uniform(0, 9), columns + rng.normal(0, noise, columns.shape)]
    )


def filmed(stroke, rng, rate, noise, discs):
    times = np.arange(rng.uniform(0, 1 / rate), stroke.duration + 0.2, 1 / rate)
    return table_of(times, stroke.at(times)[:, :discs] @ [1, 1j], rng, noise)


BOARD = Physics(friction=0.07, coin_restitution=0.85, cushion_restitution=0.7, coin_grip=0.08)


def cut(aside=0.026, noise=0.0005, physics=BOARD):
    stroke = simulate(Position([(aside, 0)]), Shot(0, 90, 1.3), physics)
    return filmed(stroke, np.random.default_rng(1), 30, noise, 2).round(5)


CLIP = cut()


def slide(times, friction=0.1, speed=1.2, seed=0):
    """One disc, by the closed form."""
    since = np.minimum(times, speed / friction / 9.81)
    places = np.outer(speed * since - friction * 9.81 * since**2 / 2, [0.8, 0.6])
    return np.column_stack(
        [times, places + np.random.default_rng(seed).normal(0, 4e-4, places.shape)]
    )


def slide_table(friction, seed=0):
    rows = slide(np.arange(25) / 30, friction, seed=seed)
    return "\n".join(" ".join(f"{it:.5f}" for it in row) for row in rows)


def any_board(rng, **fixed):
    drawn = {
        "friction": rng.uniform(0.05, 0.12),
        "coin_restitution": rng.uniform(0.7, 0.95),
        "cushion_restitution": rng.uniform(0.6, 0.85),
        "coin_grip": rng.uniform(0, 0.12),
        "striker_mass": rng.uniform(0.008, 0.015),
    }
    return Physics(**drawn | fixed)


def truths_of(physics):
    return {
        "friction": physics.friction,
        "restitution": physics.coin_restitution,
        "cushion_restitution": physics.cushion_restitution,
        "grip": physics.coin_grip,
        "mass_ratio": physics.striker_mass / physics.coin_mass,
    }


class Scene:
    """One stroke. Each method that `KINDS` names gives a table of it, and leaves its `truths`."""

    def __init__(self, rng, rate, noise, discs):
        self.rng, self.rate, self.noise, self.discs = rng, rate, noise, discs
        self.play(any_board(rng))

    def play(self, physics, angles=(55, 125)):
        rng = self.rng
        coin = (rng.choice([-1, 1]) * rng.uniform(0.022, 0.031), rng.uniform(-0.05, 0.1))
        shot = Shot(0, 90 if self.discs == 2 else rng.uniform(*angles), rng.uniform(1.2, 1.9))
        self.stroke = simulate(Position([coin] if self.discs == 2 else []), shot, physics)
        self.truths = truths_of(physics)

    def times(self, start=0.0, end=None):
        end = end or self.stroke.duration + 0.2
        return np.arange(start + self.rng.uniform(0, 1 / self.rate), end, 1 / self.rate)

    def at(self, times):
        return self.stroke.at(np.maximum(times, 0))[:, : self.discs] @ [1, 1j]

    def table(self, times, places):
        return table_of(times, places, self.rng, self.noise)

    def way(self):
        return np.exp(2j * np.pi * self.rng.random())

    def plain(self):
        return self.table(times := self.times(), self.at(times))

    def long_rest(self):
        """Five seconds, with a drift of up to 3 mm/s."""
        times = self.times(end=5)
        drift = self.rng.uniform(0.0003, 0.003) * self.way() * times
        return self.table(times, self.at(times) + drift[:, None])

    def drifting_camera(self):
        """It moves at up to 1 cm/s, sways by up to 3 mm, and turns by up to 0.3° a second."""
        rng, times = self.rng, self.times(end=self.stroke.duration + self.rng.uniform(0, 1))
        moved = rng.uniform(0, 0.01) * self.way() * times
        for _ in range(3):
            swing = np.sin(2 * np.pi * (rng.uniform(0.2, 1.5) * times + rng.random()))
            moved += rng.uniform(0, 0.0015) * self.way() * swing
        turned = np.exp(1j * rng.uniform(-0.005, 0.005) * times)
        return self.table(times, self.at(times) * turned[:, None] + moved[:, None])

    def swaying_over_a_slide(self):
        """By 1 to 4 mm, over one straight slide, so that no disc at rest gives it away."""
        rng, friction = self.rng, self.truths["friction"]
        self.truths, speed = {"friction": friction}, rng.uniform(0.8, 1.2)
        times = self.times(end=speed / friction / 9.81)
        sway = rng.uniform(0.001, 0.004) * np.sin(
            2 * np.pi * (rng.uniform(0.2, 1.5) * times + rng.random())
        )
        places = speed * times - friction * 9.81 * times**2 / 2 + self.way() * sway
        return self.table(times, places[:, None])

    def wild_points(self):
        """One in twenty is 0.5 to 10 cm out."""
        places = self.at(times := self.times())
        for spot in np.argwhere(self.rng.random(places.shape) < 0.05):
            places[*spot] += 10 ** self.rng.uniform(-2.3, -1) * self.way()
        return self.table(times, places)

    def push(self):
        """The striker lies still, and then speeds up for 0.03 to 0.2 s."""
        length = self.rng.uniform(0.03, 0.2)
        places = self.at(times := self.times(start=-length - self.rng.uniform(0, 0.4)))
        velocity = self.stroke.velocities(0)[0] @ [1, 1j]
        early = np.clip(times, -length, 0)
        places[:, 0] += velocity * (early + early**2 / 2 / length)
        return self.table(times, places)

    def lost_frames(self):
        """One in twelve. In half of the tables, the times do not show it."""
        times = self.times()
        seen = times[self.rng.random(len(times)) > 1 / 12]
        return self.table(seen if self.rng.random() < 0.5 else times[: len(seen)], self.at(seen))

    def repeated_frames(self):
        """A slower video is shown at this rate; or one frame in ten stands in for the next."""
        times, share = self.times(), self.rng.choice([5 / 6, 4 / 5, 1 / 2, 0.87, 1])
        numbers = np.floor(np.arange(len(times)) * share + self.rng.random()).astype(int)
        if share == 1:
            numbers = np.maximum.accumulate(numbers * (self.rng.random(len(times)) > 0.1))
        filmed = np.arange(numbers[-1] + 1) / self.rate / share
        rows = self.table(filmed, self.at(filmed))[numbers]
        return np.column_stack([times, rows[:, 1:]])

    def time_last(self):
        return np.roll(self.plain(), -1, axis=1)

    def gripping_cushion(self):
        self.play(any_board(self.rng, cushion_grip=self.rng.uniform(0.05, 0.3)), (30, 150))
        return self.plain()

    def _pucks(self, restitution):
        """Two slide towards each other, with 16 cm between their centres when they meet."""
        rng, times = self.rng, self.times(-0.5, 0.5)
        friction, ratio = rng.uniform(0.002, 0.02), rng.uniform(0.7, 1.4)
        before = np.array([1, -1]) * rng.uniform(0.3, 0.6, 2) + 1j * rng.uniform(-0.3, 0.3, 2)
        kick = (1 + restitution) * (before[0] - before[1]).real / (1 + ratio)
        velocities = np.where(times[:, None] < 0, before, before + np.array([-1, ratio]) * kick)
        slowing = friction * 9.81 * velocities / abs(velocities)
        since = np.minimum(times[:, None], abs(velocities / slowing))
        self.truths = {"friction": friction, "grip": 0, "mass_ratio": ratio}
        return self.table(times, [0, 0.16] + (velocities - slowing * since / 2) * since)

    def wide_pucks(self):
        rows = self._pucks(restitution := self.rng.uniform(0.7, 0.99))
        self.truths["restitution"] = restitution
        return rows

    def gains_energy(self):
        return self._pucks(self.rng.uniform(1.2, 1.4))

    def hit(self, ratio, speed, angle):
        """The striker goes along x, and meets a coin at rest. By the closed form, with no grip."""
        friction, restitution = (self.truths[it] for it in ("friction", "restitution"))
        self.truths = self.truths | {"grip": 0, "mass_ratio": ratio}
        del self.truths["cushion_restitution"]
        times, line = self.times(-0.3, self.rng.uniform(0.3, 1))[:, None], np.exp(1j * angle)
        kick = (1 + restitution) * speed * line.real * line / (1 + ratio)
        velocities = np.where(times < 0, [speed, 0], [speed - kick, ratio * kick])
        since = np.minimum(times, abs(velocities) / friction / 9.81) * (velocities != 0)
        slowing = friction * 9.81 * np.exp(1j * np.angle(velocities))
        return times[:, 0], [0, 0.0366 * line] + (velocities - slowing * since / 2) * since

    def striker_stops(self):
        """A full hit, which is gentle or between like discs. The striker goes on under 1 cm."""
        is_gentle = self.rng.random() < 0.3
        ratio, *speeds = (2.7, 0.2, 0.35) if is_gentle else (self.rng.uniform(0.9, 1.2), 0.5, 1.4)
        return self.table(*self.hit(ratio, self.rng.uniform(*speeds), self.rng.normal(0, 0.02)))

    def one_axis(self):
        """A cut of up to 70°, of which the table has only the way that the striker went."""
        rng = self.rng
        times, places = self.hit(rng.choice([1, 2.7]), rng.uniform(0.5, 1.5), rng.uniform(0, 1.2))
        rows = np.column_stack([times, places.real + rng.normal(0, self.noise, places.shape)])
        return "\n".join(["t x1 x2", *(" ".join(f"{it:.5f}" for it in row) for row in rows)])

    def friction_by_speed(self):
        """At the start it is 2 to 4 times what it is at rest. The truth is its mean by distance."""
        rng, step = self.rng, 1e-3
        speeds, least, growth = [rng.uniform(0.9, 1.5)], rng.uniform(0.03, 0.06), rng.uniform(1, 3)
        power = rng.choice([0.5, 1, 2])
        while speeds[-1] > 0:
            friction = least * (1 + growth * (speeds[-1] / speeds[0]) ** power)
            speeds.append(speeds[-1] - 9.81 * friction * step)
        distances, moments = np.cumsum(speeds) * step, np.arange(len(speeds)) * step
        self.truths = {"friction": speeds[0] ** 2 / 2 / 9.81 / distances[-1]}
        times = self.times(end=moments[-1] + 0.2)
        return self.table(times, np.interp(times, moments, distances)[:, None] + 0j)

    def sloping_board(self):
        """By 0.5° to 1.5°, under one slide."""
        rng, step, friction = self.rng, 1e-3, self.truths["friction"]
        pull = 9.81 * np.radians(rng.uniform(0.5, 1.5)) * np.exp(1j * rng.uniform(0.5, 2.6))
        velocities = [rng.uniform(0.9, 1.3) + 0j]
        while (speed := abs(velocities[-1])) > 0.005:
            velocities.append(velocities[-1] * (1 - 9.81 * friction * step / speed) + pull * step)
        moments, self.truths = np.arange(len(velocities)) * step, {"friction": friction}
        times = self.times(end=moments[-1] + 0.2)
        return self.table(times, np.interp(times, moments, np.cumsum(velocities) * step)[:, None])


KINDS = (
    *("plain", "long_rest", "drifting_camera", "wild_points", "push", "lost_frames"),
    *("repeated_frames", "time_last", "gripping_cushion", "wide_pucks", "gains_energy"),
    *("friction_by_speed", "sloping_board", "swaying_over_a_slide"),
    *("striker_stops", "one_axis"),
)


def any_clip(kind, rng, number):
    """The true constants, and a table: at 30 or 60 frames a second, with 0.5 to 2 mm of noise."""
    scene = Scene(rng, (30, 60)[number % 2], rng.uniform(0.0005, 0.002), 1 + (number % 3 > 0))
    rows = getattr(scene, kind)()
    return scene.truths, rows


def errors_of(found, truths):
    """For each constant that was found, how far out it is and its stated error.

    One that the clip cannot have shown is infinitely far out.
    """
    names = ("friction", "restitution", "cushion_restitution", "grip", "mass_ratio")
    shown = {name: getattr(found, name) for name in names}
    return {n: (it.value - truths.get(n, np.inf), it.error) for n, it in shown.items() if it}
