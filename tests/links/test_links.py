import base64
import json
import zlib
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given

from carrom import Game, Physics, Position, Seat, Shot, simulate
from carrom.links import from_link, to_link
from carrom.puzzles import PUZZLES, Puzzle
from tests.helpers import SITTER, any_physics, random_shots, scattered, seeds

SAMPLE = Path(__file__).parents[1] / "samples" / "links-v1.txt"
BREAK = simulate(Game(seed=1).position, Shot(0.0123456789, 91.23456789, 4.56789), seat=Seat.EAST)


def packed(content):
    return "#carrom=1." + base64.urlsafe_b64encode(zlib.compress(content)).decode().rstrip("=")


@pytest.mark.parametrize("thing", [Position(), Position.rack(1), *PUZZLES], ids=lambda _: "")
def test_a_position_or_a_puzzle_comes_back_the_same_from_a_short_link(thing):
    assert from_link(link := to_link(thing)) == thing
    assert len(link) < 600


@given(any_physics(), seeds)
def test_a_stroke_comes_back_to_the_last_bit(physics, seed):
    position = scattered(rng := np.random.default_rng(seed), physics, coins=3)
    shot = Shot(*random_shots(rng, position, physics, 1, Seat.WEST)[0])
    stroke = simulate(position, shot, physics, Seat.WEST)
    again = from_link(to_link(stroke))
    assert (again.after, again.physics, again.seat) == (stroke.after, physics, Seat.WEST)


def test_links_of_version_1_open():
    position, stroke, puzzle = map(from_link, SAMPLE.read_text().split())
    assert position == Position([SITTER], [(0.1, 0.25)], (0, 0))
    assert (stroke.physics, stroke.seat, stroke.shot) == (
        Physics(friction=0.05),
        Seat.NORTH,
        Shot(0, 62.5, 1.4),
    )
    assert (puzzle.title, puzzle.tip, puzzle.strokes, puzzle.solution) == (
        "कैरम <b>",
        "Softly.",
        2,
        (Shot(0, 62.5, 1.4),),
    )


def test_no_token_or_login_is_carried_over():
    link = to_link(Position(), "https://me:chalk@club.example/carrom/?token=chalk#old")
    assert link.startswith("https://club.example/carrom/#carrom=1.")


def test_a_link_cut_anywhere_says_so():
    link = to_link(BREAK)
    assert len(link) < 650
    for end in range(link.index("=") + 1, len(link)):
        with pytest.raises(ValueError, match="cut off"):
            from_link(link[:end])


def test_no_altered_letter_gives_another_thing():
    link, refused = to_link(PUZZLES[4]), 0
    places = range(link.index("=") + 3, len(link))
    for place in places:
        try:
            thing = from_link(link[:place] + "AB"[link[place] == "A"] + link[place + 1 :])
        except ValueError as error:
            refused += "altered" in str(error) or "cut off" in str(error)
        else:
            assert thing == PUZZLES[4]
    assert refused >= len(places) - 2


@pytest.mark.parametrize(
    ("link", "message"),
    [
        ("https://club.example/", "holds no position"),
        ("#carrom=2.abc", "newer Carrom .link version 2"),
        ("#carrom=1.<script>", "altered"),
        ("#carrom=1." + "A" * 5000, "longer than 4,000"),
        (packed(b" " * 1_000_000), "longer than 4,000"),
        (packed(b'{"kind": "game", "coins": [0, 0, 0]}'), "kind must be one of"),
        (packed(b'{"kind": "position", "coins": [2, 0, 0]}\n' + bytes(32)), "overlap"),
        (packed(b'{"kind": "position", "coins": [2, 0, 0]}'), "altered"),
        (packed(json.dumps({"kind": "position", "coins": [1]}).encode()), "altered"),
        (None, "link must be a str"),
    ],
    ids=range(10),
)
def test_a_bad_link_is_refused_with_the_cause(link, message):
    with pytest.raises(ValueError, match=message):
        from_link(link)


def test_what_no_link_can_hold_is_refused():
    tip = np.random.default_rng(0).bytes(4000).hex()
    for thing, message in (
        (Game(), "a link holds a Position"),
        (Puzzle("A", PUZZLES[0].position, tip=tip), "longer"),
    ):
        with pytest.raises(ValueError, match=message):
            to_link(thing)
    with pytest.raises(ValueError, match="must begin with http"):
        to_link(Position(), "javascript:alert(1)")


def test_a_puzzle_s_solution_travels_and_one_of_ours_is_known_whatever_its_solution():
    older = replace(PUZZLES[0], solution=[Shot(0.06, 68.44, 1.37)])
    opened = from_link(to_link(older))
    assert (opened.solution, opened in PUZZLES) == (older.solution, True)
