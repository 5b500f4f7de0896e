"""Every ruleset, in the order of the page's menu."""

from pkgutil import resolve_name

from carrom._text import CATALOGUE
from carrom.rules._base import Rules

_CLASSES = [
    "carrom.rules._casual:Casual",
    "carrom.rules._strict:Strict",
    "carrom.rules._icf:Icf",
    "carrom.rules._freestyle:Freestyle",
]

RULESETS: dict[str, type[Rules]] = {kind.name: kind for kind in map(resolve_name, _CLASSES)}

for _kind in RULESETS.values():
    CATALOGUE.update({key: words for key, words in _kind.words.items() if key not in CATALOGUE})
