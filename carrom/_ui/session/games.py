"""Starting, leaving and taking back. Whatever would lose something asks first."""

from collections.abc import Callable

from carrom._equipment.physics import STANDARD
from carrom._game.commands import GoTo, NextBoard, RackAgain
from carrom._game.game import Game, log_of
from carrom._text import say, sentences
from carrom._ui.session.dialogs import Dialogs, Question
from carrom._ui.session.match import Assistance, Match, Unsaved, is_started, is_under_way
from carrom._ui.session.navigator import Navigator
from carrom._ui.session.options import Options
from carrom._ui.session.saving import Saving
from carrom._ui.session.setup import Setup


class Games:
    def __init__(
        self, navigator: Navigator, saving: Saving, options: Options, dialogs: Dialogs
    ) -> None:
        self._navigator, self._saving, self._options = navigator, saving, options
        self._dialogs, self._streaks = dialogs, saving.streaks

    def _ask(self, key: str, lines: list[str], act: Callable[[], object]) -> None:
        title, yes = say(f"ask.{key}.title"), say(f"ask.{key}.yes")
        self._dialogs.ask(Question(title, sentences(lines), yes, act))

    def new_board(self) -> None:
        """Go on to the next board; or, after asking, give this one up."""
        match = self._navigator.match
        if match.is_locked:
            return
        if match.log.state.match_winner:
            self.new_game(match.setup)
        elif match.log.state.board_winner:
            match.send(NextBoard())
        elif is_started(match.log):
            cost = self._streaks.cost_of_leaving(match.log if match.counts else None)
            text = "text" if match.log.state.rules.has_colours else "points_lost"
            self._ask("new_board", [say(f"ask.new_board.{text}"), cost], self._rack_again)
        else:
            self._rack_again()

    def _rack_again(self) -> None:
        match = self._navigator.match
        state, first = match.log.state, match.setup.first_breaker(self._options.settings.breaker)
        self._streaks.forfeit(match.log if match.counts else None)
        match.send(RackAgain(state.breaker if state.results or state.games else first))

    def new_game(self, setup: Setup, then: Callable[[], object] = lambda: None) -> None:
        game = setup.new_game(self._options.settings.breaker, self._navigator.physics)
        self._saving.when_fresh(lambda: self._leave_for(game, setup, "new_game", [], then))

    def open_game(self, game: Game, then: Callable[[], object]) -> None:
        log, setup = log_of(game), Setup.of(log_of(game))
        log.tags = log.tags.with_help(log.step.board, Assistance.FILE)  # it may have been edited
        warnings = [say("ask.open.text")] if setup.level and not log.state.board_winner else []
        self._saving.when_fresh(lambda: self._leave_for(game, setup, "open", warnings, then))

    def _leave_for(
        self, game: Game, setup: Setup, key: str, warnings: list[str], then: Callable[[], object]
    ) -> None:
        unsaved = None
        if setup.is_custom or game.physics != STANDARD:
            unsaved = Unsaved.SET_UP if setup.is_custom else Unsaved.ALTERED
        match, saved = self._navigator.match, self._saving.saved
        replaced = None if unsaved else saved.load()

        def play() -> None:
            if not unsaved:
                saved.claim()
                self._streaks.forfeit(replaced)
            self._navigator.back_to_game()
            self._navigator.replace_match(Match(game, setup, unsaved))
            self._saving.save()
            then()

        lines = []
        if replaced and is_under_way(replaced):
            lines.append(say("ask.saved_game_lost" if match.unsaved else "ask.score_lost"))
            lines.append(self._streaks.cost_of_leaving(replaced))
        elif match.unsaved is not Unsaved.ELSEWHERE and is_under_way(match.log):
            lines.append(say("ask.score_lost"))
        if lines or warnings:
            self._ask(key, lines + warnings, play)
        else:
            play()

    def with_help(self, kind: Assistance, act: Callable[[], object]) -> None:
        """Do something that helps on the match's board, which then leaves the streak."""
        match = self._navigator.match

        def accept() -> None:
            self._saving.note_help(kind)
            act()

        if match.log.state.board_winner:
            act()
        elif match.is_locked:  # the other tab would never know
            self._dialogs.warn(say("elsewhere.first"))
        elif match.may_count:
            self._ask(kind, [say("ask.not_counted")], accept)
        else:
            accept()

    @property
    def can_undo(self) -> bool:
        match = self._navigator.match
        is_in_play = self._navigator.current is match and not match.is_locked
        return is_in_play and match.last_play_by_a_person() is not None

    def undo(self) -> None:
        """Take back a person's last stroke, with the bots' answers to it."""
        match = self._navigator.match
        if not self.can_undo or (play := match.last_play_by_a_person()) is None:
            return

        def take_back() -> None:
            self._saving.note_help(Assistance.UNDO, play.board)
            match.send(GoTo(play.previous))
            self._dialogs.confirm(say("done.undo"))

        if play.board != match.log.step.board or match.log.state.board_winner:
            stands = say("ask.last_board.streak") if match.setup.level and not match.unsaved else ""
            self._ask("last_board", [say("ask.last_board.text"), stands], take_back)
        else:
            self.with_help(Assistance.UNDO, take_back)
