"""A deeper search: more kinds of shot, each valued by the position that it leaves."""

from collections.abc import Callable

import numpy as np

from carrom._bot import candidates, pots
from carrom._bot.evaluator import ShotEvaluator, Trials
from carrom._bot.race import win_chances, with_next_stroke
from carrom._bot.search import Level
from carrom._values import Floats
from carrom._work import Work

Value = Callable[[Trials], Floats]

_PILOT = 96  # shots that show how much work one costs here
_EVENTS_A_SHOT = 22  # where shots cost more than this, fewer are played
_VARIANTS = 5  # of each shot that is kept


def champion_shot(evaluator: ShotEvaluator, level: Level, rng: np.random.Generator) -> Work[Floats]:
    def by_the_race(trials: Trials) -> Floats:
        if not evaluator.state.rules.has_colours:
            return with_next_stroke(evaluator, trials, level.tremor)
        if evaluator.state.situation is None:
            return trials.worth
        return win_chances(evaluator, trials, level.tremor)

    best: Floats = (yield from deep_search(evaluator, level, by_the_race, rng))[0]
    return best


def deep_search(
    evaluator: ShotEvaluator, level: Level, value: Value, rng: np.random.Generator
) -> Work[Floats]:
    """A few shots, from the best in value on average, as the level's hand would play them."""
    offsets = candidates.places(evaluator, level.places, rng)
    pilot, _, _ = yield from evaluator.try_shots(
        candidates.openers(evaluator, offsets, _PILOT, rng)
    )
    share = min(1.0, _EVENTS_A_SHOT / max(pilot.events.mean(), 1)) ** 1.25
    shots, prior = _proposals(evaluator, level, offsets, int(level.shots * share), rng)

    # One exact play flatters a fluke, so it counts only as far as the geometry trusts the shot.
    exact = value((yield from evaluator.try_shots(shots)))
    merit = (exact - np.quantile(exact, 0.3)) * (0.25 + prior)
    for round_, (best, times) in enumerate(level.replays):
        shots = shots[np.argsort(-merit, kind="stable")[: max(3, int(best * share))]]
        if round_ in level.varied:
            shots = _with_variants(evaluator, shots, rng)
        played = level.tremor.play_alike(shots, times, evaluator.physics, rng)
        merit = value((yield from evaluator.try_shots(played))).reshape(-1, times).mean(axis=1)
    return shots[np.argsort(-merit, kind="stable")]


def _proposals(
    evaluator: ShotEvaluator, level: Level, offsets: Floats, count: int, rng: np.random.Generator
) -> tuple[Floats, Floats]:
    """Shots to try, and for each the geometry's guess that it pockets."""
    straight = pots.straight_lines(evaluator, evaluator.targets)
    clever = pots.clever_lines(evaluator, straight)
    planned = [
        candidates.likeliest(
            evaluator,
            pots.pots(evaluator, lines, places, level.tremor, rebounds),
            int(count * part),
        )
        for lines, places, rebounds, part in (
            (straight, offsets, True, 0.45),
            (clever, offsets[::2], False, 0.2),
        )
    ]
    shots, chances = (np.concatenate(part) for part in zip(*planned, strict=True))
    # Glancing shots are found by trial, among hits at every thickness.
    glancing = candidates.openers(evaluator, offsets, max(count - len(shots), 8), rng, softest=0.2)
    return np.vstack([shots, glancing]), np.append(chances, np.zeros(len(glancing)))


def _with_variants(evaluator: ShotEvaluator, shots: Floats, rng: np.random.Generator) -> Floats:
    """The same shots, harder, softer and a touch to each side: position is mostly pace."""
    varied = shots.repeat(_VARIANTS - 1, axis=0)
    varied[:, 1] += rng.normal(0, 0.25, len(varied))
    varied[:, 2] = np.minimum(
        varied[:, 2] * np.exp(rng.normal(0, 0.25, len(varied))), evaluator.physics.max_speed
    )
    return np.vstack([shots, varied])
