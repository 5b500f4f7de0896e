"""Free discs whose contacts come at one instant, so that their order must not matter.

The contacts that are closing are resolved as one. Those that close only because of that come next,
which is what lets an impact pass along Newton's cradle.
"""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from carrom._engine.impact import Impacts
from carrom._engine.loop import END_CUSHION, SIDE_CUSHION, Batch, Events
from carrom._engine.slide import Slides, launched
from carrom._values import Bools, Floats, Ints

NO_ROOM = 1e-9  # metres
FAINTEST = 1e-9  # m/s; a gentler impact is rounding, and no event
_MOST_SWEEPS = 200
_AGREED = 1e-14  # of the fastest slip; a smaller revision is rounding


class _Contact(NamedTuple):
    """Its arrays are (discs, 3). Dotted with each disc's vx, vy and rim, they give a speed."""

    disc: int
    other: int
    closing: Floats
    slip: Floats


class FreeBoard(Batch):
    """One board. A disc that exactly fits between two walls can move only along them."""

    def _resolve(self, events: Events) -> Ints:
        discs = np.arange(self.discs)
        time = np.full(self.discs, events.time.item())
        now, rims = (
            self._slides_of(discs).at(time, self.surface.deceleration),
            self._rims_at(discs, time),
        )
        spins = np.zeros(self.discs) if rims is None else rims
        state = np.column_stack([now.speed * now.ux, now.speed * now.uy, spins])
        contacts = [it for it in self._contacts(now) if np.vdot(it.closing, state) > FAINTEST]
        parts = [disc for it in contacts for disc in (it.disc, it.other) if disc >= 0]
        is_held = np.column_stack([self._is_held, np.zeros(self.discs, bool)])
        pushes_a_wall = any(
            (it.closing[is_held].any() or self.surface.grip * it.slip[is_held].any())
            for it in contacts
        )
        if len(set(parts)) == len(parts) and not pushes_a_wall:
            return super()._resolve(events)

        # One over the inertia. A rim has half its disc's.
        give = (np.array([1, 1, 2]) / self.mass[:, None] * ~is_held).ravel()
        closing = np.array([it.closing.ravel() for it in contacts])
        slip = np.array([it.slip.ravel() for it in contacts])
        impulses = (1 + self.surface.restitution) * _to_stop(closing, give, state.ravel())
        after = state.ravel() - give * (impulses @ closing)
        after = _gripped(slip, give, after, self.surface.grip * impulses)
        vx, vy, spins = after.reshape(-1, 3).T
        slides = launched(now.x, now.y, vx, vy, time)
        for contact, strength in zip(contacts, impulses * (closing**2 @ give), strict=True):
            both = np.array([contact.disc, contact.other])
            moved = both[both >= 0]
            own = Slides(*(field[moved] for field in slides))
            self._set_off(moved, both[::-1][both >= 0], Impacts(own, strength, spins[moved]))
        return np.unique(parts)

    @property
    def _is_held(self) -> Bools:
        """(discs, 2), along x and y."""
        return np.subtract(self.surface.half_size, self.radius[:, None]) < NO_ROOM

    def _contacts(self, now: Slides) -> list[_Contact]:
        places, contacts = np.column_stack([now.x, now.y]), []

        def add(disc: int, other: int, normal: Floats) -> None:
            closing, slip = np.zeros((2, self.discs, 3))
            for each, sign in ((disc, 1), (other, -1)):
                if each >= 0:
                    closing[each, :2] = sign * normal
                    slip[each] = -sign * normal[1], sign * normal[0], 1
            contacts.append(_Contact(disc, other, closing, slip))

        for one, other in combinations(range(self.discs), 2):
            distance = np.hypot(*(way := places[other] - places[one]))
            if distance - self.radius[one] - self.radius[other] < NO_ROOM:
                add(one, other, way / distance)
        gaps = self.surface.half_size - abs(places) - self.radius[:, None]
        for disc, axis in np.argwhere(gaps < NO_ROOM).tolist():
            outward = np.eye(2)[axis] * np.sign(places[disc, axis])
            add(disc, (SIDE_CUSHION, END_CUSHION)[axis], outward)
        return contacts


def _to_stop(closing: Floats, give: Floats, state: Floats) -> Floats:
    """The impulses, none of them a pull, after which no contact is closing."""
    coupling, speeds = closing * give @ closing.T, closing @ state
    for count in range(len(speeds), 0, -1):
        for chosen in map(list, combinations(range(len(speeds)), count)):
            impulses = np.zeros(len(speeds))
            block = coupling[np.ix_(chosen, chosen)]
            impulses[chosen] = np.linalg.lstsq(block, speeds[chosen], rcond=1e-12)[0]
            if impulses.min() >= 0 and (speeds - coupling @ impulses).max() < FAINTEST:
                return impulses
    return np.zeros(len(speeds))  # they are jammed, and the run will be cut short


def _gripped(slip: Floats, give: Floats, state: Floats, most: Floats) -> Floats:
    """Each contact's friction is revised in turn, until they agree. No revision adds energy."""
    coupling = (slip * give @ slip.T).tolist()
    slips, limits, used = (slip @ state).tolist(), most.tolist(), [0.0] * len(most)
    agreed = _AGREED * max(map(abs, slips))
    for _ in range(_MOST_SWEEPS):  # in plain floats, as numpy is slow on so few
        largest = 0.0
        for n, row in enumerate(coupling):
            wanted = min(max(used[n] + slips[n] / row[n], -limits[n]), limits[n])
            if change := wanted - used[n]:
                slips = [speed - change * share for speed, share in zip(slips, row, strict=True)]
                used[n], largest = wanted, max(largest, abs(change) * row[n])
        if largest <= agreed:
            break
    gripped: Floats = state - give * (np.array(used) @ slip)
    return gripped
