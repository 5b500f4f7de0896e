"""A game of carrom, stroke by stroke."""

import copy
import secrets
from collections.abc import Callable, Mapping
from dataclasses import replace
from types import MappingProxyType
from typing import Self

import numpy as np

from carrom._engine.simulate import simulate
from carrom._equipment.physics import STANDARD, Physics
from carrom._equipment.seat import Seat
from carrom._equipment.shot import Shot
from carrom._game import placing, record, umpire
from carrom._game.state import Colour, Seating, State, Team, racked, scores_wiped
from carrom._game.steps import Arrangement, Move, Play, Rack, Step, played
from carrom._picture.pieces import Piece, plain_pieces
from carrom._picture.svg import board_svg
from carrom._position.position import Position, describe, pieces_of
from carrom._position.room import check_fit, nudged_apart
from carrom._values import Point, brief, instance, number, one_of, point, whole
from carrom.rules import CASUAL
from carrom.rules._ruleset import Ruleset
from carrom.rules._words import Queen, Ruling, Situation

BLOCKED = "the coins left the striker no place, so the board is racked again"


class Game:
    """A game between two sides, or with `rules=None` a board to practise on.

    `seed` fixes the racks and tosses. `breaker` is the seat that breaks first, or "toss". A
    `position` starts with south to shoot white; if it has no queen, say who she is `covered_by`.
    """

    def __init__(
        self,
        rules: Ruleset | None = CASUAL,
        *,
        physics: Physics = STANDARD,
        seed: int | None = None,
        seats: int = 2,
        breaker: Seat | str = Seat.SOUTH,
        position: Position | None = None,
        covered_by: Team | None = None,
    ) -> None:
        if rules is not None and not isinstance(rules, Ruleset):
            raise ValueError(f"rules must come from carrom.rules, or be None; not {brief(rules)}")
        self._physics = instance("physics", physics, Physics)
        self._seed = secrets.randbits(32) if seed is None else whole("seed", seed)
        self._steps: list[Step] = []
        self._helped: frozenset[int] = frozenset()  # boards that had help, by `_board_key`
        self._watchers: list[Callable[[], None]] = []

        seating = Seating(one_of("seats", seats, (2, 4)))
        one_of("breaker", breaker, (*seating.seats, "toss"))
        queen = _COVERED[one_of("covered_by", covered_by, _COVERED)]
        self._players = dict.fromkeys(seating.seats, record.PERSON)  # who sits where, in the app
        blank = record.blank_state(rules, seating)
        if position is None and covered_by is not None:
            raise ValueError("covered_by goes with a position")
        if position is None and rules is not None:
            self._rack(blank, breaker)
        elif breaker is not Seat.SOUTH:
            raise ValueError("practice and a set position begin with south to shoot, not a breaker")
        else:
            position = self._new_rack() if position is None else position
            check_fit(instance("position", position, Position), physics)
            state = (
                umpire.set_up(blank, position, queen)
                if rules
                else replace(blank, position=position)
            )
            if rules and not umpire.free_stretches(state, physics):
                raise ValueError("the coins leave the striker no place on south's baseline")
            self._steps.append(Arrangement(state))

    # How it stands

    @property
    def _state(self) -> State:
        return self._steps[-1].state

    @property
    def rules(self) -> Ruleset | None:
        """The rules in force; None in practice."""
        return self._state.rules

    @property
    def physics(self) -> Physics:
        """The constants for the next stroke. Setting larger sizes nudges the coins apart."""
        return self._physics

    @physics.setter
    def physics(self, physics: Physics) -> None:
        position = nudged_apart(self.position, instance("physics", physics, Physics))
        self._physics = physics
        if position is not self.position:
            self._steps.append(Arrangement(replace(self._state, position=position)))
        self._unblock()
        self._announce()

    @property
    def position(self) -> Position:
        """Where the coins lie. In practice it can be set."""
        return self._state.position

    @position.setter
    def position(self, position: Position) -> None:
        self._require_practice("position")
        check_fit(instance("position", position, Position), self._physics)
        self._arrange(replace(self._state, position=position))

    @property
    def seat(self) -> Seat:
        """Who shoots next. In practice it can be set."""
        return self._state.seat

    @seat.setter
    def seat(self, seat: Seat) -> None:
        self._require_practice("seat")
        self._arrange(replace(self._state, seat=instance("seat", seat, Seat)))

    @property
    def turn(self) -> Team:
        """The side that shoots next."""
        return self._state.turn

    @property
    def colour(self) -> Colour:
        """The shooter's colour: "white" or "black"."""
        return self._state.colour

    @property
    def situation(self) -> Situation | None:
        """The board as the judge sees it, from the shooter's side; None in practice."""
        return self._state.situation

    @property
    def scores(self) -> Mapping[Team, int]:
        """Each side's points in this game."""
        return MappingProxyType({team: self._state.score(team) for team in Team})

    @property
    def board_winner(self) -> Team | None:
        """Who won this board, once it is over."""
        return self._state.board_winner

    @property
    def winner(self) -> Team | None:
        """Who won this game, once it is over."""
        return self._state.winner

    @property
    def match_winner(self) -> Team | None:
        """Who won the match: the best of three games under ICF, otherwise one game."""
        return self._state.match_winner

    @property
    def history(self) -> tuple[Move, ...]:
        """Every stroke so far, on all boards."""
        return tuple(step.move for step in self._steps if isinstance(step, Play))

    @property
    def returned(self) -> tuple[Piece, ...]:
        """The coins that the last stroke put back, as (kind, centre). The queen is not listed."""
        pieces = pieces_of(self.position)
        return tuple(pieces[row] for row in placing.returned_coins(self._state))

    # Playing

    def check(self, shot: Shot) -> None:
        """Raise IllegalShot unless this shot can be played now."""
        umpire.check_shot(self._state, shot, self._physics)

    def shoot(self, shot: Shot) -> Ruling | None:
        """Play a shot, put back what comes back, and return the ruling (None in practice)."""
        self.check(shot)
        state, physics = self._state, self._physics
        stroke = simulate(state.position, shot, physics, state.seat)
        after, verdict = stroke.after, None
        if state.rules is not None and state.situation is not None:
            touched = np.array([stroke.touched])
            (tally,) = umpire.tallies(state.position, state.colour, stroke.pocketed[None], touched)
            fell = umpire.facts(tally)
            ruling = state.rules.judge(state.situation, fell)
            after, verdict = umpire.put_back(state, ruling, after, physics), (fell, ruling)
        step = played(state, shot, physics, after, verdict)
        vars(step.move)["stroke"] = stroke  # saves playing it again
        self._steps.append(step)
        ruling_given = step.move.ruling
        if self._unblock() and ruling_given:
            ruling_given = replace(ruling_given, reason=f"{ruling_given.reason[:-1]}; {BLOCKED}.")
        self._announce()
        return ruling_given

    def place(self, index: int, spot: Point) -> None:
        """Under ICF, move one of the `returned` coins to another legal spot."""
        self._require_placing("returned coins are put back by the game, and cannot be moved")
        if not (rows := placing.returned_coins(self._state)):
            raise ValueError("no coin has just come back")
        row, spot = rows[whole("index", index, 0, len(rows) - 1)], point("spot", spot)
        if why := placing.why_not(self.position, row, spot, self._physics):
            raise ValueError(why)
        self._arrange(replace(self._state, position=placing.moved(self.position, row, spot)))

    def turn_rack(self, degrees: float) -> None:
        """Under ICF, turn the rack anticlockwise before the break."""
        self._require_placing("the rack cannot be turned")
        if not self._may_turn_rack:
            raise ValueError("the rack can be turned only before the first try at the break")
        position = placing.turned(self.position, number("degrees", degrees))
        self._arrange(replace(self._state, position=position))

    def undo(self) -> None:
        """Take back the last stroke, and whatever followed it."""
        plays = [index for index, step in enumerate(self._steps) if isinstance(step, Play)]
        if not plays:
            raise ValueError("there is no stroke to take back")
        del self._steps[plays[-1] :]
        self._note_help()
        self.physics = self._physics  # the sizes may have grown since

    def next_board(self) -> None:
        """Rack the next board, once this one is over. The break passes on."""
        state = self._state
        if state.board_winner is None:
            raise ValueError("this board is not over yet")
        if state.winner is not None:
            raise ValueError("this game is over; call next_game() for another")
        tied = state.out_of_boards
        self._rack(state, "toss" if tied else state.seating.after(state.breaker))
        self._announce()

    def next_game(self) -> None:
        """Begin the next game, once this one is over. The other side breaks first."""
        state = self._state
        if state.winner is None:
            raise ValueError("this game is not over yet")
        back_to_first = len(state.games) == 1 and state.match_winner is None
        seats = state.seating.seats
        opener = seats[(seats.index(state.opener) + (-1 if back_to_first else 1)) % len(seats)]
        self._rack(scores_wiped(state), opener)
        self._announce()

    # Saving

    def to_json(self) -> str:
        """The whole game as text, for `from_json`."""
        return record.write(
            record.Record(self._seed, self._physics, self._steps, self._helped, self._players)
        )

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """Open what `to_json` wrote. Anything else raises a ValueError that says what is wrong."""
        game = cls.__new__(cls)
        game._seed, game._physics, game._steps, game._helped, game._players = record.read(text)
        game._watchers = []
        return game

    def __copy__(self) -> Self:
        twin = type(self).__new__(type(self))
        vars(twin).update(vars(self), _steps=list(self._steps), _watchers=[])
        return twin

    def __deepcopy__(self, memo: object) -> Self:
        return copy.copy(self)  # the steps are immutable

    def __repr__(self) -> str:
        if self.rules is None:
            return f"<Game: practice, {self.seat.value} to shoot>"
        score = "–".join(str(points) for points in self.scores.values())
        now = "over" if self.board_winner else f"with {self.seat.value} to shoot {self.colour}"
        return f"<Game: {self.rules!r}, {score}, board {self._state.board_number} {now}>"

    def _repr_svg_(self) -> str:
        shapes = plain_pieces(pieces_of(self.position), self._physics)
        return board_svg(shapes, self._physics, describe(self.position))

    # Private

    @property
    def _board_key(self) -> int:
        """How many racks came after the first step, which tells this board from the others."""
        return sum(isinstance(step, Rack) for step in self._steps[1:])

    @property
    def _may_turn_rack(self) -> bool:
        state = self._state
        return bool(state.situation and state.situation.break_tries and not state.strokes)

    def _note_help(self) -> None:
        self._helped |= {self._board_key}

    def _finish_placing(self, position: Position) -> None:
        """One side has placed the coins that were its to place."""
        done = placing.next_to_place(self._state)
        left = tuple(row for row in self._state.returned if row not in done)
        self._arrange(replace(self._state, position=position, returned=left))

    def _rack_again(self, breaker: Seat | str) -> None:
        """Give up this board, and start it afresh."""
        self._rack(self._state, breaker)
        self._announce()

    def _luck(self) -> np.random.Generator:
        return np.random.default_rng([self._seed, len(self._steps)])

    def _new_rack(self) -> Position:
        return Position.rack(int(self._luck().integers(2**32)), self._physics)

    def _rack(self, state: State, breaker: Seat | str, blocked: bool = False) -> None:
        """Rack for this breaker, or for the winner of a "toss"."""
        seat = (
            breaker if isinstance(breaker, Seat) else state.seating.seats[self._luck().integers(2)]
        )
        self._steps.append(Rack(racked(state, self._new_rack(), seat), blocked))

    def _unblock(self) -> bool:
        """Rack again if the shooter has nowhere to put the striker. Returns whether it did."""
        state = self._state
        if not state.rules or state.board_winner or umpire.free_stretches(state, self._physics):
            return False
        self._rack(state, state.breaker, blocked=True)
        return True

    def _arrange(self, state: State) -> None:
        if len(self._steps) > 1 and isinstance(self._steps[-1], Arrangement):
            self._steps.pop()  # only the last of a run matters
        self._steps.append(Arrangement(state))
        self._announce()

    def _require_practice(self, name: str) -> None:
        if self.rules is not None:
            raise AttributeError(f"{name} can be set only in practice, that is Game(rules=None)")

    def _require_placing(self, otherwise: str) -> None:
        if self.rules is None or not self.rules._placed_by_hand:
            raise ValueError(f"under these rules {otherwise}")

    def _announce(self) -> None:
        for watcher in list(self._watchers):
            watcher()


_COVERED = {None: Queen.ON_BOARD, Team.FIRST: Queen.SHOOTER, Team.SECOND: Queen.OPPONENT}
