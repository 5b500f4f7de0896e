"""Brings the coach to the board. It works on one thing at a time, and only while that is wanted."""

from collections.abc import Callable, Sequence

import numpy as np

from carrom._bot.bot import evaluator_for
from carrom._bot.evaluator import ShotEvaluator
from carrom._engine.simulate import simulate
from carrom._engine.stroke import Stroke
from carrom._equipment.seat import as_seen_by, from_seat
from carrom._game.steps import Play
from carrom._geometry import pair, turn_between
from carrom._pictures.colours import GREEN
from carrom._pictures.paths import approach, main_trails, review_trails
from carrom._text import say, sentences
from carrom._ui.runtime.scheduler import Scheduler, Scope
from carrom._ui.session.activities.local_game import Assistance
from carrom._ui.session.activities.review import Reviewing
from carrom._ui.session.gate import Gate
from carrom._ui.session.navigator import Navigator
from carrom._ui.turns import guide
from carrom._ui.turns.controller import Phase, TurnController
from carrom._ui.turns.person import PersonTurn
from carrom.coach._fans import Fan, find_fans
from carrom.coach._goals import goal_at
from carrom.coach._hint import Hint, find_hint, hint_words
from carrom.coach._review import Critique, find_review
from carrom.coach._wording import controls

_NUDGED_METRES, _NUDGED_DEGREES = 0.005, 3


class Coaching:
    def __init__(
        self, scheduler: Scheduler, turns: TurnController, navigator: Navigator, gate: Gate
    ) -> None:
        self._turns, self._navigator, self._gate = turns, navigator, gate
        self._scope = Scope(scheduler)  # of the advice that is on show, or being found
        self._asked: Assistance | None = None
        self._lines: Callable[[], Sequence[str]] = tuple

    @property
    def lines(self) -> Sequence[str]:
        """The advice for this turn, if there is any. The first line is its headline."""
        return self._lines() if self._scope.is_live else ()

    @property
    def can_advise(self) -> bool:
        return self._turns.person is not None and self._turns.person.aiming is not None

    def hint(self) -> None:
        def search(person: PersonTurn, evaluator: ShotEvaluator) -> None:
            self._scope.run(find_hint(evaluator), lambda hint: self._show_hint(person, hint))

        self._advise(Assistance.HINT, search)

    def shot_map(self) -> None:
        def search(person: PersonTurn, evaluator: ShotEvaluator) -> None:
            self._scope.run(find_fans(evaluator), lambda fans: self._show_fans(person, fans))

        self._advise(Assistance.MAP, search)

    def _advise(
        self, kind: Assistance, search: Callable[[PersonTurn, ShotEvaluator], None]
    ) -> None:
        activity = self._navigator.current

        def begin() -> None:
            if self.can_advise and (person := self._turns.person):
                step = activity.log.step
                self._think_about(kind)
                person.advise(())
                search(
                    person,
                    evaluator_for(activity.log.now, goal_at(step, activity.goal_at(step))),
                )

        if self.can_advise and not (self._scope.is_live and self._asked is kind):
            self._gate.with_help(kind, activity.log.state.position, begin)

    def _think_about(self, kind: Assistance | None) -> None:
        self._scope.cancel()
        self._scope, self._asked = self._turns.scope.child(), kind
        self._lines = lambda: [say("coach.thinking")]

    def _show_hint(self, person: PersonTurn, hint: Hint) -> None:
        def lines() -> list[str]:
            is_set_up = person.set_up_shot == hint.shot
            words = sentences(hint_words(hint))
            return [say("coach.hint_ready" if is_set_up else "coach.hint_left"), words]

        self._asked, self._lines = None, lines
        stroke = self._on_screen(hint.stroke)
        person.advise(main_trails(stroke, GREEN) if hint.kind else approach(stroke, GREEN))
        person.set_up(hint.shot)

    def _show_fans(self, person: PersonTurn, fans: list[Fan]) -> None:
        turn = person.turn

        def lines() -> list[str]:
            if not fans:
                return [say("coach.map_empty")]
            if (index := _fan_in_use(fans, person)) is None:
                return [say("coach.map_ready"), say("coach.map_legend")]
            words = controls(fans[index].shot, turn.physics)
            if abs(fans[index].shot.offset) < 0.0005:
                words["place"] = say("shot.place_middle")
            fan = say("coach.fan", index=index + 1, spread=fans[index].spread, **words)
            return [say("coach.map_ready"), fan]

        self._asked, self._lines = None, lines
        marks = [(pair(from_seat(np.array(fan.mark), turn.side)), fan.shot) for fan in fans]
        person.cancel()
        person.advise(
            guide.fans(fans, turn.position, turn.physics, turn.side, person.reader), marks
        )

    def _on_screen(self, stroke: Stroke) -> Stroke:
        viewer = self._turns.viewer
        seat = as_seen_by(viewer, stroke.seat)
        return simulate(stroke.before.seen_from(viewer), stroke.shot, stroke.physics, seat)

    # Reviews

    @property
    def reviewable(self) -> Play | None:
        return None if self._turns.phase is Phase.MOVING else self._navigator.current.reviewable

    def review(self) -> None:
        if play := self.reviewable:
            self._gate.open(Reviewing(play, self._navigator.current, self._turns.viewer))

    def explain(self, activity: Reviewing) -> None:
        """A review costs no streak, but it does show the way through a puzzle."""
        if (person := self._turns.person) is None:
            return
        self._gate.note_advice(activity.log.state.position)

        def show(review: Critique) -> None:
            better = review.better and self._on_screen(review.better)
            legend = "coach.legend" if better else "coach.legend_alone"
            if review.fix:
                legend = "coach.legend_mended"
            activity.review, self._lines = review, lambda: ["", review.words(), say(legend)]
            person.advise(review_trails(self._on_screen(review.stroke), better))

        self._think_about(None)
        if activity.review:
            show(activity.review)
        else:
            self._scope.run(find_review(activity.play, activity.puzzle), show)


def _fan_in_use(fans: list[Fan], person: PersonTurn) -> int | None:
    """The one that is set up, even if its aim has been nudged since."""
    if not (person.aiming and person.has_aimed):
        return None
    aim = person.aiming.aim
    turns = {
        index: abs(turn_between(aim.angle, fan.shot.angle))
        for index, fan in enumerate(fans)
        if abs(fan.shot.offset - aim.offset) < _NUDGED_METRES
    }
    near = [index for index, turn in turns.items() if turn <= fans[index].spread + _NUDGED_DEGREES]
    return min(near, key=turns.__getitem__, default=None)
