"""The geared pull, through real pointer events."""

import math

import numpy as np
import pytest
from playwright.sync_api import expect
from pytest import approx

from carrom import Physics, Seat
from carrom._equipment.power import power_of
from carrom._json import dumps
from carrom._ui.storage.documents import Settings
from tests.browser.thumb import Thumb
from tests.browser.visitor import DESKTOP, PHONE
from tests.helpers import last_coin_game

QUICK, SLOW = 700, 50  # pixels a second


def at_the_board(visit, served, device=PHONE, **settings):
    game, chosen = last_coin_game("person").to_json(), dumps(Settings(**settings).data())
    me = visit(device).stock(game=game, settings=chosen).open(served.url)
    me.await_turn()
    return me, Thumb(me)


def played(me):
    me.until(lambda: me.saved_game().history)
    shot = me.saved_game().history[0].shot
    return shot.angle, power_of(shot.speed, Physics())


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["touch", "mouse"])
def test_a_quick_move_points_a_slow_one_is_geared_and_a_slip_changes_nothing(device, visit, served):
    me, thumb = at_the_board(visit, served, device)
    start = me.pixel((0, 0.1))

    def pull():
        return thumb.press(start).move(0, 65, QUICK).rest()

    def back_out():
        thumb.rest().move(start[0] - thumb.at[0], start[1] - thumb.at[1], QUICK).lift()

    turns = []
    for speed in (20, 70, 110, 140, 170, 210, 300, QUICK):
        angle, length = pull().move(24, 0, speed).drawn_pull()
        turns.append(angle - 90)
        if speed < 80:
            assert (angle, length) == approx((90 + 24 * 0.15, 65), abs=0.2)
        back_out()
    assert turns[-1] == approx(math.degrees(math.atan2(24, 65)), abs=0.05)
    assert -0.1 < np.diff(turns).min() <= np.diff(turns).max() < 9  # no step from one to the other

    pull().move(-20, 0, SLOW).rest().move(0, 15, SLOW)
    assert thumb.drawn_pull() == approx((87, 80), abs=0.3)  # more power keeps the fine aim
    thumb.rest().move(70, 0, QUICK)
    assert thumb.drawn_pull()[0] == approx(90 + math.degrees(math.atan2(50, 80)), abs=0.05)
    back_out()

    thumb.press(start).move(-12, 35, SLOW).move(10, 30, SLOW).move(8, 15, SLOW)
    drawn = 90 + math.degrees(math.atan2(6, 80)), math.hypot(6, 80)
    assert thumb.drawn_pull() == approx(drawn, abs=0.3)  # a slow, curved pull follows the finger
    back_out()

    angle, _ = pull().move(20, 0, SLOW).drawn_pull()
    thumb.rest().move(3, 0, 200).lift()
    full = min(max(0.26 * (me.pixel((1, 0))[0] - me.pixel((0, 0))[0]), 130), 260)
    assert played(me) == approx((angle, 55 / (full - 10)), abs=0.005)


@pytest.mark.parametrize(("rest", "slip"), [(0, (3, 0)), (0.3, (0, 3)), (0.3, (-2, -2))], ids=str)
def test_a_slip_of_any_kind_changes_nothing(rest, slip, visit, served):
    me, thumb = at_the_board(visit, served)
    thumb.press(me.pixel((0, 0.1))).move(0, 70, QUICK).rest(rest).move(*slip, 100).lift()
    assert played(me) == approx((90, 0.5), abs=0.005)


def test_aim_then_shoot_by_touch_alone(visit, served):
    me, thumb = at_the_board(visit, served, aim_then_shoot=True)
    spoken, start = me.app.get_by_role("status").last, me.pixel((0, 0.1))

    def after(right, down, speed, text):
        thumb.press(start).move(right, down, speed).rest().lift()
        expect(spoken).to_contain_text(text)

    after(0, 70, QUICK, "Aim 90.0 degrees, power 50%")
    after(20, 0, QUICK, "Aim 93.0 degrees, power 50%")
    after(-60, 0, SLOW, "Aim 84.0 degrees, power 50%")  # however far, while it is slow
    after(0, 13, SLOW, "Aim 84.0 degrees, power 60%")
    after(-50, 50, QUICK, "Aim 45.0 degrees")
    me.click("Cancel")
    expect(spoken).not_to_contain_text("Aim")

    after(0, 70, QUICK, "Aim 90.0 degrees")
    box = me.button("↶ 0.1°").bounding_box()
    thumb.press((box["x"] + 20, box["y"] + 20))
    expect(spoken).to_contain_text("Aim 91.")
    thumb.lift()
    me.page.wait_for_timeout(600)
    stopped = spoken.inner_text()
    me.page.wait_for_timeout(400)
    assert spoken.inner_text() == stopped


@pytest.mark.parametrize("second", [(0.2, -0.1), (0, -0.5)], ids=["on the board", "under it"])
def test_a_pinch_plays_no_stroke(second, visit, served):
    me, thumb = at_the_board(visit, served)
    (x, y), other = me.pixel((0, 0.1)), me.pixel(second)
    me.fingers("Start", (x, y))
    me.fingers("Move", (x, y + 15))
    me.fingers("Start", (x, y + 15), other)
    for step in range(1, 5):
        me.fingers("Move", (x - 10 * step, y + 15 + 10 * step), (other[0] + 5 * step, other[1]))
    me.fingers("End")
    thumb.press((x, y)).move(0, 70, QUICK).rest().lift()
    assert played(me) == approx((90, 0.5), abs=0.005)


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["touch", "mouse"])
def test_a_pull_may_begin_in_the_empty_space_by_the_board(device, visit, served):
    me, thumb = at_the_board(visit, served, device)
    box = me.status.bounding_box()
    start = box["x"] + 150, box["y"] + box["height"] - 10
    thumb.press(start).move(-30, 30, QUICK).rest().lift()
    assert played(me)[0] == approx(45, abs=0.1)


def test_a_refining_drag_along_the_baseline_leaves_the_striker_where_it_is(visit, served):
    me, thumb = at_the_board(visit, served, aim_then_shoot=True)
    spoken = me.app.get_by_role("status").last
    thumb.press(me.pixel((0, 0.1))).move(0, 70, QUICK).rest().lift()
    expect(spoken).to_contain_text("Aim 90.0")
    thumb.press(me.pixel((-0.17, -0.25))).move(20, 0, QUICK)
    assert me.striker_offset(Seat.SOUTH) == 0
    thumb.rest().lift()
    expect(spoken).to_contain_text("Striker 0.0 centimetres right. Aim 93.0")
    thumb.press(me.pixel((-0.17, -0.25))).move(60, 0, SLOW).rest().lift()
    expect(spoken).to_contain_text("Striker 0.0 centimetres right. Aim 102.0")
