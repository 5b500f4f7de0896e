"""The static site, built for real and served under a path."""

import os
import shutil

import pytest
from playwright.sync_api import expect

from carrom import Game, Shot
from carrom._cli.main import main
from carrom._cli.site import front
from carrom.links import to_link
from carrom.puzzles import PUZZLES
from tests.browser.static_host import StaticHost
from tests.browser.visitor import PHONE
from tests.helpers import last_coin_game

NO_NPM = "building the site needs npm: install Node.js"


@pytest.fixture(scope="module")
def built(browser, tmp_path_factory):
    if shutil.which("npm") is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_NPM)
    main(["site", str(folder := tmp_path_factory.mktemp("site"))])
    return folder


def started(visitor):
    visitor.board.wait_for(timeout=180_000)
    return visitor.ready()


def test_a_stroke_its_answer_a_new_build_and_a_visit_with_no_network(visit, built, tmp_path):
    with StaticHost(shutil.copytree(built, tmp_path / "site")) as host:
        me, asked = visit(PHONE), []
        me.page.context.on("request", lambda request: asked.append(request.url))
        me.page.goto(host.url, wait_until="commit")
        expect(me.page.get_by_role("progressbar")).to_be_in_viewport()
        started(me).shoot(Shot(0, 270, 0.35))
        me.says("Easy’s stroke")
        me.await_turn()
        strokes = len(me.saved_game().history)
        assert host.sent < 18_000_000
        assert (
            host.missed == [url for url in asked if url[:4] == "http" and host.url not in url] == []
        )
        assert me.devtools.send("Page.getAppManifest")["errors"] == []
        me.page.set_viewport_size({"width": 1100, "height": 750})
        assert me.page.evaluate("!!document.elementFromPoint(40, 300).closest('.carrom')")
        me.page.set_viewport_size(PHONE["viewport"])

        page, before = host.folder / "index.html", host.sent
        page.write_text(page.read_text("utf-8").replace("<title>", "<title>New "), "utf-8")
        front.write_worker(host.folder)
        me.page.reload(wait_until="commit")
        expect(me.page).to_have_title("New Carrom")
        started(me).says("Easy’s stroke")
        assert host.sent - before < 200_000

        host.is_down = True
        me.page.goto("about:blank")
        me.page.goto(to_link(PUZZLES[0], host.url), wait_until="commit")
        started(me).says(PUZZLES[0].title)
        me.click("Coach", "Hint")
        me.says("The hint is set up")
        me.click("Shoot")
        me.says("Solved")
        me.click("← Game")
        me.await_turn()
        me.click("Game")
        with me.page.expect_download() as download:
            me.click("Save the game")
        assert len(Game.from_json(download.value.path().read_text()).history) == strokes

        (file := tmp_path / "served.json").write_text(last_coin_game().to_json())
        me.app.locator("input[type=file]").set_input_files(file)
        me.click("Yes, open it")
        me.shows("Queen covered by you")


def test_the_notebook_changes_the_physics_live(visit, built):
    with StaticHost(built) as host:
        me = visit()
        me.page.goto(f"{host.url}lab/index.html?path=play.ipynb")
        cells = me.page.locator(".jp-Notebook .jp-Cell")
        expect(me.page.get_by_text("Python (Pyodide) | Idle")).to_be_visible(timeout=180_000)
        cells.first.locator(".cm-content").click()
        me.page.keyboard.press("Control+Enter")
        started(me)
        cells.nth(1).locator(".cm-content").fill("app.physics = app.physics.replace(friction=0.02)")
        me.page.keyboard.press("Control+Enter")
        expect(me.app).to_contain_text("friction 0.02")
