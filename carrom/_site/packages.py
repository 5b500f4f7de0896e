"""The Python packages that the browser loads; for `lab/`, as wheels with a lock file."""

import hashlib
import io
import json
import re
import zipfile
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path

import carrom
from carrom._site.downloads import KERNEL, LIBRARIES, Files
from carrom._text.translations import ENGLISH, header_of, languages

# Of no use in the browser: tests, headers, type stubs, and scripts that the page has already.
_UNUSED = re.compile(
    r"/tests/|\.data/|/(nb|lab)extension/|^numpy/(f2py|_core/include)/|\.(pyi|pxd|a)$"
    r"|^numpy/_core/_\w+_tests\.|__pycache__"
)
_NOT_FOR_A_BROWSER = re.compile(r"_(classroom|cli|course|html|marking|notebooks|server|site)/")
PILLOW = {"PIL/__init__.py": b"", "PIL/Image.py": b""}  # ipycanvas imports it, and we do not use it
_FROM_THE_KERNEL = re.compile(r"/pypi/((ipykernel|piplite|pyodide_kernel)-[^/]+\.whl)$")


def zipped(files: Files) -> bytes:
    """The same files give the same bytes, so that a visitor need not download them again."""
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name in sorted(name for name in files if not _UNUSED.search(name)):
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED, 9)
    return packed.getvalue()


def unzipped(content: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {it.filename: archive.read(it) for it in archive.infolist() if not it.is_dir()}


def carrom_files(*also: str) -> Files:
    package = Path(carrom.__file__).parent
    names = (it.relative_to(package).as_posix() for it in package.rglob("*") if it.is_file())
    wanted = (name for name in names if name in also or not _NOT_FOR_A_BROWSER.match(name))
    files = {f"carrom/{name}": (package / name).read_bytes() for name in wanted}
    others = (code for code in languages() if code != ENGLISH)
    return files | {f"carrom/_text/{code}.po": header_of(code).encode() for code in others}


def _wheel(name: str, number: str, files: Files) -> Files:
    about = f"Metadata-Version: 2.1\nName: {name}\nVersion: {number}\n".encode()
    files = {**files, f"{name}-{number}.dist-info/METADATA": about}
    return {f"{name}-{number}-py3-none-any.whl": zipped(files)}


def wheels_for_the_browser(downloaded: Mapping[str, Path]) -> Files:
    libraries = (downloaded[name] for name in LIBRARIES)
    wheels = {path.name: zipped(unzipped(path.read_bytes())) for path in libraries}
    for name, content in unzipped(downloaded[KERNEL].read_bytes()).items():
        if found := _FROM_THE_KERNEL.search(name):
            wheels[found[1]] = content
    wheels |= _wheel("carrom", version("carrom"), carrom_files())
    # The kernel insists on jedi, which is 4 MB and which we do not use.
    return wheels | _wheel("jedi", "0", {}) | _wheel("pillow", "0", PILLOW)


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
