import matplotlib.pyplot as plt
import numpy as np
import pytest
from PIL import Image

from carrom import Position, Shot, simulate

STROKE = simulate(Position(queen=(0, 0)), Shot(0, 90, 0.9))


@pytest.mark.parametrize("drawn", [STROKE, STROKE.before], ids=["stroke", "position"])
def test_a_still_is_saved_in_the_format_that_its_name_asks_for(drawn, tmp_path):
    for name, sign in {"a.png": b"PNG", "a.svg": b"<svg", "a.pdf": b"%PDF"}.items():
        drawn.save(tmp_path / name)
        assert sign in (tmp_path / name).read_bytes()[:300]
    with pytest.raises(ValueError, match="suffix"):
        drawn.save(tmp_path / "a.doc")


def test_in_a_gif_the_queen_leaves_the_centre(tmp_path):
    STROKE.save(tmp_path / "a.gif")
    with Image.open(tmp_path / "a.gif") as gif:
        first = np.array(gif.convert("RGB"), int)
        gif.seek(gif.n_frames - 1)
        moved = abs(np.array(gif.convert("RGB"), int) - first).sum(2) > 60
    assert moved[232:248, 232:248].any()
    assert not moved[:, :200].any()


def test_a_plot_is_in_metres_on_the_axes_given():
    plt.switch_backend("agg")
    ax = plt.subplots()[1]
    assert STROKE.plot(ax) is ax
    assert 0.37 < ax.get_xlim()[1] < 0.5
    assert ax.patches
    plt.close("all")
