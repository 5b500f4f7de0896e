"""What each release offered. It wrote the files in its folder, and they never change."""

import json
import re
from pathlib import Path

import matplotlib.pyplot as plt
import pytest

from carrom import Bot, Game, Physics
from carrom._cli.main import main
from tests.promises.pinning import manual, notebooks, standing

HERE = Path(__file__).parent
RELEASES = sorted(folder.name for folder in HERE.glob("release-*"))


def pinned(release, what):
    return json.loads((HERE / release / f"{what}.json").read_bytes())


# A notebook whose code is still today's is run by nbval.
TODAY = notebooks()
COPIES = [
    (r, n) for r in RELEASES for n, code in pinned(r, "notebooks").items() if code != TODAY.get(n)
]
# Likewise, test_manual.py runs a page that has today's examples.
EXAMPLES = {
    f"{release}-{page}": examples
    for release in RELEASES
    for page, examples in pinned(release, "manual").items()
    if examples != manual().get(page)
}
GAMES = [(release, name) for release in RELEASES for name in pinned(release, "standings")]


@pytest.mark.parametrize("examples", EXAMPLES.values(), ids=list(EXAMPLES))
def test_a_released_manual_s_examples_run(examples, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("bots").mkdir()
    Path("bots/Asha.py").write_text("def my_bot(game):\n    return None")
    exec("\n".join(examples), {})
    printed = capsys.readouterr().out
    assert printed
    assert (": ✗ That is the distance" in printed) == ("run_up.check" in str(examples))


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ([], "--version --max-visitors --port --host --token --no-browser --base-url"),
        (["worksheets"], "DIR"),
        (["site"], "DIR"),
        (["mark"], "DIR --output"),
        (["class"], "--max-visitors --port --host --token --no-browser"),
        (["lessons"], "--solutions --copy-only --port --host --token --no-browser DIR"),
    ],
)
def test_the_command_keeps_its_options(command, options, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([*command, "--help"])
    assert set(options.split()) <= set(re.findall(r"[\w-]+", capsys.readouterr().out))


@pytest.mark.parametrize(("release", "name"), COPIES)
def test_a_student_s_copy_of_a_notebook_runs_and_its_exercises_are_known(release, name, capsys):
    plt.switch_backend("agg")
    code = "\n".join(pinned(release, "notebooks")[name]).replace("boards=10", "boards=1")
    exec(code, {})
    plt.close("all")
    verdict = "✓ Correct" if "solutions" in name else "not answered"
    marked = re.findall(rf"^(\w+): {verdict}", capsys.readouterr().out, re.MULTILINE)
    assert marked == re.findall(r'check\("(\w+)"', code)


@pytest.mark.parametrize(("release", "name"), GAMES)
def test_a_saved_game_opens_whole_saves_again_and_plays_on(release, name):
    stood = pinned(release, "standings")[name]
    stood["physics"] = repr(eval(stood["physics"], {"Physics": Physics}))
    saved = (HERE / release / "games" / f"{name}.json").read_bytes()
    game = Game.from_json(saved)
    assert standing(game) == stood
    assert standing(Game.from_json(game.to_json())) == stood
    kept = ("seats", "seed", "helped")
    assert [json.loads(game.to_json())[key] for key in kept] == [json.loads(saved)[k] for k in kept]
    game.shoot(Bot("easy", 1)(game))
    assert len(game.history) == len(stood["history"]) + 1
