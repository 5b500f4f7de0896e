"""Each claim of the coach, played again on the engine."""

import re

import numpy as np
import pytest

from carrom import Bot, Game, Physics, Position, Seat, Shot, aim, simulate, simulate_many
from carrom._bot import pots
from carrom._bot.bot import LEVELS, outlook_on
from carrom._bot.hand import HUMAN
from carrom._bot.race import win_chances
from carrom._equipment.power import speed_of
from carrom._picture.shapes import Circle
from carrom.coach import hint, review, shot_map
from carrom.coach._hint import story, story_trails
from tests.helpers import NORTH_EAST, NOTHING, POT, SITTER

OPEN = Position([(0.2, 0.18), (0.0, 0.33)], [(-0.3, -0.1), (0.25, 0.3)], (-0.05, 0.1))


@pytest.mark.parametrize("seat", [Seat.SOUTH, Seat.NORTH])
def test_a_hint_s_words_and_chance_are_true(seat):
    game = Game(position=OPEN)
    if seat is Seat.NORTH:
        game.shoot(NOTHING)
    advice = hint(game)
    cm, side, turn, way, power = re.match(
        r"Place the striker (\S+) cm (\w+) .* aim (\S+)° (\w+) .* (\d+)% power", advice.words
    ).groups()
    left = {"left": 1, "right": -1}
    spoken = (
        -left[side] * float(cm) / 100,
        (90 + left[way] * float(turn)) % 360,
        speed_of(int(power) / 100, Physics()),
    )
    assert spoken == pytest.approx(
        (advice.shot.offset, advice.shot.angle, advice.shot.speed), abs=0.051
    )

    drop = next(e for e in simulate(OPEN.seen_from(seat), advice.shot).events if e.kind == "pocket")
    assert (
        f"{'far' if drop.y > 0 else 'near'} {'right' if drop.x > 0 else 'left'} pocket"
        in advice.words
    )

    tries = HUMAN.play(
        np.tile(list(vars(advice.shot).values()), (3000, 1)), Physics(), np.random.default_rng(9)
    )
    fell = simulate_many(OPEN, tries, seat=seat).pocketed
    mine = [1, 2, 5] if seat is Seat.SOUTH else [3, 4, 5]
    assert advice.chance == pytest.approx(
        (fell[:, mine].any(axis=1) & ~fell[:, 0]).mean(), abs=0.06
    )
    assert game.shoot(advice.shot).shoots_again


@pytest.mark.parametrize("seed", [0, 9])  # racks whose best break on average may itself miss
def test_a_hinted_break_scores_as_shown_and_draws_only_what_it_names(seed):
    advice = hint(Game(seed=seed))
    stroke = advice.stroke
    assert stroke.pocketed[[*range(1, 10), 19]].any()
    assert not stroke.pocketed[0]

    struck = next(event.other for event in stroke.events if event.kind == "hit")
    named = sorted({0, struck, *np.flatnonzero(stroke.pocketed)})
    rings = [shape for shape in story_trails(stroke, "green") if isinstance(shape, Circle)]
    assert np.array([ring.centre for ring in rings]) == pytest.approx(stroke.at(0)[named])


def test_two_coins_in_one_pocket_are_told_once():
    start = aim.striker_spot(0.1)
    in_line = Position([start + share * (NORTH_EAST - start) for share in (0.8, 0.9)])
    assert story(simulate(in_line, aim.aim_at(NORTH_EAST, 0.1, 3))) == (
        "It hits a white coin, and 2 white coins drop in the far right pocket "
        "and the striker drops in the far right pocket."
    )


def reviewed(position, shot):
    game = Game(None, position=position)
    game.shoot(shot)
    found = review(game)
    if found.fix:
        assert simulate(position, found.fix).pocketed.tolist() == [False, True]
    return found


@pytest.mark.parametrize(("slip", "word"), [(1.5, "left"), (-1.5, "right")])
def test_a_review_measures_an_error_of_aim(slip, word):
    coin = (0.25, 0.22)
    true = aim.aim_at(aim.ghost_spot(coin, NORTH_EAST), 0.0, 1.3)
    found = reviewed(Position([coin]), Shot(0, true.angle + slip, 1.3))
    assert found.words == f"{abs(found.fix.angle - true.angle - slip):.1f}° too far {word}."
    assert found.fix.angle == pytest.approx(true.angle, abs=0.3)


@pytest.mark.parametrize(
    ("speed", "words"), [(3, "Too hard: the striker followed it in"), (0.88, "Too soft")]
)
def test_a_review_measures_an_error_of_power(speed, words):
    start = aim.striker_spot(0.1)
    found = reviewed(
        Position([start + 0.8 * (NORTH_EAST - start)]), aim.aim_at(NORTH_EAST, 0.1, speed)
    )
    assert found.words.startswith(words)
    stated = int(re.search(r"scores at (\d+)%", found.words)[1])
    assert found.fix.speed == pytest.approx(speed_of(stated / 100, Physics()))


def test_a_review_of_a_good_stroke_and_of_a_hopeless_one():
    assert reviewed(Position([SITTER]), POT).words.startswith("That scored")
    hopeless = reviewed(Position([SITTER]), NOTHING)
    assert (hopeless.fix, hopeless.best.chance > 0.8) == (None, True)
    with pytest.raises(ValueError, match="no stroke"):
        review(Game())


def test_the_shot_map_agrees_with_the_engine_and_shows_which_pot_is_easier():
    near, far = (shot_map(Position([coin]), 1.5, (45, 90)) for coin in (SITTER, (0.15, 0.12)))
    assert near.scores.sum() > 1.5 * far.scores.sum() > 0
    fell = simulate_many(
        Position([SITTER]), [(near.offsets[7], angle, 1.5) for angle in near.angles]
    ).pocketed
    assert (fell[:, 1] & ~fell[:, 0]).tolist() == near.scores[7].tolist()


def test_the_champion_has_hard_s_hand():
    assert LEVELS["champion"].hand == LEVELS["hard"].hand


@pytest.mark.parametrize("kind", ["double", "coin onto coin"])
def test_the_champion_s_geometry_finds_real_pots(kind):
    position = Position(
        [(0.28, 0.27) if kind != "double" else (0.05, 0.2)], [(0.2, 0.15)] * (kind != "double")
    )
    outlook, target = outlook_on(Game(None, position=position)), np.array([0])
    lines = (
        pots.doubled_lines(outlook, target)
        if kind == "double"
        else pots.combined_lines(outlook, pots.straight_lines(outlook, target))
    )
    found = pots.pots(outlook, lines, np.linspace(-0.18, 0.18, 9), HUMAN, rebounds=False)
    best = found.chance.argmax()
    events = simulate(
        position, Shot(found.offset[best], found.angle[best], 1.2 * found.speed[best])
    ).events
    story = [(e.kind, e.disc, e.other) for e in events if 1 in (e.disc, e.other)]
    assert story[-2:] == [
        ("cushion", 1, None) if kind == "double" else ("hit", 1, 2),
        ("pocket", 1, None),
    ]


def test_the_champion_values_position():
    def chance(white, black):
        outlook = outlook_on(Game(position=Position([SITTER, white], [black], (0, 0.1))))
        outcomes, _ = outlook.play_out(np.array([[POT.offset, POT.angle, POT.speed]]))
        return win_chances(outlook, outcomes, LEVELS["hard"].hand).item()

    easy, stuck = (-0.3, 0.3), (-0.353, 0.0)
    assert chance(easy, (0, 0.353)) > chance(stuck, (0, 0.353)) > chance(stuck, (-0.3, -0.3))


def test_the_champion_takes_the_queen_when_the_cover_is_there():
    game = Game(position=Position([SITTER], [(0, 0)], (-0.28, 0.27)))
    assert game.shoot(Bot("champion", 1)(game)).after.queen in ("pending", "shooter")
