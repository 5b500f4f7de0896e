"""The end of a board: its words, its report, and the record of progress."""

from dataclasses import replace

import pytest

from carrom import Game, Position, Seat, Shot, coach
from carrom._game.game import log_of
from carrom._game.log import Sitting
from carrom._pictures.report import progress_svg
from carrom._ui.session import files
from carrom._ui.storage.boards import MOST_BOARDS, BoardHistory, Finished
from carrom.rules import CASUAL, FREESTYLE
from tests.helpers import POT, last_coin_game
from tests.ui.tab import SAMPLES, Tab, stocked

AWAY = Shot(0, 200, 0.3)


def won_late():
    game = last_coin_game()
    for _ in range(2):
        game.shoot(AWAY)
    return Tab(stocked(game)).play(POT)


def test_the_report_is_one_tap_away_and_trying_again_comes_back_to_it():
    tab = won_late().click("See the report").finish()
    assert "Good chances taken: 1 of 2" in tab.text()
    tab.click("Try it again").finish()
    assert (tab.page.sheet, tab.game.history) == (None, ())
    assert "Stroke 1 missed" in tab.click("← Game").finish().text()


def test_a_replay_names_the_winner_and_its_report_stops_when_closed():
    tab = Tab(game=won_late().game).click("Game").click("Replay")
    assert "Replay: You win the board" in tab.text()
    assert "0 of 2" in tab.click("Report").text()
    tab.click("Close").finish()
    assert tab.session.reporting.analysis.appraisals == ()


def test_a_board_is_recorded_once_and_travels_in_the_progress_file():
    tab = won_late().reload()
    (board,) = tab.session.reporting.record.value.finished
    assert board[2:] == ("easy", True, 2, 1)
    other, text = Tab(), files.progress_text(tab.session).encode()
    for _ in range(2):
        other.scheduler.guarded(files.open_file)(other.session, "p.json", text, lambda: None)
    assert other.session.reporting.record.value.finished == [board]
    assert "1/1" in other.click("Game").text()


def test_the_record_is_bounded_and_its_sample_opens():
    record = BoardHistory.from_text((SAMPLES / "boards-v1.json").read_text())
    assert record.finished == [Finished("7-0", 1798500000000, "medium", False, 12, 7)]
    for number in range(MOST_BOARDS + 5):
        record = record.with_board(Finished(str(number), 2 * 10**12 + number, "easy", True))
    assert [len(record.finished), record.finished[0].id] == [MOST_BOARDS, "5"]


def test_a_third_win_in_a_row_suggests_the_next_level():
    tab = won_late()
    assert "Easy had" in tab.text()
    tab.click("Try Medium now").click("Yes, new game")
    assert tab.local_game.setup.level == "medium"


def test_a_freestyle_game_says_why_it_ended():
    game = Game(FREESTYLE, position=Position(last_coin_game().position.white))
    assert "The board is cleared" in Tab(game=game).play(POT).text()


def test_a_board_with_help_is_not_recorded_and_a_reload_loses_no_count():
    helped = Tab().open_file(last_coin_game().to_json().encode()).click("Yes, open it").play(POT)
    assert helped.session.reporting.record.value.finished == []
    tab = Tab(stocked()).shoot(POT).sync().reload().finish().click("See the report").finish()
    assert tab.session.reporting.record.value.finished[0].chances == 1


def recorded(tab):
    return [board[3:] for board in BoardHistory.from_text(tab.sync().browser["boards"]).finished]


def until_the_card(tab):
    """The stroke is skipped, so the coach has had no time."""
    return tab.shoot(POT).click("Skip")


@pytest.mark.parametrize(
    "clicks", [("Play again",), ("See the report", "Close", "Play again")], ids=str
)
def test_a_board_is_counted_though_the_next_game_has_begun(clicks):
    tab = until_the_card(Tab(stocked(last_coin_game(rules=CASUAL.replace(target=5)))))
    assert recorded(tab.click(*clicks)) == [(True, 0, 0)]
    assert recorded(tab.finish()) == [(True, 1, 1)]


def test_a_board_is_counted_after_a_reload_on_the_next_one():
    tab = until_the_card(Tab(stocked())).click("Next board").sync().reload()
    assert recorded(tab.finish()) == [(True, 1, 1)]


def test_a_board_with_no_count_has_no_bar():
    none, nought = (progress_svg([share], [True], "") for share in (None, 0))
    assert ("<circle" in none, "<circle" in nought) == (True, False)


def test_playing_on_twice_from_one_save_records_two_boards():
    browser, game = stocked(), last_coin_game().to_json()
    for _ in range(2):
        browser["game"] = game
        Tab(browser).play(POT).close()
    tab = Tab(browser)
    assert recorded(tab) == [(True, 1, 1)] * 2
    assert "2/2" in tab.click("Game").text()
    assert "It leaves out any that you left" in tab.text()


def test_the_report_names_the_fault_and_suggests_a_drill():
    game = last_coin_game()
    for shot in (replace(POT, speed=0.5), AWAY):
        game.shoot(shot)
    tab = Tab(stocked(game)).play(POT).click("See the report").finish()
    assert "Stroke 1 missed. Too soft." in tab.text()
    assert "Missed most: Cuts (1)" in tab.text()
    assert "Cuts: 1 of 10" in tab.click("Drill: Cuts").status


@pytest.mark.parametrize(
    ("first", "later", "own"),
    [(("Asha", None), ("Asha", "medium"), [1]), (("Ben", None), ("Asha", None), [3])],
    ids=["a stand-in", "an earlier holder"],
)
def test_a_room_s_report_counts_only_the_player_s_own_strokes(first, later, own):
    game = last_coin_game()
    for shot in (AWAY, AWAY, POT):
        game.shoot(shot)
    sittings = (Sitting(Seat.SOUTH, 0, *first), Sitting(Seat.SOUTH, 2, *later))
    log_of(game).tags = log_of(game).tags._replace(sittings=sittings)
    assert [play.plays for play in coach.report(game)._analysis.own] == own
    tab = Tab().open_file(game.to_json().encode()).click("See the report").finish()
    assert f"Strokes that scored: {int(own == [3])} of 1." in tab.text()


def test_an_uncounted_board_is_not_counted_from_another_playing_of_it():
    tab = until_the_card(Tab(stocked())).sync()
    tab.close()
    other = last_coin_game()
    for shot in (AWAY, AWAY, POT):
        other.shoot(shot)
    tab.browser["game"] = other.to_json()
    assert recorded(Tab(tab.browser).finish()) == [(True, 0, 0)]
