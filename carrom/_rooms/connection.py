"""Lines of JSON between the kernels and the server, on a loopback port that no page can reach.

The server tells its kernels the port and a secret through their environment.
"""

import asyncio
import contextlib
import json
import os
from collections.abc import Callable, Sequence
from typing import NamedTuple, Self

from carrom import _json
from carrom._json import Data

_VARIABLE, LOOPBACK = "CARROM_ROOMS", "127.0.0.1"
# asyncio holds a task weakly, and logs an error if a closed page's is collected while it waits.
_RUNNING: set[asyncio.Task[None]] = set()


class Endpoint(NamedTuple):
    port: int
    secret: str
    public_urls: Sequence[str]  # for other devices, the likeliest first; none on loopback alone
    has_token: bool

    @classmethod
    def from_environment(cls) -> Self | None:
        return cls(*json.loads(os.environ[_VARIABLE])) if _VARIABLE in os.environ else None

    def export(self) -> None:
        os.environ[_VARIABLE] = json.dumps(self)


def write_line(writer: asyncio.StreamWriter, message: Data) -> None:
    if not writer.is_closing():
        writer.write(_json.dumps(message).encode() + b"\n")


class Connection:
    """A kernel's end. It connects when there is first something to send, and again if need be."""

    def __init__(self, endpoint: Endpoint, received: Callable[[Data], None]) -> None:
        self._endpoint, self._received = endpoint, received
        self._task: asyncio.Task[None] | None = None
        self._writer: asyncio.StreamWriter | None = None
        self._unsent: list[Data] = []

    def send(self, message: Data) -> None:
        if self._writer:
            write_line(self._writer, message)
            return
        self._unsent.append(message)
        if self._task is None:
            self._task = asyncio.get_running_loop().create_task(self._run())
            _RUNNING.add(self._task)
            self._task.add_done_callback(_RUNNING.discard)

    async def _run(self) -> None:
        port, secret, *_ = self._endpoint
        with contextlib.suppress(OSError):
            reader, writer = await asyncio.open_connection(LOOPBACK, port, limit=_json.MOST_BYTES)
            with contextlib.closing(writer):
                writer.write(f"{secret}\n".encode())
                self._writer = writer
                for message in self._unsent:
                    self.send(message)
                while (line := await reader.readline()).endswith(b"\n"):
                    self._received(json.loads(line))
        self._task, self._writer, self._unsent = None, None, []
        self._received({"type": "lost"})
