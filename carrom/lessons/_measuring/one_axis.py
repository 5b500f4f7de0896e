"""What a table with one axis can say of a hit, which may have been a cut.

Along the axis, a cut at an angle φ looks like a full hit with (1 + e) cos²φ in place of 1 + e. The
coin then seems to have cos φ of its friction. No restitution is above 1, and that limits φ.
"""

import math

from carrom._equipment.physics import RANGES
from carrom._values import BadValue
from carrom.lessons._measuring.estimate import Estimate, Finding, widened
from carrom.lessons._measuring.hits import LARGEST_ERROR
from carrom.lessons._measuring.slides import Slide

_LEAST_SEEN = 0.2  # a restitution. A cut that gives less may turn the striker far from the axis too


def allow_for_a_cut(
    found: dict[str, Finding], seen: Estimate | None, slides: list[Slide], notes: list[str]
) -> None:
    """Widens the errors in `found`, so that two of them cover the thinnest cut.

    `seen` is the restitution that the hit seems to have. With none, nothing limits the cut.
    """
    notes.append("There is one axis, so all the motion is taken to be along it.")
    is_a_board = found["friction"].estimate.value > RANGES["friction"].low  # and no air track
    may_hit = len(slides) > 2 and len({it.disc for it in slides if not it.rests}) == 2
    if is_a_board and may_hit and (seen is None or seen.value < _LEAST_SEEN):
        raise BadValue(
            "one axis does not show a head-on hit here, so the discs may have left it. Give x "
            "and y, or only the rows before they meet"
        )
    if seen is None or "restitution" not in found:
        return
    lost = min(max(1 - seen.value, 0), 1)
    slowed = 1 / math.sqrt(1 - lost / 2) - 1  # as a share, which bends the speeds at the hit too
    for name, (it, shared) in found.items():
        error = (lost if name == "restitution" else slowed * abs(it.value)) / 2
        found[name] = Finding(widened(it, error), math.hypot(shared, error))
    notes.append(
        f"If the hit was head on, its restitution is {seen}. One axis cannot show that it was, so "
        "give x and y."
    )
    if lost / 2 > LARGEST_ERROR and is_a_board:
        del found["restitution"]
