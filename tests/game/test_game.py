import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from carrom import Bot, Game, IllegalShot, Physics, Position, Seat, Shot, Team
from carrom._game import umpire
from carrom._game.game import log_of
from carrom._position.space import misfit
from tests.helpers import (
    FOUL,
    NOTHING,
    POT,
    RULESETS,
    SITTER,
    last_coin_game,
    random_legal_shot,
    seeds,
)


def test_a_pot_keeps_the_turn_and_a_miss_passes_it():
    game = Game(position=Position([SITTER, (-0.1, 0.1)], [(-0.2, 0.1)], (-0.1, -0.1)))
    assert game.shoot(POT).shoots_again
    assert (game.seat, game.colour, game.situation.shooter.coins) == (Seat.SOUTH, "white", 1)
    assert not game.shoot(NOTHING).shoots_again
    assert (game.seat, game.turn, game.colour) == (Seat.NORTH, Team.SECOND, "black")
    first, second = game.history
    assert (first.shot, first.after) == (POT, second.before)
    assert first.stroke.pocketed.tolist() == [False, True, False, False, False]


def test_a_penalty_coin_goes_to_the_centre_or_the_nearest_free_place():
    free = Game(position=Position([SITTER], [(0.1, 0.1)], (-0.1, 0.1)))
    assert free.shoot(FOUL).foul
    assert free.position.white.tolist() == [list(SITTER), [0, 0]]
    taken = Game(position=Position([SITTER], [(0.1, 0.1)], (0.01, 0)))
    taken.shoot(FOUL)
    assert taken.position.white[1] == pytest.approx([0.01 - 0.0318, 0], abs=3e-4)


def test_a_board_is_scored_and_the_break_alternates():
    game = last_coin_game()
    with pytest.raises(ValueError, match="not over"):
        game.next_board()
    assert game.shoot(POT).points == 5
    assert (game.board_winner, game.winner) == (Team.FIRST, None)
    with pytest.raises(IllegalShot, match="next_board"):
        game.shoot(NOTHING)
    game.next_board()
    assert (game.seat, game.colour, game.board_winner) == (Seat.NORTH, "white", None)
    assert dict(game.scores) == {Team.FIRST: 5, Team.SECOND: 0}
    assert game.situation.opponent.score == 5


def test_a_whole_game_goes_to_25():
    game, bots = Game(seed=2), {Team.FIRST: Bot("medium", 1), Team.SECOND: Bot("easy", 1)}
    while not game.winner:
        game.next_board() if game.board_winner else game.shoot(bots[game.turn](game))
    assert game.scores[game.winner] >= 25 > min(game.scores.values())
    assert sum(game.scores.values()) == sum(move.ruling.points for move in game.history)
    assert game.match_winner is game.winner
    game.next_game()
    assert (game.seat, game.winner, sum(game.scores.values())) == (Seat.NORTH, None, 0)


def test_a_refused_shot_changes_nothing():
    game = Game(seed=1)
    before = game.to_json()
    with pytest.raises(IllegalShot):
        game.shoot(Shot(0, 90, 99))
    assert game.to_json() == before


def test_a_toss_follows_the_seed():
    seats = [Game(seed=seed, breaker="toss").seat for seed in range(20)]
    assert set(seats) == {Seat.SOUTH, Seat.NORTH}
    assert seats == [Game(seed=seed, breaker="toss").seat for seed in range(20)]


def test_larger_sizes_nudge_the_coins_apart():
    game, big = Game(seed=1), Physics(coin_diameter=0.044)
    before = game.position
    game.physics = big
    assert misfit(game.position, big) is None
    assert max(map(math.dist, before.white, game.position.white)) < 0.04


def test_a_blocked_baseline_is_racked_again():
    wall = [(x, 0.2526) for x in np.linspace(-0.18, 0.18, 7)]
    game = Game(position=Position(wall, [(0.3, 0)], (0, 0)))
    assert "no place, so the board is racked again" in game.shoot(NOTHING).reason
    assert (len(game.position.black), game.seat) == (9, Seat.SOUTH)


@settings(max_examples=24)
@given(seeds, st.sampled_from(list(RULESETS.values())), st.sampled_from([2, 4]))
def test_random_play_conserves_coins_and_always_has_a_move(seed, rules, seats):
    rng = np.random.default_rng(seed)
    physics = Physics(pocket_diameter=0.1)  # so that much happens in a few strokes
    game = Game(rules, physics=physics, seed=seed, seats=seats)
    while not game.board_winner and len(game.history) < 40:
        colour = game.colour
        assert umpire.free_stretches(log_of(game).state, physics)
        ruling = game.shoot(random_legal_shot(rng, game))
        assert misfit(game.position, physics) is None
        if not ruling.winner:
            assert len(getattr(game.position, colour)) == ruling.after.shooter.coins
            total = len(game.position.white) + len(game.position.black)
            assert total == ruling.after.shooter.coins + ruling.after.opponent.coins
            assert (game.position.queen is not None) == (ruling.after.queen == "on_board")
    assert Game.from_json(game.to_json()).to_json() == game.to_json()
