"""Fetches the pinned parts of the site, through pip and npm."""

import re
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Sequence
from pathlib import Path

Files = dict[str, bytes]

PYODIDE, PYTHON, PLATFORM = "314.0.8", "3.14", "pyemscripten_2026_0_wasm32"
KERNEL = "jupyterlite_pyodide_kernel"
# What the browser's Python imports, with all that they need in turn.
LIBRARIES = {
    "numpy": "2.6.*",  # the first series for this platform
    "ipycanvas": "0.14.3",
    "ipywidgets": "8.1.9",
    "anywidget": "0.11.0",
    "psygnal": "0.17.0",
    "comm": "0.2.3",
    "polib": "1.2.0",
    "segno": "1.6.6",
    "webencodings": "0.6.1",
    "micropip": "0.11.1",
    "ipython": "9.12.0",
    "asttokens": "3.0.1",
    "decorator": "5.2.1",
    "executing": "2.2.1",
    "ipython_pygments_lexers": "1.1.1",
    "matplotlib_inline": "0.2.1",
    "prompt_toolkit": "3.0.52",
    "pure_eval": "0.2.3",
    "pygments": "2.20.0",
    "stack_data": "0.6.3",
    "traitlets": "5.14.3",
    "typing_extensions": "4.15.0",
    "wcwidth": "0.2.14",
}
_FOR_THEIR_SCRIPTS = {KERNEL: "0.8.8", "jupyterlab_widgets": "3.0.17"}
EXTENSIONS = ("anywidget", "ipycanvas", *_FOR_THEIR_SCRIPTS)
_RUNTIME = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)
_PATCHES = {
    rb"\}pyodide\.asm\.mjs": rb"}pyodide.asm.js",
    rb"instantiateStreaming\((\w+),": rb"""instantiateStreaming(Promise.resolve(\1).then((r) =>
        r.headers.get("Content-Type") == "application/wasm" ? r
        : new Response(r.body, {headers: {"Content-Type": "application/wasm"}})),""",
}


def _attempt(command: Sequence[str | Path], folder: Path) -> str | None:
    """What it said, if it failed. npm names the cause first, and pip last."""
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    lines = (done.stderr or done.stdout).strip().splitlines()
    said = lines if len(lines) <= 16 else [*lines[:8], "…", *lines[-8:]]
    return "\n".join(said) if done.returncode else None


def run(task: str, *command: str | Path, folder: Path) -> None:
    if (said := _attempt(command, folder)) is not None:
        raise SystemExit(f"carrom: could not {task}.\n{said}")


def find(program: str) -> str:
    """npm, which fetches Pyodide, or node, which runs it."""
    if (path := shutil.which(program)) is None:
        raise SystemExit(f"carrom: building the site needs {program}. Install Node.js.")
    return path


def fetch_pyodide(work: Path) -> Files:
    wanted = f"pyodide@{PYODIDE}"
    run(f"download {wanted} with npm", find("npm"), "pack", wanted, folder=work)
    with tarfile.open(work / f"pyodide-{PYODIDE}.tgz") as package:
        members = {name: package.extractfile(f"package/{name}") for name in _RUNTIME}
        return {name: member.read() for name, member in members.items() if member}


def for_any_host(files: Files) -> Files:
    """Many hosts, stock nginx among them, do not know .mjs, and older ones not .wasm either."""
    loader = files["pyodide.mjs"]
    for pattern, patched in _PATCHES.items():
        loader, count = re.subn(pattern, patched, loader)
        if count != 1:
            raise SystemExit(
                f"carrom: a patch no longer applies to Pyodide {PYODIDE}. Its loader should have "
                f"{pattern.decode()} once, and has it {count} times."
            )
    files = files | {"pyodide.mjs": loader}
    return {name.replace(".mjs", ".js"): content for name, content in files.items()}


def fetch_wheels(work: Path) -> dict[str, Path]:
    pins = {
        name: f"{name}=={version}" for name, version in (LIBRARIES | _FOR_THEIR_SCRIPTS).items()
    }
    target = ["--only-binary=:all:", f"--platform={PLATFORM}", f"--python-version={PYTHON}"]
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--disable-pip-version-check"]
    numpy = pins.pop("numpy")
    run("download the site's packages with pip", *pip, *target, *pins.values(), folder=work)
    # numpy deletes its release candidates, so one is taken only while there is no final release.
    if _attempt([*pip, *target, numpy], work) is not None:
        task = f"find {numpy} for Pyodide ({PLATFORM}), as a release or a release candidate"
        run(task, *pip, *target, "--pre", numpy, folder=work)
    return {path.name.split("-")[0].lower(): path for path in work.glob("*.whl")}
