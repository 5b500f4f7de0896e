"""A page starts whatever pauses it meets. benchmarks/starts.py tries many more."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.pauses import pause_at
from tests.browser.servers import NOTEBOOKS, voila_server
from tests.browser.visitor import PHONE
from tests.helpers import NOTHING

COUNT_LOADS = "sessionStorage.loads = +(sessionStorage.loads ?? 0) + 1"


def paused(visitor, *where):
    visitor.page.add_init_script(pause_at(*where) + COUNT_LOADS)
    return visitor


def plays_without_a_reload(me):
    me.ready().shoot(NOTHING)
    me.says("Your stroke")
    assert me.page.evaluate("[sessionStorage.paused, sessionStorage.loads]") == ["1", "1"]


@pytest.mark.parametrize("where", [("module", 1), ("module", 8), ("send", 2, 4.5)], ids=str)
def test_the_served_game_plays_after_a_pause(where, visit, served):
    me = paused(visit(PHONE), *where)
    me.page.goto(served.url)
    plays_without_a_reload(me)
    me.until(lambda: me.saved_game().history)


def test_plain_voila_plays_after_a_pause(visit, tmp_path):
    with voila_server(tmp_path, NOTEBOOKS / "play.ipynb") as server:
        me = paused(visit(PHONE), "module", 2)
        me.page.goto(server.url)
        plays_without_a_reload(me)


def test_jupyterlab_plays_after_a_pause(visit, lab):
    shutil.copy(NOTEBOOKS / "play.ipynb", lab.home / "paused.ipynb")
    me = paused(visit(), "module", 3)
    me.open_in_lab(lab, "paused.ipynb").run_cell(0)
    plays_without_a_reload(me)


def test_a_room_is_entered_on_a_slow_phone_after_a_pause(visit, served):
    host = visit().open(served.url)
    host.make_room()
    friend = paused(visit(PHONE), "module", 2)
    friend.devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    friend.page.goto(host.page.url, timeout=120_000)
    expect(friend.button("Join the game")).to_be_visible(timeout=120_000)
    friend.devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    friend.click("Join the game")
    host.says("Your break")


def test_a_page_whose_kernel_went_during_a_long_pause_reloads_itself(visit, served):
    me, held = visit(PHONE), []
    me.page.add_init_script(COUNT_LOADS)
    me.page.route("**/labextensions/anywidget/**", lambda route: held.append(route), times=1)
    me.page.goto(served.url, wait_until="commit")
    me.until(lambda: held)
    kernel = me.page.evaluate(
        "JSON.parse(document.getElementById('jupyter-config-data').textContent).kernelId"
    )
    served.get(f"/voila/api/shutdown/{kernel}", method="POST")
    me.until(lambda: served.get(f"/api/kernels/{kernel}")[0] == 404)  # it ends in the background
    me.page.evaluate("() => { const now = Date.now; Date.now = () => now() + 600_000 }")
    me.says("Your break")
    assert me.page.evaluate("sessionStorage.loads") == "2"


@pytest.mark.parametrize("extension", ["anywidget", "ipycanvas"])
def test_a_board_that_lacks_a_script_tries_once_more_and_then_asks(extension, visit, served):
    me = visit(PHONE)
    me.page.add_init_script(COUNT_LOADS)
    me.page.route(f"**/labextensions/{extension}/**", lambda route: route.abort())
    me.page.goto(served.url)
    again = me.page.get_by_role("button", name="Try again")
    me.wait_for("sessionStorage.loads == 2")
    expect(again).to_be_visible(timeout=25_000)  # sooner than its own delay
    me.page.wait_for_timeout(2500)
    assert me.page.evaluate("sessionStorage.loads") == "2"
    assert me.stored("owner") is None  # the game has not begun
    me.page.unroute_all()
    again.click()
    me.ready().says("Your break")


def test_a_stalled_style_sheet_leaves_the_picture_and_the_game_starts_when_it_comes(visit, served):
    me, held = visit(PHONE), []
    me.page.route("**/index.css*", lambda route: held.append(route))
    me.page.goto(served.url, wait_until="commit")
    me.until(lambda: held)
    me.wait_for("performance.getEntriesByName('first-contentful-paint').length")
    expect(me.page.locator("#carrom-loading svg")).to_be_in_viewport(ratio=1)
    held[0].continue_()
    me.ready().says("Your break")
