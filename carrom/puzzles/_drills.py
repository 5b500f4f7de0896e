"""A drill: ten fresh puzzles of one kind of shot."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from carrom._bot import candidates, pots
from carrom._bot.bot import evaluator_for
from carrom._bot.evaluator import ShotEvaluator
from carrom._bot.tremor import HUMAN
from carrom._engine.simulate import simulate
from carrom._equipment.board import BASELINE, pocket_centres, spread_offsets
from carrom._equipment.physics import STANDARD
from carrom._equipment.shot import Shot
from carrom._game.game import Game, log_of
from carrom._geometry import bearing, pair, polar
from carrom._position.position import Position
from carrom._position.space import misfit
from carrom._text import in_english, say
from carrom._values import Point
from carrom._work import finish
from carrom.puzzles._attempt import Attempt
from carrom.puzzles._kinds import ShotKind, cut_of, kind_of
from carrom.puzzles._puzzle import Puzzle

DRILL_LENGTH = 10
_FAIR, _NOT_ON = 0.65, 0.2  # chances in the careful hand
_CLEAR_CUT = 22  # degrees; with less, a step along the baseline would make it straight
_SHOTS, _TRIALS, _PLACES = 6, 48, 25
_POCKETS = [pair(it) for it in pocket_centres(STANDARD)]
_FAR_POCKETS = _POCKETS[2:]

Rng = np.random.Generator


@dataclass(frozen=True)
class Drill:
    kind: ShotKind
    seed: int
    results: tuple[bool, ...] = ()  # whether each position so far was potted
    is_fair: bool = True  # with no help, and on the standard board

    @property
    def score(self) -> int:
        return sum(self.results)

    @property
    def is_finished(self) -> bool:
        return len(self.results) == DRILL_LENGTH

    def after(self, *, potted: bool, is_fair: bool) -> "Drill":
        return replace(self, results=(*self.results, potted), is_fair=self.is_fair and is_fair)


@in_english()
def drill_puzzle(kind: ShotKind, seed: int, number: int) -> Puzzle:
    """Positions are drawn until one has a fair shot of this kind, and no easier kind."""
    rng = np.random.default_rng([seed, number])
    while True:
        position = _LAYOUTS[kind](rng)
        if not misfit(position, STANDARD) and (shot := _solution(position, kind, rng)):
            break
    title, tip = say(f"drill.name.{kind}"), say(f"drill.tip.{kind}")
    return Puzzle(title, position, rebound=kind is ShotKind.REBOUND, tip=tip, solution=[shot])


def _solution(position: Position, kind: ShotKind, rng: Rng) -> Shot | None:
    goal = Attempt(1, False, 1, 1, needs_cushion=kind is ShotKind.REBOUND)
    evaluator = evaluator_for(log_of(Game(None, position=position)).now, goal)
    found = _pots_of(evaluator, kind)
    if found.chance.max(initial=0) < _FAIR:
        return None
    is_clever = kind in (ShotKind.DOUBLE, ShotKind.CANNON)
    if is_clever and _pots_of(evaluator, ShotKind.CUT).chance.max(initial=0) > _NOT_ON:
        return None
    shots, _ = candidates.likeliest(evaluator, found, _SHOTS)
    trials = finish(evaluator.try_shots(HUMAN.play_alike(shots, _TRIALS, STANDARD, rng)))
    chances = trials.met.reshape(len(shots), -1).mean(axis=1)
    offset, angle, speed = shots[chances.argmax()]
    stroke = simulate(position, Shot(offset, angle % 360, speed))
    if chances.max() < _FAIR or np.flatnonzero(stroke.pocketed).tolist() != [1]:
        return None
    is_clear = kind is not ShotKind.CUT or abs(cut_of(stroke)) > _CLEAR_CUT
    return stroke.shot if is_clear and kind_of(stroke, 1) is kind else None


def _pots_of(evaluator: ShotEvaluator, kind: ShotKind) -> pots.Pots:
    lines = pots.straight_lines(evaluator, evaluator.targets)
    if kind is ShotKind.DOUBLE:
        lines = pots.doubled_lines(evaluator, evaluator.targets)
    elif kind is ShotKind.CANNON:
        lines = pots.combined_lines(evaluator, lines)
    offsets = spread_offsets(_PLACES, evaluator.free, STANDARD)
    found = pots.pots(evaluator, lines, offsets, HUMAN, rebounds=kind is ShotKind.REBOUND)
    return found.only(found.by_a_cushion) if kind is ShotKind.REBOUND else found


def _one_of(rng: Rng, pockets: list[Point]) -> Point:
    return pockets[rng.integers(len(pockets))]


def _towards_the_baseline(rng: Rng, pocket: Point) -> float:
    return bearing(pocket, (rng.uniform(-0.17, 0.17), -BASELINE))


def _straight(rng: Rng) -> Position:
    pocket = _one_of(rng, _FAR_POCKETS)
    return Position([polar(pocket, rng.uniform(0.12, 0.52), _towards_the_baseline(rng, pocket))])


def _cut(rng: Rng) -> Position:
    return Position([rng.uniform((-0.31, -0.2), (0.31, 0.31))])


def _rebound(rng: Rng) -> Position:
    pocket = _one_of(rng, _POCKETS)
    inwards = bearing(pocket, (0, 0)) + rng.uniform(-35, 35)
    return Position([polar(pocket, rng.uniform(0.045, 0.11), inwards)])


def _double(rng: Rng) -> Position:
    """A black guards each straight way to a pocket."""
    white = pair(rng.uniform((-0.16, -0.2), (0.16, -0.16)))
    return Position(
        [white], [polar(it, rng.uniform(0.07, 0.15), bearing(it, white)) for it in _POCKETS]
    )


def _cannon(rng: Rng) -> Position:
    """A black hides the white."""
    pocket = _one_of(rng, _FAR_POCKETS)
    back = _towards_the_baseline(rng, pocket)
    white = polar(pocket, rng.uniform(0.06, 0.22), back + rng.uniform(-10, 10))
    return Position([white], [polar(white, rng.uniform(0.037, 0.08), back + rng.uniform(-20, 20))])


_LAYOUTS: dict[ShotKind, Callable[[Rng], Position]] = {
    ShotKind.STRAIGHT: _straight,
    ShotKind.CUT: _cut,
    ShotKind.REBOUND: _rebound,
    ShotKind.DOUBLE: _double,
    ShotKind.CANNON: _cannon,
}
