"""Each script on a phone, and two languages in one room."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from carrom import Shot
from carrom._text import Locale, say
from tests.browser.visitor import PHONE
from tests.helpers import POT, last_coin_game

FAULTS = (Path(__file__).parent / "layout_faults.js").read_text("utf-8")


def press(me, code, key):
    """Returns once the screen has changed, however long the kernel takes."""
    before = me.app.inner_text()
    with Locale(code).active():
        me.app.get_by_role("button", name=say(key), exact=True).locator("visible=true").last.tap()
    me.until(lambda: me.app.inner_text() != before)


def lasting_faults(me):
    """A screen comes in several messages, and one that is half drawn may have faults that pass."""
    for _ in range(30):
        before = me.app.inner_text()
        me.page.wait_for_timeout(300)
        if not (faults := me.page.evaluate(FAULTS)) and me.app.inner_text() == before:
            break
    return faults


def tour(me, code):
    """Yields the name of each screen while it is on show."""
    yield "start"
    for keys in (
        ("sheet.game", "button.new_game"),
        ("sheet.settings", "sheet.help", "sheet.coach", "sheet.language"),
        ("sheet.game", "button.replay", "sheet.report", "button.try_it_again"),
        (
            "sheet.practice",
            "button.share",
            "sheet.practice",
            "button.practise_alone",
            "button.edit",
        ),
    ):
        for key in keys:
            press(me, code, key)
            yield key


def finished_board():
    game = last_coin_game()
    for shot in (Shot(0, 200, 0.3), Shot(0, 200, 0.3), POT):
        game.shoot(shot)
    return game


@pytest.mark.parametrize("code", ["hi", "bn", "ta", "ur"])
def test_a_first_visit_follows_the_browser_and_every_sheet_fits(code, served, visit):
    me = visit(PHONE, locale=code).stock(game=finished_board().to_json()).open(served.url)
    expect(me.app).to_have_attribute("lang", code)
    faults = [(name, fault) for name in tour(me, code) for fault in lasting_faults(me)]
    assert faults == []
    direction = "element => getComputedStyle(element).direction"
    assert me.status.evaluate(direction) == ("rtl" if code == "ur" else "ltr")
    assert (
        me.board.evaluate(direction)
        == me.app.locator(".carrom-actions").evaluate(direction)
        == "ltr"
    )


def test_two_share_a_board_with_grip_each_in_their_own_language(served, visit):
    host = visit().open(served.url)
    host.choose("Opponent", "A friend elsewhere")
    host.choose("Board", "Grip and spin")
    host.click("Make the room")
    host.wait_for("location.search.includes('room=')")
    guest = visit(PHONE).open(host.page.url)
    guest.click("Join the game", "Language", "தமிழ்")
    host.shows("Board: Grip and spin")
    host.shoot(Shot(0, 270, 0.35))
    with Locale("ta").active():
        guest.says(say("ruling.no_touch"))
        guest.shoot(Shot(0, 270, 0.35))
        host.says("Your turn")
        press(guest, "ta", "sheet.game")
        assert lasting_faults(guest) == []
        guest.page.goto(f"{served.url}/voila/render/nothing.ipynb")
        expect(guest.page.get_by_role("heading")).to_have_text(say("site.not_found"))


def test_in_urdu_the_viewer_s_words_run_from_the_right_and_its_time_from_the_left(served, visit):
    me = visit(PHONE, locale="ur").open(served.url)
    for key in ("sheet.practice", "button.practise_alone"):
        press(me, "ur", key)
    me.shoot(Shot(0, 90, 0.5))
    me.await_turn()
    press(me, "ur", "button.watch")
    for part, direction in (
        (".carrom-caption", "rtl"),
        ("select", "rtl"),
        (".carrom-scrubber", "ltr"),
    ):
        expect(me.app.locator(f".carrom-player {part}")).to_have_css("direction", direction)
