"""Records the README's picture from real play in Chromium: python -m docs.record_play"""

import base64
import tempfile
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import sync_playwright

from carrom import Bot, Game, Seat, coach
from carrom._json import dumps
from carrom._ui.storage.documents import Settings
from tests.browser.servers import carrom_server
from tests.browser.visitor import Visitor, launch
from tests.helpers import seated

TARGET = Path(__file__).parent / "pictures" / "play.gif"
FRAMES_A_SECOND = 20


def a_few_strokes_in():
    game = seated(Game(seed=4), north="medium")
    while len(game.history) < 8 or game.seat is not Seat.SOUTH:
        game.shoot(Bot("medium", 1)(game))
    return game


def play(me, game):
    """A good shot, and then a hasty one that lets the bot in."""
    for player in (lambda game: coach.hint(game).shot, Bot("easy", 2)):
        shot = player(game)
        me.await_turn()
        me.page.wait_for_timeout(500)
        me.aim(shot)
        me.page.wait_for_timeout(700)
        me.let_go()
        me.until(me.striker().is_hidden)
        game = me.saved_game()
    me.says("Medium’s stroke")


def main():
    frames = {}

    def keep(frame):
        frames[frame["metadata"]["timestamp"]] = base64.b64decode(frame["data"])
        me.devtools.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

    with (
        tempfile.TemporaryDirectory() as home,
        carrom_server(home) as server,
        sync_playwright() as playwright,
    ):
        me = Visitor(launch(playwright).new_context(viewport={"width": 960, "height": 600}))
        game, settings = a_few_strokes_in(), Settings(has_placed=True, has_shot=True)
        me.stock(game=game.to_json(), settings=dumps(settings.data())).open(server.url)
        me.steps = 30
        me.devtools.on("Page.screencastFrame", keep)
        me.devtools.send("Page.startScreencast", {"format": "png"})
        play(me, game)
        me.page.wait_for_timeout(300)
        me.devtools.send("Page.stopScreencast")
    save(frames)


def save(frames):
    times = sorted(frames)
    ticks = np.arange(times[0], times[-1] + 1.5, 1 / FRAMES_A_SECOND)
    shown, counts = np.unique(np.searchsorted(times, ticks, "right") - 1, return_counts=True)
    pictures = [Image.open(BytesIO(frames[times[n]])).convert("RGB") for n in shown]
    # One palette and no dithering, so that only what moves is stored.
    palette = Image.fromarray(np.vstack(pictures[::12])).quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in pictures)
    milliseconds = (counts * 1000 // FRAMES_A_SECOND).tolist()
    first.save(TARGET, save_all=True, append_images=rest, duration=milliseconds, loop=0)


if __name__ == "__main__":
    main()
