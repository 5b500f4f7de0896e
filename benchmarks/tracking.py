"""How true `track` and `measure` are, on simulated videos: python -m benchmarks.tracking --help"""

import argparse
import tempfile
from collections import defaultdict
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.measuring import print_errors
from carrom.lessons import measure, track
from tests.lessons.clips import errors_of
from tests.lessons.films import any_film, ground_from


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--clips", type=int, default=100)
    parser.add_argument("--seed", type=int, default=9100)
    parser.add_argument("--readout", type=float, default=0, help="seconds, of a rolling shutter")
    parser.add_argument("--photo", help="of a real board, on which the clips are made")
    parser.add_argument("--corners", type=float, nargs=8, help="x and y of each, in the photo")
    options = parser.parse_args()
    ground = None
    if options.photo:
        ground = ground_from(Image.open(options.photo), np.reshape(options.corners, (4, 2)))
    rows, close, refused = defaultdict(list), [], 0
    with tempfile.TemporaryDirectory() as folder:
        for number in range(options.clips):
            rng = np.random.default_rng([options.seed, number])
            film = any_film(rng, number, ground, readout=options.readout)
            try:
                found = measure(track(film.save(Path(folder, "a.mp4")), film.corners, film.discs))
            except ValueError as error:
                print(f"clip {number} is refused: {error}", flush=True)
                refused += 1
                continue
            for name, row in (errors := errors_of(found, film.truths)).items():
                rows[name].append(row)
            friction, restitution = (
                abs(errors.get(it, [np.inf])[0]) for it in ("friction", "restitution")
            )
            close.append((friction < 0.03 * film.physics.friction, restitution < 0.05))
            if not all(close[-1]):
                print(f"clip {number} is out: {friction=:.4f}, {restitution=:.3f}", flush=True)
    frictions, restitutions = np.sum(close, axis=0)
    print(
        f"Of {options.clips} clips, {refused} are refused. Friction is within 3% in {frictions},",
        f"restitution within 0.05 in {restitutions}, and both in {np.all(close, axis=1).sum()}.",
    )
    print_errors(rows)


if __name__ == "__main__":
    main()
