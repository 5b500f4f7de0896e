"""The flow of turns: who acts next, and what the board shows meanwhile."""

from enum import Enum, auto

from carrom._equipment.seat import SEATS, Seat
from carrom._game import placing
from carrom._game.commands import SetPhysics
from carrom._game.log import Change
from carrom._game.steps import Play
from carrom._position.position import pieces_of
from carrom._signal import Signal
from carrom._ui.runtime.scheduler import Scheduler, Scope
from carrom._ui.turns.animation import stroke_animation
from carrom._ui.turns.person import PersonTurn
from carrom._ui.turns.playable import Playable
from carrom._ui.turns.turn import Preferences, Turn
from carrom._ui.turns.view import BoardView, Viewport
from carrom._values import Point

_ROTATING = 0.6  # seconds


class Phase(Enum):
    WAITING = auto()  # for a page to show it
    PERSON = auto()
    OTHER = auto()  # another controller thinks, places and aims
    HELD = auto()  # it would, but a question is open
    MOVING = auto()
    STUCK = auto()  # the turn failed, and waits to be tried again
    OVER = auto()  # or only being looked at


class TurnController:
    """One activity on one board. What is `shown` lags behind the game while the pieces move."""

    def __init__(self, view: BoardView, scheduler: Scheduler, activity: Playable) -> None:
        self.began: Signal[[]] = Signal()  # the pieces are at rest, and the next turn is set up
        self.confirmed_end: Signal[[]] = Signal()  # Enter, when there is no turn
        self.preferences = Preferences()
        self.phase = Phase.WAITING
        self.person: PersonTurn | None = None
        self.in_motion: Play | None = None
        self.failure = ""  # why a controller gave no command
        self.viewer = Seat.SOUTH
        self.scope = Scope(scheduler)  # ends with whatever is under way
        self._view, self._scheduler = view, scheduler
        self._generation = self._errors = 0
        self._is_open = self._is_held = False
        self.activity, self.shown = activity, activity.log.step

    def show(self, activity: Playable) -> None:
        self.activity, self._errors = activity, 0
        self.viewer = self._best_viewer()
        self.settle()

    def open(self) -> None:
        """A page is there: play can begin."""
        self._is_open = True
        self.settle()

    def follow(self, change: Change) -> None:
        """The activity's game has changed."""
        self._errors = 0
        if (play := change.play) and self._is_open:
            self._animate(play)
        elif not (self.phase is Phase.MOVING and isinstance(change.command, SetPhysics)):
            self.settle()  # whereas new physics waits for the stroke to end

    def hold(self, is_held: bool) -> None:
        """While held, nobody plays. A stroke under way runs to its end."""
        self._is_held = is_held
        if self.phase is (Phase.OTHER if is_held else Phase.HELD):
            self.settle()

    def skip(self) -> None:
        if self.phase is Phase.MOVING:
            self.settle()

    def retry(self) -> None:
        self._errors = 0
        self.settle()

    def recover(self) -> None:
        """Go on after an error. After several on one turn, wait, or it could fail for ever."""
        self._errors += 1
        self._begin(Phase.STUCK)
        if self._errors <= 2:
            self.settle()

    def settle(self) -> None:
        """Drop whatever was under way, show the game as it stands, and begin the next turn.

        If that fails, it is recovered from here, and the caller's own work goes on.
        """
        self._scheduler.guarded(self._settle)()

    def _settle(self) -> None:
        self._begin(Phase.OVER if self._is_open else Phase.WAITING)
        log = self.activity.log
        self.shown, was, self.viewer = log.step, self.viewer, self._best_viewer()
        self._view.show_pieces(pieces_of(log.state.position.seen_from(self.viewer)), log.physics)
        if not self._is_open or log.state.board_winner or self.activity.is_locked:
            self._view.accept(None)
            self.show_marks()
        elif was is not self.viewer:
            self.phase = Phase.MOVING
            self._take_no_input()
            self._view.rotate(SEATS.index(self.viewer) - SEATS.index(was))
            self.scope.later(_ROTATING, self.settle)
        else:
            self._hand_over()
        self.began.emit()

    def show_marks(self) -> None:
        """While nobody has a turn."""
        self._view.show_shapes(self.activity.marks(None))

    @property
    def actor(self) -> Seat:
        """Who places the coins that came back, or else who shoots."""
        return self._placer() or self.shown.state.seat

    @property
    def is_placing(self) -> bool:
        return self._placer() is not None

    def _placer(self) -> Seat | None:
        return placing.placer(self.shown.state) if self.activity.places_returned_coins else None

    def _hand_over(self) -> None:
        activity, scope = self.activity, self.scope
        turn = Turn(
            log=activity.log.copy(),
            viewer=self.viewer,
            is_placing=self.is_placing,
            offset=activity.offsets[self.actor],
            preferences=self.preferences,
            view=self._view,
            scope=scope,
            send=scope.while_live(activity.send),
            fail=scope.while_live(self._fail),
        )
        if (controller := activity.controllers.get(self.actor)) is None:
            self.phase, self.person = Phase.PERSON, PersonTurn(turn, activity, self._generation)
            self.person.show()
            return
        self.phase = Phase.HELD if self._is_held else Phase.OTHER
        self._take_no_input()
        if not self._is_held:
            controller.take(turn)

    def _begin(self, phase: Phase) -> None:
        self.scope.cancel()
        self.scope = Scope(self._scheduler)
        self.phase, self.person, self.in_motion, self.failure = phase, None, None, ""
        self._generation += 1

    def _fail(self, why: str) -> None:
        self._begin(Phase.STUCK)
        self.failure = why

    def _take_no_input(self) -> None:
        self._view.accept(None)
        self._view.show_shapes([])

    def _animate(self, play: Play) -> None:
        self._begin(Phase.MOVING)
        self.in_motion = play
        move, lying = play.move, pieces_of(play.move.after)
        self.activity.offsets[move.seat] = move.shot.offset
        returned = [lying[row] for row in play.state.returned]
        animation = stroke_animation(move.stroke, self.viewer, returned, self.activity.rate)
        self._view.animate(animation, move.physics, self.scope.while_live(self.settle))
        self._take_no_input()

    def _best_viewer(self) -> Seat:
        activity, state = self.activity, self.activity.log.state
        if activity.viewer or not activity.people:
            return activity.viewer or Seat.SOUTH
        if not self.preferences.rotate_board or self.viewer not in activity.people:
            return activity.people[0]
        shoots = state.seat in activity.people and not (state.board_winner or activity.is_locked)
        return state.seat if shoots else self.viewer

    # The InputListener

    def press(self, at: Point, viewport: Viewport) -> None:
        if self.person and not self._is_held:
            self.person.press(at, viewport)

    def drag(self, at: Point) -> None:
        if self.person and not self._is_held:
            self.person.drag(at)

    def release(self, at: Point) -> None:
        if self.person and self._is_held:
            self.person.cancel()
        elif self.person:
            self.person.release(at)

    def key(self, key: str, shift: bool) -> None:
        if self._is_held:
            return
        if self.person:
            self.person.key(key, shift)
        elif key == "Escape":
            self.skip()
        elif key in ("Enter", " ") and self.phase is Phase.OVER:
            self.confirmed_end.emit()
