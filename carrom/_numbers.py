"""The one reader of numbers as people type them. Nothing is run as code."""

import math
import re
import unicodedata
from collections.abc import Iterator

# In a table's cell: no groups of digits, and no arithmetic.
DECIMAL = re.compile(r"[-+]?(\d+([.,]\d+)?|\d+\.|\.\d+)(e[-+]?\d+)?", re.IGNORECASE)

_SIGNS = str.maketrans(
    dict.fromkeys("−–—‐‑‒﹣", "-")
    | dict.fromkeys("×✕∗", "*")
    | dict.fromkeys("⋅•∙", "·")
    | dict.fromkeys("÷⁄∕", "/")
    | {"٫": ".", "،": ",", "؛": ";", "٬": "", "٪": "%", "।": ".", "۔": "."}
)
_POWER = r"(?:\(\s*([-+]?\s*\d{1,3})\s*\)|([-+]?\s*\d{1,3}))"
# A few texts match more than one of these, as 1,250 does. The likelier is first.
_DIGITS = [
    (re.compile(r"\d+(?:[.,]\d+| ?\. ?\d+)?|[.,]\d+"), {",": "."}),
    (re.compile(r"(?:[1-9]\d{0,2}(?: \d{3})*|\d+)(?:[.,](?:\d{3} )*\d+)?"), {",": "."}),
    (re.compile(r"[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}(?:\.\d+)?"), {",": ""}),
    (re.compile(r"[1-9]\d{0,2}(?:\.\d{3})+,\d+"), {".": "", ",": "."}),
]
_SCIENTIFIC = re.compile(
    rf"(?:(.+?)\s*(?:e\s*|[x*·]\s*10\s*(?:\^|\*\*|(?=[-+]\s*\d)))|10\s*(?:\^|\*\*))\s*{_POWER}"
)


def tidied(text: str) -> str:
    """With the digits and signs of every keyboard as plain ones, and no unseen marks."""
    text = re.sub("[⁺⁻]?[⁰¹²³⁴-⁹]+", r"^\g<0>", text)
    text = re.sub("[¼-¾⅐-⅞]", r" \g<0>", text).replace("º", "°").replace("˚", "°")
    letters = (
        str(unicodedata.decimal(letter, letter))
        for letter in unicodedata.normalize("NFKC", text)
        if unicodedata.category(letter) != "Cf"
    )
    return "".join(letters).translate(_SIGNS).replace("^^", "^")


def decimal(cell: str) -> float:
    """Of a text that `DECIMAL` matches."""
    return float(cell.replace(",", "."))


def number_in(text: str) -> float | None:
    """The likeliest of its readings, if it has any."""
    return next(iter(readings(text)), None)


def readings(text: str) -> list[float]:
    """What it can mean, the likeliest first: 0.33, 0,33, 1/3, 3.3 × 10⁻¹, √2/2 and so on."""
    plain = " ".join(tidied(text[:200]).lower().split()).removesuffix(".")
    plain = re.sub(r"(?<=\d)·(?=\d)(?!10\s*(\^|\*\*))", ".", plain)  # a raised decimal point
    plain = plain.replace("sqrt", "√").replace("pi", "π")
    return [value for value in dict.fromkeys(_signed(plain)) if math.isfinite(value)]


def _signed(text: str) -> Iterator[float]:
    sign = -1 if text.strip().startswith("-") else 1
    text = re.sub(r"^\s*[-+]?\s*", "", text).strip()
    if mixed := re.fullmatch(r"(\d+) (\d+ ?/ ?\d+)", text):
        yield from (sign * (int(mixed[1]) + part) for part in _signed(mixed[2]) if part < 1)
    elif text.count("/") == 1 and not re.fullmatch(r"(√\s*)?\([^()]*\)", text):
        top, bottom = text.split("/")
        # Whether 1/2√2 multiplies or divides by the root, nobody can say.
        yield from (sign * a / b for a in _product(top) for b in _factor(bottom) if b)
    else:
        yield from (sign * value for value in _product(text))


def _product(text: str) -> Iterator[float]:
    yield from _factor(text)
    if found := re.fullmatch(r"(.+?)\s*(?:[x*·]\s*|(?=[√π]))([^x*·]+)", text.strip()):
        yield from (a * b for a in _factor(found[1]) for b in _factor(found[2]))


def _factor(text: str) -> Iterator[float]:
    text = text.strip()
    if text == "π":
        yield math.pi
    elif text.startswith("√"):
        yield from (math.sqrt(value) for value in _factor(text[1:]) if value >= 0)
    elif text.startswith("(") and text.endswith(")"):
        yield from _signed(text[1:-1])
    elif found := _SCIENTIFIC.fullmatch(text):
        power = (found[2] or found[3]).replace(" ", "")
        yield from (float(f"{digits}e{power}") for digits in _digits(found[1] or "1"))
    else:
        yield from map(float, _digits(text))


def _digits(text: str) -> Iterator[str]:
    text = text.removesuffix(".")
    for pattern, marks in _DIGITS:
        if pattern.fullmatch(text):
            yield "".join(marks.get(letter, letter) for letter in text if letter != " ")
