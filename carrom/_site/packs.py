"""The Python of the game's page and the lessons' pages, packed to start quickly.

Compiling is most of a start, so whatever a start imports comes as bytecode. The rest comes last, as
source, which is smaller.
"""

import json
import zlib
from collections.abc import Mapping
from pathlib import Path

from carrom._site import downloads
from carrom._site.downloads import PYTHON, Files
from carrom._site.packages import PILLOW, carrom_files, unzipped, zipped
from carrom._ui.runtime.messages import source

LIBRARY = f"/lib/python{PYTHON}"  # in the browser's file system
_LIBRARIES = (
    *("numpy", "ipycanvas", "ipywidgets", "anywidget", "psygnal", "comm", "polib", "segno"),
    *("traitlets", "typing_extensions", "webencodings"),
)
# The widget libraries import these names, and need none of them where there is no shell.
_NO_IPYTHON = {
    "IPython/__init__.py": b"def get_ipython(): return None",
    "IPython/core/__init__.py": b"",
    "IPython/core/getipython.py": b"from IPython import get_ipython",
    "IPython/core/interactiveshell.py": b"InteractiveShell = None",
    "IPython/display.py": b"display = clear_output = DisplayHandle = lambda *_, **__: None",
}
_TRIAL = """import carrom._site.kernel, carrom.lessons._in_a_page
game = carrom.play().game
game.shoot(carrom.Bot("easy")(game))"""


def packs(work: Path, runtime: Files, wheels: Mapping[str, Path]) -> dict[str, bytes]:
    """In the order in which a page needs them. A new Carrom changes only its own."""
    packages = carrom_files("_site/__init__.py", "_site/kernel.py") | PILLOW | _NO_IPYTHON
    for name in _LIBRARIES:
        packages |= unzipped(wheels[name].read_bytes())
    compiled = _bytecode(work, runtime, archive := zipped(packages))
    files = unzipped(runtime["python_stdlib.zip"])
    files |= {f"site-packages/{name}": content for name, content in unzipped(archive).items()}
    parts: dict[str, dict[str, bytes]] = {"python": {}, "libraries": {}, "carrom": {}, "rest": {}}
    for name, content in files.items():
        part = "libraries" if name.startswith("site-packages/") else "python"
        if name.startswith("site-packages/carrom/"):
            part = "carrom"
        if name in compiled:
            parts[part][f"{name}c"] = compiled[name]
        else:
            parts["rest" if name.endswith(".py") else part][name] = content
    return {f"{name}.pack": _packed(part) for name, part in parts.items()}


def _bytecode(work: Path, runtime: Files, packages: bytes) -> Files:
    """By the name of its source, within Python's library."""
    (folder := work / "bytecode").mkdir()
    script = source(__file__, "bytecode.mjs").encode()
    given = {"packages.zip": packages, "trial.py": _TRIAL.encode(), "bytecode.mjs": script}
    for name, content in (runtime | given).items():
        (folder / name).write_bytes(content)
    task = "compile the site's Python with Node.js, which must be version 18 or later"
    downloads.run(task, downloads.find("node"), "bytecode.mjs", folder=folder)
    return unzipped((folder / "bytecode.zip").read_bytes())


def _packed(files: Files) -> bytes:
    """A line of paths and sizes, and then the files. Unlike a zip, the browser can inflate it."""
    sizes = {f"{LIBRARY}/{name}": len(files[name]) for name in sorted(files)}
    bodies = (files[name] for name in sorted(files))
    return zlib.compress(b"".join([json.dumps(sizes).encode(), b"\n", *bodies]), 9)
