"""The strict rules: the casual ones, but for the three things that this class overrides."""

from carrom.rules._casual import Casual
from carrom.rules._facts import Foul, Queen
from carrom.rules._scoresheet import QUEEN_POINTS, Count, Scoresheet


class Strict(Casual):
    name = "STRICT"
    targets = (25, 29)
    help = (
        "rule.own_coin",
        "rule.queen_right",
        "rule.cover_next",
        "rule.four_fouls",
        "rule.foul_ends_turn",
        "rule.foul_costs",
        "rule.opposing_coin",
        "rule.queen_first",
        "rule.points",
        "rule.queen_points_always",
    )

    def _fouls(self, sheet: Scoresheet) -> list[str]:
        last_too_early = sheet.shooter.coins == 0 and sheet.was.queen == Queen.ON_BOARD
        fouls = {
            Foul.STRIKER: sheet.fell.striker,
            Foul.OPPOSING_COIN: sheet.fell.opponent > 0,
            Foul.NO_TOUCH: not sheet.fell.touched,
            Foul.LAST_COIN_EARLY: last_too_early,
        }
        return [foul for foul, committed in fouls.items() if committed]

    def _cover_in_the_same_stroke(self, sheet: Scoresheet) -> None:
        sheet.queen_is_pending()

    def _queen_points(self, winner: Count) -> int:
        return QUEEN_POINTS
