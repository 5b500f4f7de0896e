"""A stroke with its save, in a short game and a long one: python -m benchmarks.saving"""

import json
import time
from statistics import median

from playwright.sync_api import sync_playwright

from carrom import Game
from tests.browser.visitor import launch
from tests.helpers import NOTHING
from tests.ui.storage_model import Browser
from tests.ui.tab import Tab

LENGTHS, STROKES = (300, 3000), 60
# What storage.js does for one write.
IN_THE_BROWSER = """([text, tail]) => {
  localStorage.game = text;
  const started = performance.now();
  for (let n = 0; n < 20; n++) {
    if (localStorage.game === text) localStorage.game = text = text.slice(0, -300) + tail;
  }
  return (performance.now() - started) / 20;
}"""


def tab_after(steps):
    game = Game(seed=1)
    for _ in range(steps):
        game.shoot(NOTHING)
    return Tab(Browser(game=game.to_json())).click("Game")


def stroke(tab):
    """Seconds in Python from Enter to the next turn, and the characters sent to storage."""
    tab.aim(NOTHING)
    started = time.process_time()
    tab.keys("Enter", "Escape")
    seconds, sent = time.process_time() - started, len(json.dumps(tab.outbox))
    tab.sync()
    return seconds, sent


def main():
    tabs = [tab_after(steps) for steps in LENGTHS]
    rounds = [[stroke(tab) for tab in tabs] for _ in range(STROKES)]  # taking turns
    short, long = (median(each[n][0] for each in rounds) * 1000 for n in range(2))
    print(f"In Python, at {LENGTHS} steps: {short:.1f} and {long:.1f} ms, {long / short:.2f}×")
    print("Characters sent for a stroke:", *(sent for _, sent in rounds[-1]))
    for tab in tabs:
        tab.click("Coach", "Hint")
    print("For a first hint:", *(len(json.dumps(tab.outbox)) for tab in tabs))

    with sync_playwright() as playwright:
        page = launch(playwright).new_page()
        page.route("**", lambda route: route.fulfill(body=""))
        page.goto("http://127.0.0.1/")
        times = [page.evaluate(IN_THE_BROWSER, [tab.browser["game"], "x" * 1200]) for tab in tabs]
    print("The browser's own write, in ms:", *(f"{each:.1f}" for each in times))


if __name__ == "__main__":
    main()
