"""What is one tap away: practice, puzzles, the coach, other rules, replay and files."""

import re

from playwright.sync_api import expect
from pytest import approx

from carrom import Game, Position, Seat
from carrom._json import MOST_BYTES
from carrom.puzzles import PUZZLES
from carrom.rules import ICF
from tests.browser.visitor import PHONE
from tests.helpers import FOUL, NOTHING, POT, SITTER, last_coin_game


def test_practice_a_hint_and_a_puzzle_that_stays_solved(served, visit):
    me = visit(permissions=["clipboard-read", "clipboard-write"]).open(served.url)
    me.click("Practice", "Practise alone", "Edit", re.compile("Clear$"), "+ White")
    me.until(lambda: me.colour_at(1, (0.22, 0.2))[3] == 0 and min(me.colour_at(1, (0, 0))) > 200)
    me.drag((0, 0), SITTER)
    me.click("Copy as Python")
    me.shows("Position(white=[(0.3, 0.3)]")
    me.shows("Copied")
    assert "(white=[(0.3, 0.3)]" in me.page.evaluate("navigator.clipboard.readText()")
    me.reload().click("Coach", "Hint")
    me.says("The hint is set up")
    me.click("Shoot")
    expect(me.status).to_have_text(re.compile(r"Practice.* A white coin drops in the [\w ]+\.\s*$"))

    me.click("Practice", PUZZLES[0].title)
    me.says(PUZZLES[0].goal)
    me.shoot(PUZZLES[0].solution[0])
    me.says("Solved")
    me.reload().click("Practice")
    me.shows("1 of 12 solved")


def test_placing_a_returned_coin_by_touch(served, visit):
    game = Game(ICF, position=Position([SITTER], [(0, 0.2)], (0, 0)))
    me = visit(PHONE).stock(game=game.to_json()).open(served.url)
    me.shoot(FOUL)
    me.says("North’s turn to place")
    suggested = me.saved_game().returned[0].centre
    me.drag(suggested, (0.2, 0))
    me.says("Not there")
    me.drag(suggested, (-0.05, 0))
    me.click("Done")
    me.says("North’s turn, with black")
    assert me.saved_game().position.white[1] == approx([-0.05, 0], abs=0.003)


def test_doubles_under_icf_are_chosen_in_the_page_and_remembered(served, visit):
    me = visit().open(served.url)
    me.click("Game", "New game")
    me.choose("Sides", "Doubles")
    me.choose("East", "A person")
    me.choose("Rules", "ICF tournament")
    me.click("Start the game", "Turn rack")
    me.until(lambda: (me.stored("game") or "").count('"arrange"') == 1)
    me.reload().shoot(FOUL)
    me.says("Laws 44, 45")
    me.shows("South & North")
    me.shoot(NOTHING, Seat.EAST)
    me.says("Two chances are left")


def test_undo_replay_and_files(served, visit, tmp_path):
    me = visit().stock(game=last_coin_game("person").to_json()).open(served.url)
    me.shoot(NOTHING)
    me.click("Game", "Undo")
    me.says("South’s")
    me.shoot(POT)
    me.click("Game")
    me.shows("Score card")
    with me.page.expect_download() as download:
        me.click("Save the game")
    saved = download.value.path().read_text()
    assert saved == me.stored("game")
    me.click("Replay", "Start")
    me.says("the start of a board")
    me.click("Play")
    me.says("Replay: South wins the board")
    me.click("← Game", "Game", "New game", "Start the game", "Yes")
    me.says("South’s break")
    me.click("Game")

    def open_file(content):
        (path := tmp_path / "<b>.json").write_bytes(content)
        me.app.locator("input[type=file]").set_input_files(path)

    for content, cause in (
        (saved[:300].encode(), "it is cut off"),
        (b" " * 12_000_000, "it is empty"),  # more than one message can hold
        (b"", "it is empty"),
    ):
        open_file(content)
        me.shows(f"Cannot open <b>.json: {cause}")
        me.click("OK")
    with (huge := tmp_path / "huge.json").open("wb") as file:
        file.truncate(MOST_BYTES + 1)
    me.app.locator("input[type=file]").set_input_files(huge)
    me.shows("it is far too big")
    me.says("South’s break")
    open_file(saved.replace("\n", "\r\n").encode("utf-16"))
    me.says("South wins the board")
