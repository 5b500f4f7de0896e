"""Which pot a stroke was meant for. Simple shots are likelier to be meant than clever ones."""

from typing import NamedTuple

import numpy as np

from carrom._bot.evaluator import ShotEvaluator
from carrom._bot.pots import BLOCKED, ROUTES, Lines, Pots, in_the_way, pots, spots, straight_lines
from carrom._bot.tremor import HUMAN
from carrom._engine.stroke import Stroke
from carrom._equipment.board import BASELINE, contact_distance, pocket_centres, spread_offsets
from carrom._geometry import turn_between
from carrom.coach._ways import HOPELESS

_PLACES = 13

# Doubt is in degrees of aim. A pot is doubted by how far the stroke was from it, and by these:
MOST_DOUBT = 24
_POOR = 7  # if it had no chance from there
_BLOCKED = 3  # and the error counts twice, as only a close aim shows that it was meant
_OTHER_COIN = 4  # if the striker went straight to another coin that was wanted
_NOT_ON = 6  # if the coin that was hit could not be sent there at all
_FAIR = 0.5  # a chance, from which a pot is not poor


class DirectPot(NamedTuple):
    """The striker goes straight to a coin, and that goes straight to a pocket."""

    doubt: float
    disc: int
    angle: float | None  # from where the striker was, if the pot is possible from there
    speed: float  # the least that will do
    blockers: int  # coins in its way
    elsewhere: Pots  # the same pot, from all along the baseline


def direct_pots(evaluator: ShotEvaluator, stroke: Stroke) -> list[DirectPot]:
    """Those that may have been meant, the likeliest first."""
    if evaluator.goal.needs_cushion or not evaluator.targets.size:
        return []
    shot, hit = stroke.shot, stroke.events[0].other
    lines = straight_lines(evaluator, evaluator.targets)
    offsets = spread_offsets(_PLACES, evaluator.free, evaluator.physics)
    anywhere = pots(evaluator, lines, offsets, HUMAN, rebounds=False)
    here = pots(evaluator, lines, np.array([shot.offset]), HUMAN, rebounds=False)
    found = []
    for line, disc in enumerate((lines.coin + 1).tolist()):
        elsewhere = anywhere.only(anywhere.line == ROUTES * line)
        is_on_somewhere = elsewhere.chance.max(initial=0) > HOPELESS
        if not (index := np.flatnonzero(here.line == ROUTES * line)).size:
            if disc == hit and is_on_somewhere:
                found.append(DirectPot(_POOR + _NOT_ON, disc, None, 0, 0, elsewhere))
            continue
        angle, speed, chance = (
            each[index].item() for each in (here.angle, here.speed, here.chance)
        )
        doubt = abs(turn_between(shot.angle, angle))
        blockers = _blockers(evaluator, lines, line, shot.offset)
        if blockers == 1:
            chance, doubt = chance / BLOCKED, 2 * doubt + _BLOCKED
        elif hit not in (None, disc) and hit - 1 in evaluator.targets:
            doubt += _OTHER_COIN
        if chance > HOPELESS or is_on_somewhere:
            doubt += _POOR * max(1 - chance / _FAIR, 0)
            found.append(DirectPot(doubt, disc, angle, speed, blockers, elsewhere))
    return sorted((it for it in found if it.doubt <= MOST_DOUBT), key=lambda it: it.doubt)


def _blockers(evaluator: ShotEvaluator, lines: Lines, line: int, offset: float) -> int:
    """How many coins lie across the striker's way or the coin's."""
    physics, lying, coin = evaluator.physics, spots(evaluator.coins), lines.coin[line]
    reach, pocket = contact_distance(physics), spots(pocket_centres(physics))[line % 4]
    legs = [
        (offset - 1j * BASELINE, lying[coin] - reach * lines.heading[line], reach),
        (lying[coin], pocket, physics.coin_diameter),
    ]
    across = [in_the_way(np.array([a]), np.array([b]), lying, width)[0] for a, b, width in legs]
    return int(np.delete(across[0] | across[1], coin).sum())
