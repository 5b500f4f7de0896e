"""What went wrong with a stroke, found by playing it again with one thing changed."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from carrom._bot.evaluator import ShotEvaluator
from carrom._engine.simulate import simulate
from carrom._engine.stroke import Stroke, first_hit
from carrom._equipment.power import power_of, speed_of
from carrom._equipment.shot import Shot
from carrom._game import umpire
from carrom._game.game import Game, log_of
from carrom._game.steps import Play
from carrom._text import say, sentences
from carrom._values import BadValue, Floats, runs, whole
from carrom._work import Work, finish
from carrom.coach._goals import goal_at
from carrom.coach._hint import Hint, find_hint
from carrom.coach._wording import story
from carrom.puzzles import Puzzle

_TURNS = np.arange(-300, 301) / 10  # degrees
_POWERS = np.linspace(0, 1, 51)
_NO_FLUKE = 3  # neighbouring shots that must all score
# The size of a fix is in degrees of aim. This much power counts as one degree:
_POWER_A_DEGREE = 0.07
# Each rebound or cannon counts as so many, unless the coin is the one that was hit straight.
_DETOUR, _LIKELY_DETOUR = 30, 3
_NEAR_MISS = 5  # a roundabout way was not meant, unless it was missed by less than this


@dataclass(frozen=True, repr=False)
class Review:
    """The `stroke` played, what it did in `words`, the nearest shot that scores, and the `best`.

    `fix` is None if the stroke scored, or if no small change would have made it.
    """

    words: str
    fix: Shot | None
    best: Hint
    stroke: Stroke = field(compare=False)
    _faults: tuple[str, ...] = ()  # the keys of their sentences

    def __repr__(self) -> str:
        return f"<Review: {self.words}>"

    def _repr_svg_(self) -> str:
        from carrom._pictures.figures import review_svg

        return review_svg(self.stroke, self.best.stroke, self.words)


def review(game: Game, index: int = -1, *, goal: Puzzle | None = None) -> Review:
    """Review a stroke of `game.history`, by default the last, perhaps against a puzzle's `goal`."""
    plays = list(log_of(game).step.last_plays())[::-1]
    if not plays:
        raise BadValue("there is no stroke to review yet")
    return finish(find_review(plays[whole("index", index, -len(plays), len(plays) - 1)], goal))


def find_review(play: Play, puzzle: Puzzle | None) -> Work[Review]:
    state, stroke = play.previous.state, play.move.stroke
    evaluator = ShotEvaluator(state, stroke.physics, goal_at(play.previous, puzzle))
    fall = umpire.facts_of(stroke, state.colour)
    outcome = evaluator.assess(fall)
    fix = None if outcome.met else (yield from _nearest_fix(evaluator, stroke))
    dropped = fall.own or fall.opponent or fall.queen
    faults = outcome.faults or ("review.no_gain" if dropped else "ruling.nothing_dropped",)
    found = Review(
        "", fix, (yield from find_hint(evaluator)), stroke, () if outcome.met else faults
    )
    return replace(found, words=review_words(found))


def review_words(review: Review) -> str:
    """In the language that is being read now."""
    if not (faults := review._faults):  # noqa: SLF001  (private only to those outside the package)
        return sentences([say("review.scored"), story(review.stroke)])
    advice = _advice(review.stroke, review.fix) if review.fix else say("review.no_fix")
    return sentences([*map(say, faults), advice])


class _Fix(NamedTuple):
    size: float
    shot: Shot
    was_meant: bool


def _nearest_fix(evaluator: ShotEvaluator, stroke: Stroke) -> Work[Shot | None]:
    shot, physics = stroke.shot, stroke.physics
    power = power_of(shot.speed, physics)
    speeds = np.array([speed_of(each, physics) for each in _POWERS])
    sweeps: list[tuple[Floats | float, Floats | float]] = [
        (shot.angle, speeds),
        (shot.angle + _TURNS, shot.speed),
        *(
            (shot.angle + _TURNS, speed_of(other, physics))
            for other in (power + 0.2, power - 0.2)
            if 0 <= other <= 1
        ),
    ]
    fixes = []
    for angles, speed in sweeps:
        shots = np.column_stack(np.broadcast_arrays(shot.offset, angles % 360, speed))
        met = (yield from evaluator.try_shots(shots)).met
        for start, end in runs(met):
            if end - start >= _NO_FLUKE:
                fixes.append(_sized(stroke, shots[start:end]))
                yield None
    meant = [fix for fix in fixes if fix.was_meant]
    return min(meant, key=lambda fix: fix.size).shot if meant else None


def _sized(stroke: Stroke, run: Floats) -> _Fix:
    """The middle of a run of scoring shots. A narrow run, or a roundabout way, is further off."""
    shot, physics = stroke.shot, stroke.physics
    fix = Shot(*run[(len(run) - 1) // 2])
    powers = np.array([power_of(speed, physics) for speed in run[:, 2]])
    change = abs((run[:, 1] - shot.angle + 180) % 360 - 180)
    change += abs(powers - power_of(shot.speed, physics)) / _POWER_A_DEGREE
    if _followed_in(stroke) and fix.angle == shot.angle % 360 and fix.speed < shot.speed:
        change[:] = 0  # the aim was right
    events = simulate(stroke.before, fix, physics, stroke.seat).events
    pot = next(event for event in events if event.kind == "pocket")
    on_the_way = [e for e in events if e.time < pot.time and pot.disc in (e.disc, e.other)]
    first = next(number for number, event in enumerate(events) if event.kind == "hit")
    detours = first + len(on_the_way) - 1
    is_same_coin = stroke.events[0].other == events[0].other is not None
    weight = _LIKELY_DETOUR if is_same_coin else _DETOUR
    was_meant = is_same_coin or not detours or (detours <= 2 and change.min() < _NEAR_MISS)
    return _Fix(change.min() + 6 / len(run) + weight * detours, fix, was_meant)


def _followed_in(stroke: Stroke) -> bool:
    return bool(first_hit(stroke) and stroke.pocketed[0] and stroke.pocketed[1:].any())


def _advice(stroke: Stroke, fix: Shot) -> str:
    used, needed = (power_of(shot.speed, stroke.physics) for shot in (stroke.shot, fix))
    turn = round((fix.angle - stroke.shot.angle + 180) % 360 - 180, 1)
    lines, pace = [], "soft" if needed > used else "hard"
    if turn:
        lines.append(say(f"review.too_far_{'right' if turn > 0 else 'left'}", degrees=abs(turn)))
        if fix.speed != stroke.shot.speed:
            lines.append(say(f"review.also_too_{pace}", needed=needed))
    else:
        key = "followed_in" if pace == "hard" and _followed_in(stroke) else f"too_{pace}"
        lines += [say(f"review.{key}"), say("review.same_aim", needed=needed, used=used)]
    return sentences(lines)
