"""Keeps what is open over the game in the browser, to open it again after a reload."""

import datetime

from carrom._game.commands import SetPhysics
from carrom._game.game import game_on
from carrom._game.reading import from_data
from carrom._json import Data
from carrom._ui.session.activities.base import Activity
from carrom._ui.session.activities.drill import DrillTry
from carrom._ui.session.activities.practice import Practice
from carrom._ui.session.activities.puzzle import DailyTry, PuzzleTry
from carrom._ui.session.activities.tutorial import Tutorial
from carrom._ui.session.navigator import Navigator
from carrom._ui.storage.browser import BrowserStorage
from carrom._ui.storage.documents import OpenActivities
from carrom._ui.storage.stored import StoredDocument
from carrom.coach._tutorial import TASKS
from carrom.links import from_link
from carrom.puzzles import Puzzle
from carrom.puzzles._collection import IDS
from carrom.puzzles._drills import Drill
from carrom.puzzles._kinds import ShotKind

_MOST_KEPT = 8


class Resuming:
    def __init__(self, storage: BrowserStorage, navigator: Navigator) -> None:
        self.stored = StoredDocument(OpenActivities, storage)
        self._storage, self._navigator = storage, navigator
        self._ours: set[str] = set()  # the ids of the practice boards that this page has had
        self._seen: list[object] = []
        self._entries: list[Data] = []  # of this page's activities, as last stored

    def resume(self, *, everything: bool) -> None:
        """Or else only the boards that were arranged."""
        for entry in self.stored.value.activities:
            if (everything or entry.get("arranged")) and (activity := self._activity_from(entry)):
                self._navigator.open(activity)  # any help that it gave is on record already

    def _activity_from(self, entry: Data) -> Activity | None:
        physics = self._navigator.physics
        if entry["kind"] == "practice":
            log = from_data(entry["game"])
            log.apply(SetPhysics(log.tags.physics(physics)))
            practice = Practice(game_on(log), is_saved=not entry["arranged"])
            practice.forecast, practice.id = entry["forecast"], str(entry.get("id", ""))
            return practice
        if entry["kind"] == "daily":
            day = datetime.date.fromisoformat(entry["date"])
            return DailyTry(day, physics) if day == self._storage.page_info.today else None
        if entry["kind"] == "drill":
            results = tuple(entry["results"])
            return DrillTry(
                Drill(ShotKind(entry["shot"]), entry["seed"], results, entry["fair"]), physics
            )
        if entry["kind"] == "tutorial":
            return Tutorial([task.name for task in TASKS].index(entry["task"]))
        by_id = {id_: puzzle for puzzle, id_ in IDS.items()}
        puzzle = by_id[entry["id"]] if "id" in entry else from_link(entry["link"])
        assert isinstance(puzzle, Puzzle)  # the document has checked that
        return PuzzleTry(puzzle, physics)

    def keep(self) -> None:
        """Store whatever has changed."""
        aside = self._navigator.aside
        seen: list[object] = [
            (each.log.step, each.forecast, each.has_unsaved_work, each.progress) for each in aside
        ]
        if seen == self._seen:
            return
        entries = [entry for each in aside if (entry := each.stored())]
        self._seen, was, self._entries = seen, self._entries, entries
        if entries == was:
            return
        self._ours |= {entry["id"] for entry in entries if entry["kind"] == "practice"}

        def update(stored: OpenActivities) -> OpenActivities:
            """A board that another page arranged stays. Too many, and the unarranged go first."""
            theirs = [
                it
                for it in stored.activities
                if it.get("arranged") and it.get("id", "") not in self._ours
            ]
            kept = [*theirs, *entries]
            while len(kept) > _MOST_KEPT:
                kept.remove(next((it for it in kept[:-1] if not it.get("arranged")), kept[0]))
            return OpenActivities(tuple(kept))

        self.stored.change(update)
