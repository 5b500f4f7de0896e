"""One room: who sits where, and the game. Each change checks itself, and gives a new room."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from carrom._equipment.seat import Seat
from carrom._game import placing
from carrom._game.commands import (
    Command,
    FinishPlacing,
    MoveReturnedCoin,
    NextBoard,
    Snapshot,
)
from carrom._game.game import Game, log_of
from carrom._game.log import PERSON, GameLog, Tags
from carrom._rooms import limits
from carrom._rooms.limits import Refusal
from carrom.rules._base import State
from carrom.rules._ruleset import ruleset_of

STAND_IN = "medium"


class Occupant(NamedTuple):
    """With neither a `key` nor a `bot` the seat is open, and the name is that of whoever left."""

    name: str = ""
    key: str = ""  # a digest of the secret that the person's browser keeps
    bot: str | None = None
    is_ready: bool = False


def actor(state: State) -> Seat:
    """Who places the coins that came back, or else who shoots."""
    return placing.placer(state) or state.seat


def tags_for(bots: Mapping[Seat, str | None]) -> Tags:
    return Tags({seat: bot or PERSON for seat, bot in bots.items()}, {})


@dataclass(frozen=True)
class Room:
    code: str
    seats: Mapping[Seat, Occupant]
    now: Snapshot
    revision: int = 0  # counts the changes to the game
    resigned: Seat | None = None

    @property
    def log(self) -> GameLog:
        return GameLog(self.now, tags_for({seat: who.bot for seat, who in self.seats.items()}))

    @property
    def is_full(self) -> bool:
        return all(who.key or who.bot for who in self.seats.values())

    @property
    def is_finished(self) -> bool:
        return bool(self.resigned or self.now.state.match_winner)

    @property
    def is_under_way(self) -> bool:
        return self.now.step.plays > 0 and not self.is_finished

    @property
    def to_act(self) -> Seat | None:
        is_paused = self.resigned or self.now.state.board_winner or not self.is_full
        return None if is_paused else actor(self.now.state)

    @property
    def hours_kept(self) -> int:
        return limits.HOURS_KEPT if self.revision else limits.HOURS_KEPT_UNPLAYED

    def seat_of(self, key: str) -> Seat | None:
        return next((seat for seat, who in self.seats.items() if who.key == key), None)

    def seating(self, seat: Seat, who: Occupant) -> Self:
        return replace(self, seats={**self.seats, seat: who})

    def _moved_to(self, now: Snapshot) -> Self:
        return replace(self, now=now, revision=self.revision + 1)

    # Seats

    def sit(self, seat: Seat, key: str, name: str) -> Self:
        if self.seats[seat].key or self.seats[seat].bot:
            raise Refusal("seat_taken")
        was = self.seat_of(key)
        room = self.seating(was, Occupant()) if was else self
        return room.seating(seat, Occupant(key=key)).rename(seat, name).for_a_newcomer()

    def rename(self, seat: Seat, name: str) -> Self:
        others = (who for other, who in self.seats.items() if other is not seat and who.key)
        if name and name.casefold() in (who.name.casefold() for who in others):
            raise Refusal("name_taken")
        return self.seating(seat, self.seats[seat]._replace(name=name))

    def for_a_newcomer(self) -> Self:
        """Who would otherwise be given the last player's result."""
        return self._next() if self.is_finished else self

    def seat_bot(self, seat: Seat, level: str | None) -> Self:
        """None opens the seat."""
        if self.seats[seat].key:
            raise Refusal("seat_taken")
        if self.is_under_way:
            raise Refusal("under_way")
        return self.seating(seat, Occupant(bot=level)).for_a_newcomer()

    def with_stand_in(self, seat: Seat, level: str | None) -> Self:
        return self.seating(seat, self.seats[seat]._replace(bot=level)).resumed_if_ready()

    def leave(self, seat: Seat) -> Self:
        """A game of two is lost by it. In a larger one the others play on, with a bot."""
        if self.is_under_way and len(self.seats) > 2:
            return self.seating(seat, Occupant(bot=STAND_IN)).resumed_if_ready()
        room = self.resign(seat) if self.is_under_way else self
        return room.seating(seat, Occupant(self.seats[seat].name)).resumed_if_ready()

    # The game

    def play(self, seat: Seat, command: Command) -> Self:
        if seat is not self.to_act:
            raise Refusal("out_of_turn")
        if self.now.step.index >= limits.MOST_STEPS:
            raise Refusal("long_game", most=limits.MOST_STEPS)
        state = self.now.state
        rows = placing.next_to_place(state)
        if isinstance(command, MoveReturnedCoin | FinishPlacing) != bool(rows):
            raise Refusal("out_of_turn")
        if isinstance(command, MoveReturnedCoin):
            own = [placing.returned_coins(state).index(row) for row in rows]
            if command.index not in own:
                raise Refusal("out_of_turn")
        try:
            return self._moved_to(command.run(self.now))
        except ValueError as error:
            raise Refusal("illegal", why=error) from None

    def resign(self, seat: Seat) -> Self:
        if self.is_finished or not self.is_full:
            raise Refusal("late")
        if len(self.now.state.sides) > 2:
            return self.seating(seat, Occupant(bot=STAND_IN))
        return replace(self._moved_to(self.now).with_nobody_ready(), resigned=seat)

    def ready(self, seat: Seat | None) -> Self:
        """For the next board or a rematch. A watcher may ask only where no person plays."""
        if not (self.resigned or self.now.state.board_winner):
            raise Refusal("late")
        if seat is not None:
            return self.seating(seat, self.seats[seat]._replace(is_ready=True)).resumed_if_ready()
        if not all(who.bot for who in self.seats.values()):
            raise Refusal("not_seated")
        return self._next()

    def resumed_if_ready(self) -> Self:
        people = [who for who in self.seats.values() if who.key and not who.bot]
        return self._next() if people and all(who.is_ready for who in people) else self

    def _next(self) -> Self:
        if not self.is_finished:
            return self._moved_to(NextBoard().run(self.now)).with_nobody_ready()
        *_, first = self.now.step.backwards()
        seats = list(self.seats)
        breaker = seats[(seats.index(first.state.seat) + 1) % len(seats)]
        game = Game(ruleset_of(first.state.rules), seats=len(seats), breaker=breaker)
        return replace(self._moved_to(log_of(game).now).with_nobody_ready(), resigned=None)

    def with_nobody_ready(self) -> Self:
        seats = {seat: who._replace(is_ready=False) for seat, who in self.seats.items()}
        return replace(self, seats=seats)
