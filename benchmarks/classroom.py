"""A class on one server, on loopback: python -m benchmarks.classroom [PART ...]

Its parts are alone, players, pupils, heavy and rush.

Sixty browsers would measure the browsers, so the class is made of bare clients that load the page,
join its kernel, and send what the page's JavaScript sends. The first board alone is in Chromium.
"""

import asyncio
import compileall
import sys
import tempfile
import time
from pathlib import Path

import nbformat
import numpy as np
import psutil
from playwright.sync_api import sync_playwright

import carrom
from benchmarks import stalls
from benchmarks.pupil import LESSON, Pupil
from carrom import Game
from carrom._server.visitors import ROUND
from tests.browser import releases
from tests.browser.client import Client
from tests.browser.servers import NOTEBOOKS, carrom_server, class_server, voila_server
from tests.browser.visitor import DESKTOP, launch
from tests.helpers import seated

PLAYERS, PUPILS, ARRIVING_OVER, PLAYING_FOR, THINKING = 30, 35, 30, 60, 5  # the last are seconds


def first_board(home):
    """A fresh browser each time, taking turns between the three pages."""
    compileall.compile_dir(Path(carrom.__file__).parent, quiet=1)  # as installing it does
    folder = Path(home) / "alone"
    folder.mkdir()
    notebook = nbformat.read(NOTEBOOKS / "play.ipynb", 4)
    nbformat.write(notebook, folder / "play.ipynb")
    notebook.cells = [nbformat.v4.new_code_cell("import ipywidgets\nipywidgets.Button()")]
    nbformat.write(notebook, folder / "one.ipynb")
    button, board = ".widget-button", ".carrom-board > div:not([hidden]) svg"
    with (
        voila_server(home, folder) as plain,
        carrom_server(home) as ours,
        sync_playwright() as playwright,
    ):
        pages = {
            "one widget, plain Voilà": (f"{plain.url}/voila/render/one.ipynb", button),
            "the first board, plain Voilà": (f"{plain.url}/voila/render/play.ipynb", board),
            "the first board, from carrom": (ours.url, board),
        }
        browser, times = launch(playwright), {name: [] for name in pages}
        for name, (url, shown) in list(pages.items()) * 13:
            page = browser.new_context(**DESKTOP).new_page()
            time.sleep(1)
            started = time.monotonic()
            page.goto(url, wait_until="commit")
            page.wait_for_function(f"() => document.querySelector('{shown}')", polling=20)
            times[name].append(time.monotonic() - started)
            page.goto("about:blank")
            page.context.close()
            time.sleep(ROUND + 2 if url == ours.url else 0)  # while it starts its next spare
    medians = [np.median(each[1:]) for each in times.values()]
    for name, median in zip(pages, medians, strict=True):
        print(f"{name}: {median:.2f} s, {median / medians[0]:.2f}×", flush=True)


async def player(server, number, delays):
    await asyncio.sleep(ARRIVING_OVER * number / PLAYERS)
    game, rng, started = Game(seed=number), np.random.default_rng(number), time.monotonic()
    seated(game, north="hard")
    client = await Client.join(server.url + "/")
    await client.start_game(game.to_json())
    waited = time.monotonic() - started
    while time.monotonic() - started - waited < PLAYING_FOR and await client.my_turn():
        await asyncio.sleep(rng.uniform(0.5, 1.5) * THINKING)
        delays.append(await client.pull((0, 0.15), (rng.uniform(-0.05, 0.05), -0.1)))
    return waited, client


async def drag(client, delays):
    client.pointer("down", (0.05, 0.12))
    for step in range(100):
        delays.append(await client.move((0.05 + 0.001 * (step + 1), 0.12)))
        await asyncio.sleep(0.2)


async def earlier_pupil(server, number, delays):
    """At the second release, the text and the kernel came together."""
    await asyncio.sleep(ARRIVING_OVER * number / PUPILS)
    started = time.monotonic()
    client = await Client.join(f"{server.url}/voila/render/{LESSON}.ipynb")
    await client.show_board()
    waited = time.monotonic() - started
    await drag(client, delays)
    return (waited, waited), client


async def pupil(server, number, delays):
    """Gives a name, reads, drags, and reports to the teacher every three seconds."""
    await asyncio.sleep(ARRIVING_OVER * number / PUPILS)
    started, me = time.monotonic(), Pupil(server)
    await me.join(f"Pupil {number}")
    await me.read(LESSON)
    text = time.monotonic() - started
    client = await me.widgets()
    await client.show_board()
    diagram = time.monotonic() - started

    async def report():
        for n in range(7):
            await me.report(str(n), exercise="1c")
            await asyncio.sleep(3)

    await asyncio.gather(drag(client, delays), report())
    return (text, diagram), client


def cost(server):
    """Seconds of processor time, and resident bytes, of the server and its kernels."""
    processes = [psutil.Process(server.process.pid), *server.kernels()]
    return np.sum([(sum(it.cpu_times()[:4]), it.memory_info().rss) for it in processes], axis=0)


async def a_class(name, server, visitor, count):
    """The waits are for the text and then the first board. Gives a visitor's processor time."""
    with server:
        await asyncio.sleep(ROUND + 2)  # until it is idle
        delays, before = [], cost(server)
        visits = asyncio.gather(*(visitor(server, number, delays) for number in range(count)))
        waits, clients = zip(*await asyncio.wait_for(visits, 900), strict=True)
        seconds, memory = (cost(server) - before) / count
        for client in clients:
            client.close()
    print(
        f"{count} {name}: {memory / 1e6:.0f} MB and {seconds:.2f} s of processor time each,",
        f"beyond the idle server's {before[1] / 1e6:.0f} MB;",
        f"waits {np.median(waits, 0).round(2)} s (worst {np.max(waits, 0).round(2)});",
        f"delay {np.median(delays) * 1000:.0f} ms (95%: {np.percentile(delays, 95) * 1000:.0f})",
        flush=True,
    )
    return seconds


def main():
    wanted = sys.argv[1:] or ["alone", "players", "pupils", "heavy", "rush"]
    with tempfile.TemporaryDirectory() as home:
        if "alone" in wanted:
            first_board(home)
        if "players" in wanted:
            asyncio.run(a_class("against Hard", carrom_server(home), player, PLAYERS))
        if "pupils" in wanted:
            now = asyncio.run(a_class("pupils", class_server(home), pupil, PUPILS))
            code = Path(home) / "earlier"
            earlier = carrom_server(home, env=releases.unpack(releases.SECOND, code))
            then = asyncio.run(a_class(f"at {releases.SECOND}", earlier, earlier_pupil, PUPILS))
            print(f"A pupil takes {now / then:.2f}× the processor time")
        if "heavy" in wanted:
            asyncio.run(stalls.heavy(Path(home)))
        if "rush" in wanted:
            asyncio.run(stalls.rush(Path(home)))


if __name__ == "__main__":
    main()
