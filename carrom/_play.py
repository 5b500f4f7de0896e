"""`play`, the one function that loads the widget libraries."""

from typing import TYPE_CHECKING, Any

from carrom._bot.player import Player
from carrom._equipment.physics import STANDARD, Physics
from carrom._values import instance

if TYPE_CHECKING:
    from carrom._ui.page.app import App


def play(
    *,
    opponent: str | Player | None = None,
    physics: Physics = STANDARD,
    breaker: str | None = None,
    guide: str | None = None,
    pace: str | None = None,
    seating: str | None = None,
    aim_then_shoot: bool | None = None,
    sound: bool | None = None,
) -> "App":
    """A game of carrom, as a widget. What is left out is as this browser last had it.

    opponent: "easy", "medium", "hard", "friend", or any function from a game to a Shot.
    breaker: who breaks first: "me", "opponent" or "toss".
    guide: "full", "short" or "off".
    pace: how quickly a bot places and aims: "slow", "normal" or "fast".
    seating: how friends sit: "face" to face, or "side" by side.
    """
    from carrom._ui.host.setup import Setup, sitter
    from carrom._ui.keeping.documents import Settings
    from carrom._ui.page.app import App

    given: dict[str, Any] = {
        "breaker": breaker,
        "guide": guide,
        "pace": pace,
        "seating": seating,
        "aim_then_shoot": aim_then_shoot,
        "sound": sound,
    }
    choices = {name: value for name, value in given.items() if value is not None}
    Settings(**choices)  # refuses a bad choice before any widget is made
    asked: dict[str, Any] = {}
    if opponent is not None:
        asked["seats"] = Setup().against(sitter("opponent", opponent)).seats
    return App(instance("physics", physics, Physics), asked, choices)
