"""Starts and resumes games, saves every stroke, and keeps the streaks."""

import copy
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from carrom._equipment.physics import STANDARD, Physics
from carrom._game.game import Game
from carrom._game.steps import Play, Rack, Step
from carrom._ui.flow.notices import Action, Notices, Question
from carrom._ui.flow.stage import Stage
from carrom._ui.flow.table import Manner, Phase, Table
from carrom._ui.host.activities import Activity, Practice, Puzzling, Replay
from carrom._ui.host.request import Request
from carrom._ui.host.setup import Setup
from carrom._ui.keeping.documents import Puzzles, Settings, Streaks
from carrom._ui.keeping.keeper import Kept, KeptGame
from carrom._ui.keeping.shelf import Shelf
from carrom._ui.plumbing.runner import Runner
from carrom.puzzles._puzzle import Puzzle

_PATIENCE = {"slow": 2.0, "normal": 1.0, "fast": 0.35}

# Why a game is neither saved nor counted.
SET_UP = "Set up by a cell"
CHANGED = "Changed by a cell"
ALTERED = "Played with altered physics"
STALE = "Another tab or cell has saved a newer game"


def is_started(game: Game) -> bool:
    return game._state.strokes > 0 and game.board_winner is None


def is_under_way(game: Game) -> bool:
    return is_started(game) or (
        (any(game.scores.values()) or bool(game._state.games)) and not game.match_winner
    )


class Host:
    def __init__(self, stage: Stage, runner: Runner, request: Request) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self.notices, self.shelf = Notices(), Shelf()
        self._settings = Kept(Settings, self.shelf, self.notices)
        self.streaks = Kept(Streaks, self.shelf, self.notices)
        self.puzzles = Kept(Puzzles, self.shelf, self.notices)
        self._store = KeptGame(self.shelf, self.notices)
        self._asked, self._choices = request.setup, request.settings

        self.setup = Setup(**self._asked)
        self.game = self.setup.new_game(self.settings.breaker, request.physics)
        self.game._watchers.append(self._game_touched)
        self.activity: Activity | None = None
        self._lent = self._own = request.physics  # an activity's physics, and what it displaced
        self.saved: Game | None = None  # as the browser has it
        self.unsaved = SET_UP if self.setup.is_custom else ""  # the reason, if there is one
        self.table = Table(stage, runner, self.game, self.setup.players(self.game))

        self.table.on_step, self.table.on_deed = self._stepped, self._did
        self.table.on_settle = lambda: self.activity.settled() if self.activity else None
        self.table.on_change = self.notices.on_change = lambda: self.on_change()
        self.shelf.on_open, self.shelf.on_change = self._open, self._storage_changed
        self.shelf.on_trouble = self.notices.once
        self._store.on_stale, self._store.on_discard = self._went_stale, self.save
        runner.on_error = self._recover

        if request.position:
            self.begin(Practice.on(request.position, request.physics))
        elif request.puzzle:
            self.begin_puzzle(request.puzzle)
        elif request.game and request.game.rules:
            setup = replace(Setup.of(request.game), **request.setup)
            if "seats" in request.setup:
                setup.name_players(request.game)
            self.put(request.game, setup, SET_UP)
        elif request.game:
            self.begin(Practice(request.game))

    def close(self) -> None:
        self.table.leave()
        if self._game_touched in self.game._watchers:
            self.game._watchers.remove(self._game_touched)

    # Settings

    @property
    def settings(self) -> Settings:
        return replace(self._settings.value, **self._choices)

    def choose(self, **changes: Any) -> None:
        self._settings.change(lambda settings: replace(settings, **changes))
        self._choices = {
            name: value for name, value in self._choices.items() if name not in changes
        }
        self._apply_settings()
        racked = any(isinstance(step, Rack) for step in self.game._steps)
        untouched = racked and not (is_under_way(self.game) or self.game.board_winner)
        if "breaker" in changes and self.is_playing and untouched:
            self._rack_again()
        elif "seating" in changes and self.table.phase is Phase.PERSON:
            self.table.settle()
        self.table.show_hand()
        self.on_change()

    def _apply_settings(self) -> None:
        settings = self.settings
        self.table.manner = Manner(
            guide=settings.guide,
            aim_then_shoot=settings.aim_then_shoot,
            patience=_PATIENCE[settings.pace],
            turn_board=settings.seating == "side",
        )

    @property
    def physics(self) -> Physics:
        """The physics last asked for. A review borrows that of its stroke, only while it lasts."""
        now = self.table.game.physics
        return self._own if self.activity and now == self._lent else now

    def set_physics(self, physics: Physics) -> None:
        self.table.game.physics = physics

    # What is on the table

    @property
    def is_playing(self) -> bool:
        return self.activity is None

    def begin(self, activity: Activity) -> None:
        """Set the game aside for this."""
        self._lent, self._own = activity.game.physics, self.physics
        self.activity, self.notices.question = activity, None
        players = self.setup.players(self.game) if isinstance(activity, Replay) else {}
        self.table.seat(activity.game, players, activity.mode)

    def begin_puzzle(self, puzzle: Puzzle) -> None:
        def solved(puzzle: Puzzle) -> None:
            self.puzzles.change(lambda progress: progress.with_solved(puzzle.title))

        self.begin(Puzzling(puzzle, self.physics, solved))

    def practise_here(self) -> None:
        """Open the position on show in practice. If it is the game's own, that is help."""
        state = self.table.shown
        if state.position == self.game.position and is_started(self.game):
            self.game._note_help()
            self.save()
        self.begin(Practice.on(state.position, self.table.game.physics, state.seat))

    def back_to_game(self) -> None:
        """Physics that was changed meanwhile stays so."""
        physics = self.physics
        self.put(self.game, self.setup, self.unsaved)
        if physics != self.game.physics:
            self.set_physics(physics)

    def put(self, game: Game, setup: Setup, unsaved: str) -> None:
        """Make this the game, and show it."""
        self._adopt(game, setup, unsaved)
        self.activity = self.notices.question = None
        self.table.seat(game, setup.players(game))

    def _adopt(self, game: Game, setup: Setup, unsaved: str) -> None:
        self.game._watchers.remove(self._game_touched)
        self.game, self.setup, self.unsaved = game, setup, unsaved
        game._watchers.append(self._game_touched)

    def resume(self) -> None:
        """Go back to the game that the browser has saved."""
        self.saved = self._store.load()
        if self.saved:
            self.put(copy.copy(self.saved), Setup.of(self.saved), unsaved="")

    # Help

    @property
    def counts(self) -> bool:
        """Whether this board counts for a streak."""
        standard = not self.unsaved and self.game.physics == STANDARD
        return standard and _level_at_stake(self.game) is not None

    def note_help(self) -> None:
        if self.is_playing:
            self.game._note_help()
            self.save()

    @property
    def can_undo(self) -> bool:
        table = self.table
        return any(not table.players.get(move.seat) for move in table.game.history)

    def undo(self) -> None:
        """Take back a person's last stroke, with the bot's answers to it."""
        if self.can_undo:
            with self.table.acting() as game:
                last = max(
                    n for n, m in enumerate(game.history) if not self.table.players.get(m.seat)
                )
                while len(game.history) > last:
                    game.undo()

    # New boards and games

    def new_board(self) -> None:
        """Go on to the next board; or, after asking, give this one up."""
        if is_started(self.game):
            text = "The coins are racked again, and the score stays."
            stake = self.game if self.counts else None
            self._ask("Leave this board?", text, stake, ("New board", self._next_board))
        else:
            self._next_board()

    def new_game(self, setup: Setup | None = None) -> None:
        setup = setup or self.setup
        self._leave_for(setup.new_game(self.settings.breaker, self.physics), setup, "New game")

    def open_game(self, game: Game) -> None:
        self._leave_for(game, Setup.of(game), "Open the file")

    def _leave_for(self, game: Game, setup: Setup, label: str) -> None:
        """Ask first, if going would lose anything."""
        go = partial(self._play, game, setup)
        replaced = None if self._why_unsaved(setup, game.physics) else self.saved
        if replaced and is_under_way(replaced):
            text = "Your saved game is replaced too." if self.unsaved else "Its score is lost."
            self._ask("Leave this game?", text, replaced, (label, go))
        elif is_under_way(self.game):
            self._ask("Leave this game?", "Its score is lost.", None, (label, go))
        else:
            go()

    def _ask(self, title: str, text: str, stake: Game | None, yes: Action) -> None:
        level = _level_forfeited(stake)
        if level and (streak := self.streaks.value.against(level).current):
            text += f" Your streak of {streak} against {level.title()} ends."
        self.notices.ask(Question(title, text, yes))

    def _why_unsaved(self, setup: Setup, physics: Physics) -> str:
        reasons = {
            STALE: self.unsaved == STALE,
            SET_UP: setup.is_custom,
            ALTERED: physics != STANDARD,
        }
        return next(filter(reasons.get, reasons), "")

    def _play(self, game: Game, setup: Setup) -> None:
        """Play this game, in place of the saved one if it can be saved."""
        unsaved = self._why_unsaved(setup, game.physics)
        forfeited = None if unsaved else _level_forfeited(self.saved)
        self.put(game, setup, unsaved)
        self.save()
        self._count(forfeited, won=False)

    def _next_board(self) -> None:
        if self.game.match_winner:
            self.new_game()
        elif self.game.board_winner:
            with self.table.acting() as game:
                game.next_game() if game.winner else game.next_board()
        else:
            forfeited = _level_forfeited(self.game if self.counts else None)
            self._rack_again()
            self._count(forfeited, won=False)

    def _rack_again(self) -> None:
        state, first = self.game._state, self.setup.first_breaker(self.settings.breaker)
        with self.table.acting() as game:
            game._rack_again(state.breaker if state.results or state.games else first)

    def _count(self, level: str | None, won: bool) -> None:
        def count(level: str) -> None:
            if self.unsaved != STALE:
                self.streaks.change(lambda was: was.after(level, won=won))
                self.on_change()

        if level:  # only the browser's answer to the save tells whether this tab is stale
            self.shelf.when_settled("game", partial(count, level))

    # What the table and the browser report

    def _open(self) -> None:
        self._reload_documents()
        self.saved = saved = self._store.load()
        if not self.unsaved:
            self._adopt(*self._first_game(saved))
            if self.is_playing:
                self.table.seat(self.game, self.setup.players(self.game))
        self.table.open()

    def _first_game(self, saved: Game | None) -> tuple[Game, Setup, str]:
        """The saved game, unless the cell asked for another."""
        physics = self.game.physics
        setup = replace(Setup.of(saved) if saved else self.setup, **self._asked)
        under_way = saved is not None and is_under_way(saved)
        if saved and setup == Setup.of(saved) and (under_way or "breaker" not in self._choices):
            game = copy.copy(saved)
            game.physics = physics
            return game, setup, "" if game.position == saved.position else ALTERED
        # A cell may hold the game that was made before the page opened.
        suits = setup == self.setup and self.settings.breaker == self._choices.get("breaker", "me")
        game = self.game if suits else setup.new_game(self.settings.breaker, physics)
        return game, setup, SET_UP if under_way else ""

    def _game_touched(self) -> None:
        if not self.is_playing:  # set aside, so only a cell can reach it
            self.unsaved = self.unsaved or CHANGED

    def _storage_changed(self) -> None:
        self._store.check()
        self._reload_documents()

    def _reload_documents(self) -> None:
        self._settings.load()
        self.streaks.load()
        self.puzzles.load()
        self._apply_settings()
        self.on_change()

    def _stepped(self, steps: list[Step], by_cell: bool) -> None:
        """The game has moved on, and nobody has seen it yet: reloading cannot take it back."""
        if not self.is_playing:
            return
        if not self.unsaved:
            self.unsaved = ALTERED if self.game.physics != STANDARD else CHANGED if by_cell else ""
        self.save()
        winner, level = self.game.board_winner, _level_at_stake(self.game)
        if winner and level and self.counts and any(isinstance(step, Play) for step in steps):
            won = winner is self.game._state.seating.team(self.setup.people[0])
            self._count(level, won)

    def save(self) -> None:
        if not self.unsaved and self.game.physics == STANDARD:
            self.saved = copy.copy(self.game)
            self._store.save(self.game)

    def _went_stale(self) -> None:
        self.unsaved = STALE
        self.on_change()

    def _did(self, deed: str) -> None:
        if deed == "onward":
            if self.is_playing:
                self.new_board()
        elif not getattr(self.settings, name := f"has_{deed}"):
            self._settings.change(lambda settings: replace(settings, **{name: True}))  # type: ignore[arg-type]
            self.on_change()

    def _recover(self, error: Exception) -> None:
        self.notices.say(
            f"Something went wrong ({type(error).__name__}: {error}). "
            "The game goes on from the last stroke; the server's log has the details."
        )
        self.table.recover()


def _level_at_stake(game: Game) -> str | None:
    return None if game._board_key in game._helped else Setup.of(game).level


def _level_forfeited(game: Game | None) -> str | None:
    """The level against which leaving this game's board ends the streak."""
    return _level_at_stake(game) if game and is_started(game) else None
