from pathlib import Path
from pprint import pformat

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from carrom import Game, Position, aim
from carrom._json import dumps
from carrom._ui.storage.documents import Settings
from carrom.rules import ICF
from tests.browser.visitor import PHONE
from tests.helpers import FOUL, NORTH_EAST, NOTHING, POT, last_coin_game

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


SIZES = [(360, 640), (640, 360), (640, 280), (768, 1024), (1280, 800)]
FAULTS = (Path(__file__).parent / "layout_faults.js").read_text()
LONG_NAMES = dumps(
    Settings(names=("W" * 24, "Venkatanarasimharajuvari", "अ" * 24, "M" * 24)).data()
)


class Tour:
    """At each stop, at every size: nothing is clipped, overlapped or out of view, and the bars are
    where they first were.
    """

    def __init__(self, me):
        self.me, self.bars, self.faults = me, {}, []

    def stop(self, sign):
        me = self.me
        me.shows(sign)
        for size in SIZES:
            me.resize(*size)
            self.faults += [(sign, size, fault) for fault in me.page.evaluate(FAULTS)]
            bars = me.app.locator(
                ".carrom-screen > * > .carrom-tab, .carrom-skip, .carrom-main"
            ).evaluate_all(
                "all => all.map(it => it.getBoundingClientRect()).map(it => [it.x, it.y, it.width])"
            )
            if self.bars.setdefault(size, bars) != bars:
                self.faults.append((sign, size, "a bar moved"))

    def go(self, *labels, sign):
        self.me.click(*labels)
        self.stop(sign)


def test_every_sheet_message_and_mode_fits(served, visit, tmp_path):
    me = visit(reduced_motion="reduce").stock(game=last_coin_game().to_json()).open(served.url)
    tour = Tour(me)
    tour.stop("Slide the striker")
    for tab, sign in (
        ("Practice", "12. Clear"),
        ("Coach", "Sets up"),
        ("Settings", "Aim guide"),
        ("Help", "About carrom"),
    ):
        tour.go(tab, sign=sign)
    me.app.get_by_text("The rules in force").click()
    tour.stop("The breaker plays white")
    me.click("Close")
    me.shoot(POT)
    tour.stop("Five points to you")
    tour.go("Game", sign="Score card")
    (broken := tmp_path / f"{'long ' * 30}.json").write_text(
        '{"format": "carrom-game", "version": 9}'
    )
    me.app.locator("input[type=file]").set_input_files(broken)
    tour.stop("Cannot open")
    tour.go("Undo", sign="into the last board")
    tour.go("Yes", "OK", "Coach", "Shot map", sign="Tap a number")
    tour.go("Coach", "Hint", sign="The hint is set up")
    me.shoot(FOUL)
    me.says("Easy’s stroke")
    me.await_turn()
    tour.stop("Foul: the striker dropped")
    tour.go("Coach", "Review", sign="Red is the stroke")
    tour.go("Game", "Replay", sign="Replay: after")
    tour.go("Practice", "12. Clear", sign="Three strokes left")
    tour.go("Practice", "Practise alone", "Edit", "Copy as Python", sign="game.seat")
    me.click("Close")
    me.shoot(NOTHING)
    tour.go("Watch", sign="Zoom on contact")
    me.click("Close")
    tour.go("Game", "New game", sign="First break")
    assert tour.faults == [], pformat(tour.faults, width=200)


def test_friends_with_long_names_and_the_longest_ruling_fit(served, visit):
    start = aim.striker_spot(0.1)
    white, black, queen = (start + share * (NORTH_EAST - start) for share in (0.93, 0.86, 0.79))
    position = Position([white, (-0.2, 0.1)], [black, (-0.1, 0.1)], queen)
    game = Game(ICF, position=position, seats=4)
    for _ in range(4):
        game.shoot(NOTHING)
    ruling = game.shoot(aim.aim_at(NORTH_EAST, 0.1, 5))
    assert (ruling.foul, ruling.after.opponent.coins, len(game.returned)) == (True, 1, 2)

    me = visit(reduced_motion="reduce").stock(game=game.to_json(), settings=LONG_NAMES)
    tour = Tour(me.open(served.url))
    tour.stop("turn to place")
    tour.go("Done", sign="’s turn, with")
    tour.go("Settings", sign="We sit")
    tour.go("Game", "New game", sign="West’s name")
    tour.go("Start the game", sign="Leave this game?")
    tour.go("Yes", sign="Turn rack")
    other = Tour(visit(beside=me).open(served.url))
    other.stop("open in another tab")

    won = last_coin_game("person", seats=4)
    won.shoot(POT)
    last = visit(reduced_motion="reduce").stock(game=won.to_json(), settings=LONG_NAMES)
    end = Tour(last.open(served.url))
    end.stop("Next board")
    expect(last.app.locator(".carrom-for-north")).to_have_css("rotate", "180deg")
    end.go("Game", sign="Score card")
    faults = tour.faults + other.faults + end.faults
    assert faults == [], pformat(faults, width=200)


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
    expect(me.app.locator(".carrom-tip i")).to_have_css("animation-name", "none")
    for tab in me.app.locator(".carrom-tab").all():
        tab.click()
        expect(tab).to_contain_class("carrom-chosen")
        assert serious() == []
    me.keys("Escape")
    expect(me.app.locator(".carrom-sheets")).to_be_hidden()
    me.shoot(POT)
    me.says("You win")
    assert serious() == []


def test_reading_a_sheet_never_plays_a_stroke(served, visit):
    me = visit(PHONE).open(served.url)
    me.keys("a")
    me.click("Help")
    me.app.get_by_text("The rules in force").click()
    me.keys(" ", " ")
    me.until(lambda: me.app.locator(".carrom-contents:visible").evaluate("it => it.scrollTop"))
    me.click("Coach")
    me.shows("Sets up")
    me.drag((0, 0.33), (0, 0.2))
    expect(me.app.locator(".carrom-sheet:visible")).to_have_count(0)
    me.says("Your break")


def test_no_row_of_a_sheet_moves_when_another_grows(served, visit):
    me = visit(PHONE).open(served.url)

    def stays(control, act):
        before = control.bounding_box()
        act()
        me.page.wait_for_timeout(400)
        assert control.bounding_box() == before

    me.click("Help")
    heading = me.app.get_by_text("About carrom")
    stays(heading, heading.tap)
    me.click("Game", "New game")
    for label, option in (("Sides", "Doubles"), ("North", "A person"), ("Sides", "Singles")):
        menu = me.app.get_by_label(label, exact=True).locator("visible=true")
        stays(menu, lambda menu=menu, option=option: menu.select_option(label=option))
    me.resize(640, 360)
    for label in ("Rules", "North", "First break"):
        expect(me.app.get_by_label(label, exact=True)).to_be_in_viewport(ratio=1)


def test_names_are_cut_only_when_they_must_be_and_still_differ(served, visit):
    names = ("Venkatanarasimha Raju", "", "Venkatanarasimha Sastry", "")
    game = last_coin_game("person")
    game.shoot(NOTHING)
    game.shoot(FOUL)
    me = visit(PHONE).stock(game=game.to_json(), settings=dumps(Settings(names=names).data()))
    me.open(served.url).await_turn()

    def cut(within):
        return me.app.locator(f"{within} bdi > span:visible").evaluate_all(
            "all => all.filter(it => it.scrollWidth > it.clientWidth).map(it => it.textContent)"
        )

    assert cut(".carrom-cards") == ["Venkatanarasimha "] * 2
    for status in (me.status, me.app.locator(".carrom-copy")):
        expect(status.locator("p:visible").last.locator("b + span")).to_be_visible()
    me.resize(1280, 800)
    assert cut(".carrom-status") == cut(".carrom-strokes") == []


def test_the_winner_s_card_has_room_for_a_name_that_is_like_the_loser_s(served, visit):
    names = ("Mohammed Abdul Rahman", "", "Mohammed Abdul Raheem", "")
    game = last_coin_game("person")
    game.shoot(POT)
    me = visit(PHONE).stock(game=game.to_json(), settings=dumps(Settings(names=names).data()))
    spans = me.open(served.url).app.locator(".carrom-ending bdi > span")
    expect(spans).to_have_count(4)
    for size in SIZES:
        me.resize(*size)
        assert not spans.evaluate_all("all => all.some(it => it.scrollWidth > it.clientWidth)")


def test_the_report_keeps_still_while_it_fills(served, visit):
    game = last_coin_game()
    for shot in (NOTHING,) * 20 + (POT,):
        game.shoot(shot)
    me = visit(PHONE).stock(game=game.to_json()).open(served.url)
    me.shows("See the report")
    me.page.evaluate(
        """() => { window.tops = new Set(); (function look() {
            const sheet = document.querySelector('.carrom-sheet-report');
            if (sheet?.checkVisibility()) tops.add(sheet.getBoundingClientRect().top);
            requestAnimationFrame(look); })() }"""
    )
    me.click("See the report")
    me.shows("Missed most")
    me.page.wait_for_timeout(100)
    assert me.page.evaluate("tops.size") == 1
