"""Choosing a board."""

import pytest

from carrom import Game, Physics, Position, Shot
from carrom._equipment.physics import BOARDS, STANDARD
from carrom._ui.turns.guide import aim_guide
from carrom.links import from_link, to_link
from tests.helpers import NOTHING
from tests.ui.tab import Tab

OWN = Physics(friction=0.06, coin_grip=0.05)


@pytest.mark.parametrize(
    ("label", "name"), [("Wide pockets", "beginner"), ("Grip and spin", "grip")]
)
def test_a_game_on_a_chosen_board_is_saved_resumed_and_named(label, name):
    tab = Tab().click("Game").click("New game…").choose("Board", label).click("Start the game")
    tab = tab.play(NOTHING).reload().finish()
    assert tab.game.physics == tab.game.history[0].physics == BOARDS[name]
    assert label in tab.text("note")
    assert "Altered" not in tab.text()
    assert (tab.local_game.unsaved, tab.local_game.counts) == (None, False)
    tab.click("Practice").click("1. A straight pot")
    assert tab.game.physics == STANDARD
    assert tab.click("← Game").game.physics == BOARDS[name]


def test_a_link_offers_its_board_and_starts_nothing():
    assert from_link(to_link(OWN)) == OWN
    tab = Tab(address=to_link(OWN))
    assert tab.game.physics == STANDARD
    tab.click("Start the game").play(NOTHING)
    assert Game.from_json(tab.browser.get("game")).physics == OWN


def test_the_guide_s_arrow_is_where_the_coin_goes():
    game = Game(None, position=Position([(0.03, 0)]), physics=Physics(coin_grip=0.1))
    shot = Shot(0, 90, 1)
    (x0, y0), (x1, y1) = aim_guide(game.position, shot, game.physics, game.seat, "full")[-3].points
    game.shoot(shot)
    stroke = game.history[0].stroke
    vx, vy = stroke.velocities(stroke.events[0].time)[1]
    assert (x1 - x0) / (y1 - y0) == pytest.approx(vx / vy)
