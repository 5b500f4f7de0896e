import socket
from importlib.metadata import version
from types import SimpleNamespace

import pytest

from carrom._cli import visitors
from carrom._cli.main import main
from carrom._cli.server import addresses
from tests.helpers import run_to_end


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
    assert (mine.read_text(), len(list(tmp_path.rglob("*.ipynb")))) == ("my work", 10)
    assert "Binder" not in (tmp_path / "1-ghost-spot.ipynb").read_text(encoding="utf-8")
    assert "Left as they were: 2-collisions.ipynb" in capsys.readouterr().out
    main(["lessons", str(tmp_path), "--copy-only", "--solutions"])
    assert (tmp_path / "teacher" / "solutions.ipynb").exists()
    with pytest.raises(SystemExit, match="cannot write"):
        main(["lessons", str(mine), "--copy-only"])


def test_the_addresses_that_are_printed(monkeypatch):
    monkeypatch.setattr("carrom._cli.server.public_ips", lambda: ["192.0.2.7"])
    assert addresses("127.0.0.1", 80, None) == ("http://127.0.0.1:80/", [])
    assert addresses("::1", 80, None) == ("http://[::1]:80/", [])
    assert addresses("0.0.0.0", 80, "a b")[1] == ["http://192.0.2.7:80/?token=a%20b"]


class Kernels(dict):
    """From a kernel's id to its number of connections."""

    def list_kernel_ids(self):
        return list(self)

    def kernel_model(self, kernel):
        return {"connections": int(self[kernel])}  # raises, as Jupyter does, for one that starts

    async def start_kernel(self, kernel_id, path):
        self[kernel_id] = 0

    async def shutdown_kernel(self, kernel, now):
        del self[kernel]


def test_only_a_kernel_left_alone_for_the_whole_grace_is_freed(monkeypatch):
    kernels = Kernels(open=1, closed=0, back=0)
    crowd = visitors.Visitors(kernels, most=4)

    def at(seconds):
        with monkeypatch.context() as patch:
            patch.setattr(visitors, "time", type("Clock", (), {"monotonic": lambda: seconds}))
            run_to_end(crowd.cull_disconnected())

    with crowd.arriving() as building:
        assert crowd.is_full
        kernels[building] = None
        for seconds, connections in ((0, 0), (30, 1), (60, 0), (visitors.GRACE, 0)):
            assert crowd.is_full
            kernels["back"] = connections
            at(seconds)
    assert (set(kernels), crowd.is_full) == ({"open", "back", building}, False)


def test_a_visitor_whose_kernel_has_started_counts_once():
    kernels = Kernels()
    crowd = visitors.Visitors(kernels, most=2)
    with crowd.arriving() as kernel:
        kernels[kernel] = 0
        assert not crowd.is_full


def test_one_spare_kernel_waits_for_the_next_visitor_and_takes_no_place(monkeypatch):
    monkeypatch.setattr(visitors, "GRACE", 0)
    kernels = Kernels()
    crowd = visitors.Visitors(kernels, most=1)
    for chore in (crowd.prestart_kernel, crowd.prestart_kernel, crowd.cull_disconnected):
        run_to_end(chore())
    (spare,) = kernels
    assert not crowd.is_full
    with crowd.arriving() as first, crowd.arriving() as second:
        assert first == spare != second
    run_to_end(crowd.prestart_kernel())
    assert (list(kernels), crowd.is_full) == ([spare], True)


def test_a_silent_tab_s_kernel_is_freed_within_two_minutes_and_not_within_one(monkeypatch):
    kernels, clock = Kernels(silent=1), SimpleNamespace(now=0)
    monkeypatch.setattr(visitors, "time", SimpleNamespace(monotonic=lambda: clock.now))
    crowd = visitors.Visitors(kernels, most=1)
    while kernels and clock.now < 600:
        clock.now += visitors.ROUND
        if clock.now >= 2.5 * visitors.PING:  # one ping's interval, and then its timeout
            kernels["silent"] = 0
        run_to_end(crowd.cull_disconnected())
    assert 60 < clock.now < 120
