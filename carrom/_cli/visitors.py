"""Counts the server's visitors, and frees the kernels of those who have gone."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager

# Seconds. A vanished tab is noticed within two pings, so its kernel is gone within two minutes.
PING, GRACE, ROUND = 15, 70, 5


class OurPython(KernelSpecManager):
    """Only the Python that Carrom is installed in, whatever other kernels the user has."""

    def _kernel_dirs_default(self) -> list[str]:
        return []

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        spec = super().get_kernel_spec(kernel_name)
        # Thirty kernels would queue for one history file, and each start a thread to a core.
        spec.argv = [*spec.argv, "--HistoryManager.enabled=False", "--log-level=ERROR"]
        spec.env = {"OPENBLAS_NUM_THREADS": "1"}
        return spec


class Visitors:
    """Jupyter's own culling counts from a kernel's last work, and so would end the game of anyone
    who thinks for a minute and then loses the signal for a moment. This counts from the loss.
    """

    def __init__(self, kernels: Any, most: int) -> None:
        self._kernels, self._most = kernels, most
        self._arriving: list[set[str]] = []  # for each page being built, its kernel once it has one
        self._alone_since: dict[str, float] = {}

    @property
    def is_full(self) -> bool:
        awaited = sum(not kernel for kernel in self._arriving)
        return len(self._kernels.list_kernel_ids()) + awaited >= self._most

    @contextmanager
    def arriving(self) -> Iterator[set[str]]:
        kernel: set[str] = set()
        self._arriving.append(kernel)
        try:
            yield kernel
        finally:
            self._arriving = [other for other in self._arriving if other is not kernel]

    async def see_off(self) -> None:
        now, building = time.monotonic(), set[str]().union(*self._arriving)
        alone = {k["id"] for k in self._kernels.list_kernels() if not k["connections"]} - building
        self._alone_since = {kernel: self._alone_since.get(kernel, now) for kernel in alone}
        for kernel, since in self._alone_since.items():
            if now - since >= GRACE and kernel in self._kernels:
                await self._kernels.shutdown_kernel(kernel, now=True)
