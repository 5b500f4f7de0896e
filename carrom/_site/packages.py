"""The Python packages that the browser loads, and the lock file that lists them for Pyodide."""

import hashlib
import io
import json
import re
import zipfile
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path

import carrom
from carrom._site.downloads import KERNEL, LIBRARIES
from carrom._text.translations import ENGLISH, header_of, languages

Files = Mapping[str, bytes]

# Of no use in the browser: tests, headers, type stubs, and scripts that the page has already.
_UNUSED = re.compile(
    r"/tests/|\.data/|/(nb|lab)extension/|^numpy/(f2py|_core/include)/|\.(pyi|pxd|a)$"
    r"|^carrom/_(classroom|cli|course|html|marking|notebooks|server|site)/|__pycache__"
)
_FROM_THE_KERNEL = re.compile(r"/pypi/((ipykernel|piplite|pyodide_kernel)-[^/]+\.whl)$")


def _zipped(files: Files) -> bytes:
    """The same files give the same bytes, so that a visitor need not download them again."""
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name in sorted(name for name in files if not _UNUSED.search(name)):
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED, 9)
    return packed.getvalue()


def _unzipped(path: Path) -> Files:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _wheel(name: str, number: str, files: Files) -> dict[str, bytes]:
    about = f"Metadata-Version: 2.1\nName: {name}\nVersion: {number}\n".encode()
    files = {**files, f"{name}-{number}.dist-info/METADATA": about}
    return {f"{name}-{number}-py3-none-any.whl": _zipped(files)}


def wheels_for_the_browser(downloaded: Mapping[str, Path]) -> dict[str, bytes]:
    wheels = {downloaded[name].name: _zipped(_unzipped(downloaded[name])) for name in LIBRARIES}
    for name, content in _unzipped(downloaded[KERNEL]).items():
        if found := _FROM_THE_KERNEL.search(name):
            wheels[found[1]] = content
    package = Path(carrom.__file__).parent
    paths = (path for path in package.rglob("*") if path.is_file())
    ours = {path.relative_to(package.parent).as_posix(): path.read_bytes() for path in paths}
    ours |= {f"carrom/_text/{it}.po": header_of(it).encode() for it in languages() if it != ENGLISH}
    wheels |= _wheel("carrom", version("carrom"), ours)
    # The kernel insists on jedi, which is 4 MB, and ipycanvas imports Pillow. We use neither.
    wheels |= _wheel("jedi", "0", {})
    return wheels | _wheel("pillow", "0", {"PIL/__init__.py": b"", "PIL/Image.py": b""})


def name_of(wheel: str) -> str:
    return wheel.split("-")[0].lower().replace("_", "-")


def lock_file(pyodide_lock: bytes, wheels: Files) -> bytes:
    """No package names another that it needs, as all are loaded at the start."""
    packages = {
        name_of(wheel): {
            "name": name_of(wheel),
            "version": wheel.split("-")[1],
            "file_name": wheel,
            "sha256": hashlib.sha256(content).hexdigest(),
            "install_dir": "site",
            "package_type": "package",
            "imports": [],
            "depends": [],
        }
        for wheel, content in wheels.items()
    }
    return json.dumps({"info": json.loads(pyodide_lock)["info"], "packages": packages}).encode()
