"""A board to oneself."""

from __future__ import annotations

import secrets
from typing import TYPE_CHECKING

from carrom import _json
from carrom._equipment.physics import Physics
from carrom._equipment.seat import Seat
from carrom._game.commands import GoTo
from carrom._game.game import Game, log_of
from carrom._game.log import GameLog
from carrom._game.steps import Arrangement, Play, Step
from carrom._json import Data
from carrom._position.position import Position
from carrom._position.space import nudged_apart
from carrom._text import say
from carrom._ui.session.activities.base import Action, Activity, Origin
from carrom._ui.session.rulings import Entry, ruling
from carrom._ui.session.sheets import Sheet

if TYPE_CHECKING:
    from carrom._ui.session.session import Session

SCATTERED = Position(white=[(0.22, 0.2), (-0.12, 0.08)], black=[(-0.25, 0.24)], queen=(0, 0))
_MOST_STORED = 60  # steps; of a longer practice, a reload keeps only the position


def practice_game(position: Position, physics: Physics, seat: Seat = Seat.SOUTH) -> Game:
    game = Game(None, position=nudged_apart(position, physics), physics=physics)
    if seat is not Seat.SOUTH:
        game.seat = seat
    return game


def practice_like(log: GameLog, position: Position, seat: Seat = Seat.SOUTH) -> Game:
    """On the same board as that game."""
    game = practice_game(position, log.physics, seat)
    log_of(game).tags = log_of(game).tags._replace(chosen_board=log.tags.chosen_board)
    return game


def last_arrangement(log: GameLog) -> Step | None:
    return next((step for step in log.step.backwards() if isinstance(step, Arrangement)), None)


class Practice(Activity):
    """Alone at the board, with coins that can be dragged."""

    kind = "practice"
    coins_movable = is_rehearsal = True

    def __init__(self, game: Game, origin: Origin = Origin.PAGE, *, is_saved: bool = True) -> None:
        super().__init__(game)
        self.origin, self.borrowed_physics = origin, game.physics
        self.id = secrets.token_hex(4)  # tells it from another tab's, in storage
        self._saved_at = last_arrangement(self.log) if is_saved else None

    @property
    def has_unsaved_work(self) -> bool:
        saved, last = self._saved_at, last_arrangement(self.log)
        return not (saved and last) or saved.state.position != last.state.position

    def note_saved(self) -> None:
        self._saved_at = last_arrangement(self.log)

    def stored(self) -> Data | None:
        if self.origin is Origin.CELL or (self.origin is Origin.LINK and not self.has_unsaved_work):
            return None
        log, game = self.log, self.game
        if log.step.index > _MOST_STORED:
            game = practice_like(log, log.state.position, log.state.seat)
        data = {"game": _json.parse(game.to_json()), "forecast": self.forecast}
        return {"kind": self.kind, "id": self.id, "arranged": self.has_unsaved_work} | data

    def headline(self, session: Session) -> str:
        return say(f"status.practice.{session.turns.shown.state.seat.value}")

    def entries(self, session: Session, reader: Seat | None) -> list[Entry]:
        person, shown = session.turns.person, session.turns.shown
        if person and not person.aiming:
            return [Entry(lead=say("status.baseline_blocked"), rest=say("status.unblock"))]
        if isinstance(shown, Play):
            return [ruling(session.names, shown)]
        return [Entry(rest=say("status.drag"))]

    def actions(self, session: Session) -> list[Action]:
        has_shot = self.log.step.plays > 0
        return [
            Action(say("button.retry"), lambda: self._retry(session), has_shot),
            Action(say("button.watch"), Sheet.WATCH, has_shot),
            Action(say("button.edit"), Sheet.EDIT),
        ]

    def _retry(self, session: Session) -> None:
        if (play := self.last_play_by_a_person()) is None:
            return

        def take_back() -> None:
            self.send(GoTo(play.previous))

        if self.log.state.position == play.state.position:
            take_back()
        else:
            session.dialogs.ask("retry", [say("ask.retry.text")], take_back)
