"""An earlier release's code, from this clone's history."""

import io
import subprocess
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
