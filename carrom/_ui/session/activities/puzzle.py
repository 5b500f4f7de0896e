"""A try at a puzzle."""

from __future__ import annotations

import datetime
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING

from carrom._engine.stroke import Stroke
from carrom._equipment.physics import STANDARD, Physics
from carrom._equipment.seat import Seat
from carrom._equipment.shot import Shot
from carrom._game.steps import Play, Step
from carrom._json import Data
from carrom._pictures.paths import review_trails, winning_trails
from carrom._pictures.shapes import Shape
from carrom._text import say, sentences
from carrom._ui.session.activities.base import Action, Activity, Origin
from carrom._ui.session.activities.practice import practice_game
from carrom._ui.session.rulings import Entry
from carrom._ui.session.sheets import Sheet
from carrom._ui.storage.documents import Day
from carrom._ui.turns.controller import Phase
from carrom.coach._advice import fault_name, mending
from carrom.coach._diagnosis import Diagnosis, find_diagnosis
from carrom.coach._review import evaluator_before
from carrom.coach._wording import story
from carrom.links._format import to_link
from carrom.puzzles import PUZZLES
from carrom.puzzles._attempt import Attempt
from carrom.puzzles._collection import IDS, wording
from carrom.puzzles._daily import daily, tip_on, title_on
from carrom.puzzles._puzzle import Puzzle, attempt_at

if TYPE_CHECKING:
    from carrom._ui.session.session import Session


class PuzzleTry(Activity):
    kind = "puzzle"
    is_rehearsal = True
    puzzle: Puzzle

    def __init__(self, puzzle: Puzzle, physics: Physics, origin: Origin = Origin.PAGE) -> None:
        super().__init__(practice_game(puzzle.position, physics))
        self.puzzle, self.origin = puzzle, origin
        self._diagnosis: Diagnosis | None = None
        self._last_try: Diagnosis | None = None  # kept on show, to measure this one against

    def attempt(self, step: Step) -> Attempt:
        return attempt_at(self.puzzle, step)

    @property
    def is_locked(self) -> bool:
        return self.attempt(self.log.step).is_over

    @property
    def is_fair(self) -> bool:
        """Whether it was played as set."""
        moves = self.game.history
        starts = [self.puzzle.position, *(move.after for move in moves)]
        return all(
            (move.before, move.physics, move.seat) == (start, STANDARD, Seat.SOUTH)
            for move, start in zip(moves, starts, strict=False)
        )

    @property
    def is_earned(self) -> bool:
        return self.attempt(self.log.step).solved and self.is_fair

    @property
    def diagnosis(self) -> Diagnosis | None:
        """Of the stroke that has just failed, once the coach has found it."""
        step, found = self.log.step, self._diagnosis
        return (
            found if found and isinstance(step, Play) and found.stroke is step.move.stroke else None
        )

    def turn_began(self, session: Session) -> None:
        def show(diagnosis: Diagnosis) -> None:
            self._diagnosis = diagnosis
            session.turns.show_marks()

        step = self.log.step
        has_failed = self.attempt(step).failure and not self.diagnosis
        if has_failed and isinstance(step, Play) and self.goal_at(step.previous):
            work = find_diagnosis(evaluator_before(step, self.puzzle), step.move.stroke)
            session.turns.scope.run(work, show)

    def record_progress(self, session: Session) -> None:
        solved = session.practising.puzzles
        if not solved.value.has(self.puzzle) and self.is_earned:
            solved.change(lambda progress: progress.with_solved(self.puzzle))

    def stored(self) -> Data | None:
        if self.origin is not Origin.PAGE:
            return None
        named = {"id": IDS[self.puzzle]} if self.puzzle in IDS else {"link": to_link(self.puzzle)}
        return {"kind": self.kind} | named

    @property
    def _wording(self) -> tuple[str, str]:
        return (title_on(self.day), tip_on(self.day)) if self.day else wording(self.puzzle)

    def headline(self, session: Session) -> str:
        attempt, title = self.attempt(session.turns.shown), self._wording[0]
        if attempt.failure:
            return say("status.puzzle_failed")
        return say("status.puzzle_solved", title=title) if attempt.solved else title

    def entries(self, session: Session, reader: Seat | None) -> list[Entry]:
        shown, person, puzzle = session.turns.shown, session.turns.person, self.puzzle
        attempt = self.attempt(shown)
        if attempt.failure:
            return [
                Entry(
                    lead=say(f"puzzle.failure.{attempt.failure}"), rest=self._advice(self.diagnosis)
                )
            ]
        if person and not person.aiming:
            advice = say("status.puzzle_blocked_now" if shown.plays else "status.puzzle_blocked")
            return [Entry(lead=say("status.baseline_blocked"), rest=advice)]
        if not attempt.solved:
            lead = say("status.puzzle_going_on") if isinstance(shown, Play) else ""
            if attempt.cover_wanted and attempt.queen_is_down and attempt.whites_wanted <= 1:
                return [Entry(lead=say("tutorial.queen.cover"))]  # which is all that is left to do
            entries = [Entry(lead=lead, rest=puzzle.goal)]
            if self._last_try and not shown.plays:
                entries.append(Entry(say("puzzle.last_try"), rest=self._advice(self._last_try)))
            return entries
        return [Entry(rest=self._result(session) if self.is_fair else say("status.puzzle_unfair"))]

    def _advice(self, found: Diagnosis | None) -> str:
        """Where the stroke had no pot to mend, the puzzle's own tip says what to look for."""
        if found is None:
            return ""
        if found.fix:
            return self._mending(found)
        stroke, fault = found.stroke, fault_name(found)
        if fault and self.puzzle.rebound and stroke.events[0].kind == "hit":
            fault = say("puzzle.failure.no_cushion")
        return sentences([fault, self._wording[1] or self.puzzle.goal])

    def _mending(self, diagnosis: Diagnosis) -> str:
        return mending(diagnosis)

    def _result(self, session: Session) -> str:
        return story(next(session.turns.shown.last_plays()).move.stroke)

    def stars(self, session: Session) -> int:
        return 3 * self.attempt(session.turns.shown).solved

    def marks(self, shot: Shot | None) -> list[Shape]:
        step = self.log.step
        if (attempt := self.attempt(step)).solved:
            return winning_trails(step)
        if attempt.failure and isinstance(step, Play):
            return review_trails(step.move.stroke, self._shown_beside_a_miss())
        return (
            review_trails(self._last_try.stroke, None) if self._last_try and not step.plays else []
        )

    def _shown_beside_a_miss(self) -> Stroke | None:
        """A puzzle's way is for the player to find."""
        return None

    def facts(self, session: Session) -> str:
        attempt = self.attempt(session.turns.shown)
        return "" if attempt.is_over else say("puzzle.strokes_left", count=attempt.strokes_left)

    def actions(self, session: Session) -> list[Action]:
        retry = Action(say("button.retry"), partial(self._retry, session))
        if self.puzzle not in PUZZLES or session.is_in_a_page:
            return [retry]
        following = dict(pairwise(PUZZLES)).get(self.puzzle)
        go_on = partial(session.practising.puzzle, following or self.puzzle)
        return [retry, Action(say("button.next_puzzle"), go_on, following is not None)]

    def next_action(self, session: Session) -> Action | None:
        if not (attempt := self.attempt(session.turns.shown)).is_over:
            return None
        if attempt.failure or not session.allows(Sheet.PRACTICE):
            return Action(say("button.again"), partial(self._retry, session))
        if following := self._following(session):
            return Action(say("button.next"), partial(session.practising.puzzle, following))
        return Action(say("button.more"), Sheet.PRACTICE)

    def _following(self, session: Session) -> Puzzle | None:
        """After one of ours, the next; and after the last, the first that is still unsolved."""
        if self.puzzle not in PUZZLES:
            return None
        unsolved = (it for it in PUZZLES if not session.practising.puzzles.value.has(it))
        return dict(pairwise(PUZZLES)).get(self.puzzle) or next(unsolved, None)

    def _retry(self, session: Session) -> None:
        again = self._afresh(session.navigator.physics)
        again.recall(self.diagnosis)
        session.gate.open(again)

    def recall(self, miss: Diagnosis | None) -> None:
        """That of the try before, if it was at the first stroke."""
        if miss and miss.stroke.before == self.log.state.position:
            self._last_try, self.offsets[Seat.SOUTH] = miss, miss.stroke.shot.offset

    def _afresh(self, physics: Physics) -> PuzzleTry:
        return PuzzleTry(self.puzzle, physics, self.origin)


class DailyTry(PuzzleTry):
    """It counts for the day on which it was opened, even after midnight."""

    day: datetime.date

    def __init__(self, day: datetime.date, physics: Physics, origin: Origin = Origin.PAGE) -> None:
        super().__init__(daily(day), physics, origin)
        self.day, self._is_counted = day, False

    def record_progress(self, session: Session) -> None:
        """A try counts from its first stroke, so that a reload cannot take it back."""
        days = session.days
        if self.log.step.plays and not self._is_counted:
            self._is_counted = True
            days.note(self.day, Day(tries=days.on(self.day).tries + 1))
        if self.is_earned:
            days.note(self.day, Day(is_solved=True))

    def stored(self) -> Data | None:
        data = {"kind": "daily", "date": self.day.isoformat()}
        return data if self.origin is Origin.PAGE else None

    def _result(self, session: Session) -> str:
        return session.days.summary(self.day)

    def _mending(self, diagnosis: Diagnosis) -> str:
        """Figures would be the coach's help, which the result would have to own up to."""
        return fault_name(diagnosis)

    def _afresh(self, physics: Physics) -> PuzzleTry:
        return DailyTry(self.day, physics, self.origin)

    def actions(self, session: Session) -> list[Action]:
        def copy() -> None:
            session.copying.emit("result", session.days.result(self.day, session.rooms.home))

        has_result = session.days.on(self.day).is_solved and session.turns.phase is not Phase.MOVING
        return [
            Action(say("button.retry"), partial(self._retry, session)),
            Action(say("button.copy_result"), copy, has_result),
        ]
