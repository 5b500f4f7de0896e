"""A room's game, as this page has it: a copy of the server's, which alone can change it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from carrom._equipment.physics import STANDARD
from carrom._equipment.seat import Seat
from carrom._equipment.shot import Stance
from carrom._game.commands import Command, Snapshot
from carrom._game.game import Game
from carrom._game.log import Sitting
from carrom._game.steps import Play
from carrom._json import Data
from carrom._rooms.protocol import (
    RoomView,
    SeatRequest,
    SeatView,
    command_data,
    game_from,
    stance_data,
    stance_from,
)
from carrom._rooms.room import is_under_way, tags_for
from carrom._text import say, sentences
from carrom._ui.runtime.scheduler import Scope
from carrom._ui.session.activities.base import Action, Note
from carrom._ui.session.activities.scored import ScoredGame
from carrom._ui.session.names import Names, marked
from carrom._ui.session.rulings import Entry
from carrom._ui.session.sheets import Sheet
from carrom._ui.turns.remote import RemoteController

if TYPE_CHECKING:
    from carrom._ui.session.session import Session

_STANCE_EVERY = 0.1  # seconds


@dataclass(frozen=True)
class _Adopt(Command):
    now: Snapshot

    def run(self, now: Snapshot) -> Snapshot:
        return self.now


class RoomGame(ScoredGame):
    """Until the server answers, its `view` has no code and the board is only a picture."""

    kind = "room"
    outlives_the_page = True
    game_sheet = Sheet.ROOM
    closed_sheets = frozenset({Sheet.GAME, Sheet.PRACTICE, Sheet.COACH, Sheet.SHARE, Sheet.EDIT})
    borrowed_physics = STANDARD

    def __init__(self, post: Callable[..., None], scope: Scope) -> None:
        super().__init__(Game())
        self.view = RoomView("", 0, dict.fromkeys(self.log.state.seats, SeatView()))
        self.scope, self._post, self._remote = scope, post, RemoteController()
        self.controllers = dict.fromkeys(Seat, self._remote)
        self.is_unanswered = False  # a command is on its way
        self.dismissed: set[str] = set()  # "seat", and the codes of rooms not followed to
        self._stance: Stance | None = None
        self._is_throttled = False

    @property
    def is_locked(self) -> bool:
        return bool(self.view.open_seats)

    @property
    def is_finished(self) -> bool:
        return self.log.state.match_winner is not None

    @property
    def is_under_way(self) -> bool:
        return is_under_way(self.log)

    @property
    def may_resign(self) -> bool:
        return bool(self.view.you) and not (self.is_locked or self.is_finished)

    @property
    def seats_on_offer(self) -> list[Seat]:
        """The open ones, and then those that can be asked for."""
        return self.view.open_seats + [seat for seat, who in self.view.seats.items() if who.is_away]

    @property
    def request(self) -> SeatRequest | None:
        """For a player the first to answer, and for anyone else their own."""
        return next((each for each in self.view.requests if self.view.you or each.is_yours), None)

    # What it says

    def names(self, session: Session) -> Names:
        """A finished game goes by those who played it. A person keeps a seat that a bot minds."""

        def sitter(seat: Seat, who: SeatView) -> Sitting:
            if self.is_finished and (last := self.log.tags.sitting(seat)):
                return last._replace(bot=None) if who.is_held and not who.is_new else last
            return Sitting(seat, 0, who.name, None if who.is_held else who.bot)

        sitters = {seat: sitter(seat, who) for seat, who in self.view.seats.items()}
        return Names(self.log, sitters, next(iter(self._our_seats), None))

    @property
    def _our_seats(self) -> list[Seat]:
        you = self.view.you
        return [you] if you and not self.view.seats[you].is_new else []

    def headline(self, session: Session) -> str:
        if not self.view.code:
            return say("room.entering")
        if self.is_locked and not session.turns.shown.state.match_winner:
            return say("room.waiting", count=len(self.view.open_seats))
        return super().headline(session)

    def entries(self, session: Session, reader: Seat | None) -> list[Entry]:
        if self.log.state.resigned or (self.is_locked and not self.view.you):
            return []
        if self.is_locked and not self.is_finished:
            return [Entry(rest=say("room.invite"))]
        return super().entries(session, reader)

    def note(self, session: Session) -> Note:
        """Who is away, or else who is watching."""
        view = self.view
        away = [
            session.names.about("room.stood_in" if who.bot else "room.away", seat)
            for seat, who in view.seats.items()
            if who.is_away
        ]
        if away or not view.code:
            return Note(sentences(away))
        line = say("room.watchers", count=view.watchers) if view.watchers else ""
        return Note(
            sentences(
                [self.board_line, line if view.you else say("room.you_watch", code=view.code)]
            )
        )

    def card(self, session: Session) -> str | None:
        view = self.view
        wanted = {
            "request": view.you and self.request,
            "seat": not view.you and self.seats_on_offer and "seat" not in self.dismissed,
            "moved": view.you and view.successor and view.successor not in self.dismissed,
        }
        due = (name for name in wanted if wanted[name])
        return next(due, super().card(session)) if view.code else None

    def call(self, session: Session) -> str:
        """For someone who has something else open over the room: why to come back."""
        if self.card(session) in ("request", "moved"):
            return say("room.call.question")
        is_on = self.view.code and not (self.is_locked or self.log.state.board_winner)
        return say("room.call.begun") if is_on and not self.is_finished else ""

    def reportable(self, session: Session) -> list[Play]:
        """Not of a board that is still being played."""
        plays = super().reportable(session)
        is_over = plays and (plays[-1].state.board_winner or self.is_finished)
        return plays if is_over else []

    def waiting_for(self, session: Session) -> str:
        lines = []
        for seat, who in self.view.seats.items():
            name = marked(who.name or say(f"seat.{seat.value}"), ())
            if who.is_open:
                lines.append(say("room.left", name=name))
            elif who.is_ready and seat is not self.view.you:
                lines.append(say("room.is_ready", name=name))
        return sentences(lines)

    def next_action(self, session: Session) -> Action | None:
        view, state = self.view, self.log.state
        if view.you:
            may_go_on = not view.seats[view.you].is_ready
        else:
            may_go_on = all(who.bot and not who.is_held for who in view.seats.values())
        if not may_go_on:
            label = say("button.waiting")
        elif self.is_finished:
            label = say("button.rematch")
        else:
            label = say("button.next_game" if state.winner else "button.next_board")
        return Action(label, session.rooms.ready, may_go_on and state.board_winner is not None)

    # To and from the server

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
            self._post("stance", revision=self.view.revision, **stance_data(stance))
            self.scope.later(_STANCE_EVERY, lambda: self._post_stance(stance), quiet=True)

    def show_stance(self, message: Data) -> None:
        if message["revision"] == self.view.revision:
            self._remote.show(stance_from(message))

    def update(self, message: Data) -> bool:
        """Take in the server's news. Says whether the turn must be set up afresh for it."""
        was = self.view.code, self.is_locked, self.people
        view, now = RoomView.from_data(message["view"]), game_from(message["game"], self.log.now)
        self.view, self.viewer, self.borrowed_physics = view, view.you or self.viewer, now.physics
        self.log.tags = tags_for(view.seats, view.sittings, now.physics)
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
