"""How a game stands at one moment, and how that changes. Everything here is pure."""

from dataclasses import dataclass, replace
from enum import Enum

from carrom._equipment.seat import SEATS, Seat, seat_after
from carrom._position.position import Position
from carrom.rules._ruleset import Ruleset
from carrom.rules._words import Ruling, Side, Situation, Winner, Word, swapped


class Team(Enum):
    """A side. FIRST is south's; in doubles, north is south's partner."""

    FIRST = "first"
    SECOND = "second"

    def __repr__(self) -> str:
        return f"Team.{self.name}"


class Colour(Word):
    WHITE = "white"
    BLACK = "black"


def rival(team: Team) -> Team:
    return Team.SECOND if team is Team.FIRST else Team.FIRST


@dataclass(frozen=True)
class Seating:
    """Who sits where: 2 seats face each other, 4 are two pairs of partners."""

    count: int

    @property
    def seats(self) -> tuple[Seat, ...]:
        return SEATS[:: 4 // self.count]

    def team(self, seat: Seat) -> Team:
        return list(Team)[self.seats.index(seat) % 2]

    def after(self, seat: Seat) -> Seat:
        return seat_after(seat, 4 // self.count)


@dataclass(frozen=True)
class Result:
    """A line of the score card."""

    winner: Team
    points: int


@dataclass(frozen=True, kw_only=True)
class State:
    rules: Ruleset | None  # None is practice
    seating: Seating
    position: Position
    seat: Seat
    situation: Situation | None  # as the side in `seat` sees it
    breaker: Seat  # of this board, who plays white
    opener: Seat  # who broke first in this game
    results: tuple[Result, ...] = ()  # this game's finished boards
    games: tuple[Team, ...] = ()  # who won the earlier games of this match
    board_winner: Team | None = None
    strokes: int = 0  # played on this board
    returned: tuple[int, ...] = ()  # the rows of `coins_of(position)` that have just come back

    @property
    def turn(self) -> Team:
        return self.seating.team(self.seat) if self.seat in self.seating.seats else Team.FIRST

    def colour_of(self, team: Team) -> Colour:
        return Colour.WHITE if team is self.seating.team(self.breaker) else Colour.BLACK

    @property
    def colour(self) -> Colour:
        return self.colour_of(self.turn)

    def score(self, team: Team) -> int:
        return sum(result.points for result in self.results if result.winner is team)

    @property
    def board_number(self) -> int:
        return len(self.results) + (self.board_winner is None)

    @property
    def out_of_boards(self) -> bool:
        limit = self.rules._boards_a_game if self.rules else None
        return limit is not None and len(self.results) >= limit

    @property
    def winner(self) -> Team | None:
        leader = max(Team, key=self.score)
        if self.rules is None or self.score(leader) == self.score(rival(leader)):
            return None
        return leader if self.score(leader) >= self.rules.target or self.out_of_boards else None

    def games_won(self, team: Team) -> int:
        return (*self.games, self.winner).count(team)

    @property
    def match_winner(self) -> Team | None:
        winner, rules = self.winner, self.rules
        return (
            winner if rules and winner and self.games_won(winner) >= rules._games_to_win else None
        )


def racked(state: State, rack: Position, breaker: Seat) -> State:
    """A fresh board in the same game."""
    assert state.rules is not None
    team = state.seating.team(breaker)
    situation = Situation(
        shooter=Side(score=state.score(team)),
        opponent=Side(score=state.score(rival(team))),
        break_tries=state.rules._break_tries,
    )
    opener = state.opener if state.results else breaker
    fresh = replace(state, board_winner=None, strokes=0, returned=(), opener=opener)
    return replace(fresh, position=rack, situation=situation, seat=breaker, breaker=breaker)


def scores_wiped(state: State) -> State:
    """The next game of the match, or the first of another, before its coins are racked."""
    assert state.winner is not None
    return replace(
        state, results=(), games=() if state.match_winner else (*state.games, state.winner)
    )


def ruled(state: State, ruling: Ruling, position: Position, returned: tuple[int, ...]) -> State:
    """The state after a stroke that was ruled so."""
    played = replace(
        state,
        position=position,
        situation=ruling.after,
        returned=returned,
        strokes=state.strokes + 1,
    )
    if ruling.winner is not None:
        winner = state.turn if ruling.winner == Winner.SHOOTER else rival(state.turn)
        results = (*state.results, Result(winner, ruling.points))
        return replace(played, board_winner=winner, results=results)
    if ruling.shoots_again:
        return played
    return replace(played, seat=state.seating.after(state.seat), situation=swapped(ruling.after))
