"""Strength and speed are measured by benchmarks/bots.py; these check what the bot knows."""

import numpy as np
import pytest
from hypothesis import given, settings

from carrom import Bot, Game, IllegalShot, Position, Shot, Team, aim, simulate, simulate_many
from carrom._bot.bot import LEVELS, evaluator_for
from carrom._bot.champion import champion_shot
from carrom._bot.player import PlayerError, shot_from
from carrom._bot.search import best_shot, first_tries
from carrom._game.game import log_of
from carrom._work import finish
from carrom.rules import STRICT
from tests.bot.easy_pots import with_an_easy_pot
from tests.helpers import POT, SITTER, any_physics, last_coin_game


def rulings(position, level="hard", **options):
    games = [Game(position=position, **options) for _ in range(6)]
    return [game.shoot(Bot(level, seed)(game)) for seed, game in enumerate(games)]


@pytest.mark.parametrize("level", LEVELS)
def test_a_shot_depends_only_on_level_seed_and_game(level):
    game = last_coin_game()
    before, bot = game.to_json(), Bot(level, seed=1)
    assert bot(game) == bot(game) == Bot(level, seed=1)(Game.from_json(before))
    assert bot(game) != Bot(level, seed=2)(game)
    assert game.to_json() == before


def test_hard_makes_an_easy_pot():
    position = Position([SITTER], [(0, 0)])
    assert all(r.winner == "shooter" for r in rulings(position, covered_by=Team.FIRST))


@pytest.mark.parametrize(
    ("level", "layout", "seed"),
    [("hard", "behind", 31), ("hard", "anywhere", 20), ("champion", "anywhere", 0)],
)
def test_a_risky_coin_or_queen_does_not_tempt_a_bot_from_a_sure_pot(level, layout, seed):
    evaluator = evaluator_for(log_of(with_an_easy_pot(layout, seed)).now)
    search, rng = champion_shot if level == "champion" else best_shot, np.random.default_rng(seed)
    meant = finish(search(evaluator, LEVELS[level], rng))
    played = LEVELS[level].tremor.play_alike(meant[None], 200, evaluator.physics, rng)
    assert finish(evaluator.try_shots(played)).met.mean() > 0.9


def test_hard_goes_for_the_queen_before_its_last_coin_and_then_covers_her():
    game, bot = Game(position=Position([SITTER], [(0, 0)], (-0.3, 0.3))), Bot("hard", 1)
    assert game.shoot(bot(game)).after.queen == "pending"
    assert game.shoot(bot(game)).points == 4


@pytest.mark.parametrize("coin", [(0.3, -0.31), (-0.27, -0.2526)])
def test_rebounds_are_planned_for_a_coin_on_or_behind_the_baseline(coin):
    position = Position([coin], [(0, 0)])
    evaluator = evaluator_for(log_of(Game(position=position, covered_by=Team.FIRST)).now)
    planned = first_tries(evaluator, LEVELS["hard"], np.random.default_rng(1))[:200]
    pots = planned[simulate_many(position, planned).pocketed[:, 1]]
    assert sum(aim.first_contact(position, Shot(*pot)).kind == "cushion" for pot in pots) >= 20


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_every_level_breaks_the_rack(level):
    stroke = simulate(Position.rack(1), Bot(level, 1)(Game(position=Position.rack(1))))
    assert len({event.disc for event in stroke.events}) > 10


def test_easy_does_not_foul_away_all_that_it_pockets_under_strict_rules():
    game, bot = Game(STRICT, seed=2), Bot("easy", 2)
    while game.board_winner is None and len(game.history) < 300:
        game.shoot(bot(game))
    assert game.board_winner is not None


@settings(max_examples=12)
@given(any_physics())
def test_shots_are_legal_under_any_physics(physics):
    game = Game(position=Position([(0.1, 0.1)], [(-0.1, 0)], (0, 0.2)), physics=physics)
    game.shoot(Bot("easy", 1)(game))
    assert len(game.history) == 1


def test_no_shot_on_a_finished_board():
    game = last_coin_game()
    game.shoot(POT)
    with pytest.raises(IllegalShot, match="over"):
        Bot()(game)


@pytest.mark.parametrize(
    ("player", "message"),
    [
        (
            lambda game: 1 / 0,
            r"raised ZeroDivisionError: division by zero\n  in <lambda>, line \d+",
        ),
        (lambda game: None, "returned None.*`return` missing"),
        (lambda game: Shot(0.3, 90, 1), "illegal shot: offset must be"),
    ],
)
def test_a_faulty_player_is_told_why(player, message):
    with pytest.raises(PlayerError, match=message):
        shot_from(player, Game())


def test_a_player_cannot_spoil_the_game():
    def meddler(game):
        game.shoot(POT)
        return POT

    game = last_coin_game()
    assert shot_from(meddler, game) == POT
    assert game.history == ()
