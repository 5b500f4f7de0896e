"""The manual's examples run, its links lead somewhere, and it lists what is public."""

import importlib
import re
import sys
import tomllib
from dataclasses import fields
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

from carrom import Bot, Game, Physics, Position, Shot, coach, lessons, simulate, simulate_many
from carrom._equipment.physics import RANGES
from carrom.lessons._widgets.sketch import Drawing, Sketch
from carrom.puzzles import PUZZLES
from carrom.rules import CASUAL, Pocketed, Situation

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
REFERENCE = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
LISTED = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", REFERENCE))))


def run_examples(text):
    names = {}
    for code in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
        exec(code, names)
    return names


def test_the_readme_plays_a_whole_game():
    game = run_examples(PAGES[0].read_text(encoding="utf-8"))["game"]
    assert game.scores[game.winner] >= 25


def test_the_reference_s_examples_run(capsys):
    names = run_examples(REFERENCE)
    assert names["stroke"].pocketed.tolist() == [False, True, False]
    printed = capsys.readouterr().out
    assert "still needs her cover" in printed
    first, *_, last = map(int, re.findall(r"(\d+)% of tries", printed))
    assert last > first + 40


def test_the_teacher_s_contest_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("bots").mkdir()
    Path("bots/Asha.py").write_text("def my_bot(game):\n    return 1 / 0")
    table = run_examples((ROOT / "docs" / "teaching.md").read_text(encoding="utf-8"))["table"]
    assert [(row.name, row.won) for row in table] == [("Hard", 4), ("Asha", 0)]
    assert "return 1 / 0" in table[1].fault


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`!.*?`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    links = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', prose)
    assert links
    for link in links:
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.is_file(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


@pytest.mark.parametrize(
    "module", ["", ".aim", ".rules", ".coach", ".puzzles", ".links", ".env", ".lessons"]
)
def test_every_exported_name_is_listed(module):
    assert set(importlib.import_module(f"carrom{module}").__all__) <= LISTED


def test_no_attribute_is_public_by_accident():
    game, position, shot = Game(seed=1), Position([(0.3, 0.3)]), Shot(0, 90, 1)
    game.shoot(shot)
    values = [game, game.history[0], position, shot, Bot(), CASUAL, PUZZLES[0], Situation().shooter]
    values += [simulate(position, shot), simulate_many(position, [(0, 90, 1)]), Pocketed()]
    values += [Situation(), game.history[0].ruling, Physics(), coach.shot_map(position)]
    values += [review := coach.review(game), review.best]
    run = lessons.collide([lessons.Disc(position=-1), lessons.Disc()])
    values += [run, run.discs[0], lessons.Exercise("x", "?", 1), Sketch(Drawing())]
    public = {name for value in values for name in dir(value) if not name.startswith("_")}
    assert public - LISTED <= set(RANGES)


def test_the_table_of_constants_is_true():
    text = (ROOT / "docs" / "physics.md").read_text(encoding="utf-8")
    for field in fields(Physics):
        low, high, unit = RANGES[field.name]
        row = f"| `{field.name}` | {field.default:g} | {low:g} to {high:g} {unit}"
        assert f"{row.strip()} |" in text


def test_every_package_that_is_imported_is_declared():
    def plain(name):
        return name.lower().replace("_", "-")

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = project["optional-dependencies"]
    listed = project["dependencies"] + extras["env"] + extras["video"]
    sources = "".join(path.read_text("utf-8") for path in (ROOT / "carrom").rglob("*.py"))
    imported = {
        a or b for a, b in re.findall(r"(?m)^ *(?:from (\w+)\S* import|import (\w+))", sources)
    }
    others = imported - sys.stdlib_module_names - {"carrom", "js", "pyodide"}
    providers = packages_distributions()
    needed = {plain(providers[name][0]) for name in others}
    assert needed - {plain(re.match(r"[\w-]+", it)[0]) for it in listed} == set()
