"""The questions that the page asks of whatever is on the board, with their usual answers."""

from __future__ import annotations

import datetime
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from carrom._equipment.physics import STANDARD, Physics, board_name
from carrom._equipment.seat import Seat
from carrom._game.commands import GoTo, Snapshot
from carrom._game.steps import Play, Rack, Step
from carrom._json import Data
from carrom._position.position import Position
from carrom._text import say
from carrom._ui.session.rulings import Entry, plays_on_board, ruling
from carrom._ui.session.sheets import Sheet
from carrom._ui.turns.playable import Playable
from carrom._values import Point
from carrom.coach._goals import can_go_on
from carrom.puzzles import Puzzle

if TYPE_CHECKING:
    from carrom._ui.session.session import Session


class Origin(Enum):
    """What opened an activity. A cell or a link opens it again after a reload."""

    PAGE = auto()
    LINK = auto()
    CELL = auto()


class Action(NamedTuple):
    """A button. It does something, or opens a sheet."""

    label: str
    act: Callable[[], object] | Sheet
    is_enabled: bool = True
    tooltip: str = ""


class Note(NamedTuple):
    """The line under the status."""

    text: str = ""
    is_error: bool = False


class Gesture(NamedTuple):
    """One to show, in the board's own points."""

    finger: tuple[Point, Point, Point]  # where it comes down, turns and lifts
    striker: tuple[Point, Point]  # from and to
    keys: str  # that do the same
    follows: bool = False  # the striker moves with the finger, and not when it lifts


@dataclass(frozen=True)
class Jump(GoTo):
    def run(self, now: Snapshot) -> Snapshot:
        return now._replace(step=self.step)  # as it was, whatever the sizes are now


class Activity(Playable):
    """Its words are plain text, about the step that is shown, which lags while pieces move."""

    kind: ClassVar[str]  # its name in the catalogue's [back]
    is_rehearsal = False  # shots can be tried in it, which is help wherever its position is in play
    closed_sheets = frozenset[Sheet]()
    origin = Origin.PAGE
    day: datetime.date | None = None  # whose puzzle it is a try at

    # What it says

    def headline(self, session: Session) -> str:
        raise NotImplementedError

    def entries(self, session: Session, reader: Seat | None) -> list[Entry]:
        """Beneath the headline. The `reader` is at the bottom of the screen, unless given."""
        shown = session.turns.shown
        if isinstance(shown, Rack) and shown.blocked:
            return [Entry(rest=say("ruling.blocked"))]
        if not (plays := plays_on_board(shown)):
            return [Entry(rest=say(shown.state.rules.summary))]
        return self._rulings(session, plays, reader or session.turns.viewer)

    def _rulings(self, session: Session, plays: list[Play], reader: Seat) -> list[Entry]:
        return [ruling(session.names, plays[0])]

    def facts(self, session: Session) -> str:
        """In the header."""
        state = session.turns.shown.state
        return session.names.score_line(state) if state.cards() else ""

    def note(self, session: Session) -> Note:
        return Note(self.board_line)

    @property
    def board_line(self) -> str:
        """Which board this is, unless it is the standard one."""
        board = self.log.tags.chosen_board
        if (name := board_name(board)) == "own":
            return say("boards.on_own")
        return "" if board == STANDARD else say("boards.on", name=say(f"boards.name.{name}"))

    @property
    def physics_asked(self) -> Physics:
        """What a cell or the lab has set, or else the standard. A chosen board is not passed on."""
        return STANDARD if self.log.physics == self.log.tags.chosen_board else self.log.physics

    def card(self, session: Session) -> str | None:
        """The name of one that lies over the board."""
        return None

    def stars(self, session: Session) -> int:
        """For what has just been done, over the board."""
        return 0

    def gesture(self, session: Session) -> Gesture | None:
        return None

    def is_face_to_face(self, session: Session) -> bool:
        """Whether somebody reads the screen from the north."""
        return False

    # What may be done

    def actions(self, session: Session) -> list[Action]:
        """Up to three, in the header."""
        return []

    def tools(self, session: Session) -> str:
        """The name of those in the action bar."""
        return "aim"

    def steps(self) -> list[Action]:
        """Four, for the tools named "steps"."""
        return []

    def main_action(self, session: Session) -> Action:
        if (person := session.turns.person) is None:
            following = None if self.is_scored else self.next_action(session)  # a game has a card
            return following or Action(say("button.shoot"), lambda: None, is_enabled=False)
        is_placing = person.turn.is_placing
        label = say("button.done" if is_placing else "button.shoot")
        return Action(label, person.confirm, bool(person.aiming or is_placing))

    def next_action(self, session: Session) -> Action | None:
        """What follows the end of a board, a puzzle or a task."""
        return None

    @property
    def can_undo(self) -> bool:
        return False

    @property
    def reviewable(self) -> Play | None:
        return self.last_play_by_a_person()

    def reportable(self, session: Session) -> list[Play]:
        """The strokes of the board that a report would be on."""
        return []

    def goal_at(self, step: Step) -> Puzzle | None:
        """Its puzzle, unless a cell has played on past that."""
        return self.puzzle if self.puzzle and can_go_on(step, self.puzzle) else None

    # Its life

    def turn_began(self, session: Session) -> None:
        """The pieces are at rest."""

    def record_progress(self, session: Session) -> None:
        """Called after every change, before storage is written."""

    def cost_of_help(self, position: Position) -> str:
        """Of advice on this position, or of trying shots on it. Nothing, if that is free."""
        return ""

    def note_help(self) -> None:
        """That cost has been accepted."""

    @property
    def progress(self) -> object:
        """What `stored` depends on, apart from the board."""
        return None

    @property
    def has_unsaved_work(self) -> bool:
        return False

    @property
    def cost_of_leaving(self) -> str:
        """Nothing, if nothing would be lost."""
        return say("ask.drop.text") if self.has_unsaved_work else ""

    def note_saved(self) -> None:
        """It has been saved as a file."""

    def stored(self) -> Data | None:
        """What `resuming` needs to bring it back after a reload, if it should come back."""
        return None
