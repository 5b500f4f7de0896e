"""Makes the parts of a visit, and joins them to the browser's storage and to each other."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from carrom._equipment.seat import Seat
from carrom._game.commands import GoTo
from carrom._game.game import log_of
from carrom._game.steps import Play
from carrom._json import in_plain_words
from carrom._signal import Signal
from carrom._text import say
from carrom._ui.runtime.scheduler import Scheduler
from carrom._ui.session.activities.base import Origin
from carrom._ui.session.activities.local_game import LocalGame, Unsaved
from carrom._ui.session.activities.practice import Practice, practice_game
from carrom._ui.session.activities.puzzle import PuzzleTry
from carrom._ui.session.activities.replay import Replay
from carrom._ui.session.activities.scored import ScoredGame
from carrom._ui.session.coaching import Coaching
from carrom._ui.session.days import Days
from carrom._ui.session.dialogs import Dialogs
from carrom._ui.session.games import Games
from carrom._ui.session.gate import Gate
from carrom._ui.session.linked import Linked
from carrom._ui.session.names import Names
from carrom._ui.session.navigator import Navigator
from carrom._ui.session.options import Options
from carrom._ui.session.practising import Practising
from carrom._ui.session.reporting import Reporting
from carrom._ui.session.request import Request
from carrom._ui.session.resuming import Resuming
from carrom._ui.session.rooms import Rooms
from carrom._ui.session.saving import Claim, Saving
from carrom._ui.session.setup import Setup
from carrom._ui.session.sheets import Sheet
from carrom._ui.storage.browser import BrowserStorage, Health
from carrom._ui.storage.saved_game import SavedGame
from carrom._ui.storage.stored import StoredDocument
from carrom._ui.turns.aiming import is_backwards
from carrom._ui.turns.bot import BotController
from carrom._ui.turns.controller import Phase, TurnController
from carrom._ui.turns.own_bot import OwnBot
from carrom._ui.turns.person import PersonTurn
from carrom._ui.turns.view import BoardView
from carrom.coach._report import Analysis


class Session:
    def __init__(
        self, view: BoardView, scheduler: Scheduler, storage: BrowserStorage, request: Request
    ) -> None:
        local = _first_game(request)
        self.storage, self._request, self.is_in_a_page = storage, request, request.is_in_a_page
        self.dialogs = dialogs = Dialogs(scheduler)
        self.turns = turns = TurnController(view, scheduler, local)
        self.navigator = navigator = Navigator(scheduler, turns, local)
        self.options = Options(storage, turns, request.settings, scheduler.locale)
        self.saving = Saving(storage, navigator, dialogs)
        self.days = Days(storage)
        self.gate = gate = Gate(navigator, self.saving, self.days, dialogs)
        self.games = Games(navigator, self.saving, self.options, dialogs, gate)
        self.coaching = Coaching(scheduler, turns, navigator, gate)
        self.practising = Practising(storage, turns, navigator, gate)
        self.rooms = Rooms(scheduler, storage, turns, navigator, dialogs, gate)
        self.linked = Linked(storage, turns, navigator, dialogs, gate)
        self.resuming = Resuming(storage, navigator)
        self.reporting = Reporting(scheduler, storage, navigator, self.saving.streaks)
        self.copying: Signal[str, str] = Signal()  # what it is, and its text
        self.sheet_wanted: Signal[Sheet] = Signal()
        self._is_open = self._is_shown = False
        self._damage_told: set[str] = set()
        self._person: PersonTurn | None = None  # when last idle
        self._call = ""  # likewise

        dialogs.asking.subscribe(turns.hold)
        turns.began.subscribe(lambda: navigator.current.turn_began(self))
        turns.confirmed_end.subscribe(self._confirmed_end)
        view.appeared.subscribe(self._appeared)
        storage.reported.subscribe(self._reported)
        storage.worsened.subscribe(lambda health: dialogs.warn(say(f"storage.{health}")))
        scheduler.failed.subscribe(self._recover)
        scheduler.idle.subscribe(self._idle)

        if request.position:
            navigator.open(Practice(practice_game(request.position, request.physics), Origin.CELL))
        elif request.puzzle:
            navigator.open(PuzzleTry(request.puzzle, request.physics, Origin.CELL))
        elif request.game and request.game is not local.game:
            navigator.open(Practice(request.game, Origin.CELL))

    @property
    def scored(self) -> ScoredGame:
        """The game whose players the page names."""
        return self.rooms.game or self.navigator.local_game

    @property
    def names(self) -> Names:
        return self.scored.names(self)

    @property
    def call_from_the_room(self) -> str:
        """While something else is open over the room."""
        game = self.rooms.game
        return game.call(self) if game and game is not self.navigator.current else ""

    def allows(self, sheet: Sheet) -> bool:
        """A room's limits hold for whatever is open over it."""
        if self.is_in_a_page and sheet not in (Sheet.EDIT, Sheet.WATCH):
            return False
        if sheet is Sheet.REPORT:
            return bool(self.navigator.current.reportable(self))
        return sheet not in self.scored.closed_sheets | self.navigator.current.closed_sheets and (
            sheet is not Sheet.EDIT or self.navigator.current.coins_movable
        )

    @property
    def own_bots(self) -> dict[Seat, OwnBot]:
        """Those of the local game that come from a cell."""
        bots = self.navigator.local_game.controllers.items()
        players = {seat: bot.player for seat, bot in bots if isinstance(bot, BotController)}
        return {seat: player for seat, player in players.items() if isinstance(player, OwnBot)}

    @property
    def slow_bot(self) -> OwnBot | None:
        return next((bot for bot in self.own_bots.values() if bot.stop), None)

    def report_on(self, plays: Sequence[Play], seat: Seat) -> None:
        tags, is_a_person = self.navigator.current.log.tags, self.names.sitters[seat].bot is None
        self.reporting.analyse(Analysis.of(plays, seat, tags, is_a_person=is_a_person))

    def replay(self) -> None:
        if self.navigator.local_game.log.step.plays:
            self.gate.open(Replay(self.navigator.local_game, self.turns.viewer))

    def start_again(self) -> None:
        """A lesson's game goes back to the position that the lesson set."""
        game = self.navigator.local_game
        *_, first = game.log.step.backwards()
        game.send(GoTo(first))

    def new_board(self) -> None:
        """Not before the end of a board has been seen."""
        if self.turns.phase is Phase.MOVING and self.navigator.local_game.log.state.board_winner:
            self.turns.skip()
        else:
            self.games.new_board()

    @property
    def damaged(self) -> list[SavedGame | StoredDocument[Any]]:
        """What is stored, and cannot be read."""
        parts: list[SavedGame | StoredDocument[Any]] = [self.saving.saved, self.options.stored]
        parts += [
            self.saving.streaks.stored,
            self.practising.puzzles,
            self.resuming.stored,
            self.rooms.player,
            self.days.stored,
            self.reporting.record,
        ]
        return [part for part in parts if part.damage]

    def discard_damaged(self) -> None:
        def discard() -> None:
            for part in self.damaged:
                part.discard()
            self.saving.save()
            self.dialogs.confirm(say("done.discard"))

        self.dialogs.ask("discard", [say("ask.discard.text")], discard, is_about_the_save=True)

    def _appeared(self) -> None:
        self._is_shown = True
        self._open_if_ready()

    def _reported(self) -> None:
        self.options.apply()
        if self._is_open:
            self.saving.reported()
            self._follow_link()
        self._open_if_ready()

    def _open_if_ready(self) -> None:
        """A page with no board takes no shot, enters no room, and leaves the saved game alone."""
        if self._is_open or not self._is_shown or self.storage.health is Health.UNKNOWN:
            return
        self._is_open = True
        try:
            code = "" if self.is_in_a_page else self.rooms.code_in_address
            request = replace(self._request, is_linked=bool(code or self.linked.fragment))
            self.saving.open(request, self.options)
            is_plain = self._request.is_for_the_game and not request.setup
            if is_plain and self.saving.claim is not Claim.SET_ASIDE:
                self.resuming.resume(everything=not self.linked.fragment)
            self.reporting.count_what_is_left()
            if code:
                self.rooms.enter(code)
        finally:
            self.turns.open()
        self._follow_link()

    def _follow_link(self) -> None:
        if self._request.is_for_the_game and self.allows(Sheet.PRACTICE):
            self.linked.open_if_new()
        elif self.rooms.game:
            self.linked.refuse_if_new()

    def _confirmed_end(self) -> None:
        action = self.navigator.current.next_action(self)
        if action and action.is_enabled:
            if isinstance(action.act, Sheet):
                self.sheet_wanted.emit(action.act)
            else:
                action.act()

    def _idle(self) -> None:
        self._note_first_steps()
        was, self._call = self._call, self.call_from_the_room
        if self._call and self._call != was:
            self.dialogs.confirm(self._call)
        for part in self.damaged:
            if part.damage and part.name not in self._damage_told:
                self._damage_told.add(part.name)
                self.dialogs.warn(
                    say(f"storage.damaged.{part.name}", why=in_plain_words(part.damage))
                )
        for activity in self.navigator.aside:
            activity.record_progress(self)
        if self._is_open:
            self.resuming.keep()
        self.linked.forget_if_left()
        if not self.navigator.aside:
            self.saving.take_up()
        self.storage.flush()

    def _note_first_steps(self) -> None:
        """The first-time tips go once they have been followed."""
        person, self._person = self._person, self.turns.person
        settings, play = self.options.settings, self.turns.in_motion
        if person and person.has_placed and not settings.has_placed:
            self.options.choose(has_placed=True)
        is_theirs = person and play and play.previous is person.turn.log.step
        if is_theirs and play and not (settings.has_shot or is_backwards(play.move.shot.angle)):
            self.options.choose(has_shot=True)

    def _recover(self, error: Exception) -> None:
        self.dialogs.warn(say("error.unexpected", kind=type(error).__name__, error=error))
        self.turns.recover()


def _first_game(request: Request) -> LocalGame:
    """What is there before the browser has said what it has saved."""
    if request.game and request.game.rules:
        setup = replace(Setup.of(log_of(request.game)), **request.setup)
        return LocalGame(request.game, setup, Unsaved.SET_UP)
    setup = Setup(**request.setup)
    game = setup.new_game(request.settings.get("breaker", "me"), request.physics)
    return LocalGame(
        game, setup, Unsaved.SET_UP if setup.is_custom or request.is_in_a_page else None
    )
