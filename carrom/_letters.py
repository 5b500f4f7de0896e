"""Where a name may be cut or parted, so that every letter keeps its shape."""

import unicodedata

_VIRAMA = 9  # the combining class of the sign that joins two consonants
_JOINERS = "\u200c\u200d"
_NEVER_JOIN_ON = "ءآأؤإاةدذرزوٱڈډڑړږژۃۆۇےۓە"  # of the Arabic script


def is_within_a_letter(text: str, index: int) -> bool:
    """Before a vowel sign or an accent, after a virama, or beside a joiner."""
    before, after = text[index - 1], text[index]
    is_joined = unicodedata.combining(before) == _VIRAMA or before == "\u200d"
    return is_joined or after in _JOINERS or unicodedata.category(after)[0] == "M"


def is_joined(text: str, index: int) -> bool:
    """Within a letter, or between two that the Arabic script writes as one stroke."""
    before = next((it for it in text[index - 1 :: -1] if not unicodedata.combining(it)), "")
    are_arabic = all(unicodedata.bidirectional(it) == "AL" for it in before + text[index])
    return is_within_a_letter(text, index) or (are_arabic and before not in _NEVER_JOIN_ON)


def cut(text: str, most: int) -> str:
    """To at most so many characters, and whole letters."""
    while 0 < most < len(text) and is_within_a_letter(text, most):
        most -= 1
    return text[:most]
