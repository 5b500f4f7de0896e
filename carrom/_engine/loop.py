"""The main loop: for every shot at once, find the next event, resolve it, and look ahead again.

Each shot has a board of its own. Discs are numbered through all the boards, so disc 0 of shot 3
is number 3 × discs. The loop uses only + − × ÷ and square roots, and no shot reads another's
numbers, so a shot gives the same bits in a batch of any size.
"""

from typing import NamedTuple

import numpy as np

from carrom._engine import contact, impact
from carrom._engine.slide import Slide, Slides, rims_at, stopping_distance, time_to_cover
from carrom._equipment.board import BASELINE, HALF_WIDTH, pocket_centres
from carrom._equipment.physics import Physics
from carrom._values import Bools, Floats, Ints
from carrom._work import Work, finish

MOST_EVENTS = 5000  # dead coins pinned on a cushion could otherwise take 100,000
_BATCH = 2048  # shots at a time, which bounds the memory
_SCRATCH_BYTES = 12_000_000

# What a disc can meet, other than another disc.
SIDE_CUSHION, END_CUSHION, POCKET = -1, -2, -3


class Events(NamedTuple):
    """Things that will happen, unless something else reaches one of the discs first."""

    time: Floats
    disc: Ints
    other: Ints  # a disc, a cushion or a pocket

    def take(self, chosen: Ints) -> "Events":
        return Events(self.time[chosen], self.disc[chosen], self.other[chosen])

    def joined(self, more: "Events") -> "Events":
        return Events(*(np.concatenate(pair) for pair in zip(self, more, strict=True)))  # type: ignore[arg-type]


class Change(NamedTuple):
    """One disc's part in an event, and the slide on which it leaves."""

    disc: int
    other: int
    strength: float  # the change in closing speed, m/s
    slide: Slide
    rim: float  # its spin, as rω


class Surface(NamedTuple):
    """What the discs slide on, and how they bounce."""

    deceleration: float
    restitution: float
    cushion_restitution: float
    half_size: tuple[float, float]  # from the centre to the cushions; may be infinite
    pockets: Floats  # (n, 2)
    pocket_radius: float
    grip: float
    cushion_grip: float
    least_parting: float = impact.LEAST_PARTING
    touching: float = contact.TOUCHING


class Outcomes(NamedTuple):
    rest: Floats  # (shots, discs, 2), NaN for a disc that is not on the board
    pocketed: Bools  # (shots, discs)
    touched: Bools  # (shots,)
    cut_short: Bools  # (shots,)
    events: Ints  # (shots,): the work that each took


def run(
    coins: Floats,
    shots: Floats,
    physics: Physics,
    most_events: int = MOST_EVENTS,
    log: list[Change] | None = None,
) -> Outcomes:
    """Play out `shots`, (n, 3), from the south. Nothing is checked.

    `coins` is (coins, 2), or (n, coins, 2) for a position to each shot, with NaN for an absent
    coin. Every change of course is added to `log`, if there is one.
    """
    return finish(running(coins, shots, physics, most_events, log))


def running(
    coins: Floats, shots: Floats, physics: Physics, most_events: int, log: list[Change] | None
) -> Work[Outcomes]:
    coins = np.broadcast_to(coins, (len(shots), *coins.shape[-2:]))
    batches = [slice(start, start + _BATCH) for start in range(0, max(len(shots), 1), _BATCH)]
    # Once it has freed a block this large, glibc keeps our temporary arrays' pages between passes,
    # instead of handing them back to the system. That halves the time of a batch of breaks.
    np.empty(_SCRATCH_BYTES, dtype=np.uint8)
    parts = []
    for batch in batches:
        parts.append((yield from _shots(coins[batch], shots[batch], physics, most_events, log)))
    return Outcomes(*map(np.concatenate, zip(*parts, strict=True)))


def _shots(
    coins: Floats, shots: Floats, physics: Physics, most_events: int, log: list[Change] | None
) -> Work[Outcomes]:
    slides = np.zeros((len(Slides._fields), len(shots), coins.shape[1] + 1))
    x, y, ux, uy, speed, _ = slides
    x[:, 1:], y[:, 1:] = coins[..., 0], coins[..., 1]
    angle = np.radians(shots[:, 1] % 360)
    x[:, 0], y[:, 0], speed[:, 0] = shots[:, 0], -BASELINE, shots[:, 2]
    ux[:, 0], uy[:, 0] = np.cos(angle), np.sin(angle)

    is_striker = np.arange(x.shape[1]) == 0
    radius = np.where(is_striker, physics.striker_diameter, physics.coin_diameter) / 2
    mass = np.where(is_striker, physics.striker_mass, physics.coin_mass)
    surface = Surface(
        physics.deceleration,
        physics.coin_restitution,
        physics.cushion_restitution,
        (HALF_WIDTH, HALF_WIDTH),
        pocket_centres(physics),
        physics.pocket_diameter / 2,
        physics.coin_grip,
        physics.cushion_grip,
    )
    strikers = np.arange(len(shots)) * x.shape[1]
    rims = np.zeros(x.size) if surface.grip or surface.cushion_grip else None
    return Batch(slides, rims, radius, mass, surface, log).play(strikers, most_events)


class Batch:
    """The boards of one batch of shots, while their discs move."""

    def __init__(
        self,
        slides: Floats,
        rims: Floats | None,
        radius: Floats,
        mass: Floats,
        surface: Surface,
        log: list[Change] | None,
    ) -> None:
        """`slides` is (fields, shots, discs). `radius` and `mass` are for the discs of one shot.

        `rims` has each disc's spin at the start of its slide, or is None if nothing can spin.
        """
        self.surface, self.log, self.rims = surface, log, rims
        self.shots, self.discs = slides.shape[1:]
        self.pocket_x, self.pocket_y = surface.pockets.T[:, :, None]  # (pockets, 1) each
        self.radius, self.mass = np.tile(radius, self.shots), np.tile(mass, self.shots)
        self.slides = slides.reshape(len(slides), -1)  # (fields, all discs)
        x, y = self.slides[:2]
        self.boxes = _box(x, y, x, y, self.radius)  # (4, all discs), round each disc's path

        self.pocketed = np.zeros(x.shape, dtype=bool)
        self.touched = np.zeros(self.shots, dtype=bool)
        self.clock = np.zeros(self.shots)
        self.events = np.zeros(self.shots, dtype=np.intp)

    def play(self, moving: Ints, most_events: int, until: float | None = None) -> Work[Outcomes]:
        """Set these discs off, and go on until all is still, or `until` that time."""
        now = np.zeros(len(moving))
        # Not around the whole loop, as whatever runs during a pause would inherit it.
        with np.errstate(all="ignore"):
            start = impact.Impacts(self._slides_of(moving), now, self._rims_at(moving, now))
            self._set_off(moving, moving, start)
            agenda = self._look_ahead(moving)
        for count in range(most_events + 1):
            if until is not None:
                agenda = agenda.take((agenda.time <= until).nonzero()[0])
            if not agenda.time.size or count == most_events:
                break
            with np.errstate(all="ignore"):
                changed = self._resolve(self._next_events(agenda))
                agenda = self._revise(agenda, changed)
            yield max(count / most_events, self.clock.item(0) / until if until else 0)
        with np.errstate(all="ignore"):
            return self._at_rest(unfinished=agenda.disc // self.discs)

    def _slides_of(self, discs: Ints) -> Slides:
        return Slides(*(field.take(discs) for field in self.slides))

    def _rims_at(self, discs: Ints, time: Floats, slides: Slides | None = None) -> Floats | None:
        """Their `slides` may be given, to save looking them up again."""
        if self.rims is None:
            return None
        slides = slides or self._slides_of(discs)
        return rims_at(self.rims.take(discs), slides, time, self.surface.deceleration)

    def _next_events(self, agenda: Events) -> Events:
        """The earliest event of each shot that has one left."""
        shot = agenda.disc // self.discs
        earliest = np.full(self.shots, np.inf)
        np.minimum.at(earliest, shot, agenda.time)
        (due,) = (agenda.time == earliest[shot]).nonzero()
        chosen = np.full(self.shots, -1)
        np.maximum.at(chosen, shot[due], due)  # one of a tie; the others come next
        (live,) = (chosen >= 0).nonzero()
        self.clock[live] = earliest[live]
        self.events[live] += 1
        return agenda.take(chosen[live])

    def _resolve(self, events: Events) -> Ints:
        """Let the events happen. Returns the discs that took part."""
        surface = self.surface
        hits = events.take((events.other >= 0).nonzero()[0])
        if hits.time.size:
            pairs = np.array([hits.disc, hits.other])
            slides, time = self._slides_of(pairs), np.array([hits.time] * 2)
            after = impact.hit(
                slides.at(time, surface.deceleration),
                self._rims_at(pairs, time, slides),
                self.mass[pairs],
                self.radius[hits.disc] + self.radius[hits.other],
                surface.restitution,
                surface.grip,
                surface.least_parting,
                surface.touching,
            )
            self.touched[hits.disc[after.strength > 0] // self.discs] = True
            self._set_off(pairs, pairs[::-1], after)

        edges = events.take((events.other < 0).nonzero()[0])
        if edges.time.size:
            slides = self._slides_of(edges.disc)
            after = impact.rebound(
                slides.at(edges.time, surface.deceleration),
                self._rims_at(edges.disc, edges.time, slides),
                edges.other == SIDE_CUSHION,
                surface.cushion_restitution,
                surface.cushion_grip,
            )
            self._set_off(edges.disc, edges.other, after)
            dropped = edges.disc[edges.other == POCKET]
            self.pocketed[dropped] = True
            self.boxes[:, dropped] = np.nan  # NaN overlaps nothing
        return np.concatenate([events.disc, hits.other])

    def _set_off(self, discs: Ints, others: Ints, after: impact.Impacts) -> None:
        self.slides[:, discs] = after.slides
        if self.rims is not None:
            self.rims[discs] = after.rims
        if self.log is not None:
            for disc, other in zip(discs.ravel().tolist(), others.ravel().tolist(), strict=True):
                slide = Slide(*self.slides[:, disc].tolist())
                rim = 0.0 if self.rims is None else self.rims.item(disc)
                self.log.append(Change(disc, other, after.strength.item(0), slide, rim))

    def _revise(self, agenda: Events, changed: Ints) -> Events:
        """Drop what was foreseen for the discs that changed course, and foresee afresh."""
        stale = np.zeros(
            self.pocketed.size + 3, dtype=bool
        )  # cushions and pockets index the last 3
        stale[changed] = True
        kept = agenda.take((~(stale[agenda.disc] | stale[agenda.other])).nonzero()[0])
        return kept.joined(self._look_ahead(changed[~self.pocketed[changed]]))

    def _look_ahead(self, discs: Ints) -> Events:
        """Everything that these discs will meet, if nothing disturbs them."""
        events = self._edges_ahead(discs).joined(self._hits_ahead(discs))
        return events.take((events.time < np.inf).nonzero()[0])

    def _edges_ahead(self, discs: Ints) -> Events:
        """The cushion or pocket that ends each disc's run. Also boxes that run in."""
        x, y, ux, uy, speed, now = self._slides_of(discs)
        radius, deceleration = self.radius[discs], self.surface.deceleration
        side = contact.distance_to_cushion(x, ux, self.surface.half_size[0] - radius)
        end = contact.distance_to_cushion(y, uy, self.surface.half_size[1] - radius)
        pocket = contact.distance_to_circle(
            self.pocket_x - x, self.pocket_y - y, ux, uy, self.surface.pocket_radius
        ).min(axis=0, initial=np.inf)
        distance = np.minimum(np.minimum(side, end), pocket)
        edge = np.where(pocket == distance, POCKET, np.where(side < end, SIDE_CUSHION, END_CUSHION))

        run = np.minimum(distance, stopping_distance(speed, deceleration))
        self.boxes[:, discs] = _box(x, y, x + run * ux, y + run * uy, radius)
        return Events(now + time_to_cover(distance, speed, deceleration), discs, edge)

    def _hits_ahead(self, discs: Ints) -> Events:
        """When each disc meets each other disc of its board whose box overlaps its own."""
        shot = discs // self.discs
        left, bottom, right, top = self.boxes.take(discs, axis=1)[:, :, None]  # (discs, 1) each
        others = self.boxes.reshape(4, self.shots, self.discs).take(shot, axis=1)
        near = (others[0] < right) & (others[1] < top) & (others[2] > left) & (others[3] > bottom)
        near[np.arange(discs.size), discs - shot * self.discs] = False  # not itself
        (cell,) = near.ravel().nonzero()
        row = cell // self.discs
        disc, other = discs[row], cell + (shot[row] - row) * self.discs

        deceleration = self.surface.deceleration
        one = self._slides_of(disc)
        two = self._slides_of(other).at(one.time, deceleration)
        reach = self.radius[disc] + self.radius[other]
        return Events(one.time + contact.time_to_meet(one, two, reach, deceleration), disc, other)

    def _at_rest(self, unfinished: Ints) -> Outcomes:
        """Let every disc slide to its stop; in an unfinished shot, halt it where it is."""
        cut_short = np.zeros(self.shots, dtype=bool)
        cut_short[unfinished] = True
        until = np.where(cut_short, self.clock, np.inf).repeat(self.discs)
        end = Slides(*self.slides).at(until, self.surface.deceleration)
        rest = np.where(self.pocketed[:, None], np.nan, np.column_stack([end.x, end.y]))
        shape = (self.shots, self.discs)
        return Outcomes(
            rest.reshape(*shape, 2),
            self.pocketed.reshape(shape),
            self.touched,
            cut_short,
            self.events,
        )


def _box(x0: Floats, y0: Floats, x1: Floats, y1: Floats, radius: Floats) -> Floats:
    """(4, n): left, bottom, right and top of discs that slide from one point to another."""
    margin = radius + 1e-6  # covers the rounding to 32 bits, which compare twice as fast
    low = [np.minimum(x0, x1) - margin, np.minimum(y0, y1) - margin]
    high = [np.maximum(x0, x1) + margin, np.maximum(y0, y1) + margin]
    return np.array(low + high, dtype=np.float32)
