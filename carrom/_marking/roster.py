"""Reads a class list, as it is typed, pasted from a spreadsheet, or saved by one."""

import csv
import io
import re
from collections.abc import Callable
from itertools import islice

from bs4 import UnicodeDammit

from carrom._marking.names import LONGEST_NAME, Listed, checked_name, checked_roll

MOST_BYTES, MOST_LINES = 5_000_000, 10_000
_MOST_COLUMNS, _MOST_TITLE_LINES = 100, 15
_WHO = "(student|pupil|candidate|learner|child|legal|preferred)s?"
_HEADINGS = {  # each is matched in lower case, with no spaces or punctuation
    "name": rf"({_WHO})?(full)?names?|names?of(the)?{_WHO}.*|{_WHO}"
    "|((छात्र|विद्यार्थी).*)?नाम",
    "first": rf"({_WHO})?(first|given|fore)names?|first",
    "middle": "middlenames?",
    "last": rf"({_WHO})?(last|family|sur)names?|last",
    "roll": "(class)?roll(nos?|nr|num|numbers?|#)?|rno|रोल(नं|नंबर)?|अनुक्रमांक",
    "id": rf"({_WHO}|user|canvas|adm|admission|reg(ister)?)(id|no|number)|id(no|number|entifier)?",
    "serial": "(s|sr|sl|serial)?(no|number)|sn|#|क्रमांक|क्रसं",
}
_NO_PUPIL = re.compile(
    r"(?i)(class|section|grade|std|year)\b.*\d.*|total\b.*|sep="
    r"|(class )?average|count|date|points( possible)?|(boys|girls|class teacher)\b.*"
)
_NO_NAME = re.compile(r"(?i).*[\d@].*|.?|(fe)?male|boy|girl|yes|no|present|absent")
_ANOTHER_S = re.compile("(?i)father|mother|parent|guardian|house")  # in a column's heading
_NUMBERED = re.compile(r"([^\s,]*\d)[\s.):,-]+(\D.*)")
_SIDE_BY_SIDE = "That has two lists side by side. Put one under the other"
_ADD_HEADINGS = "Put a line above the pupils, with Name over their names, and Roll over any numbers"

_Rows = list[list[str]]


def read_roster(content: bytes, tell: Callable[[str], None]) -> list[Listed]:
    """Raises a ValueError that a teacher can read."""
    if len(content) > MOST_BYTES:
        raise ValueError(f"A class list can be up to {MOST_BYTES // 10**6} MB")
    found = _workbook(content, tell) if content.startswith(b"PK\x03\x04") else _lines(content)
    if len(found) > MOST_LINES:
        raise ValueError(f"A class list can have up to {MOST_LINES:,} lines")
    rows = [[_tidied(cell) for cell in row[:_MOST_COLUMNS]] for row in found]
    width = max(map(len, rows), default=0)
    rows = [row + [""] * (width - len(row)) for row in rows if any(row)]
    # A cell that says "No" is not enough to make a line the headings.
    tops = (it for it in rows[:_MOST_TITLE_LINES] if _headed(it).keys() - {"serial"})
    top = max(tops, key=lambda row: len(_headed(row)), default=[])
    if columns := _headed(top):
        others = [n for n, it in enumerate(top) if _ANOTHER_S.search(it)]
        below = (row for row in rows[rows.index(top) :] if row != top)
        rows = [["" if n in others else it for n, it in enumerate(row)] for row in below]
        rows = list(filter(any, rows))
    if any({"boys", "girls"} <= {it.casefold() for it in row} for row in rows[:1]):
        raise ValueError(_SIDE_BY_SIDE)
    if not (columns.keys() & {"name", "first", "last"} and sum(map(bool, top)) > 1):
        columns = _guessed([it for it in rows if not _NO_PUPIL.fullmatch(next(filter(None, it)))])
    elif not (named := [top[columns[it]] for it in ("name", "first") if it in columns]):
        raise ValueError(f"That class list has only surnames. {_ADD_HEADINGS}")
    elif top.count(named[0]) > 1:
        raise ValueError(_SIDE_BY_SIDE)
    pupils = []
    for row in rows:
        cells, texts = {role: row[n] for role, n in columns.items()}, list(filter(None, row))
        if not top and len(texts) == 1:  # a name with no roll number, in a list that was typed
            cells = {"name": texts[0]}
        if pupil := _pupil(cells):
            pupils.append(pupil)
        elif not texts[-1].isdecimal() or len(texts) > 1:
            tell(f"this line of the class list is taken for no pupil: {', '.join(texts)[:100]}")
    if not pupils:
        raise ValueError("That class list has no names")
    return pupils


def _lines(content: bytes) -> _Rows:
    text = UnicodeDammit(content, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    if "\0" in text:
        raise ValueError("That class list is not text. Save it as .xlsx or .csv")
    lines = text.splitlines()
    often = (it for it in "\t;|" if 2 * sum(it in line for line in lines) >= len(set(lines)))
    try:
        file = io.StringIO(text, newline=None)
        return list(csv.reader(file, delimiter=next(often, ","), skipinitialspace=True))
    except csv.Error as error:
        raise ValueError(f"That class list cannot be read: {error}") from None


def _workbook(content: bytes, tell: Callable[[str], None]) -> _Rows:
    import openpyxl  # slow to import, and seldom needed

    try:
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        if len(book.sheetnames) > 1:
            tell(f"this workbook has several sheets, and only {book.active.title} is read")
        rows = book.active.iter_rows(max_col=_MOST_COLUMNS, values_only=True)
        texts = (["" if it is None else str(it) for it in row] for row in islice(rows, 10**5))
        return [row for row in texts if any(row)]
    except Exception:  # a damaged one fails in many ways
        raise ValueError("That is no workbook that can be read. Save it as .xlsx or .csv") from None


def _tidied(cell: str) -> str:
    """Without what a spreadsheet adds to keep it as text, or as a number."""
    text = " ".join(cell.replace("\ufeff", "").replace("\u200b", "").split())
    return re.sub(r"^'(?=[\d=+@-])|^=\"(.*)\"$|(?<=\d)[.,]0+$", r"\1", text)


def _headed(row: list[str]) -> dict[str, int]:
    keys = [re.sub(r"\(.*\)|[\s._:'’*-]", "", cell.casefold()) for cell in row]
    found = ((role, n) for n, key in enumerate(keys) for role in _HEADINGS if _is(role, key))
    return dict(reversed(list(found)))


def _is(role: str, heading: str) -> bool:
    return bool(re.fullmatch(_HEADINGS[role], heading))


def _guessed(rows: _Rows) -> dict[str, int]:
    """With no headings, there must be only one way to read the columns."""
    columns = {n: list(filter(None, it)) for n, it in enumerate(zip(*rows, strict=True)) if any(it)}
    if len(columns) < 2:
        return dict(zip(["name"], columns, strict=False))

    def is_mostly(pattern: re.Pattern[str] | str, cells: list[str]) -> bool:
        return 2 * sum(bool(re.fullmatch(pattern, it)) for it in cells) > len(cells)

    texts = [n for n, it in columns.items() if not is_mostly(_NO_NAME, it)]
    texts = texts or [n for n, it in columns.items() if is_mostly(r".*[^\W\d]{2}[^@]*", it)]
    numbers = [n for n, it in columns.items() if is_mostly(r"[^@\s]*\d[^@\s]*", it)]
    numbers = [n for n in numbers if 2 * len(set(columns[n])) > len(columns[n]) and n not in texts]
    numbers = [n for n in numbers if texts and n < texts[0]] or numbers
    are_whole = len(texts) == 2 and is_mostly(".+ .+", columns[texts[0]])
    if len(texts) not in (1, 2) or are_whole or len(numbers) > 1:
        raise ValueError(f"It is not clear which column is which. {_ADD_HEADINGS}")
    if numbers and not re.search(r"\d", rows[0][numbers[0]]):
        raise ValueError(f"It is not clear if {rows[0][texts[0]]!r} is a pupil. {_ADD_HEADINGS}")
    return dict([*zip(("first", "last"), texts, strict=False), *(("roll", n) for n in numbers)])


def _pupil(cells: dict[str, str]) -> Listed | None:
    parts = [cells.get(role, "") for role in ("first", "middle", "last")]
    if "name" in cells:  # which is only the first, if a surname is beside it
        is_whole = "first" in cells or f" {parts[2]} " in f" {cells['name']} ".replace(",", " ")
        parts = [cells["name"], "" if is_whole else parts[2]]
    name = " ".join(filter(None, parts))
    roll = next((cells[role] for role in ("roll", "id", "serial") if role in cells), "")
    if not name or _NO_PUPIL.fullmatch(name) or _NO_PUPIL.fullmatch(roll) or name.isdecimal():
        return None
    if not roll and (found := _NUMBERED.fullmatch(name)):
        roll, name = found.groups()
    try:
        roll, id_ = (it.removeprefix("Participant ") for it in (roll, cells.get("id", "")))
        return Listed(checked_name(name), checked_roll(roll), id_)
    except ValueError as error:
        raise ValueError(f"{error}: see {name[:LONGEST_NAME]!r}") from None
