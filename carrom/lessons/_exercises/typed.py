"""Reads an answer as pupils type it: its numbers, with their names and units."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from carrom._numbers import readings, tidied
from carrom.lessons._exercises.units import are_one_unit, is_a_unit

LONGEST_ANSWER = 100  # characters
_NAME = re.compile(r"\s*(?:(\([a-z, ]+\)|[^=≈:~,;]{0,30}?)\s*[=≈:~]+|about|approx\w*\.?)\s*")
_BETWEEN = re.compile(r"\s*(?:[,;&]|\band\b)\s*|\s+|(?<=i)(?=[-+])")
_BRACKETED = re.compile(r"[(\[{<⟨](.*)[)\]}>⟩]([^,;]*)")
_AXES = {"x": 0, "y": 1, "z": 2, "i": 0, "j": 1}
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
    text = " ".join(tidied(typed).lower().split())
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
        for parts in islice(_splits(listed.strip(), count, unit, count > 1), _MOST_READINGS)
    ]


def _is_wrong(typed: str, unit: str) -> bool | None:
    """None if it is no unit at all."""
    if not typed.strip(" .") or (unit and are_one_unit(typed, unit)):
        return False
    return True if is_a_unit(typed) else None


def _splits(text: str, count: int, unit: str, is_a_vector: bool) -> Iterator[list[_Part]]:
    if count == 1:
        yield from ([part] for part in _parts(text, unit, is_a_vector))
        return
    if re.fullmatch(r"[-+]?0,\d{2,}|[-+]?\d+\.\d{3} \d{3}", text):  # one number, and not two
        return
    for gap in _BETWEEN.finditer(text):
        if firsts := list(_parts(text[: gap.start()], unit, is_a_vector)):
            for others in _splits(text[gap.end() :], count - 1, unit, is_a_vector):
                yield from ([first, *others] for first in firsts)


def _parts(text: str, unit: str, is_a_vector: bool) -> Iterator[_Part]:
    axis = None
    if name := _NAME.match(text):
        text, letters = text[name.end() :], re.findall("[xyz]", name[1] or "")
        axis = _AXES[letters[-1]] if letters else None
    if is_a_vector and (found := re.fullmatch(r"(.*[\d)]) ?([ij])((?: .*)?)", text)):
        yield from (
            it._replace(axis=_AXES[found[2]]) for it in _parts(found[1] + found[3], unit, False)
        )
    for end in range(len(text), 0, -1):
        if text[end - 1] not in "0123456789)π" or text[end : end + 1].isdigit():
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
