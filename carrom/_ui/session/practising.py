"""Opens practice, puzzles, drills and the tutorial, and knows how they have gone."""

import secrets

from carrom._ui.session.activities.drill import DrillTry
from carrom._ui.session.activities.practice import SCATTERED, Practice, practice_like
from carrom._ui.session.activities.puzzle import DailyTry, PuzzleTry
from carrom._ui.session.activities.tutorial import Tutorial
from carrom._ui.session.gate import Gate
from carrom._ui.session.navigator import Navigator
from carrom._ui.storage.browser import BrowserStorage
from carrom._ui.storage.documents import Puzzles
from carrom._ui.storage.stored import StoredDocument
from carrom._ui.turns.controller import TurnController
from carrom.puzzles import Puzzle
from carrom.puzzles._drills import Drill
from carrom.puzzles._kinds import ShotKind


class Practising:
    def __init__(
        self, storage: BrowserStorage, turns: TurnController, navigator: Navigator, gate: Gate
    ) -> None:
        self.puzzles = StoredDocument(Puzzles, storage)
        self._storage, self._turns, self._navigator, self._gate = storage, turns, navigator, gate

    def alone(self) -> None:
        log = self._navigator.local_game.log.copy()
        log.now = log.now._replace(physics=log.tags.physics(self._navigator.physics))
        self._gate.open(Practice(practice_like(log, SCATTERED)))

    def this_position(self) -> None:
        state, log = self._turns.shown.state, self._navigator.current.log
        practice = Practice(practice_like(log, state.position, state.seat))
        practice.viewer = self._turns.viewer
        self._gate.open(practice)

    def puzzle(self, puzzle: Puzzle) -> None:
        self._gate.open(PuzzleTry(puzzle, self._navigator.physics))

    def daily(self) -> None:
        self._gate.open(DailyTry(self._storage.page_info.today, self._navigator.physics))

    def drill(self, kind: ShotKind) -> None:
        replaced = [it for it in self._navigator.aside[-1:] if isinstance(it, DrillTry)]
        self._gate.ask_to_leave(
            replaced, lambda: self.go_on_with(Drill(kind, secrets.randbits(32)))
        )

    def go_on_with(self, drill: Drill) -> None:
        self._gate.open(DrillTry(drill, self._navigator.physics))

    def tutorial(self) -> None:
        self._gate.open(Tutorial())
