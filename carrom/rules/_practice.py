"""Practice, as a ruleset: any coins, any seat, and nothing comes back."""

from carrom._equipment.board import BASE_CIRCLE, Stretch
from carrom._equipment.physics import Physics
from carrom._equipment.seat import Seat
from carrom.rules._base import Rules, State
from carrom.rules._goal import AnyCoin, Goal


class PracticeState(State):
    def goal(self) -> Goal:
        return AnyCoin()


class PracticeRules(Rules):
    name = "PRACTICE"
    free_set_up = True

    def blank(self, seats: tuple[Seat, ...]) -> State:
        return PracticeState(rules=self, seats=seats)

    def baseline(self, physics: Physics) -> list[Stretch]:
        return [(-BASE_CIRCLE, BASE_CIRCLE)]


PRACTICE = PracticeRules()
