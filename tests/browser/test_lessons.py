"""Something is dragged in every lesson: under the class server, and in JupyterLab."""

import shutil

import pytest
from playwright.sync_api import expect

from carrom import Shot
from carrom._cli.notebooks import lessons
from tests.browser.servers import NOTEBOOKS

NAMES = list(lessons())


def open_lesson(visit, served, number):
    me = visit()
    me.page.goto(f"{served.url}/lessons")
    me.page.get_by_role("link").nth(number - 1).click(timeout=120_000)
    expect(me.page.locator(".carrom").first).to_be_visible(timeout=120_000)
    return me


def slide(me, label, share):
    slider = me.app.locator(".widget-hslider", has_text=label).first
    slider.scroll_into_view_if_needed()
    grip, track = (slider.locator(part).bounding_box() for part in (".noUi-handle", ".noUi-base"))
    y = grip["y"] + grip["height"] / 2
    me.hold((grip["x"] + grip["width"] / 2, y), (track["x"] + share * track["width"], y))
    me.let_go()


@pytest.mark.parametrize(
    ("number", "start", "end", "dragged", "slider", "slid"),
    [
        (1, (0.05, 0.12), (0.2, 0.15), "Cut angle 25°", "Aim error", "misses"),
        (
            2,
            (0.02, -0.2526),
            (0, -0.2526),
            "They part at 0°",
            "Striker ÷ coin",
            "They part at 180°",
        ),
        (3, (0, 0.2), (0.1, 0), "at 22.9°", "Cushion restitution", "The mirror is 10.8°"),
        (6, (0.025, 0.12), (0.2, 0.12), "A true miss", None, None),
    ],
)
def test_a_diagram_follows_its_drag_and_its_slider(
    number, start, end, dragged, slider, slid, served, visit
):
    me = open_lesson(visit, served, number).ready()
    me.drag(start, end)
    me.says(dragged)
    me.until(lambda: me.colour_at(1, end)[3] == 255)
    if slider:
        slide(me, slider, 0)
        me.says(slid)
    expect(me.page.locator("mjx-container").first).to_be_visible()
    expect(me.page.locator(".jp-RenderedText[data-mime-type$=stderr]")).to_have_count(0)


def test_the_lab_overlays_a_shot_and_the_next_lesson_s_umpire_rules(served, visit):
    me = open_lesson(visit, served, 4).ready()
    me.shoot(Shot(0, 60, 1))
    me.shows("Blue is the last shot")
    slide(me, "Friction", 0.8)
    me.shows("Red is the same")
    me.shows("Altered physics")

    me.page.goto(me.page.get_by_role("link", name="5. The rules").evaluate("link => link.href"))
    me.shows("They win, scoring 3")
    slide(me, "My coins", 1)
    expect(me.app.get_by_text("I shoot again")).to_have_count(3)
    me.use(1)
    me.ready().shoot(Shot(0, 90, 0.5))
    me.says("Your stroke")


def test_the_game_links_to_the_lessons(served, visit):
    me = visit().open(served.url)
    me.page.get_by_role("link", name="Lessons").click()
    expect(me.page.get_by_role("link", name="1. The ghost spot")).to_be_visible()


def test_in_jupyterlab_a_diagram_shows_no_error_before_it_is_run_and_drags_after(lab, visit):
    shutil.copy(NOTEBOOKS / NAMES[0], lab.home)
    me = visit().open_in_lab(lab, NAMES[0])
    expect(me.page.locator(".jp-OutputArea-output").first).not_to_contain_text("Error")
    me.run_cell(1)
    me.run_cell(3)
    me.ready().drag((0.05, 0.12), (0.2, 0.15))
    me.says("Cut angle 25°")
