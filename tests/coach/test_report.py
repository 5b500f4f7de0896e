import pandas as pd
import pytest

from carrom import Bot, Game, Position, Seat, Shot, Team, aim, coach
from carrom.rules import CASUAL, FREESTYLE, ICF, STRICT
from tests.helpers import FOUL

COIN = (0.3, 0.3)
POT = aim.aim_at(aim.ghost_spot(COIN, aim.pockets()[2]), 0, 1.2)
AWAY = Shot(0, 200, 0.3)


def game_of(*shots):
    game = Game(position=Position([COIN], [(-0.1, 0)]), covered_by=Team.SECOND)
    for shot in shots:
        game.shoot(shot)
    return game


def test_a_chance_is_high_for_a_sure_pot_and_nothing_for_a_miss():
    assert coach.chance(game_of(), POT) > 0.8
    assert coach.chance(game_of(), AWAY) == 0
    with pytest.raises(ValueError, match="speed"):
        coach.chance(game_of(), Shot(0, 90, 99))


def test_a_sure_pot_thrown_away_is_the_costliest():
    report = coach.report(game := game_of(AWAY, AWAY, POT))
    assert (report.costliest, report.best, report.lead) == ((0,), 2, (0, 0, 0, 1))
    assert (report.taken, report.chances, report.fouls) == (1, 2, 0)
    assert "Stroke 1 missed" in report._repr_svg_()
    game.next_board()
    assert coach.report(game) == report


def test_fouls_are_counted_and_the_worst_stroke_comes_first():
    report = coach.report(game_of(AWAY, AWAY, FOUL))
    assert (report.fouls, report.costliest) == (1, (2, 0))
    assert "Fouls: 1. Stroke 3 missed. Foul" in report.words


def test_a_board_well_played_says_so_and_one_not_begun_is_refused():
    assert "Nothing went badly wrong" in coach.report(game_of(POT)).words
    with pytest.raises(ValueError, match="no stroke"):
        coach.report(game_of())


@pytest.mark.parametrize("rules", [CASUAL, STRICT, ICF, FREESTYLE, None], ids=repr)
def test_every_ruleset_has_a_report_and_a_table(rules):
    game = Game(rules, seed=1)
    for _ in range(8):
        game.shoot(Bot("easy", 1)(game))
    for seat in (Seat.SOUTH, Seat.NORTH):
        report = coach.report(game, seat=seat)
        assert len(report.lead) == 9
        assert all(game.history[index].seat is seat for index in report.costliest)
    table = pd.DataFrame(game.table())
    assert list(table.angle) == [move.shot.angle for move in game.history]
    assert list(table.seat) == [move.seat.value for move in game.history]
