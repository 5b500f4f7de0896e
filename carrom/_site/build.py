"""Builds the site apart, and only then puts it in its folder."""

import os
import shlex
import shutil
import subprocess
import tempfile
from importlib.util import find_spec
from pathlib import Path

from carrom._course.course import Course
from carrom._site import downloads, front, packages
from carrom._site.lite import PYODIDE_FOLDER, build_lite
from carrom._site.packs import packs
from carrom._ui.runtime.messages import source

RECORD = ".carrom-site"  # lists the files of the last build
_OF_A_REPOSITORY = (
    ".git",
    ".gitignore",
    ".gitattributes",
    ".github",
    ".nojekyll",
    ".DS_Store",
    "CNAME",
)


def build_site(course: Course, folder: Path) -> None:
    folder = folder.expanduser()
    if not find_spec("jupyterlite_core"):
        raise SystemExit(
            "carrom: building the site needs jupyterlite_core. Install Carrom with its extra: in a "
            'clone, pip install -e ".[site]"; or from git, pip install "carrom[site] @ git+URL"'
        )
    for program in ("npm", "node"):
        downloads.find(program)
    try:
        _require_ours(folder)
        with tempfile.TemporaryDirectory() as name:
            site = _build(course, Path(name))
            _require_ours(folder)
            put_in_place(site, folder)
    except OSError as error:
        why = error.strerror or error
        raise SystemExit(
            f"carrom: cannot write {error.filename2 or error.filename or folder}: {why}"
        ) from None
    except KeyboardInterrupt:
        raise SystemExit(
            "carrom: the build was stopped. Run it again before you publish."
        ) from None
    quoted = subprocess.list2cmdline([folder]) if os.name == "nt" else shlex.quote(str(folder))
    print(f"The site is in {folder}. To try it: python -m http.server -b 127.0.0.1 -d {quoted}")


def _require_ours(folder: Path) -> None:
    is_new = not folder.exists() or all(path.name in _OF_A_REPOSITORY for path in folder.iterdir())
    if not (is_new or (folder / RECORD).is_file()):
        raise SystemExit(
            f"carrom: {folder} holds files, and is no site that Carrom made. "
            "Name a new or empty folder."
        )


def _build(course: Course, work: Path) -> Path:
    print("Downloading Pyodide and the packages…", flush=True)
    site, runtime = work / "site", downloads.fetch_pyodide(work)
    downloaded = downloads.fetch_wheels(work)
    print("Building…", flush=True)
    wheels = packages.wheels_for_the_browser(downloaded)
    config = build_lite(work, site, downloaded, map(packages.name_of, wheels))
    lock = {"pyodide-lock.json": packages.lock_file(runtime["pyodide-lock.json"], wheels)}
    scripts = {name: source(__file__, name).encode() for name in front.KERNEL_SCRIPTS}
    folders = {
        PYODIDE_FOLDER: downloads.for_any_host(runtime) | lock | wheels,
        front.KERNEL_FOLDER: scripts | packs(work, runtime, downloaded),
    }
    files = {f"{at}/{name}": it for at, each in folders.items() for name, it in each.items()}
    for name, content in (files | {".nojekyll": b""}).items():
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        (site / name).write_bytes(content)
    front.write_pages(course, site, config)
    front.write_manifest(site, work)
    front.write_worker(site)
    return site


def put_in_place(site: Path, folder: Path) -> None:
    """The last build's files go. Any that somebody has added since, such as a CNAME, stay."""
    record = folder / RECORD
    old = set(record.read_text("utf-8").splitlines()) if record.exists() else set()
    new = {path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file()}
    folder.mkdir(parents=True, exist_ok=True)
    record.write_text("\n".join(sorted(old | new)), "utf-8")  # in case this is cut short
    # The worker announces the build, so it comes last.
    for name in sorted(new, key=lambda name: name == "worker.js"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(site / name, folder / name)
    for path in list(folder.rglob("*")):
        if path.relative_to(folder).as_posix() in old - new:
            path.unlink()
    record.write_text("\n".join(sorted(new)), "utf-8")
