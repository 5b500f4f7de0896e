"""What rule-cases.csv does not reach: the break, the endings, placing, and the match."""

from dataclasses import replace

import numpy as np
import pytest

from carrom import Game, IllegalShot, Physics, Position, Seat, Shot, Team
from carrom._bot.placing import chance_for_owner, place_to_hurt
from carrom._game import placing
from carrom._game.commands import FinishPlacing
from carrom._game.game import log_of
from carrom._work import finish
from carrom.rules import CASUAL, ICF, STRICT, Pocketed, Side, Situation
from carrom.rules._base import Result
from tests.helpers import FOUL, NOTHING, POT, SITTER, last_coin_game
from tests.rules.test_cases import every_stroke


@pytest.mark.parametrize(
    ("mine", "theirs", "fell", "queen", "score", "winner", "points", "law"),
    [
        (1, 1, "both", "on_board", 0, "opponent", 3, "105"),
        (1, 1, "both", "on_board", 22, "opponent", 1, "105"),
        (1, 1, "both", "pending", 0, "shooter", 3, "102"),
        (1, 1, "both queen", "on_board", 22, "shooter", 1, "104"),
        (1, 1, "both", "shooter", 0, "shooter", 3, None),
        (1, 1, "both", "opponent", 0, "shooter", 1, None),
        (1, 4, "mine", "shooter", 0, "shooter", 7, "53"),
        (1, 4, "mine", "shooter", 22, "shooter", 4, "54"),
        (4, 1, "theirs", "opponent", 0, "opponent", 7, "52"),
        (1, 1, "both striker", "shooter", 0, "opponent", 2, "110"),
        (1, 1, "both striker", "opponent", 0, "opponent", 4, "112"),
        (1, 1, "both striker queen", "on_board", 22, "opponent", 2, "109"),
        (4, 1, "theirs", "shooter", 0, "opponent", 4, "53"),
        (4, 1, "theirs striker", "shooter", 0, "opponent", 5, "53"),
        (4, 1, "theirs", "pending", 0, "opponent", 7, "103"),
        (4, 1, "theirs", "on_board", 22, "opponent", 4, "106"),
        (9, 1, "theirs striker", "on_board", 0, "opponent", 12, "55"),
        (1, 4, "mine striker", "on_board", 0, "opponent", 4, "108"),
        (1, 4, "mine", "on_board", 22, "opponent", 1, "107"),
        (1, 4, "mine striker", "pending", 0, None, 0, "101"),
        (1, 4, "mine striker queen", "on_board", 0, None, 0, "98"),
    ],
)
def test_endings(mine, theirs, fell, queen, score, winner, points, law):
    situation = Situation(
        shooter=Side(coins=mine, score=score), opponent=Side(coins=theirs, score=score), queen=queen
    )
    own, other = (int("both" in fell or whose in fell) for whose in ("mine", "theirs"))
    ruling = ICF.judge(
        situation,
        Pocketed(own=own, opponent=other, queen="queen" in fell, striker="striker" in fell),
    )
    assert (ruling.winner, ruling.points) == (winner, points)
    assert law in ruling.law.split(", ") if law else "our reading" in ruling.reason


@pytest.mark.parametrize(
    ("coins", "queen", "fell", "laws"),
    [
        (5, "on_board", Pocketed(striker=True, opponent=1), "74, 78"),
        (5, "on_board", Pocketed(striker=True, opponent=1, own=1), "75, 78"),
        (5, "on_board", Pocketed(opponent=1), "48, 125"),
        (5, "pending", Pocketed(own=1), "48, 15"),
        (5, "pending", Pocketed(), "48, 96"),
        (9, "on_board", Pocketed(striker=True, queen=True, own=1), "73, 98a"),
    ],
)
def test_citations(coins, queen, fell, laws):
    assert ICF.judge(Situation(shooter=Side(coins=coins), queen=queen), fell).law == laws


def test_every_ruling_names_its_law_or_says_that_it_is_our_reading():
    for situation, fell in every_stroke():
        ruling = ICF.judge(situation, fell)
        assert ruling.reason.endswith(f" {ruling.law or 'by our reading'}).")


def test_three_tries_at_the_break_and_then_the_turn_passes_with_the_colours():
    game = Game(ICF, seed=1)
    assert [game.shoot(NOTHING).shoots_again for _ in range(3)] == [True, True, False]
    assert (game.seat, game.colour, game.situation.break_tries) == (Seat.NORTH, "black", 3)
    assert game.shoot(FOUL).after.shooter.dues == 0
    game.shoot(Shot(0, 90, 1))
    assert game.situation.break_tries == 0


def test_the_striker_may_sit_squarely_on_a_base_circle_only_under_icf():
    Game(ICF).check(Shot(-0.2191, 90, 1))
    for rules, offset in ((ICF, 0.2), (STRICT, 0.2191)):
        with pytest.raises(IllegalShot, match="offset must be"):
            Game(rules).check(Shot(offset, 90, 1))


def test_the_breaker_may_turn_the_rack():
    game = Game(ICF, seed=1)
    x, y = game.position.white[0]
    game.turn_rack(90)
    assert game.position.white[0] == pytest.approx([-y, x])
    game.shoot(NOTHING)
    for refuser in (game, Game(CASUAL)):
        with pytest.raises(ValueError, match="rack"):
            refuser.turn_rack(5)


def after_a_foul(rules=ICF, seats=2):
    game = Game(rules, position=Position([SITTER], [(0, 0.06)], (0, 0)), seats=seats)
    game.shoot(FOUL)
    return game


def test_returned_coins_can_be_moved_to_legal_spots_only():
    game = after_a_foul()
    ((kind, suggested),) = game.returned
    assert kind == "white"
    game.place(0, suggested)
    for spot, why in [
        ((0.02, 0), "clear of the centre"),
        ((0.08, 0), "inside the outer"),
        ((0.02, 0.05), "touch no other"),
    ]:
        with pytest.raises(ValueError, match=why):
            game.place(0, spot)
    game.place(0, (0.05, 0.0))
    assert Game.from_json(game.to_json()).returned == (("white", (0.05, 0.0)),)
    with pytest.raises(ValueError, match="cannot be moved"):
        after_a_foul(CASUAL).place(0, (0.05, 0.0))


@pytest.mark.parametrize(("seats", "placer"), [(2, Seat.NORTH), (4, Seat.EAST)])
def test_the_other_side_places_and_the_bot_makes_it_hurt(seats, placer):
    log, physics = log_of(after_a_foul(seats=seats)), Physics()
    state = log.state
    assert placing.placer(state) is placer
    hurt = log.apply(FinishPlacing(finish(place_to_hurt(state, physics)))).after.state
    assert placing.why_not(hurt.position, 1, tuple(hurt.position.white[1]), physics) is None
    assert chance_for_owner(hurt, 1, physics) < chance_for_owner(state, 1, physics)


def with_results(game, *winners):
    """Pretend that these sides won the next boards, by a point each."""
    results = tuple(Result(winner, 1) for winner in winners)
    log = log_of(game)
    log.now = log.now.arranged(replace(log.state, results=results, board_winner=winners[-1]))
    return game


def test_eight_boards_a_toss_for_a_ninth_and_the_best_of_three():
    tied = [
        with_results(Game(ICF, seed=seed), *[Team.FIRST, Team.SECOND] * 4) for seed in range(12)
    ]
    for game in tied:
        assert game.winner is None
        game.next_board()
    assert {game.seat for game in tied} == {Seat.SOUTH, Seat.NORTH}

    game, openers = Game(ICF, seed=1), []
    for team in (Team.FIRST, Team.SECOND):
        assert (with_results(game, *[team] * 8).winner, game.match_winner) == (team, None)
        game.next_game()
        openers.append(game.seat)
    assert openers == [Seat.NORTH, Seat.SOUTH]
    assert with_results(game, *[Team.SECOND] * 8).match_winner is Team.SECOND


def test_a_match_is_saved_and_opened_across_its_games():
    game = last_coin_game(rules=ICF.replace(target=5))
    game.shoot(POT)
    game.next_game()
    twin = Game.from_json(game.to_json())
    assert (twin.rules, twin.seat, log_of(twin).state.games_won(Team.FIRST)) == (
        game.rules,
        Seat.NORTH,
        1,
    )


def test_in_doubles_the_turn_and_the_break_pass_to_the_right():
    game, seen = last_coin_game(seats=4), []
    for _ in range(4):
        seen.append((game.seat, game.turn, game.colour))
        game.shoot(NOTHING)
    assert seen == list(
        zip(Seat, [Team.FIRST, Team.SECOND] * 2, ["white", "black"] * 2, strict=True)
    )
    game.shoot(POT)
    game.next_board()
    assert (game.seat, game.colour) == (Seat.EAST, "white")


def test_undo_takes_back_a_stroke_and_the_board_that_followed():
    game = last_coin_game()
    before = game.position
    game.shoot(POT)
    game.next_board()
    game.undo()
    assert (game.position, game.history, game.scores[Team.FIRST]) == (before, (), 0)
    assert '"helped":[0]' in game.to_json()
    with pytest.raises(ValueError, match="no stroke"):
        game.undo()


def test_practice_takes_any_coins_and_any_seat_and_returns_nothing():
    game = Game(
        None, position=Position(black=[SITTER, *((x, 0.34) for x in np.linspace(-0.2, 0.2, 11))])
    )
    assert (game.shoot(POT), game.shoot(FOUL), len(game.position.black)) == (None, None, 11)
    game.seat = Seat.WEST
    game.shoot(NOTHING)
    assert Game.from_json(game.to_json()).history == game.history
    with pytest.raises(AttributeError, match="only in practice"):
        Game().seat = Seat.WEST


def test_in_doubles_the_third_game_is_opened_by_the_seat_before_the_second_s_opener():
    game, openers = Game(ICF, seats=4), []
    for winner in (Team.FIRST, Team.SECOND):
        log, results = log_of(game), (Result(winner, 25),)
        log.now = log.now.arranged(replace(log.state, board_winner=winner, results=results))
        game.next_game()
        openers.append(game.seat)
    assert openers == [Seat.EAST, Seat.SOUTH]


def test_the_next_game_s_opener_follows_the_first_break_and_not_the_last():
    game = with_results(Game(ICF), Team.FIRST)
    game.next_board()
    with_results(game, *[Team.FIRST] * 8).next_game()
    assert game.seat is Seat.NORTH
