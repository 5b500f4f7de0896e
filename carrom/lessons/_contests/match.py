"""Boards between two bots, with a progress bar."""

import time
from dataclasses import dataclass, field

from carrom._bot.player import SLOW, TIME_LIMIT, Player, is_ours, name_of, shot_from
from carrom._equipment.physics import STANDARD, Physics
from carrom._equipment.shot import Shot
from carrom._game.game import Game
from carrom._text import say
from carrom._values import whole
from carrom.lessons._contests.contest import TWO_SEATS, ProgressBar, Terms, play_board, winner_of
from carrom.rules import CASUAL
from carrom.rules._ruleset import Ruleset


@dataclass(frozen=True)
class Score:
    """Boards, from the first player's side. There is one of `games` for each that was begun."""

    won: int
    lost: int
    unfinished: int
    games: tuple[Game, ...] = field(repr=False, compare=False)

    @property
    def points(self) -> tuple[int, int]:
        """The first player's, and the other's."""
        own, other = (sum(list(game.scores.values())[n] for game in self.games) for n in (0, 1))
        return own, other


def match(
    player: Player,
    opponent: Player | str = "easy",
    *,
    boards: int = 10,
    rules: Ruleset = CASUAL,
    physics: Physics = STANDARD,
    seed: int | None = 0,
    hand: str | None = None,
) -> Score:
    """Play boards with the break alternating. A faulty player stops it, with a message.

    `hand` names the level whose unsteady hand plays the shots of any bot but ours.
    """
    terms = Terms.checked(rules, physics, seed, hand)
    players = terms.player(player), terms.player(opponent)
    bar, games = ProgressBar(whole("boards", boards, 1, 1000)), []
    for number in range(boards):
        games.append(game := terms.new_game(number))
        if error := play_board(game, players, hand, lambda n, game: _ask(players[n], game)):
            bar.bar_style, name = "danger", name_of(players[TWO_SEATS.index(game.seat)])
            print(f"Stopped at stroke {len(game.history) + 1} of board {number + 1}. {error}")
            name = name if name.isidentifier() else "your_bot"
            print(f"To try it again: {name}(result.games[-1]), where result is what match gives.")
            break
        bar.count(len(games))
    won, lost = map([winner_of(game) for game in games].count, (0, 1))
    return Score(won, lost, boards - won - lost, tuple(games))


def _ask(player: Player, game: Game) -> Shot:
    """A student's bot that is slow is reported, and in the end stopped, as on the board."""
    if is_ours(player):
        return player(game)
    began, is_reported = time.monotonic(), False

    def may_go_on() -> bool:
        nonlocal is_reported
        waited = time.monotonic() - began
        if waited > SLOW and not is_reported:
            is_reported = True
            print(say("player.slow", name=name_of(player), seconds=SLOW), flush=True)
        return waited < TIME_LIMIT

    return shot_from(player, game, may_go_on)
