"""What the first release offered. It wrote the files in release-1/, and they never change."""

import json
import re
from pathlib import Path

import matplotlib.pyplot as plt
import pytest

from carrom import Bot, Game
from carrom._cli.main import main
from tests.promises.surface import signatures, standing

FOLDER = Path(__file__).parent / "release-1"
SIGNATURES, NOTEBOOKS, STANDINGS = (
    json.loads((FOLDER / f"{name}.json").read_bytes())
    for name in ("signatures", "notebooks", "standings")
)


def accepts_old_calls(old, new):
    """Every old parameter is as it was, and any new one is optional and out of their way."""
    positional = [each for each in old if each[1] != "KEYWORD_ONLY"]
    added = [each for each in new if each not in old]
    return (
        all(each in new for each in old)
        and new[: len(positional)] == positional
        and all(default is not None for _, _, default in added)
    )


def test_every_public_name_takes_the_calls_that_it_took():
    now = signatures()
    assert set(SIGNATURES) - set(now) == set()
    changed = [
        name
        for name, old in SIGNATURES.items()
        if old is not None and (now[name] is None or not accepts_old_calls(old, now[name]))
    ]
    assert changed == []


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ([], "--version --max-visitors --port --host --token --no-browser lessons"),
        (["lessons"], "--solutions --copy-only --port --host --token --no-browser DIR"),
    ],
)
def test_the_command_keeps_its_options(command, options, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([*command, "--help"])
    assert set(options.split()) <= set(re.findall(r"[\w-]+", capsys.readouterr().out))


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_student_s_copy_of_a_notebook_runs_and_its_exercises_are_known(name, capsys):
    plt.switch_backend("agg")
    code = "\n".join(NOTEBOOKS[name]).replace("boards=10", "boards=1")
    exec(code, {})
    plt.close("all")
    verdict = "✓ Correct" if "solutions" in name else "not answered"
    marked = re.findall(rf"^(\w+): {verdict}", capsys.readouterr().out, re.MULTILINE)
    assert marked == re.findall(r'check\("(\w+)"', code)


@pytest.mark.parametrize("name", STANDINGS)
def test_a_saved_game_opens_whole_saves_again_and_plays_on(name):
    saved = (FOLDER / "games" / f"{name}.json").read_bytes()
    game = Game.from_json(saved)
    assert standing(game) == STANDINGS[name]
    assert standing(Game.from_json(game.to_json())) == STANDINGS[name]
    kept = ("seats", "seed", "helped")
    assert [json.loads(game.to_json())[key] for key in kept] == [json.loads(saved)[k] for k in kept]
    game.shoot(Bot("easy", 1)(game))
    assert len(game.history) == len(STANDINGS[name]["history"]) + 1
