import math
import re

import pytest

from carrom import Game, Position, Seat, Shot
from carrom._pictures.shapes import Label
from carrom._ui.session import coaching
from carrom.puzzles import PUZZLES
from carrom.rules import STRICT
from tests.helpers import NOTHING, POT, SITTER
from tests.ui.tab import Tab, stocked


def test_a_hint_arrives_set_up_and_the_tips_keep_clear_of_it():
    tab = Tab(stocked()).click("Coach", "Hint", "Yes").finish()
    assert (tab.text("tips"), tab.page.sheet) == ("", None)
    assert "A white coin drops in the far right pocket" in tab.status
    assert tab.click("Shoot").game.board_winner


@pytest.mark.parametrize("number", [5, 8, 11])
def test_a_hint_on_the_board_knows_the_puzzle(number):
    tab = Tab(puzzle=PUZZLES[number - 1])
    while tab.spec:
        tab.click("Coach", "Hint").finish().click("Shoot").finish()
    assert tab.status.startswith("Solved")


def test_ten_presses_search_once_and_a_search_stops_when_it_is_not_wanted(monkeypatch):
    def endless(evaluator):
        slices.append(0)
        while True:
            slices[-1] += 1
            yield

    slices = []
    monkeypatch.setattr(coaching, "find_hint", endless)
    tab = Tab(opponent="friend")
    for _ in range(10):
        tab.click("Coach", "Hint").scheduler.tick()
    tab.play(NOTHING)
    assert slices == [10]


@pytest.mark.parametrize("seat", [Seat.SOUTH, Seat.WEST])
def test_the_shot_map_is_a_few_fans_and_a_tap_on_each_scores(seat):
    game = Game(None, position=Position([SITTER, (-0.3, -0.31)]))
    game.seat = seat
    tab = Tab(game=game).click("Coach", "Shot map").finish()
    marks = [shape.centre for shape in tab.shapes if isinstance(shape, Label)]
    assert 2 <= len(marks) <= 4
    angles = []
    assert "aim " not in tab.status
    for number, mark in enumerate(marks, start=1):
        shot = tab.pull(mark, mark).turns.person.aiming.shot(game.physics)
        assert re.search(rf"{number}: .*, aim \S+° \w+ ±\S+°, \d+% power", tab.status)
        assert f" {number}: " in tab.click("↶ 0.1°", "+2%").status
        assert "aim " not in tab.click("Cancel").status
        twin = Game.from_json(game.to_json())
        twin.shoot(shot)
        assert len(twin.position.white) < 2
        angles.append(math.sin(math.radians(shot.angle)))
    assert min(angles) < 0 < max(angles)  # backward shots too


def test_a_review_keeps_your_colour_and_the_rules_and_can_be_tried_again():
    game = Game(STRICT, position=Position([(0, 0.1)], [(-0.3, -0.3), (0.1, 0.1)], (0, -0.1)))
    game.shoot(NOTHING)
    tab = Tab(game=game, opponent="friend").play(Shot(0, POT.angle + 2.5, POT.speed))
    tab.click("Coach", "Review").finish()
    assert tab.status.startswith("Review, with black Nothing dropped. Too thick a cut")
    assert "too far left" in tab.status
    tab.click("Try again", "Shoot").finish()
    assert (tab.game.rules, tab.spec, len(game.history)) == (STRICT, None, 2)
    assert "A black coin dropped." in tab.status
    assert tab.click("Best shot", "Shoot").game.history[-1].ruling.shoots_again


def test_a_hint_says_that_it_is_set_up_only_while_it_is():
    tab = Tab(position=Position([SITTER])).click("Coach", "Hint").finish()
    assert "Press Shoot" in tab.status
    for key in ("ArrowLeft", "a", "Escape"):
        tab.keys(key)
        assert "The hint is in green" in tab.status
        assert "Press Shoot" in tab.click("Coach", "Hint").finish().status
