"""A first visit, through real pointer events."""

import math
from pprint import pformat

import pytest
from playwright.sync_api import expect

from tests.browser.test_screens import Tour
from tests.browser.thumb import Thumb
from tests.browser.visitor import DESKTOP, PHONE


def pull(me, angle, power, start=(0, 0.1)):
    me.await_turn()
    full = min(max(0.26 * (me.pixel((1, 0))[0] - me.pixel((0, 0))[0]), 130), 260)
    length, turn = 10 + power * (full - 10), math.radians(angle)
    thumb = Thumb(me).press(me.pixel(start))
    return thumb.move(-length * math.cos(turn), length * math.sin(turn), 700).rest()


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["touch", "mouse"])
def test_a_flick_and_then_the_five_tasks(device, served, visit):
    me = visit(device).open(served.url)
    pull(me, 270, 0.5, start=(0, -0.25)).lift()
    me.says("Not played")
    me.shows("Drag back anywhere")
    me.click("Learn in five shots")
    finger = me.app.locator(".carrom-gesture > i")
    expect(finger).to_have_css("animation-name", "carrom-finger")
    expect(me.app.locator(".carrom-keys")).to_be_visible(visible=device is DESKTOP)

    def go_on(title):
        me.says("Well done")
        me.click("Next")
        me.says(title)

    pull(me, 90, 0.4).lift()
    go_on("Place the striker")
    me.drag((0, -0.25), (0.13, -0.25))
    pull(me, 90, 0.4).lift()
    go_on("Aim finely")
    thumb = pull(me, 75, 0.5)
    expect(finger).to_be_hidden()
    thumb.move(-23, -6, 50).rest().lift()
    go_on("Choose the power")
    pull(me, 90, 0.7).lift()
    me.says("the striker followed it in")
    pull(me, 90, 0.42).lift()
    go_on("The queen and her cover")
    pull(me, 117, 0.5).lift()
    me.says("Now cover her")
    pull(me, 63, 0.5).lift()
    me.says("You are ready")
    me.click("Play")
    me.says("Your break")


def test_a_task_a_miss_and_a_drill_fit_every_screen(served, visit):
    me = visit(reduced_motion="reduce").open(served.url)
    tour = Tour(me)
    tour.go("Learn in five", sign="1 of 5")
    pull(me, 270, 0.2).lift()
    tour.stop("opposite way")
    tour.go("Practice", "Doubles off", "Coach", "Hint", "Yes", sign="A double")
    tour.go("Shoot", sign="In!")
    assert tour.faults == [], pformat(tour.faults, width=200)
