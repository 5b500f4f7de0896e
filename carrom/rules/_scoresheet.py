"""The steps that rulesets are made of. Each changes the count, and says what it did."""

from dataclasses import asdict, dataclass

from carrom._equipment.board import COINS_A_SIDE
from carrom.rules._words import Pocketed, Queen, Ruling, Side, Situation, Winner

QUEEN_POINTS = 3
QUEEN_CUT_OFF = 22  # a side with this score gets nothing more for the queen

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def counted(count: int, thing: str) -> str:
    """For example "one coin" or "two coins"."""
    return f"{_NUMBERS[count] if count < len(_NUMBERS) else count} {thing}{'s' * (count != 1)}"


def _come_back(count: int, thing: str) -> str:
    return f"{counted(count, thing)} come{'s' * (count == 1)} back"


@dataclass
class Count:
    """A side, while a stroke is being judged."""

    coins: int
    dues: int
    opened: bool
    score: int

    @classmethod
    def after(cls, side: Side, fell: int) -> "Count":
        return cls(side.coins - fell, side.dues, side.opened or fell > 0, side.score)


class Scoresheet:
    """The working for one ruling. `was` and `fell` stay as given; the rest is the count so far."""

    def __init__(self, was: Situation, fell: Pocketed) -> None:
        self.was, self.fell = was, fell
        self.shooter = Count.after(was.shooter, fell.own)
        self.opponent = Count.after(was.opponent, fell.opponent)
        self.queen = Queen(was.queen)
        self.break_tries = 0
        self.foul = False
        self._clauses: list[str] = []
        self._laws: list[str] = []

    def say(self, clause: str) -> None:
        self._clauses.append(clause)

    def cite(self, *laws: str) -> None:
        self._laws += laws

    def side(self, who: Winner) -> Count:
        return self.shooter if who == Winner.SHOOTER else self.opponent

    def say_what_fell(self) -> None:
        fell = self.fell
        things = [
            thing
            for thing, happened in (
                (counted(fell.own, "coin"), fell.own),
                (counted(fell.opponent, "opposing coin"), fell.opponent),
                ("the queen", fell.queen),
                ("the striker", fell.striker),
            )
            if happened
        ]
        if things:
            self.say(" and ".join(filter(None, (", ".join(things[:-1]), things[-1]))) + " fell")
        else:
            self.say("nothing fell" if fell.touched else "the striker touched nothing")

    def call_foul(self, why: str) -> None:
        """The shooter's coins from this stroke come back, and one more due is owed."""
        self.foul = True
        self.shooter.coins += self.fell.own
        self.shooter.dues += 1
        undone = {0: "", 1: ", and the coin comes back"}.get(
            self.fell.own, ", and the coins come back"
        )
        self.say(f"{why} is a foul{undone}")

    def queen_comes_back(self, why: str = "") -> None:
        self.queen = Queen.ON_BOARD
        self.say(f"the queen comes back {why}".strip())

    def queen_is_pending(self) -> None:
        self.queen = Queen.PENDING
        self.say("the queen now needs her cover")

    def queen_is_covered(self) -> None:
        self.queen = Queen.SHOOTER
        self.say("the queen is covered")

    def cover_or_return_pending_queen(self) -> None:
        if self.fell.own:
            self.queen_is_covered()
        else:
            self.queen_comes_back("for want of a cover")

    def pay_dues(self) -> bool:
        """Each side's pocketed coins come back, one to a due. Returns whether any did."""
        any_paid = False
        for side, coin in (
            (self.shooter, "penalty coin"),
            (self.opponent, "opposing penalty coin"),
        ):
            if paid := min(side.dues, COINS_A_SIDE - side.coins):
                side.coins += paid
                side.dues -= paid
                self.say(_come_back(paid, coin))
                any_paid = True
        if self.foul and self.shooter.dues:
            self.say(f"{counted(self.shooter.dues, 'penalty coin')} will be owed")
        return any_paid

    def win(self, winner: Winner, points: int, *, why: str) -> Ruling:
        whose = "the board is won" if winner == Winner.SHOOTER else "the other side wins the board"
        return self._ruling(
            f"{whose} with {counted(points, 'point')} ({why})", False, winner, points
        )

    def play_on(self, *, shoots_again: bool) -> Ruling:
        ending = "the turn goes on" if shoots_again else "the turn passes"
        return self._ruling(ending, shoots_again, None, 0)

    def _ruling(self, ending: str, again: bool, winner: Winner | None, points: int) -> Ruling:
        link = ", so " if len(self._clauses) == 1 else "; "
        sentence = "; ".join(self._clauses) + link + ending
        law = ", ".join(dict.fromkeys(self._laws)) or None
        cited = f" (Law{'s' * (', ' in law)} {law})" if law else ""
        return Ruling(
            foul=self.foul,
            shoots_again=again,
            winner=winner,
            points=points,
            after=Situation(
                shooter=Side(**asdict(self.shooter)),
                opponent=Side(**asdict(self.opponent)),
                queen=self.queen,
                break_tries=self.break_tries,
            ),
            reason=f"{sentence[0].upper()}{sentence[1:]}{cited}.",
            law=law,
        )


def explained(coins: int, queen: int) -> str:
    """Where a board's points come from."""
    return f"{counted(coins, 'coin')} left" + (f", and {queen} for the queen" if queen else "")
