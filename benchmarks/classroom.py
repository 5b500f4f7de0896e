"""A class on one `carrom` server, all on loopback: python -m benchmarks.classroom [alone] [class]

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
from carrom import Game
from carrom._cli.serving.visitors import ROUND
from tests.browser.client import Client
from tests.browser.servers import NOTEBOOKS, carrom_server, voila_server
from tests.browser.visitor import DESKTOP, launch
from tests.helpers import seated

PLAYERS, STUDENTS, ARRIVING_OVER, PLAYING_FOR, THINKING = 30, 25, 30, 60, 5  # the last are seconds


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


async def student(server, number, delays):
    await asyncio.sleep(ARRIVING_OVER * number / STUDENTS)
    started = time.monotonic()
    client = await Client.join(server.url + "/voila/render/1-ghost-spot.ipynb")
    await client.show_board()
    waited = time.monotonic() - started
    client.pointer("down", (0.05, 0.12))
    for step in range(100):
        delays.append(await client.move((0.05 + 0.001 * (step + 1), 0.12)))
        await asyncio.sleep(0.2)
    return waited, client


async def a_class(home, name, visitor, count, what):
    with carrom_server(home) as server:
        delays = []
        visits = asyncio.gather(*(visitor(server, number, delays) for number in range(count)))
        waits, clients = zip(*await asyncio.wait_for(visits, 600), strict=True)
        memory = [kernel.memory_full_info() for kernel in server.kernels()[:count]]
        own = psutil.Process(server.process.pid).memory_info().rss
        for client in clients:
            client.close()
    print(
        f"{count} {name}: {np.mean([m.rss for m in memory]) / 1e6:.0f} MB each resident,",
        f"{np.mean([m.pss for m in memory]) / 1e6:.0f} MB with shared pages split; the "
        f"server {own / 1e6:.0f} MB;",
        f"first board {np.median(waits):.1f} s (worst {max(waits):.1f});",
        f"{what} {np.median(delays) * 1000:.0f} ms (95%: {np.percentile(delays, 95) * 1000:.0f})",
        flush=True,
    )


def main():
    wanted = sys.argv[1:] or ["alone", "class"]
    with tempfile.TemporaryDirectory() as home:
        if "alone" in wanted:
            first_board(home)
        if "class" in wanted:
            asyncio.run(a_class(home, "against Hard", player, PLAYERS, "release to film"))
            asyncio.run(a_class(home, "on lesson 1", student, STUDENTS, "drag to redraw"))


if __name__ == "__main__":
    main()
