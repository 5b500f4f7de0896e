"""The coins, the queen and the striker."""

from typing import Literal, NamedTuple

from carrom._equipment.physics import Physics
from carrom._values import Point

Kind = Literal["striker", "white", "black", "queen"]
KINDS: tuple[Kind, ...] = ("striker", "white", "black", "queen")


class Piece(NamedTuple):
    kind: Kind
    centre: Point


def radius_of(kind: Kind, physics: Physics) -> float:
    return (physics.striker_diameter if kind == "striker" else physics.coin_diameter) / 2
