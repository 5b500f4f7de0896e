"""A first visit: the offer, the five tasks, and a flick the wrong way."""

import pytest

from carrom import Game, Physics, Position, Shot, aim
from carrom._equipment.power import speed_of
from carrom._geometry import polar
from carrom._pictures.shapes import Circle
from tests.helpers import NOTHING, seated
from tests.ui.storage_model import Browser
from tests.ui.tab import SAMPLES, Tab

STRIKER = (0, -0.2526)


def pull(tab, angle, power, start=(0, 0.1)):
    """With the default viewport, the slack is 12 mm and full power is 26 cm."""
    return tab.pull(start, polar(start, -(0.012 + power * 0.248), angle)).finish()


def at_task(number):
    tab = Tab().click("Learn in five shots")
    return tab.click(*["Skip this task"] * (number - 1))


def test_by_pointer_from_the_offer_to_the_game():
    tab = Tab().click("Learn in five shots")
    pull(tab, 95, 0.4).click("Next").pull(STRIKER, (0.13, STRIKER[1]))
    pull(tab, 90, 0.4).click("Next")
    pull(tab, 71.5, 0.6).click("Next")
    pull(tab, 80, 0.42).click("Next")
    assert "Now cover her" in pull(tab, 117, 0.5).status
    assert "You are ready to play" in pull(tab, 63, 0.5).status
    assert tab.text("tips") == "★ ★ ★"
    tab.click("Play")
    assert ("Your break" in tab.status, tab.game.history) == (True, ())
    assert "Learn in five" not in tab.reload().text()
    assert "1 of 5" in Tab(tab.browser).click("Play here").finish().click("Help", "Learn in").status


def test_by_keys_alone_and_each_task_names_its_keys():
    tab = Tab().click("Learn in five shots")
    for keys, named in [
        (["ArrowDown", "Enter"], "↑ ↓"),
        (["ArrowRight"] * 13 + ["Enter", "Enter"], "← →"),
        (["e", "d", "d", "d", "Enter"], "A D"),
        (["ArrowDown", "ArrowDown", "Enter"], "↑ ↓"),
    ]:
        assert named in tab.text("tips")
        assert "carrom-gesture" in tab.classed("tips")[0].value
        assert "Well done" in tab.keys(*keys).finish().status
        tab.keys("Enter")
    tab.keys("q", "q", "d", "d", "d", "Enter").finish().keys("e", "e", "a", "a", "a", "Enter")
    assert "Your break" in tab.finish().keys("Enter").status


@pytest.mark.parametrize(
    ("task", "angle", "power", "words"),
    [
        (1, 270, 0.4, "The striker goes the opposite way"),
        (1, 90, 0.1, "Too soft. Pull further."),
        (1, 120, 0.3, "too far left"),
        (1, 60, 0.3, "too far right"),
        (2, 56, 0.4, "not in the ring"),
        (3, 75, 0.5, "too far left"),
        (3, 68, 0.5, "too far right"),
        (3, 71.5, 0.3, "Too soft"),
        (4, 100, 0.6, "the striker followed it in. Pull less far."),
        (4, 100, 0.3, "Too soft"),
        (4, 280, 0.42, "opposite way"),
        (5, 63, 0.5, "The red queen must go first"),
        (5, 63, 0.37, "The red queen must go first"),
    ],
)
def test_a_miss_says_what_went_wrong_and_sets_the_task_up_again(task, angle, power, words):
    tab = at_task(task)
    start = tab.game.position
    assert words in pull(tab, angle, power).status
    assert (f"{task} of 5" in tab.status, tab.game.position, bool(tab.spec)) == (True, start, True)


def test_a_missed_cover_brings_the_queen_back():
    tab = pull(pull(at_task(5), 117, 0.5), 80, 0.3)
    assert "With no cover, the queen comes back" in tab.status
    assert tab.game.position.queen is not None


def test_the_ring_is_lit_only_by_an_aim_that_pots():
    lit = []
    for tenths in range(690, 741, 2):
        tab = at_task(3).aim(Shot(0.1, tenths / 10, speed_of(0.5, Physics())))
        if any(isinstance(it, Circle) and it.fill == "#2fd06fcc" for it in tab.shapes):
            lit.append(tenths)
            assert "Well done" in tab.keys("Enter").finish().status
        tab.close()
    assert 7 <= len(lit) <= 12


def test_a_task_comes_back_after_a_reload_and_its_sample_opens():
    assert "4 of 5" in at_task(4).sync().reload().status
    tab = Tab(Browser(practice=(SAMPLES / "practice-v3-drill.json").read_text()))
    assert "Rebounds: 4 of 10" in tab.status
    assert "Score 2" in tab.text()
    assert "3 of 5" in tab.click("← Puzzle", "Yes").status


@pytest.mark.parametrize("start", [STRIKER, (0.1, -0.24), (0, -0.33), (0, -0.5)], ids=str)
def test_a_newcomer_s_forward_flick_costs_no_stroke_and_no_tip(start):
    tab = pull(Tab(), 275, 0.5, start)
    assert (tab.game.history, "opposite way" in tab.status) == ((), True)
    assert "Drag back" in tab.text("tips")
    assert "opposite way" not in pull(tab, 90, 0.2).status
    strokes = len(tab.game.history)
    assert "Drag back" not in tab.text("tips")
    assert len(pull(tab, 275, 0.1, start).game.history) > strokes  # now it is meant


def test_the_tip_outlasts_a_stroke_that_went_backwards():
    tab = Tab().play(NOTHING)
    assert "Drag back" in tab.text("tips")
    assert "Move slowly sideways" in tab.text("tips")


def test_a_first_visit_is_told_what_a_cover_is():
    assert "To cover her, pocket one of your coins" in Tab().status


def test_the_white_must_be_hit_from_the_ring_and_no_hint_can_mislead():
    tab = at_task(2).play(aim.aim_at((0.13, -0.06), 0.19, 1.2))
    assert ("not in the ring" in tab.status, tab.control("Coach").disabled) == (True, True)
    assert tab.pull((0.19, -0.25), (0.13, -0.25)).status.endswith(
        "striker Now pull back, and let go to hit the white."
    )


def test_where_a_stroke_costs_nothing_a_newcomer_may_shoot_backwards():
    assert len(pull(Tab().click("Practice", "6."), 250, 0.3, STRIKER).game.history) == 1


@pytest.mark.parametrize(("y", "is_offered"), [(0.33, False), (0.29, False), (0.2, True)])
def test_the_offer_hides_no_coin(y, is_offered):
    game = seated(Game(position=Position([(0.03, y)], [(0.1, 0)], (0, 0))), north="easy")
    assert bool(Tab(Browser(game=game.to_json())).classed("offer")) == is_offered
