"""Boards between two bots, with a progress bar."""

import secrets
from typing import NamedTuple

import ipywidgets
from IPython.display import display

from carrom._bot.bot import Bot
from carrom._bot.player import Player, PlayerError, name_of, shot_from
from carrom._equipment.physics import STANDARD, Physics
from carrom._equipment.seat import Seat
from carrom._game.game import Game
from carrom._values import brief, whole
from carrom.rules import CASUAL
from carrom.rules._base import Scorer
from carrom.rules._ruleset import Ruleset

_MOST_STROKES = 300  # on one board


class Score(NamedTuple):
    """Boards, from the first player's side."""

    won: int
    lost: int
    unfinished: int


class _Bar(ipywidgets.IntProgress):
    def __repr__(self) -> str:
        return "<a progress bar>"


def match(
    player: Player,
    opponent: Player | str = "easy",
    *,
    boards: int = 10,
    rules: Ruleset = CASUAL,
    physics: Physics = STANDARD,
    seed: int | None = 0,
) -> Score:
    """Play boards with the break alternating. A faulty player stops it, with a message."""
    if rules is None:
        raise ValueError("a match needs rules: rules=None is practice, in which no board is won")
    seed = secrets.randbits(32) if seed is None else whole("seed", seed)
    players: dict[Seat, Player] = {
        Seat.SOUTH: player,
        Seat.NORTH: Bot(opponent, seed) if isinstance(opponent, str) else opponent,
    }
    for each in players.values():
        if not callable(each):
            raise ValueError(
                f"a player must be a function from a game to a Shot, not {brief(each)}"
            )
    bar = _Bar(max=whole("boards", boards, 1, 1000), description="Boards")
    display(bar)  # type: ignore[no-untyped-call]
    winners: list[Scorer | None] = []
    for number in range(boards):
        game = Game(
            rules, physics=physics, seed=seed + number, breaker=(Seat.SOUTH, Seat.NORTH)[number % 2]
        )
        try:
            while not game.board_winner and len(game.history) < _MOST_STROKES:
                game.shoot(shot_from(players[game.seat], game))
        except PlayerError as error:
            bar.bar_style = "danger"
            print(f"Stopped at stroke {len(game.history) + 1} of board {number + 1}. {error}")
            print(
                f"{name_of(players[game.seat])} was playing {game.colour} from {game.seat!r}, on:"
            )
            print(game.position)
            break
        winners.append(game.board_winner)
        bar.value = len(winners)
    won, lost = map(winners.count, game.scores)
    return Score(won, lost, boards - won - lost)
