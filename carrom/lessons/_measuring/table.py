"""Reads times and positions, as Tracker and spreadsheets save them."""

import csv
import os
import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np

from carrom._numbers import DECIMAL, decimal, tidied
from carrom._values import BadValue, Floats, brief, one_of

MOST_ROWS, MOST_BYTES, FEWEST_ROWS = 2000, 2_000_000, 8
UNITS = {"m": 1.0, "cm": 0.01, "mm": 0.001}
_GAPS = ("", "nan", "na", "n/a", "#n/a", "-", "--")
_ROLE = re.compile(r"(?:[^_]{2,}[\s_.:]|.*\s)?(t|time|x|y)(?:[\s_{\d].*|[ab])?", re.IGNORECASE)
_UNIT = re.compile(r"\s*[(\[/]\s*([a-z/²^\d]+)\s*[)\]]?$", re.IGNORECASE)


class Clip(NamedTuple):
    times: Floats  # from 0
    places: Floats  # (discs, times, 2), in metres; NaN in a gap


def clip_from(source: object, unit: str | None) -> Clip:
    """Text of one line is the name of a file."""
    one_of("unit", unit, (None, *UNITS))
    if isinstance(source, os.PathLike) or (
        isinstance(source, str) and len(source.splitlines()) == 1
    ):
        source = _text_of(Path(source))
    if isinstance(source, str):
        return clip_in(source, unit)
    try:
        rows = np.array(source, dtype=float, ndmin=2)
    except (TypeError, ValueError):
        raise BadValue(
            f"give a file's name, a table as text, or an array; not {brief(source)}"
        ) from None
    if rows.ndim != 2:
        raise BadValue("the array must have a row for each frame")
    return _checked(_by_position(rows), unit or "m")


def _text_of(path: Path) -> str:
    from charset_normalizer import from_bytes

    try:
        with path.expanduser().open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise BadValue(f"cannot read {brief(str(path))}: {error.strerror}") from None
    if len(content) > MOST_BYTES:
        raise BadValue(
            f"{path.name} is over {MOST_BYTES // 10**6} MB. Export only the part that matters"
        )
    text = from_bytes(
        content, cp_isolation=["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
    ).best()
    if text is None or content.startswith(b"PK"):
        raise BadValue(f"{path.name} is not text. Save the table as .txt or .csv")
    return str(text)


def clip_in(text: str, unit: str | None) -> Clip:
    lines = tidied(text[:MOST_BYTES]).splitlines()
    if sum(bool(line.strip()) for line in lines) > MOST_ROWS + 20 or len(text) > MOST_BYTES:
        raise BadValue(f"the table has over {MOST_ROWS:,} rows. Keep only the part that matters")
    table = max(
        (_cells(lines, mark) for mark in "\t; ,"), key=lambda rows: sum(map(_is_data, rows))
    )
    first = next((n for n, cells in enumerate(table) if _is_data(cells)), None)
    if first is None:
        raise BadValue("found no rows of numbers. Each needs a time, then x and y")
    body = [(n, cells) for n, cells in enumerate(table[first:], start=first + 1) if any(cells)]
    rows = _numbers([(n, cells) for n, cells in body if not cells[0].startswith("#")])
    header = next((cells for cells in reversed(table[:first]) if any(cells)), [])
    rows, stated = _by_name(rows, header) or (_by_position(rows), None)
    if unit and stated and unit != stated:
        raise BadValue(f"the table's header says {stated}, but the unit given is {unit}")
    return _checked(rows, unit or stated or "m")


def _cells(lines: list[str], mark: str) -> list[list[str]]:
    if mark == " ":
        return [re.sub(r"\s+(?=[(\[])", "", line).split() for line in lines]
    try:
        return [
            [cell.strip() for cell in next(csv.reader([line], delimiter=mark))] for line in lines
        ]
    except csv.Error as error:
        raise BadValue(f"this is not a table: {error}") from None


def _is_data(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell.lower() not in _GAPS]
    return sum(bool(DECIMAL.fullmatch(cell)) for cell in filled) >= max(2, 0.6 * len(filled))


def _numbers(body: list[tuple[int, list[str]]]) -> Floats:
    rows = np.full((len(body), min(max(len(cells) for _, cells in body), 100)), np.nan)
    marks, words = set(), []
    for row, (line, cells) in zip(rows, body, strict=True):
        for column, cell in enumerate(cells[: len(row)]):
            if DECIMAL.fullmatch(cell):
                row[column] = decimal(cell)
                marks |= {",", "."} & set(cell)
            elif cell.lower() not in _GAPS:
                words.append((line, column, cell))
    for line, column, cell in words:
        if not np.isnan(rows[:, column]).all():  # or else it is a column of notes
            raise BadValue(f"line {line} has {brief(cell)} where a number should be")
    if len(marks) > 1:
        raise BadValue("the table is ambiguous, as its numbers have both commas and points")
    return rows


def _by_name(rows: Floats, header: list[str]) -> tuple[Floats, str | None] | None:
    """The columns that a header calls t, x and y, and their unit if it gives one."""
    found: dict[str, list[int]] = {"t": [], "x": [], "y": []}
    units = set()
    for column, name in enumerate(header[: rows.shape[1]]):
        if role := _ROLE.fullmatch(_UNIT.sub("", name)):
            letter, unit = role[1][0].lower(), _UNIT.search(name)
            if unit and "/" in unit[1]:
                continue  # a velocity
            found[letter].append(column)
            if unit and letter == "t" and unit[1] == "ms":
                rows[:, column] /= 1000
            elif unit and letter != "t":
                units.add(one_of("the header's unit", unit[1].lower(), UNITS))
    times, xs, ys = found.values()
    if not (xs or ys):
        return None
    times = times or [0]  # whatever it is called in this language
    if len(xs) != len(ys) or len(xs) > 2 or len(units) > 1:
        raise BadValue(
            f"the header must name x and y for one disc or two, in one unit; not {brief(header)}"
        )
    return rows[:, [_one_time(rows, times), *np.ravel([xs, ys], "F")]], next(iter(units), None)


def _one_time(rows: Floats, columns: list[int]) -> int:
    if (abs(rows[:, columns] - rows[:, columns[:1]]) > 1e-9).any():
        raise BadValue("the two tracks have different times in one row. Export them together")
    rows[:, columns[0]] = np.fmax.reduce(rows[:, columns], axis=1)
    return columns[0]


def _by_position(rows: Floats) -> Floats:
    rows = rows[:, ~np.isnan(rows).all(axis=0)]
    if rows.shape[1] == 6 and not (abs(rows[:, 0] - rows[:, 3]) > 1e-9).any():
        return rows[:, [_one_time(rows, [0, 3]), 1, 2, 4, 5]]
    if rows.shape[1] not in (3, 5):
        raise BadValue(
            f"the table is ambiguous: it has {rows.shape[1]} columns, and no header that names t, "
            "x and y. Give 3 for one disc, or 5 for two. "
            "Commas cannot part both columns and decimals"
        )
    return rows


def _unrounded(times: Floats) -> Floats:
    """A camera's frames are evenly spaced, though a spreadsheet may show their times rounded."""
    steps = np.diff(times)
    frames = np.append(
        0, np.maximum(np.round(steps / steps[steps < 2.2 * steps.min()].mean()), 1).cumsum()
    )
    even: Floats = np.polyval(np.polyfit(frames, times, 1), frames)
    digits = next((n for n in (2, 3) if np.allclose(times, times.round(n), 0, 1e-9)), None)
    return even if digits and abs(even - times).max() < 0.7 * 10.0**-digits else times


def _checked(rows: Floats, unit: str) -> Clip:
    rows = rows[~np.isnan(rows[:, 0])]
    if len(rows) > MOST_ROWS:
        raise BadValue(f"the table has over {MOST_ROWS:,} rows. Keep only the part that matters")
    if (abs(rows) > 1e12).any():
        raise BadValue("the table holds a number that is too large to be a time or a place")
    times, places = (
        rows[:, 0],
        rows[:, 1:].reshape(len(rows), -1 if len(rows) else 1, 2).swapaxes(0, 1),
    )
    places = np.where(np.isnan(places).any(axis=2, keepdims=True), np.nan, places) * UNITS[unit]
    counts = (~np.isnan(places[..., 0])).sum(axis=1)
    if counts.max() < FEWEST_ROWS:
        raise BadValue(
            f"the track is too short: it has {counts.max()} frames, and needs {FEWEST_ROWS}"
        )
    if (steps := np.diff(times)).min() <= 0:
        raise BadValue(
            f"the first column must be a time that rises, "
            f"but after {times[steps.argmin()]:g} it does not"
        )
    if (step := Counter(steps.round(4).tolist()).most_common(1)[0][0]) > 0.25:
        raise BadValue(f"frames are {step:g} s apart. Give the time in seconds, not frames or ms")
    times, places = _unrounded(times), places[counts >= 2]
    reach = float(np.hypot(*(np.nanmax(places, axis=1) - np.nanmin(places, axis=1)).T).max())
    if not 0.02 <= reach <= 4:
        raise BadValue(
            f"a disc covers {reach:.3g} m, which is unlikely. Is the unit {unit}? It can be "
            f"{', '.join(UNITS)}. In Tracker, set the scale with a calibration stick"
        )
    return Clip(times - times[0], places - np.nanmean(places, axis=(0, 1)))
