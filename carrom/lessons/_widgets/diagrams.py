"""The things to drag. Each asks the real engine, and draws its answer."""

import math
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from carrom import aim
from carrom._bot.pots import mirrored
from carrom._engine.simulate import events_as_needed, simulate
from carrom._equipment.board import BASELINE, HALF_WIDTH, contact_distance, offset_limit
from carrom._equipment.physics import STANDARD
from carrom._equipment.shot import Shot
from carrom._geometry import bearing, pair, polar, turn_between
from carrom._position.position import Position
from carrom._position.space import nearest_free
from carrom._values import Floats, Point
from carrom.lessons._widgets.diagram import Diagram
from carrom.lessons._widgets.sketch import Sketch

RADIUS = STANDARD.striker_diameter / 2
REACH = contact_distance(STANDARD)
MIRROR = HALF_WIDTH - RADIUS  # where the striker's centre turns
_COIN_LIMIT = HALF_WIDTH - STANDARD.coin_diameter / 2


def _on_baseline(spot: Floats, limit: float = offset_limit(STANDARD)) -> Point:
    return float(np.clip(spot[0], -limit, limit)), -BASELINE


def _clear_of(striker: Point, spot: Floats) -> Point:
    """The nearest place for a coin that is on the board, and off the striker and the pockets."""
    wanted = pair(np.clip(spot, -_COIN_LIMIT, _COIN_LIMIT))
    clear = nearest_free(wanted, np.empty((0, 2)), STANDARD)
    if math.dist(clear, striker) < REACH + 0.002:
        return polar(striker, REACH + 0.002, bearing(striker, clear))
    return clear


def _apart(one: float, other: float) -> float:
    return abs(turn_between(other, one))


def drag_ghost(*, coin: ArrayLike = (0.05, 0.12), offset: float = 0.1, error: float = 0) -> Diagram:
    """Drag the striker and the coin, and watch the ghost spot and the cut angle."""
    points = {"striker": aim.striker_spot(offset), "coin": coin}
    return Diagram(
        _draw_ghost, points=points, sliders={"error": ("Aim error (°)", error, -3, 3, 0.1)}
    )


def _draw_ghost(sketch: Sketch, striker: Floats, coin: Floats, error: float) -> None:
    start, pocket = _on_baseline(striker), pair(aim.pockets()[2])
    white = _clear_of(start, coin)
    ghost, cut = pair(aim.ghost_spot(white, pocket)), aim.cut_angle(start, white, pocket)
    heading = bearing(start, ghost)
    onward = polar(ghost, 0.13, heading)
    sketch.piece("striker", start, "striker")
    sketch.piece("white", white, "coin")
    sketch.line(ghost, pocket, colour="green", dashed=True)
    sketch.line(start, onward, dashed=True)
    sketch.circle(ghost, RADIUS)
    sketch.angle(ghost, onward, pocket)
    sketch.label(ghost, "ghost spot")

    shot = Shot(start[0], heading + error, STANDARD.max_speed)
    events = events_as_needed(Position([white]), shot, STANDARD)
    contact = next(events)
    if cut >= 90:
        verdict = "Impossible: the striker would have to pass through the coin."
    elif max(map(abs, ghost)) > MIRROR:
        verdict = "Impossible: the ghost spot is inside the cushion."
    elif contact.kind != "hit":
        verdict = "With this error, the striker misses the coin."
    else:
        end = next(event for event in events if event.disc == 1)
        drops = end.kind == "pocket"
        sketch.arrow(white, (end.x, end.y), "coin’s path", "green" if drops else "red")
        off = _apart(bearing((contact.x, contact.y), white), bearing(white, pocket))
        verdict = f"The coin leaves {off:.1f}° off its line, and {'drops' if drops else 'misses'}."
    run = f"The striker runs {math.dist(start, ghost) * 100:.0f} cm."
    sketch.caption(f"Cut angle {cut:.0f}°", f"{run} {verdict}")


def drag_collision(
    *, offset: float = 0.02, ratio: float = 2.7, restitution: float = STANDARD.coin_restitution
) -> Diagram:
    """Slide the striker from a full hit to a thin one, and watch how the two discs part."""
    sliders = {
        "ratio": ("Striker ÷ coin mass", ratio, 0.2, 6, 0.1),
        "restitution": ("Restitution", restitution, 0, 1, 0.05),
    }
    return Diagram(_draw_collision, points={"striker": aim.striker_spot(offset)}, sliders=sliders)


def _draw_collision(sketch: Sketch, striker: Floats, ratio: float, restitution: float) -> None:
    start, coin = _on_baseline(striker, REACH - 1e-4), (0.0, -0.03)
    physics = STANDARD.replace(
        coin_restitution=restitution, striker_mass=ratio * STANDARD.coin_mass
    )
    stroke = simulate(Position([coin]), Shot(start[0], 90, 2), physics)
    hit = stroke.events[0]
    ghost = np.array([hit.x, hit.y])
    kept, given = stroke.velocities(hit.time) / (2 - physics.deceleration * hit.time)
    speeds = math.hypot(*kept), math.hypot(*given)

    sketch.piece("striker", start, "striker")
    sketch.piece("white", coin)
    sketch.circle(ghost, RADIUS)
    sketch.line(2.5 * ghost - 1.5 * np.array(coin), coin, colour="black", dashed=True)
    sketch.arrow(ghost - (0, 0.2), ghost, "striker before: u", "black")
    sketch.arrow(ghost, ghost + 0.2 * kept, f"striker after: {speeds[0]:.2f} u")
    sketch.arrow(coin, coin + 0.2 * given, f"coin after: {speeds[1]:.2f} u", "green")
    parting = _apart(bearing((0, 0), pair(kept)), bearing((0, 0), pair(given)))
    sketch.caption(
        "The striker stops dead" if speeds[0] < 0.005 else f"They part at {parting:.0f}°",
        f"The coin leaves at {speeds[1]:.0%} of the striker’s speed, and the striker keeps "
        f"{speeds[0]:.0%}. "
        f"{speeds[0] ** 2 + speeds[1] ** 2 / ratio:.0%} of the kinetic energy is left.",
    )


def drag_rebound(
    *,
    coin: ArrayLike = (0, 0.2),
    offset: float = 0,
    restitution: float = STANDARD.cushion_restitution,
) -> Diagram:
    """Drag the striker and its target, and compare the mirror trick with the true rebound."""
    points = {"striker": aim.striker_spot(offset), "coin": coin}
    sliders = {"restitution": ("Cushion restitution", restitution, 0.3, 1, 0.05)}
    return Diagram(_draw_rebound, points=points, sliders=sliders)


def _draw_rebound(sketch: Sketch, striker: Floats, coin: Floats, restitution: float) -> None:
    start = _on_baseline(striker)
    target = pair(np.clip(coin, (-0.33, REACH + 0.005 - BASELINE), (0.28, 0.3)))
    sketch.piece("striker", start, "striker")
    sketch.piece("black", target, "coin")
    physics, angles = STANDARD.replace(cushion_restitution=restitution), []
    for bounce, name, colour in (
        (1.0, "by the mirror", "red"),
        (restitution, "corrected", "green"),
    ):
        image, _ = mirrored(
            np.array(complex(*start)), np.array(complex(*target)), 1, MIRROR, bounce
        )
        shot = aim.aim_at((image.real, image.imag), start[0], STANDARD.max_speed)
        ends = islice(events_as_needed(Position(), shot, physics), 2)
        corners = np.array([start, *((end.x, end.y) for end in ends)])
        sketch.line(*corners, colour=colour, dashed=colour == "red")
        sketch.label(corners[:2].mean(axis=0), name, colour)
        angles.append(shot.angle)
    sketch.caption(
        f"The mirror is {angles[0] - angles[1]:.1f}° out",
        f"Red aims at the coin’s mirror image, at {angles[0]:.1f}°. "
        f"Green allows for the cushion, at {angles[1]:.1f}°.",
    )


def drag_steps(*, coin: ArrayLike = (0.025, 0.12), rate: float = 60, speed: float = 5) -> Diagram:
    """Drag a coin across the path of a striker that moves in jumps."""
    sliders = {
        "rate": ("Steps a second", rate, 30, 480, 10),
        "speed": ("Speed (m/s)", speed, 1, 5, 0.1),
    }
    return Diagram(_draw_steps, points={"coin": coin}, sliders=sliders)


def _draw_steps(sketch: Sketch, coin: Floats, rate: float, speed: float) -> None:
    # Near enough that even the longest step lands beyond the coin before it meets the cushion.
    white = pair(np.clip(coin, (-0.33, REACH + 0.005 - BASELINE), (0.33, 0.14)))
    shot = Shot(0, 90, speed)
    sketch.piece("white", white, "coin")
    sketch.piece("striker", (0, -BASELINE))
    alone, landed = simulate(Position(), shot), None
    for step in alone.at(np.arange(0, alone.events[0].time, 1 / rate))[1:, 0]:
        is_on_coin = math.dist(step, white) < REACH
        sketch.circle(step, RADIUS, "red" if is_on_coin else "blue")
        if is_on_coin:
            landed = pair(step)
            break

    contact = aim.first_contact(Position([white]), shot)
    if contact.kind != "hit":
        sketch.caption("A true miss", "The engine agrees: the striker passes by.")
    elif landed is None:
        sketch.caption("It tunnels!", "The engine finds a hit, but the steps jump over the coin.")
    else:
        true, late = bearing((contact.x, contact.y), white), bearing(landed, white)
        sketch.arrow(white, polar(white, 0.12, true), "exact", "green")
        sketch.arrow(white, polar(white, 0.12, late), "stepped", "red")
        sketch.caption(
            f"{_apart(late, true):.0f}° wrong", "Stepping sees the hit late (red). Green is exact."
        )
