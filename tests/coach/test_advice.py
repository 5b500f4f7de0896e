"""Each claim of the coach, played again on the engine."""

import re
from dataclasses import replace

import numpy as np
import pytest

from carrom import Game, Physics, Position, Seat, Shot, aim, simulate, simulate_many
from carrom._bot.tremor import HUMAN
from carrom._equipment.power import speed_of
from carrom._pictures.paths import main_trails
from carrom._pictures.shapes import Circle
from carrom.coach import hint, review, shot_map
from carrom.coach._wording import story
from carrom.puzzles import PUZZLES, Puzzle
from carrom.rules import STRICT
from tests.helpers import FOUL, NORTH_EAST, NOTHING, POT, SITTER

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
    rings = [shape for shape in main_trails(stroke, "green") if isinstance(shape, Circle)]
    assert np.array([ring.centre for ring in rings]) == pytest.approx(stroke.at(0)[named])


def test_two_coins_in_one_pocket_are_told_once():
    start = aim.striker_spot(0.1)
    in_line = Position([start + share * (NORTH_EAST - start) for share in (0.8, 0.9)])
    assert story(simulate(in_line, aim.aim_at(NORTH_EAST, 0.1, 3))) == (
        "The striker hits a white coin. Two white coins drop in the far right pocket. "
        "The striker drops in the far right pocket."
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
    assert found.words.endswith(f" {abs(found.fix.angle - true.angle - slip):.1f}° too far {word}.")
    assert found.fix.angle == pytest.approx(true.angle, abs=0.3)


@pytest.mark.parametrize(
    ("speed", "words"), [(3, "Too hard: the striker followed it in"), (0.88, "Too soft")]
)
def test_a_review_measures_an_error_of_power(speed, words):
    start = aim.striker_spot(0.1)
    found = reviewed(
        Position([start + 0.8 * (NORTH_EAST - start)]), aim.aim_at(NORTH_EAST, 0.1, speed)
    )
    assert words in found.words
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


@pytest.mark.parametrize(
    ("rules", "shot", "lead"),
    [
        (None, FOUL, "The striker dropped."),
        (STRICT, FOUL, "Foul: the striker dropped."),
        (STRICT, NOTHING, "Foul: the striker touched no coin."),
        (STRICT, POT, "Foul: an opposing coin dropped."),
    ],
)
def test_a_review_leads_with_what_happened(rules, shot, lead):
    game = Game(rules, position=Position([(0, 0.1)], [SITTER, (-0.1, 0)], (0, 0)))
    game.shoot(shot)
    assert review(game).words.startswith(lead)


@pytest.mark.parametrize("slip", [-16, -10, 10, 20])
def test_a_review_mends_the_shot_that_was_meant(slip):
    (true,) = PUZZLES[0].solution
    found = reviewed(PUZZLES[0].position, Shot(true.offset, true.angle + slip, true.speed))
    assert (found.fix.angle, found.fix.speed) == (pytest.approx(true.angle, abs=0.5), true.speed)


def test_a_review_never_gives_a_turn_of_nothing():
    (true,) = PUZZLES[0].solution
    for speed in np.linspace(0.5, 5, 16):
        assert (
            " 0.0°" not in reviewed(PUZZLES[0].position, Shot(true.offset, true.angle, speed)).words
        )


TEACHERS = [
    Puzzle(
        "Two rebounds", Position([(-0.3, 0.32), (0.3, 0.31)]), whites=2, rebound=True, strokes=2
    ),
    Puzzle(
        "No spare stroke",
        Position([SITTER, (0.27, 0.262)], queen=(-0.3, 0.3)),
        whites=2,
        queen=True,
        strokes=2,
    ),
    Puzzle(
        "Guarded",
        Position([(0.0, 0.1)], [(0.33, 0.31), (-0.33, 0.31)], (0.1, 0)),
        queen=True,
        strokes=2,
    ),
]


@pytest.mark.parametrize("puzzle", [*PUZZLES, *TEACHERS], ids=lambda puzzle: puzzle.title)
def test_following_the_hints_solves_every_puzzle_even_without_its_solution(puzzle):
    puzzle, shots = replace(puzzle, solution=()), []
    game = Game(None, position=puzzle.position)
    while not puzzle.solved_by(shots):
        shots.append(hint(game, goal=puzzle).shot)  # raises once the puzzle is lost
        game.shoot(shots[-1])
    assert review(game, goal=puzzle).words.startswith("That scored")
    with pytest.raises(ValueError, match="already solved"):
        hint(game, goal=puzzle)


def test_a_hint_falls_back_on_a_teacher_s_own_solution():
    position = Position.rack(1)
    shots = [(0.05, angle, 5) for angle in np.linspace(95, 110, 3000)]
    fell = simulate_many(position, shots).pocketed
    whites = fell[:, 1:10].sum(axis=1) * ~(fell[:, 0] | fell[:, 10:19].any(axis=1))
    fluke = Shot(*shots[whites.argmax()])
    puzzle = Puzzle("A fluke", position, whites=whites.max(), solution=[fluke])
    assert puzzle.solved_by([hint(Game(None, position=position), goal=puzzle).shot])


def test_a_review_and_a_map_know_the_puzzle():
    puzzle = Puzzle("Bounce", Position([SITTER]), rebound=True)
    game = Game(None, position=puzzle.position)
    plain, bounced = (
        shot_map(game, 1.5, (55, 70), goal=goal).scores.sum() for goal in (None, puzzle)
    )
    assert plain > 2 * bounced > 0
    game.shoot(POT)
    assert review(game, goal=puzzle).words.startswith("The striker did not meet a cushion first.")


def test_a_tap_backwards_is_not_mended_into_a_lucky_rebound():
    game = Game(seed=1)
    game.shoot(Shot(0, 270, 0.4))
    assert "Too soft" not in review(game).words
