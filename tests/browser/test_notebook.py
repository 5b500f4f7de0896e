"""What cells can do to a game in JupyterLab."""

import shutil

from playwright.sync_api import expect

from carrom import Seat
from tests.browser.servers import NOTEBOOKS, TOKEN
from tests.helpers import NOTHING, POT, last_coin_game

START = "from carrom import *\napp = play()\napp"
FRIENDS = last_coin_game("person").to_json()


def test_live_physics_and_a_shot_from_a_cell(lab, visit):
    cells = [
        START,
        "app.physics = app.physics.replace(friction=1)",
        "app.game.history[-1].physics",
        "app.game.shoot(Shot(0, 270, 0.1));",
    ]
    me = visit().stock(game=FRIENDS).open_in_lab(lab, "live.ipynb", cells)
    me.run_cell(0)
    me.ready().run_cell(1)
    me.shows("friction 1")
    me.shoot(POT)
    me.says("The striker touched no coin")
    expect(me.run_cell(2)).to_contain_text("friction=1.0")
    me.run_cell(3)
    me.says("North’s stroke")
    me.click("Reset")
    expect(me.app.locator(".carrom-chip")).to_be_hidden()
    assert me.stored("game") == FRIENDS


def test_running_the_cell_again_releases_the_widgets_and_resumes(lab, visit):
    count = "import ipywidgets\nprint(len(ipywidgets.widgets.widget._instances), 'widgets')"
    me = visit().stock(game=FRIENDS).open_in_lab(lab, "again.ipynb", [START, count, count])
    me.run_cell(0)
    me.ready().shoot(NOTHING)
    first = me.run_cell(1)
    expect(first).to_contain_text("widgets")
    counted = first.inner_text()
    me.run_cell(0)
    me.ready().says("North’s turn")
    expect(me.run_cell(2)).to_have_text(counted)


def test_two_games_and_one_game_shown_twice(lab, visit):
    cells = [START, "app", "play(opponent='hard')"]
    me = visit(viewport={"width": 1000, "height": 1500}).stock(game=FRIENDS)
    me.open_in_lab(lab, "two.ipynb", cells)
    me.page.add_style_tag(content=".carrom.widget-box { max-width: 330px }")
    for number in range(2):
        me.run_cell(number)
        me.use(number)
        me.ready()
    me.shoot(NOTHING)
    me.use(0)
    me.says("North’s turn")
    me.run_cell(2)
    me.use(2)
    me.ready().shoot(NOTHING)
    me.says("Hard’s stroke")
    assert [move.seat for move in me.saved_game().history] == [Seat.SOUTH]


def test_junk_is_ignored_and_an_error_reaches_the_page_and_the_log(lab, visit):
    junk = """from carrom._ui.runtime.lifetime import parts_of
kinds = ["view", "viewport", "ended", "found", "ignored", "piece", "written", "other", 7]
messages = [None, [], {}, *({"type": kind, "pixels": "x", "name": []} for kind in kinds)]
for part in parts_of(app):
    for message in messages if hasattr(part, "post") else []:
        part._handle_custom_msg(message, [])
for event in ("mouse_down", "mouse_move", "mouse_up"):
    app._page.board._guide._handle_custom_msg({"event": event, "x": float("nan"), "y": None}, [])
print("sent")"""
    fault = "app._page.board.animate = lambda *_: 1 / 0"
    me = visit().stock(game=FRIENDS).open_in_lab(lab, "junk.ipynb", [START, junk, fault])
    me.run_cell(0)
    expect(me.ready().run_cell(1)).to_have_text("sent")
    me.shoot(NOTHING)
    me.says("North’s turn")
    expect(me.app.locator(".carrom-notice")).to_be_hidden()
    me.run_cell(2)
    me.aim(NOTHING, Seat.NORTH)
    me.let_go()
    me.shows("Something went wrong (ZeroDivisionError")
    me.says("South’s turn")
    me.until(lambda: "ZeroDivisionError" in lab.log.read_text())


def test_voila_inside_jupyterlab_as_binder_launches_it(lab, visit):
    shutil.copytree(NOTEBOOKS, lab.home / "notebooks")
    me = visit().open(f"{lab.url}/voila/render/notebooks/play.ipynb?token={TOKEN}")
    expect(me.page.get_by_text("Live physics")).to_have_count(0)
    me.shoot(NOTHING)
    me.says("Easy’s stroke")


def test_jupyterlab_keeps_its_shortcuts_but_no_letter_edits_a_cell(lab, visit):
    me = visit().stock(game=FRIENDS).open_in_lab(lab, "keys.ipynb", [START])
    me.run_cell(0)
    me.ready().keys("a", "x", "b", "Control+s")
    me.until(lambda: "run this cell to play" in (lab.home / "keys.ipynb").read_text())
    expect(me.page.locator(".jp-Cell")).to_have_count(1)
    expect(me.app.get_by_role("status").last).to_contain_text("Aim 91.0 degrees")


def test_a_second_game_in_one_notebook_waits_its_turn(lab, visit):
    me = visit().stock(game=FRIENDS).open_in_lab(lab, "turns.ipynb", [START, "play()"])
    for number in range(2):
        me.run_cell(number)
        me.use(number)
        me.ready()
    me.click("Play here")
    me.await_turn()
    me.use(0)
    me.says("Paused")
