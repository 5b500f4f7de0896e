"""One stroke, with the coach's view of it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from carrom._equipment.seat import Seat
from carrom._game.commands import Snapshot
from carrom._game.game import game_on
from carrom._game.log import GameLog
from carrom._game.steps import Play
from carrom._text import say
from carrom._ui.session.activities.base import Action, Activity, Jump
from carrom.coach._review import Critique
from carrom.coach._ways import SENSIBLE

if TYPE_CHECKING:
    from carrom._ui.session.session import Session


class Reviewing(Activity):
    """The game as it stood before a stroke, rules and all, to try that one stroke again."""

    kind = "review"

    def __init__(self, play: Play, of: Activity, viewer: Seat) -> None:
        now = Snapshot(of.log.now.seed, play.move.physics, play.previous)
        super().__init__(game_on(GameLog(now, of.log.tags)))
        self.play, self.viewer, self.borrowed_physics = play, viewer, now.physics
        self.puzzle = of.goal_at(play.previous)
        self.offsets[play.move.seat] = play.move.stroke.shot.offset
        self.review: Critique | None = None  # once the coach has thought

    @property
    def is_locked(self) -> bool:
        return self.log.step.plays >= self.play.plays

    @property
    def reviewable(self) -> Play | None:
        return super().reviewable if self.is_locked else None

    def turn_began(self, session: Session) -> None:
        if (self.log.step, self.log.physics) == (self.play.previous, self.borrowed_physics):
            session.coaching.explain(self)

    def headline(self, session: Session) -> str:
        state = self.play.previous.state
        has_colour = self.play.judgement is not None and state.rules.has_colours
        key = "status.review_with" if has_colour else "status.review"
        return say(key, colour=say(f"colour.{state.colour}"))

    def actions(self, session: Session) -> list[Action]:
        def set_up(is_best: bool) -> None:
            if review := self.review:
                self.log.now = self.log.now._replace(physics=self.play.move.physics)
                self.send(Jump(self.play.previous))
                if person := session.turns.person:
                    person.set_up((review.best if is_best else review.fix or review.stroke).shot)

        is_ready = self.review is not None
        is_no_fluke = self.review is not None and self.review.best.chance >= SENSIBLE
        return [
            Action(say("button.try_again"), lambda: set_up(is_best=False), is_ready),
            Action(say("button.best_shot"), lambda: set_up(is_best=True), is_no_fluke),
        ]
