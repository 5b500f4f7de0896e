"""The flow of turns: who acts next, and what the stage shows meanwhile."""

import copy
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum, auto
from typing import ParamSpec

import numpy as np

from carrom import aim
from carrom._bot.placing import place_to_hurt
from carrom._bot.player import Player, PlayerError, shot_from
from carrom._equipment.board import nearest_offset
from carrom._equipment.seat import SEATS, Seat, as_seen_by, from_seat
from carrom._equipment.shot import Shot
from carrom._game import placing, umpire
from carrom._game.game import Game
from carrom._game.state import State
from carrom._game.steps import Play, Step
from carrom._picture.pieces import Piece
from carrom._picture.shapes import Shape
from carrom._position.position import Position, coins_of, pieces_of
from carrom._ui.flow import guide
from carrom._ui.flow.film import sliding_film, stroke_film
from carrom._ui.flow.hand import Hand
from carrom._ui.flow.person import Duties, PersonsTurn, Scene
from carrom._ui.flow.stage import Grip, Screen, Stage
from carrom._ui.plumbing.runner import Runner, log
from carrom._values import Point

Players = Mapping[Seat, Player | None]  # None is a person at this device
_P = ParamSpec("_P")

_PLACING, _AIMING, _TURNING = 0.5, 0.7, 0.6  # seconds


class Phase(Enum):
    WAITING = auto()  # for a page to show it
    PERSON = auto()
    PLACING = auto()  # a person moves the coins that came back
    BOT = auto()  # thinking, placing and aiming
    MOVING = auto()
    STUCK = auto()  # the bot gave no shot
    OVER = auto()  # or only being looked at


@dataclass
class Manner:
    """How people like to play."""

    guide: str = "full"
    aim_then_shoot: bool = False
    patience: float = 1.0  # multiplies the time that the bot takes to place and aim
    turn_board: bool = False


@dataclass
class Mode:
    """What may be done with the game on the table."""

    locked: bool = False  # nobody shoots
    coins_movable: bool = False
    forecast: bool = False
    rate: float = 1.0  # under 1 is slow motion


class Table:
    """One game on one stage. What is `shown` lags behind the game while the pieces move."""

    def __init__(self, stage: Stage, runner: Runner, game: Game, players: Players) -> None:
        self.stage, self._runner = stage, runner
        self.manner = Manner()
        self.on_step: Callable[[list[Step], bool], None] = lambda steps, by_cell: None
        self.on_settle: Callable[[], None] = lambda: None  # before the next turn begins
        self.on_change: Callable[[], None] = lambda: None
        self.on_deed: Callable[[str], None] = lambda deed: None  # "placed", "shot" or "onward"

        self.phase = Phase.WAITING
        self.person: PersonsTurn | None = None
        self.trouble = ""
        self.view = Seat.SOUTH
        self.turn = 0  # counts every change of what is under way
        self._offsets = dict.fromkeys(Seat, 0.0)  # where each seat last put the striker
        self._acting = False
        self._watcher = runner.guarded(self._game_changed)
        self.game = game
        self.seat(game, players)

    @property
    def shown(self) -> State:
        return self.shown_steps[-1].state

    @property
    def hand(self) -> Hand | None:
        return self.person.hand if self.person else None

    def seat(self, game: Game, players: Players, mode: Mode | None = None) -> None:
        """Put another game on the table."""
        self.leave()
        self.game, self.players, self.mode = game, players, mode or Mode()
        game._watchers.append(self._watcher)
        self._seen = list(game._steps)
        self.settle()

    def leave(self) -> None:
        if self._watcher in self.game._watchers:
            self.game._watchers.remove(self._watcher)

    def open(self) -> None:
        """A page is there: play can begin."""
        self.phase = Phase.OVER
        self.settle()

    @contextmanager
    def acting(self) -> Iterator[Game]:
        """Changes made to the game within this are the page's own, and not a cell's."""
        was, self._acting = self._acting, True
        try:
            yield self.game
        finally:
            self._acting = was

    # Turns

    def settle(self) -> None:
        """Drop whatever was under way, show the game as it stands, and begin the next turn."""
        self.shown_steps = list(self.game._steps)
        self._begin(Phase.WAITING if self.phase is Phase.WAITING else Phase.OVER)
        self.on_settle()
        state = self.shown
        was, self.view = self.view, self._best_view()
        self.stage.lay(self._coins(), self.game.physics)
        if self.phase is Phase.WAITING or state.board_winner or self.mode.locked:
            self._hands_off()
        elif was is not self.view:
            self.phase = Phase.MOVING
            self._hands_off()
            self.stage.turn(SEATS.index(self.view) - SEATS.index(was))
            self._runner.later(_TURNING, self.this_turn(self.settle))
        elif rows := placing.next_to_place(state):
            self._person_places(rows) if self.placer else self._bot_places_coins()
        elif player := self.players.get(state.seat):
            self._bot_thinks(player)
        else:
            self._person_aims()
        self.on_change()

    def recover(self) -> None:
        """Go on after an error. A bot waits to be asked again, or it could fail for ever."""
        if self.phase is Phase.BOT and self._seen == self.shown_steps:
            self._begin(Phase.STUCK)
            self.on_change()
        else:
            self.settle()

    def skip(self) -> None:
        if self.phase is Phase.MOVING:
            self.settle()

    def this_turn(self, callback: Callable[_P, None]) -> Callable[_P, None]:
        """`callback`, unless the table has moved on by the time that it is called."""
        turn = self.turn

        def call(*args: _P.args, **kwargs: _P.kwargs) -> None:
            if turn == self.turn:
                callback(*args, **kwargs)

        return call

    def _begin(self, phase: Phase) -> None:
        self.phase, self.person, self.trouble = phase, None, ""
        self.turn += 1

    def _hands_off(self) -> None:
        self.stage.offer(None)
        self.stage.sketch([])

    def _game_changed(self) -> None:
        steps, seen = list(self.game._steps), set(self._seen)
        fresh = [step for step in steps if step not in seen]
        taken_back = len(steps) < len(self._seen)
        self._seen = steps
        if fresh or taken_back:
            self.on_step(fresh, not self._acting)
        plays = [step for step in fresh if isinstance(step, Play)]
        if plays and self.phase is not Phase.WAITING:
            self._show(plays[-1])
        elif self.phase is Phase.MOVING and not (self._acting or taken_back):
            self.on_change()  # new physics waits for the stroke to end
        else:
            self.settle()

    def _show(self, play: Play) -> None:
        self._begin(Phase.MOVING)
        move, lying = play.move, pieces_of(play.move.after)
        returned = [lying[row] for row in play.state.returned]
        film = stroke_film(move.stroke, self.view, returned, self.mode.rate)
        self.stage.project(film, move.physics, self.this_turn(self.settle))
        self._hands_off()
        self.on_change()

    def _shoot(self, shot: Shot) -> None:
        self._offsets[self.game.seat] = shot.offset
        with self.acting() as game:
            game.shoot(shot)

    # The board as the screen shows it

    def _best_view(self) -> Seat:
        people = [seat for seat in self.shown.seating.seats if not self.players.get(seat)]
        if not people or self.shown.rules is None:
            return Seat.SOUTH
        if not self.manner.turn_board or self.view not in people:
            return people[0]
        turns = self.shown.seat in people and not (self.shown.board_winner or self.mode.locked)
        return self.shown.seat if turns else self.view

    @property
    def side(self) -> Seat:
        return as_seen_by(self.view, self.shown.seat)

    @property
    def position(self) -> Position:
        return self.shown.position.seen_from(self.view)

    def _coins(self) -> list[Piece]:
        return pieces_of(self.position)

    def _with_striker(self, offset: float) -> list[Piece]:
        return [*self._coins(), Piece("striker", guide.pair(aim.striker_spot(offset, self.side)))]

    # The bot's turn

    def _bot_thinks(self, player: Player) -> None:
        self.phase = Phase.BOT
        free = umpire.free_stretches(self.shown, self.game.physics)
        pieces = self._with_striker(nearest_offset(self._offsets[self.shown.seat], free))
        self._hands_off()
        self.stage.lay(pieces, self.game.physics)
        self.stage.sketch(guide.lit_baseline(self.side, free, self.game.physics))
        game = copy.copy(self.game)
        thought = self.this_turn(lambda result: self._bot_places_striker(result, pieces))
        self._runner.in_background(lambda: shot_from(player, game), thought)

    def _bot_places_striker(self, result: Future[Shot], pieces: list[Piece]) -> None:
        try:
            shot = result.result()
        except PlayerError as error:
            log.error("A bot gave no shot", exc_info=error)
            self.phase, self.trouble = Phase.STUCK, str(error)
            self.on_change()
            return
        self._slide(pieces, self._with_striker(shot.offset), lambda: self._bot_aims(shot))

    def _bot_aims(self, shot: Shot) -> None:
        physics = self.game.physics
        self.stage.lay(self._with_striker(shot.offset), physics)
        self.stage.sketch(guide.aim_guide(self.position, shot, physics, self.side, "full"))
        self._runner.later(
            _AIMING * self.manner.patience, self.this_turn(lambda: self._shoot(shot))
        )

    def _bot_places_coins(self) -> None:
        def place() -> None:
            with self.acting() as game:
                game._finish_placing(placed)

        self.phase = Phase.BOT
        self._hands_off()
        placed = place_to_hurt(self.shown, self.game.physics)
        self._slide(self._coins(), pieces_of(placed.seen_from(self.view)), place)

    def _slide(self, start: list[Piece], end: list[Piece], then: Callable[[], None]) -> None:
        film = sliding_film(start, end, _PLACING * self.manner.patience)
        self.stage.project(film, self.game.physics, self.this_turn(then))

    # A person's turn

    @property
    def placer(self) -> Seat | None:
        """The person, if it is one, who is to place coins that came back."""
        seats = placing.placers(self.shown)
        return next((seat for seat in seats if not self.players.get(seat)), None)

    def _person_aims(self) -> None:
        free = umpire.free_stretches(self.shown, self.game.physics)
        movable = range(len(coins_of(self.shown.position)) * self.mode.coins_movable)
        grip = Grip(turn=self.turn, free=free, offset=self._offsets[self.shown.seat])
        self._hand_over(Phase.PERSON, grip, movable)

    def _person_places(self, rows: Sequence[int]) -> None:
        self._hand_over(Phase.PLACING, Grip(turn=self.turn), rows)

    def _hand_over(self, phase: Phase, grip: Grip, movable: Sequence[int]) -> None:
        def shoot(shot: Shot) -> None:
            self._shoot(shot)
            self.on_deed("shot")

        def later(seconds: float, callback: Callable[[], None]) -> None:
            self._runner.later(seconds, self.this_turn(callback))

        scene = Scene(self.position, self.game.physics, self.side)
        duties = Duties(shoot, self._put_down, self._told, later)
        self.phase, self.person = phase, PersonsTurn(self.stage, scene, grip, movable, duties)
        self.show_hand()

    def show_hand(self) -> None:
        """Draw a person's turn again, as their manner or their advice has changed."""
        if self.person:
            self.person.style = "forecast" if self.mode.forecast else self.manner.guide
            self.person.aim_then_shoot = self.manner.aim_then_shoot
            self.person.show()

    def advise(self, shapes: Sequence[Shape]) -> None:
        """Show these under the guide, for the rest of a person's turn."""
        if self.person:
            self.person.advice = shapes
            self.person.show()

    def _told(self, deed: str | None) -> None:
        if self.hand:
            self._offsets[self.shown.seat] = self.hand.aim.offset
        if deed == "done":
            self.finish_placing()
        elif deed == "placed":
            self.on_deed(deed)
        self.on_change()

    def _put_down(self, row: int, at: Point) -> None:
        spot = guide.pair(from_seat(np.array(at), self.view))
        try:
            with self.acting() as game:
                if game.rules is None:
                    game.position = placing.dropped(game.position, row, spot, game.physics)
                else:
                    game.place(self.shown.returned.index(row), spot)
        except ValueError as refusal:
            self.settle()
            self.trouble = f"Not there: {refusal}."
            self.on_change()

    def finish_placing(self) -> None:
        if self.phase is Phase.PLACING:
            with self.acting() as game:
                game._finish_placing(game.position)

    # The Listener

    def press(self, at: Point, screen: Screen) -> None:
        if self.person:
            self.person.press(at, screen)

    def drag(self, at: Point) -> None:
        if self.person:
            self.person.drag(at)

    def release(self, at: Point) -> None:
        if self.person:
            self.person.release(at)

    def key(self, key: str, shift: bool) -> None:
        if self.person:
            self.person.key(key, shift)
        elif key == "Escape":
            self.skip()
        elif key in ("Enter", " ") and self.phase is Phase.OVER:
            self.on_deed("onward")
