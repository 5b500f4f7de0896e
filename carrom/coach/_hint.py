"""A good shot for a person, and how likely it is to work."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from carrom._bot.bot import luck, outlook_on
from carrom._bot.champion import deep_search
from carrom._bot.hand import HUMAN
from carrom._bot.outlook import Outlook
from carrom._bot.search import Level
from carrom._engine.loop import Outcomes
from carrom._engine.simulate import simulate
from carrom._engine.stroke import Event, Stroke, stroke_shapes, trails
from carrom._equipment.power import power_of, speed_of
from carrom._equipment.seat import to_seat
from carrom._equipment.shot import Shot
from carrom._game.game import Game
from carrom._picture.shapes import Shape
from carrom._picture.svg import board_svg
from carrom._values import Floats

_SEARCH = Level(HUMAN, places=25, shots=900, replays=((100, 6), (12, 12), (6, 48)))
_TRIALS = 400  # fresh ones, as the shot that wins a search was lucky in it
_HAIRS = sorted(np.arange(-25, 26) / 100, key=abs)  # degrees, well within the hand's own error


@dataclass(frozen=True, repr=False)
class Hint:
    """A `shot`, its `stroke`, its `chance` in a human hand, and all that in `words`."""

    shot: Shot
    chance: float
    words: str
    stroke: Stroke = field(compare=False)

    def __repr__(self) -> str:
        return f"<Hint: {self.words}>"

    def _repr_svg_(self) -> str:
        return board_svg(stroke_shapes(self.stroke), self.stroke.physics, self.words)


def hint(game: Game) -> Hint:
    """The shot most likely to score for the shooter. In practice, any coin will do."""
    return hint_for(outlook_on(game))


def hint_for(outlook: Outlook) -> Hint:
    def value(outcomes: Outcomes, worth: Floats) -> Floats:
        return np.asarray(
            outlook.scored(outcomes, worth) + 0.1 * np.tanh(worth / 3) + 0.01 * outcomes.touched
        )

    rng, physics, state = luck(outlook, 0), outlook.physics, outlook.state
    meant = deep_search(outlook, _SEARCH, value, rng)
    meant[1:] = meant[1] % 360, max(meant[2], speed_of(0, physics))
    meant = _one_that_scores(outlook, meant)
    trials = HUMAN.play(np.tile(meant, (_TRIALS, 1)), physics, rng)
    chance = float(outlook.scored(*outlook.play_out(trials)).mean())
    stroke = simulate(state.position, Shot(*meant), physics, state.seat)
    odds = f"A careful hand scores with it about {round(chance * 20) * 5}% of the time."
    if chance < 0.025:
        odds = "There is no likely pot here."
    return Hint(stroke.shot, chance, f"{instructions(stroke)} {story(stroke)} {odds}", stroke)


def _one_that_scores(outlook: Outlook, shot: Floats) -> Floats:
    """A break that is good on average may itself miss. Then show one a hair away that does not."""
    near = np.tile(shot, (len(_HAIRS), 1))
    near[:, 1] = (near[:, 1] + _HAIRS) % 360
    chosen: Floats = near[outlook.scored(*outlook.play_out(near)).argmax()]
    return chosen


def instructions(stroke: Stroke) -> str:
    shot = stroke.shot
    place = (
        f"{abs(shot.offset) * 100:.1f} cm {'left' if shot.offset < 0 else 'right'} of the middle"
    )
    turn = (shot.angle + 90) % 360 - 180
    way = f"{abs(turn):.1f}° {'left' if turn > 0 else 'right'} of straight ahead"
    power = power_of(shot.speed, stroke.physics)
    return f"Place the striker {place}, aim {way}, and use {power:.0%} power."


def story(stroke: Stroke) -> str:
    """What happens, in the shooter's left and right."""

    def pieces(kind: str, count: int = 1) -> str:
        if kind not in ("white", "black"):
            return f"the {kind}"
        return f"a {kind} coin" if count == 1 else f"{count} {kind} coins"

    def corner(event: Event) -> str:
        x, y = to_seat(np.array([event.x, event.y]), stroke.seat)
        return f"{'far' if y > 0 else 'near'} {'right' if x > 0 else 'left'}"

    hit, kinds = _first_hit(stroke), stroke._kinds
    if hit is None:
        opening = "It touches nothing"
    else:
        rebounds = stroke.events.index(hit) > 0
        opening = f"It {'rebounds onto' if rebounds else 'hits'} {pieces(kinds[hit.other or 0])}"
    fell = Counter((kinds[e.disc], corner(e)) for e in stroke.events if e.kind == "pocket")
    drops = [
        f"{pieces(kind, count)} {'drops' if count == 1 else 'drop'} in the {where} pocket"
        for (kind, where), count in fell.items()
    ]
    return f"{opening}, and {' and '.join(drops) or 'nothing drops'}."


def story_trails(stroke: Stroke, ink: str, dash: float = 0.0) -> list[Shape]:
    """The paths of the pieces that the `story` names. All of a break's would be a tangle."""
    named = {0, *np.flatnonzero(stroke.pocketed).tolist()}
    if (hit := _first_hit(stroke)) and hit.other:
        named.add(hit.other)
    return trails(stroke, ink, dash, only=named)


def _first_hit(stroke: Stroke) -> Event | None:
    return next((event for event in stroke.events if event.kind == "hit"), None)
