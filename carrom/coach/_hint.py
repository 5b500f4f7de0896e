"""A good shot for a person, and how likely it is to work."""

from dataclasses import dataclass, field, replace

import numpy as np

from carrom._bot import candidates
from carrom._bot.bot import evaluator_for, seeded_rng
from carrom._bot.champion import deep_search
from carrom._bot.evaluator import ShotEvaluator, Trials
from carrom._bot.search import Level
from carrom._bot.tremor import HUMAN
from carrom._engine.simulate import as_row
from carrom._engine.stroke import Stroke
from carrom._equipment.board import nearest_offset
from carrom._equipment.power import speed_of
from carrom._equipment.shot import Shot
from carrom._game import umpire
from carrom._game.game import Game, log_of
from carrom._text import say, sentences
from carrom._values import Floats
from carrom._work import Work, finish
from carrom.coach._goals import goal_at
from carrom.coach._reasons import reason_for
from carrom.coach._ways import Way, best_way, sensible_ways, stroke_of
from carrom.coach._wording import controls, drops, odds
from carrom.puzzles import Puzzle
from carrom.puzzles._kinds import ShotKind

_SEARCH = Level(HUMAN, places=25, shots=900, replays=((100, 6), (12, 12), (6, 48)), varied=(1,))
_FAIR = 0.5  # a chance
_TRIALS = 400  # fresh ones, as the shot that wins a search was lucky in it
_HAIRS = sorted(np.arange(-25, 26) / 100, key=abs)  # degrees, well within the hand's own error
_SWEEP, _SWEEPS = 2000, 12  # shots tried at random, where geometry finds nothing
_BRANCHES = 4  # shots of each search that are followed to a puzzle's end
_MOST_SEARCHES = 40  # in looking ahead


@dataclass(frozen=True, repr=False)
class Hint:
    """A `shot`, its `stroke`, its `chance` in a human hand, and all that in `words`.

    `kind` names the pot, or is None if no sensible pot is on.
    """

    shot: Shot
    chance: float
    words: str
    kind: str | None
    stroke: Stroke = field(compare=False)
    _way: Way | None = field(compare=False)
    _reason: str = field(compare=False)  # the key of a sentence

    def __repr__(self) -> str:
        return f"<Hint: {self.words}>"

    def _repr_svg_(self) -> str:
        from carrom._pictures.figures import stroke_svg

        return stroke_svg(self.stroke, self.words)


def hint(game: Game, *, goal: Puzzle | None = None) -> Hint:
    """The shot most likely to score for the shooter. In practice, any coin will do.

    With a puzzle as its `goal`, the game's history is the attempt so far.
    """
    log = log_of(game)
    return finish(find_hint(evaluator_for(log.now, goal_at(log.step, goal))))


def chance(game: Game, shot: Shot) -> float:
    """That this shot scores, when a careful hand plays it."""
    evaluator = evaluator_for(log_of(game).now)
    game.check(shot)
    return finish(chance_of(evaluator, shot))


def find_hint(evaluator: ShotEvaluator) -> Work[Hint]:
    search = _Search()
    stroke = (yield from search.first_of_a_way(evaluator)) or search.fallback
    assert stroke is not None
    way = next(iter((yield from sensible_ways(evaluator, list(as_row(stroke.shot))))), None)
    # A plain pot comes before a smash, unless that is the way through a puzzle.
    if not (way or evaluator.goal.must_be_met) and (way := (yield from best_way(evaluator))):
        stroke = way.stroke
    chance = yield from chance_of(evaluator, stroke.shot)
    kind = way.kind.value if way else None
    if way and evaluator.goal.needs_cushion:
        kind = ShotKind.REBOUND.value
    found = Hint(stroke.shot, chance, "", kind, stroke, way, reason_for(evaluator, stroke, way))
    instructions = say("coach.instructions", **controls(stroke.shot, evaluator.physics))
    return replace(found, words=sentences([instructions, *hint_words(found)]))


def way_of(hint: Hint) -> Way | None:
    return hint._way  # noqa: SLF001  (private only to those outside the package)


def hint_words(hint: Hint) -> list[str]:
    """Its name and why it is the one; then what it does. In the language that is being read now."""
    reason = say(hint._reason)  # noqa: SLF001  (likewise)
    if hint.kind is None:  # what drops in this one stroke is luck, and so is not told
        return [sentences([say("hint.no_pot"), reason]), odds(hint.chance, "hint.by_luck")]
    named = sentences([say(f"hint.kind.{hint.kind}"), reason])
    return [named, sentences([*drops(hint.stroke), odds(hint.chance)])]


def chance_of(evaluator: ShotEvaluator, shot: Shot) -> Work[float]:
    rng = seeded_rng(evaluator, 1)
    tries = HUMAN.play(as_row(shot).repeat(_TRIALS, axis=0), evaluator.physics, rng)
    return float((yield from evaluator.try_shots(tries)).met.mean())


class _Search:
    """Depth first, so that a puzzle's hint is one from which the rest can still be done."""

    def __init__(self) -> None:
        self.fallback: Stroke | None = None  # the best try, if there is no way
        self._searches = 0

    def first_of_a_way(self, evaluator: ShotEvaluator) -> Work[Stroke | None]:
        # A puzzle's title and tip speak of its own solution, so that comes first if it is fair.
        if (known := _known(evaluator)) and (yield from chance_of(evaluator, known.shot)) >= _FAIR:
            return known
        self._searches += 1
        rng = seeded_rng(evaluator, 0)
        planned = yield from deep_search(evaluator, _SEARCH, _value, rng)
        self.fallback = self.fallback or _stroke(evaluator, planned[0])
        scoring = []
        for shot in planned[:_BRANCHES]:
            scoring += yield from _scoring_near(evaluator, shot)
            if scoring and not evaluator.goal.must_be_met:
                break
        found = yield from self._first_that_leads_on(evaluator, scoring)
        if found is None and known:
            return known
        if found is None and evaluator.goal.must_be_met:
            swept = yield from _sweep(evaluator, rng)
            found = yield from self._first_that_leads_on(evaluator, swept)
        return found

    def _first_that_leads_on(
        self, evaluator: ShotEvaluator, shots: list[Floats]
    ) -> Work[Stroke | None]:
        for shot in shots:
            stroke, state = _stroke(evaluator, shot), evaluator.state
            goal = evaluator.goal.after(umpire.facts_of(stroke, state.colour))
            if goal is None:
                return stroke
            after = replace(state.after_stroke(None), position=stroke.after)
            following = ShotEvaluator(after, evaluator.physics, goal)
            can_look = following.free and self._searches < _MOST_SEARCHES
            if can_look and (yield from self.first_of_a_way(following)):
                return stroke
        return None


def _value(trials: Trials) -> Floats:
    value: Floats = trials.met + 0.1 * np.tanh(trials.worth / 3) + 0.01 * trials.outcomes.touched
    return value


def _stroke(evaluator: ShotEvaluator, shot: Floats) -> Stroke:
    return stroke_of(evaluator, Shot(*_playable(evaluator, shot)))


def _playable(evaluator: ShotEvaluator, shot: Floats) -> Floats:
    """No softer than the controls can go."""
    return np.array([shot[0], shot[1] % 360, max(shot[2], speed_of(0, evaluator.physics))])


def _scoring_near(evaluator: ShotEvaluator, shot: Floats) -> Work[list[Floats]]:
    """A break that is good on average may itself miss. Then take one a hair away that does not."""
    near = np.tile(_playable(evaluator, shot), (len(_HAIRS), 1))
    near[:, 1] = (near[:, 1] + _HAIRS) % 360
    return list(near[(yield from evaluator.try_shots(near)).met][:1])


def _known(evaluator: ShotEvaluator) -> Stroke | None:
    """The next shot of a puzzle's own solution, if it works on this board."""
    state, physics = evaluator.state, evaluator.physics
    for shot in evaluator.goal.known_shots:
        fits = abs(nearest_offset(shot.offset, evaluator.free) - shot.offset) < 1e-7
        if fits and shot.speed <= physics.max_speed:
            stroke = stroke_of(evaluator, shot)
            if evaluator.assess(umpire.facts_of(stroke, state.colour)).met:
                return stroke
    return None


def _sweep(evaluator: ShotEvaluator, rng: np.random.Generator) -> Work[list[Floats]]:
    """The best few that score, of many shots in all directions."""
    offsets, physics = candidates.places(evaluator, _SEARCH.places, rng), evaluator.physics
    found = []
    for _ in range(_SWEEPS):
        shots = candidates.openers(evaluator, offsets, _SWEEP, rng, softest=0.15)
        shots[::2, 1] = rng.uniform(0, 360, _SWEEP // 2)
        shots[:, 1] %= 360
        trials = yield from evaluator.try_shots(shots)
        found.append(shots[trials.met & (trials.worth >= 1)])
        if sum(map(len, found)) >= 10 * _BRANCHES:
            break
    shots = np.vstack(found)
    trials = yield from evaluator.try_shots(HUMAN.play_alike(shots, 8, physics, rng))
    return list(shots[np.argsort(-_value(trials).reshape(-1, 8).mean(axis=1))[:_BRANCHES]])
