"""Practice, puzzles, undo, replay, files, placing and the coach, with no browser."""

import json

import pytest
from pytest import approx

from carrom import Game, Physics, Position, Seat, Shot
from carrom._picture.shapes import Label
from carrom._ui.flow.table import Phase
from carrom._ui.host import files
from carrom._ui.host.activities import Replay
from carrom._ui.host.adviser import Adviser
from carrom._ui.host.setup import Setup
from carrom._ui.page import words
from carrom._ui.page.activities import as_python
from carrom.puzzles import PUZZLES
from carrom.rules import ICF, STRICT
from tests.helpers import FOUL, NOTHING, POT, SITTER
from tests.ui.rig import Rig
from tests.ui.test_keeping import SAMPLES, browser, play, streak


def test_practice_drags_removes_and_retries_and_spares_the_saved_game():
    rig = Rig(storage := browser(), position=Position([(0.1, 0.1)], [(0, 0), (-0.1, 0)]))
    rig.pull((0.1, 0.1), SITTER)
    rig.pull((0, 0), (0.39, 0))
    set_up = rig.table.game.position
    assert (set_up.white[0], len(set_up.black)) == (approx(SITTER), 1)
    assert len(play(rig, POT).table.game.position.white) == 0
    rig.host.undo()
    assert rig.table.game.position == set_up
    rig.host.back_to_game()
    assert (rig.host.counts, storage["game"]) == (True, browser()["game"])


@pytest.mark.parametrize(
    "position", [Position([(0.12345678, 0.2)]), Position.rack(1)], ids=["one", "rack"]
)
def test_a_position_is_copied_as_python_that_runs(position):
    copied = eval(as_python(position, Physics()))
    assert Game(None, position=copied).position.white == approx(position.white, abs=5e-4)


def test_the_forecast_warns_when_the_striker_would_drop():
    rig = Rig(position=Position([SITTER]))
    rig.table.mode.forecast = True
    rig.table.show_hand()
    for shot, warned in ((FOUL, True), (POT, False)):
        rig.table.person.set_up(shot)
        assert any(isinstance(s, Label) and "would drop" in s.text for s in rig.shapes) == warned


@pytest.mark.parametrize(
    ("physics", "solved"), [(Physics(), 1), (Physics(pocket_diameter=0.06), 0)]
)
def test_a_solved_puzzle_is_saved_unless_the_physics_helped(physics, solved):
    puzzle = PUZZLES[0]
    rig = play(Rig(puzzle=puzzle, physics=physics), NOTHING)
    assert (words.headline(rig.host), rig.grip) == ("Not yet: nothing dropped", None)
    rig.host.begin_puzzle(puzzle)
    assert words.headline(play(rig, puzzle.solution[0]).host).startswith("Solved")
    assert Rig(rig.storage).host.puzzles.value.solved == (puzzle.title,) * solved


@pytest.mark.parametrize("help_", ["undo", "hint", "file"])
def test_a_board_with_help_does_not_count_even_after_a_reload(help_):
    rig = Rig(storage := browser())
    if help_ == "undo":
        play(rig, NOTHING).host.undo()
        assert rig.host.game.history == ()
    elif help_ == "hint":
        Adviser(rig.host, rig.runner).hint()
    else:
        files.open_file(rig.host, "game.json", storage["game"].encode("utf-16"))
    rig.finish()
    again = Rig(storage)
    assert "does not count" in words.streak(again.host)
    assert play(again, POT).host.game.board_winner
    assert streak(storage) == (2, 4)
    again.host.new_board()
    assert again.host.counts


def test_a_hint_is_set_up_with_one_tap_and_a_review_can_be_tried_again():
    rig = Rig(browser())
    adviser = Adviser(rig.host, rig.runner)
    play(rig, Shot(0, POT.angle + 2.5, POT.speed))
    adviser.review()
    rig.finish()
    assert "too far left" in adviser.advice.lines[0]
    adviser.set_up(0)
    rig.table.person.fire()
    assert (len(rig.table.game.position.white), rig.host.counts) == (0, True)
    rig.host.undo()
    adviser.hint()
    rig.finish()
    adviser.set_up(0)
    assert vars(rig.table.hand.shot(Physics())) == approx(vars(adviser.advice.shots[0][1]))


def test_a_replay_steps_plays_slowly_and_opens_in_practice():
    rig = Rig(game=Game.from_json((SAMPLES / "game-v1.json").read_bytes()), opponent="friend")
    history, replay = rig.host.game.history, Replay(rig.host.game, rig.host.begin)
    replay.go(1)
    assert (rig.table.shown.position, rig.film, rig.grip) == (history[1].before, None, None)
    replay.mode.rate = 0.25
    replay.play()
    assert rig.film.seconds > 4 * history[1].stroke.duration
    rig.finish()
    assert words.headline(rig.host) == "Replay: after stroke 2 of 3"
    rig.host.practise_here()
    assert (rig.table.game.position, rig.host.game.history) == (history[1].after, history)


@pytest.mark.parametrize(
    "content",
    [b"", b"{}", b'{"format":"carrom-progress","version":1}', b'{"format":"carrom-game","ver'],
)
def test_a_bad_file_is_refused_and_the_game_is_untouched(content):
    rig = Rig(browser())
    files.open_file(rig.host, "mine.json", content)
    assert rig.host.notices.waiting[0].text.startswith("Cannot open mine.json: ")
    assert (rig.host.game.to_json(), rig.writes) == (browser()["game"], [])


def test_progress_is_carried_to_another_browser_and_the_better_figure_stays():
    sample = (SAMPLES / "progress-v1.json").read_bytes()
    empty, better = Rig(), play(Rig(browser()), POT)
    for rig in (empty, better):
        files.open_file(rig.host, "progress.json", sample)
        rig.finish()
    assert json.loads(files.progress_text(Rig(empty.storage).host)) == json.loads(sample)
    assert streak(better.storage) == (3, 4)


def icf_foul(opponent):
    return play(
        Rig(game=Game(ICF, position=Position([SITTER], [(0, 0.2)], (0, 0))), opponent=opponent),
        FOUL,
    )


def test_a_person_places_a_returned_coin_and_an_illegal_place_is_refused():
    rig = icf_foul("friend")
    assert words.headline(rig.host) == "North’s turn to place what came back"
    (suggested,) = rig.grip.handles
    rig.pull(suggested, (0.2, 0))
    assert "inside the outer circle" in words.last_ruling(rig.host)
    assert rig.grip.handles == [suggested]
    rig.pull(suggested, (0, -0.05))
    for key in ("ArrowRight", "Enter", "Enter"):
        rig.table.key(key, False)
    assert (rig.table.phase, rig.host.game.position.white[1]) == (
        Phase.PERSON,
        approx([0.01, -0.05]),
    )


def test_the_bot_places_a_returned_coin_before_its_stroke():
    foul, answer, *_ = icf_foul("easy").host.game.history
    assert answer.before.white[1].tolist() != foul.after.white[1].tolist()


def test_doubles_with_any_mix_and_the_choices_are_remembered():
    players = {Seat.EAST: "easy", Seat.NORTH: "medium", Seat.WEST: "person"}
    rig = play(Rig(players=players, rules=STRICT.replace(target=29)), NOTHING)
    assert words.headline(rig.host) == "West’s turn, with black"
    assert rig.grip.side == 3
    assert Rig(rig.storage).host.setup == rig.host.setup


def test_doubles_and_back_keeps_the_opponent():
    setup = Setup().against("champion")
    assert setup.doubles().singles() == setup
