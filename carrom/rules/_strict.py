"""The strict rules: the casual ones, but for the three things that this class overrides."""

from carrom.rules._casual import Casual
from carrom.rules._scoresheet import QUEEN_POINTS, Count, Scoresheet
from carrom.rules._words import Queen


class Strict(Casual):
    name = "STRICT"

    def _foul(self, sheet: Scoresheet) -> str | None:
        last_too_early = sheet.shooter.coins == 0 and sheet.was.queen == Queen.ON_BOARD
        fouls = {
            "pocketing the striker": sheet.fell.striker,
            "pocketing an opposing coin": sheet.fell.opponent > 0,
            "touching no coin": not sheet.fell.touched,
            "pocketing the last coin before the queen": last_too_early,
        }
        return " or ".join(foul for foul, committed in fouls.items() if committed) or None

    def _cover_in_the_same_stroke(self, sheet: Scoresheet) -> None:
        sheet.queen_is_pending()

    def _queen_points(self, winner: Count) -> int:
        return QUEEN_POINTS


STRICT = Strict()
