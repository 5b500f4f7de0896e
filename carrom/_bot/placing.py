"""Where the bot puts an opponent's returned coins: where they are hardest to pocket."""

from dataclasses import replace

import numpy as np

from carrom._bot.hand import HUMAN
from carrom._bot.outlook import Outlook
from carrom._bot.pots import pots, straight_lines
from carrom._equipment.physics import Physics
from carrom._game import placing
from carrom._game.state import State
from carrom._picture.shapes import polar
from carrom._position.position import Position

_OFFSETS = np.linspace(-0.18, 0.18, 7)


def chance_for_owner(state: State, row: int, physics: Physics) -> float:
    """How likely a returned coin's owners are to pocket it, by their best few ways."""
    owners = set(state.seating.seats) - set(placing.placers(state))
    chances = [0.0]
    for seat in owners:
        outlook = Outlook(replace(state, seat=seat), physics)
        lines = straight_lines(outlook, np.array([row]))
        chances += pots(outlook, lines, _OFFSETS, HUMAN, rebounds=False).chance.tolist()
    return float(np.mean(sorted(chances)[-3:]))


def place_to_hurt(state: State, physics: Physics) -> Position:
    """The position with the next side's returned coins placed."""
    least, greatest = placing.placing_ring(physics)
    radii = np.linspace(least + 1e-4, greatest - 1e-4, 3).tolist()
    spots = [polar((0, 0), radius, angle) for radius in radii for angle in range(0, 360, 20)]
    for row in placing.next_to_place(state):
        legal = [spot for spot in spots if not placing.why_not(state.position, row, spot, physics)]
        options = [replace(state, position=placing.moved(state.position, row, s)) for s in legal]
        state = min([state, *options], key=lambda option: chance_for_owner(option, row, physics))
    return state.position
