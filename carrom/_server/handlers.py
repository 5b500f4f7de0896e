"""Voilà's handlers, changed so that a tab holds one place and a visit downloads little."""

import re
import time
from collections.abc import AsyncIterator
from functools import partial
from types import SimpleNamespace

import jinja2
import tornado.web
import voila.notebook_renderer
from voila.exporter import VoilaExporter
from voila.static_file_handler import MultiStaticFileHandler
from voila.tornado.handler import TornadoVoilaHandler
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from carrom._html.jinja import render
from carrom._server.visitors import Visitors
from carrom._text import say
from carrom._ui.runtime.scheduler import log

_LONGEST_START = 90  # seconds
# Voilà's page asks other hosts for fonts and scripts that we do not use; offline, it would wait.
_FROM_ELSEWHERE = re.compile(
    r'<link[^>]*href="https://[^>]*>|<script[^>]*src="https://[^>]*>\s*</script>'
)


class _CompiledTemplates(jinja2.BytecodeCache):
    def __init__(self) -> None:
        self._kept: dict[str, bytes] = {}

    def load_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
        bucket.bytecode_from_string(self._kept.get(bucket.key, b""))

    def dump_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
        self._kept[bucket.key] = bucket.bytecode_to_string()


def keep_compiled_templates() -> None:
    """Voilà would compile its own for every visitor, on the loop that serves all the others."""
    kept = _CompiledTemplates()

    class Exporter(VoilaExporter):
        def _create_environment(self) -> jinja2.Environment:
            environment: jinja2.Environment = super()._create_environment()
            environment.bytecode_cache = kept
            return environment

    voila.notebook_renderer.VoilaExporter = Exporter


class Game(TornadoVoilaHandler):
    _kernel = ""

    @property
    def kernel_manager(self) -> SimpleNamespace:
        """All that Voilà needs of it, but with the kernel's id chosen beforehand."""
        kernels = super().kernel_manager
        start = partial(kernels.start_kernel, kernel_id=self._kernel)
        return SimpleNamespace(start_kernel=start, get_kernel=kernels.get_kernel)

    async def get_generator(self, path: str | None = None) -> AsyncIterator[str]:
        visitors: Visitors = self.settings["visitors"]
        if visitors.is_full:
            self.set_status(503)
            self.set_header("Retry-After", 60)
            yield render("full.html", base_url=self.base_url, kernel=None)
            return
        self.xsrf_token  # noqa: B018  (sets the cookie that Voilà's page expects)
        async with visitors.arriving() as self._kernel:
            self.set_header("Cache-Control", "no-cache, no-store, must-revalidate")
            self.set_header("X-Accel-Buffering", "no")  # nginx would hold back the queue's news
            yield render("loading.html", base_url=self.base_url, kernel=self._kernel)
            async for place in visitors.queue(self._kernel):
                yield render("queue.html", text=say("server.queue", place=place))
            if visitors.has_left(self._kernel):
                return
            yield render("queue.html", text="")
            end = time.monotonic() + _LONGEST_START
            try:
                async for html in super().get_generator(path):
                    yield _FROM_ELSEWHERE.sub("", html)
                    if time.monotonic() > end:  # Voilà waits for ever for a kernel that has died
                        raise TimeoutError(f"its kernel was not ready in {_LONGEST_START} s")
            except Exception:
                log.exception("Carrom could not start a game")
                visitors.release(self._kernel)
                yield render("not_started.html")

    def on_connection_close(self) -> None:
        """The visitor left before the page was complete."""
        self.settings["visitors"].release(self._kernel)


class Shutdown(tornado.web.RequestHandler):
    """Only a kernel's own page knows its id."""

    def post(self, kernel: str) -> None:
        self.settings["visitors"].release(kernel)
        self.set_status(204)


class KernelSocket(VoilaKernelWebsocketHandler):
    async def pre_get(self) -> None:
        if self.kernel_id not in self.kernel_manager:  # an old tab, after a restart
            raise tornado.web.HTTPError(404)
        await super().pre_get()


class VersionedFiles(MultiStaticFileHandler):
    """Voilà's scripts, at an address that changes with its version."""

    def get_cache_time(self, *_: object) -> int:
        return int(self.CACHE_MAX_AGE)


class QuickGzip(tornado.web.GZipContentEncoding):
    GZIP_LEVEL = 4  # it runs on the loop that carries everyone's game
