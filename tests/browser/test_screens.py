import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.helpers import POT, last_coin_game

SCREENS = [(360, 640), (640, 360), (844, 390), (390, 844), (768, 1024), (1024, 768), (2560, 1440)]


@pytest.mark.parametrize("opponent", ["easy", "person"])
def test_the_board_and_status_fit_and_are_sharp_on_every_screen(opponent, served, visit):
    me = (
        visit(device_scale_factor=1.5)
        .stock(game=last_coin_game(opponent).to_json())
        .open(served.url)
    )
    for width, height in SCREENS:
        me.resize(width, height)
        board = me.board.bounding_box()
        expect(me.app.locator(".carrom-north")).to_be_visible(visible=opponent == "person")
        for box in (
            board,
            me.status.bounding_box(),
            me.app.locator(".carrom-scoreboard").bounding_box(),
        ):
            assert 0 <= box["x"] <= box["x"] + box["width"] <= width
            assert 0 <= box["y"] <= box["y"] + box["height"] <= height
        assert board["width"] == pytest.approx(board["height"], abs=0.1)
        assert board["width"] > 0.75 * min(width, height)
        assert me.page.evaluate("document.documentElement.scrollWidth") <= width
        me.wait_for(f"document.querySelector('canvas').width >= {board['width'] * 1.5 - 2}")


def test_no_label_is_cut_short(served, visit):
    me = visit().open(served.url)
    me.click("Practice", "Practise alone")
    me.shows("Copy as Python")
    me.keys("a")
    me.shows("Softer")
    cut = "all => all.filter(b => b.scrollWidth > b.clientWidth).map(b => b.textContent)"
    for width, height in [*SCREENS, (850, 800)]:
        me.resize(width, height)
        assert me.app.get_by_role("button").evaluate_all(cut) == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious(scheme, served, visit):
    me = visit(color_scheme=scheme, reduced_motion="reduce")
    me.stock(game=last_coin_game().to_json(), streaks="damaged").open(served.url)

    def serious():
        found = Axe().run(me.page, context=".carrom").response["violations"]
        return [
            (v["id"], v["nodes"][0]["html"])
            for v in found
            if v["impact"] in ("serious", "critical")
        ]

    expect(me.status).to_have_attribute("aria-live", "polite")
    expect(me.app.locator(".carrom-hint i")).to_have_css("animation-name", "none")
    me.keys("a")
    for tab in me.app.locator(".carrom-tab").all():
        tab.click()
        expect(tab).to_contain_text("▴")
        assert serious() == []
    me.keys("Escape")
    me.shoot(POT)
    me.says("You win")
    assert serious() == []
