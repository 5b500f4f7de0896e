import socket
import sys
from importlib.metadata import version
from unittest.mock import MagicMock

import pytest

from carrom._cli.main import main
from carrom._server import server, system
from carrom._server.server import addresses


def test_help_and_version(capsys):
    for flag, expected in (
        ("--version", f"carrom {version('carrom')}"),
        ("--help", "--no-browser"),
    ):
        with pytest.raises(SystemExit, match="0"):
            main([flag])
        assert expected in capsys.readouterr().out


@pytest.mark.parametrize("port", ["0", "70000", "eighty"])
def test_a_bad_port_is_named(port, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["--port", port])
    assert "from 1 to 65535" in capsys.readouterr().err


def test_a_busy_port_gets_a_clear_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        for words in (["--port", port], ["--port", port, "lessons", str(tmp_path)]):
            with pytest.raises(SystemExit, match=f"port {port} is in use"):
                main(words)


def test_lessons_are_copied_but_never_over_a_student_s_work(tmp_path, capsys):
    (mine := tmp_path / "2-collisions.ipynb").write_text("my work")
    main(["lessons", str(tmp_path), "--copy-only"])
    assert (mine.read_text(), len(list(tmp_path.rglob("*.ipynb")))) == ("my work", 11)
    assert "Binder" not in (tmp_path / "1-ghost-spot.ipynb").read_text(encoding="utf-8")
    assert "Left as they were: 2-collisions.ipynb" in capsys.readouterr().out
    main(["lessons", str(tmp_path), "--copy-only", "--solutions"])
    assert (tmp_path / "teacher" / "solutions.ipynb").exists()
    with pytest.raises(SystemExit, match="cannot write"):
        main(["lessons", str(mine), "--copy-only"])


def test_the_addresses_that_are_printed(monkeypatch):
    monkeypatch.setattr("carrom._server.system.network_addresses", lambda: ["192.0.2.7"])
    assert addresses("127.0.0.1", 80, None) == ("http://127.0.0.1:80/", [])
    assert addresses("::1", 80, None) == ("http://[::1]:80/", [])
    assert addresses("0.0.0.0", 80, "a b")[1] == ["http://192.0.2.7:80/?token=a%20b"]


def test_the_adapter_with_the_default_route_comes_first(monkeypatch):
    probe = MagicMock()
    probe.__enter__().getsockname.return_value = ("192.0.2.7", 5000)
    monkeypatch.setattr(system, "public_ips", lambda: ["198.51.100.1", "192.0.2.7"])
    monkeypatch.setattr(system.socket, "socket", lambda type: probe)
    assert system.network_addresses() == ["192.0.2.7", "198.51.100.1"]
    probe.__enter__().connect.side_effect, probe.__exit__.return_value = OSError, False
    assert system.network_addresses() == ["198.51.100.1", "192.0.2.7"]


def test_a_damaged_database_says_what_to_do(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path))
    (tmp_path / "carrom").mkdir()
    (tmp_path / "carrom" / "rooms-1.sqlite").write_text("no database " * 100)
    server._open_rooms(1, [], has_token=False)
    assert "delete the file" in capsys.readouterr().out


def test_windows_takes_a_class_within_its_sockets(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert system.has_sockets_for(games=0, lessons=60)
    assert not system.has_sockets_for(games=40, lessons=0)


@pytest.mark.parametrize("host", ["127.0.0.1", "0.0.0.0"])
def test_a_busy_port_is_noticed_where_a_second_server_could_take_it_too(host, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(socket, "create_server", MagicMock())  # as on Windows and macOS
        with pytest.raises(SystemExit, match="is in use"):
            system.require_free(host, taken.getsockname()[1])


@pytest.mark.parametrize(
    ("platform", "advice"), [("win32", "Windows Firewall"), ("darwin", "Python"), ("linux", "8866")]
)
def test_a_server_for_others_says_what_the_firewall_must_allow(
    platform, advice, monkeypatch, capsys
):
    for name in ("_configured", "_open_rooms"):
        monkeypatch.setattr(server, name, MagicMock())
    monkeypatch.setattr(system, "sys", MagicMock(platform=platform))
    monkeypatch.setattr(system, "allow_files_for", int)
    monkeypatch.setenv("CARROM_LESSONS_URL", "")
    for host, is_told in (("127.0.0.1", False), ("192.168.0.9", True)):
        server._configured().tornado_settings = {}
        server.run_server(None, server.Options(host, 8866, None, "/", 9, False), "", "")
        assert (advice in capsys.readouterr().out) == is_told
