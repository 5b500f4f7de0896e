"""A room's game, as this page has it: a copy of the server's, which alone can change it."""

from collections.abc import Callable
from dataclasses import dataclass

from carrom._equipment.physics import STANDARD
from carrom._equipment.seat import Seat
from carrom._game.commands import Command, Snapshot
from carrom._game.game import Game
from carrom._json import Data
from carrom._rooms.protocol import RoomView, SeatView, Stance, command_data, game_from
from carrom._rooms.room import tags_for
from carrom._ui.runtime.scheduler import Scope
from carrom._ui.turns.activity import Activity
from carrom._ui.turns.remote import RemoteController

_STANCE_EVERY = 0.1  # seconds


@dataclass(frozen=True)
class _Adopt(Command):
    now: Snapshot

    def run(self, now: Snapshot) -> Snapshot:
        return self.now


class RoomGame(Activity):
    """Until the server answers, its `view` has no code and the board is only a picture."""

    places_returned_coins = True
    borrowed_physics = STANDARD

    def __init__(self, post: Callable[..., None], scope: Scope) -> None:
        super().__init__(Game())
        self.view = RoomView("", 0, dict.fromkeys(self.log.state.seats, SeatView()), None, None, 0)
        self.scope, self._post, self._remote = scope, post, RemoteController()
        self.controllers = dict.fromkeys(Seat, self._remote)
        self.is_unanswered = False  # a command is on its way
        self._stance: Stance | None = None
        self._is_throttled = False

    @property
    def is_locked(self) -> bool:
        return bool(self.view.open_seats or self.view.resigned)

    @property
    def is_finished(self) -> bool:
        return bool(self.view.resigned or self.log.state.match_winner)

    @property
    def is_under_way(self) -> bool:
        return self.log.step.plays > 0 and not self.is_finished

    def send(self, command: Command) -> None:
        if not self.is_unanswered:
            self.is_unanswered = True
            self._post("play", revision=self.view.revision, **command_data(command))

    def take_stance(self, stance: Stance) -> None:
        if stance != self._stance:
            self._stance = stance
            if not self._is_throttled:
                self._post_stance(None)

    def _post_stance(self, last: Stance | None) -> None:
        stance = self._stance
        self._is_throttled = stance is not None and stance != last
        if stance and self._is_throttled:
            self._post("stance", revision=self.view.revision, **stance.data())
            self.scope.later(_STANCE_EVERY, lambda: self._post_stance(stance), quiet=True)

    def show_stance(self, message: Data) -> None:
        if message["revision"] == self.view.revision:
            self._remote.show(Stance.from_data(message))

    def update(self, message: Data) -> bool:
        """Take in the server's news. Says whether the turn must be set up afresh for it."""
        was = self.view.code, self.is_locked, self.people
        view, now = RoomView.from_data(message["view"]), game_from(message["game"], self.log.now)
        self.view, self.viewer = view, view.you or self.viewer
        self.log.tags = tags_for({seat: who.bot for seat, who in view.seats.items()})
        own = view.you if view.you and not view.seats[view.you].bot else None
        self.controllers = {seat: self._remote for seat in Seat if seat is not own}
        if now.step is self.log.step:
            return (view.code, self.is_locked, self.people) != was
        self.is_unanswered, self._stance, self._remote.stance = False, None, None
        if was[0]:
            self.log.apply(_Adopt(now), sender=self)
        else:
            self.log.now = now  # what was played before we came is not shown again
        return not was[0]
