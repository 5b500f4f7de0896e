"""A puzzle, and how an attempt at it is judged."""

from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import NamedTuple

from carrom._engine.stroke import Stroke
from carrom._equipment.physics import STANDARD
from carrom._equipment.shot import Shot
from carrom._game.game import Game
from carrom._position.position import Position
from carrom._position.room import check_fit
from carrom._values import flag, instance, store, whole
from carrom.rules._scoresheet import counted


def _listed(name: str, shots: object) -> tuple[Shot, ...]:
    listed = shots if isinstance(shots, Iterable) else [shots]
    return tuple(instance(f"each of {name}", shot, Shot) for shot in listed)


class Verdict(NamedTuple):
    solved: bool
    failure: str = ""  # why this attempt can no longer succeed

    @property
    def is_final(self) -> bool:
        return self.solved or bool(self.failure)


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
    solution: Sequence[Shot] = ()

    def __post_init__(self) -> None:
        if not 1 <= len(instance("title", self.title, str)) <= 60:
            raise ValueError(f"title must be 1 to 60 characters long, not {len(self.title)}")
        instance("tip", self.tip, str)
        check_fit(instance("position", self.position, Position), STANDARD)
        if not len(self.position.white):
            raise ValueError("a puzzle needs a white coin in its position")
        whole("whites", self.whites, 1, len(self.position.white))
        whole("strokes", self.strokes, 1, 20)
        flag("rebound", self.rebound)
        if flag("queen", self.queen) and self.position.queen is None:
            raise ValueError("queen=True needs a queen in the position")
        store(self, solution=_listed("solution", self.solution))
        if self.solution and not (verdict := self._try(self.solution)).solved:
            raise ValueError(f"the solution fails: {verdict.failure or 'the goal is not reached'}")

    @property
    def goal(self) -> str:
        """What is asked, in words."""
        coins = counted(self.whites, "white coin")
        what = f"the queen, and cover her with {coins}" if self.queen else coins
        how = ", with the striker coming off a cushion" * self.rebound
        spare = " Leave the blacks on the board." * bool(len(self.position.black))
        return f"Pocket {what}, in {counted(self.strokes, 'stroke')}{how}.{spare}"

    def solved_by(self, shots: Iterable[Shot]) -> bool:
        """Whether these shots, played in turn, reach the goal."""
        return self._try(_listed("shots", shots)).solved

    def _try(self, shots: Iterable[Shot]) -> Verdict:
        game, verdict = Game(None, position=self.position), Verdict(False)
        for shot in shots:
            if not verdict.is_final:
                game.shoot(shot)
                verdict = self._judge([move.stroke for move in game.history])
        return verdict

    def _judge(self, strokes: Sequence[Stroke]) -> Verdict:
        whites, covered, pending = 0, False, False
        for stroke in strokes:
            fell = [kind for kind, gone in zip(stroke._kinds, stroke.pocketed, strict=True) if gone]
            failures = {
                "the striker dropped": "striker" in fell,
                "a black coin dropped": "black" in fell,
                "nothing dropped": not fell,
                "the striker did not meet a cushion first": self.rebound
                and stroke.events[0].kind != "cushion",
            }
            for failure in filter(failures.get, failures):
                return Verdict(False, failure)
            whites += fell.count("white")
            pending = pending or "queen" in fell
            covered = covered or (pending and "white" in fell)
            if whites >= self.whites and (covered or not self.queen):
                return Verdict(True)
        return Verdict(False, "that was the last stroke" if len(strokes) >= self.strokes else "")

    def _repr_svg_(self) -> str:
        return self.position._repr_svg_()
