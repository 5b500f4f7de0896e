"""A page's widget is the notebook's, or else the teacher is told."""

import pytest

from carrom import Physics
from carrom._course.course import load_course
from carrom.lessons._in_a_page import LiveCode
from tests.teacher import code, text, write

SET_UP = """%matplotlib inline
import matplotlib.pyplot as plt, numpy as np, pandas as pd
from IPython.display import display
from carrom import *
from carrom.lessons import *
plt.rcParams["figure.dpi"] = 50
x, far, game = 1, [1], Game(position=Position([(0.3, 0.3)], [(0, 0.1)], (0.1, 0)), seed=1)
def draw(sketch, s):
    sketch.caption(f"x is {x}" if s < 0.5 else f"far is {far}")
sliders = {"s": ("s", 0, 0, 1)}"""
DIAGRAM = "Diagram(draw, sliders=sliders)"
LESSONS = {
    "alone": ["slow = 1", "## Next", f"{DIAGRAM}"],
    "added": [
        "x += 1",
        "## Next",
        "fig, ax = plt.subplots(1, 2); ax[0].plot([1]); x *= 5",
        DIAGRAM,
    ],
    "unseen": ["far.append(2)", "pd.DataFrame({})", DIAGRAM],
    "shot": ["game.shoot(Shot(0, 270, 0.35))", "play(game=game)"],
    "shown": [
        f"a, b = {DIAGRAM}, physics_lab()",
        "display(b, a)",
        "b.physics = Physics(friction=0.2)",
    ],
    "random": ["np.random.rand();", "x = np.random.randint(10**6); print(x)", DIAGRAM],
    "new game": ["%reset -f", "from carrom import *", "game = Game()", "play(game=game)"],
    "unseeded": ["x = np.random.default_rng().random()", DIAGRAM],
    "needs more": ["x = int(pd.Series([7]).sum())", DIAGRAM, "drag_steps()", "## Next", "x = 1"],
    "a file": ["x = len(open('a file.ipynb').read())", DIAGRAM],
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lessons")
    for name, cells in LESSONS.items():
        cells = [(text if it.startswith("## ") else code)(it) for it in cells]
        write(folder / f"{name}.ipynb", code(SET_UP), *cells)
    return load_course(folder)


@pytest.fixture
def widgets(course):
    made = []

    def of(name):
        lesson = course.lessons[name]
        live = LiveCode(lesson.live_code)
        made.extend(live.widget(it.made_in, it.number) for it in lesson.live_parts)
        live.finish()
        return made

    yield of
    for widget in made:
        widget.close()


def test_a_part_that_needs_only_the_set_up_runs_no_other_cell(course):
    assert [place for place, _ in course.lessons["alone"].live_code] == [0, 2]


def test_what_earlier_cells_changed_is_not_lost(widgets):
    assert widgets("added")[0]._drawing.headline == "x is 10"
    assert len(widgets("shot")[1].game.history) == 1


def test_nor_is_a_change_that_shows_only_once_a_slider_moves(widgets):
    (diagram,) = widgets("unseen")
    diagram._values["s"] = 1
    assert diagram._sketch().headline == "far is [1, 2]"


def test_widgets_come_in_the_order_shown_with_what_a_later_cell_did_to_them(widgets):
    lab, diagram = widgets("shown")
    assert (lab.physics, diagram._drawing.headline) == (Physics(friction=0.2), "x is 1")


def test_chance_falls_as_it_did_in_the_notebook_or_else_does_not_show(widgets, course):
    printed = next(it.html for it in course.lessons["random"].blocks if it.kind == "Text")
    assert widgets("random")[0]._drawing.headline == f"x is {printed.striptags()}"
    assert widgets("new game")[1].game.history == ()


def test_a_part_that_a_page_cannot_make_is_named_and_is_a_picture(course):
    first, second, third = course.problems
    assert (third.notebook, "seed" in third.cause) == ("unseeded.ipynb", True)
    assert (first.notebook, second.notebook) == ("a file.ipynb", "needs more.ipynb")
    assert first.cell == second.cell == f"cell 3 ({DIAGRAM})"
    assert "FileNotFoundError" in first.cause
    assert "has no pandas" in second.cause
    lesson = course.lessons["needs more"]
    assert len(lesson.live_parts) == 1
    assert sum("<img" in getattr(it, "html", "") for it in lesson.blocks) == 1
