"""The casual rules: docs/rules.md, step by step."""

from carrom.rules._ruleset import Ruleset
from carrom.rules._scoresheet import QUEEN_CUT_OFF, QUEEN_POINTS, Count, Scoresheet, explained
from carrom.rules._words import Queen, Ruling, Winner


class Casual(Ruleset):
    name = "CASUAL"

    def _rule(self, sheet: Scoresheet) -> Ruling:
        sheet.say_what_fell()
        if foul := self._foul(sheet):
            sheet.call_foul(foul)
            if sheet.fell.queen or sheet.was.queen == Queen.PENDING:
                sheet.queen_comes_back()
        else:
            self._settle_queen(sheet)
        sheet.pay_dues()
        self._nobody_finishes_before_the_queen(sheet)
        if sheet.shooter.coins == 0:
            return self._score(sheet, Winner.SHOOTER, loser=sheet.opponent)
        if sheet.opponent.coins == 0:
            return self._score(sheet, Winner.OPPONENT, loser=sheet.shooter)
        earned = sheet.queen == Queen.PENDING or sheet.fell.own >= 1
        return sheet.play_on(shoots_again=earned and not sheet.foul)

    def _foul(self, sheet: Scoresheet) -> str | None:
        return "pocketing the striker" if sheet.fell.striker else None

    def _settle_queen(self, sheet: Scoresheet) -> None:
        shooter = sheet.was.shooter
        if sheet.was.queen == Queen.PENDING:
            sheet.cover_or_return_pending_queen()
        elif sheet.fell.queen:
            # A side that was not opened spends its first coin on the right to the queen.
            covers = sheet.fell.own - (not shooter.opened)
            if shooter.dues:
                sheet.queen_comes_back("because a penalty coin was owed")
            elif covers < 0:
                sheet.queen_comes_back("because a coin must be pocketed before her")
            elif covers == 0:
                sheet.queen_is_pending()
            else:
                self._cover_in_the_same_stroke(sheet)

    def _cover_in_the_same_stroke(self, sheet: Scoresheet) -> None:
        sheet.queen_is_covered()

    def _nobody_finishes_before_the_queen(self, sheet: Scoresheet) -> None:
        if sheet.queen in (Queen.ON_BOARD, Queen.PENDING):
            for side, coin in ((sheet.shooter, "the last"), (sheet.opponent, "the last opposing")):
                if side.coins == 0:
                    side.coins = 1
                    sheet.say(f"{coin} coin comes back because the queen is not covered")

    def _queen_points(self, winner: Count) -> int:
        return QUEEN_POINTS if winner.score < QUEEN_CUT_OFF else 0

    def _score(self, sheet: Scoresheet, winner: Winner, loser: Count) -> Ruling:
        covered = sheet.queen.value == winner.value
        queen = self._queen_points(sheet.side(winner)) if covered else 0
        why = explained(loser.coins, queen)
        if covered and not queen:
            why += f"; the queen scores nothing from {QUEEN_CUT_OFF} points on"
        return sheet.win(winner, loser.coins + queen, why=why)


CASUAL = Casual()
