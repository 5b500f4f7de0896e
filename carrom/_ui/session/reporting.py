"""Works out the report on a board, a stroke at a time, and keeps the record of finished boards."""

import time
from dataclasses import replace

from carrom._bot.bot import LEVELS
from carrom._equipment.seat import Seat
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
    def __init__(
        self,
        scheduler: Scheduler,
        storage: BrowserStorage,
        navigator: Navigator,
        streaks: StreakCounter,
    ) -> None:
        self.record = StoredDocument(BoardHistory, storage)
        self.analysis: Analysis | None = None
        self._scheduler, self._navigator, self._streaks = scheduler, navigator, streaks
        self._scope = Scope(scheduler)
        navigator.local_game_changed.subscribe(self._changed)

    def analyse(self, plays: list[Play], seat: Seat) -> None:
        """It goes on from where it stopped, if this is the same board and seat."""
        if self.analysis is None or (list(self.analysis.plays), self.analysis.seat) != (
            plays,
            seat,
        ):
            self.analysis = Analysis(tuple(plays), seat)
        self.stop()
        self._scope = Scope(self._scheduler)
        self._go_on(self.analysis)

    def stop(self) -> None:
        self._scope.cancel()

    def _go_on(self, analysis: Analysis) -> None:
        def add(appraisal: Appraisal) -> None:
            self._go_on(replace(analysis, appraisals=(*analysis.appraisals, appraisal)))

        self.analysis = analysis
        if not analysis.is_whole:
            self._scope.run(find_appraisal(analysis.own[len(analysis.appraisals)]), add)
        elif board := self._recorded(analysis):
            self._keep(board._replace(chances=len(analysis.chances), taken=sum(analysis.chances)))

    def _id_of(self, play: Play) -> str:
        return f"{self._navigator.local_game.log.now.seed}-{play.board}"

    def _recorded(self, analysis: Analysis) -> Finished | None:
        local, last = self._navigator.local_game, analysis.plays[-1]
        if [analysis.seat] != local.setup.people or last not in local.log.step.last_plays():
            return None
        found = (it for it in self.record.value.finished if it.id == self._id_of(last))
        return next(found, None) if last.state.board_winner else None

    def _changed(self, change: Change) -> None:
        """Only a board that counts for the streak is recorded."""
        local, play = self._navigator.local_game, change.play
        if play and play.state.board_winner and local.counts and (level := local.setup.level):
            (seat,) = local.setup.people
            won = play.state.board_winner is play.state.side_of(seat)
            self._keep(Finished(self._id_of(play), time.time_ns() // 10**6, level, won))
            self.analyse(board_plays(play), seat)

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
