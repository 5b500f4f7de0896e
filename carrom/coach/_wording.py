"""Chooses the words for a shot and for a stroke, in the shooter's own left and right."""

from collections import Counter

import numpy as np

from carrom._engine.motion import Event
from carrom._engine.stroke import Stroke, discs_of, first_hit
from carrom._equipment.physics import Physics
from carrom._equipment.power import power_of
from carrom._equipment.seat import to_seat
from carrom._equipment.shot import Shot
from carrom._text import say, sentences


def controls(shot: Shot, physics: Physics) -> dict[str, str]:
    """The blanks `place`, `aim` and `power`: a shot in the units that the page's controls use."""
    centimetres = round(shot.offset * 100, 1)
    degrees = round((shot.angle + 90) % 360 - 180, 1)
    place = say(f"shot.place_{'left' if centimetres < 0 else 'right'}", cm=abs(centimetres))
    aim = say(f"shot.aim_{'left' if degrees > 0 else 'right'}", degrees=abs(degrees))
    return {"place": place, "aim": aim, "power": f"{power_of(shot.speed, physics):.0%}"}


def story(stroke: Stroke) -> str:
    """What the striker hits, and what drops."""
    if (hit := first_hit(stroke)) is None:
        return sentences([say("story.touches_nothing"), *drops(stroke)])
    how = "hits" if hit is stroke.events[0] else "rebounds"
    opening = say(f"story.{how}.{discs_of(stroke)[hit.other or 0]}")
    return sentences([opening, *(drops(stroke) or [say("story.nothing_drops")])])


def drops(stroke: Stroke) -> list[str]:
    def corner(event: Event) -> str:
        x, y = to_seat(np.array([event.x, event.y]), stroke.seat)
        return say(f"story.{'far' if y > 0 else 'near'}_{'right' if x > 0 else 'left'}")

    discs = discs_of(stroke)
    fell = Counter((discs[e.disc], corner(e)) for e in stroke.events if e.kind == "pocket")
    return [say(f"story.drops.{kind}", count=n, pocket=at) for (kind, at), n in fell.items()]


def odds(chance: float, key: str = "coach.odds") -> str:
    percent = min(round(chance * 20) * 5, 95)  # no number of tries shows that it never misses
    return say(key, percent=percent) if percent else ""
