import json
from pathlib import Path

import pytest

from carrom import Bot, Game, Physics, Seat, Team

SAMPLE = (Path(__file__).parents[1] / "samples" / "game-v1.json").read_text()


def test_the_version_1_sample_opens_whole_without_the_engine(monkeypatch):
    monkeypatch.setattr("carrom._engine.simulate.run", None)
    game = Game.from_json(SAMPLE)
    assert json.loads(game.to_json()) == json.loads(SAMPLE)
    assert dict(game.scores) == {Team.FIRST: 5, Team.SECOND: 0}
    assert [move.physics.friction for move in game.history] == [0.08, 0.08, 0.1]
    assert game.history[1].seat is Seat.NORTH


def test_a_reopened_game_goes_on_the_same():
    game, bot = Game(seed=4), Bot("medium", seed=2)
    for _ in range(3):
        game.shoot(bot(game))
    game.physics = Physics(coin_diameter=0.04)
    twin = Game.from_json(game.to_json().encode())
    assert twin.history == game.history
    assert twin.shoot(bot(twin)) == game.shoot(bot(game))
    assert twin.position == game.position


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + SAMPLE,
        SAMPLE.encode("utf-8-sig"),
        SAMPLE.encode("utf-16"),
        SAMPLE.encode("utf-16-be"),
        SAMPLE.replace("\n", "\r\n"),
        json.dumps(json.loads(SAMPLE), indent=4, sort_keys=True),
    ],
    ids=["bom-text", "bom-bytes", "utf-16", "utf-16-be", "crlf", "sorted-and-indented"],
)
def test_an_editor_s_save_opens_the_same(saved):
    assert Game.from_json(saved).to_json() == Game.from_json(SAMPLE).to_json()


def edited(edit):
    data = json.loads(SAMPLE)
    edit(data)
    return json.dumps(data)


BAD = {
    "empty": "",
    "not JSON": "white,black\n1,2",
    "not text": b"\x89PNG\r\n\x1a\n\xff\xfe" + bytes(range(256)),
    "names no format": '{"cells": []}',
    "nested too deeply": "[" * 100_000,
    "limit is 5,000,000": " " * 5_000_001,
    "newer Carrom": edited(lambda d: d.update(version=2)),
    "'steps' is missing": edited(lambda d: d.pop("steps")),
    "rules' name": edited(lambda d: d["rules"].update(name="HOUSE")),
    "step 2 is impossible: it is south's turn": edited(
        lambda d: d["steps"][1].update(seat="north")
    ),
    "speed must be": edited(lambda d: d["steps"][1]["shot"].update(speed=50)),
    "rules leave 9 white": edited(lambda d: d["steps"][2]["position"]["white"].pop()),
    "off the board": edited(lambda d: d["steps"][2]["position"].update(queen=[3, 0])),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_is_refused_with_the_cause(cause):
    with pytest.raises(ValueError, match=f"cannot open this game: .*{cause}"):
        Game.from_json(BAD[cause])


def test_a_file_cut_off_anywhere_says_so():
    for length in range(1, len(SAMPLE.strip()), 13):
        with pytest.raises(ValueError, match="cut off"):
            Game.from_json(SAMPLE[:length])


def places_in(data):
    keys = (
        data
        if isinstance(data, dict)
        else range(min(len(data), 4))
        if isinstance(data, list)
        else ()
    )
    for key in keys:
        yield data, key
        if key not in ("white", "black", "physics"):
            yield from places_in(data[key])


@pytest.mark.parametrize(
    "junk", [None, [], {}, "x", -1, 1e308, 10**400, [[]]], ids=lambda j: repr(j)[:9]
)
def test_junk_in_any_field_gives_a_value_error_or_a_playable_game(junk):
    data = json.loads(SAMPLE)
    refused = 0
    for parent, key in list(places_in(data)):
        was, parent[key] = parent[key], junk
        try:
            game = Game.from_json(json.dumps(data))
        except ValueError:
            refused += 1
        else:
            game.check(Bot("easy", 1)(game))
        parent[key] = was
    assert refused > 30
