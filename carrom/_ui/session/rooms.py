"""Making, entering and leaving rooms. The browser's saved game waits beneath, untouched."""

import secrets
from collections.abc import Callable
from dataclasses import replace

from carrom._equipment.seat import Seat
from carrom._game.log import PERSON
from carrom._json import Data
from carrom._rooms.connection import Connection, Endpoint
from carrom._rooms.limits import Refusal, checked_code, checked_name
from carrom._rooms.protocol import HERE, OPEN, SeatView
from carrom._text import say
from carrom._ui.runtime.scheduler import Scheduler, Scope
from carrom._ui.session.dialogs import Dialogs, Question
from carrom._ui.session.navigator import Navigator
from carrom._ui.session.room_game import RoomGame
from carrom._ui.session.setup import Setup
from carrom._ui.storage.browser import BrowserStorage
from carrom._ui.storage.documents import Player
from carrom._ui.storage.stored import StoredDocument
from carrom._ui.turns.controller import Phase, TurnController
from carrom.links._format import OWN_SERVER

_SILENCE = 12  # seconds; a page in view reports every four


class Rooms:
    def __init__(
        self,
        scheduler: Scheduler,
        storage: BrowserStorage,
        turns: TurnController,
        navigator: Navigator,
        dialogs: Dialogs,
    ) -> None:
        self.endpoint = Endpoint.from_environment()  # None where there are no rooms
        self.player = StoredDocument(Player, storage)
        self._scheduler, self._storage, self._turns = scheduler, storage, turns
        self._navigator, self._dialogs = navigator, dialogs
        self._connection = self.endpoint and Connection(self.endpoint, self._received)
        self._silence, self._is_present = Scope(scheduler), True

    @property
    def game(self) -> RoomGame | None:
        current = self._navigator.current
        return current if isinstance(current, RoomGame) else None

    @property
    def code_in_address(self) -> str:
        return self._storage.whereabouts.asked("room") if self.endpoint else ""

    @property
    def public_home(self) -> str | None:
        """Where another device finds the game, or None if none can."""
        whereabouts = self._storage.whereabouts
        if whereabouts.is_loopback:
            return self.endpoint.public_url if self.endpoint else None
        return whereabouts.home

    @property
    def home(self) -> str:
        """Where a link should lead."""
        return self.public_home or self._storage.whereabouts.home or OWN_SERVER

    # In and out

    def make(self, setup: Setup, then: Callable[[], object]) -> None:
        """The first person's seat is ours. Each other person needs a device of their own."""
        ours = next(iter(setup.people), None)
        seats = [
            HERE if seat is ours else OPEN if who == PERSON else who
            for seat, who in setup.seats.items()
        ]

        def make() -> None:
            rules, name = setup.rules, self.player.value.name
            self._open("make", rules=rules.name, target=rules.target, seats=seats, name=name)
            then()

        self.leave(then=make)

    def enter(self, typed: str) -> None:
        """By its code, or its whole link."""
        try:
            self._open("enter", code=checked_code(typed.rpartition("room=")[2]))
        except Refusal as refusal:
            self._dialogs.warn(str(refusal))

    def _open(self, kind: str, **fields: object) -> None:
        fresh = secrets.token_urlsafe(24)
        self.player.change(lambda player: replace(player, key=player.key or fresh))
        self._navigator.back_to_game()
        self._navigator.open(RoomGame(self._post, Scope(self._scheduler)))
        self._post(kind, key=self.player.value.key, **fields)
        self.note_presence(True)

    def leave(self, then: Callable[[], object]) -> None:
        def leave() -> None:
            if self.game:
                self._post("leave")
                self._close()
            then()

        if (game := self.game) and game.view.you and game.is_under_way:
            self._ask("leave", "lose" if len(game.view.seats) == 2 else "bot_goes_on", leave)
        else:
            leave()

    def _close(self) -> None:
        if game := self.game:
            game.scope.cancel()
            self._dialogs.answer(False)
            self._navigator.back_to_game()

    def note_presence(self, is_present: bool) -> None:
        """A kernel outlives its page by a minute, so its being there proves nothing."""
        self._silence.cancel()
        if self.game and is_present:
            self._silence = self.game.scope.child()
            self._silence.later(_SILENCE, lambda: self.note_presence(False))
        if self.game and is_present != self._is_present:
            self._is_present = is_present
            self._post("presence", present=is_present)

    # In a room

    def sit(self, seat: Seat, typed: str) -> None:
        if self.rename(typed):
            self._post("sit", seat=seat.value, name=self.player.value.name)

    def rename(self, typed: str) -> bool:
        try:
            name = checked_name(typed)
        except Refusal as refusal:
            self._dialogs.warn(str(refusal))
            return False
        self._dialogs.dismiss()
        self.player.change(lambda player: replace(player, name=name))
        if self.game and self.game.view.you:
            self._post("rename", name=name)
        return True

    def seat_bot(self, seat: Seat, level: str | None) -> None:
        self._post("seat_bot", seat=seat.value, bot=level)

    def stand_in(self, seat: Seat, name: str) -> None:
        title, text, yes = (
            say(f"ask.stand_in.{part}", name=name) for part in ("title", "text", "yes")
        )
        self._dialogs.ask(
            Question(title, text, yes, lambda: self._post("stand_in", seat=seat.value))
        )

    def ready(self) -> None:
        self._follow_up("ready")

    def resign(self) -> None:
        if game := self.game:
            cost = "lose" if len(game.log.state.sides) == 2 else "bot_goes_on"
            self._ask("resign", cost, lambda: self._follow_up("resign"))

    def _follow_up(self, kind: str) -> None:
        if self.game:
            self._post(kind, revision=self.game.view.revision)

    def _ask(self, key: str, cost: str, act: Callable[[], object]) -> None:
        title, yes = say(f"ask.{key}.title"), say(f"ask.{key}.yes")
        self._dialogs.ask(Question(title, say(f"ask.room.{cost}"), yes, act))

    # The server

    def _post(self, kind: str, **fields: object) -> None:
        if self._connection:
            self._connection.send({"type": kind, **fields})

    def _received(self, message: Data) -> None:
        self._scheduler.guarded(self._handle, quiet=message["type"] == "stance")(message)

    def _handle(self, message: Data) -> None:
        game, kind = self.game, message["type"]
        if kind == "lost":
            self._is_present = True  # as a new connection will be
        if game is None:
            return
        if kind == "stance":
            game.show_stance(message)
        elif kind == "room":
            if game.view.code or "record" in message["game"]:  # else it is of a room that we left
                self._update(game, message)
        elif kind == "refused" and game.view.code:
            self._dialogs.warn(message["text"])
            if game.is_unanswered:
                game.is_unanswered = False
                self._turns.settle()
        else:
            self._close()
            self._dialogs.warn(message.get("text") or say("room.lost"))

    def _update(self, game: RoomGame, message: Data) -> None:
        was = game.view
        if game.update(message) and self._turns.phase is not Phase.MOVING:
            self._turns.show(game)
        if (code := game.view.code) != was.code:
            self.player.change(lambda player: replace(player, last_room=code))
        for seat, who in was.seats.items():
            if who.is_held and seat is not was.you and _is_a_bot_s(game.view.seats[seat]):
                name = who.name or say(f"seat.{seat.value}")
                self._dialogs.confirm(say("room.gave_up", name=name))


def _is_a_bot_s(seat: SeatView) -> bool:
    return seat.bot is not None and not seat.is_held
