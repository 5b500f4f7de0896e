"""A deeper search: more kinds of shot, each valued by the position that it leaves."""

from collections.abc import Callable

import numpy as np

from carrom._bot import candidates, pots
from carrom._bot.outlook import Outlook
from carrom._bot.race import win_chances
from carrom._bot.search import Level
from carrom._engine.loop import Outcomes
from carrom._values import Floats

Value = Callable[[Outcomes, Floats], Floats]  # of how the shots ended, and the rulings' worth

_PILOT = 96  # shots that show how much work one costs here
_EVENTS_A_SHOT = 22  # where shots cost more than this, fewer are played
_VARIANTS = 5  # of each shot that is kept


def champion_shot(outlook: Outlook, level: Level, rng: np.random.Generator) -> Floats:
    def by_the_race(outcomes: Outcomes, worth: Floats) -> Floats:
        return win_chances(outlook, outcomes, level.hand) if outlook.state.rules else worth

    return deep_search(outlook, level, by_the_race, rng)


def deep_search(outlook: Outlook, level: Level, value: Value, rng: np.random.Generator) -> Floats:
    """The shot with the best value on average, as the level's hand would play it."""

    def mean_value(shots: Floats, times: int) -> Floats:
        played = level.hand.play_alike(shots, times, outlook.physics, rng)
        return np.asarray(value(*outlook.play_out(played)).reshape(-1, times).mean(axis=1))

    offsets = candidates.places(outlook, level.places, rng)
    pilot, _ = outlook.play_out(candidates.openers(outlook, offsets, _PILOT, rng))
    share = min(1.0, _EVENTS_A_SHOT / max(pilot.events.mean(), 1)) ** 1.25
    shots, prior = _proposals(outlook, level, offsets, int(level.shots * share), rng)

    # One exact play flatters a fluke, so it counts only as far as the geometry trusts the shot.
    exact = value(*outlook.play_out(shots))
    merit = (exact - np.quantile(exact, 0.3)) * (0.25 + prior)
    for round_, (best, times) in enumerate(level.replays):
        shots = shots[np.argsort(-merit, kind="stable")[: max(3, int(best * share))]]
        if round_ == 1:
            shots = _with_variants(outlook, shots, rng)
        merit = mean_value(shots, times)
    chosen: Floats = shots[merit.argmax()]
    return chosen


def _proposals(
    outlook: Outlook, level: Level, offsets: Floats, count: int, rng: np.random.Generator
) -> tuple[Floats, Floats]:
    """Shots to try, and for each the geometry's guess that it pockets."""
    straight = pots.straight_lines(outlook, outlook.targets)
    clever = pots.joined(
        pots.doubled_lines(outlook, outlook.targets), pots.combined_lines(outlook, straight)
    )
    planned = [
        candidates.likeliest(
            outlook, pots.pots(outlook, lines, places, level.hand, rebounds), int(count * part)
        )
        for lines, places, rebounds, part in (
            (straight, offsets, True, 0.45),
            (clever, offsets[::2], False, 0.2),
        )
    ]
    shots, chances = (np.concatenate(part) for part in zip(*planned, strict=True))
    # Glancing shots are found by trial, among hits at every thickness.
    glancing = candidates.openers(outlook, offsets, max(count - len(shots), 8), rng, softest=0.2)
    return np.vstack([shots, glancing]), np.append(chances, np.zeros(len(glancing)))


def _with_variants(outlook: Outlook, shots: Floats, rng: np.random.Generator) -> Floats:
    """The same shots, harder, softer and a touch to each side: position is mostly pace."""
    varied = shots.repeat(_VARIANTS - 1, axis=0)
    varied[:, 1] += rng.normal(0, 0.25, len(varied))
    varied[:, 2] = np.minimum(
        varied[:, 2] * np.exp(rng.normal(0, 0.25, len(varied))), outlook.physics.max_speed
    )
    return np.vstack([shots, varied])
