"""JupyterLite's part of the site: JupyterLab with play.ipynb, and the front page's scripts."""

import json
import shutil
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

import nbformat

from carrom._cli import notebooks
from carrom._cli.site.downloads import EXTENSIONS, run
from carrom._json import Data

PYODIDE_FOLDER = "static/pyodide"


def build_lite(work: Path, site: Path, wheels: Mapping[str, Path], packages: Iterable[str]) -> Data:
    """Gives the configuration, in which a URL that starts with ./ is from the site's root."""
    kernel = {
        "pyodideUrl": f"./{PYODIDE_FOLDER}/pyodide.mjs",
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
    nbformat.write(notebook, source / notebooks.GAME)  # type: ignore[no-untyped-call]
    run("build JupyterLite", sys.executable, "-m", "jupyterlite_core", "build", folder=source)

    shutil.rmtree(site / "repl")  # its page runs whatever code a link gives it
    for name in ("service-worker.js", "icon-120x120.png", "icon-512x512.png"):
        (site / name).unlink()
    config: Data = json.loads((site / "jupyter-lite.json").read_bytes())["jupyter-config-data"]
    return config
