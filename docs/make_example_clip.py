"""Makes lesson 9's simulated video, and its marks: python -m docs.make_example_clip"""

import json

import numpy as np

from carrom import Physics, Shot
from carrom.lessons._tracking.film import EXAMPLE
from tests.lessons.films import SIDE, Film

BOARD = Physics(friction=0.07, coin_restitution=0.85, cushion_restitution=0.7, coin_grip=0.08)

if __name__ == "__main__":
    filming = {"size": (540, 620), "tilt": 15, "glare": 35, "seconds": 2.2, "quality": 27}
    rng, shot = np.random.default_rng(3), Shot(-0.08, 90, 1.15)
    film = Film(rng, BOARD, (-0.063, 0.03), shot, label="SIMULATED", **filming)
    film.save(EXAMPLE)
    marks = {"corners": film.corners.round().tolist(), "discs": film.discs.round().tolist()}
    EXAMPLE.with_suffix(".json").write_text(json.dumps(marks | {"side": SIDE}) + "\n")
