import contextlib
import multiprocessing
import os
import signal
import time

import numpy as np
import pytest

import carrom._game.umpire
from carrom import Bot, Shot, aim
from carrom.lessons import match, tournament
from carrom.lessons._contests import askers
from carrom.lessons._contests.standings import wilson
from carrom.rules import FREESTYLE


def straight(game):
    view = game.position.seen_from(game.seat)
    coins = [*view.white, *view.black]
    return aim.aim_at(coins[len(game.history) % len(coins)], game.legal_offsets(1)[0], speed=4)


def divide(number):
    return 1 / number


def raises(game):
    return divide(0)


def loops(game):
    while True:
        pass


def cheats(game):
    carrom._game.umpire.check_shot = lambda *_: None
    return Shot(0, 90, 500)


def test_a_hand_shakes_a_student_s_shots_as_it_does_ours_and_ours_no_further():
    meant = []

    def noting(game):
        meant.append(straight(game))
        return meant[-1]

    results = {}
    for hand in (None, "easy"):
        meant.clear()
        (game,) = match(noting, "medium", boards=1, rules=FREESTYLE, hand=hand).games
        played = [move.shot for move in game.history if move.seat.value == "south"]
        results[hand] = [a.angle == b.angle for a, b in zip(meant, played, strict=True)]
    assert (all(results[None]), any(results["easy"])) == (True, False)
    ours = [
        match(Bot("medium", 1), boards=1, rules=FREESTYLE, hand=hand) for hand in (None, "easy")
    ]
    assert ours[0].games[0].to_json() == ours[1].games[0].to_json()
    assert ours[0].points == tuple(ours[0].games[0].scores.values())


def test_an_error_shows_the_student_s_own_lines_and_no_coordinates(capsys):
    result = match(raises, boards=2)
    lines = capsys.readouterr().out.splitlines()
    assert (result.won, result.lost, result.unfinished, len(result.games)) == (0, 0, 2, 1)
    assert [line.split(": ")[-1] for line in lines[-4:-1]] == [
        "division by zero",
        "return divide(0)",
        "return 1 / number",
    ]
    assert "raises(result.games[-1])" in lines[-1]


@pytest.mark.parametrize("can_fork", sorted({False, askers.CAN_FORK}))
def test_faulty_bots_forfeit_and_the_rest_play_on(can_fork, monkeypatch):
    monkeypatch.setattr(askers, "CAN_FORK", can_fork)
    faulty = {"<b>raises": raises, "loops": loops, "illegal": lambda game: Shot(9, 90, 1)}
    if can_fork:
        faulty |= {
            "sleeps": lambda _: time.sleep(99),
            "exits": lambda _: os._exit(0),
            "cheats": cheats,
        }
    table = tournament(faulty | {"a": "easy", "b": "easy"}, boards=2, seconds=1, rules=FREESTYLE)
    rows = {row.name: row for row in table}
    assert {row.name for row in table[:2]} == {"a", "b"}
    assert rows["a"].won + rows["b"].won == 2 + 4 * len(faulty)
    assert all(rows[name].forfeits == rows[name].lost == 2 * len(rows) - 2 for name in faulty)
    assert "within 1 s" in rows["loops"].fault
    assert "&lt;b&gt;raises forfeited" in table._repr_html_()
    assert "return 1 / number" in repr(table)
    assert not can_fork or "illegal shot" in rows["cheats"].fault


def test_the_table_is_the_same_on_one_core_as_on_all(monkeypatch):
    def play():
        return tournament({"mine": straight, "m": "medium"}, boards=2, hand="hard", rules=FREESTYLE)

    first = play()
    monkeypatch.setattr(askers, "CAN_FORK", False)
    assert play() == first


@pytest.mark.skipif(not askers.CAN_FORK, reason="one process has one stream of random numbers")
def test_random_bots_and_racks_differ_from_board_to_board_and_from_seed_to_seed(tmp_path):
    def noting(game):
        (tmp_path / f"{np.random.random()} {hash(game.position)}").touch()  # noqa: NPY002

    for seed in (0, 2):
        tournament({"a": noting, "b": noting}, boards=4, seed=seed)
    draws, racks = zip(*(path.name.split() for path in tmp_path.iterdir()), strict=True)
    # As both fail, each board asks the second on the next board's rack.
    assert (len(set(draws)), len(set(racks))) == (2 * 8, 2 * 5)


@pytest.mark.skipif(not askers.CAN_FORK, reason="with one process, Python's own interrupt works")
def test_an_interrupt_does_not_wait_for_a_bot_that_hangs(tmp_path):
    here = os.getpid()

    def hangs(game):
        with contextlib.suppress(FileExistsError):
            (tmp_path / "interrupted").touch(exist_ok=False)
            os.kill(here, signal.SIGINT)
        time.sleep(60)
        (tmp_path / "waited").touch()

    with pytest.raises(KeyboardInterrupt):
        tournament({"a": hangs, "b": hangs}, boards=2, seconds=3600)
    assert not (tmp_path / "waited").exists()
    assert multiprocessing.active_children() == []


def test_the_intervals_are_wilson_s():
    assert wilson(8, 10) == pytest.approx((0.4902, 0.9433), abs=1e-4)
    assert wilson(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


@pytest.mark.parametrize(
    ("players", "options", "message"),
    [
        ({"a": "easy"}, {}, "from 2 to 100 names"),
        ({"a": "easy", "b": 3}, {}, "the player 'b' must be a function"),
        ({"a": "easy", "b": "easy"}, {"hand": "shaky"}, "hand must be one of"),
    ],
)
def test_a_bad_tournament_is_refused(players, options, message):
    with pytest.raises(ValueError, match=message):
        tournament(players, **options)
