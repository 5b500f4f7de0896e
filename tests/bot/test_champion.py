import numpy as np
import pytest

from carrom import Bot, Game, Position, Shot, simulate
from carrom._bot import pots
from carrom._bot.bot import LEVELS, evaluator_for
from carrom._bot.race import win_chances
from carrom._bot.tremor import HUMAN
from carrom._game.game import log_of
from carrom._work import finish
from tests.helpers import POT, SITTER


def test_the_champion_s_shots_stray_from_its_aim_just_as_hard_s_do(monkeypatch):
    def meaning_to_pot(*_):
        yield
        return np.array([POT.offset, POT.angle, POT.speed])

    for search in ("best_shot", "champion_shot"):
        monkeypatch.setattr(f"carrom._bot.bot.{search}", meaning_to_pot)
    game = Game(seed=1)
    champion, hard, medium = (
        np.std([Bot(level, seed)(game).angle for seed in range(40)])
        for level in ("champion", "hard", "medium")
    )
    assert 0.2 < champion == hard < medium / 2


@pytest.mark.parametrize("kind", ["double", "coin onto coin"])
def test_the_champion_s_geometry_finds_real_pots(kind):
    position = Position(
        [(0.28, 0.27) if kind != "double" else (0.05, 0.2)], [(0.2, 0.15)] * (kind != "double")
    )
    evaluator, target = evaluator_for(log_of(Game(None, position=position)).now), np.array([0])
    lines = (
        pots.doubled_lines(evaluator, target)
        if kind == "double"
        else pots.combined_lines(evaluator, pots.straight_lines(evaluator, target))
    )
    found = pots.pots(evaluator, lines, np.linspace(-0.18, 0.18, 9), HUMAN, rebounds=False)
    best = found.chance.argmax()
    events = simulate(
        position, Shot(found.offset[best], found.angle[best], 1.2 * found.speed[best])
    ).events
    story = [(e.kind, e.disc, e.other) for e in events if 1 in (e.disc, e.other)]
    assert story[-2:] == [
        ("cushion", 1, None) if kind == "double" else ("hit", 1, 2),
        ("pocket", 1, None),
    ]


def test_the_champion_values_position():
    def chance(white, black):
        evaluator = evaluator_for(
            log_of(Game(position=Position([SITTER, white], [black], (0, 0.1)))).now
        )
        trials = finish(evaluator.try_shots(np.array([[POT.offset, POT.angle, POT.speed]])))
        return win_chances(evaluator, trials, LEVELS["hard"].tremor).item()

    easy, stuck = (-0.3, 0.3), (-0.353, 0.0)
    assert chance(easy, (0, 0.353)) > chance(stuck, (0, 0.353)) > chance(stuck, (-0.3, -0.3))


def test_the_champion_takes_the_queen_when_the_cover_is_there():
    game = Game(position=Position([SITTER], [(0, 0)], (-0.28, 0.27)))
    assert game.shoot(Bot("champion", 1)(game)).after.queen in ("pending", "shooter")
