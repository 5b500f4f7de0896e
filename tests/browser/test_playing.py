import shutil

import pytest
from playwright.sync_api import expect
from pytest import approx

from carrom import Seat, Shot, aim
from carrom._geometry import polar
from tests.browser.servers import NOTEBOOKS
from tests.browser.visitor import DESKTOP, PHONE
from tests.helpers import NOTHING, POT, SITTER, last_coin_game

TOUCH_SCREEN = DESKTOP | {"has_touch": True}


@pytest.mark.parametrize(
    ("front", "device"),
    [("served", DESKTOP), ("served", PHONE), ("lab", TOUCH_SCREEN)],
    ids=["voila-mouse", "voila-touch", "lab-touch"],
)
def test_win_a_board_see_the_bot_answer_reload_and_find_the_streak(front, device, visit, request):
    server, me = (
        request.getfixturevalue(front),
        visit(device).stock(game=last_coin_game().to_json()),
    )

    def load(name):
        if front == "served":
            return me.open(server.url)
        shutil.copy(NOTEBOOKS / "play.ipynb", server.home / name)
        me.open_in_lab(server, name).run_cell(0)
        return me.ready()

    load(f"first{me.touch}.ipynb")
    me.until(lambda: min(me.colour_at(1, SITTER)) > 200)  # the white coin is drawn
    me.aim(POT)
    ghost = aim.ghost_spot(SITTER, aim.pockets()[2])
    me.until(
        lambda: me.colour_at(2, (ghost[0] + 0.008, ghost[1]))[3] > 0
    )  # and so is the guide's circle
    me.let_go()
    me.says("You win the board")
    me.shows("Five points to you")
    assert me.colour_at(1, SITTER)[3] == 0
    me.click("Next board")
    me.says("Easy’s stroke")

    load(f"second{me.touch}.ipynb")
    me.await_turn()
    me.shows("Streak against Easy: 1 · best 1")
    expect(me.app.locator(".carrom-score").first).to_have_text("5 points")
    played = me.saved_game().history[0].shot
    assert (played.offset, played.angle, played.speed) == approx(
        (0, POT.angle, POT.speed), abs=0.02
    )


def test_a_newcomer_s_first_minute(served, visit):
    me = visit().open(served.url)
    me.says("Your break")
    expect(me.app.get_by_label("Opponent")).to_have_value("Easy")
    hints = me.app.locator(".carrom-tip:visible")
    expect(hints).to_have_count(2)

    me.drag((0, -0.2526), (0.5, -0.3))
    assert me.striker_offset(Seat.SOUTH) == approx(0.18255, abs=1e-4)
    expect(hints).to_have_count(1)

    me.drag((0.1, 0.1), (0.1, 0.1))  # a tap, a right click and Esc shoot nothing
    me.page.mouse.click(*me.pixel((0, 0.2)), button="right")
    me.hold(me.pixel((0, 0.2)), me.pixel((0, 0)))
    me.page.keyboard.press("Escape")
    me.let_go()
    me.drag((0.18255, -0.2526), (0.3, -0.42))  # from the striker itself, to outside the board
    me.says("Your stroke")
    expect(hints).to_have_count(0)
    assert me.saved_game().history[0].shot.angle == approx(125, abs=0.5)

    me.click("Help")
    expect(me.app.locator("summary")).to_have_count(5)
    me.app.get_by_text("About carrom").click()
    me.shows("founded in 1988")


def test_the_keyboard_plays_a_board_and_tab_leaves_it(served, visit):
    me = visit().stock(game=last_coin_game("person").to_json()).open(served.url)
    me.page.keyboard.press("Tab")
    expect(me.board).to_be_focused()
    me.keys("ArrowRight", "ArrowLeft", "e", "e", *["Shift+A"] * 2, "a")
    expect(me.app.get_by_role("status").last).to_contain_text(
        "61.2 degrees, power 50%. It meets a white coin"
    )
    me.keys("a", *["Shift+D"] * 2, "Enter")
    me.says("South wins the board")
    me.keys("Enter")
    me.says("North’s break")
    me.page.keyboard.press("Tab")
    expect(me.board).not_to_be_focused()


def test_the_keys_work_at_once_after_any_control_and_on_any_layout(served, visit):
    me = visit().open(served.url)
    spoken = me.app.get_by_role("status").last
    me.await_turn()
    me.page.keyboard.press("ArrowRight")
    expect(spoken).to_contain_text("1.0 centimetres right")
    me.app.get_by_label("Opponent").focus()
    me.choose("Opponent", "Medium")
    me.shows("Streak against Medium")
    me.page.keyboard.press("ArrowRight")
    expect(spoken).to_contain_text("1.0 centimetres right")
    expect(me.app.get_by_label("Opponent")).to_have_value("Medium")
    me.click("Settings")
    me.app.get_by_label("Sound").uncheck()
    russian_a = {"key": "ф", "code": "KeyA"}
    me.devtools.send("Input.dispatchKeyEvent", {"type": "keyDown", **russian_a})
    expect(spoken).to_contain_text("Aim 91.0 degrees")
    me.page.keyboard.press("Escape")
    expect(me.app.locator(".carrom-sheet")).to_be_hidden()


def test_turning_the_phone_in_mid_pull_shoots_nothing(served, visit):
    me = visit(PHONE).open(served.url)
    me.aim(Shot(0, 90, 1))
    me.resize(640, 360)
    me.let_go()
    me.shoot(NOTHING)
    me.says("Your stroke")
    assert me.saved_game().history[0].shot.angle == approx(NOTHING.angle, abs=0.5)


def test_a_pull_from_the_baseline_beside_the_striker_aims(served, visit):
    me = visit(PHONE).open(served.url)
    me.await_turn()
    me.drag((0.1, -0.2526), polar((0.1, -0.2526), 0.15, 210))
    me.says("Your stroke")
    shot = me.saved_game().history[0].shot
    assert (shot.offset, shot.angle) == approx((0, 30), abs=0.5)


def test_aim_then_shoot_and_skip(served, visit):
    me = visit(PHONE).open(served.url)
    me.click("Settings")
    me.app.get_by_label("Aim, then shoot").check()
    me.click("Close")
    me.aim(Shot(0, 90, 4))
    me.let_go()
    me.click("↶ 0.1°", "↶ 0.1°", "Shoot", "Skip")
    me.says("Your stroke")
    assert me.saved_game().history[0].shot.angle == approx(90.2, abs=0.01)


def test_a_second_finger_a_cancelled_touch_and_a_long_press(served, visit):
    me = visit(PHONE).open(served.url)
    start, end, other = me.pixel((0, 0.2)), me.pixel((0, 0)), me.pixel((0.3, 0))
    me.hold(end, start)
    me.page.wait_for_timeout(900)
    me.fingers("Cancel")
    me.hold(start, end)
    me.fingers("Start", end, other)
    me.fingers("Move", end, (other[0], other[1] + 40))
    me.let_go()
    me.hold(end, me.pixel((-0.15, -0.15)))
    me.let_go()
    me.says("Your stroke")
    assert me.saved_game().history[0].shot.angle == approx(45, abs=0.5)
    assert me.page.evaluate("[scrollY, visualViewport.scale, getSelection().toString()]") == [
        0,
        1,
        "",
    ]


def test_two_friends_with_awkward_names(served, visit):
    name = "<img src=x> $a$ &amp;"
    me = visit().open(served.url)
    me.choose("Opponent", "A friend")
    me.app.get_by_label("North’s name").fill(name)
    me.click("Start the game")
    me.says("South’s break")
    me.shoot(NOTHING)
    me.says(f"{name}’s turn")
    expect(me.app.locator(".carrom-name").nth(1)).to_have_text(name)
    expect(me.app.locator(".carrom-north")).to_have_css("rotate", "180deg")
    expect(me.app.locator("img")).to_have_count(0)
    me.until(lambda: me.colour_at(2, (0.1, 0.2526))[3] > 0)  # north's baseline is lit
    me.keys("ArrowRight")
    me.until(lambda: me.striker_offset(Seat.NORTH) == approx(-0.01, abs=1e-5))

    me.click("Settings")
    me.choose("We sit", "Side by side")
    expect(me.app.locator(".carrom-north")).to_be_hidden()
    me.until(lambda: me.colour_at(2, (0.1, -0.2526))[3] > 0)
    me.page.wait_for_timeout(300)
    me.shoot(Shot(0.1, 270, 0.4))
    me.says("South’s turn")
    assert me.saved_game().history[1].shot.offset == approx(0.1, abs=1e-3)


def test_leaving_asks_first_even_while_pieces_move(served, visit):
    me = visit().open(served.url)
    me.shoot(Shot(0, 90, 4))
    me.choose("Opponent", "Hard")
    expect(me.button("Cancel")).to_be_focused()
    me.page.keyboard.press("Tab")
    me.page.keyboard.press("Tab")
    expect(me.button("Cancel")).to_be_focused()
    me.page.keyboard.press("Escape")
    expect(me.button("Cancel")).to_be_hidden()
    expect(me.app.get_by_label("Opponent")).to_have_value("Easy")
    me.choose("Opponent", "Hard")
    me.click("Yes, new game")
    me.says("Your break")
    me.shows("Streak against Hard")


def test_sound_follows_the_stroke_until_muted(served, visit):
    me = visit()
    me.page.add_init_script(
        """window.tones = 0; const source = AudioBufferSourceNode.prototype, start = source.start;
        source.start = function (when) { tones++; start.call(this, when) }"""
    )
    me.stock(game=last_coin_game("person").to_json()).open(served.url).shoot(NOTHING)
    me.says("North’s turn")
    tones = me.page.evaluate("tones")
    me.click("Settings")
    me.app.get_by_label("Sound").uncheck()
    me.shoot(NOTHING, Seat.NORTH)
    me.says("South’s turn")
    assert me.page.evaluate("tones") == tones > 0


@pytest.mark.parametrize("by_mouse", [True, False], ids=["mouse", "keys"])
def test_a_menu_that_was_closed_unchanged_takes_no_key(by_mouse, served, visit):
    me = visit().open(served.url)
    me.await_turn()
    menu = me.app.get_by_label("Opponent")
    for key in ("End", "h", "ArrowDown"):
        if by_mouse:
            menu.click()
            me.page.keyboard.press("Escape")
        menu.focus()
        me.page.keyboard.press(key)
    expect(me.app.get_by_role("status").last).to_contain_text("power 45%")
    expect(menu).to_have_value("Easy")


def test_a_waiting_tab_notices_that_the_other_has_crashed(served, visit):
    first = visit().open(served.url)
    first.page.add_init_script("addEventListener('pagehide', e => e.stopImmediatePropagation())")
    first.reload().await_turn()
    second = visit(beside=first).open(served.url)
    second.shows("open in another tab")
    first.page.close()
    second.shows("Your game is waiting")
    expect(second.app).not_to_contain_text("another tab")
