"""What every ruleset has in common."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Self

from carrom._equipment.board import Stretch, offset_limit
from carrom._equipment.physics import Physics
from carrom._values import instance, store, whole
from carrom.rules._scoresheet import Scoresheet
from carrom.rules._words import Pocketed, Queen, Ruling, Situation


@dataclass(frozen=True, kw_only=True, repr=False)
class Ruleset(ABC):
    """One way of playing carrom. A game goes to `target` points."""

    target: int = 25

    name: ClassVar[str]

    # What a game needs to know beyond the ruling on each stroke.
    _break_tries: ClassVar[int] = 0
    _boards_a_game: ClassVar[int | None] = None
    _games_to_win: ClassVar[int] = 1
    _placed_by_hand: ClassVar[bool] = False  # the rack may be turned, and returned coins moved

    def __post_init__(self) -> None:
        store(self, target=whole("target", self.target, 1, 100))

    def replace(self, *, target: int) -> Self:
        """The same rules, with games to another number of points."""
        return type(self)(target=target)

    def judge(self, situation: Situation, pocketed: Pocketed) -> Ruling:
        """Rule on one stroke."""
        _check_possible(
            instance("situation", situation, Situation), instance("pocketed", pocketed, Pocketed)
        )
        return self._rule(Scoresheet(situation, pocketed))

    @abstractmethod
    def _rule(self, sheet: Scoresheet) -> Ruling: ...

    def _baseline(self, physics: Physics) -> list[Stretch]:
        """Where the striker may sit, when no coin is in the way."""
        return [(-offset_limit(physics), offset_limit(physics))]

    def __repr__(self) -> str:
        return self.name if self == type(self)() else f"{self.name}.replace(target={self.target})"


def _check_possible(situation: Situation, pocketed: Pocketed) -> None:
    for who, coins, fell in (
        ("shooter", situation.shooter.coins, pocketed.own),
        ("opponent", situation.opponent.coins, pocketed.opponent),
    ):
        if coins == 0:
            raise ValueError(f"the {who} has no coins left, so the board is already over")
        if fell > coins:
            raise ValueError(f"{fell} of the {who}'s coins cannot fall: the board has only {coins}")
    if pocketed.queen and situation.queen != Queen.ON_BOARD:
        raise ValueError(f"the queen cannot fall: she is off the board ({situation.queen!r})")
