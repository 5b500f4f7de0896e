"""Why a hint is the shot to play."""

import math

import numpy as np

from carrom._bot.evaluator import ShotEvaluator
from carrom._bot.pots import BLOCKED, pots, straight_lines
from carrom._bot.tremor import HUMAN
from carrom._engine.stroke import Stroke, paths_of
from carrom._equipment.board import spread_offsets
from carrom._game import umpire
from carrom.coach._ways import SENSIBLE, Way
from carrom.rules._facts import Queen, Winner

_NEAR, _SHORT = 0.13, 0.12  # metres, for the coin and for the striker
_A_PACK = 4  # coins that move


def reason_for(evaluator: ShotEvaluator, stroke: Stroke, way: Way | None) -> str:
    """The key of a sentence."""
    if way is None:
        return "hint.why.opens" if len(paths_of(stroke)) > _A_PACK else "hint.why.best_try"
    return f"hint.why.{_by_the_goal(evaluator, way) or _by_the_lie(evaluator, way)}"


def _by_the_goal(evaluator: ShotEvaluator, way: Way) -> str | None:
    facts = umpire.facts_of(way.stroke, evaluator.state.colour)
    ruling = evaluator.assess(facts).ruling
    if evaluator.goal.needs_cushion:
        return "cushion"
    if ruling and ruling.winner is Winner.SHOOTER:
        return "wins"
    if evaluator.is_queen[way.disc - 1]:
        return "queen"
    if ruling and evaluator.state.queen_is_pending and ruling.after.queen is Queen.SHOOTER:
        return "covers"
    return "leads_on" if evaluator.goal.after(facts) else None


def _by_the_lie(evaluator: ShotEvaluator, way: Way) -> str:
    if not way.kind.is_direct:
        return _why_not_direct(evaluator, way.disc - 1)
    paths = paths_of(way.stroke)
    if math.dist(paths[way.disc][0], paths[way.disc][-1]) < _NEAR:
        return "near"
    return "short" if math.dist(*paths[0][:2]) < _SHORT else "surest"


def _why_not_direct(evaluator: ShotEvaluator, coin: int) -> str:
    offsets = spread_offsets(13, evaluator.free, evaluator.physics)
    lines = straight_lines(evaluator, np.array([coin]))
    direct = pots(evaluator, lines, offsets, HUMAN, rebounds=False)
    if direct.chance.max(initial=0) >= SENSIBLE:
        return "surest"
    is_spoilt = ~direct.clear & (direct.chance / BLOCKED >= SENSIBLE)
    return "blocked" if is_spoilt.any() else "awkward"
