"""A new ruleset is one file and one line: the manual's example, added to a copy of the package."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
VISIT = """
from tests.helpers import NOTHING
from tests.ui.tab import Tab

tab = Tab().click("Game", "New game").choose("Rules", "House").click("Start").play(NOTHING)
again = tab.reload().click("Help")
print(again.game.rules, again.game.history == tab.game.history, again.text())
"""


def test_it_plays_saves_reopens_and_shows_its_help(tmp_path):
    for folder in ("carrom", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    manual = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    (example,) = re.findall(r"```python\n(# carrom/rules/_house.py.*?)```", manual, re.DOTALL)
    (tmp_path / "carrom/rules/_house.py").write_text(example, encoding="utf-8")
    registry = tmp_path / "carrom/rules/_registry.py"
    registry.write_text(
        registry.read_text().replace("\n]", '\n    "carrom.rules._house:House",\n]')
    )

    command = [sys.executable, "-X", "utf8", "-c", VISIT]
    seen = subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")
    assert seen.startswith("HOUSE True")
    assert "Your stroke: Foul: the striker touched no coin." in seen
    assert "The rules in force: House" in seen
    assert "Touching no coin is a foul too." in seen
