"""Choosing a board."""

import ipywidgets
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


def own_board(tab=None):
    return (tab or Tab()).click("Game", "New game…").choose("Board", "My own")


def field(tab, label):
    return tab.control(label, ipywidgets.Text)


@pytest.mark.parametrize(
    ("label", "typed", "why"),
    [
        ("Friction", "7", "Friction must be a number from 0.01 to 1."),
        ("Coin bounce", "lots", "Coin bounce must be a number from 0 to 1."),
        ("Cushion grip", "", "Cushion grip must be a number"),
        ("Or paste", "https://example.org/", "This link cannot be opened"),
    ],
)
def test_no_game_starts_from_what_cannot_be_used_and_nothing_typed_is_lost(label, typed, why):
    tab = own_board()
    game, was = tab.game, field(tab, label).value
    field(tab, "Coin grip").value = "0,05"
    field(tab, label).value = typed
    assert why in tab.click("Start the game").text("notice")
    assert (tab.game, field(tab, label).value) == (game, typed)
    field(tab, label).value = was
    assert tab.click("Start the game").game.physics == Physics(coin_grip=0.05)


def test_one_s_own_constants_are_in_words_and_outlast_a_switch():
    measured = Physics(friction=0.09970225929994549, pocket_diameter=0.062)
    tab = own_board()
    field(tab, "Or paste").value = to_link(measured)
    field(tab, "Coin grip").value = "0.05"
    tab.choose("Board", "Standard").click("Close")
    own_board(tab).choose("Board", "Grip and spin").choose("Board", "My own")
    assert (field(tab, "Friction").value, field(tab, "Coin grip").value) == ("0.0997", "0.05")
    assert "Pocket width 6.2 cm" in tab.text()
    assert "_" not in tab.text()
    assert tab.click("Start the game").game.physics == measured.replace(coin_grip=0.05)


@pytest.mark.parametrize("label", ["Rack", "Clear"])
def test_rack_and_clear_ask_before_they_drop_arranged_coins(label):
    tab = Tab().click("Practice", "Practise alone", "Edit", "+ White")
    arranged = tab.game.position
    assert tab.click(label, "Cancel").game.position == arranged
    assert tab.click(label, "Yes").game.position != arranged
    assert len(tab.click("Clear", "Rack").game.position.white) == 9  # nobody's work is lost


def test_until_it_is_changed_one_s_own_board_is_the_one_chosen_before():
    tab = own_board().choose("Board", "Wide pockets").choose("Board", "My own")
    assert tab.click("Start the game").game.physics == BOARDS["beginner"]
