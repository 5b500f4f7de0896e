"""What went wrong with a stroke, found by playing it again with one thing changed."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from carrom._bot.outlook import Outlook
from carrom._engine.simulate import as_row
from carrom._engine.stroke import Stroke
from carrom._equipment.power import power_of, speed_of
from carrom._equipment.shot import Shot
from carrom._game.game import Game
from carrom._game.steps import Play
from carrom._picture.pieces import plain_pieces
from carrom._picture.svg import board_svg
from carrom._position.position import pieces_of
from carrom._values import Bools, Floats, instance, whole
from carrom.coach._hint import Hint, hint_for, story, story_trails
from carrom.coach._shot_map import runs

PLAYED_INK, BEST_INK = "#b3261e", "#0b6b3a"
_TURNS = np.arange(-80, 81) / 10  # degrees
_POWERS = np.linspace(0, 1, 51)
_NO_FLUKE = 3  # neighbouring shots that must all score
_POWER_A_DEGREE = 0.07  # the change of power that counts as large as one degree of aim

_Scores = Callable[[Floats | float, Floats | float], Bools]  # from angles and speeds
_Fix = tuple[float, str, Shot]  # how large a change it is, the words for it, and the shot


@dataclass(frozen=True, repr=False)
class Review:
    """The `stroke` played, the verdict in `words`, the nearest shot that scores, and the `best`.

    `fix` is None if the stroke scored, or if no small change would have made it.
    """

    words: str
    fix: Shot | None
    best: Hint
    stroke: Stroke = field(compare=False)

    def __repr__(self) -> str:
        return f"<Review: {self.words}>"

    def _repr_svg_(self) -> str:
        stroke = self.stroke
        paths = story_trails(stroke, PLAYED_INK, 0.008) + story_trails(self.best.stroke, BEST_INK)
        return board_svg(
            plain_pieces(pieces_of(stroke.before), stroke.physics) + paths,
            stroke.physics,
            self.words,
        )


def review(game: Game, index: int = -1) -> Review:
    """Review a stroke of `game.history`; by default, the last."""
    pairs = pairwise(instance("game", game, Game)._steps)
    plays = [(before.state, step.move) for before, step in pairs if isinstance(step, Play)]
    if not plays:
        raise ValueError("there is no stroke to review yet")
    state, move = plays[whole("index", index, -len(plays), len(plays) - 1)]
    outlook = Outlook(state, move.physics)
    words, fix = _verdict(outlook, move.stroke)
    return Review(words, fix, hint_for(outlook), move.stroke)


def _verdict(outlook: Outlook, stroke: Stroke) -> tuple[str, Shot | None]:
    shot = stroke.shot

    def scores(angles: Floats | float, speeds: Floats | float) -> Bools:
        shots = np.column_stack(np.broadcast_arrays(shot.offset, angles, speeds))
        return outlook.scored(*outlook.play_out(shots))

    if outlook.scored(*outlook.play_out(as_row(shot))).item():
        return f"That scored. {story(stroke)}", None

    fixes = [*_by_power(stroke, scores), *_by_aim(stroke, scores)]
    if not fixes:
        return f"No small change of aim or power scores from there. {story(stroke)}", None
    _, words, fix = min(fixes, key=lambda fix: fix[0])
    return words, fix


def _by_power(stroke: Stroke, scores: _Scores) -> Iterator[_Fix]:
    shot, physics = stroke.shot, stroke.physics
    power, speeds = power_of(shot.speed, physics), np.array([speed_of(p, physics) for p in _POWERS])
    if (n := _nearest(scores(shot.angle, speeds), _POWERS - power)) is not None:
        size, fault = abs(_POWERS[n] - power) / _POWER_A_DEGREE, "Too soft"
        if _POWERS[n] < power:
            followed = stroke.pocketed[0] and stroke.pocketed[1:].any()
            size, fault = (
                (0, "Too hard: the striker followed it in") if followed else (size, "Too hard")
            )
        words = f"{fault}. The same aim scores at {_POWERS[n]:.0%} power; you used {power:.0%}."
        yield size, words, Shot(shot.offset, shot.angle, speeds[n])


def _by_aim(stroke: Stroke, scores: _Scores) -> Iterator[_Fix]:
    shot, power = stroke.shot, power_of(stroke.shot.speed, stroke.physics)
    for other in (power, min(power + 0.2, 1), max(power - 0.2, 0)):
        speed = shot.speed if other == power else speed_of(other, stroke.physics)
        if (n := _nearest(scores(shot.angle + _TURNS, speed), _TURNS)) is not None:
            words = f"{abs(_TURNS[n]):.1f}° too far {'right' if _TURNS[n] > 0 else 'left'}"
            if other != power:
                words += (
                    f", and too {'soft' if other > power else 'hard'}: {other:.0%} power would do"
                )
            size = abs(_TURNS[n]) + abs(other - power) / _POWER_A_DEGREE
            yield size, f"{words}.", Shot(shot.offset, (shot.angle + _TURNS[n]) % 360, speed)


def _nearest(scored: Bools, changes: Floats) -> int | None:
    """The middle of the nearest run of scoring shots. A narrow run counts as further away."""

    def distance(run: tuple[int, int]) -> float:
        return float(abs(changes[slice(*run)]).min() / np.diff(changes)[0] + 60 / (run[1] - run[0]))

    wide = [(start, end) for start, end in runs(scored) if end - start >= _NO_FLUKE]
    if not wide:
        return None
    start, end = min(wide, key=distance)
    return (start + end - 1) // 2
