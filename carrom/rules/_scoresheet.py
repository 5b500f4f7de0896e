"""The steps that rulesets are made of. Each changes the count, and notes what it did."""

from dataclasses import dataclass

from carrom._equipment.board import COINS_A_SIDE
from carrom.rules._facts import (
    Award,
    Effect,
    Findings,
    Judgement,
    Pocketed,
    Queen,
    Ruling,
    Side,
    Situation,
    Winner,
)
from carrom.rules._wording import reason

QUEEN_POINTS = 3
QUEEN_CUT_OFF = 22  # a side with this score gets nothing more for the queen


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
        self.fouls: list[str] = []
        self._effects: list[tuple[str, int]] = []
        self._laws: list[str] = []

    def note(self, effect: str, count: int = 0) -> None:
        self._effects.append((effect, count))

    def cite(self, *laws: str) -> None:
        self._laws += laws

    def side(self, who: Winner) -> Count:
        return self.shooter if who == Winner.SHOOTER else self.opponent

    def call_foul(self, *fouls: str) -> None:
        """The shooter's coins from this stroke come back, and one more due is owed."""
        self.fouls += fouls
        self.shooter.coins += self.fell.own
        self.shooter.dues += 1
        self.note(Effect.OWN_COINS_BACK, self.fell.own)

    def queen_comes_back(self, effect: Effect = Effect.QUEEN_BACK) -> None:
        self.queen = Queen.ON_BOARD
        self.note(effect)

    def queen_is_pending(self) -> None:
        self.queen = Queen.PENDING
        self.note(Effect.QUEEN_PENDING)

    def queen_is_covered(self) -> None:
        self.queen = Queen.SHOOTER
        self.note(Effect.QUEEN_COVERED)

    def cover_or_return_pending_queen(self) -> None:
        if self.fell.own:
            self.queen_is_covered()
        else:
            self.queen_comes_back(Effect.QUEEN_BACK_UNCOVERED)

    def pay_dues(self) -> bool:
        """Each side's pocketed coins come back, one to a due. Returns whether any did."""
        any_paid = False
        for side, effect in (
            (self.shooter, Effect.DUES_PAID),
            (self.opponent, Effect.OPPOSING_DUES_PAID),
        ):
            if paid := min(side.dues, COINS_A_SIDE - side.coins):
                side.coins += paid
                side.dues -= paid
                self.note(effect, paid)
                any_paid = True
        if self.fouls and self.shooter.dues:
            self.note(Effect.DUES_OWED, self.shooter.dues)
        return any_paid

    def win(self, winner: Winner, points: int, award: Award) -> Judgement:
        return self._judgement(False, winner, points, award)

    def play_on(self, *, shoots_again: bool) -> Judgement:
        return self._judgement(shoots_again, None, 0, None)

    def _judgement(
        self, again: bool, winner: Winner | None, points: int, award: Award | None
    ) -> Judgement:
        laws = tuple(dict.fromkeys(self._laws))
        findings = Findings(self.fell, tuple(self.fouls), tuple(self._effects), award, laws)
        ruling = Ruling(
            foul=bool(self.fouls),
            shoots_again=again,
            winner=winner,
            points=points,
            after=Situation(
                shooter=Side(**vars(self.shooter)),
                opponent=Side(**vars(self.opponent)),
                queen=self.queen,
                break_tries=self.break_tries,
            ),
            reason=reason(findings, again, winner, points),
            law=", ".join(laws) or None,
        )
        return Judgement(ruling, findings)
