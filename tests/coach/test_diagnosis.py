"""Each fault, made on purpose, is the one that is named; and what is advised is no fluke."""

import math
import re
from dataclasses import replace
from unittest import mock

import numpy as np
import pytest

from carrom import (
    Bot,
    Game,
    Physics,
    Position,
    Seat,
    Shot,
    Team,
    aim,
    coach,
    simulate,
    simulate_many,
)
from carrom._bot.bot import evaluator_for
from carrom._equipment.seat import from_seat
from carrom._game.game import log_of
from carrom._pictures.colours import GREEN
from carrom._work import finish
from carrom.coach._ways import best_way
from carrom.puzzles import PUZZLES
from carrom.puzzles._kinds import kind_of
from carrom.rules import FREESTYLE
from tests.helpers import NORTH_EAST, NOTHING, POT, SITTER, last_coin_game

COIN = (0.25, 0.22)
IN_LINE = tuple(aim.striker_spot(0.1) + 0.8 * (NORTH_EAST - aim.striker_spot(0.1)))


def pot(coin, offset, speed, slip=0):
    true = aim.aim_at(aim.ghost_spot(coin, NORTH_EAST), offset, speed)
    return replace(true, angle=true.angle + slip)


def reviewed(position, shot, seat=Seat.SOUTH):
    """The position is as the shooter sees it."""
    if seat is Seat.SOUTH:
        game = Game(position=position, covered_by=Team.FIRST)
    else:
        game = Game(None, position=Position(from_seat(position.white, seat)))
        game.seat = seat
    before = Game.from_json(game.to_json())
    game.shoot(shot)
    found = coach.review(game)
    if found.fix:
        assert coach.chance(before, found.fix) >= 0.3
    return found


FAR_BLACK = [(-0.33, 0.0)]
FAULTS = [
    ("followed_in", [IN_LINE], FAR_BLACK, pot(IN_LINE, 0.1, 3), "the striker followed it in"),
    ("too_soft", [COIN], FAR_BLACK, pot(COIN, 0.1, 0.89), "Too soft. The same aim scores"),
    ("too_soft", [COIN], FAR_BLACK, pot(COIN, 0.1, 0.5), "Too soft. The same aim scores"),
    ("too_thick", [COIN], FAR_BLACK, pot(COIN, 0.18, 1.4, -1.3), "Too thick a cut"),
    ("too_thin", [COIN], FAR_BLACK, pot(COIN, 0.18, 1.4, 1.3), "Too thin a cut"),
    ("too_thin", [IN_LINE], FAR_BLACK, pot(IN_LINE, 0.1, 1.2, 2), "too far left"),
    ("too_thin", [IN_LINE], FAR_BLACK, pot(IN_LINE, 0.1, 1.2, -2), "too far right"),
    ("off_target", [COIN], FAR_BLACK, pot(COIN, 0.1, 1.3, 6), "too far left"),
    ("wrong_place", [(0.05, 0.1)], FAR_BLACK, pot((0.05, 0.1), 0.18, 2.5, 0.7), "further left"),
    ("in_the_way", [COIN], [(0.16, -0.02)], pot(COIN, 0.1, 1.3), "cm further"),
]


@pytest.mark.parametrize(("fault", "white", "black", "shot", "words"), FAULTS)
def test_the_fault_that_was_made_is_named_and_mended(fault, white, black, shot, words):
    found = reviewed(Position(white, black), shot)
    assert (found.fault, found.fix is not None) == (fault, True)
    assert words in found.words
    assert (found.fix.offset != shot.offset) == (fault in ("wrong_place", "in_the_way"))


@pytest.mark.parametrize("seat", [Seat.EAST, Seat.NORTH, Seat.WEST])
@pytest.mark.parametrize(("fault", "white", "black", "shot", "words"), FAULTS[:-1])
def test_every_seat_gets_the_same_advice(seat, fault, white, black, shot, words):
    found = reviewed(Position(white), shot, seat)
    assert found.fault == fault
    assert words in found.words


def test_a_move_along_the_baseline_is_as_stated():
    shot = pot(COIN, 0.1, 1.3)
    found = reviewed(Position([COIN], [(0.16, -0.02)]), shot)
    cm, side = re.search(r"from (\S+) cm further (\w+)", found.words).groups()
    moved = float(cm) / 100 * {"left": -1, "right": 1}[side]
    assert found.fix.offset == pytest.approx(shot.offset + moved, abs=0.001)


def test_a_coin_on_the_way_to_the_pocket_is_in_the_way_too():
    found = reviewed(Position([(0.2, 0.1)], [(0.29, 0.245)]), pot((0.2, 0.1), 0, 1.3))
    assert (found.fault, found.fix) == ("in_the_way", None)


@pytest.mark.parametrize("slip", [-8, -6, -4, 4, 6, 8])
@pytest.mark.parametrize("coin", [COIN, SITTER, (0.1, 0.05), (0.3, 0.1)])
def test_a_direct_pot_that_is_aimed_off_is_never_put_down_to_power(coin, slip):
    true = pot(coin, 0.05, 1.3)
    found = reviewed(Position([coin], [(0.33, 0.0), (0.1, 0.33)]), pot(coin, 0.05, 1.3, slip))
    if found.fault:
        assert found.fault in ("too_thick", "too_thin", "off_target")
        assert found.fix.angle == pytest.approx(true.angle, abs=1)


@pytest.mark.parametrize("seed", range(6))
def test_after_a_smash_into_the_pack_nothing_was_on_and_no_fluke_is_drawn(seed):
    game = Game(seed=seed)
    game.shoot(Shot(0.03 * seed, 90 + 6.5 * seed, 3))
    found = coach.review(game)
    assert found.fix is None
    assert ("No sensible pot was on" in found.words) == (found.fault is not None)
    assert GREEN not in found._repr_svg_()


def test_a_wild_stroke_is_shown_the_pot_that_was_on():
    found = reviewed(Position([SITTER], FAR_BLACK), NOTHING)
    assert (found.fault, found.fix) == ("no_pot", None)
    assert re.search("No sensible pot lay that way. A (cut|straight pot) was on", found.words)
    assert GREEN in found._repr_svg_()


@pytest.mark.parametrize("physics", [Physics(), Physics(coin_grip=0.08, cushion_grip=0.1)])
def test_no_mended_shot_for_easy_s_misses_is_a_fluke(physics):
    game, bot, mended = Game(seed=5, physics=physics), Bot("easy", 5), []
    while len(mended) < 12 and not game.board_winner:
        before = Game.from_json(game.to_json())
        game.shoot(bot(game))
        if fix := coach.review(game).fix:
            mended.append(coach.chance(before, fix))
    assert len(mended) == 12
    assert min(mended) >= 0.3


@pytest.mark.parametrize(
    ("number", "kind", "words"),
    [
        (1, "straight", "A straight pot. The coin is close to its pocket."),
        (2, "cut", "A cut."),
        (7, "cannon", "A cannon, by way of another coin."),
        (8, "rebound", "A rebound, off a cushion. The puzzle asks for a cushion first."),
        (11, "cut", "It takes the queen."),
    ],
)
def test_a_hint_names_its_shot_and_says_why(number, kind, words):
    puzzle = PUZZLES[number - 1]
    found = coach.hint(Game(None, position=puzzle.position), goal=puzzle)
    assert found.kind == kind
    assert words in found.words


def test_a_hint_s_reason_follows_the_game():
    assert "It wins the board." in coach.hint(last_coin_game()).words
    game = Game(FREESTYLE, position=Position([(-0.3, 0.3), (0, 0)], queen=SITTER))
    game.shoot(POT)
    assert "It covers the queen." in coach.hint(game).words


def test_a_hint_for_the_break_names_no_pot_and_promises_no_coin():
    found = coach.hint(Game(seed=3))
    assert found.kind is None
    assert "No sensible pot is on" in found.words
    assert "drops" not in found.words


@pytest.mark.parametrize(
    ("coin", "offset", "angles", "kind"),
    [((0.34, 0.0), 0.18, (50, 56), "cut"), ((0.08, -0.18), 0.08, (80, 100), "double")],
    ids=["along the cushion", "back off it"],
)
def test_a_cushion_makes_a_double_only_if_it_sends_the_coin_back(coin, offset, angles, kind):
    position, shots = Position([coin]), [(offset, it, 2) for it in np.arange(*angles, 0.05)]
    potting = np.flatnonzero(simulate_many(position, shots).pocketed[:, 1])
    strokes = (simulate(position, Shot(*shots[n])) for n in potting)
    bounced = next(it for it in strokes if any(e[1:3] == ("cushion", 1) for e in it.events))
    assert kind_of(bounced, 1) == kind


def test_a_hint_is_a_plain_pot_wherever_one_is_on_though_a_smash_scores_as_often():
    white = np.vstack([Position.rack(0).white[:8], [(0.2, 0.2)]])
    game = Game(position=Position(white, Position.rack(0).black, (0, 0)))
    evaluator = evaluator_for(log_of(game).now)
    assert finish(best_way(evaluator)).disc == 9
    smash = simulate(game.position, Shot(0, 90, 5))
    with mock.patch("carrom.coach._hint._Search.first_of_a_way", return_value=_gives(smash)):
        assert coach.hint(game).kind in ("straight", "cut")


def _gives(value):
    yield
    return value


@pytest.mark.parametrize("speed", [0.5, 0.7])
def test_a_rebound_that_was_dead_on_but_too_soft_is_not_put_down_to_aim(speed):
    game = Game(None, position=Position([(-0.326, 0.226)]))
    game.shoot(Shot(-0.219, 111.01, speed))
    found = coach.review(game)
    assert (found.fault, found.fix.angle) == ("too_soft", 111.01)


def test_a_clean_pot_that_does_not_count_is_told_why():
    game = Game(position=Position([SITTER], FAR_BLACK, (-0.1, 0.1)))
    game.shoot(POT)
    words = coach.review(game).words
    assert "the queen is not covered" in words
    assert "No sensible pot" not in words


def test_a_striker_that_drops_there_by_a_longer_way_did_not_follow_the_coin():
    rng, followed = np.random.default_rng(0), []
    for speed in np.linspace(3, 5, 40):
        game = Game(None, position=Position([SITTER]), physics=Physics(friction=0.01))
        game.shoot(pot(SITTER, rng.uniform(-0.18, 0.18), speed))
        stroke = game.history[-1].stroke
        drops = [event for event in stroke.events if event.kind == "pocket"]
        if len(drops) == 2 and math.dist(drops[0][4:], drops[1][4:]) < 0.1:
            is_at_once = drops[1].time - drops[0].time < 0.15
            followed.append(is_at_once)
            assert (coach.review(game).fault == "followed_in") == is_at_once
    assert set(followed) == {True, False}


def test_a_break_is_no_good_chance():
    game = Game(seed=3)
    game.shoot(NOTHING)
    assert coach.hint(Game(seed=3)).chance > 0.5
    assert (coach.report(game).chances, coach.report(game).costliest) == (0, ())


def test_six_degrees_off_a_direct_pot_is_a_slip_though_a_harder_rebound_would_score():
    game = Game(None, position=Position([(-0.33, 0.25)]))
    assert coach.chance(game, Shot(-0.18, 113.1, 1.4)) > 0.5
    game.shoot(Shot(-0.18, 113.1, 0.8))
    assert coach.review(game).fault == "off_target"
