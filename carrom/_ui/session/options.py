"""The settings in force: the browser's, under any that the cell asked for."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from carrom._text import Locale
from carrom._text.translations import first_known
from carrom._ui.storage.browser import BrowserStorage
from carrom._ui.storage.documents import Settings
from carrom._ui.storage.stored import StoredDocument
from carrom._ui.turns.controller import Phase, TurnController

_PATIENCE = {"slow": 2.0, "normal": 1.0, "fast": 0.35}


class Options:
    def __init__(
        self,
        storage: BrowserStorage,
        turns: TurnController,
        asked: Mapping[str, Any],
        locale: Locale,
    ) -> None:
        self.stored = StoredDocument(Settings, storage)
        self.asked, self._turns = dict(asked), turns
        self._storage, self._locale = storage, locale
        self.apply()

    def choose(self, **changes: Any) -> None:
        self.stored.change(lambda settings: replace(settings, **changes))
        self.asked = {name: value for name, value in self.asked.items() if name not in changes}
        self.apply()
        if "seating" in changes and self._turns.phase is Phase.PERSON:
            self._turns.settle()
        elif {"guide", "aim_then_shoot"} & changes.keys() and self._turns.person:
            self._turns.person.show()

    def apply(self) -> None:
        settings = self.settings = replace(self.stored.value, **self.asked)
        self._locale.language = first_known([settings.language, *self._storage.page_info.languages])
        preferences = self._turns.preferences
        preferences.guide, preferences.aim_then_shoot = settings.guide, settings.aim_then_shoot
        preferences.patience = _PATIENCE[settings.pace]
        preferences.rotate_board = settings.seating == "side"
        preferences.is_newcomer = not settings.has_shot
