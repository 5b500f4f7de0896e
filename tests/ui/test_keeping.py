import json
from dataclasses import replace
from pathlib import Path

import pytest

from carrom import Game, Physics, Position, Seat, Shot, Team
from carrom._game.state import Result
from carrom._ui.flow.table import Phase
from carrom._ui.host.activities import Practice
from carrom._ui.host.host import ALTERED, CHANGED, STALE
from carrom._ui.keeping.documents import Puzzles, Settings, Streaks
from tests.helpers import NOTHING, POT, last_coin_game
from tests.ui.rig import Rig

SAMPLES = Path(__file__).parents[1] / "samples"


def browser(game=None):
    """Storage with a streak of 2 (best 4) against Easy, and a board that POT wins."""
    return {
        "game": (game or last_coin_game()).to_json(),
        "streaks": (SAMPLES / "streaks-v1.json").read_text(),
    }


def streak(storage, level="easy"):
    return Streaks.from_text(storage.get("streaks")).against(level)


def play(rig, shot):
    rig.shoot(shot)
    rig.finish()
    return rig


def test_version_1_samples_open_whole():
    for kind in (Puzzles, Settings, Streaks):
        text = (SAMPLES / f"{kind.kind}-v1.json").read_text()
        assert kind.from_text(text) != kind()
        assert json.loads(json.dumps(kind.from_text(text).data())) == json.loads(text)


def test_a_stroke_is_saved_before_it_is_shown_and_its_streak_before_it_ends():
    rig = Rig(storage := browser())
    rig.shoot(POT)
    assert rig.log[:2] == ["save game", "film"]
    rig.land_writes()
    again = Rig(storage)
    again.finish()
    assert (again.table.phase, streak(storage)) == (Phase.OVER, (3, 4))


def test_a_reload_meets_the_same_answer_from_the_bot():
    first = Rig(storage := {})
    first.shoot(NOTHING)
    first.land_writes()
    second = Rig(dict(storage))
    first.finish()
    second.finish()
    assert len(first.host.game.history) > 1
    assert second.host.game.history == first.host.game.history


def test_only_the_new_part_of_a_game_is_sent():
    rig = play(play(Rig(opponent="friend"), NOTHING), NOTHING)
    rig.shoot(NOTHING)
    assert len(rig.writes[0].tail) < len(rig.storage["game"]) / 2


def test_losing_a_board_ends_the_streak_against_that_level_only():
    game = last_coin_game()
    game._players = {Seat.SOUTH: "hard", Seat.NORTH: "person"}
    rig = Rig(storage := browser(game))
    rig.finish()
    assert (streak(storage, "hard"), streak(storage)) == ((0, 1), (2, 4))


@pytest.mark.parametrize("leave", ["new_board", "new_game"])
def test_leaving_a_started_board_asks_and_ends_the_streak(leave):
    rig = Rig(storage := browser())
    rig.shoot(NOTHING)
    for yes, expected in ((False, (2, 4)), (True, (0, 4))):
        getattr(rig.host, leave)()
        assert "streak of 2 against Easy ends" in rig.host.notices.question.text
        rig.host.notices.answer(yes)
        rig.land_writes()
        assert streak(storage) == expected


def test_leaving_an_unstarted_board_costs_nothing():
    rig = Rig(storage := browser())
    rig.host.new_game(rig.host.setup.against("hard"))
    rig.finish()
    assert (Rig(storage).host.setup.level, streak(storage)) == ("hard", (2, 4))


@pytest.mark.parametrize("how", ["physics", "cell"])
def test_an_altered_board_is_neither_saved_nor_counted(how):
    rig = Rig(storage := browser())
    if how == "physics":
        rig.host.set_physics(Physics(friction=0.07))
        rig.shoot(POT)
        rig.host.set_physics(Physics())
    else:
        rig.host.game.shoot(POT)
    rig.finish()
    assert rig.table.shown.board_winner
    rig.host.new_board()
    rig.finish()
    assert (storage["game"], streak(storage)) == (browser()["game"], (2, 4))
    rig.host.resume()
    assert rig.host.counts


def test_physics_reset_before_any_stroke_costs_nothing():
    rig = Rig(storage := browser(), physics=Physics(friction=0.5))
    assert rig.host.game.physics.friction == 0.5
    rig.host.set_physics(Physics())
    play(rig, POT)
    assert streak(storage) == (3, 4)


def test_a_game_set_up_by_a_cell_spares_the_saved_one():
    storage = play(Rig(), NOTHING).storage
    saved = storage["game"]
    rig = play(Rig(storage, opponent="friend"), NOTHING)
    assert (len(rig.host.game.history), storage["game"]) == (1, saved)


def test_a_stale_tab_overwrites_neither_the_game_nor_the_streak():
    storage = browser()
    fresh, stale = Rig(storage), Rig(storage)
    play(fresh, POT)
    stale.shoot(Shot(POT.offset, POT.angle, 1.3))
    stale.land_writes()
    stale.host.new_game()
    stale.host.notices.answer(True)
    stale.finish()
    assert (storage["game"], stale.host.unsaved) == (fresh.host.game.to_json(), STALE)
    assert streak(storage) == (3, 4)


def test_two_tabs_keep_each_other_s_settings():
    storage = {}
    one, two = Rig(storage), Rig(storage)
    one.host.choose(sound=False)
    two.host.choose(guide="off")
    two.host.choose(pace="fast")
    one.finish()
    two.finish()
    assert Rig(storage).host.settings == Settings(sound=False, guide="off", pace="fast")


def test_writes_lost_with_the_connection_are_made_again_once():
    rig = Rig(storage := browser())
    rig.shoot(POT)
    rig.writes.clear()
    for _ in range(2):
        rig.open()
        rig.finish()
    assert (storage["game"], streak(storage)) == (rig.host.game.to_json(), (3, 4))


@pytest.mark.parametrize("name", ["game", "settings", "streaks"])
@pytest.mark.parametrize("text", ['{"form', "[]", '{"format":"carrom-NAME","version":99}'])
def test_what_cannot_be_read_is_reported_once_and_left_alone(name, text):
    storage = browser() | {name: (text := text.replace("NAME", name))}
    rig = play(Rig(storage), POT)
    rig.host.choose(sound=False)
    rig.finish()
    (notice,) = rig.host.notices.waiting
    assert f"saved {name} cannot be read" in notice.text
    assert (storage[name], rig.host.settings.sound) == (text, False)
    rig.host.notices.dismiss(act=True)
    rig.finish()
    assert json.loads(storage[name])["version"] == 1


def test_blocked_storage_is_reported_once_and_the_game_runs():
    rig = Rig(opened=False)
    rig.shelf.blocked()
    play(rig, NOTHING).shelf.blocked()
    assert (len(rig.host.notices.waiting), rig.storage) == (1, {})
    assert rig.host.game.history


def test_saving_catches_up_when_full_storage_has_room_again():
    rig = play(Rig(opponent="friend"), NOTHING)
    rig.shoot(NOTHING)
    rig.writes.clear()
    rig.shelf.full()
    rig.finish()
    play(rig, NOTHING)
    assert len(Game.from_json(rig.storage["game"]).history) == 3


@pytest.mark.parametrize("leave", ["new_board", "new_game"])
def test_a_tab_that_does_not_know_it_is_stale_cannot_end_the_streak(leave):
    storage = browser()
    first = Rig(storage)
    first.shoot(NOTHING)
    first.land_writes()
    Rig(storage).finish()  # the bot answers in another tab
    getattr(first.host, leave)()
    first.host.notices.answer(True)
    first.land_writes()
    assert (first.host.unsaved, streak(storage)) == (STALE, (2, 4))


def test_a_saved_game_of_doubles_is_described_as_soon_as_it_is_seated():
    storage = play(Rig(players={Seat.EAST: "person"}), NOTHING).storage
    rig, seen = Rig(storage, opened=False), []
    rig.host.on_change = lambda: seen.append(
        (len(rig.host.setup.seats), len(rig.table.shown.seating.seats))
    )
    rig.open()
    assert set(seen) == {(2, 2), (4, 4)}


def test_an_unsaved_match_that_ends_asks_before_the_saved_game_is_replaced():
    storage = play(Rig(), NOTHING).storage
    game, saved = last_coin_game(), storage["game"]
    nearly_won = replace(game._state, results=(Result(Team.FIRST, 24),))
    game._steps[-1] = replace(game._steps[-1], state=nearly_won)
    rig = play(Rig(storage, game=game), POT)
    assert rig.host.game.match_winner
    rig.host.new_board()
    rig.finish()
    assert "saved game is replaced" in rig.host.notices.question.text
    assert storage["game"] == saved


def test_a_file_asks_before_it_replaces_the_saved_game_whatever_physics_is_in_force():
    storage = play(Rig(), NOTHING).storage
    rig = Rig(storage, game=Game(physics=Physics(friction=0.2)))
    rig.host.open_game(Game())
    assert "saved game is replaced" in rig.host.notices.question.text


def test_only_physics_changed_during_an_activity_comes_back_to_the_game():
    rig, dusty = Rig(), Physics(friction=0.2)
    rig.host.begin(Practice.on(Position(), dusty))
    rig.host.back_to_game()
    assert rig.host.game.physics == Physics()
    rig.host.practise_here()
    rig.host.set_physics(dusty)
    rig.host.practise_here()
    rig.host.back_to_game()
    assert rig.host.game.physics == dusty


def test_coins_nudged_on_opening_and_a_shot_at_a_game_set_aside_are_not_saved():
    nudged = Rig(browser(Game(seed=1)), physics=Physics(coin_diameter=0.036))
    aside = Rig(browser())
    aside.host.practise_here()
    aside.host.game.shoot(POT)
    aside.host.back_to_game()
    assert (nudged.host.unsaved, aside.host.unsaved) == (ALTERED, CHANGED)


def test_the_breaker_asked_for_breaks_unless_a_saved_game_is_under_way():
    rig = Rig(storage := {}, opponent="friend")
    rig.host.new_game()
    rig.finish()
    assert Rig(dict(storage), breaker="opponent").host.game.seat is Seat.NORTH
    play(rig, NOTHING)
    assert Rig(storage, breaker="opponent").host.game.history == rig.host.game.history


def test_a_game_from_a_cell_keeps_its_position_and_records_its_opponent():
    rig = Rig(game=(game := last_coin_game()), opponent="hard")
    rig.host.choose(breaker="opponent")
    assert game.position == last_coin_game().position
    assert json.loads(game.to_json())["seats"]["north"] == "hard"
