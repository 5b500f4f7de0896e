"""A puzzle, and how an attempt at it is judged."""

from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace

from carrom._equipment.physics import STANDARD
from carrom._equipment.shot import Shot
from carrom._game import umpire
from carrom._game.game import Game, log_of
from carrom._game.steps import Step
from carrom._position.position import Position
from carrom._position.space import check_fit
from carrom._text import say, sentences
from carrom._values import BadValue, flag, instance, set_frozen, whole
from carrom.puzzles._attempt import Attempt, Failure
from carrom.rules._facts import Colour

_WHY_NOT = {  # for a puzzle's author
    None: "the goal is not reached",
    Failure.STRIKER: "the striker dropped",
    Failure.BLACK: "a black coin dropped",
    Failure.NOTHING: "nothing dropped",
    Failure.NO_CUSHION: "the striker did not meet a cushion first",
    Failure.NO_COVER_LEFT: "no white is left to cover the queen",
    Failure.OUT_OF_STROKES: "that was the last stroke",
}


def _listed(name: str, shots: object) -> tuple[Shot, ...]:
    listed = shots if isinstance(shots, Iterable) else [shots]
    return tuple(instance(f"each of {name}", shot, Shot) for shot in listed)


@dataclass(frozen=True)
class Puzzle:
    """From the south, pocket so many `whites`, and the `queen` if asked, within so many `strokes`.

    Every stroke must pocket something, but never the striker or a black coin. The queen needs a
    white with her or in the next stroke. With `rebound`, the striker must meet a cushion before
    any coin. A `solution`, if given, is checked.
    """

    title: str
    position: Position
    _: KW_ONLY
    whites: int = 1
    queen: bool = False
    rebound: bool = False
    strokes: int = 1
    tip: str = ""
    solution: Sequence[Shot] = field(default=(), compare=False)  # one of many

    def __post_init__(self) -> None:
        if not 1 <= len(instance("title", self.title, str)) <= 60:
            raise BadValue(f"title must be 1 to 60 characters long, not {len(self.title)}")
        instance("tip", self.tip, str)
        check_fit(instance("position", self.position, Position), STANDARD)
        if not len(self.position.white):
            raise BadValue("a puzzle needs a white coin in its position")
        set_frozen(
            self,
            whites=whole("whites", self.whites, 1, len(self.position.white)),
            strokes=whole("strokes", self.strokes, 1, 20),
            rebound=flag("rebound", self.rebound),
            queen=flag("queen", self.queen),
            solution=_listed("solution", self.solution),
        )
        if self.queen and self.position.queen is None:
            raise BadValue("queen=True needs a queen in the position")
        if self.solution and not (attempt := self._try(self.solution)).solved:
            raise BadValue(f"the solution fails: {_WHY_NOT[attempt.failure]}")

    @property
    def goal(self) -> str:
        """What is asked, in words."""
        asked = "puzzle.pocket_with_queen" if self.queen else "puzzle.pocket"
        strokes = say("puzzle.strokes", count=self.strokes)
        lines = [say(asked, count=self.whites, strokes=strokes)]
        for key, applies in (
            ("puzzle.cover", self.queen),
            ("puzzle.rebound", self.rebound),
            ("puzzle.every_stroke", self.strokes > 1),
            ("puzzle.spare_blacks", len(self.position.black) > 0),
        ):
            if applies:
                lines.append(say(key))
        return sentences(lines)

    def solved_by(self, shots: Iterable[Shot]) -> bool:
        """Whether these shots, played in turn, reach the goal."""
        return self._try(_listed("shots", shots)).solved

    def _try(self, shots: Iterable[Shot]) -> Attempt:
        game = Game(None, position=self.position)
        for shot in shots:
            if not attempt_at(self, log_of(game).step).is_over:
                game.shoot(shot)
        return attempt_at(self, log_of(game).step)

    def _repr_svg_(self) -> str:
        from carrom._pictures.figures import position_svg

        return position_svg(self.position, STANDARD)


def attempt_at(puzzle: Puzzle, step: Step) -> Attempt:
    """How the puzzle stands after all the strokes up to this step."""
    plays = list(step.last_plays())[::-1]
    start = plays[0].move.before if plays else step.state.position
    attempt = Attempt(puzzle.whites, puzzle.queen, puzzle.strokes, len(start.white), puzzle.rebound)
    for play in plays:
        if not attempt.is_over:
            attempt = attempt.following(umpire.facts_of(play.move.stroke, Colour.WHITE))
    played = tuple(play.move.shot for play in plays)
    on_course = played == puzzle.solution[: len(played)]
    return replace(attempt, known_shots=puzzle.solution[len(played) :][:1] if on_course else ())
