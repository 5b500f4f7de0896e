"""The things to drag. Each asks the real engine, and draws its answer."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from carrom import aim
from carrom._bot.pots import mirrored
from carrom._engine.simulate import simulate
from carrom._engine.stroke import Stroke, paths_of
from carrom._equipment.board import BASELINE, HALF_WIDTH, contact_distance, offset_limit
from carrom._equipment.physics import STANDARD
from carrom._equipment.pieces import Piece
from carrom._equipment.shot import Shot
from carrom._geometry import bearing, pair, polar
from carrom._pictures.shapes import Circle, Label, Line, Shape, arc, arrow
from carrom._position.position import Position
from carrom._position.room import nearest_free
from carrom._ui.turns.guide import COIN_INK, HALO, INK, WARNING
from carrom._values import Point
from carrom.lessons._diagram import Diagram, Drawing, Slider

_RADIUS = STANDARD.striker_diameter / 2
_REACH = contact_distance(STANDARD)
_LIMIT = HALF_WIDTH - _RADIUS


def _on_baseline(spot: Point, limit: float = offset_limit(STANDARD)) -> Point:
    return min(max(spot[0], -limit), limit), -BASELINE


def _ahead(spot: Point) -> Point:
    """The nearest place for a coin that is clear of the baseline."""
    inside = min(max(spot[0], -0.354), 0.354), min(max(spot[1], _REACH + 0.005 - BASELINE), 0.354)
    return nearest_free(inside, np.empty((0, 2)), STANDARD)


def _ghost(centre: Point, ink: str = INK) -> Shape:
    return Circle(centre, _RADIUS, "#ffffff66", ink, 0.0018)


def _angle(corner: Point, start: float, end: float, radius: float) -> list[Shape]:
    sweep = (end - start + 180) % 360 - 180
    label = Label(
        polar(corner, radius + 0.04, start + sweep / 2), f"{abs(sweep):.0f}°", INK, 0.026, HALO
    )
    return [Line(arc(corner, radius, start, start + sweep), INK, 0.0018), label]


def drag_ghost() -> Diagram:
    """Drag the striker and the coin, and watch the ghost spot and the cut angle."""
    pocket = pair(aim.pockets()[2])

    def draw(spots: Sequence[Point], values: Mapping[str, float]) -> Drawing:
        striker, coin = _on_baseline(spots[0]), _ahead(spots[1])
        ghost, cut = pair(aim.ghost_spot(coin, pocket)), aim.cut_angle(striker, coin, pocket)
        heading = bearing(striker, ghost)
        shapes: list[Shape] = [
            Line([ghost, pocket], COIN_INK, 0.002, dash=0.007),
            Line([striker, polar(ghost, 0.13, heading)], INK, 0.002, dash=0.007),
            _ghost(ghost),
            *_angle(ghost, heading, bearing(coin, pocket), 0.1),
        ]
        shot = Shot(striker[0], heading + values["error"], STANDARD.max_speed)
        contact = aim.first_contact(Position([coin]), shot)
        if cut >= 90:
            verdict = "Impossible: the striker would have to pass through the coin."
        elif max(map(abs, ghost)) > _LIMIT:
            verdict = "Impossible: the ghost spot is inside the cushion."
        elif contact.kind != "hit":
            verdict = "With this error, the striker misses the coin."
        else:
            leaves = bearing((contact.x, contact.y), coin)
            events = simulate(Position([coin]), shot).events
            ends = next(event for event in events if event.disc == 1)
            shapes += arrow(
                coin, (ends.x, ends.y), COIN_INK if ends.kind == "pocket" else WARNING, 0.003
            )
            off = abs((leaves - bearing(coin, pocket) + 180) % 360 - 180)
            fate = "drops" if ends.kind == "pocket" else "misses"
            verdict = f"The coin leaves {off:.1f}° off its line, and {fate}."
        detail = f"The striker runs {math.dist(striker, ghost) * 100:.0f} cm. {verdict}"
        return Drawing(
            [Piece("striker", striker), Piece("white", coin)],
            shapes,
            f"Cut angle {cut:.0f}°",
            detail,
        )

    return Diagram(
        [(0.1, 0), (0.05, 0.12)], {"error": Slider("Aim error (°)", 0, -3, 3, 0.1)}, draw
    )


def drag_collision() -> Diagram:
    """Slide the striker from a full hit to a thin one, and watch how the two discs part."""
    coin = (0.0, -0.06)

    def draw(spots: Sequence[Point], values: Mapping[str, float]) -> Drawing:
        striker = _on_baseline(spots[0], _REACH - 1e-4)
        physics = STANDARD.replace(
            coin_restitution=values["e"], striker_mass=values["ratio"] * STANDARD.coin_mass
        )
        stroke = simulate(Position([coin]), Shot(striker[0], 90, 2), physics)
        hit = stroke.events[0]
        arriving, ghost = 2 - physics.deceleration * hit.time, (hit.x, hit.y)
        shapes: list[Shape] = [Line([striker, ghost], INK, 0.002, dash=0.007), _ghost(ghost)]
        speeds, headings = [], []
        leaving = map(pair, stroke.velocities(hit.time))
        for velocity, start, ink in zip(leaving, (ghost, coin), (INK, COIN_INK), strict=True):
            speeds.append(math.hypot(*velocity) / arriving)
            headings.append(bearing((0, 0), velocity))
            shapes += arrow(start, polar(start, 0.24 * speeds[-1], headings[-1]), ink, 0.004, 0.018)
        parting = abs((headings[0] - headings[1] + 180) % 360 - 180)
        kept = speeds[0] ** 2 + speeds[1] ** 2 / values["ratio"]
        return Drawing(
            [Piece("striker", striker), Piece("white", coin)],
            shapes,
            "The striker stops dead" if speeds[0] < 0.005 else f"They part at {parting:.0f}°",
            f"The coin leaves at {speeds[1]:.0%} of the striker’s speed, and the striker keeps "
            f"{speeds[0]:.0%}. {kept:.0%} of the kinetic energy is left.",
        )

    sliders = {
        "ratio": Slider("Striker ÷ coin mass", 2.7, 0.2, 6, 0.1),
        "e": Slider("Restitution", STANDARD.coin_restitution, 0, 1, 0.05),
    }
    return Diagram([(0.02, 0)], sliders, draw)


def drag_rebound() -> Diagram:
    """Drag the striker and its target, and compare the mirror trick with the true rebound."""

    def draw(spots: Sequence[Point], values: Mapping[str, float]) -> Drawing:
        striker, (x, y) = _on_baseline(spots[0]), _ahead(spots[1])
        target = min(x, 0.28), min(y, 0.3)
        physics = STANDARD.replace(cushion_restitution=values["e"])
        shapes: list[Shape] = []
        shots = []
        for bounce, ink, dash in ((1.0, WARNING, 0.008), (values["e"], COIN_INK, 0.0)):
            image, _ = mirrored(
                np.array(complex(*striker)), np.array(complex(*target)), 1, _LIMIT, bounce
            )
            shots.append(aim.aim_at((image.real, image.imag), striker[0], STANDARD.max_speed))
            shapes.append(
                Line(_first_legs(simulate(Position(), shots[-1], physics)), ink, 0.003, dash)
            )
        return Drawing(
            [Piece("striker", striker), Piece("black", target)],
            shapes,
            f"The mirror is {shots[0].angle - shots[1].angle:.1f}° out",
            f"Red aims at the coin’s mirror image, at {shots[0].angle:.1f}°. "
            f"Green allows for the cushion, at {shots[1].angle:.1f}°.",
        )

    sliders = {"e": Slider("Cushion restitution", STANDARD.cushion_restitution, 0.3, 1, 0.05)}
    return Diagram([(0.0, 0), (0.0, 0.2)], sliders, draw)


def _first_legs(stroke: Stroke) -> list[Point]:
    return [pair(corner) for corner in paths_of(stroke)[0][:3]]


def drag_steps() -> Diagram:
    """Drag a coin across the path of a striker that moves in jumps."""
    striker = (0.0, -BASELINE)

    def draw(spots: Sequence[Point], values: Mapping[str, float]) -> Drawing:
        coin, shot = _ahead(spots[0]), Shot(0, 90, values["speed"])
        alone = simulate(Position(), shot)
        jumps = alone.at(np.arange(0, alone.events[0].time, 1 / values["rate"]))[1:, 0]
        overlaps = [math.dist(jump, coin) < _REACH for jump in jumps]
        shown = jumps[: overlaps.index(True) + 1] if any(overlaps) else jumps
        shapes = [
            _ghost(pair(jump), WARNING if hit else INK)
            for jump, hit in zip(shown, overlaps, strict=False)
        ]
        contact = aim.first_contact(Position([coin]), shot)
        if contact.kind != "hit":
            headline, detail = "A true miss", "The engine agrees: the striker passes by."
        elif not any(overlaps):
            headline, detail = (
                "It tunnels!",
                "The engine finds a hit, but no step lands on the coin.",
            )
        else:
            true, late = bearing((contact.x, contact.y), coin), bearing(pair(shown[-1]), coin)
            shapes += arrow(coin, polar(coin, 0.12, true), COIN_INK, 0.003)
            shapes += arrow(coin, polar(coin, 0.12, late), WARNING, 0.003)
            error = abs((late - true + 180) % 360 - 180)
            headline, detail = (
                f"{error:.0f}° wrong",
                "Stepping sees the hit late (red). Green is exact.",
            )
        return Drawing([Piece("white", coin), Piece("striker", striker)], shapes, headline, detail)

    sliders = {
        "rate": Slider("Steps a second", 60, 30, 480, 10),
        "speed": Slider("Speed (m/s)", 5, 1, 5, 0.1),
    }
    return Diagram([(0.025, 0.12)], sliders, draw)
