"""What a table with one axis can say of a hit, which may have been a cut.

Along the axis, a cut at an angle φ looks like a full hit with (1 + e) cos²φ in place of 1 + e. The
coin then seems to have cos φ of its friction. No restitution is above 1, and that limits φ.
"""

import math

from carrom._equipment.physics import RANGES
from carrom.lessons._measuring.estimate import Finding, widened
from carrom.lessons._measuring.hits import LARGEST_ERROR


def allow_for_a_cut(found: dict[str, Finding], notes: list[str]) -> None:
    """Widens the errors in `found`, so that two of them cover the thinnest cut."""
    notes.append("There is one axis, so all the motion is taken to be along it.")
    if "restitution" not in found:
        return
    seen = found["restitution"].estimate
    lost = min(max(1 - seen.value, 0), 1)
    slowed = 1 / math.sqrt(1 - lost / 2) - 1  # as a share, which bends the speeds at the hit too
    for name, (it, shared) in found.items():
        error = (lost if name == "restitution" else slowed * abs(it.value)) / 2
        found[name] = Finding(widened(it, error), math.hypot(shared, error))
    notes.append(
        f"If the hit was head on, its restitution is {seen}. One axis cannot show that it was, so "
        "give x and y."
    )
    is_a_board = found["friction"].estimate.value > RANGES["friction"].low  # and no air track
    if lost / 2 > LARGEST_ERROR and is_a_board:
        del found["restitution"]
