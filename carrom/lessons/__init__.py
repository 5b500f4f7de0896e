"""What the lessons use: things to drag, the physics lab, the umpire, matches and the checker."""

from carrom.lessons._check import check
from carrom.lessons._diagrams import drag_collision, drag_ghost, drag_rebound, drag_steps
from carrom.lessons._lab import PRESETS, compare, physics_lab
from carrom.lessons._match import match
from carrom.lessons._umpire import umpire

__all__ = [
    "PRESETS",
    "check",
    "compare",
    "drag_collision",
    "drag_ghost",
    "drag_rebound",
    "drag_steps",
    "match",
    "physics_lab",
    "umpire",
]
