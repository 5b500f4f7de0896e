"""The casual rules: docs/rules.md, step by step."""

from typing import ClassVar

from carrom.rules._facts import Award, Basis, Effect, Foul, Judgement, Queen, Winner
from carrom.rules._scoresheet import QUEEN_CUT_OFF, QUEEN_POINTS, Count, Scoresheet
from carrom.rules._teams import TeamRules


class Casual(TeamRules):
    name = "CASUAL"
    help: ClassVar[tuple[str, ...]] = (
        "rule.own_coin",
        "rule.queen_right",
        "rule.cover",
        "rule.striker_foul",
        "rule.foul_ends_turn",
        "rule.foul_costs",
        "rule.opposing_coin",
        "rule.queen_first",
        "rule.points",
        "rule.queen_points",
    )

    def rule(self, sheet: Scoresheet) -> Judgement:
        if fouls := self._fouls(sheet):
            sheet.call_foul(*fouls)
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
        return sheet.play_on(shoots_again=earned and not fouls)

    def _fouls(self, sheet: Scoresheet) -> list[str]:
        return [Foul.STRIKER] if sheet.fell.striker else []

    def _settle_queen(self, sheet: Scoresheet) -> None:
        shooter = sheet.was.shooter
        if sheet.was.queen == Queen.PENDING:
            sheet.cover_or_return_pending_queen()
        elif sheet.fell.queen:
            # A side that was not opened spends its first coin on the right to the queen.
            covers = sheet.fell.own - (not shooter.opened)
            if shooter.dues:
                sheet.queen_comes_back(Effect.QUEEN_BACK_FOR_DUE)
            elif covers < 0:
                sheet.queen_comes_back(Effect.QUEEN_BACK_TOO_EARLY)
            elif covers == 0:
                sheet.queen_is_pending()
            else:
                self._cover_in_the_same_stroke(sheet)

    def _cover_in_the_same_stroke(self, sheet: Scoresheet) -> None:
        sheet.queen_is_covered()

    def _nobody_finishes_before_the_queen(self, sheet: Scoresheet) -> None:
        if sheet.queen in (Queen.ON_BOARD, Queen.PENDING):
            for side, effect in (
                (sheet.shooter, Effect.LAST_COIN_BACK),
                (sheet.opponent, Effect.OPPOSING_LAST_COIN_BACK),
            ):
                if side.coins == 0:
                    side.coins = 1
                    sheet.note(effect)

    def _queen_points(self, winner: Count) -> int:
        return QUEEN_POINTS if winner.score < QUEEN_CUT_OFF else 0

    def _score(self, sheet: Scoresheet, winner: Winner, loser: Count) -> Judgement:
        covered = sheet.queen.value == winner.value
        queen = self._queen_points(sheet.side(winner)) if covered else 0
        cut_off = QUEEN_CUT_OFF if covered and not queen else 0
        award = Award(Basis.COINS, loser.coins, queen, cut_off)
        return sheet.win(winner, loser.coins + queen, award)
