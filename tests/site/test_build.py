"""What `carrom site` refuses. tests/browser/test_site.py builds it, and plays."""

import errno
import os
import sys

import pytest

from carrom._cli.main import main
from carrom._site import build, downloads


@pytest.fixture
def _npm_that_fails(monkeypatch):
    monkeypatch.setattr(downloads, "find", lambda _: sys.executable)


@pytest.mark.usefixtures("_npm_that_fails")
def test_a_folder_that_is_not_ours_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    for folder, message in (
        (tmp_path, "no site that Carrom made"),
        (tmp_path / "index.html", "cannot write"),
    ):
        with pytest.raises(SystemExit, match=message):
            main(["site", str(folder)])
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.usefixtures("_npm_that_fails")
def test_a_failed_download_is_named_and_leaves_nothing(tmp_path):
    with pytest.raises(SystemExit, match=r"could not download pyodide@[\d.]+ with npm"):
        main(["site", str(tmp_path / "site")])
    assert list(tmp_path.iterdir()) == []


def test_a_missing_tool_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(SystemExit, match="needs npm"):
        main(["site", str(tmp_path)])
    monkeypatch.setitem(sys.modules, "jupyterlite_core", None)
    with pytest.raises(SystemExit, match=r"needs jupyterlite_core.*\[site\]"):
        main(["site", str(tmp_path)])


def test_a_new_build_removes_the_last_one_s_files_and_no_others(tmp_path):
    site = tmp_path / "site"
    for name in ("old", "new"):
        (tmp_path / name).mkdir()
        (tmp_path / name / f"{name}.js").touch()
        build.put_in_place(tmp_path / name, site)
        (site / "CNAME").touch()
    assert sorted(path.name for path in site.iterdir()) == [build.RECORD, "CNAME", "new.js"]


@pytest.mark.parametrize(
    ("error", "message"),
    [
        (KeyboardInterrupt(), "was stopped"),
        (OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)), "my site: No space"),
    ],
)
@pytest.mark.usefixtures("_npm_that_fails")
def test_a_clone_s_folder_is_taken_and_a_build_that_stops_says_why(
    error, message, tmp_path, monkeypatch
):
    def stop(*_):
        raise error

    (tmp_path / "my site" / ".git").mkdir(parents=True)
    monkeypatch.setattr(build, "_build", stop)
    with pytest.raises(SystemExit, match=message):
        main(["site", str(tmp_path / "my site")])


@pytest.mark.usefixtures("_npm_that_fails")
def test_the_command_to_try_it_is_quoted(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(build, "_build", lambda course, work: work)
    main(["site", str(tmp_path / "my site")])
    assert f"-d '{tmp_path}/my site'" in capsys.readouterr().out


def test_a_long_error_keeps_its_cause(tmp_path):
    script = "import sys; sys.exit('the cause' + 40 * '\\nmore')"
    with pytest.raises(SystemExit, match="the cause"):
        downloads.run("fetch", sys.executable, "-c", script, folder=tmp_path)


def test_numpy_s_release_is_preferred_and_its_absence_is_named(tmp_path, monkeypatch):
    asked, has_release = [], True

    def pip(command, _):
        asked.append(command)
        return None if has_release or "numpy" not in command[-1] else "No matching distribution"

    monkeypatch.setattr(downloads, "_attempt", pip)
    downloads.fetch_wheels(tmp_path)
    assert not any("--pre" in command for command in asked)
    has_release = False
    with pytest.raises(SystemExit, match=r"could not find numpy==2\.6\.\* for Pyodide"):
        downloads.fetch_wheels(tmp_path)


def test_a_patch_that_no_longer_applies_to_pyodide_stops_the_build():
    loader = b"import(`${at}pyodide.asm.mjs`); await WebAssembly.instantiateStreaming(n,s)"
    patched = downloads.for_any_host({"pyodide.mjs": loader})["pyodide.js"]
    assert b"pyodide.asm.js" in patched
    assert b"application/wasm" in patched
    for old, new in ((b"asm.mjs", b"core.mjs"), (b"instantiateStreaming", b"compileStreaming")):
        with pytest.raises(SystemExit, match=f"no longer applies to Pyodide.*{old[:3].decode()}"):
            downloads.for_any_host({"pyodide.mjs": loader.replace(old, new)})
