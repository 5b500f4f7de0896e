"""Starts and resumes games, saves every stroke, and keeps the streaks."""

import copy
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from carrom._equipment.physics import STANDARD, Physics
from carrom._game.game import Game
from carrom._game.steps import Play, Step
from carrom._ui.flow.notices import Notices, Question
from carrom._ui.flow.stage import Stage
from carrom._ui.flow.table import Manner, Phase, Table
from carrom._ui.host.setup import Setup
from carrom._ui.keeping.documents import Settings, Streaks
from carrom._ui.keeping.keeper import Kept, KeptGame
from carrom._ui.keeping.shelf import Shelf
from carrom._ui.plumbing.runner import Runner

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
    """`asked` and `choices` are the parts of the set-up and of the settings that a cell fixed."""

    def __init__(
        self,
        stage: Stage,
        runner: Runner,
        physics: Physics = STANDARD,
        asked: Mapping[str, Any] | None = None,
        choices: Mapping[str, Any] | None = None,
    ) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self.notices, self.shelf = Notices(), Shelf()
        self._settings = Kept(Settings, self.shelf, self.notices)
        self.streaks = Kept(Streaks, self.shelf, self.notices)
        self._store = KeptGame(self.shelf, self.notices)
        self._asked, self._choices = dict(asked or {}), dict(choices or {})

        self.setup = Setup(**self._asked)
        self.game = self.setup.new_game(self.settings.breaker, physics)
        self.saved: Game | None = None  # as the browser has it
        self.unsaved = SET_UP if self.setup.is_custom else ""  # the reason, if there is one
        self.table = Table(stage, runner, self.game, self.setup.players(self.game))

        self.table.on_step, self.table.on_deed = self._stepped, self._did
        self.table.on_change = self.notices.on_change = lambda: self.on_change()
        self.shelf.on_open, self.shelf.on_change = self._open, self._storage_changed
        self.shelf.on_trouble = self.notices.once
        self._store.on_stale, self._store.on_discard = self._went_stale, self.save
        runner.on_error = self._recover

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
        if (
            "breaker" in changes
            and self.is_playing
            and not (is_under_way(self.game) or self.game.board_winner)
        ):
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

    def set_physics(self, physics: Physics) -> None:
        self.table.game.physics = physics

    # Games and boards

    @property
    def is_playing(self) -> bool:
        """Whether the game is what is on the table."""
        return self.table.game is self.game

    @property
    def counts(self) -> bool:
        """Whether this board counts for a streak."""
        return (
            not self.unsaved
            and self.game.physics == STANDARD
            and _level_at_stake(self.game) is not None
        )

    def new_board(self) -> None:
        """Go on to the next board; or, after asking, give this one up."""
        if is_started(self.game):
            level = _level_at_stake(self.game) if self.counts else None
            self._ask(
                "Leave this board?",
                "The coins are racked again, and the score stays.",
                level,
                "New board",
                self._next_board,
            )
        else:
            self._next_board()

    def new_game(self, setup: Setup | None = None) -> None:
        """Start afresh, after asking if that would lose anything."""
        setup = setup or self.setup
        loses_saved = (
            self._would_save(setup) and self.saved is not None and is_under_way(self.saved)
        )
        if loses_saved or is_under_way(self.game):
            level = (
                _level_at_stake(self.saved)
                if self.saved and loses_saved and is_started(self.saved)
                else None
            )
            text = (
                "Your saved game is replaced too."
                if loses_saved and self.unsaved
                else "Its score is lost."
            )
            self._ask("Leave this game?", text, level, "New game", lambda: self._start(setup))
        else:
            self._start(setup)

    def resume(self) -> None:
        """Go back to the game that the browser has saved."""
        self.saved = self._store.load()
        if self.saved:
            self.put(copy.copy(self.saved), Setup.of(self.saved), unsaved="")

    def put(self, game: Game, setup: Setup, unsaved: str) -> None:
        """Make this the game, and show it."""
        self.game, self.setup, self.unsaved = game, setup, unsaved
        self.notices.question = None
        self.table.seat(game, setup.players(game))

    def _ask(
        self, title: str, text: str, level: str | None, label: str, then: Callable[[], None]
    ) -> None:
        if level and (streak := self.streaks.value.against(level).current):
            text += f" Your streak of {streak} against {level.title()} ends."
        self.notices.ask(Question(title, text, (label, then)))

    def _would_save(self, setup: Setup) -> bool:
        return not setup.is_custom and self.unsaved != STALE and self.table.game.physics == STANDARD

    def _start(self, setup: Setup) -> None:
        game = setup.new_game(self.settings.breaker, self.table.game.physics)
        if self._would_save(setup):
            self.replace_saved(game, setup)
        else:
            self.put(
                game,
                setup,
                STALE if self.unsaved == STALE else SET_UP if setup.is_custom else ALTERED,
            )

    def replace_saved(self, game: Game, setup: Setup) -> None:
        """Play this game in place of the saved one."""
        self._forfeit(self.saved)
        self.put(game, setup, unsaved="")
        self.save()

    def _next_board(self) -> None:
        if self.game.match_winner:
            self._start(self.setup)
        elif self.game.board_winner:
            with self.table.acting() as game:
                game.next_game() if game.winner else game.next_board()
        else:
            self._forfeit(self.game if self.counts else None)
            self._rack_again()

    def _rack_again(self) -> None:
        state = self.game._state
        first_board = not state.results and not state.games
        with self.table.acting() as game:
            game._rack_again(
                self.setup.first_breaker(self.settings.breaker) if first_board else state.breaker
            )

    def _forfeit(self, game: Game | None) -> None:
        if game and is_started(game) and (level := _level_at_stake(game)):
            self._count(level, won=False)

    def _count(self, level: str, won: bool) -> None:
        # The browser may ask for this again, once it has turned out that this tab is stale.
        self.streaks.change(lambda was: was if self.unsaved == STALE else was.after(level, won=won))

    # What the table and the browser report

    def _open(self) -> None:
        self._reload_documents()
        self.saved = saved = self._store.load()
        physics = self.game.physics
        if not self.unsaved:
            setup = replace(Setup.of(saved) if saved else self.setup, **self._asked)
            if saved and setup == Setup.of(saved):
                game = copy.copy(saved)
                game.physics = physics
            elif setup != self.setup or self.settings.breaker != "me":
                game = setup.new_game(self.settings.breaker, physics)
            else:
                game = self.game  # a cell may hold it already
            in_the_way = saved and setup != Setup.of(saved) and is_under_way(saved)
            if self.is_playing:
                self.table.seat(game, setup.players(game))
            self.game, self.setup, self.unsaved = game, setup, SET_UP if in_the_way else ""
        self.table.open()

    def _storage_changed(self) -> None:
        self._store.check()
        self._reload_documents()

    def _reload_documents(self) -> None:
        self._settings.load()
        self.streaks.load()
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
