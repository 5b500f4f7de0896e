"""Finds few cells that make a lesson's live parts just as its notebook does, by trying them.

It is a program of its own, run in an empty folder, so that it has no more than a page will have.
"""

import json
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from carrom._course import fingerprint
from carrom._json import Data
from carrom.lessons._in_a_page import LiveCode

_ONLY = "On a page, a live part has numpy, Carrom and Python's own library, but no files or graphs."

_BY_CHANCE = "it is only a picture, as it comes out differently each time. Give its chance a seed."


class _Cell(NamedTuple):
    code: str
    section: int
    is_set_up: bool


class _Trial(NamedTuple):
    cells: list[int]  # those that ran
    errors: dict[int, str]  # of those that were left out
    fingerprints: list[list[str]]  # for each part; empty if it was not made


def _try(cells: Sequence[_Cell], chosen: Iterable[int], parts: Sequence[Data]) -> _Trial:
    """A cell that fails is left out, and the rest are tried again from the start."""
    places, errors = sorted(chosen), {}
    while True:
        live, seen = LiveCode((place, cells[place].code) for place in places), {}
        for place in places:
            try:
                live.run_next()
            except Exception as error:
                errors[place] = f"{type(error).__name__}: {error}"
            if any(place in (part["made_in"], part["shown_in"]) for part in parts):
                seen[place] = fingerprint.of_a_cell(cells[place].code, live.names)
        if errors.keys().isdisjoint(places):
            return _Trial(places, errors, [_found(live, seen, part) for part in parts])
        places = [place for place in places if place not in errors]


def _found(live: LiveCode, seen: dict[int, str], part: Data) -> list[str]:
    try:
        widget = live.widget(part["made_in"], part["number"])
        return [seen[part["made_in"]], seen[part["shown_in"]], fingerprint.of_a_widget(widget)]
    except LookupError:
        return []


def rehearse(cells: Sequence[_Cell], parts: Sequence[Data]) -> tuple[list[int], list[str]]:
    """The cells to run, and for each part either "" or why it cannot be live.

    A part is tried after the set-up alone, then after its section, then after all that is above it,
    and last with the cells below it too.
    """
    chosen = {place for place, cell in enumerate(cells) if cell.is_set_up}
    kept: list[int] = []
    wanted: dict[int, list[str]] = {}  # for each part that is live, how its fingerprint must end
    causes = []

    def agrees(trial: _Trial, wanted: dict[int, list[str]]) -> bool:
        return all(trial.fingerprints[n][-len(it) :] == it for n, it in wanted.items())

    for n, part in enumerate(parts):
        above = range(part["shown_in"] + 1)
        section = [at for at in above if cells[at].section == cells[part["shown_in"]].section]
        own = chosen | {part["made_in"], part["shown_in"]}
        options = (frozenset({*own, *more}) for more in ((), section, above, range(len(cells))))
        goal = wanted | {n: part["fingerprint"]}
        for option in dict.fromkeys(options):
            trial = _try(cells, option, parts)
            if agrees(trial, goal):
                break
        else:
            # A new game has a seed of its own, so a board need only look the same.
            trial, goal = _try(cells, {*own, *above}, parts), wanted | {n: part["fingerprint"][-1:]}
            again = _try(cells, trial.cells, parts)
            is_by_chance = trial.fingerprints[n] != again.fingerprints[n]
            looks_the_same = agrees(trial, goal) and agrees(again, goal) and not trial.errors
            if not (is_by_chance and part["is_a_board"] and looks_the_same):
                causes.append(_BY_CHANCE if is_by_chance else _cause(trial, part))
                continue
        chosen, kept, wanted = chosen | set(trial.cells), trial.cells, goal
        causes.append("")
    return kept, causes


def _cause(trial: _Trial, part: Data) -> str:
    errors = [error for place, error in trial.errors.items() if place <= part["shown_in"]]
    why = "; ".join(list(dict.fromkeys(errors))[:3]) or "it comes out differently there"
    return f"it cannot be live, so it is only a picture ({why}). {_ONLY}"


if __name__ == "__main__":
    given = json.load(sys.stdin)
    result = rehearse([_Cell(*cell) for cell in given["cells"]], given["parts"])
    Path(sys.argv[1]).write_text(json.dumps(result))
