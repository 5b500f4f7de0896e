"""The static site in Chromium, on loopback: python -m benchmarks.site [start] [thinking] [live]"""

import gzip
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from jinja2.utils import htmlsafe_json_dumps
from playwright.sync_api import sync_playwright

from carrom import Bot, Game
from carrom._course.course import load_course
from carrom._site import front
from carrom._site.build import build_site
from tests.browser.static_host import StaticHost
from tests.browser.visitor import DESKTOP, Visitor, launch
from tests.helpers import seated

VISITS = 5
ONE_WIDGET = "import numpy, ipywidgets; ipywidgets.Button()"
THINKING = """
import time
from carrom import Bot, Game
games = [Game.from_json(text) for text in {games}]
means = {{}}
for level in ("easy", "medium", "hard", "champion"):
    started = time.perf_counter()
    for game in games:
        Bot(level, 1)(game)
    means[level] = round((time.perf_counter() - started) / len(games), 3)
print(means)
"""


def page_that_runs(site, name, code):
    """The front page, with another cell."""
    page = (site / "index.html").read_text("utf-8")
    ours, other = (str(htmlsafe_json_dumps(it)) for it in (front._CODE, code))
    (site / name).write_text(page.replace(ours, other), "utf-8")
    front.write_worker(site)
    return name


def seconds_until(page, selector, started):
    page.wait_for_function(
        f"() => document.querySelector('{selector}')", polling=20, timeout=90_000
    )
    return time.monotonic() - started


def start(browser, host):
    """A fresh profile each time, taking turns between the two pages."""
    one_widget = page_that_runs(host.folder, "one.html", ONE_WIDGET)
    board = ".carrom-board > div:not([hidden]) svg"
    pages = {
        "": ("#carrom-loading svg", board),
        one_widget: ("#carrom-loading svg", ".widget-button"),
        "lessons/1-ghost-spot.html": ("#carrom-page > p", '.carrom canvas:not([width="256"])'),
    }
    rows = {name: [] for name in pages}
    for name, selectors in list(pages.items()) * (VISITS + 1):
        page, sent, started = browser.new_context(**DESKTOP).new_page(), host.sent, time.monotonic()
        page.goto(host.url + name, wait_until="commit")
        times = [seconds_until(page, each, started) for each in selectors]
        rows[name].append([*times, host.sent - sent])
        page.context.close()
    game, widget, lesson = (np.median(each[1:], axis=0) for each in rows.values())
    lessons = sum(len(gzip.compress(it.read_bytes())) for it in host.folder.glob("lessons/*.html"))
    print(
        f"The picture {game[0]:.2f} s; the first board {game[1]:.1f} s,",
        f"{game[1] / widget[1]:.2f}× one widget; {game[2] / 1e6:.1f} MB.",
        f"Lesson 1: its text {lesson[0]:.2f} s; its diagram {lesson[1]:.1f} s,",
        f"{lesson[1] / game[1]:.2f}× the board; {lesson[2] / 1e6:.1f} MB.",
        f"All the lessons' pages are {lessons / 1e6:.2f} MB of either.",
    )


def positions():
    game, texts = Game(seed=1000), []
    while game.board_winner is None:
        texts.append(game.to_json())
        game.shoot(Bot("medium", 1000)(game))
    return texts[::3]


def thinking(browser, host):
    code = THINKING.format(games=positions())
    page = browser.new_context(**DESKTOP).new_page()
    page.goto(host.url + page_that_runs(host.folder, "thinking.html", code))
    seconds_until(page, "#carrom-game pre", 0)
    print(
        "Seconds a stroke in the browser:", page.locator("#carrom-game pre").text_content().strip()
    )
    page.context.close()
    print("And natively:", end=" ")
    exec(code, {})


def live(browser, host):
    """How long a tab takes to open or close its sheet, while two Champions think in turn."""
    game = seated(Game(seed=1), south="champion", north="champion")
    me = Visitor(browser.new_context(**DESKTOP)).stock(game=game.to_json())
    me.page.goto(host.url)
    me.board.wait_for(timeout=300_000)
    me.ready()
    delays = me.page.evaluate(PRESS_AGAIN_AND_AGAIN)
    print(
        f"{len(delays)} presses over {len(me.saved_game().history)} strokes of Champion's:",
        f"median {np.median(delays):.0f} ms, 95% {np.percentile(delays, 95):.0f},",
        f"worst {max(delays):.0f}",
    )


PRESS_AGAIN_AND_AGAIN = """async () => {
  const tab = [...document.querySelectorAll(".carrom-tab")].pop(), delays = [];
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  for (const end = performance.now() + 60_000; performance.now() < end; await pause(200)) {
    const [was, started] = [tab.className, performance.now()];
    tab.click();
    while (tab.className === was) await pause(2);
    delays.push(performance.now() - started);
  }
  return delays;
}"""


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        build_site(load_course(), Path(folder))
        with StaticHost(folder) as host:
            for name in sys.argv[1:] or ["start", "thinking", "live"]:
                {"start": start, "thinking": thinking, "live": live}[name](launch(playwright), host)


if __name__ == "__main__":
    main()
