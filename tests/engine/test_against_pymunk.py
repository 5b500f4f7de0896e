import numpy as np

from carrom import Position, simulate_many
from tests.engine.stepped import SteppedBoard


def test_pymunk_converges_on_our_results_as_its_step_shrinks():
    coins = [(0, -0.1), (0.03, 0.05)]
    shots = [(offset, 90, speed) for offset in (-0.025, -0.008, 0.015) for speed in (0.8, 1.3)]
    ours = simulate_many(Position(coins), shots).rest
    errors = [
        np.mean(
            [
                np.hypot(*(SteppedBoard(coins, rate).play(*shot) - rest).T)
                for shot, rest in zip(shots, ours, strict=True)
            ]
        )
        for rate in (240, 2400, 24000)
    ]
    assert errors[0] > 3 * errors[1] > 9 * errors[2]
    assert errors[2] < 0.001
