"""The small documents that the browser keeps (docs/formats.md)."""

import datetime
from dataclasses import asdict, dataclass, field, fields, replace
from itertools import takewhile
from typing import Any, ClassVar, NamedTuple, Self

from carrom import _json
from carrom._equipment.seat import SEATS
from carrom._game.game import Game
from carrom._game.reading import from_data
from carrom._letters import cut
from carrom._rooms.limits import LONGEST_NAME
from carrom._values import flag, instance, one_of, set_frozen, whole
from carrom.coach._tutorial import TASKS
from carrom.links import from_link
from carrom.puzzles import Puzzle
from carrom.puzzles._collection import IDS
from carrom.puzzles._drills import DRILL_LENGTH
from carrom.puzzles._kinds import ShotKind


@dataclass(frozen=True)
class Document:
    """A frozen dataclass that is stored as JSON. A missing field takes its default."""

    format: ClassVar[_json.Format]

    @classmethod
    def from_data(cls, data: object) -> Self:
        found = cls.format.read(data)
        return cls(**{f.name: found[f.name] for f in fields(cls) if f.name in found})

    @classmethod
    def from_text(cls, text: str | None) -> Self:
        return cls() if text is None else cls.from_data(_json.parse(text))

    def data(self) -> dict[str, Any]:
        return self.format.header() | asdict(self)


CHOICES: dict[str, tuple[object, ...]] = {
    "breaker": ("me", "opponent", "toss"),
    "guide": ("full", "short", "off"),
    "pace": ("slow", "normal", "fast"),
    "seating": ("face", "side"),
}


@dataclass(frozen=True)
class Settings(Document):
    format = _json.Format("settings")

    breaker: str = "me"
    guide: str = "full"
    pace: str = "normal"
    seating: str = "face"
    aim_then_shoot: bool = False
    sound: bool = True
    has_placed: bool = False  # the first-time hints go once these are true
    has_shot: bool = False
    names: tuple[str, ...] = ("",) * len(SEATS)
    language: str = ""  # or else the browser's

    def __post_init__(self) -> None:
        for name, options in CHOICES.items():
            one_of(name, getattr(self, name), options)
        instance("language", self.language, str)
        for name in ("aim_then_shoot", "sound", "has_placed", "has_shot"):
            flag(name, getattr(self, name))
        if not isinstance(self.names, list | tuple) or len(self.names) != len(SEATS):
            raise ValueError("names must be a list with one name for each of the four seats")
        set_frozen(
            self, names=tuple(cut(instance("a name", n, str), LONGEST_NAME) for n in self.names)
        )


class Streak(NamedTuple):
    current: int = 0
    best: int = 0
    time: int = 0  # of the last board that was counted, in milliseconds since 1970


def _streaks_get_times(data: _json.Data) -> _json.Data:
    levels = instance("levels", data.get("levels", {}), dict).items()
    return data | {"levels": {k: instance("a streak", v, dict) | {"time": 0} for k, v in levels}}


@dataclass(frozen=True)
class Streaks(Document):
    """Boards won in a row, against each level."""

    format = _json.Format("streaks", (_streaks_get_times,))

    levels: dict[str, dict[str, int]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for streak in instance("levels", self.levels, dict).values():
            current = whole("a current streak", _json.field(streak, "current"))
            whole("a best streak", _json.field(streak, "best"), current)
            whole("a streak's time", _json.field(streak, "time"))

    def against(self, level: str) -> Streak:
        found = self.levels.get(level)
        return Streak(found["current"], found["best"], found["time"]) if found else Streak()

    def after(self, level: str, time: int, *, won: bool) -> Self:
        """A board that is counted again, as after a lost answer from the browser, counts once."""
        was = self.against(level)
        if time <= was.time:
            return self
        current = was.current + 1 if won else 0
        streak = Streak(current, max(current, was.best), time)
        return replace(self, levels=self.levels | {level: streak._asdict()})

    def merged(self, other: Self) -> Self:
        """The better best, and the more recent run: an old file revives no streak."""
        levels = dict(self.levels)
        for level in other.levels:
            ours, theirs = self.against(level), other.against(level)
            latest = theirs if level not in levels or theirs.time > ours.time else ours
            levels[level] = latest._replace(best=max(ours.best, theirs.best))._asdict()
        return replace(self, levels=levels)


_VERSION_1_TITLES = {
    "A straight pot": "straight",
    "A gentle cut": "cut",
    "From the centre": "centre",
    "Along the cushion": "along_cushion",
    "A blocked line": "blocked",
    "The back cut": "back_cut",
    "Coin onto coin": "cannon",
    "Off a cushion": "rebound",
    "Round the back": "round_the_back",
    "Two for one": "two_for_one",
    "The queen and her cover": "cover",
    "Clear the board": "clear",
}


def _puzzles_get_ids(data: _json.Data) -> _json.Data:
    titles = _texts("solved", data.get("solved", ()))
    ids = [_VERSION_1_TITLES[title] for title in titles if title in _VERSION_1_TITLES]
    return data | {"solved": ids, "others": [t for t in titles if t not in _VERSION_1_TITLES]}


def _texts(name: str, value: object) -> tuple[str, ...]:
    if not isinstance(value, list | tuple):
        raise ValueError(f"{name} must be a list")
    return tuple(dict.fromkeys(instance(f"each of {name}", each, str) for each in value))


@dataclass(frozen=True)
class Puzzles(Document):
    """The puzzles that are solved: ours by id, and `others` by title. The best of each drill."""

    format = _json.Format("puzzles", (_puzzles_get_ids,))

    solved: tuple[str, ...] = ()
    others: tuple[str, ...] = ()
    drills: dict[str, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for score in instance("drills", self.drills, dict).values():
            whole("a drill's best score", score, 0, DRILL_LENGTH)
        set_frozen(self, solved=_texts("solved", self.solved), others=_texts("others", self.others))

    def has(self, puzzle: Puzzle) -> bool:
        return IDS[puzzle] in self.solved if puzzle in IDS else puzzle.title in self.others

    def with_solved(self, puzzle: Puzzle) -> "Puzzles":
        one = Puzzles(solved=(IDS[puzzle],)) if puzzle in IDS else Puzzles(others=(puzzle.title,))
        return self.merged(one)

    def data(self) -> dict[str, Any]:
        return {name: it for name, it in super().data().items() if name != "drills" or it}

    def best_at(self, kind: str) -> int:
        return self.drills.get(kind, 0)

    def with_score(self, kind: str, score: int) -> "Puzzles":
        return self.merged(Puzzles(drills={str(kind): score}))

    def merged(self, other: "Puzzles") -> "Puzzles":
        better = {kind: max(score, self.best_at(kind)) for kind, score in other.drills.items()}
        return Puzzles(self.solved + other.solved, self.others + other.others, self.drills | better)


def _practice_becomes_a_list(data: _json.Data) -> _json.Data:
    if data.get("position") is None:
        return data
    seat = one_of("seat", data.get("seat", "south"), (seat.value for seat in SEATS))
    step = {"step": "arrange", "seat": seat, "queen": None, "position": data["position"]}
    game = _json.parse(Game(None, seed=0).to_json()) | {"steps": [step]}
    entry = {"kind": "practice", "game": game, "forecast": data.get("forecast", False)}
    return data | {"activities": [entry | {"arranged": True}]}


@dataclass(frozen=True)
class OpenActivities(Document):
    """The practice boards and puzzles that are open over the game, the one on show last."""

    format = _json.Format("practice", (_practice_becomes_a_list, dict))  # 3 only adds kinds

    activities: tuple[dict[str, Any], ...] = ()

    def __post_init__(self) -> None:
        if not isinstance(self.activities, list | tuple):
            raise ValueError("activities must be a list")
        for entry in self.activities:
            kinds = ("practice", "puzzle", "daily", "drill", "tutorial")
            match one_of("kind", _json.field(entry, "kind"), kinds):
                case "practice":
                    one_of("rules", _json.field(_json.field(entry, "game"), "rules"), [None])
                    from_data(entry["game"])
                    for name in ("forecast", "arranged"):
                        flag(name, _json.field(entry, name))
                case "puzzle" if "id" in entry:
                    one_of("id", entry["id"], IDS.values())
                case "puzzle":
                    instance("its link", from_link(_json.field(entry, "link")), Puzzle)
                case "daily":
                    datetime.date.fromisoformat(instance("date", _json.field(entry, "date"), str))
                case "drill":
                    _check_drill(entry)
                case "tutorial":
                    one_of("task", _json.field(entry, "task"), [task.name for task in TASKS])
        set_frozen(self, activities=tuple(self.activities))


def _check_drill(entry: _json.Data) -> None:
    one_of("shot", _json.field(entry, "shot"), [kind.value for kind in ShotKind])
    whole("seed", _json.field(entry, "seed"), 0, 2**32)
    results = instance("results", _json.field(entry, "results"), list)
    whole("the count of results", len(results), 0, DRILL_LENGTH - 1)
    for each in (*results, _json.field(entry, "fair")):
        flag("each result, and fair,", each)


@dataclass(frozen=True)
class Player(Document):
    """Who this browser is in rooms. The secret `key` is what holds a seat."""

    format = _json.Format("player")

    key: str = ""
    name: str = ""
    last_room: str = ""

    def __post_init__(self) -> None:
        for name, text in vars(self).items():
            instance(name, text, str)


class Day(NamedTuple):
    tries: int = 0
    is_solved: bool = False
    had_help: bool = False
    was_practised: bool = False


@dataclass(frozen=True)
class Daily(Document):
    """How each puzzle of the day went, by its date."""

    format = _json.Format("daily")

    days: dict[str, dict[str, Any]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for date in instance("days", self.days, dict):
            self.on(datetime.date.fromisoformat(date))

    def on(self, date: datetime.date) -> Day:
        if (found := self.days.get(date.isoformat())) is None:
            return Day()
        is_solved, helped = (flag(name, _json.field(found, name)) for name in ("solved", "helped"))
        practised = flag("practised", instance("a day", found, dict).get("practised", False))
        return Day(whole("tries", _json.field(found, "tries")), is_solved, helped, practised)

    def with_day(self, date: datetime.date, day: Day) -> "Daily":
        """Once a day is solved, it stays as it was."""
        if (was := self.on(date)).is_solved:
            return self
        tries, helped = max(was.tries, day.tries), was.had_help or day.had_help
        entry = {"tries": tries, "solved": day.is_solved, "helped": helped}
        if was.was_practised or day.was_practised:
            entry["practised"] = True
        return Daily(self.days | {date.isoformat(): entry})

    def merged(self, other: "Daily") -> "Daily":
        ours = Daily(
            {date: day for date, day in other.days.items() if date not in self.days} | self.days
        )
        for date in map(datetime.date.fromisoformat, other.days.keys() & self.days.keys()):
            ours = ours.with_day(date, other.on(date))
        return ours

    def run(self, today: datetime.date) -> int:
        """Days solved in a row. Today's being still to do does not end it."""
        last = today.toordinal() - (not self.on(today).is_solved)
        dates = map(datetime.date.fromordinal, range(last, 0, -1))
        return len(list(takewhile(lambda date: self.on(date).is_solved, dates)))
