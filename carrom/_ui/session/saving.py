"""Keeps the match and the browser's saved game in step, and settles which tab plays it."""

from collections.abc import Callable
from dataclasses import replace

from carrom._equipment.physics import STANDARD
from carrom._game.commands import SetPhysics
from carrom._game.game import game_on
from carrom._game.log import Change, GameLog
from carrom._text import say
from carrom._ui.session.dialogs import Dialogs, Question
from carrom._ui.session.match import Assistance, Match, Unsaved, is_under_way
from carrom._ui.session.navigator import Navigator
from carrom._ui.session.options import Options
from carrom._ui.session.request import Request
from carrom._ui.session.setup import Setup
from carrom._ui.session.streaks import StreakCounter
from carrom._ui.storage.browser import BrowserStorage, Health
from carrom._ui.storage.saved_game import SavedGame


class Saving:
    def __init__(self, storage: BrowserStorage, navigator: Navigator, dialogs: Dialogs) -> None:
        self.saved = SavedGame(storage)
        self.streaks = StreakCounter(storage, self.saved)
        self._storage = storage
        self._navigator, self._dialogs = navigator, dialogs
        self._waiting: Callable[[], None] | None = None  # for a fresh report
        self._asked: tuple[Request, Options] | None = None  # by the cell, until that is done
        self._is_deferred = False  # the saved game is not taken up until somebody goes to it
        navigator.match_changed.subscribe(self._changed)

    def save(self) -> None:
        match = self._navigator.match
        if match.unsaved is None:
            # Altered physics that no stroke has used is not the game's.
            self.saved.save(GameLog(match.log.now._replace(physics=STANDARD), match.log.tags))

    def note_help(self, kind: Assistance, board: int | None = None) -> None:
        log = self._navigator.match.log
        log.tags = log.tags.with_help(log.step.board if board is None else board, kind)
        self.save()

    def _changed(self, change: Change) -> None:
        match = self._navigator.match
        if change.after.step is change.before.step:
            return
        match.sign()  # another app may have been given the same game
        if change.sender is not match:
            self._dialogs.answer(False)  # it was about a game that is no more
        if match.unsaved in (None, Unsaved.ELSEWHERE):
            if match.log.physics != STANDARD:
                match.unsaved = Unsaved.ALTERED
            elif change.sender is not match:
                match.unsaved = Unsaved.CHANGED
        self.save()
        if change.play and match.log.state.board_winner and match.counts:
            self.streaks.finish(match.log)
        self._storage.flush()

    # Which game to begin with, and which tab has it

    def open(self, request: Request, options: Options) -> None:
        """The browser has reported. Take up the saved game, if it is free and wanted."""
        if self._navigator.match.unsaved:
            self.saved.load()
            return
        self._asked = request, options
        self._is_deferred = not request.is_for_the_game
        self._begin(may_claim=not (self._is_deferred or self.saved.is_in_use_elsewhere))

    def _begin(self, may_claim: bool) -> None:
        """With the saved game, unless the cell asked for another."""
        assert self._asked is not None
        (request, options), match, saved = self._asked, self._navigator.match, self.saved.load()
        physics, breaker = match.log.physics, options.settings.breaker
        setup = replace(Setup.of(saved) if saved else match.setup, **request.setup)
        under_way = saved is not None and is_under_way(saved)
        unsaved = None if may_claim else Unsaved.ELSEWHERE
        if saved and setup == Setup.of(saved) and (under_way or "breaker" not in options.asked):
            game, step = game_on(saved), saved.step
            if saved.apply(SetPhysics(physics)).after.step is not step:
                unsaved = Unsaved.ALTERED
        else:
            # A cell may hold the game that was made before the page opened.
            suits = setup == match.setup and breaker == options.asked.get("breaker", "me")
            is_fresh = not match.log.step.index
            game = match.game if suits and is_fresh else setup.new_game(breaker, physics)
            if under_way:
                unsaved = Unsaved.SET_UP
        if unsaved is None:
            self.saved.claim()
        if unsaved is not Unsaved.ELSEWHERE:
            self._asked = None
        self._navigator.replace_match(Match(game, setup, unsaved))

    def reported(self) -> None:
        match = self._navigator.match
        if not self.saved.is_mine:
            if match.unsaved is None:
                self._asked, match.unsaved = None, Unsaved.ELSEWHERE
                self._navigator.replace_match(match)
            self._dialogs.answer(False)  # the saved game may no longer be as it said
        waiting, self._waiting = self._waiting, None
        if waiting:
            waiting()

    def take_up_if_free(self) -> None:
        """Once a cell's practice or puzzle is left for the game."""

        def take_up() -> None:
            is_waiting = not self._navigator.aside and self._navigator.match.is_locked
            if is_waiting and not self.saved.is_in_use_elsewhere:
                self._take_over()
                if (notice := self._dialogs.notice) and notice.is_error:
                    self._dialogs.warn(notice.text)  # the player has not moved on, so it stays

        if self._is_deferred and self._navigator.current is self._navigator.match:
            self._is_deferred = False
            self.when_fresh(take_up)

    def when_fresh(self, act: Callable[[], None]) -> None:
        """Do this once we know what another tab may have saved."""
        if self.saved.is_mine or self._storage.health is Health.BLOCKED:
            act()
        else:
            self._waiting = act
            self._storage.read()

    def resume(self) -> None:
        """Play the saved game here. A cell's game that is under way is not left unasked."""
        match = self._navigator.match
        if match.is_locked or not is_under_way(match.log):
            self.when_fresh(self._take_over)
        else:
            title, text, yes = say("ask.resume.title"), say("ask.score_lost"), say("ask.resume.yes")
            self._dialogs.ask(Question(title, text, yes, lambda: self.when_fresh(self._take_over)))

    def _take_over(self) -> None:
        self._dialogs.answer(False)
        self._navigator.back_to_game()
        match = self._navigator.match
        if self._asked and match.is_locked:
            self._begin(may_claim=True)
            return
        self._asked, saved = None, self.saved.load()
        self.saved.claim()
        if saved:
            self._navigator.replace_match(Match(game_on(saved), Setup.of(saved), None))
        elif match.is_locked:
            self._navigator.replace_match(Match(match.game, match.setup, None))
