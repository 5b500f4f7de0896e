"""What the flow of turns needs to know of an activity."""

from collections.abc import Mapping

from carrom._equipment.physics import Physics
from carrom._equipment.seat import Seat
from carrom._equipment.shot import Shot, Stance
from carrom._game.commands import Command
from carrom._game.game import Game, log_of
from carrom._game.steps import Play
from carrom._pictures.shapes import Shape
from carrom._ui.turns.turn import Controller
from carrom.puzzles import Puzzle


class Playable:
    """A game and how it may be played. A seat with no controller is a person's, at this device."""

    is_scored = False  # a game in earnest, with a scoreboard and no way back
    coins_movable = False
    is_pinned = False  # the striker stays where it is
    held_angle: float | None = None  # which every forward aim takes
    places_returned_coins = False
    forecast = False
    guide: str | None = None  # its own style of aim guide, whatever the setting
    rate = 1.0  # under 1 is slow motion
    puzzle: Puzzle | None = None  # the coach's goal
    viewer: Seat | None = Seat.SOUTH  # who is at the bottom; None to follow the people
    borrowed_physics: Physics | None = None  # its own, which the others are not to take on

    def __init__(self, game: Game, controllers: Mapping[Seat, Controller] | None = None) -> None:
        self.game, self.log = game, log_of(game)
        self.controllers = controllers or {}
        self.offsets = dict.fromkeys(Seat, 0.0)  # where each seat last put the striker

    @property
    def is_locked(self) -> bool:
        """Whether nobody may shoot."""
        return False

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.log.state.seats if seat not in self.controllers]

    @property
    def is_shared(self) -> bool:
        """Whether several people sit round the screen."""
        return False

    def last_play_by_a_person(self) -> Play | None:
        if not self.people:
            return None
        plays = self.log.step.last_plays()
        return next((play for play in plays if play.move.seat not in self.controllers), None)

    def marks(self, shot: Shot | None) -> list[Shape]:
        """What is drawn on the board while the pieces are at rest, and this shot is aimed."""
        return []

    def take_stance(self, stance: Stance) -> None:
        """The person here has moved the striker or the aim."""

    def send(self, command: Command) -> None:
        """A command from the page. Any other change to the log is a cell's."""
        self.log.apply(command, sender=self)
