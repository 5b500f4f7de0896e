import sys
import threading

import pytest

from carrom._ui.runtime.scheduler import Scheduler
from carrom._ui.turns.controller import Phase
from tests.helpers import NOTHING
from tests.ui.tab import Tab

pytestmark = pytest.mark.logs_errors


def run_cell(code, notebook):
    exec(code, notebook)
    return notebook["mine"]


def test_prints_and_errors_show_and_asking_again_runs_the_corrected_function():
    notebook, stdout = {"NOTHING": NOTHING}, sys.stdout
    bot = run_cell("def mine(game):\n print('<b>thinking')\n return 1 / 0", notebook)
    tab = Tab(opponent=bot).play(NOTHING)
    assert "Correct it, run its cell, and ask again." in tab.status
    assert tab.text("console").startswith("<b>thinking mine raised ZeroDivisionError")
    assert "in mine, line 3" in tab.text("console")
    assert "in mine, line 3" in tab.status
    run_cell("def mine(game):\n print('better')\n return NOTHING", notebook)
    assert len(tab.click("Ask the bot again").finish().game.history) == 2
    assert (tab.text("console"), sys.stdout) == ("better", stdout)


def test_a_bot_with_no_name_says_which_cell_to_run():
    assert "the cell that calls play" in Tab(opponent=lambda game: None).play(NOTHING).status


@pytest.mark.parametrize("way_out", ["Stop the bot", "Undo"])
def test_an_endless_loop_is_reported_and_ends(way_out):
    bot = run_cell("def mine(game):\n while True:\n  try: pass\n  except Exception: pass", {})
    tab, before = Tab(opponent=bot), set(threading.enumerate())
    tab.scheduler.start_thread = lambda run: Scheduler.start_thread(tab.scheduler, run)
    tab.shoot(NOTHING).run_until(lambda: "has not answered after 5 seconds" in tab.status)
    (thread,) = set(threading.enumerate()) - before
    tab.click(*(["Game"] if way_out == "Undo" else []), way_out)
    thread.join(20)
    assert not thread.is_alive()
    if way_out != "Undo":
        tab.run_until(lambda: tab.turns.phase is Phase.STUCK)
        assert "stopped before it answered. in mine, line" in tab.text("console")


def test_a_bot_sees_the_real_stream_s_attributes_and_even_an_interrupt_is_reported():
    def mine(game):
        print(sys.stdout.encoding)
        raise KeyboardInterrupt

    tab = Tab(opponent=mine).play(NOTHING)
    assert (tab.turns.phase, tab.text("console")) == (Phase.STUCK, sys.stdout.encoding)
    assert "KeyboardInterrupt" in tab.status
