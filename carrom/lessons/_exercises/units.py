"""Tells whether two spellings are of one unit, as N·s and kg m/s are. It converts nothing."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from carrom._numbers import tidied


class _Unit(NamedTuple):
    scale: float
    powers: dict[str, int]


def _table() -> dict[str, _Unit]:
    length, mass, time = {"m": 1}, {"kg": 1}, {"s": 1}
    force, energy = {"kg": 1, "m": 1, "s": -2}, {"kg": 1, "m": 2, "s": -2}
    speed = {"m": 1, "s": -1}
    metric = {
        "m metre meter mtr मीटर मी": _Unit(1, length),
        "g gram gramme ग्राम ग्रा": _Unit(0.001, mass),
        "s second sec सेकंड सेकेंड सेकण्ड": _Unit(1, time),
        "n newton न्यूटन": _Unit(1, force),
        "j joule जूल": _Unit(1, energy),
        "w watt": _Unit(1, energy | {"s": -3}),
        "pa pascal": _Unit(1, force | {"m": -1}),
        "hz hertz": _Unit(1, {"s": -1}),
        "v volt": _Unit(1, {"V": 1}),
        "a amp ampere": _Unit(1, {"A": 1}),
        "ω ohm": _Unit(1, {"V": 1, "A": -1}),
        "ev electronvolt": _Unit(1.602176634e-19, energy),
        "l litre liter": _Unit(0.001, {"m": 3}),
    }
    others = {
        "° deg degree डिग्री अंश": _Unit(math.pi / 180, {"rad": 1}),
        "rad radian": _Unit(1, {"rad": 1}),
        "% percent": _Unit(0.01, {}),
        "point pt अंक": _Unit(1, {"point": 1}),
        "min minute": _Unit(60, time),
        "h hr hour": _Unit(3600, time),
        "in inch inches": _Unit(0.0254, length),
        "ft foot feet": _Unit(0.3048, length),
        "lb pound": _Unit(0.45359237, mass),
        "nanometre nanometer": _Unit(1e-9, length),
        "gm gms": _Unit(0.001, mass),
        "mps": _Unit(1, speed),
        "kph kmph": _Unit(1 / 3.6, speed),
        "mph": _Unit(0.44704, speed),
        "cal calorie": _Unit(4.184, energy),
    }
    prefixes = {
        "k kilo किलो कि": 1e3,
        "c centi सेंटी से": 1e-2,
        "m milli मिली मि": 1e-3,
        "μ micro": 1e-6,
        "mega": 1e6,
    }
    table = {name: unit for names, unit in (metric | others).items() for name in names.split()}
    for starts, factor in prefixes.items():
        for names, (scale, powers) in metric.items():
            for name in (start + name for start in starts.split() for name in names.split()):
                table.setdefault(name, _Unit(factor * scale, powers))
    # Not of a symbol: "ms" is no number of metres.
    plurals = {f"{n}s": unit for n, unit in table.items() if len(n) > 2 or n in ("kg", "cm", "pt")}
    return plurals | table


_UNITS = _table()
_POWER = re.compile(r"\^?\(?([-+]?\d)\)?")
_MOST_NAMES = 4


def _plain(text: str) -> str:
    text = re.sub(r"\bM(?=(J|W|N|Pa|Hz|V|eV)\b)", "mega", tidied(text))
    text = text.lower().replace("**", "^").strip().removesuffix(".")
    if text in ("^0", "*", "o"):  # from a keyboard with no degree sign
        return "°"
    text = re.sub(r"\bper ?cent\b", "%", text)
    text = re.sub(r"\b(per|प्रति) ", "/", text)
    text = re.sub(r"\s*\bsquared\b", "^2", text)
    text = re.sub(r"(?<=[^\W\d])-(?=[^\W\d])", " ", text)
    return re.sub(r"\s*([/^-])\s*", r"\1", re.sub(r"[\s·.*]+", " ", text)).strip()


def _meanings(text: str, sign: int = 1, names: int = _MOST_NAMES) -> Iterator[_Unit]:
    """Symbols may run together, as in "kgm/s", where they do not spell one unit."""
    text = text.lstrip(" ()")
    if not text:
        yield _Unit(1, {})
    elif text.startswith("/"):
        yield from _meanings(text.lstrip("/"), -1, names)
    elif names:
        word = re.split(r"[\s/^()\d+-]", text)[0]
        is_whole = word in _UNITS and not re.match(r"[kcm]?ms\^?\(?-", text)  # ms⁻¹ is a speed
        for name in [word] if is_whole else (word[:end] for end in range(1, len(word) + 1)):
            if unit := _UNITS.get(name):
                power = _POWER.match(text, len(name))
                times = sign * (int(power[1]) if power else 1)
                for rest in _meanings(text[power.end() if power else len(name) :], sign, names - 1):
                    powers = Counter(rest.powers)
                    powers.update({base: n * times for base, n in unit.powers.items()})
                    yield _Unit(
                        unit.scale**times * rest.scale, {b: n for b, n in powers.items() if n}
                    )


@lru_cache(256)
def _read(text: str) -> list[_Unit]:
    return list(_meanings(_plain(re.sub(r"\bnm\b", "nanometre", text[:60]))))


def is_a_unit(text: str) -> bool:
    """Letters that only happen to spell a row of symbols, as "hmm" does, are none."""
    words = re.findall(r"[^\s/^()\d+-]+", _plain(text))
    return bool(_read(text)) and all(it in _UNITS or len(it) <= 2 or it[:2] == "kg" for it in words)


def are_one_unit(typed: str, wanted: str) -> bool:
    def spelling(text: str) -> str:
        plain = _plain(text).replace(" ", "")
        return re.sub(r"(?<=\w{3})s$", "", plain)

    return spelling(typed) == spelling(wanted) or any(
        one.powers == other.powers and math.isclose(one.scale, other.scale)
        for one in _read(typed)
        for other in _read(wanted)
    )
