"""The static site in Chromium, on loopback.

python -m benchmarks.site [start] [thinking] [live] [video]
"""

import contextlib
import itertools
import signal
import sys
import tempfile
import threading
import time
from pathlib import Path

import numpy as np
import psutil
from jinja2.utils import htmlsafe_json_dumps
from playwright.sync_api import sync_playwright

from carrom import Bot, Game
from carrom._course.course import load_course
from carrom._site import front
from carrom._site.build import build_site
from tests.browser import filming, releases
from tests.browser.static_host import StaticHost
from tests.browser.visitor import DESKTOP, PHONE, Visitor, launch
from tests.helpers import seated
from tests.lessons.films import plain_film

PAGES = {  # what shows that each has its text, and that its board is live
    "": ("#carrom-loading svg", ".carrom-board > div:not([hidden]) svg"),
    "lessons/1-ghost-spot.html": ("#carrom-page > p", '.carrom canvas:not([width="256"])'),
}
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
import ipywidgets
label = ipywidgets.Label(str(means))
label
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
        f"() => document.querySelector('{selector}')", polling=20, timeout=300_000
    )
    return time.monotonic() - started


@contextlib.contextmanager
def slowed(times):
    """Stops this program's browser for most of every 20 ms. DevTools cannot slow a worker."""
    stop = threading.Event()

    def signal_all(processes, number):
        for each in processes:
            with contextlib.suppress(psutil.NoSuchProcess):
                each.send_signal(number)

    def throttle():
        for turn in itertools.takewhile(lambda _: not stop.is_set(), itertools.count()):
            if turn % 10 == 0:
                with contextlib.suppress(psutil.NoSuchProcess):
                    browser = [it for it in psutil.Process().children(True) if "chrom" in it.name()]
            signal_all(browser, signal.SIGSTOP)
            time.sleep(0.02 * (1 - 1 / times))
            signal_all(browser, signal.SIGCONT)
            time.sleep(0.02 / times)

    thread = threading.Thread(target=throttle if times > 1 else None)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def two_visits(playwright, host, name, slowness):
    """The seconds to the text and to the board, and the bytes: in a new profile, and then again."""
    rows = []
    with tempfile.TemporaryDirectory() as profile:
        for _ in range(2):
            context = launch(playwright, profile)
            page, sent = context.new_page(), host.sent
            time.sleep(1.5)  # until the browser itself has started
            with slowed(slowness):
                started = time.monotonic()
                page.goto(host.url + name, wait_until="commit")
                times = [seconds_until(page, each, started) for each in PAGES[name]]
            time.sleep(3)  # while the last files are kept
            rows.append([*times, host.sent - sent])
            context.close()
    return rows


def start(playwright, host):
    """The two sites take turns."""
    earlier = releases.build_site(releases.THIRD, host.folder.with_name("earlier"), host.folder)
    with StaticHost(earlier) as then:
        for slowness, link, rounds in ((1, None, 3), (4, 10e6, 2)):
            for name in PAGES:
                for each in (host, then):
                    if link is None:  # so that the host has compressed its files
                        two_visits(playwright, each, name, 1)
                    each.bits_a_second = link
                rows = [
                    [two_visits(playwright, each, name, slowness) for each in (host, then)]
                    for _ in range(rounds)
                ]
                for visit, now, was in zip(("first", "repeat"), *np.median(rows, 0), strict=True):
                    print(
                        f"{name or 'The game'}, {'slow' if link else 'fast'}, {visit} visit:",
                        f"text {now[0]:.2f} s; board {now[1]:.1f} s against {was[1]:.1f} s,",
                        f"{now[1] / was[1]:.2f}×; {now[2] / 1e6:.1f} against {was[2] / 1e6:.1f} MB",
                        flush=True,
                    )
    host.bits_a_second = None


def positions():
    game, texts = Game(seed=1000), []
    while game.board_winner is None:
        texts.append(game.to_json())
        game.shoot(Bot("medium", 1000)(game))
    return texts[::3]


def thinking(playwright, host):
    code = THINKING.format(games=positions())
    page = launch(playwright).new_context(**DESKTOP).new_page()
    page.goto(host.url + page_that_runs(host.folder, "thinking.html", code))
    seconds_until(page, ".widget-label", 0)
    print("Seconds a stroke in the browser:", page.locator(".widget-label").text_content())
    page.context.close()
    exec(code, names := {})
    print("And natively:", names["means"])


def live(playwright, host):
    """How long a tab takes to open or close its sheet, while two Champions think in turn."""
    game = seated(Game(seed=1), south="champion", north="champion")
    me = Visitor(launch(playwright).new_context(**DESKTOP)).stock(game=game.to_json())
    me.page.goto(host.url)
    me.board.wait_for(timeout=300_000)
    me.ready()
    delays = me.page.evaluate(PRESS_AGAIN_AND_AGAIN)
    print(
        f"{len(delays)} presses over {len(me.saved_game().history)} strokes of Champion's:",
        f"median {np.median(delays):.0f} ms, 95% {np.percentile(delays, 95):.0f},",
        f"worst {max(delays):.0f}",
    )


def video(playwright, host):
    """From Track to the fit, for 3 s of a phone's upright video."""
    for rate, slowness in itertools.product((30, 60), (1, 2)):
        film = plain_film(size=(1080, 1920), rotation=-90, rate=rate, seconds=3)
        if not (path := host.folder.with_name(f"{rate}.mp4")).exists():
            film.save(path)
        browser = launch(playwright)
        me = Visitor(browser.new_context(**PHONE), touch=True)
        me.page.goto(f"{host.url}lessons/9-test-the-model.html")
        filming.choose(filming.at_the_lab(me), path)
        filming.mark(me, film)
        with slowed(slowness):
            started = time.monotonic()
            me.click("Track")
            friction, seconds = filming.shown(me, "friction"), time.monotonic() - started
        print(
            f"{rate} frames a second, at 1/{slowness} of the speed: {seconds:.1f} s,",
            f"{seconds / film.seconds:.1f} times the clip's length; friction {friction}",
        )
        browser.close()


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
        build_site(load_course(), site := Path(folder, "site"))
        with StaticHost(site) as host:
            parts = {it.__name__: it for it in (start, thinking, live, video)}
            for name in sys.argv[1:] or parts:
                parts[name](playwright, host)


if __name__ == "__main__":
    main()
