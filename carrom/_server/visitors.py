"""Counts the server's visitors, has a kernel ready for the next, and frees those left behind."""

import asyncio
import contextlib
import os
import time
import uuid
from collections.abc import AsyncIterator
from typing import Any

from carrom._server import system
from carrom._server.widget_host import WidgetHost
from carrom._ui.runtime.scheduler import log

# Seconds. A vanished tab is noticed within three pings, so its kernel is gone within two minutes.
PING, GRACE, ROUND = 15, 70, 5
# Jupyter takes its own late ping for a missed answer, unless this is over twice the interval.
PING_TIMEOUT = 2.5 * PING
_STARTING_AT_ONCE = max(1, (os.cpu_count() or 2) // 2)  # the other cores are for those who play
_LONGEST_TURN = 10  # seconds; a start that is stuck holds up the queue no longer
_MOST_LEAVING = 8  # kernels that hold no place, and still use memory


class Visitors:
    """Jupyter's own culling counts from a kernel's last work, and so would end the game of anyone
    who thinks for a minute and then loses the signal for a moment. This counts from the loss.
    """

    def __init__(self, kernels: Any, most: int, lessons: WidgetHost) -> None:
        self._kernels, self._most, self.lessons = kernels, most, lessons
        self._arriving: set[str] = set()  # the kernels, started or not, of pages being built
        self._queue: list[str] = []  # of those, the ones that have their turn, and then the rest
        self._moved = asyncio.Event()  # the queue has
        self._leaving: set[str] = set()
        self._shutdowns: set[asyncio.Task[None]] = set()
        self._alone_since: dict[str, float] = {}
        self._spare: set[str] = set()  # at most one
        self._spare_is_up = False

    @property
    def is_full(self) -> bool:
        held = (self._arriving - self._leaving) | self._arrived()
        games, lessons = (
            len(held) + max(0, len(self._leaving) - _MOST_LEAVING),
            len(self.lessons.pages),
        )
        return games + lessons >= self._most or not system.has_sockets_for(games + 1, lessons)

    def _arrived(self) -> set[str]:
        return set(self._kernels.list_kernel_ids()) - self._arriving - self._leaving - self._spare

    @contextlib.asynccontextmanager
    async def arriving(self) -> AsyncIterator[str]:
        """Hold a place while a page is built. Gives the id that its kernel must have."""
        kernel = self._spare.pop() if self._spare and self._spare_is_up else str(uuid.uuid4())
        self._arriving.add(kernel)
        self._queue.append(kernel)
        try:
            yield kernel
        finally:
            self._arriving.remove(kernel)
            self._leave_the_queue(kernel)
            if kernel in self._leaving:
                await self._shut_down(kernel)

    async def queue(self, kernel: str) -> AsyncIterator[int]:
        """Gives a visitor's place, again and again, until their turn comes or they leave."""
        while not self.has_left(kernel):
            if (place := self._queue.index(kernel) + 1 - _STARTING_AT_ONCE) <= 0:
                asyncio.get_running_loop().call_later(_LONGEST_TURN, self._leave_the_queue, kernel)
                return
            moved = self._moved
            yield place
            with contextlib.suppress(TimeoutError):  # a proxy cuts off a page that is long silent
                await asyncio.wait_for(moved.wait(), ROUND)

    def _leave_the_queue(self, kernel: str) -> None:
        self._queue = [each for each in self._queue if each != kernel]
        self._wake_the_queue()

    def _wake_the_queue(self) -> None:
        self._moved.set()
        self._moved = asyncio.Event()

    def has_left(self, kernel: str) -> bool:
        return kernel in self._leaving

    def release(self, kernel: str) -> None:
        """Free its place at once. A page that is being built is left to finish."""
        self.lessons.close(kernel)
        if kernel in self._arriving:
            self._leaving.add(kernel)
            self._wake_the_queue()
        elif kernel in self._arrived():
            self._leaving.add(kernel)
            self._shutdowns.add(task := asyncio.create_task(self._shut_down(kernel)))
            task.add_done_callback(self._shutdowns.discard)

    async def _shut_down(self, kernel: str) -> None:
        try:
            if kernel in self._kernels:
                await self._kernels.shutdown_kernel(kernel, now=True)
        finally:
            self._leaving.remove(kernel)

    async def prestart_kernel(self) -> None:
        """Start the next visitor's kernel in a quiet moment. That is nearly half of their wait."""
        if not (self._spare or self._arriving or self.is_full):
            self._spare, self._spare_is_up = {kernel := str(uuid.uuid4())}, False
            try:
                await self._kernels.start_kernel(kernel_id=kernel, path="")
            except Exception:
                log.exception("Carrom could not start a spare kernel, and will try again")
                self._spare = set()  # if it half started, it is culled like any that is left alone
            else:
                self._spare_is_up = True

    def cull_disconnected(self) -> None:
        # Jupyter cannot describe a kernel that is still starting, so those are not asked about.
        now, arrived = time.monotonic(), self._arrived()
        alone = [each for each in arrived if not self._kernels.kernel_model(each)["connections"]]
        pages = self.lessons.pages.values()
        alone += [page.id for page in pages if page.send is None and page.models.done()]
        self._alone_since = {kernel: self._alone_since.get(kernel, now) for kernel in alone}
        for kernel, since in self._alone_since.items():
            if now - since >= GRACE:
                self.release(kernel)
