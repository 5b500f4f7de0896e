"""What can be asked of a game. Each command checks itself, and gives the game as it then stands."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from carrom._engine.simulate import simulate
from carrom._equipment.physics import Physics
from carrom._equipment.seat import Seat
from carrom._equipment.shot import Shot
from carrom._game import placing, umpire
from carrom._game.steps import Arrangement, Rack, Resignation, Step, played
from carrom._position.position import Position
from carrom._position.space import check_fit, nudged_apart
from carrom._values import BadValue, Point, instance, number, point, set_frozen, whole
from carrom.rules._base import State


class Snapshot(NamedTuple):
    """All that decides how a game goes on."""

    seed: int
    physics: Physics  # for the next stroke
    step: Step

    @property
    def state(self) -> State:
        return self.step.state

    def arranged(self, state: State) -> "Snapshot":
        step: Step = self.step
        if isinstance(step, Arrangement) and step.previous:
            step = step.previous  # only the last of a run matters
        return self._replace(step=Arrangement(step, state))

    def racked(self, breaker: Seat | None, blocked: bool = False) -> "Snapshot":
        state = racked(self.state, breaker, self.physics, self.seed, self.step.index + 1)
        return self._replace(step=Rack(self.step, state, blocked))

    def unblocked(self) -> "Snapshot":
        """Racked again, if the shooter has nowhere to put the striker."""
        if umpire.is_blocked(self.state, self.physics):
            return self.racked(self.state.breaker, blocked=True)
        return self


def new_rack(physics: Physics, seed: int, index: int) -> Position:
    return Position.rack(int(np.random.default_rng([seed, index]).integers(2**32)), physics)


def racked(state: State, breaker: Seat | None, physics: Physics, seed: int, index: int) -> State:
    """A fresh board for this breaker, or with None for the winner of a toss."""
    seat = breaker or state.seats[np.random.default_rng([seed, index]).integers(len(state.sides))]
    return state.racked(new_rack(physics, seed, index), seat)


class Command(ABC):
    @abstractmethod
    def run(self, now: Snapshot) -> Snapshot: ...


@dataclass(frozen=True)
class Shoot(Command):
    shot: Shot

    def run(self, now: Snapshot) -> Snapshot:
        state, physics = now.state, now.physics
        umpire.check_shot(state, self.shot, physics)
        stroke = simulate(state.position, self.shot, physics, state.seat)
        judgement = state.judge(umpire.facts_of(stroke, state.colour))
        after = umpire.put_back(state.after_stroke(judgement), stroke.after, physics)
        step = played(now.step, self.shot, physics, judgement, after)
        set_frozen(step.move, _stroke=stroke)  # saves playing it again
        return now._replace(step=step).unblocked()


@dataclass(frozen=True)
class MoveReturnedCoin(Command):
    index: int  # among those that have just come back
    spot: Point

    def run(self, now: Snapshot) -> Snapshot:
        state = now.state
        _require_placing(state, "returned coins are put back by the game, and cannot be moved")
        if not (rows := placing.returned_coins(state)):
            raise BadValue("no coin has just come back")
        row, spot = rows[whole("index", self.index, 0, len(rows) - 1)], point("spot", self.spot)
        placing.check_place(state.position, row, spot, now.physics)
        return now.arranged(replace(state, position=placing.moved(state.position, row, spot)))


@dataclass(frozen=True)
class FinishPlacing(Command):
    """The placer is done, after moving the coins to these `spots` if any are given."""

    spots: tuple[Point, ...] = ()

    def run(self, now: Snapshot) -> Snapshot:
        rows, position = placing.next_to_place(now.state), now.state.position
        for row, spot in zip(rows, self.spots, strict=False):
            if (moved := placing.moved(position, row, spot)) != position:
                placing.check_place(position, row, spot, now.physics)
                position = moved
        left = tuple(row for row in now.state.returned if row not in rows)
        return now.arranged(replace(now.state, position=position, returned=left))


@dataclass(frozen=True)
class TurnRack(Command):
    degrees: float

    def run(self, now: Snapshot) -> Snapshot:
        _require_placing(now.state, "the rack cannot be turned")
        if not placing.may_turn_rack(now.state):
            raise BadValue("the rack can be turned only before the first try at the break")
        position = placing.turned(now.state.position, number("degrees", self.degrees))
        return now.arranged(replace(now.state, position=position))


@dataclass(frozen=True)
class SetPosition(Command):
    position: Position

    def run(self, now: Snapshot) -> Snapshot:
        _require_practice(now.state, "position")
        check_fit(instance("position", self.position, Position), now.physics)
        return now.arranged(replace(now.state, position=self.position))


@dataclass(frozen=True)
class SetSeat(Command):
    seat: Seat

    def run(self, now: Snapshot) -> Snapshot:
        _require_practice(now.state, "seat")
        return now.arranged(replace(now.state, seat=instance("seat", self.seat, Seat)))


@dataclass(frozen=True)
class SetPhysics(Command):
    physics: Physics

    def run(self, now: Snapshot) -> Snapshot:
        position = nudged_apart(now.state.position, instance("physics", self.physics, Physics))
        now = now._replace(physics=self.physics)
        if position is not now.state.position:
            now = now._replace(step=Arrangement(now.step, replace(now.state, position=position)))
        return now.unblocked()


@dataclass(frozen=True)
class GoTo(Command):
    """Make this step the last, as an undo or a replay does."""

    step: Step

    def run(self, now: Snapshot) -> Snapshot:
        return SetPhysics(now.physics).run(now._replace(step=self.step))  # sizes may have grown


@dataclass(frozen=True)
class NextBoard(Command):
    """In this game, or if that is over, in the next."""

    def run(self, now: Snapshot) -> Snapshot:
        if now.state.board_winner is None:
            raise BadValue("this board is not over yet")
        return now.racked(now.state.next_breaker())


@dataclass(frozen=True)
class RackAgain(Command):
    """Give up this board, and start it afresh."""

    breaker: Seat | None  # None for a toss

    def run(self, now: Snapshot) -> Snapshot:
        return now.racked(self.breaker)


@dataclass(frozen=True)
class Resign(Command):
    seat: Seat

    def run(self, now: Snapshot) -> Snapshot:
        return now._replace(step=Resignation(now.step, now.state.resigned_by(self.seat)))


def _require_practice(state: State, name: str) -> None:
    if not state.rules.free_set_up:
        raise AttributeError(f"{name} can be set only in practice, that is Game(rules=None)")


def _require_placing(state: State, otherwise: str) -> None:
    if not state.rules.placed_by_hand:
        raise BadValue(f"under these rules {otherwise}")
