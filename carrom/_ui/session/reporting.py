"""Works out the report on a board, a stroke at a time, and keeps the record of finished boards."""

import secrets
import time
import zlib
from dataclasses import replace

from carrom._bot.bot import LEVELS
from carrom._game.log import Change
from carrom._game.steps import Play
from carrom._ui.runtime.scheduler import Scheduler, Scope
from carrom._ui.session.navigator import Navigator
from carrom._ui.session.streaks import StreakCounter
from carrom._ui.storage.boards import BoardHistory, Finished
from carrom._ui.storage.browser import BrowserStorage
from carrom._ui.storage.stored import StoredDocument
from carrom.coach._appraisal import Appraisal, find_appraisal
from carrom.coach._report import Analysis, board_plays

_A_RUN = 3  # boards won, after which the next level is suggested


class Reporting:
    """A report that is on show goes first. A finished board is counted whatever is played next."""

    def __init__(
        self,
        scheduler: Scheduler,
        storage: BrowserStorage,
        navigator: Navigator,
        streaks: StreakCounter,
    ) -> None:
        self.record = StoredDocument(BoardHistory, storage)
        self.analysis: Analysis | None = None  # the one that was last on show, or counted
        self._scheduler, self._navigator, self._streaks = scheduler, navigator, streaks
        self._scope, self._is_on_show = Scope(scheduler), False
        self._uncounted: dict[Finished, Analysis] = {}
        navigator.local_game_changed.subscribe(self._changed)

    def analyse(self, wanted: Analysis) -> None:
        """It goes on from where it stopped, if this is the same board and seat."""
        known = (it for it in (*self._uncounted.values(), self.analysis) if it)
        self.analysis = next((it for it in known if _is_same(it, wanted)), wanted)
        self._is_on_show = True
        self._go_on()

    def stop(self) -> None:
        self._is_on_show = False
        self._go_on()

    def count_what_is_left(self) -> None:
        """The boards of this game that a reload came too soon for."""
        local = self._navigator.local_game
        waiting = [it for it in self.record.value.finished if not it.chances]
        for play in local.log.step.last_plays() if waiting and local.setup.level else ():
            if play.state.board_winner:
                name = self._name_of(play)
                for board in (it for it in waiting if it.id.startswith(name)):
                    self._count(board, play)

    def _count(self, board: Finished, last: Play) -> None:
        local = self._navigator.local_game
        self._uncounted[board] = Analysis.of(
            board_plays(last), local.setup.people[0], local.log.tags
        )
        self._go_on()

    def _go_on(self) -> None:
        self._scope.cancel()
        self._scope = Scope(self._scheduler)
        for board, analysis in list(self._uncounted.items()):
            if analysis.is_whole:
                del self._uncounted[board]
                self.analysis = self.analysis if self._is_on_show else analysis
                self._keep(
                    board._replace(chances=len(analysis.chances), taken=sum(analysis.chances))
                )
        due = [self.analysis] if self._is_on_show and self.analysis else []
        if first := next((it for it in (*due, *self._uncounted.values()) if not it.is_whole), None):
            work = find_appraisal(first.own[len(first.appraisals)])
            self._scope.run(work, lambda appraisal: self._add(first, appraisal))

    def _add(self, was: Analysis, appraisal: Appraisal) -> None:
        now = replace(was, appraisals=(*was.appraisals, appraisal))
        self.analysis = now if self.analysis is was else self.analysis
        self._uncounted = {board: now if it is was else it for board, it in self._uncounted.items()}
        self._go_on()

    def _name_of(self, last: Play) -> str:
        """A game that is opened twice from one file has one seed, so its shots are in the name."""
        shots = repr([play.move.shot for play in board_plays(last)]).encode()
        return f"{self._navigator.local_game.log.now.seed}-{last.board}-{zlib.crc32(shots):08x}-"

    def _changed(self, change: Change) -> None:
        """Only a board that counts for the streak is recorded."""
        local, play = self._navigator.local_game, change.play
        if play and play.state.board_winner and local.counts and (level := local.setup.level):
            (seat,) = local.setup.people
            won, now = play.state.board_winner is play.state.side_of(seat), time.time_ns() // 10**6
            board = Finished(self._name_of(play) + secrets.token_hex(3), now, level, won)
            self._keep(board)
            self._count(board, play)

    def _keep(self, board: Finished) -> None:
        self.record.change(lambda was: was.with_board(board))

    @property
    def next_level(self) -> str | None:
        """The one to suggest, after a run of wins against this."""
        local, levels = self._navigator.local_game, list(LEVELS)
        level = local.setup.level
        if (
            level in levels[:-1]
            and local.counts
            and self._streaks.stored.value.against(level).current >= _A_RUN
        ):
            return levels[levels.index(level) + 1]
        return None


def _is_same(one: Analysis, other: Analysis) -> bool:
    return (one.plays, one.seat, one.own) == (other.plays, other.seat, other.own)
