"""Joins the rules to the board: where the striker may sit, what fell, and what is put back."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from carrom._engine.simulate import as_row, checked_coins
from carrom._equipment import board
from carrom._equipment.board import Stretch
from carrom._equipment.physics import Physics
from carrom._equipment.seat import to_seat
from carrom._equipment.shot import IllegalShot, Shot
from carrom._game.state import Colour, State
from carrom._picture.pieces import Kind
from carrom._position.position import Position, coins_of, kinds_of, position_of
from carrom._position.room import SLACK, nearest_free
from carrom._values import Bools, Ints
from carrom.rules._words import Pocketed, Queen, Ruling, Side, Situation


def allowed_stretches(state: State, physics: Physics) -> list[Stretch]:
    """Where the rules let the striker sit. Practice allows all that the engine does."""
    if state.rules is None:
        return [(-board.BASE_CIRCLE, board.BASE_CIRCLE)]
    return state.rules._baseline(physics)


def free_stretches(state: State, physics: Physics) -> list[Stretch]:
    """Where the shooter can put the striker now."""
    coins = to_seat(coins_of(state.position), state.seat)
    return board.free_stretches(allowed_stretches(state, physics), coins, physics)


def check_shot(state: State, shot: Shot, physics: Physics) -> None:
    """Raise IllegalShot unless this shot can be played now."""
    row = as_row(shot)
    if state.board_winner is not None:
        onward = "next_game()" if state.winner else "next_board()"
        raise IllegalShot(f"this board is over; call {onward} to play on")
    allowed = allowed_stretches(state, physics)
    if abs(board.nearest_offset(shot.offset, allowed) - shot.offset) > SLACK:
        places = " or ".join(f"{a:g}" if a == b else f"from {a:g} to {b:g}" for a, b in allowed)
        raise IllegalShot(f"offset must be {places} m, to be on the baseline; not {shot.offset:g}")
    checked_coins(state.position, row, physics, state.seat)


def tallies(position: Position, colour: Colour, pocketed: Bools, touched: Bools) -> Ints:
    """(shots, 5): the fields of a `Pocketed` for each shot, from which discs fell."""
    kinds = np.array(["striker", *kinds_of(position)])
    coins = (kinds == "white") | (kinds == "black")
    groups = [kinds == colour, coins & (kinds != colour), kinds == "queen", kinds == "striker"]
    return np.column_stack([*(pocketed[:, group].sum(axis=1) for group in groups), touched])


def facts(tally: Sequence[int]) -> Pocketed:
    """One row of `tallies`, ready for the judge."""
    own, opponent, queen, striker, touched = tally
    return Pocketed(
        own=own, opponent=opponent, queen=bool(queen), striker=bool(striker), touched=bool(touched)
    )


def coins_wanted(situation: Situation, shooter: Colour) -> dict[Kind, int]:
    """How many of each kind lie on the board in this situation, the queen first."""
    own, other = situation.shooter.coins, situation.opponent.coins
    white, black = (own, other) if shooter == Colour.WHITE else (other, own)
    return {"queen": int(situation.queen == Queen.ON_BOARD), "white": white, "black": black}


def put_back(state: State, ruling: Ruling, lying: Position, physics: Physics) -> Position:
    """The position with the coins that the ruling returns, each after the others of its colour."""
    assert state.rules is not None
    kinds, coins = kinds_of(lying), coins_of(lying)
    for kind, wanted in coins_wanted(ruling.after, state.colour).items():
        by_hand = state.rules._placed_by_hand and kind != "queen"
        clear_of = board.CENTRE_CIRCLE_RADIUS + physics.coin_diameter / 2 if by_hand else 0.0
        while kinds.count(kind) < wanted and ruling.winner is None:
            coins = np.vstack([coins, nearest_free((0, 0), coins, physics, clear_of)])
            kinds.append(kind)
    return position_of(kinds, coins)


def returned_rows(state: State, fell: Pocketed, after: Position) -> tuple[int, ...]:
    """The rows of `coins_of(after)` that `put_back` added: coins, then the queen."""
    gone = (fell.own, fell.opponent) if state.colour == Colour.WHITE else (fell.opponent, fell.own)
    before, whites, blacks = state.position, len(after.white), len(after.black)
    queen_is_back = after.queen is not None and (fell.queen or before.queen is None)
    return (
        *range(len(before.white) - gone[0], whites),
        *range(whites + len(before.black) - gone[1], whites + blacks + queen_is_back),
    )


def set_up(state: State, position: Position, queen: Queen) -> State:
    """A board in progress, with south to shoot white."""
    for colour, coins in (("white", position.white), ("black", position.black)):
        if not 1 <= len(coins) <= board.COINS_A_SIDE:
            raise ValueError(
                f"a game needs 1 to {board.COINS_A_SIDE} {colour} coins, not {len(coins)}; "
                "Game(rules=None) takes any number"
            )
    if (position.queen is None) == (queen == Queen.ON_BOARD):
        raise ValueError(
            "a game needs either the queen in its position or covered_by=Team.FIRST or "
            "Team.SECOND, and not both"
        )
    sides = Side(coins=len(position.white)), Side(coins=len(position.black))
    situation = Situation(shooter=sides[0], opponent=sides[1], queen=queen)
    return replace(state, position=position, situation=situation)
