"""The Laws of the International Carrom Federation: docs/rules.md, section by section."""

from typing import NamedTuple

from carrom._equipment.board import BASE_CIRCLE, COINS_A_SIDE, Stretch
from carrom._equipment.physics import Physics
from carrom.rules._ruleset import Ruleset
from carrom.rules._scoresheet import QUEEN_CUT_OFF, QUEEN_POINTS, Scoresheet, counted, explained
from carrom.rules._words import Queen, Ruling, Winner

_MOST_POINTS = 12


class _Ending(NamedTuple):
    """A row of the table of endings. The striker's point is added afterwards."""

    winner: Winner
    points: int
    why: str
    laws: str


class Icf(Ruleset):
    name = "ICF"

    _break_tries = 3
    _boards_a_game = 8
    _games_to_win = 2
    _placed_by_hand = True

    def _baseline(self, physics: Physics) -> list[Stretch]:
        return [
            (-BASE_CIRCLE, -BASE_CIRCLE),
            *super()._baseline(physics),
            (BASE_CIRCLE, BASE_CIRCLE),
        ]

    def _rule(self, sheet: Scoresheet) -> Ruling:
        sheet.say_what_fell()
        if sheet.was.break_tries and not sheet.fell.touched:
            return self._missed_break(sheet)
        if ending := self._ending(sheet):
            return self._score(sheet, ending)
        again = self._with_striker(sheet) if sheet.fell.striker else self._without_striker(sheet)
        if sheet.fell.queen and sheet.was.shooter.dues:
            again = False
            sheet.cite("95b")
        if sheet.pay_dues():
            sheet.cite("78")
        return sheet.play_on(shoots_again=again)

    def _missed_break(self, sheet: Scoresheet) -> Ruling:
        sheet.cite("44", "45")
        sheet.foul = sheet.fell.striker
        left = 0 if sheet.foul else sheet.was.break_tries - 1
        sheet.break_tries = left or self._break_tries
        sheet.say(f"the break is not made, with {counted(left, 'chance')} left and no penalty")
        return sheet.play_on(shoots_again=left > 0)

    def _ending(self, sheet: Scoresheet) -> _Ending | None:
        if sheet.opponent.coins == 0:
            both = sheet.shooter.coins == 0
            return self._both_last_coins(sheet) if both else self._opponents_last_coin(sheet)
        return self._shooters_last_coin(sheet) if sheet.shooter.coins == 0 else None

    def _both_last_coins(self, sheet: Scoresheet) -> _Ending:
        why, queen = "both last coins fell", sheet.was.queen
        if sheet.fell.striker:
            if queen == Queen.SHOOTER:
                return _Ending(Winner.OPPONENT, 1, why, "110")
            return _Ending(Winner.OPPONENT, _token(sheet.opponent.score), why, "109, 112")
        if _queen_still_lies(sheet):
            return _Ending(Winner.OPPONENT, _token(sheet.opponent.score), f"{why} too early", "105")
        if queen == Queen.OPPONENT:
            return _Ending(Winner.SHOOTER, 1, f"{why}, by our reading", "102")
        return _Ending(Winner.SHOOTER, _token(sheet.shooter.score), why, "102, 104")

    def _opponents_last_coin(self, sheet: Scoresheet) -> _Ending:
        left = sheet.shooter.coins
        if sheet.was.queen == Queen.SHOOTER:
            return _Ending(Winner.OPPONENT, left, explained(left, 0), "53")
        queen = _for_the_queen(sheet.opponent.score)
        return _Ending(Winner.OPPONENT, left + queen, explained(left, queen), "103, 106, 111")

    def _shooters_last_coin(self, sheet: Scoresheet) -> _Ending | None:
        left = sheet.opponent.coins
        if _queen_still_lies(sheet):
            why = "the last coin fell before the queen"
            return _Ending(Winner.OPPONENT, _token(sheet.opponent.score), why, "107, 108")
        if sheet.fell.striker:
            return None
        if sheet.was.queen == Queen.OPPONENT:
            return _Ending(Winner.SHOOTER, left, explained(left, 0), "53")
        queen = _for_the_queen(sheet.shooter.score)
        return _Ending(Winner.SHOOTER, left + queen, explained(left, queen), "52, 97")

    def _score(self, sheet: Scoresheet, ending: _Ending) -> Ruling:
        sheet.cite(ending.laws)
        sheet.foul = sheet.fell.striker
        if sheet.fell.queen or sheet.queen == Queen.PENDING:  # she goes with the board
            sheet.queen = Queen(ending.winner.value)
        points = ending.points + sheet.foul
        why = ending.why + ", and 1 for the striker" * sheet.foul
        if points > _MOST_POINTS:
            sheet.cite("55")
            points, why = _MOST_POINTS, f"{why}, but at most {_MOST_POINTS}"
        return sheet.win(ending.winner, points, why=why)

    def _with_striker(self, sheet: Scoresheet) -> bool:
        """Returns whether the shooter shoots again."""
        fell = sheet.fell
        some_were_down = sheet.was.shooter.coins < COINS_A_SIDE
        sheet.call_foul("pocketing the striker")
        sheet.cite("73" if fell.own else "72")
        if fell.queen:
            sheet.queen_comes_back()
            sheet.cite("98" if fell.own else "99" if some_were_down else "95d")
        elif sheet.was.queen == Queen.PENDING and fell.own:
            sheet.say("the queen still needs her cover")
            sheet.cite("101")
        elif sheet.was.queen == Queen.PENDING:
            sheet.queen_comes_back()
            sheet.cite("100")
        return fell.own >= 1 or (fell.queen and some_were_down)

    def _without_striker(self, sheet: Scoresheet) -> bool:
        """Returns whether the shooter shoots again."""
        sheet.cite("48")
        if sheet.was.queen == Queen.PENDING:
            sheet.cover_or_return_pending_queen()
            sheet.cite("96")
        elif sheet.fell.queen:
            self._queen_pocketed_now(sheet)
        return sheet.fell.own >= 1 or sheet.queen == Queen.PENDING

    def _queen_pocketed_now(self, sheet: Scoresheet) -> None:
        shooter, own = sheet.was.shooter, sheet.fell.own
        all_nine = shooter.coins == COINS_A_SIDE
        if shooter.dues:
            sheet.queen_comes_back("because a penalty coin was owed")
        elif own > all_nine:
            sheet.queen_is_covered()
            sheet.cite("97b" if all_nine else "97a")
        elif own or shooter.opened:
            sheet.queen_is_pending()
            sheet.cite("97b" if own else "95c" if all_nine else "92")
        else:
            sheet.queen_comes_back("because a coin must be pocketed before her")
            sheet.cite("95a")


def _queen_still_lies(sheet: Scoresheet) -> bool:
    return sheet.was.queen == Queen.ON_BOARD and not sheet.fell.queen


def _for_the_queen(score: int) -> int:
    return QUEEN_POINTS if score < QUEEN_CUT_OFF else 0


def _token(score: int) -> int:
    """What a board is worth when no coins are counted."""
    return _for_the_queen(score) or 1


ICF = Icf()
