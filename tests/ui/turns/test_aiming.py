import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from carrom import Physics
from carrom._equipment.power import power_of, speed_of
from carrom._geometry import polar
from carrom._ui.turns.aiming import Aim, AimGesture
from carrom._ui.turns.view import InputSpec, Viewport

Y = -0.2526
PHONE = Viewport(0.82 / 348, -0.424, -0.424, 0.424, 0.424)  # the window ends 6 px past the board
FREE = [(-0.18, 0.05), (0.12, 0.18)]


def gesture(*points, screen=PHONE, side=0):
    aiming = AimGesture(InputSpec(free=FREE, radius=0.02, side=side))
    aiming.press(points[0], screen)
    for point in points[1:]:
        aiming.drag(point)
    return aiming, aiming.release(points[-1])


@pytest.mark.parametrize(
    ("points", "offset"),
    [
        ([(0.01, Y), (-0.09, Y)], -0.1),  # by the striker, keeping the grasp
        ([(-0.15, Y)], -0.15),
        ([(-0.15, Y + 21 * PHONE.pixel)], -0.15),  # the target is 44 px tall
        ([(-0.15, Y), (-0.03, Y), (-0.1, 0.2)], -0.1),  # once sliding, the finger may stray
        ([(-0.15, Y - 40 * PHONE.pixel), (-0.05, Y - 40 * PHONE.pixel)], -0.05),  # a near miss
        ([(-0.1, Y), (-0.5, Y)], -0.18),
        ([(-0.1, Y), (0.07, Y)], 0.05),  # never over a coin
    ],
)
def test_placing(points, offset):
    aiming, deed = gesture(*points)
    assert (deed, aiming.aim.offset, aiming.aim.taken) == ("placed", approx(offset), False)


@pytest.mark.parametrize("start", [(0.1, 0.1), (0, Y)], ids=["anywhere", "from the striker"])
def test_a_pull_aims_the_other_way(start):
    aiming, deed = gesture(start, (start[0] - 0.08, start[1] - 0.08))
    assert (deed, aiming.aim.angle, aiming.aim.offset) == ("aimed", approx(45), 0)


@pytest.mark.parametrize("start", [(0, Y), (-0.1, Y), (0.07, Y + 0.02)], ids=str)
@pytest.mark.parametrize("angle", [30, 60, 90, 120, 150])
def test_a_pull_back_from_the_striker_or_beside_it_aims_and_slides_nothing(start, angle):
    wobble = (start[0] + 12 * PHONE.pixel, start[1])
    aiming, deed = gesture(start, wobble, polar(start, 0.12, angle + 180))
    assert (deed, aiming.aim.angle, aiming.aim.offset) == ("aimed", approx(angle), 0)


@pytest.mark.parametrize(
    "points", [[(0.1, 0.1)], [(0, Y)], [(0.1, 0.1), (0.1, -0.1), (0.105, 0.1)]], ids=str
)
def test_a_tap_or_a_pull_brought_back_does_nothing(points):
    aiming, deed = gesture(*points)
    assert (deed, aiming.aim.taken) == (None, False)


def test_a_longer_pull_hits_harder():
    powers = [gesture((0, 0.2), (0, 0.2 - pull))[0].aim.power for pull in (0.03, 0.1, 0.2, 0.5)]
    assert powers == sorted(set(powers))
    assert (powers[0], powers[-1]) == (approx(0, abs=0.05), 1)


@given(st.floats(-0.37, 0.37), st.floats(-0.37, 0.37), st.floats(0, 2 * math.pi))
def test_full_power_is_within_the_window_from_anywhere(x, y, turn):
    way = math.cos(turn), math.sin(turn)
    room = min(
        (0.416 - p * math.copysign(1, w)) / abs(w) for p, w in zip((x, y), way, strict=True) if w
    )
    aiming, deed = gesture((x, y), (x + way[0] * room, y + way[1] * room))
    slides = abs(y - Y) <= 48 * PHONE.pixel and abs(way[1]) < 0.4 * abs(way[0])
    slides &= abs(x) <= 0.235 + 22 * PHONE.pixel
    assert (deed, aiming.aim.power) == (("placed", 0.5) if slides else ("aimed", 1))


@pytest.mark.parametrize(
    ("side", "key"), [(0, "ArrowRight"), (1, "ArrowUp"), (2, "ArrowLeft"), (3, "ArrowDown")]
)
def test_arrows_follow_the_screen_and_hop_over_coins(side, key):
    aiming = AimGesture(InputSpec(free=FREE, side=side, offset=0.035))
    offsets = [aiming.key(key, fine) and aiming.aim.offset for fine in (True, False, False, False)]
    assert offsets == approx([0.036, 0.046, 0.05, 0.12])


def test_keys_aim_by_a_tenth_of_a_degree():
    aiming = AimGesture(InputSpec(free=FREE))
    for key, fine in [("A", True), ("e", False), ("ArrowUp", False)]:
        aiming.key(key, fine)
    assert (aiming.aim.angle, aiming.aim.power) == approx((75.1, 0.55))


def test_half_of_the_pull_is_for_soft_shots():
    assert speed_of(0.5, Physics()) < 1.5
    assert speed_of(1, Physics()) == 5
    assert power_of(speed_of(0.3, Physics()), Physics()) == approx(0.3)


def aimed(angle=90, power=0.5):
    aiming = AimGesture(InputSpec(free=FREE, radius=0.02, refines=True))
    aiming.aim = Aim(0, angle, power, taken=True)
    return aiming


def dragged(aiming, start, right, up):
    aiming.press(start, PHONE)
    return aiming.release((start[0] + right * PHONE.pixel, start[1] + up * PHONE.pixel))


@pytest.mark.parametrize("angle", [20, 90, 135, 270])
@pytest.mark.parametrize("pixels", [-30, 2, 30])
def test_a_small_drag_refines_the_aim_or_the_power_as_the_pull_s_end_would(angle, pixels):
    turned, pushed = aimed(angle), aimed(angle)
    assert dragged(turned, (0.1, 0.1), *polar((0, 0), pixels, angle - 90)) == "refined"
    assert (turned.aim.angle, turned.aim.power) == approx((angle + 0.15 * pixels, 0.5))
    dragged(pushed, (0.1, 0.1), *polar((0, 0), pixels, angle + 180))
    assert (pushed.aim.angle, pushed.aim.power) == approx((angle, 0.5 + pixels / 130))


def test_with_an_aim_the_baseline_still_places_and_a_tap_on_the_striker_puts_it_down():
    aiming = aimed()
    assert dragged(aiming, (0, Y), -20, 0) == "placed"
    dragged(aiming, (0.2, 0.2), 0, 0)
    assert (aiming.aim.angle, aiming.aim.taken) == (90, True)
    dragged(aiming, (aiming.aim.offset, Y), 0, 0)
    assert not aiming.aim.taken


def test_a_pull_that_turns_near_the_window_s_edge_keeps_its_power():
    start = (0.3, 0.1)
    powers = [
        gesture(start, *(polar(start, 0.1, angle) for angle in angles))[0].aim.power
        for angles in ([310], [310, 315], [315])
    ]
    assert powers[0] == powers[1] != powers[2]


@pytest.mark.parametrize("above", [0, 15, -15, 40])
@pytest.mark.parametrize("pixels", [12, 25, -39])
def test_with_an_aim_standing_a_short_drag_near_the_baseline_leaves_the_striker(above, pixels):
    aiming = AimGesture(InputSpec(free=FREE, radius=0.02, refines=True))
    aiming.nudge()
    start = (-0.12, Y + above * PHONE.pixel)
    aiming.press(start, PHONE)
    deed = aiming.release((start[0] + pixels * PHONE.pixel, start[1]))
    assert (deed, aiming.aim.offset, aiming.aim.angle) == ("refined", 0, approx(90 + 0.15 * pixels))
