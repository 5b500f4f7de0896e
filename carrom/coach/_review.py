"""One stroke, with what went wrong and what was on."""

from dataclasses import dataclass, field

from carrom._bot.evaluator import ShotEvaluator
from carrom._engine.stroke import Stroke
from carrom._equipment.shot import Shot
from carrom._game import umpire
from carrom._game.game import Game, log_of
from carrom._game.steps import Play
from carrom._text import say, sentences
from carrom._values import BadValue, whole
from carrom._work import Work, finish
from carrom.coach._advice import advice
from carrom.coach._diagnosis import Diagnosis, find_diagnosis
from carrom.coach._goals import goal_at
from carrom.coach._hint import Hint, find_hint, way_of
from carrom.coach._ways import Way
from carrom.coach._wording import story
from carrom.puzzles import Puzzle
from carrom.rules._facts import Effect

_WHY_NO_GAIN: dict[str, str] = {
    Effect.LAST_COIN_BACK: "ruling.last_coin_back",
    Effect.QUEEN_BACK_TOO_EARLY: "review.queen_too_early",
    Effect.QUEEN_BACK_FOR_DUE: "review.queen_for_due",
}


@dataclass(frozen=True)
class Critique:
    """A review, before it is put in any language."""

    stroke: Stroke
    best: Hint
    diagnosis: Diagnosis | None = None  # None if it scored
    outcome: tuple[str, ...] = ()  # the keys of sentences that say what came of a miss

    @property
    def fix(self) -> Way | None:
        return self.diagnosis.fix if self.diagnosis else None

    @property
    def better(self) -> Stroke | None:
        """The one to draw beside it, unless no sensible pot was on."""
        way = self.fix or way_of(self.best)
        return way.stroke if way else None

    def words(self) -> str:
        if self.diagnosis is None:
            return sentences([say("review.scored"), story(self.stroke)])
        return sentences([*map(say, self.outcome), advice(self.diagnosis, way_of(self.best))])


@dataclass(frozen=True, repr=False)
class Review:
    """The `stroke` played, its `fault`, that in `words`, the same pot as a `fix`, and the `best`.

    `fault` is None if the stroke scored. `fix` is None then, and if that pot was not on.
    """

    words: str
    fault: str | None
    fix: Shot | None
    best: Hint
    stroke: Stroke = field(compare=False)
    _better: Stroke | None = field(compare=False)

    def __repr__(self) -> str:
        return f"<Review: {self.words}>"

    def _repr_svg_(self) -> str:
        from carrom._pictures.figures import review_svg

        return review_svg(self.stroke, self._better, self.words)


def review(game: Game, index: int = -1, *, goal: Puzzle | None = None) -> Review:
    """Review a stroke of `game.history`, by default the last, perhaps against a puzzle's `goal`."""
    plays = list(log_of(game).step.last_plays())[::-1]
    if not plays:
        raise BadValue("there is no stroke to review yet")
    found = finish(find_review(plays[whole("index", index, -len(plays), len(plays) - 1)], goal))
    fault = found.diagnosis.fault.value if found.diagnosis else None
    fix = found.fix.shot if found.fix else None
    return Review(found.words(), fault, fix, found.best, found.stroke, found.better)


def evaluator_before(play: Play, puzzle: Puzzle | None) -> ShotEvaluator:
    return ShotEvaluator(play.previous.state, play.move.physics, goal_at(play.previous, puzzle))


def find_review(play: Play, puzzle: Puzzle | None) -> Work[Critique]:
    stroke, evaluator = play.move.stroke, evaluator_before(play, puzzle)
    fall = umpire.facts_of(stroke, evaluator.state.colour)
    outcome, best = evaluator.assess(fall), (yield from find_hint(evaluator))
    if outcome.met:
        return Critique(stroke, best)
    dropped = fall.own or fall.opponent or fall.queen
    keys = outcome.faults or ("review.no_gain" if dropped else "ruling.nothing_dropped",)
    if play.judgement and not outcome.faults:
        keys += tuple(
            _WHY_NO_GAIN[it] for it, _ in play.judgement.findings.effects if it in _WHY_NO_GAIN
        )
    return Critique(stroke, best, (yield from find_diagnosis(evaluator, stroke)), keys)
