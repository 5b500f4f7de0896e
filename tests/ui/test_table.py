import pytest

from carrom import Physics, Seat, Shot, Team
from carrom._picture.shapes import Circle
from carrom._ui.flow.stage import Screen
from carrom._ui.flow.table import Phase
from carrom._ui.page import words
from tests.helpers import NOTHING, POT, last_coin_game
from tests.ui.rig import Rig


def against(opponent):
    return Rig(opponent=opponent)


def test_a_first_visit_is_the_visitor_s_break_against_easy():
    rig = Rig()
    assert (rig.host.setup.level, words.headline(rig.host)) == ("easy", "Your break, with white")


def test_the_bot_is_seen_to_place_and_aim_and_then_shoots():
    rig = Rig()
    rig.shoot(NOTHING)
    rig.tick()  # the stroke ends
    assert (rig.table.phase, rig.grip) == (Phase.BOT, None)
    rig.tick()  # it has thought
    assert rig.film.decorative
    rig.tick()  # it has placed
    assert rig.shapes
    assert len(rig.host.game.history) == 1
    rig.tick()
    assert rig.host.game.history[1].seat is Seat.NORTH


def test_the_score_waits_for_the_pieces_and_a_stroke_can_be_skipped():
    rig = Rig({"game": last_coin_game().to_json()})
    rig.shoot(POT)
    assert (rig.host.game.scores[Team.FIRST], rig.table.shown.score(Team.FIRST)) == (5, 0)
    rig.table.key("Escape", False)
    assert words.headline(rig.host) == "You win the board"
    assert (
        words.ending(rig.host)[0][0] == "Five points to you: two coins left, and 3 for the queen."
    )
    rig.table.key("Enter", False)
    assert words.headline(rig.host) == "Easy’s break, with white"


def test_input_during_a_stroke_does_nothing():
    rig = Rig()
    rig.shoot(NOTHING)
    rig.pull((0, 0.1), (0, -0.1))
    rig.table.key("Enter", False)
    assert len(rig.host.game.history) == 1


def test_escape_cancels_a_pull():
    rig = Rig()
    rig.table.press((0, 0.1), Screen())
    rig.table.drag((0, -0.1))
    rig.table.key("Escape", False)
    rig.table.release((0, -0.1))
    assert rig.host.game.history == ()


def test_aim_then_shoot():
    rig = Rig(aim_then_shoot=True)
    rig.pull((0, 0.1), (0, -0.1))
    rig.table.person.nudge(degrees=0.1)
    assert rig.host.game.history == ()
    rig.table.person.fire()
    assert rig.host.game.history[0].shot.angle == pytest.approx(90.1)


@pytest.mark.parametrize(("style", "ghosts"), [("full", 1), ("short", 0), ("off", 0)])
def test_the_guide_follows_the_setting_and_the_live_physics(style, ghosts):
    rig = Rig(guide=style)
    rig.host.set_physics(Physics(striker_diameter=0.03))
    rig.table.person.nudge()
    assert sum(isinstance(s, Circle) and s.radius == 0.015 for s in rig.shapes) == ghosts


@pytest.mark.parametrize("ticks", range(5))
@pytest.mark.parametrize("leave", ["new_board", "new_game"])
def test_leaving_at_any_moment_drops_what_was_under_way(leave, ticks):
    rig = Rig()
    rig.shoot(NOTHING)
    for _ in range(ticks):
        rig.tick()
    getattr(rig.host, leave)()
    rig.host.notices.answer(True)
    rig.finish()
    assert (rig.table.phase, rig.host.game._state.strokes) == (Phase.PERSON, 0)
    assert not rig.host.notices.waiting


def test_physics_set_during_a_stroke_waits_for_it_and_reaches_the_bot():
    rig, icy = Rig(), Physics(friction=0.03)
    rig.shoot(NOTHING)
    rig.host.set_physics(icy)
    assert rig.table.phase is Phase.MOVING
    rig.finish()
    assert [move.physics for move in rig.host.game.history[:2]] == [Physics(), icy]


def test_side_by_side_the_board_turns_to_the_shooter():
    rig = against("person")
    rig.shoot(NOTHING)
    rig.finish()
    assert rig.grip.side == 2
    rig.host.choose(seating="side")
    rig.finish()
    assert (rig.grip.side, rig.table.view) == (0, Seat.NORTH)
    assert "turn 2" in rig.log


def test_a_faulty_bot_is_explained_and_the_game_waits():
    rig = against(lambda game: Shot(1, 90, 1))
    rig.shoot(NOTHING)
    rig.finish()
    assert rig.table.phase is Phase.STUCK
    assert "illegal shot: offset must be" in words.last_ruling(rig.host)


def test_an_unexpected_error_is_shown_and_logged_and_play_goes_on(caplog):
    rig = against("person")
    rig.project = lambda *_: 1 / 0
    rig.runner.guarded(rig.shoot)(NOTHING)
    assert "ZeroDivisionError" in rig.host.notices.waiting[0].text
    assert "ZeroDivisionError" in caplog.text
    assert (rig.table.phase, rig.table.shown.seat) == (Phase.PERSON, Seat.NORTH)
