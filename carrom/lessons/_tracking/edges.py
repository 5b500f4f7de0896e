"""Checks the marked corners against the picture, as a wrong scale shows in no fit."""

import numpy as np

from carrom._values import Floats
from carrom.lessons._tracking.images import Picture, dot, mapped, sampled

_OUTWARD = np.arange(-0.2, 0.1, 0.004)  # from a marked edge, in sides of the board
_ALONG = np.linspace(-0.25, 0.25, 21)[:, None]  # clear of the pockets
_THICK = 6  # steps outward: a frame is thicker than any line on the board
_UNLIKE = 0.3  # a frame's change of colour, as a share of the wood's
_DARKEST = 200  # on a dark table, noise would pass for such a change
_ALLOWED = 0.03


def misplaced(frame: Picture, view: Floats) -> float:
    """How much larger the playing surface looks than it was marked, as a share.

    It is 0 if that is slight, or if the frame cannot be made out. The `view` is from the board.
    """
    offsets = []
    for way in (1, 1j, -1, -1j):
        colours, is_seen = sampled(frame, mapped(view, way * (0.5 + _OUTWARD + 1j * _ALONG)))
        profile = np.median(colours, axis=0)
        wood = np.median(profile[:15], axis=0)
        least = _UNLIKE * max(float(np.linalg.norm(wood)), _DARKEST)
        is_frame = dot(profile - wood, profile - wood) > least**2
        is_frame &= is_seen.mean(axis=0) > 0.5
        begins = np.convolve(is_frame, np.ones(_THICK), "valid") == _THICK
        if begins.any():
            offsets.append(_OUTWARD[begins.argmax()])
    larger = 2 * float(np.median(offsets)) if len(offsets) > 2 else 0
    return round(larger, 3) if abs(larger) > _ALLOWED else 0
