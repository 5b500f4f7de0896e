"""What counts as help, and what is asked before work is dropped."""

import datetime

import numpy as np
import pytest

from carrom import Game, Position, Seat
from carrom._text import say
from carrom.links import to_link
from carrom.puzzles import PUZZLES, Puzzle, daily
from tests.helpers import NOTHING, POT, SITTER, last_coin_game
from tests.ui.storage_model import Browser
from tests.ui.tab import SAMPLES, Tab, stocked, streak

MONDAY = daily(datetime.date(2027, 1, 4))
LIVE = last_coin_game().position


def try_it(tab):
    return tab.click("Practice", "Share").choose("Share", "A new puzzle").click("Try it")


def follow(tab, link):
    tab.model.page_info["url"] = link
    return tab.open()


REHEARSALS = {
    "practice": lambda tab, position: tab.click("Practice", "Practise this"),
    "a new puzzle": lambda tab, position: try_it(tab),
    "a link": lambda tab, position: follow(tab, to_link(position.seen_from(Seat.EAST))),
    "a file": lambda tab, position: tab.open_file(Game(None, position=position).to_json().encode()),
    "a fresh page": lambda tab, position: tab.reload(address=to_link(position)),
}


@pytest.mark.parametrize("way", REHEARSALS)
def test_every_way_of_rehearsing_the_game_asks_and_costs_the_streak(way):
    tab = REHEARSALS[way](Tab(stocked()), LIVE).sync()
    assert "will then not count" in tab.text("modal")
    tab.click("Yes").sync().click("← Game").finish().play(POT)
    assert (tab.game.board_winner is not None, streak(tab.browser)) == (True, (2, 4))


@pytest.mark.parametrize("way", REHEARSALS)
def test_every_way_of_rehearsing_the_daily_puzzle_ends_its_first_try(way):
    tab = REHEARSALS[way](Tab().click("Practice", "Puzzle of the day").sync(), MONDAY.position)
    tab.click("Yes").click("Practice", "Puzzle of the day").play(MONDAY.solution[0])
    assert "Solved after practice." in tab.status


def test_a_hint_in_another_puzzle_is_no_help_to_the_daily_one():
    tab = Tab().click("Practice", "Puzzle of the day", "Practice", "1.", "Coach", "Hint").finish()
    tab.click("← Puzzle").play(MONDAY.solution[0])
    assert tab.status.endswith("Solved at the first try. A run of 1 day.")


def test_a_review_of_a_try_is_help_to_the_daily_one():
    tab = Tab().click("Practice", "Puzzle of the day").play(NOTHING).click("Coach", "Review")
    tab.finish().click("← Puzzle", "Retry").play(MONDAY.solution[0])
    assert "The coach helped" in tab.status


def test_yesterday_s_solved_puzzle_does_not_tick_today_s():
    tab = Tab().click("Practice", "Puzzle of the day").play(MONDAY.solution[0])
    tab.model.page_info["date"] = "2027-01-05"
    assert "✓" not in tab.open().click("Practice").text("daily")


def arranged():
    tab = Tab().click("Practice", "Practise alone").pull((0, 0), (0.1, -0.1)).sync()
    return tab, tab.game.position


@pytest.mark.parametrize(
    "clicks", [["← Game"], ["Game", "Back to the game"], ["Game", "New game", "Start"]], ids=str
)
def test_every_way_out_of_an_arranged_board_asks(clicks):
    tab, position = arranged()
    tab = tab.reload().click(*clicks).sync()
    assert "that you arranged" in tab.text("modal")
    assert tab.click("Cancel").game.position == position


def test_a_board_that_is_saved_or_untouched_is_left_unasked():
    tab, _ = arranged()
    assert "Your break" in tab.click("Edit", "Save this", "← Game").status
    assert "Your break" in tab.click("Practice", "Practise alone").play(POT).click("← Game").status


@pytest.mark.parametrize("address", ["http://127.0.0.1:8866/", to_link(PUZZLES[0])])
def test_an_arranged_board_waits_under_a_puzzle_through_a_reload(address):
    tab, position = arranged()
    tab = try_it(tab.play(NOTHING)).reload(address=address)
    assert tab.click("← Practice", "Retry").game.position == position


def test_a_cell_s_page_leaves_an_arranged_board_in_storage():
    tab, position = arranged()
    tab = tab.reload(position=Position([SITTER])).click("Practice", "1.").reload()
    assert tab.click("← Practice").game.position == position


def test_retry_asks_before_it_drops_edits():
    tab, position = arranged()
    edited = tab.play(NOTHING).pull((0.1, -0.1), (0.2, 0)).game.position
    assert tab.click("Retry", "Cancel").game.position == edited
    assert tab.click("Retry", "Yes").game.position == position


def test_a_numbered_puzzle_survives_a_reload():
    assert Tab().click("Practice", "5.").reload().status.startswith("A blocked line")


@pytest.mark.parametrize("version", [1, 2])
def test_a_stored_practice_of_any_version_opens(version):
    tab = Tab(Browser(practice=(SAMPLES / f"practice-v{version}.json").read_text()))
    assert (tab.game.position, tab.game.seat) == (Position([SITTER], queen=(0, 0)), Seat.WEST)


def test_a_puzzle_with_no_place_for_the_striker_says_so():
    blocked = Position([(x, -0.2526) for x in np.linspace(-0.21, 0.21, 8)])
    assert "no place. This puzzle cannot" in Tab(address=to_link(Puzzle("A", blocked))).status
    sharing = Tab(position=blocked).click("Edit", "Share").choose("Share", "A new puzzle")
    assert "cannot be shared: the coins leave" in sharing.text("sheet")


def test_under_a_link_the_saved_game_can_be_saved():
    tab = Tab(stocked(), address=to_link(PUZZLES[0])).click("Game", "Save the game").sync()
    assert (tab.files[-1]["text"], "tab" in tab.text("sheet")) == (stocked()["game"], False)


@pytest.mark.parametrize("rules", ["Casual", "ICF tournament"])
def test_one_board_is_offered_saved_and_ends_the_game(rules):
    tab = Tab().click("Game", "New game").choose("Length", "One board").choose("Rules", rules)
    chosen = tab.click("Start").reload().game.rules
    tab = Tab(stocked(last_coin_game(rules=chosen)))
    assert "One board" in tab.text("header")
    assert tab.play(POT).text("ending").startswith("Play again ★ ★ ★ You win the game")


@pytest.mark.parametrize(
    "content",
    [b"hello", b"\xff\xd8\xff", b"[]", b'{"cells": []}', b'{"format":"carrom-game","version":1}'],
)
def test_a_wrong_file_is_refused_in_a_player_s_words(content):
    notice = Tab().open_file(content, "mine").text("notice")
    assert notice.startswith("Cannot open mine: ")
    assert not any(word in notice for word in ("JSON", "field", "format", "object"))


def test_neither_another_tab_nor_a_tall_stack_pushes_out_an_arranged_board():
    other = Tab()
    tab = Tab(other.browser).click("Practice", "Practise alone").pull((0, 0), (0.1, -0.1)).sync()
    position = tab.game.position
    for _ in range(5):
        other.click("Practice", "Practise alone", "Practice", "5.").sync()
    assert tab.reload().session.navigator.aside[0].game.position == position


def test_no_help_is_given_with_a_game_that_another_tab_is_playing():
    first = Tab(browser := stocked()).finish()
    second = Tab(browser, address=to_link(LIVE)).finish()
    assert say("elsewhere.first") in second.text()
    assert not second.classed("modal") or not second.text("modal")
    assert second.session.navigator.aside == []
    first.play(POT)
    assert streak(browser) == (3, 4)
