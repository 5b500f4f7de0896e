"""Any control at any moment, in one tab or two, with reloads, late answers, cells and errors.

For a long run: CARROM_MACHINE_RUNS=2000 pytest tests/ui/test_state_machine.py
"""

import contextlib
import itertools
import logging
import os
from collections import Counter

import ipywidgets
import numpy as np
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from carrom import Game, IllegalShot, Physics, Position, Seat
from carrom._bot.player import PlayerError
from carrom._game.game import log_of
from carrom._ui.runtime.lifetime import parts_of
from carrom._ui.storage.documents import Streaks
from carrom.puzzles import PUZZLES
from carrom.rules import CASUAL, FREESTYLE, ICF, STRICT
from tests.helpers import FOUL, NOTHING, POT, SITTER, last_coin_game, random_legal_shot, seated
from tests.ui.storage_model import Browser
from tests.ui.tab import OPEN_TABS, SAMPLES, Tab

FEW = Position([SITTER, (-0.3, 0.3)], [(0, 0.2)], (0, 0))
SAVED = [
    last_coin_game().to_json(),
    last_coin_game(rules=CASUAL.replace(target=5)).to_json(),
    last_coin_game("person", rules=STRICT).to_json(),
    seated(Game(ICF, position=FEW, seed=1), north="easy").to_json(),
    seated(Game(ICF, position=FEW, seats=4, seed=1), east="easy").to_json(),
    seated(Game(FREESTYLE, position=FEW, seats=3, seed=1), east="easy").to_json(),
    seated(Game(FREESTYLE, position=FEW, seed=1), north="easy").to_json(),
]
FILES = [
    *SAVED,
    Game(None, position=FEW, seed=1).to_json(),
    "{",
    (SAMPLES / "puzzles-v1.json").read_text(),
]
CELLS = [
    lambda: {},
    lambda: {},
    lambda: {"opponent": "friend", "seating": "side"},
    lambda: {"opponent": lambda game: NOTHING},
    lambda: {"position": FEW},
    lambda: {"puzzle": PUZZLES[10]},
    lambda: {"game": last_coin_game()},
    lambda: {"physics": Physics(coin_diameter=0.04)},
]
WAYS = [
    ["Game", "Undo", "Yes"],
    ["Game", "Replay", "Play"],
    ["Game", "New game", "Start", "Yes"],
    ["Game", "Back to the saved", "Yes"],
    ["Coach", "Hint", "Yes"],
    ["Coach", "Review"],
    ["Practice", "Practise this", "Yes", "Edit"],
    ["Practice", "1."],
    ["Practice", "Cuts"],
    ["Help", "Learn in five"],
    ["Practice", "Puzzle of the day"],
    ["New board", "Yes"],
    ["Next board"],
    ["Play here"],
    ["←"],
]
shots, picks = st.sampled_from([POT, POT, NOTHING, FOUL, None]), st.integers(0, 999)
points = st.tuples(*[st.sampled_from([0, 0.05, 0.3, -0.2526, 0.39])] * 2)
SEEN = Counter()


class Injected(Exception):
    pass


class Ledger(Browser):
    """Notes what each write that lands does to the game, and to the streak against Easy."""

    def __init__(self, **texts):
        super().__init__(**texts)
        self.landed = []

    def land(self, texts, is_resent):
        was = self._standing()
        super().land(texts, is_resent)
        self.landed.append((is_resent, *was, *self._standing()))

    def _standing(self):
        return self["game"], Streaks.from_text(self.get("streaks")).against("easy")


def fair_wins(text):
    """The boards of this record that a person won against Easy, each with whether it had help."""
    log = log_of(Game.from_json(text))
    if sorted(log.tags.players.values()) != ["easy", "person"]:
        return {}
    (person,) = (seat for seat, who in log.tags.players.items() if who == "person")
    won = [p for p in log.step.last_plays() if p.state.board_winner is p.state.side_of(person)]
    return {(log.now.seed, p.index, p.move.shot): p.board in log.tags.helped for p in won}


class Page(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.logged, self.handler = [], logging.Handler()
        self.handler.emit = self.logged.append
        logging.getLogger("carrom").addHandler(self.handler)
        self.tabs = []

    @initialize(
        saved=st.sampled_from([SAVED[0], *SAVED]), tabs=st.integers(1, 2), pots=st.booleans()
    )
    def begin(self, saved, tabs, pots):
        self.browser = Ledger(game=saved)
        self.tabs = [Tab(self.browser) for _ in range(tabs)]
        if pots:  # so that much happens while a win is on its way to storage
            self.shoot(POT, 0)

    def teardown(self):
        logging.getLogger("carrom").removeHandler(self.handler)
        while OPEN_TABS:
            OPEN_TABS[0].close()

    @property
    def tab(self):
        return self.tabs[0]

    # A player

    @rule(pick=picks)
    def press_any_button(self, pick):
        buttons = self.tab.visible(ipywidgets.Button)
        buttons[pick % len(buttons)].click()

    @rule(pick=picks)
    def press_a_button_that_has_just_gone(self, pick):
        buttons = [w for w in parts_of(self.tab.app) if isinstance(w, ipywidgets.Button)]
        buttons[pick % len(buttons)].click()

    @rule(labels=st.sampled_from(WAYS))
    def go_somewhere(self, labels):
        for label in labels:
            named = [
                b for b in self.tab.visible(ipywidgets.Button) if b.description.startswith(label)
            ]
            for button in named[:1]:
                button.click()

    @rule(pick=picks, option=picks)
    def change_any_choice(self, pick, option):
        controls = self.tab.visible(ipywidgets.Dropdown | ipywidgets.Checkbox | ipywidgets.Text)
        for control in controls[pick % max(len(controls), 1) :][:1]:
            if isinstance(control, ipywidgets.Dropdown):
                quick = [label for label, _ in control.options if label not in ("Hard", "Champion")]
                control.label = quick[option % len(quick)]
            else:
                control.value = "<i>" if isinstance(control, ipywidgets.Text) else not control.value

    @rule(start=points, end=points, lets_go=st.booleans())
    def drag(self, start, end, lets_go):
        for event, point in [("down", start), ("move", end), ("up", end)][: 2 + lets_go]:
            self.tab.pointer(event, point)

    @rule(key=st.sampled_from(["Enter", "Escape", "ArrowLeft", "a"]))
    def press_a_key(self, key):
        self.tab.keys(key)

    @rule(shot=shots, seed=picks)
    def shoot(self, shot, seed):
        if (person := self.tab.turns.person) and person.aiming:
            self.tab.shoot(self._legal(shot, seed))

    def _legal(self, shot, seed):
        with contextlib.suppress(IllegalShot):
            self.tab.game.check(shot)
            return shot
        return random_legal_shot(np.random.default_rng(seed), self.tab.game)

    @rule()
    def go_for_the_win(self):
        self.go_somewhere(["Play here"])
        self.tab.sync()
        self.shoot(POT, 0)

    @rule(text=st.sampled_from(FILES))
    def open_a_file(self, text):
        self.tab.open_file(text.encode())

    # Time, and the browser

    @rule(ticks=st.sampled_from([1, 2, 5, 40]))
    def wait(self, ticks):
        for _ in range(ticks):
            if self.tab.scheduler.queue:
                self.tab.scheduler.tick()

    @rule(answers=st.booleans())
    def storage_moves_one_message(self, answers):
        if answers and self.tab.inbox:
            self.tab.answer()
        elif self.tab.outbox:
            self.tab.deliver()

    @rule()
    def the_connection_drops_and_comes_back(self):
        self.tab.outbox.clear()
        self.tab.inbox.clear()
        self.tab.scheduler.guarded(self.tab.app._catch_up)()

    @rule(cell=st.sampled_from(CELLS))
    def reload(self, cell):
        self.tabs[0] = self.tab.reload(**cell())
        SEEN["reloads"] += 1

    @rule(cell=st.sampled_from(CELLS))
    def go_to_the_other_tab(self, cell):
        if len(self.tabs) == 1:
            self.tabs.append(Tab(self.browser, **cell()))
        self.tabs.reverse()

    @precondition(lambda self: len(self.tabs) == 2)
    @rule()
    def close_the_tab(self):
        self.tabs.pop(0).close()

    # A cell, and errors

    @rule(
        act=st.sampled_from(["shoot", "undo", "next_board", "seat", "physics", "standard"]),
        seed=picks,
    )
    def change_from_a_cell(self, act, seed):
        game = self.tab.game
        if act == "shoot" and not game.board_winner:
            game.shoot(self._legal(POT, seed))
        elif act == "undo" and game.history:
            game.undo()
        elif act == "next_board" and game.board_winner and not game.winner:
            game.next_board()
        elif act == "seat" and game.rules is None:
            game.seat = Seat.NORTH
        elif act in ("physics", "standard"):
            self.tab.app.physics = Physics(coin_diameter=0.04) if act == "physics" else Physics()

    @rule(name=st.sampled_from(["show_pieces", "show_shapes", "accept", "animate"]))
    def the_board_will_fail_once(self, name):
        board = self.tab.board

        def fail(*_):
            delattr(board, name)
            raise Injected

        setattr(board, name, fail)

    # What always holds

    @invariant()
    def nothing_unexpected_is_logged(self):
        for record in self.logged:
            assert record.exc_info, record.getMessage()
            if not isinstance(record.exc_info[1], Injected | PlayerError):
                raise record.exc_info[1]

    @invariant()
    def a_won_board_counts_once_and_in_the_write_that_saves_it(self):
        while self.browser.landed:
            is_resent, old, was, new, now = self.browser.landed.pop()
            before, wins = fair_wins(old), fair_wins(new)
            fresh = [win for win in wins if win not in before]
            gained = now.current - was.current
            fair = sum(not wins[win] for win in fresh)
            # A write that is sent again brings all that happened meanwhile, perhaps a new game.
            if is_resent:
                assert gained <= 1
                assert now != was or not fair
            else:
                assert max(gained, 0) == fair
            SEEN["wins counted"] += max(gained, 0)

    @rule()
    def storage_catches_up_and_no_stroke_is_lost(self):
        while any(tab.outbox or tab.inbox for tab in self.tabs):
            for tab in self.tabs:
                tab.sync()
        saving = [tab for tab in self.tabs if tab.local_game.unsaved is None]
        assert len(saving) <= 1
        for tab in saving:
            saved = Game.from_json(self.browser["game"])
            assert saved.history == tab.local_game.game.history
            SEEN["strokes found saved"] += len(saved.history)

    @rule()
    def there_is_a_way_to_play_on(self):
        tab = self.tab
        for _ in range(200):
            person = tab.sync().turns.person
            if (
                person
                and person.aiming
                and not (tab.session.dialogs.question or tab.session.navigator.aside)
            ):
                log, before = tab.local_game.log, tab.local_game.log.step.plays
                tab.shoot(self._legal(NOTHING, 0))
                assert log.step.plays == before + 1 or tab.text("notice")
                return
            ways = ["Yes", "←", "Play here", "Next", "Play again", "Done", "Try again", "Skip"]
            buttons = [b for b in tab.visible(ipywidgets.Button) if not b.disabled]
            found = [b for way in ways for b in buttons if b.description.startswith(way)]
            if found:
                found[0].click()
            elif not tab.local_game.people or tab.turns.failure:
                return  # bots play on by themselves, or one waits to be corrected
            else:
                assert tab.scheduler.queue, tab.text()
                tab.scheduler.tick()
        raise AssertionError(f"no turn came: {tab.text()}")


@pytest.mark.logs_errors
def test_the_page_holds_together(monkeypatch):
    seeds = itertools.count()
    monkeypatch.setattr("carrom._values.secrets.randbits", lambda bits: next(seeds))

    def machine():
        nonlocal seeds
        seeds = itertools.count(100)
        return Page()

    runs = int(os.environ.get("CARROM_MACHINE_RUNS", "60"))
    # Shrinking a failure takes many minutes.
    options = settings(max_examples=runs, stateful_step_count=40, phases=["generate"])
    run_state_machine_as_test(machine, settings=options)
    print(dict(SEEN))
    assert min(SEEN[name] for name in ("reloads", "strokes found saved", "wins counted")) > 0
