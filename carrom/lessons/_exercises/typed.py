"""Reads an answer as pupils type it: its numbers, with their names and units."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from carrom._numbers import readings, tidied
from carrom.lessons._exercises.units import are_one_unit, is_a_unit

LONGEST_ANSWER = 100  # characters
MOST_EARLIER = 5  # answers that a page keeps, in case its latest is not understood
_NAME = re.compile(
    r"\s*(?:(\([a-z, ]+\)|[^=≈:~,;]{0,30}?)\s*(?:[=≈~]+|(?<!\d)(?<!\d ):)|about|approx\w*\.?)\s*",
    re.IGNORECASE,
)
_BETWEEN = re.compile(r"\s*(?:[,;&]|\band\b)\s*|\s+", re.IGNORECASE)
_UNIT_VECTORS = re.compile(r"(.*[\d)]) ?[iî] ?([-+].*[\d)]) ?[jĵ](.*)")
_BRACKETED = re.compile(r"[(\[{<⟨](.*)[)\]}>⟩]([^,;]*)")
_AXES = {"x": 0, "y": 1, "z": 2}
_MOST_READINGS = 16


class Reading(NamedTuple):
    values: tuple[float, ...]
    has_a_wrong_unit: bool


class _Part(NamedTuple):
    value: float
    has_a_wrong_unit: bool
    axis: int | None


@lru_cache(4096)  # a page in a class sends its answers again every few seconds
def read_answer(typed: str, count: int, unit: str) -> list[Reading]:
    """Every way to take it as so many numbers in that unit, the likeliest first."""
    if len(typed) > LONGEST_ANSWER:
        return []
    text = _UNIT_VECTORS.sub(r"\1; \2\3", " ".join(tidied(typed).split()))
    if count > 1 and re.fullmatch(r"[-+]?0,\d{2,}|[-+]?\d+\.\d{3} \d{3}", text):
        return []  # it is one number
    found = _read(text, count, unit)
    if (name := _NAME.match(text)) and not found:  # v = (1, 2)
        found = _read(text[name.end() :], count, unit)
    return sorted(found, key=lambda it: it.has_a_wrong_unit)


def _read(text: str, count: int, unit: str) -> list[Reading]:
    inside, after = found.groups() if (found := _BRACKETED.fullmatch(text)) else (None, "")
    ways = [(text, False)]
    if inside and (is_wrong := _is_wrong(after, unit)) is not None:
        ways.insert(0, (inside, is_wrong))
    return [
        Reading(_in_order(parts), is_wrong or any(part.has_a_wrong_unit for part in parts))
        for listed, is_wrong in ways
        for parts in _splits(listed.strip(), count, unit)
    ]


def _is_wrong(typed: str, unit: str) -> bool | None:
    """None if it is no unit at all."""
    if not typed.strip(" .") or (unit and are_one_unit(typed, unit)):
        return False
    return True if is_a_unit(typed) else None


@lru_cache(1024)
def _splits(text: str, count: int, unit: str) -> list[list[_Part]]:
    if count == 1:
        return [[part] for part in _parts(text, unit)]
    found = (
        [*first, *others]
        for gap in _BETWEEN.finditer(text)
        for first in _splits(text[: gap.start()], 1, unit)
        for others in _splits(text[gap.end() :], count - 1, unit)
    )
    return list(islice(found, _MOST_READINGS))


def _parts(text: str, unit: str) -> Iterator[_Part]:
    axis = None
    if name := _NAME.match(text):
        letter = re.search(r"(?<![a-z]{2})[xyz](?![a-z])", (name[1] or "").lower())  # x, vx or v_x
        text, axis = text[name.end() :], _AXES[letter[0]] if letter else None
    for end in range(len(text), 0, -1):
        if text[end - 1] not in "0123456789)πi" or text[end : end + 1].isdigit():
            continue
        if not unit and are_one_unit(text[end:], "%"):
            yield from (_Part(value / 100, False, axis) for value in readings(text[:end]))
        elif (is_wrong := _is_wrong(text[end:], unit)) is not None:
            yield from (_Part(value, is_wrong, axis) for value in readings(text[:end]))


def _in_order(parts: list[_Part]) -> tuple[float, ...]:
    """As typed, unless each says which axis it is along."""
    if {part.axis for part in parts} == set(range(len(parts))):
        parts = sorted(parts, key=lambda part: part.axis or 0)
    return tuple(part.value for part in parts)
