"""The small documents that the browser keeps (docs/formats.md)."""

from dataclasses import asdict, dataclass, field, fields, replace
from typing import Any, ClassVar, NamedTuple, Self

from carrom import _json
from carrom._equipment.seat import SEATS
from carrom._values import flag, instance, one_of, store, whole

LONGEST_NAME = 24


@dataclass(frozen=True)
class Document:
    """A frozen dataclass that is stored as JSON. A missing field takes its default."""

    kind: ClassVar[str]
    version: ClassVar[int] = 1

    @classmethod
    def from_data(cls, data: object) -> Self:
        found = _json.document(data, cls.kind, cls.version)
        return cls(**{f.name: found[f.name] for f in fields(cls) if f.name in found})

    @classmethod
    def from_text(cls, text: str | None) -> Self:
        return cls() if text is None else cls.from_data(_json.parse(text))

    def data(self) -> dict[str, Any]:
        return _json.header(self.kind, self.version) | asdict(self)


CHOICES: dict[str, tuple[object, ...]] = {
    "breaker": ("me", "opponent", "toss"),
    "guide": ("full", "short", "off"),
    "pace": ("slow", "normal", "fast"),
    "seating": ("face", "side"),
}


@dataclass(frozen=True)
class Settings(Document):
    kind = "settings"

    breaker: str = "me"
    guide: str = "full"
    pace: str = "normal"
    seating: str = "face"
    aim_then_shoot: bool = False
    sound: bool = True
    has_placed: bool = False  # the first-time hints go once these are true
    has_shot: bool = False
    names: tuple[str, ...] = ("",) * len(SEATS)

    def __post_init__(self) -> None:
        for name, options in CHOICES.items():
            one_of(name, getattr(self, name), options)
        for name in ("aim_then_shoot", "sound", "has_placed", "has_shot"):
            flag(name, getattr(self, name))
        if not isinstance(self.names, list | tuple) or len(self.names) != len(SEATS):
            raise ValueError("names must be a list with one name for each of the four seats")
        store(self, names=tuple(instance("a name", n, str)[:LONGEST_NAME] for n in self.names))


class Streak(NamedTuple):
    current: int = 0
    best: int = 0


@dataclass(frozen=True)
class Streaks(Document):
    """Boards won in a row, against each level."""

    kind = "streaks"

    levels: dict[str, dict[str, int]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for streak in instance("levels", self.levels, dict).values():
            current = whole("a current streak", _json.field(streak, "current"))
            whole("a best streak", _json.field(streak, "best"), current)

    def against(self, level: str) -> Streak:
        found = self.levels.get(level)
        return Streak(found["current"], found["best"]) if found else Streak()

    def after(self, level: str, *, won: bool) -> Self:
        was = self.against(level)
        current = was.current + 1 if won else 0
        streak = Streak(current, max(current, was.best))
        return replace(self, levels=self.levels | {level: streak._asdict()})

    def merged(self, other: Self) -> Self:
        """The better of each figure."""
        levels = {
            level: Streak(*map(max, self.against(level), other.against(level)))._asdict()
            for level in self.levels | other.levels
        }
        return replace(self, levels=levels)


@dataclass(frozen=True)
class Puzzles(Document):
    """The titles of the puzzles that are solved."""

    kind = "puzzles"

    solved: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not isinstance(self.solved, list | tuple):
            raise ValueError("solved must be a list of titles")
        store(self, solved=tuple(instance("a title", title, str) for title in self.solved))

    def with_solved(self, *titles: str) -> Self:
        return replace(self, solved=tuple(dict.fromkeys((*self.solved, *titles))))
