"""JupyterLite's part of the site: JupyterLab with play.ipynb, and the front page's scripts."""

import json
import shutil
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

import nbformat

from carrom._course import notebooks
from carrom._json import Data
from carrom._site.downloads import EXTENSIONS, run

PYODIDE_FOLDER = "static/pyodide"
# Joining the two would need JupyterLite's service worker, and a site can have only one.
_ABOUT_FILES = """**Files.** On this site, Python has a folder of its own, in memory.
A file that a cell writes does not appear in the file list, and is gone after a reload.
Nor can a cell open a file from that list. To keep a file, download it as this cell does."""
_DOWNLOAD = """from base64 import b64encode
from html import escape
from pathlib import Path

from IPython.display import HTML


def download(name):
    data = "data:application/octet-stream;base64," + b64encode(Path(name).read_bytes()).decode()
    return HTML(f'<a download="{escape(name)}" href="{data}">Download {escape(name)}</a>')


Path("game.json").write_text(app.game.to_json())
download("game.json")"""


def build_lite(work: Path, site: Path, wheels: Mapping[str, Path], packages: Iterable[str]) -> Data:
    """Gives the configuration, in which a URL that starts with ./ is from the site's root."""
    kernel = {
        "pyodideUrl": f"./{PYODIDE_FOLDER}/pyodide.js",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {"packages": list(packages)},
    }
    settings = {
        "appName": "Carrom",
        "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": kernel},
        # A site can have one service worker, and ours keeps it for use offline.
        "disabledExtensions": ["@jupyterlite/application-extension:service-worker-manager"],
    }
    options = {
        "apps": ["lab", "repl"],
        "contents": [notebooks.GAME],
        "federated_extensions": [str(wheels[name]) for name in EXTENSIONS],
        "ignore_sys_prefix": True,
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "output_dir": str(site),
    }
    (source := work / "lite").mkdir()
    (source / "jupyter-lite.json").write_text(json.dumps({"jupyter-config-data": settings}))
    (source / "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": options}))
    notebook = nbformat.read(notebooks.FOLDER / notebooks.GAME, 4)  # type: ignore[no-untyped-call]
    notebook.metadata.kernelspec.name = "python"
    notebook.cells += [
        nbformat.v4.new_markdown_cell(_ABOUT_FILES, id="files"),  # type: ignore[no-untyped-call]
        nbformat.v4.new_code_cell(_DOWNLOAD, id="download"),  # type: ignore[no-untyped-call]
    ]
    nbformat.write(notebook, source / notebooks.GAME)  # type: ignore[no-untyped-call]
    run("build JupyterLite", sys.executable, "-m", "jupyterlite_core", "build", folder=source)

    shutil.rmtree(site / "repl")  # its page runs whatever code a link gives it
    for name in ("service-worker.js", "icon-120x120.png", "icon-512x512.png"):
        (site / name).unlink()
    config: Data = json.loads((site / "jupyter-lite.json").read_bytes())["jupyter-config-data"]
    return config
