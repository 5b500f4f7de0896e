"""Pages in a room, joined to a real service over loopback."""

import asyncio
import functools
import gc

import ipywidgets
import pytest

from carrom import Game, Seat
from carrom._rooms.listener import Listener
from carrom._ui.turns.controller import Phase
from carrom.links import to_link
from carrom.puzzles import PUZZLES
from tests.helpers import NOTHING, run_to_end
from tests.rooms.guest import Host
from tests.ui.storage_model import Browser
from tests.ui.tab import OPEN_TABS, SAMPLES, Tab, stocked, streak

LAN = "http://192.0.2.7:8866/"


@pytest.fixture
def host(tmp_path, monkeypatch):
    monkeypatch.setenv("CARROM_ROOMS", "")
    return Host(tmp_path)


def served(test):
    async def run(host, **more):
        listener = Listener(host.service, more.get("public_urls", []), has_token=False)
        listener.endpoint.export()
        await listener.start()
        await test(host=host, **more)
        listener.close()

    return functools.wraps(test)(lambda **more: run_to_end(run(**more)))


async def shows(tab, text):
    for _ in range(1500):
        for each in OPEN_TABS:
            each.sync()
            if each.turns.phase is Phase.MOVING:
                each.scheduler.tick()
        if text in tab.text():
            return
        await asyncio.sleep(0.005)
    raise AssertionError(f"{text!r} is not in: {tab.text()}")


def type_in(tab, label, text):
    tab.control(label, ipywidgets.Text).value = text
    return tab


def link(tab):
    return f"{LAN}?room={tab.session.rooms.game.view.code}"


async def pair(browser=None):
    asha = type_in(Tab(browser).choose("Opponent", "A friend elsewhere"), "Your name", "Asha")
    await shows(asha.click("Make the room"), "Waiting for one more player")
    ben = Tab(address=link(asha))
    await shows(ben, "Join the game")
    type_in(ben, "Your name", "<i>Ben</i>").click("Join the game")
    await shows(asha, "Your break")
    await shows(ben, "Asha’s break")
    return asha, ben


def test_where_there_are_no_rooms_the_choice_is_absent():
    tab = Tab(address=f"{LAN}?room=BCDFG")
    assert "Your break" in tab.status
    for menu, *clicks in (["Opponent"], ["North", "Game", "New game"]):
        options = tab.click(*clicks).control(menu, ipywidgets.Dropdown).options
        assert "elsewhere" not in str(options)
    assert "Room" not in tab.click("Game").text()


@pytest.mark.parametrize(
    ("address", "public_urls", "expected"),
    [
        (
            "http://127.0.0.1:8866/?token=chalk",
            [],
            "--host 0.0.0.0 http://127.0.0.1:8866/",
        ),
        ("http://localhost:8866/", [LAN], f"under Game. {LAN}"),
        ("https://club.example/carrom/?token=chalk", [], " https://club.example/carrom/"),
    ],
)
@served
async def test_the_link_works_for_a_friend_and_holds_no_token(address, public_urls, expected, host):
    tab = Tab(address=address).choose("Opponent", "A friend elsewhere").click("Make the room")
    await shows(tab, f"{expected}?room=")
    assert "chalk" not in tab.text() + tab.click("Copy the link").files[-1]["text"]


@served
async def test_each_plays_from_their_own_side_and_sees_the_other_aim(host):
    asha, ben = await pair()
    assert (asha.turns.viewer, ben.turns.viewer, ben.spec) == (Seat.SOUTH, Seat.NORTH, None)
    assert "<i>Ben</i>" in asha.text("header")
    assert [asha.control(name).disabled for name in ("Practice", "Coach")] == [True, True]
    assert "Undo" not in asha.click("Game").text()
    resting = ben.shapes
    asha.aim(NOTHING).run_until(lambda: asha.scheduler.now > 0.2)
    async with asyncio.timeout(20):
        while ben.shapes == resting:
            await asyncio.sleep(0.005)
    asha.keys("Enter", "Enter")
    await shows(ben, "Your turn")
    await shows(asha, "<i>Ben</i>’s turn")
    assert (asha.text("notices"), ben.events.count("animation") > 0) == ("", True)
    saved = Game.from_json(asha.click("Save the game").files[-1]["text"])
    assert [move.shot for move in saved.history] == [NOTHING]


@served
async def test_the_saved_game_and_the_streak_are_not_disturbed(host):
    asha, _ = await pair(browser := stocked())
    before = browser["game"]
    await shows(asha.shoot(NOTHING), "Ben</i>’s turn")
    asha = asha.reload(address=link(asha))
    await shows(asha, "Ben</i>’s turn")
    assert "animation" not in asha.events
    asha.click("Game", "Leave the room", "Yes, leave")
    await shows(asha, "Queen covered by you")
    await shows(asha, "Your break")
    assert (browser["game"], streak(browser), asha.local_game.unsaved) == (before, (2, 4), None)


@served
async def test_resign_and_rematch(host):
    asha, ben = await pair()
    ben.click("Resign", "Yes, resign")
    await shows(asha, "You win the game <i>Ben</i> resigned.")
    asha.click("Rematch")
    await shows(ben, "Asha is ready.")
    ben.click("Rematch")
    await shows(ben, "Your break")


@served
async def test_a_silent_page_is_away_and_after_a_wait_a_bot_may_play(host):
    asha, ben = await pair()
    asha.run_until(lambda: asha.scheduler.now >= 12)
    await shows(ben, "Asha is away.")
    assert "Use a bot" not in ben.text()
    await host.wait(60)
    await shows(ben, "Use a bot")
    await shows(ben.click("Use a bot", "Yes, use a bot"), "Your turn")
    asha.session.rooms.note_presence(True)
    await shows(asha, "Ben</i>’s turn")
    await shows(ben, "Resign")


@served
async def test_a_code_is_typed_and_a_further_visitor_watches(host):
    asha, _ = await pair()
    tab = Tab(Browser(player=(SAMPLES / "player-v1.json").read_text())).click("Game")
    await shows(tab.click("Enter"), "There is no room BCDFG")
    assert "Your break" in tab.status
    await shows(type_in(tab.click("Game"), "Room code", "?").click("Enter"), "is five letters")
    type_in(tab, "Room code", link(asha).lower()).click("Enter")
    await shows(tab, "You are watching")
    await shows(asha, "One person is watching.")
    assert tab.control("Resign").disabled


@served
async def test_a_room_that_expires_gives_the_board_back(host):
    asha, _ = await pair()
    await host.wait(3600)
    await shows(asha, "The room has closed")
    assert "Easy" in asha.text("header")


@served
async def test_a_dead_link_says_so_over_the_saved_game(host):
    tab = Tab(stocked(), address=f"{LAN}?room=QQQQQ")
    await shows(tab, "Your break")
    assert "There is no room QQQQQ" in tab.finish().text("notices")


@served
async def test_a_newcomer_gets_a_name_of_their_own_and_a_fresh_game(host):
    asha, ben = await pair()
    await shows(asha.shoot(NOTHING), "Ben</i>’s turn")
    ben.click("Game", "Leave the room", "Yes, leave")
    dev = Tab(address=link(asha))
    await shows(dev, "Join the game")
    for name in ("you", "ASHA"):
        await shows(type_in(dev, "Your name", name).click("Join the game"), "a different one")
    assert "ASHA" not in dev.browser["player"]
    await shows(type_in(dev, "Your name", "Dev").click("Join the game"), "<i>Ben</i> resigned")
    await shows(asha, "Dev is ready")
    file = asha.click("Game", "Save the game").files[-1]["text"]
    opened = Tab().open_file(file.encode()).finish()
    assert "Asha wins the game <i>Ben</i> resigned." in opened.text("ending")
    asha.click("Close", "Rematch")
    await shows(dev, "Your break")
    assert "resigned" not in dev.text() + asha.text()
    assert dev.text("notices") == ""


@served
async def test_a_friend_gets_their_seat_back_in_another_browser(host):
    asha, messenger = await pair()
    await shows(asha.shoot(NOTHING), "Ben</i>’s turn")
    await shows(messenger, "Your turn")
    await shows(messenger.shoot(NOTHING), "Asha’s turn")
    messenger.session.rooms.note_presence(False)
    dev = Tab(address=f"({link(asha)}).")
    await shows(dev, "Ask for the seat")
    await shows(type_in(dev, "Your name", "Dev").click("Ask for the seat"), "must agree")
    await shows(asha, "Dev has just come")
    await shows(asha.click("Give the seat"), "Dev")
    await shows(messenger, "Your seat went to somebody else")
    await shows(dev, "Asha’s turn")
    for tab in (asha, dev):
        assert "<i>Ben</i>’s stroke" in tab.text("spare")


@served
async def test_a_new_room_invites_the_friend_along(host):
    asha, ben = await pair()
    asha.click("Game", "New room").choose("Length", "One board").click("Make the room")
    assert "are invited" in asha.text("modal")
    asha.click("Yes")
    await shows(ben, "has made a new room")
    await shows(ben.click("Go there"), "Casual, one board")
    await shows(ben.click("Join the game"), "Asha’s break")


@served
async def test_news_from_storage_leaves_a_room_s_question_open(host):
    _, ben = await pair()
    ben = ben.reload(address=link(ben))
    await shows(ben, "Asha’s break")
    gc.collect()  # the page that was closed must go without an error
    assert "Resign this game?" in ben.click("Resign").open().text("modal")


@served
async def test_a_mistyped_code_leaves_the_practice_board(host):
    tab = Tab().click("Practice", "Practise alone").pull((0, 0), (0.1, -0.1))
    position = tab.game.position
    await shows(type_in(tab.click("Game"), "Room code", "QQQQQ").click("Enter"), "There is no room")
    assert tab.game.position == position


@pytest.mark.parametrize("public_urls", [["http://198.51.100.1:8866/", LAN]])
@served
async def test_the_host_can_choose_another_address(public_urls, host):
    tab = Tab().choose("Opponent", "A friend elsewhere").click("Make the room")
    await shows(tab, "198.51.100.1:8866/?room=")
    assert f"{LAN}?room=" in tab.choose("Address", "192.0.2.7").text()


@served
async def test_someone_who_is_trying_a_stroke_again_is_told_that_the_next_game_has_begun(host):
    asha, ben = await pair()
    asha.shoot(NOTHING)
    await shows(ben, "Your turn")
    ben.click("Resign", "Yes, resign")
    await shows(asha, "You win the game")
    asha.click("Rematch")
    await shows(ben, "Asha is ready.")
    asha.scheduler.guarded(asha.session.coaching.review)()
    assert "has begun" not in asha.text()
    ben.click("Rematch")
    await shows(asha, "Play has begun in the room")
    assert "has begun" in asha.text("notice")
    assert "has begun" in asha.click("OK").text("note")
    assert "has begun" not in asha.click("← Room").text()


@served
async def test_a_link_that_is_opened_in_a_room_is_refused_in_words(host):
    asha, _ = await pair()
    fragment = to_link(PUZZLES[0]).partition("#")[2]
    asha.model.page_info["url"] = f"{link(asha)}#{fragment}"
    asha.model.read()
    await shows(asha, "A link cannot be opened in a room")
    assert "Your break" in asha.status
    assert "Learn in five" not in asha.click("Help").text()
    await shows(Tab(address=f"{link(asha)}#{fragment}"), "A link cannot be opened in a room")


@served
async def test_a_stand_in_s_strokes_are_not_those_of_a_player_with_no_name(host):
    nameless = Tab().choose("Opponent", "A friend elsewhere")
    await shows(nameless.click("Make the room"), "Waiting for one more player")
    ben = Tab(address=link(nameless))
    await shows(ben, "Join the game")
    await shows(type_in(ben, "Your name", "Ben").click("Join the game"), "South’s break")
    nameless.run_until(lambda: nameless.scheduler.now >= 12)
    await shows(ben, "is away.")
    await host.wait(60)
    await shows(ben, "Use a bot")
    await shows(ben.click("Use a bot", "Yes, use a bot"), "Your turn")
    await shows(ben.click("Resign", "Yes, resign"), "You resigned")
    await shows(nameless, "See the report")
    assert "Strokes that scored: 0 of 0" in nameless.click("See the report").finish().text()
