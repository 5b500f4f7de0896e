"""Places, shoots and resumes in Firefox and WebKit: xvfb-run python -m benchmarks.browsers [DIR]

It tries the server, and then the static site.
Needs Debian's firefox-esr, webkit2gtk-driver and xvfb, and the marionette_driver and selenium
packages. Screenshots go to DIR.
"""

import glob
import sys
import tempfile
import time
from itertools import product
from pathlib import Path

from carrom import Game
from carrom._course.course import load_course
from carrom._site.build import build_site
from tests.browser.servers import carrom_server, free_port
from tests.browser.static_host import StaticHost


class Firefox:
    def __init__(self):
        from marionette_driver.marionette import Marionette

        self.driver = Marionette(
            bin="/usr/bin/firefox-esr", port=free_port(), gecko_log=tempfile.gettempdir()
        )
        self.version = self.driver.start_session()["browserVersion"]
        self.go, self.script = self.driver.navigate, self.driver.execute_script

    def act(self, actions):
        self.driver._send_message("WebDriver:PerformActions", {"actions": actions})

    def picture(self):
        return self.driver.screenshot(format="binary", full=False)

    def quit(self):
        self.driver.quit(in_app=False)


class WebKit:
    def __init__(self):
        from selenium import webdriver

        options = webdriver.WebKitGTKOptions()
        options.binary_location = glob.glob("/usr/lib/*/webkit2gtk-4.*/MiniBrowser")[0]
        options.add_argument("--automation")
        self.driver = webdriver.WebKitGTK(
            options, webdriver.WebKitGTKService("/usr/bin/WebKitWebDriver")
        )
        self.version = self.driver.capabilities["browserVersion"]
        self.go, self.script = self.driver.get, self.driver.execute_script
        self.picture, self.quit = self.driver.get_screenshot_as_png, self.driver.quit

    def act(self, actions):
        self.driver.execute("actions", {"actions": actions})


def await_status(browser, text):
    script = "return document.querySelector('.carrom-status')?.textContent ?? ''"
    for _ in range(600):
        if text in browser.script(script):
            return
        time.sleep(0.2)
    raise AssertionError(f"the status says {browser.script(script)!r}, not {text!r}")


def drag(browser, start, end):
    box = "document.querySelector('.carrom-board').getBoundingClientRect()"
    left, top, width = browser.script(f"const b = {box}; return [b.left, b.top, b.width]")
    press, release = (
        {
            "type": "pointerMove",
            "duration": 200,
            "x": round(left + width * (0.5 + x / 0.82)),
            "y": round(top + width * (0.5 - y / 0.82)),
        }
        for x, y in (start, end)
    )
    down, up = ({"type": f"pointer{way}", "button": 0} for way in ("Down", "Up"))
    steps = [press, down, release, {"type": "pause", "duration": 300}, up]
    browser.act(
        [
            {
                "type": "pointer",
                "id": "mouse",
                "parameters": {"pointerType": "mouse"},
                "actions": steps,
            }
        ]
    )


def attempt(browser, url, pictures):
    browser.go(url)
    await_status(browser, "Your break")
    browser.script(f"localStorage.setItem('carrom:game', {Game(seed=1).to_json()!r})")
    browser.go(url)
    await_status(browser, "South’s break")
    time.sleep(1)
    drag(browser, (0, -0.2526), (0.1, -0.2526))
    drag(browser, (0, 0.15), (0.08, -0.05))
    await_status(browser, "South’s stroke")
    (move,) = Game.from_json(browser.script("return localStorage.getItem('carrom:game')")).history
    assert abs(move.shot.offset - 0.1) < 0.005, move
    assert abs(move.shot.angle - 111.8) < 1, move
    browser.go(url)
    await_status(browser, "South’s stroke")
    time.sleep(1)
    name = type(browser).__name__
    (pictures / f"{name}.png").write_bytes(browser.picture())
    print(f"{name} {browser.version}: placed, shot and resumed at {url}", flush=True)


def main():
    with tempfile.TemporaryDirectory() as home, carrom_server(home) as server:
        build_site(load_course(), site := Path(home, "site"))
        with StaticHost(site) as host:
            for url, kind in product((server.url, host.url), (Firefox, WebKit)):
                browser = kind()
                try:
                    attempt(browser, url, Path(sys.argv[1] if sys.argv[1:] else home))
                finally:
                    browser.quit()


if __name__ == "__main__":
    main()
