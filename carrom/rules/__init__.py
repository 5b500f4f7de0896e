"""The rules of carrom. A ruleset's `judge` rules on one stroke, for the game and the bot alike."""

from carrom.rules import _ruleset
from carrom.rules._facts import Pocketed, Ruling, Side, Situation

CASUAL = _ruleset.named("CASUAL")
STRICT = _ruleset.named("STRICT")
ICF = _ruleset.named("ICF")
FREESTYLE = _ruleset.named("FREESTYLE")

__all__ = ["CASUAL", "FREESTYLE", "ICF", "STRICT", "Pocketed", "Ruling", "Side", "Situation"]
