"""An earlier release's code, from this clone's history."""

import io
import os
import re
import subprocess
import sys
import tarfile
from pathlib import Path

SECOND, THIRD = "031bb32", "b05387d"


def is_here(commit):
    asked = ["git", "cat-file", "-e", commit]
    return subprocess.run(asked, cwd=Path(__file__).parent, capture_output=True).returncode == 0


def unpack(commit, folder):
    """Gives the environment variables under which `python -m carrom` runs that commit."""
    clone = Path(__file__).parents[2]
    archive = subprocess.run(["git", "archive", commit], cwd=clone, check=True, capture_output=True)
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return {"PYTHONPATH": str(folder)}


def build_site(commit, folder, like):
    """It takes its numpy from the site that it is `like`, as its own may have been deleted."""
    env = os.environ | unpack(commit, code := folder.with_name(f"{folder.name}-code"))
    pins, numpy = code / "carrom/_cli/site/downloads.py", next(like.rglob("numpy-*.whl")).name
    pin = f'"numpy": "{numpy.split("-")[1]}"'
    pins.write_text(re.sub(r'"numpy": "[^"]+"', pin, pins.read_text()))
    command = [sys.executable, "-m", "carrom", "site", folder]
    subprocess.run(command, cwd=folder.parent, env=env, check=True)
    return folder
