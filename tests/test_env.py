import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from carrom import Physics, Position
from carrom._equipment.power import power_of
from carrom.env import env
from carrom.rules import CASUAL, FREESTYLE, ICF
from tests.helpers import POT, SITTER


@pytest.mark.filterwarnings("ignore::UserWarning")  # its advice on agents' names
@pytest.mark.parametrize(("rules", "seats"), [(CASUAL, 2), (ICF, 4), (FREESTYLE, 3)], ids=repr)
def test_pettingzoo_s_own_tests(rules, seats, capsys):
    api_test(env(rules, seats=seats, max_strokes=8), num_cycles=12)
    seed_test(lambda: env(rules, seats=seats, max_strokes=8), num_cycles=12)
    assert "Passed API test" in capsys.readouterr().out


def test_a_pot_earns_its_coin_and_the_win_and_each_sees_its_own_side():
    board = env(FREESTYLE, position=Position([SITTER]))
    board.reset(seed=0)
    assert board.observe("south")[:4] == pytest.approx([0.3 / 0.37, 0.3 / 0.37, 1, 0])
    assert board.observe("north")[:2] == pytest.approx([-0.3 / 0.37] * 2)
    with pytest.raises(ValueError, match="finite"):
        board.step([0, np.nan, 0])
    with pytest.raises(ValueError, match="three numbers"):
        board.step([0, 0])
    board.step([0, (POT.angle - 90) / 180, 2 * power_of(POT.speed, Physics()) - 1])
    assert (board.rewards, board.terminations["north"]) == ({"south": 11, "north": -10}, True)


def test_a_position_without_its_queen_is_refused_in_the_environment_s_own_words():
    with pytest.raises(ValueError, match="position needs a queen"):
        env(position=Position([SITTER], [(0, 0)]))
