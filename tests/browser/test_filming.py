"""A video is measured in the page, and its clips are kept: served, in a class and in JupyterLab."""

import csv
import json
import re
import shutil

import numpy as np
import pytest
from playwright.sync_api import expect

from carrom import Shot
from carrom._cli.main import main
from carrom.lessons import measure, track
from carrom.lessons._tracking.film import EXAMPLE
from tests.browser.filming import at_the_lab, choose, drag, mark, paste, shown, track_the_example
from tests.browser.school import give_name, gradebook, is_now, scan, teacher_of
from tests.browser.visitor import PHONE
from tests.lessons.films import plain_film

LESSON = "9-test-the-model"
STALL = """const ask = HTMLVideoElement.prototype.requestVideoFrameCallback;
let calls = 0;
HTMLVideoElement.prototype.requestVideoFrameCallback = function (tell) {
  return ask.call(this, (...news) => {
    for (const end = performance.now() + (++calls % 5 ? 0 : 70); performance.now() < end; );
    tell(...news);
  });
};"""


def open_lesson(served, me):
    me.page.goto(f"{served.url}/voila/render/{LESSON}.ipynb")
    return at_the_lab(me)


def saved_table(me):
    with me.page.expect_download() as download:
        me.click("Save the table")
    return download.value.path().read_text()


def test_an_upright_phone_video_is_marked_tracked_mended_and_handed_in(
    served, visit, tmp_path, capsys
):
    film = plain_film(size=(540, 960), rotation=-90, rate=60)
    me = open_lesson(served, visit(PHONE))
    choose(me, film.save(tmp_path / "flick.mp4"))
    mark(me, film)
    me.click("Track")
    assert shown(me, "friction") == pytest.approx(film.physics.friction, rel=0.04)
    assert shown(me, "restitution") == pytest.approx(film.physics.coin_restitution, abs=0.06)
    expect(me.app.locator("polyline.carrom-coin")).to_be_visible()
    rows = saved_table(me).splitlines()[2:]
    assert len(rows) > 0.9 * film.rate * film.seconds

    me.click("Next", "Drop this frame")
    expect(me.app.locator(".carrom-missing")).to_have_count(2)
    drag(me, "The coin", film.discs[1] + np.array([0, 40]))
    expect(me.app.locator(".carrom-missing")).to_have_count(1)
    table = saved_table(me)
    before, after = rows[1].split(","), table.splitlines()[3].split(",")
    assert after[1:3] == ["", ""]
    assert float(before[4]) - float(after[4]) == pytest.approx(0.06, abs=0.015)

    me.page.reload()
    assert shown(at_the_lab(me), "friction") == pytest.approx(
        measure(table).friction.value, abs=1e-4
    )
    me.page.get_by_label("Your name").fill("Asha")
    with me.page.expect_download() as download:
        me.page.get_by_role("button", name="Save my work").click()
    download.value.save_as(tmp_path / "in" / download.value.suggested_filename)
    main(["mark", str(tmp_path / "in")])
    (row,) = csv.DictReader(capsys.readouterr().out.splitlines())
    assert row["measurement 9"].startswith(f"friction {measure(table).friction}")

    me.page.locator(".carrom-switch").tap()
    is_now(give_name(me.page, "Ben"), "Ben")
    expect(at_the_lab(me).button("Save the table")).to_be_hidden()


def test_a_busy_browser_gives_each_frame_its_own_time(served, visit):
    me = visit()
    me.page.add_init_script(STALL)
    track_the_example(open_lesson(served, me))
    rows = np.genfromtxt(saved_table(me).splitlines()[2:], delimiter=",")
    true = np.array(track(EXAMPLE, **json.loads(EXAMPLE.with_suffix(".json").read_text())))
    offsets = rows[:, 1:] - true[np.round(rows[:, 0] * 30).astype(int), 1:]
    assert len(rows) > 40
    assert np.nanmax(abs(offsets - np.nanmedian(offsets, axis=0))) < 0.006


def test_a_video_that_is_of_no_use_says_why(served, visit, tmp_path):
    me = open_lesson(served, visit())
    (tmp_path / "<b>.mp4").write_bytes(b"not a video" * 100)
    choose(me, tmp_path / "<b>.mp4")
    me.shows("cannot decode <b>.mp4 as a video")
    film = plain_film(rate=1, seconds=20)
    choose(me, film.save(tmp_path / "long.mp4"))
    mark(me, film)
    me.click("Track")
    me.shows("too long: it lasts 20 s")
    choose(me, (film := plain_film(hidden_from=0.45, seconds=1.2)).save(tmp_path / "lost.mp4"))
    expect(me.button("The striker")).to_be_hidden()
    mark(me, film)
    me.click("Track")
    me.shows("the striker was lost from 0.5 s to the end")


def test_two_tabs_share_their_clips_and_a_clip_s_board_is_played_on(served, visit):
    me = open_lesson(served, visit(PHONE))
    other = open_lesson(served, visit(PHONE, beside=me))
    paste(other)
    assert shown(me, "friction") == 0.0999
    paste(me)
    other.shows("2 clips")
    with me.page.expect_popup() as game:
        me.app.get_by_role("link", name="Play a game on this board").click()
    expect(game.value.get_by_label("Friction")).to_have_value(re.compile(r"^0\.099"))


def test_in_a_class_the_teacher_gets_the_result_and_another_phone_the_clip(start, visit):
    server = start()
    teacher = teacher_of(server, visit)
    teacher.get_by_label("Lesson").select_option(LESSON)
    me = visit(PHONE)
    is_now(give_name(scan(teacher, me.page), "Asha"), "Asha")
    friction = track_the_example(at_the_lab(me))
    expect(teacher.locator("#measurements")).to_contain_text(f"{friction:.4f} ±")
    assert gradebook(teacher)["Asha"]["measurement 9"].startswith("simulated: friction")
    assert float(gradebook(teacher, "Download their tables")["Asha"]["t (s)"]) > 2

    me.page.evaluate("localStorage.clear()")
    me.page.reload()
    assert shown(at_the_lab(me), "friction") == friction
    me.click("Remove")
    expect(teacher.locator("#measurements")).to_be_empty()


def test_in_jupyterlab_a_clip_outlives_run_all_a_restart_and_a_move(lab, visit, capsys):
    (folder := lab.home / "filmed").mkdir()
    cells = ["from carrom.lessons import measure_lab\nmeasure_lab()"]
    me = visit().open_in_lab(lab, "filmed/Asha.ipynb", cells)
    me.run_cell(0)
    friction = track_the_example(me)
    me.command("notebook:run-all-cells")
    expect(me.button("Close the video")).to_be_hidden()
    assert shown(me, "friction") == friction
    me.page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    me.command("notebook:run-all-cells")

    def save_until_it_holds(text):
        def is_saved():
            me.command("docmanager:save")
            me.page.wait_for_timeout(500)
            return text in (folder / "Asha.ipynb").read_text(encoding="utf-8")

        assert any(is_saved() for _ in range(40))

    assert shown(me, "friction") == friction
    save_until_it_holds("widget-view")
    me.page.reload()
    paste(me)
    save_until_it_holds("friction 0.0999")
    main(["mark", str(folder)])
    assert f"simulated: friction {friction:.4f}" in capsys.readouterr().out

    shutil.copy(folder / "Asha.ipynb", lab.home / "moved.ipynb")
    later = visit().open_in_lab(lab, "moved.ipynb")
    later.run_cell(0)
    later.shows("simulated (1 clip)")
    later.click("Play a game on this board")
    expect(later.button("Back to the lab")).to_be_in_viewport()
    later.use(1)
    later.ready().says("break")
    expect(later.app).to_contain_text("friction 0.099")
    later.shoot(Shot(0, 270, 0.35))
    later.says("Easy’s stroke")
    later.use(0)
    later.click("Back to the lab")
    later.shows("simulated (1 clip)")
