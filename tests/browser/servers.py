"""Jupyter servers and a slow link, all on loopback, for tests and benchmarks."""

import asyncio
import contextlib
import os
import random
import socket
import subprocess
import sys
import threading
import time
import urllib.error
import urllib.request
from pathlib import Path

import psutil

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
TOKEN = "for-tests"
PYTHON = os.environ.get("CARROM_SERVER_PYTHON", sys.executable)  # to test another environment


def free_port():
    """A port that stays free while a server starts.

    From 32768 up the system hands ports to any kernel or browser that asks, so ours lie below.
    Each parallel worker has its own share of them.
    """
    worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
    workers = int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1"))
    for port in random.SystemRandom().sample(range(11000 + worker, 32768, workers), 50):
        with contextlib.suppress(OSError), socket.socket() as probe:
            probe.bind(("127.0.0.1", port))
            return port
    raise RuntimeError("found no free port")


class Server:
    """`python ARGS`, with `{port}` filled in, and Jupyter's own files kept in `home`."""

    def __init__(self, args, home, port=None, env=None):
        self.port, self.home = port or free_port(), Path(home)
        self.url, self.log = f"http://127.0.0.1:{self.port}", self.home / f"{self.port}.log"
        folders = {f"JUPYTER_{n}_DIR": str(self.home / n) for n in ("CONFIG", "DATA", "RUNTIME")}
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [PYTHON, *(str(arg).format(port=self.port) for arg in args)],
                cwd=home,
                env=os.environ | folders | (env or {}),
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + 60
        while self.process.poll() is None and time.monotonic() < deadline:
            with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
                return
            time.sleep(0.1)
        self.stop()
        raise RuntimeError(f"the server did not start:\n{self.log.read_text()}")

    def kernels(self):
        def is_alive(child):
            try:
                return child.status() != psutil.STATUS_ZOMBIE
            except psutil.NoSuchProcess:
                return False

        return list(filter(is_alive, psutil.Process(self.process.pid).children()))

    def get(self, path, **request):
        """The status and text of an answer."""
        try:
            with urllib.request.urlopen(
                urllib.request.Request(self.url + path, **request)
            ) as reply:
                return reply.status, reply.read().decode(errors="replace")
        except urllib.error.HTTPError as error:
            return error.code, error.read().decode(errors="replace")

    def stop(self):
        kernels = self.kernels() if self.process.poll() is None else []
        self.process.terminate()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(10)
        for process in (self.process, *kernels):
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()


def carrom_server(home, *options, **more):
    return Server(["-m", "carrom", "--no-browser", "--port={port}", *options], home, **more)


def class_server(home, *options, **more):
    args = ["-m", "carrom", "class", "--no-browser", "--host=127.0.0.1", "--port={port}"]
    return Server([*args, *options], home, **more)


def voila_server(home, notebook, *options, **more):
    args = ["-m", "voila", notebook, "--no-browser", "--Voila.ip=127.0.0.1", "--port={port}"]
    return Server([*args, "--Voila.port_retries=0", *options], home, **more)


def lab_server(home, **more):
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--port={port}",
        "--expose-app-in-browser",
        f"--IdentityProvider.token={TOKEN}",
        "--LabApp.news_url=None",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    return Server(["-m", "jupyterlab", *options], home, **more)


class SlowLink:
    """A proxy to a loopback port. It adds a round trip, can be cut, and `refuses` some requests."""

    def __init__(self, port, round_trip=0.0, refuses=None):
        self._target, self._delay = port, round_trip / 2
        self._writers, self._cut, self._refuses = set(), False, refuses
        self.downloaded = self.cuts = 0  # bytes, and times
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        start = asyncio.start_server(self._join, "127.0.0.1", 0)
        self._server = asyncio.run_coroutine_threadsafe(start, self._loop).result()
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"

    async def _join(self, reader, writer):
        with contextlib.suppress(OSError):
            if not self._cut:
                far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._target)
                self._writers |= {writer, far_writer}
                await asyncio.gather(
                    self._carry(reader, far_writer), self._carry(far_reader, writer, is_down=True)
                )
        writer.close()

    async def _carry(self, reader, writer, is_down=False):
        due = 0
        while data := await reader.read(1 << 18):
            if is_down:
                self.downloaded += len(data)
            elif self._refuses and self._refuses in data:
                break
            due = max(self._loop.time() + self._delay, due + 1e-6)  # keeps the order
            self._loop.call_at(due, lambda data=data: writer.is_closing() or writer.write(data))
        self._loop.call_later(self._delay + 0.01, writer.close)

    def cut(self):
        self._cut, self.cuts = True, self.cuts + 1
        for writer in list(self._writers):
            self._loop.call_soon_threadsafe(writer.transport.abort)

    def mend(self):
        self._cut = False

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.cut()
        self._loop.call_soon_threadsafe(self._server.close)
