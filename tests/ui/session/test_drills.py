"""Drills, and what follows a puzzle's last stroke."""

from dataclasses import replace

import pytest

from carrom import Physics, aim
from carrom._pictures.colours import GREEN, RED
from carrom._ui.session import files
from carrom._ui.storage.documents import Puzzles
from carrom.puzzles import PUZZLES
from tests.helpers import NOTHING
from tests.ui.tab import Tab


def solution(tab):
    return tab.session.navigator.current.puzzle.solution[0]


def main(tab):
    return tab.classed("main")[0].description


def inks(tab):
    return {shape.ink for shape in tab.shapes}


def drilled(tab, results):
    for number, potted in enumerate(results):
        if number:
            tab.click("Next")
        tab.play(solution(tab) if potted else NOTHING)
    return tab


def best(tab):
    return Puzzles.from_text(tab.sync().browser.get("puzzles")).drills


def test_a_drill_is_scored_and_only_a_better_score_is_kept():
    tab = drilled(Tab().click("Practice", "Cuts"), [True] * 6 + [False] * 4)
    assert "You potted 6 of 10 That is your best score." in tab.status
    assert (main(tab), best(tab), tab.text("tips")) == ("Again", {"cut": 6}, "★ ★")
    assert "Score 6 · best 6" in tab.text()
    drilled(tab.click("Again"), [False] * 9 + [True])
    assert ("Your best is 6." in tab.status, best(tab)) == (True, {"cut": 6})
    drilled(tab.click("Again"), [True] * 10)
    assert (inks(tab), best(tab)) == ({GREEN}, {"cut": 10})
    assert "Rebounds: 1 of 10" in tab.keys("Enter").status
    assert "Cuts · best 10" in tab.click("Practice").text()

    other = Tab().open_file(files.progress_text(tab.session).encode())
    assert best(other) == {"cut": 10}
    assert Puzzles.from_text(tab.browser.get("puzzles")).others == ()


def test_a_reload_neither_loses_a_drill_nor_takes_a_miss_back():
    tab = drilled(Tab().click("Practice", "Cannons"), [True, True]).click("Next")
    position = tab.game.position
    tab = tab.sync().reload()
    assert (tab.game.position, "3 of 10" in tab.status) == (position, True)
    tab = tab.shoot(NOTHING).sync().reload()
    assert "4 of 10" in tab.status
    assert "●●○" in tab.text()


def test_a_stroke_s_result_is_not_given_away_while_it_moves():
    tab = Tab().click("Practice", "Straight pots")
    tab.shoot(solution(tab))
    assert ("Score 0" in tab.text(), main(tab), tab.text("tips")) == (True, "Shoot", "")


@pytest.mark.parametrize(
    "clicks",
    [
        ("Coach", "Hint", "Yes"),
        ("Coach", "Shot map", "Yes"),
        ("Practice", "Practise this", "Yes", "← "),
    ],
    ids=str,
)
def test_a_drill_with_help_sets_no_best_score_even_after_a_reload(clicks):
    tab = Tab().click("Practice", "Straight pots").click(*clicks).finish().reload()
    assert "sets no best score" in drilled(tab, [True] * 10).status
    assert best(tab) == {}


def test_a_drill_with_altered_physics_sets_no_best_score():
    tab = Tab(physics=Physics(pocket_diameter=0.08)).click("Practice", "Doubles off")
    assert best(drilled(tab, [True] * 10)) == {}


def test_a_miss_in_a_drill_is_explained_and_the_shot_is_drawn():
    tab = Tab().click("Practice", "Straight pots")
    tab.play(replace(solution(tab), speed=0.3))
    assert ("Too soft" in tab.status, inks(tab)) == (True, {RED, GREEN})


@pytest.mark.parametrize(
    ("change", "words"),
    [({"speed": 3}, "Too hard: the striker followed it in"), ({"speed": 0.8}, "Too soft")],
)
def test_a_puzzle_s_advice_follows_the_fault(change, words):
    tab = Tab().click("Practice", "1.")
    tab.play(replace(solution(tab), **change))
    assert words in tab.status
    assert (PUZZLES[0].tip in tab.status, inks(tab), main(tab)) == (False, {RED}, "Again")
    tab.click("Again")
    assert (f"Last try: {words}" in tab.status, RED in inks(tab)) == (True, True)
    assert tab.spec["offset"] == solution(tab).offset
    assert PUZZLES[0].tip in tab.play(NOTHING).status


def test_the_puzzle_of_the_day_names_the_fault_but_gives_no_figures():
    tab = Tab().click("Practice", "Puzzle of the day")
    tab.play(replace(solution(tab), speed=0.3))
    assert tab.status.endswith("Too soft.")
    assert not tab.session.days.on(tab.session.days.today).had_help


def test_a_solved_puzzle_shows_its_paths_and_the_main_button_goes_on():
    tab = Tab().click("Practice", "11.")
    for shot in PUZZLES[10].solution:
        tab.play(shot)
    starts = [shape.centre for shape in tab.shapes if hasattr(shape, "centre")]
    assert (inks(tab), len(starts), tab.text("tips")) == ({GREEN}, 4, "★ ★ ★")
    assert "Clear the board" in tab.keys("Enter").status
    for shot in PUZZLES[11].solution:
        tab.play(shot)
    assert "A straight pot" in tab.click("Next").status  # the first that is unsolved
    daily = tab.click("Practice", "Puzzle of the day")
    assert daily.play(solution(daily)).keys("Enter").page.sheet == "practice"


def test_help_that_is_declined_costs_a_drill_nothing():
    tab = Tab().click("Practice", "Cuts", "Coach", "Hint")
    assert "will then set no best score" in tab.text()
    assert best(drilled(tab.click("Cancel"), [True] * 10)) == {"cut": 10}


def test_a_shot_into_a_wall_of_coins_is_called_blocked_and_a_rebound_needs_its_cushion():
    tab = Tab(puzzle=PUZZLES[4]).play(aim.aim_at((0.24, 0.26), 0.02, 1.5))
    assert "A coin was in the way" in tab.status
    tab = Tab(puzzle=PUZZLES[7]).play(aim.aim_at((-0.32, 0.32), 0, 1.1))
    assert "did not meet a cushion first" in tab.status


def test_after_the_queen_a_puzzle_says_what_is_left_to_do():
    last, more = (Tab(puzzle=it).play(it.solution[0]) for it in PUZZLES[10:])
    assert last.status.endswith("pocket the white with this shot, or she comes back.")
    assert more.status.endswith(PUZZLES[11].goal)


@pytest.mark.parametrize(
    "clicks",
    [("Start again",), ("← ",), ("Practice", "Cannons"), ("Game", "New game…", "Start the game")],
    ids=str,
)
def test_a_drill_s_score_is_not_dropped_without_a_question(clicks):
    tab = drilled(Tab().click("Practice", "Cuts"), [True, False, True])
    assert "Your score of 2 in this drill is lost" in tab.click(*clicks).text()
    assert "Cuts: 4 of 10" in tab.click("Cancel").sync().reload().status
    tab = drilled(Tab().click("Practice", "Cuts"), [True]).click(*clicks, "Yes")
    assert "Score 1" not in tab.text()


def test_a_drill_with_no_score_starts_again_at_once():
    tab = drilled(Tab().click("Practice", "Cuts"), [False, False])
    assert "Cuts: 1 of 10" in tab.click("Start again").status
