"""Keeps from a page the widgets that would give a prediction's result away."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator

from ipywidgets import Box, Widget


def _within(value: object, seen: set[str]) -> Iterator[Widget]:
    """Each widget comes after those that it refers to, as a page makes them one at a time."""
    if isinstance(value, Widget) and value.comm and value.model_id not in seen:
        seen.add(value.model_id)
        yield from _within([getattr(value, name) for name in value.keys], seen)
        yield value
    elif isinstance(value, list | tuple | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _within(each, seen)


def _ids(widgets: Iterable[Widget]) -> set[str]:
    return {it.model_id for it in widgets}


class Gates:
    def __init__(self, widgets: list[Widget]) -> None:
        self.withheld: set[str] = set()
        self._widgets = widgets  # all of the page's
        self._slots: dict[tuple[str, str], list[tuple[Box, list[Widget]]]] = defaultdict(list)

    def withhold(
        self, lesson: str, parts: Iterable[tuple[Widget | None, str]], closed: Collection[str]
    ) -> list[Widget | None]:
        """Gives the parts, with an empty slot in place of each whose gate is closed."""
        parts = list(parts)
        known = _ids(_within([part for part, gate in parts if gate not in closed], set()))
        shown = _ids(_within([part for part, _ in parts], set()))
        # Such as a board's sprites, which are in no box, and refer to its canvases' manager.
        loose = [it for it in self._widgets if it.comm and it.model_id not in shown]
        refers_to = [_ids(_within(it, set(known))) for it in loose] if shown - known else []
        found = []
        for part, gate in parts:
            if part is None or gate not in closed:
                found.append(part)
                continue
            own = _ids(_within(part, set(known)))
            held = [part, *(it for it, ids in zip(loose, refers_to, strict=False) if ids & own)]
            self.withheld |= _ids(_within(held, set(known)))
            found.append(slot := Box(_dom_classes=["carrom-gated"]))
            self._slots[lesson, gate].append((slot, held))
        return found

    def open(self, lesson: str, gates: Collection[str], announce: Callable[[Widget], None]) -> None:
        for slot, held in (it for gate in gates for it in self._slots.pop((lesson, gate), ())):
            for widget in (it for it in _within(held, set()) if it.model_id in self.withheld):
                self.withheld.remove(widget.model_id)
                announce(widget)
            slot.children = held[:1]
