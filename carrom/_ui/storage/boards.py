"""The record of a player's last boards against the bot (docs/formats.md)."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from carrom import _json
from carrom._ui.storage.documents import Document
from carrom._values import flag, instance, set_frozen, whole

MOST_BOARDS = 200


class Finished(NamedTuple):
    id: str  # begins with the game's seed, the board's number and a checksum of its shots
    time: int  # in milliseconds since 1970
    level: str
    won: bool
    chances: int = 0  # until the coach has counted them
    taken: int = 0


def _checked(data: object) -> Finished:
    id_, time, level, won, chances, taken = (_json.field(data, name) for name in Finished._fields)
    return Finished(
        instance("id", id_, str)[:60],
        whole("time", time),
        instance("level", level, str)[:60],
        flag("won", won),
        whole("chances", chances, 0, 10**6),
        whole("taken", taken, 0, chances),
    )


@dataclass(frozen=True)
class BoardHistory(Document):
    """The oldest first."""

    format = _json.Format("boards")

    boards: tuple[dict[str, Any], ...] = ()

    def __post_init__(self) -> None:
        if not isinstance(self.boards, list | tuple):
            raise ValueError("boards must be a list")
        # A board that is there twice has had its chances counted since.
        ordered = sorted(map(_checked, self.boards), key=lambda it: (it.time, it.chances))
        kept = sorted({it.id: it for it in ordered}.values(), key=lambda it: it.time)
        set_frozen(self, boards=tuple(it._asdict() for it in kept[-MOST_BOARDS:]))

    @property
    def finished(self) -> list[Finished]:
        return [Finished(**each) for each in self.boards]

    def with_board(self, board: Finished) -> "BoardHistory":
        return BoardHistory((*self.boards, board._asdict()))

    def merged(self, other: "BoardHistory") -> "BoardHistory":
        return BoardHistory(self.boards + other.boards)
