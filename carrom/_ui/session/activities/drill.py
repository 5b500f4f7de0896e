"""One position of a drill. It has one stroke, and no second try."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from carrom._engine.simulate import simulate
from carrom._engine.stroke import Stroke
from carrom._equipment.physics import Physics
from carrom._equipment.seat import Seat
from carrom._game.steps import Step
from carrom._json import Data
from carrom._position.position import Position
from carrom._text import say, sentences
from carrom._ui.session.activities.base import Action
from carrom._ui.session.activities.puzzle import PuzzleTry
from carrom._ui.session.rulings import Entry
from carrom.coach._wording import drops
from carrom.puzzles._drills import DRILL_LENGTH, Drill, drill_puzzle
from carrom.puzzles._kinds import ShotKind

if TYPE_CHECKING:
    from carrom._ui.session.session import Session

_STARS_FROM = (1, 5, 8)  # scores; from the last, the next kind of shot is suggested


class DrillTry(PuzzleTry):
    def __init__(self, drill: Drill, physics: Physics) -> None:
        super().__init__(drill_puzzle(drill.kind, drill.seed, len(drill.results)), physics)
        self._before = drill
        self._best: int | None = None  # as it was before this stroke

    def _drill_at(self, step: Step) -> Drill:
        if not (attempt := self.attempt(step)).is_over:
            return self._before
        return self._before.after(potted=attempt.solved, is_fair=self.is_fair)

    @property
    def progress(self) -> Drill:
        return self._drill_at(self.log.step)

    def cost_of_help(self, position: Position) -> str:
        is_in_play = not self.is_locked and position == self.log.state.position
        return say("drill.will_not_count") if is_in_play and self._before.is_fair else ""

    def note_help(self) -> None:
        self._before = replace(self._before, is_fair=False)

    @property
    def cost_of_leaving(self) -> str:
        drill = self.progress
        is_at_stake = drill.score and not drill.is_finished
        return say("drill.score_lost", score=drill.score) if is_at_stake else ""

    def record_progress(self, session: Session) -> None:
        stored, drill = session.practising.puzzles, self.progress
        best = stored.value.best_at(drill.kind)
        if not drill.is_finished or self._best is None:
            self._best = best
        if drill.is_finished and drill.is_fair and drill.score > best:
            stored.change(lambda progress: progress.with_score(drill.kind, drill.score))

    def stored(self) -> Data | None:
        """A stroke counts from when it is played, so that a reload cannot take it back."""
        drill = self.progress
        fields = {"shot": drill.kind.value, "seed": drill.seed, "results": list(drill.results)}
        return None if drill.is_finished else {"kind": "drill", "fair": drill.is_fair} | fields

    # What it says and shows

    @property
    def _wording(self) -> tuple[str, str]:
        return say(f"drill.name.{self._before.kind}"), say(f"drill.tip.{self._before.kind}")

    def stars(self, session: Session) -> int:
        drill = self._drill_at(session.turns.shown)
        if drill.is_finished:
            return sum(drill.score >= score for score in _STARS_FROM)
        return int(self.attempt(session.turns.shown).solved)

    def headline(self, session: Session) -> str:
        drill, name = self._drill_at(session.turns.shown), self._wording[0]
        if drill.is_finished:
            return say("drill.finished", score=drill.score, all=DRILL_LENGTH)
        return say(
            "drill.headline", name=name, index=len(self._before.results) + 1, all=DRILL_LENGTH
        )

    def entries(self, session: Session, reader: Seat | None) -> list[Entry]:
        shown = session.turns.shown
        drill, attempt = self._drill_at(shown), self.attempt(shown)
        if not attempt.is_over:
            return [Entry(rest=self._wording[1])]
        if attempt.solved:
            stroke = next(shown.last_plays()).move.stroke
            told = [Entry(lead=say("drill.potted"), rest=sentences(drops(stroke)))]
        else:
            told = super().entries(session, reader)
        return [Entry(lead=self._verdict(drill)), *told] if drill.is_finished else told

    def _verdict(self, drill: Drill) -> str:
        if not drill.is_fair:
            return say("drill.not_counted")
        best = self._best or 0
        return say("drill.new_best") if drill.score > best else say("drill.best", best=best)

    def facts(self, session: Session) -> str:
        drill = self._drill_at(session.turns.shown)
        marks = "".join("●" if potted else "○" for potted in drill.results)
        best = max(self._best or 0, drill.score if drill.is_finished and drill.is_fair else 0)
        return f"{say('drill.facts', score=drill.score, best=best)}  {marks}"

    def _shown_beside_a_miss(self) -> Stroke | None:
        if self.diagnosis and self.diagnosis.fix:
            return self.diagnosis.fix.stroke
        is_as_set = self.diagnosis and self.is_fair
        return simulate(self.puzzle.position, self.puzzle.solution[0]) if is_as_set else None

    # What may be done

    def actions(self, session: Session) -> list[Action]:
        return [
            Action(say("button.start_again"), lambda: session.practising.drill(self._before.kind))
        ]

    def next_action(self, session: Session) -> Action | None:
        drill, practising = self._drill_at(session.turns.shown), session.practising
        if drill is self._before:
            return None
        if not drill.is_finished:
            return Action(say("button.next"), lambda: practising.go_on_with(drill))
        if drill.score < _STARS_FROM[-1]:
            return Action(say("button.again"), lambda: practising.drill(drill.kind))
        kinds = list(ShotKind)
        harder = kinds[(kinds.index(drill.kind) + 1) % len(kinds)]
        return Action(say("button.next"), lambda: practising.drill(harder))
