"""The rules of carrom. A ruleset's `judge` rules on one stroke, for the game and the bot alike."""

from carrom.rules._casual import CASUAL
from carrom.rules._icf import ICF
from carrom.rules._strict import STRICT
from carrom.rules._words import Pocketed, Ruling, Side, Situation

__all__ = ["CASUAL", "ICF", "STRICT", "Pocketed", "Ruling", "Side", "Situation"]
