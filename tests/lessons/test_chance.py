import pytest

from carrom.lessons._chance import fix_chance
from carrom.lessons._in_a_page import LiveCode


@pytest.mark.parametrize(
    ("imports", "draw"),
    [
        ("import random", "random.random()"),
        ("from random import gauss", "gauss(0, 1)"),
        ("import numpy as np", "np.random.normal() + np.linalg.norm(np.ones(2))"),
        ("import numpy as np; np.random.seed(7)", "np.random.ranf()"),
        ("import numpy.random", "numpy.random.rand()"),
        ("import numpy.random as chance", "chance.randint(10**6)"),
        ("from numpy import random", "random.uniform()"),
        ("from numpy import *", "random.uniform() * pi"),
        ("from numpy.random import rand, default_rng", "rand() + default_rng(1).random()"),
    ],
)
def test_pages_that_draw_in_turn_each_get_the_notebook_s_numbers(imports, draw):
    code = f"{imports}\ndef draw():\n    return {draw}"
    fix_chance()
    exec(code, notebook := {})
    pages = [LiveCode([(0, code)]) for _ in range(2)]
    for page in pages:
        page.finish()
    for _ in range(3):
        assert [page.names["draw"]() for page in pages] == [notebook["draw"]()] * 2
