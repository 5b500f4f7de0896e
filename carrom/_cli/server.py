"""Voilà, cut down to the game and the lessons, for one player or a class."""

import ipaddress
import logging
import os
import re
import threading
import webbrowser
from collections.abc import AsyncIterator
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from urllib.parse import quote

import tornado.ioloop
import tornado.web
from jupyter_client.localinterfaces import public_ips
from voila.app import Voila
from voila.configuration import VoilaConfiguration
from voila.tornado.handler import TornadoVoilaHandler

from carrom._cli import editions, notebooks, pages
from carrom._cli.visitors import PING, ROUND, OurPython, Visitors

# Voilà's page asks other hosts for fonts and scripts that we do not use; offline, it would wait.
_FROM_ELSEWHERE = re.compile(
    r'<link[^>]*href="https://[^>]*>|<script[^>]*src="https://[^>]*>\s*</script>'
)


class _Notebook(TornadoVoilaHandler):
    head_end = ""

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
            yield pages.FULL
            return
        self.xsrf_token  # noqa: B018  (sets the cookie with which a closing tab frees its kernel)
        with visitors.arriving() as self._kernel:
            async for html in super().get_generator(path):
                yield _FROM_ELSEWHERE.sub("", html).replace("</head>", f"{self.head_end}</head>", 1)


class _Lesson(_Notebook):
    head_end = Path(__file__).with_name("lesson.html").read_text(encoding="utf-8")


class _Server(Voila):
    most_visitors: int

    def init_handlers(self) -> list[Any]:
        def page(route: str, name: str, configuration: VoilaConfiguration) -> tuple[Any, ...]:
            options = {"template_paths": self.template_paths, "config": self.config}
            return (
                route,
                _Notebook if name == notebooks.GAME else _Lesson,
                options | {"notebook_path": name, "voila_configuration": configuration},
            )

        with_code = VoilaConfiguration(parent=self, strip_sources=False)
        with_code.prelaunch_hook = lambda _, notebook, cwd: editions.for_the_server(notebook)
        ours = [
            page("/", notebooks.GAME, self.voila_configuration),
            *(
                page(f"/voila/render/{re.escape(name)}", name, with_code)
                for name in notebooks.lessons()
            ),
            ("/lessons/?", pages.Contents),
            (
                f"/voila/(?:render|files)/{notebooks.CONTENTS}",
                tornado.web.RedirectHandler,
                {"url": "/lessons"},
            ),
            ("/favicon.ico", pages.Icon),
            ("/login", pages.Login),
            (
                f"/voila/(?:render|files)/{notebooks.GAME}",
                tornado.web.RedirectHandler,
                {"url": "/"},
            ),
            (
                r"/voila/files/(\d[\w-]+\.ipynb)",
                tornado.web.RedirectHandler,
                {"url": "/voila/render/{0}"},
            ),
        ]
        # Of Voilà's own routes, none that lists or serves a file of the notebooks' folder stays.
        needed = re.compile(
            r"/(api/kernels|voila/(templates|static|labextensions|api/themes|api/shutdown))"
        )
        return ours + [route for route in super().init_handlers() if needed.match(route[0])]

    def listen(self) -> None:
        visitors = self.app.settings["visitors"] = Visitors(self.kernel_manager, self.most_visitors)
        for chore in (visitors.cull_disconnected, visitors.prestart_kernel):
            tornado.ioloop.PeriodicCallback(chore, ROUND * 1000).start()
        tornado.ioloop.IOLoop.current().add_callback(visitors.prestart_kernel)
        super().listen()


def addresses(host: str, port: int, token: str | None) -> tuple[str, list[str]]:
    """What to open on this computer, and what others can type."""

    def url(name: str) -> str:
        query = f"?token={quote(token)}" if token else ""
        return f"http://{f'[{name}]' if ':' in name else name}:{port}/{query}"

    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return url(host), [] if host == "localhost" else [url(host)]
    if address.is_unspecified:
        return url("127.0.0.1" if address.version == 4 else "::1"), [url(ip) for ip in public_ips()]
    return url(host), [] if address.is_loopback else [url(host)]


def serve(host: str, port: int, token: str | None, most_visitors: int, browser: bool) -> None:
    os.environ["CARROM_LESSONS_URL"] = "/lessons"  # the game links to it
    server = _Server(config_file_paths=[])
    server.config.VoilaConfiguration.update(
        kernel_spec_manager_class=OurPython, allow_template_override="NO"
    )
    # Otherwise anyone with the token could set a password, which Jupyter writes to a file.
    server.config.PasswordIdentityProvider.allow_password_change = False
    server.initialize([str(notebooks.FOLDER), "--Voila.log_level=ERROR"])
    server.ip, server.port, server.port_retries, server.open_browser = host, port, 0, False
    server.token, server.most_visitors = token, most_visitors
    server.tornado_settings = {"ws_ping_interval": 1000 * PING, "ws_ping_timeout": 1500 * PING}
    # Jupyter does the pinging, and Tornado warns about figures that it takes for its own.
    logging.getLogger("tornado.general").addFilter(lambda log: "_ping_" not in log.getMessage())

    own, others = addresses(host, port, token)
    print(f"Carrom is at {own}")
    for address in others:
        print(f"Others on this network can type {address}")
    if others and not token:
        print("Anyone on it can play. To let in only those who know a word, add --token.")
    print("Press Ctrl+C to stop.", flush=True)
    if browser:  # once the server is listening
        opener = threading.Thread(target=webbrowser.open, args=[own], daemon=True)
        tornado.ioloop.IOLoop.current().add_callback(opener.start)
    server.start()
