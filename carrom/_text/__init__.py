"""The game's words. The sentences are in the TOML files of `en/`.

Code names a sentence by its key, and fills in its blanks. Nothing reads a sentence back.
"""

import tomllib
from collections.abc import Iterable, Iterator
from importlib.resources import files
from typing import Any

Entry = str | dict[str, str]  # a sentence, or its forms for a count of "one" and for any "other"


def _entries(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Entry]]:
    for name, value in table.items():
        if isinstance(value, dict) and set(value) != {"one", "other"}:
            yield from _entries(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


CATALOGUE: dict[str, Entry] = {
    key: entry
    for file in files(__name__).joinpath("en").iterdir()
    for key, entry in _entries(tomllib.loads(file.read_text("utf-8")))
}


def say(key: str, /, **blanks: Any) -> str:
    """The sentence with this key. A `count` picks its form, and is spelled out as `number`."""
    entry = CATALOGUE[key]
    if "count" in blanks:
        number = str(CATALOGUE.get(f"number.{blanks['count']}", blanks["count"]))
        blanks |= {"number": number, "Number": number.capitalize()}
    if isinstance(entry, dict):
        entry = entry["one" if blanks["count"] == 1 else "other"]
    return entry.format(**blanks)


def sentences(parts: Iterable[str]) -> str:
    """Whole sentences, as one paragraph."""
    return " ".join(part for part in parts if part)
