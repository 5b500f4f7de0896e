"""The small values: what they refuse, and how they show themselves."""

import copy
import pickle
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest

import carrom
from carrom import (
    Bot,
    Game,
    IllegalShot,
    Physics,
    Position,
    Seat,
    Shot,
    Team,
    aim,
    play,
    rules,
    simulate,
    simulate_many,
)
from carrom._pictures.shapes import Label
from carrom._pictures.svg import board_svg
from carrom.rules import CASUAL, Pocketed, Side, Situation

AHEAD = Shot(0, 90, 1)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Physics(friction=0), "friction must be a number from 0.01 to 1, not 0"),
        (lambda: Physics(gravity=float("nan")), "gravity must be a number from 0.5 to 30 m/s²"),
        (lambda: Physics(max_speed="5"), "max_speed must be a number"),
        (lambda: Physics(coin_restitution=True), "coin_restitution must be a number"),
        (lambda: Physics(friction=0.01, gravity=1.62), "friction × gravity must be at least"),
        (lambda: Physics(striker_mass=0.4), "0.2 to 20 times"),
        (lambda: Physics(coin_diameter=0.05), "at most pocket_diameter"),
        (lambda: Physics().replace(frction=0.1), "one of 'friction'"),
        (lambda: Position(white=(0.1, 0.2)), r"white must be a list of \(x, y\) rows"),
        (lambda: Position(black=[(0, 0), (1,)]), "black must be a list"),
        (lambda: Position(queen=(0, np.inf)), "queen must hold only finite"),
        (lambda: Position.rack(seed=-1), "seed must be a whole number"),
        (lambda: simulate(Position(white=[(0, 0), (0.01, 0)]), AHEAD), "overlaps the white coin"),
        (lambda: simulate(Position(white=[(10, 20)]), AHEAD), "off the board"),
        (lambda: simulate(Position(queen=(0.35, 0.35)), AHEAD), "the queen .* over a pocket"),
        (lambda: simulate(Position(white=np.zeros((10**5, 2))), AHEAD), "at most 100 coins"),
        (lambda: simulate(Position(), AHEAD, seat="north"), "seat must be a Seat"),
        (lambda: simulate(Position(), AHEAD).at(-1), "time must be 0 s or more"),
        (lambda: simulate_many(Position(), [0, 90, 1]), "offset, angle, speed"),
        (lambda: aim.ghost_spot((0, 0), (0, 0)), "same point"),
        (lambda: Bot("best"), "level must be one of 'easy'"),
        (lambda: Game(seats=3), "seats must be one of 2, 4"),
        (lambda: Game(rules="casual"), "rules must come from carrom.rules"),
        (lambda: Game(position=Position(queen=(0, 0))), "1 to 9 white coins"),
        (lambda: Game(position=Position([(0, 0)], [(0.1, 0)])), "covered_by"),
        (lambda: Side(coins=10), "coins must be a whole number from 0 to 9"),
        (lambda: Situation(queen="mine"), "queen must be one of 'on_board'"),
        (lambda: CASUAL.judge(Situation(shooter=Side(coins=1)), Pocketed(own=2)), "has only 1"),
        (lambda: CASUAL.judge(Situation(queen="pending"), Pocketed(queen=True)), "off the board"),
        (lambda: play(opponent="grandmaster"), "opponent must be one of 'easy'"),
        (lambda: play(guide="long"), "guide must be one of 'full'"),
    ],
)
def test_bad_values_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Shot(0, np.nan, 1), "angle must be a finite number"),
        (lambda: Shot(0, 90, 0), "speed must be above 0"),
        (lambda: simulate(Position(), Shot(0, 90, 5.1)), "at most 5 m/s, not 5.1"),
        (lambda: simulate(Position(), Shot(0.22, 90, 1)), "from -0.2191 to 0.2191"),
        (lambda: simulate(Position(white=[(0, -0.25)]), AHEAD), "overlap a coin"),
        (lambda: simulate_many(Position(), [[0, 90, 1], [0, 90, -1]]), "shot 1: speed"),
        (lambda: Game().check(Shot(0.1826, 90, 1)), "from -0.18255 to 0.18255"),
        (lambda: Game().shoot((0, 90, 1)), "must be a Shot"),
    ],
)
def test_illegal_shots_are_named(call, message):
    with pytest.raises(IllegalShot, match=message):
        call()


def test_assigning_a_constant_shows_the_way():
    with pytest.raises(AttributeError, match=r"physics\.replace\(friction=0\.05\)"):
        Physics().friction = 0.05


@pytest.mark.parametrize(
    "value",
    [
        Physics(friction=np.float32(0.25)),
        Position.rack(1),
        Position(),
        Shot(np.float64(0.1), 90, 2),
        Seat.EAST,
        Team.SECOND,
        Bot("hard", seed=3),
        CASUAL,
        CASUAL.replace(target=29),
        CASUAL.judge(Situation(queen="pending", shooter=Side(coins=1)), Pocketed(own=1)),
    ],
    ids=lambda value: type(value).__name__,
)
def test_values_paste_back_copy_and_hash(value):
    for twin in (eval(repr(value), vars(carrom) | vars(rules)), pickle.loads(pickle.dumps(value))):
        assert twin == value
        assert hash(twin) == hash(value)


def test_arrays_are_read_only_and_not_shared_with_the_caller():
    given = np.zeros((1, 2))
    position = Position(white=given)
    given[0] = 0.1
    assert position.white.tolist() == [[0, 0]]
    arrays = [copy.deepcopy(position).white, simulate(position, AHEAD).pocketed]
    assert not any(a.flags.writeable for a in [*arrays, simulate_many(position, [[0, 90, 1]]).rest])


def test_the_rack_is_the_icf_rack():
    rack = Position.rack(5)
    rings = [sorted(np.hypot(*coins.T) / 0.032) for coins in (rack.white, rack.black)]
    assert rings[0] == pytest.approx([1] * 3 + [2] * 6, abs=0.01)
    assert rings[1] == pytest.approx([1] * 3 + [3**0.5] * 6, abs=0.01)
    assert rack == Position.rack(5) != Position.rack(6)


def test_ghost_spot_and_cut_angle():
    assert aim.ghost_spot((0, 0), (0.3, 0)) == pytest.approx([-0.03655, 0])
    assert aim.cut_angle((-0.3, 0), (0, 0), (0.3, 0)) == pytest.approx(0)
    assert aim.cut_angle((-0.13655, -0.1), (0, 0), (0.3, 0)) == pytest.approx(45)
    assert aim.aim_at((0, 0), 0, 1, Seat.WEST) == Shot(0, 90, 1)


def test_pictures_are_svg_and_text_stays_text():
    for thing in (Position.rack(1), simulate(Position.rack(1), AHEAD), Game()):
        assert len(ElementTree.fromstring(thing._repr_svg_())) > 40
    picture = ElementTree.fromstring(board_svg([Label((0, 0), "<b>&", "red")], Physics(), '"'))
    assert picture[-1].text == "<b>&"


def test_importing_carrom_loads_no_widget_library():
    code = "import sys, carrom; print([m for m in sys.modules if 'widget' in m or 'canvas' in m])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_in_a_notebook_a_bad_constant_shows_the_student_s_line_and_the_reason():
    with pytest.raises(ValueError, match="friction") as caught:
        Physics().replace(friction=0)
    line, reason = caught.value._render_traceback_()
    assert line.endswith("Physics().replace(friction=0)")
    assert reason.startswith("ValueError: friction must be")
