"""The flow of turns: who acts next, and what the stage shows meanwhile."""

import copy
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import ParamSpec

from carrom import aim
from carrom._bot.player import Player, PlayerError, shot_from
from carrom._equipment.board import nearest_offset
from carrom._equipment.seat import SEATS, Seat, as_seen_by
from carrom._equipment.shot import Shot
from carrom._game import umpire
from carrom._game.game import Game
from carrom._game.state import State
from carrom._game.steps import Play, Step
from carrom._picture.pieces import Piece
from carrom._picture.shapes import Shape
from carrom._position.position import Position, pieces_of
from carrom._ui.flow import guide
from carrom._ui.flow.film import placing_film, stroke_film
from carrom._ui.flow.hand import Hand
from carrom._ui.flow.stage import Grip, Screen, Stage
from carrom._ui.plumbing.runner import Runner, log
from carrom._values import Point

Players = Mapping[Seat, Player | None]  # None is a person at this device
_P = ParamSpec("_P")

_PLACING, _AIMING, _TURNING = 0.5, 0.7, 0.6  # seconds


class Phase(Enum):
    WAITING = auto()  # for a page to show it
    PERSON = auto()
    BOT = auto()  # thinking, placing and aiming
    MOVING = auto()
    STUCK = auto()  # the bot gave no shot
    OVER = auto()


@dataclass
class Manner:
    """How people like to play."""

    guide: str = "full"
    aim_then_shoot: bool = False
    patience: float = 1.0  # multiplies the time that the bot takes to place and aim
    turn_board: bool = False


class Table:
    """One game on one stage. What is `shown` lags behind the game while the pieces move."""

    def __init__(self, stage: Stage, runner: Runner, game: Game, players: Players) -> None:
        self.stage, self._runner = stage, runner
        self.manner = Manner()
        self.on_step: Callable[[list[Step], bool], None] = lambda steps, by_cell: None
        self.on_change: Callable[[], None] = lambda: None
        self.on_deed: Callable[[str], None] = lambda deed: None  # "placed", "shot" or "onward"

        self.phase = Phase.WAITING
        self.hand: Hand | None = None
        self.trouble = ""
        self.view = Seat.SOUTH
        self._offsets = dict.fromkeys(Seat, 0.0)  # where each seat last put the striker
        self._turn = self._gestures = 0
        self._acting = False
        self._watcher = runner.guarded(self._game_changed)
        self.game = game
        self.seat(game, players)

    @property
    def shown(self) -> State:
        return self.shown_steps[-1].state

    def seat(self, game: Game, players: Players) -> None:
        """Put another game on the table."""
        self.leave()
        self.game, self.players = game, players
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
        self._acting = True
        try:
            yield self.game
        finally:
            self._acting = False

    # Turns

    def settle(self) -> None:
        """Drop whatever was under way, show the game as it stands, and begin the next turn."""
        self.shown_steps = list(self.game._steps)
        state = self.shown
        self._begin(Phase.WAITING if self.phase is Phase.WAITING else Phase.OVER)
        was, self.view = self.view, self._best_view()
        self.stage.lay(self._coins(), self.game.physics)
        if self.phase is Phase.WAITING or state.board_winner is not None:
            self.stage.offer(None)
            self.stage.sketch([])
        elif was is not self.view:
            self.phase = Phase.MOVING
            self.stage.offer(None)
            self.stage.sketch([])
            self.stage.turn(SEATS.index(self.view) - SEATS.index(was))
            self._runner.later(_TURNING, self._this_turn(self.settle))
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

    def _begin(self, phase: Phase) -> None:
        self.phase, self.hand, self.trouble = phase, None, ""
        self._turn += 1

    def _this_turn(self, callback: Callable[_P, None]) -> Callable[_P, None]:
        """`callback`, unless the table has moved on by the time that it is called."""
        turn = self._turn

        def call(*args: _P.args, **kwargs: _P.kwargs) -> None:
            if turn == self._turn:
                callback(*args, **kwargs)

        return call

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
        move = play.move
        lying = pieces_of(move.after)
        film = stroke_film(move.stroke, self.view, [lying[row] for row in play.state.returned])
        self.stage.project(film, move.physics, self._this_turn(self.settle))
        self.stage.offer(None)
        self.stage.sketch([])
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
        turns = self.shown.seat in people and self.shown.board_winner is None
        return self.shown.seat if turns else self.view

    @property
    def side(self) -> Seat:
        return as_seen_by(self.view, self.shown.seat)

    @property
    def position(self) -> Position:
        return self.shown.position.seen_from(self.view)

    def _coins(self) -> list[Piece]:
        return pieces_of(self.position)

    def _striker_at(self, offset: float) -> Point:
        return guide.pair(aim.striker_spot(offset, self.side))

    def _sketch(self, shot: Shot | None, style: str) -> None:
        physics = self.game.physics
        shapes: Sequence[Shape]
        if shot is None:
            shapes = guide.lit_baseline(
                self.side, umpire.free_stretches(self.shown, physics), physics
            )
        else:
            shapes = guide.aim_guide(self.position, shot, physics, self.side, style)
        self.stage.sketch(shapes)

    # The bot's turn

    def _bot_thinks(self, player: Player) -> None:
        self.phase = Phase.BOT
        free = umpire.free_stretches(self.shown, self.game.physics)
        start = self._striker_at(nearest_offset(self._offsets[self.shown.seat], free))
        self.stage.offer(None)
        self.stage.lay([*self._coins(), Piece("striker", start)], self.game.physics)
        self.stage.sketch([])
        game = copy.copy(self.game)
        thought = self._this_turn(lambda result: self._bot_places(result, start))
        self._runner.in_background(lambda: shot_from(player, game), thought)

    def _bot_places(self, result: Future[Shot], start: Point) -> None:
        try:
            shot = result.result()
        except PlayerError as error:
            log.error("A bot gave no shot", exc_info=error)
            self.phase, self.trouble = Phase.STUCK, str(error)
            self.on_change()
            return
        end = self._striker_at(shot.offset)
        film = placing_film(self._coins(), start, end, _PLACING * self.manner.patience)
        self.stage.project(film, self.game.physics, self._this_turn(lambda: self._bot_aims(shot)))

    def _bot_aims(self, shot: Shot) -> None:
        striker = Piece("striker", self._striker_at(shot.offset))
        self.stage.lay([*self._coins(), striker], self.game.physics)
        self._sketch(shot, "full")
        self._runner.later(
            _AIMING * self.manner.patience, self._this_turn(lambda: self._shoot(shot))
        )

    # A person's turn

    def _person_aims(self) -> None:
        self.phase = Phase.PERSON
        physics = self.game.physics
        grip = Grip(
            turn=self._turn,
            side=SEATS.index(self.side),
            free=umpire.free_stretches(self.shown, physics),
            offset=self._offsets[self.shown.seat],
            radius=physics.striker_diameter / 2,
        )
        self.hand = Hand(grip)
        self.show_hand()

    def show_hand(self) -> None:
        """Tell the page where the striker and the aim have ended up."""
        if hand := self.hand:
            self._gestures += 1
            self._offsets[self.shown.seat] = hand.aim.offset
            self.stage.offer(replace(hand.grip, offset=hand.aim.offset, gestures=self._gestures))
            self._sketch_hand(hand)
            self.on_change()

    def _sketch_hand(self, hand: Hand) -> None:
        self._sketch(hand.shot(self.game.physics) if hand.aim.taken else None, self.manner.guide)

    def press(self, at: Point, screen: Screen) -> None:
        if self.hand:
            self.hand.press(at, screen)

    def drag(self, at: Point) -> None:
        if hand := self.hand:
            was = hand.aim
            hand.drag(at)
            if hand.aim != was and (hand.aim.taken or was.taken):
                self._sketch_hand(hand)

    def release(self, at: Point) -> None:
        if self.hand:
            deed = self.hand.release(at)
            if deed == "aimed" and not self.manner.aim_then_shoot:
                self.fire()
            else:
                self._note(deed)

    def key(self, key: str, shift: bool) -> None:
        go = key in ("Enter", " ")
        if self.hand is None:
            if key == "Escape":
                self.skip()
            elif go and self.phase is Phase.OVER:
                self.on_deed("onward")
        elif go:
            self.fire()
        elif key == "Escape":
            self.hand.cancel()
            self.show_hand()
        else:
            self._note(self.hand.key(key, shift))

    def nudge(self, degrees: float = 0, power: float = 0) -> None:
        if self.hand:
            self.hand.nudge(degrees, power)
            self.show_hand()

    def fire(self) -> None:
        """Shoot as aimed. With no aim yet, show one first."""
        if self.hand and self.hand.aim.taken:
            self._shoot(self.hand.shot(self.game.physics))
            self.on_deed("shot")
        else:
            self.nudge()

    def _note(self, deed: str | None) -> None:
        if deed == "placed":
            self.on_deed(deed)
        self.show_hand()
