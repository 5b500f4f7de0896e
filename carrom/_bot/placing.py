"""Where the bot puts an opponent's returned coins: where they are hardest to pocket."""

from dataclasses import replace

import numpy as np

from carrom._bot.evaluator import ShotEvaluator
from carrom._bot.pots import pots, straight_lines
from carrom._bot.tremor import HUMAN
from carrom._equipment.physics import Physics
from carrom._game import placing
from carrom._geometry import pair, polar
from carrom._position.position import coins_of, kinds_of
from carrom._values import Point
from carrom._work import Work
from carrom.rules._base import State

_OFFSETS = np.linspace(-0.18, 0.18, 7)


def chance_for_owner(state: State, row: int, physics: Physics) -> float:
    """How likely a returned coin's owners are to pocket it, by their best few ways."""
    colour = kinds_of(state.position)[row]
    owners = [seat for seat in state.seats if state.colour_of(state.side_of(seat)) == colour]
    chances = [0.0]
    for seat in owners:
        evaluator = ShotEvaluator(replace(state, seat=seat), physics)
        lines = straight_lines(evaluator, np.array([row]))
        chances += pots(evaluator, lines, _OFFSETS, HUMAN, rebounds=False).chance.tolist()
    return float(np.mean(sorted(chances)[-3:]))


def place_to_hurt(state: State, physics: Physics) -> Work[tuple[Point, ...]]:
    """A spot for each of the returned coins that are next to be placed."""
    least, greatest = placing.placing_ring(physics)
    radii = np.linspace(least + 1e-4, greatest - 1e-4, 3).tolist()
    spots = [polar((0, 0), radius, angle) for radius in radii for angle in range(0, 360, 20)]
    rows = placing.next_to_place(state)
    for row in rows:
        yield None
        legal = [spot for spot in spots if not placing.why_not(state.position, row, spot, physics)]
        options = [replace(state, position=placing.moved(state.position, row, s)) for s in legal]
        state = min([state, *options], key=lambda option: chance_for_owner(option, row, physics))
    return tuple(pair(spot) for spot in coins_of(state.position)[rows])
