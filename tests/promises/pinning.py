"""What is kept of a release: how its games stand, and the code in its manual and notebooks."""

import json
import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def manual():
    """The examples on each page that is for users."""
    pages = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    found = {
        page.relative_to(ROOT).as_posix(): re.findall(
            r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL
        )
        for page in pages
        if page.stem != "architecture"
    }
    return {name: examples for name, examples in found.items() if examples}


def standing(game):
    """All that a program can learn of a game, but for the wording of its rulings."""

    def ruled(ruling):
        return ruling and [ruling.foul, ruling.shoots_again, ruling.winner, ruling.points]

    now = ["rules", "physics", "position", "seat", "turn", "colour", "situation", "returned"]
    now += ["board_winner", "winner", "match_winner"]
    return {name: repr(getattr(game, name)) for name in now} | {
        "scores": repr(dict(game.scores)),
        "history": [repr((move.seat, move.shot, ruled(move.ruling))) for move in game.history],
    }


def notebooks():
    """The code cells of each."""
    folder = ROOT / "notebooks"
    return {
        path.relative_to(folder).as_posix(): [
            "".join(cell["source"])
            for cell in json.loads(path.read_bytes())["cells"]
            if cell["cell_type"] == "code"
        ]
        for path in sorted([*folder.glob("*.ipynb"), *folder.glob("teacher/*.ipynb")])
    }


def pin(folder, games):
    """Write a release's files. `games` are by name, and should use whatever is new in it."""
    (folder / "games").mkdir(parents=True)
    for name, game in games.items():
        (folder / "games" / f"{name}.json").write_text(game.to_json(), "utf-8")
    standings = {name: standing(game) for name, game in games.items()}
    pinned = {"manual": manual(), "notebooks": notebooks(), "standings": standings}
    for name, data in pinned.items():
        (folder / f"{name}.json").write_text(json.dumps(data, indent=1) + "\n", "utf-8")
