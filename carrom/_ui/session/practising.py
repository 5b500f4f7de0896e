"""Opens practice and puzzles, and keeps in the browser what should outlive the page."""

from itertools import takewhile

from carrom._equipment.seat import Seat
from carrom._game.reading import position_from
from carrom._game.writing import position_data
from carrom._ui.session.activities import SCATTERED, Practice, PuzzleTry, practice_game
from carrom._ui.session.games import Games
from carrom._ui.session.match import Assistance
from carrom._ui.session.navigator import Navigator
from carrom._ui.storage.browser import BrowserStorage
from carrom._ui.storage.documents import OpenPractice, Puzzles
from carrom._ui.storage.stored import StoredDocument
from carrom._ui.turns.controller import TurnController
from carrom.puzzles import Puzzle


class Practising:
    def __init__(
        self, storage: BrowserStorage, turns: TurnController, navigator: Navigator, games: Games
    ) -> None:
        self.puzzles = StoredDocument(Puzzles, storage)
        self.open_practice = StoredDocument(OpenPractice, storage)
        self._turns, self._navigator, self._games = turns, navigator, games
        self._kept: tuple[object, ...] = ()  # what was last stored of a practice

    def alone(self) -> None:
        game = practice_game(SCATTERED, self._navigator.physics)
        self._navigator.open(Practice(game, kept=True))

    def this_position(self) -> None:
        """Open the position on show in practice. If it is the match's own, that is help."""
        navigator, state = self._navigator, self._turns.shown.state
        game = practice_game(state.position, navigator.current.log.physics, state.seat)
        practice = Practice(game, kept=True)
        practice.viewer = self._turns.viewer
        if navigator.match.stands_at(state.position):
            self._games.with_help(Assistance.PRACTICE, lambda: navigator.open(practice))
        else:
            navigator.open(practice)

    def puzzle(self, puzzle: Puzzle) -> None:
        self._navigator.open(PuzzleTry(puzzle, self._navigator.physics))

    def resume(self) -> None:
        """Open the practice that was on show when a page last went."""
        stored = self.open_practice.value
        if stored.position is not None:
            position, seat = position_from(stored.position), Seat(stored.seat)
            practice = Practice(practice_game(position, self._navigator.physics, seat), kept=True)
            practice.forecast = stored.forecast
            self._navigator.open(practice)

    def keep(self) -> None:
        """Store whatever has changed."""
        current, aside = self._navigator.current, self._navigator.aside
        if type(current) is PuzzleTry and not self.puzzles.value.has(current.puzzle):
            is_earned = current.attempt(current.log.step).solved and current.is_fair
            if is_earned:
                self.puzzles.change(lambda progress: progress.with_solved(current.puzzle))

        since_a_puzzle = takewhile(lambda each: not isinstance(each, PuzzleTry), reversed(aside))
        practice = next((a for a in since_a_puzzle if isinstance(a, Practice) and a.kept), None)
        now = (practice.log.step, practice.forecast) if practice else ()
        if now != self._kept:
            self._kept, document = now, _document(practice)
            self.open_practice.change(lambda _: document)


def _document(practice: Practice | None) -> OpenPractice:
    if practice is None:
        return OpenPractice()
    state = practice.log.state
    return OpenPractice(position_data(state.position), state.seat.value, practice.forecast)
