"""The board of a new game while it is being chosen, and a board's constants in words."""

from collections.abc import Mapping

from carrom._engine.stroke import Stroke
from carrom._equipment.physics import BOARDS, RANGES, STANDARD, Physics, board_name
from carrom._numbers import number_in
from carrom._text import say
from carrom._values import BadValue
from carrom.links._format import BadLink, from_link

TYPED = ("friction", "coin_restitution", "cushion_restitution", "coin_grip", "cushion_grip")
_SMALLER_UNITS = {"m": (100, "cm"), "kg": (1000, "g")}


class BoardDraft:
    """One's own constants are kept as they were typed, right or wrong, until they are changed."""

    def __init__(self) -> None:
        self.name = "standard"
        self.untyped = STANDARD  # what the typed constants are laid over
        self._is_given = False  # by a link or a game, and not just the board chosen before
        self._typed: dict[str, str] = {}
        self.link = ""  # one that was pasted, for as long as it is no good

    def begin(self, board: Physics) -> None:
        self.name, self.link = board_name(board), ""
        if self.name == "own":
            self._take(board)

    def _take(self, board: Physics) -> None:
        self.untyped, self._is_given, self._typed, self.link = board, True, {}, ""

    def choose(self, name: str, asked: Physics) -> None:
        """Until it is changed, one's own is a cell's, or else the board chosen before."""
        if name == "own" and not (self._is_given or self._typed):
            self.untyped = BOARDS.get(self.name, STANDARD) if asked == STANDARD else asked
        self.name = name

    def paste(self, link: str) -> None:
        try:
            self._take(_board_in(link))
        except BadValue:
            self.link = link

    def text(self, constant: str) -> str:
        """Rounded to be read. The board keeps every digit of a constant that is not retyped."""
        return self._typed.get(constant, f"{getattr(self.untyped, constant):.3g}")

    def type(self, constant: str, text: str) -> None:
        self._typed[constant] = text

    def board(self) -> Physics:
        """Raises a `BadValue` that a player can read."""
        if self.name != "own":
            return BOARDS[self.name]
        if self.link.strip():
            return _board_in(self.link)
        changes = {name: _checked(name, text) for name, text in self._typed.items()}
        try:
            return self.untyped.replace(**changes)
        except ValueError:  # of those that are typed, only friction depends on another
            raise BadValue(say("boards.impossible", name=say("constant.friction"))) from None

    @property
    def problem(self) -> str:
        try:
            self.board()
        except BadValue as error:
            return str(error)
        return ""


def _board_in(link: str) -> Physics:
    try:
        shared = from_link(link)
    except BadLink as error:
        raise BadValue(error.plainly) from None
    if not isinstance(shared, Physics | Stroke):
        raise BadValue(say("boards.not_in_link"))
    return shared if isinstance(shared, Physics) else shared.physics


def _checked(constant: str, text: str) -> float:
    (low, high, _), value = RANGES[constant], number_in(text)
    if value is None or not low <= value <= high:
        name = say(f"constant.{constant}")
        raise BadValue(say("boards.out_of_range", name=name, low=low, high=high))
    return value


def in_words(constants: Mapping[str, float]) -> str:
    def one(name: str, value: float) -> str:
        scale, unit = _SMALLER_UNITS.get(RANGES[name].unit, (1, RANGES[name].unit))
        return f"{say(f'constant.{name}')} {value * scale:.3g} {unit}".strip()

    return ", ".join(one(*constant) for constant in constants.items())
