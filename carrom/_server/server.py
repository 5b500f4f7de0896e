"""Voilà, cut down to the game and the lessons, for one player or a class."""

import contextlib
import gc
import hashlib
import ipaddress
import logging
import os
import re
import sqlite3
import sys
import threading
import webbrowser
from collections.abc import Mapping, Sequence
from functools import partial
from importlib.metadata import version
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple
from urllib.parse import quote

import tornado.ioloop
from jupyter_core.paths import jupyter_data_dir
from jupyter_server.auth import IdentityProvider
from tornado.web import HTTPError, RedirectHandler
from voila.app import Voila
from voila.utils import get_page_config

from carrom._course import notebooks
from carrom._course.course import Course
from carrom._html.jinja import TEMPLATES
from carrom._rooms.listener import Listener
from carrom._rooms.service import Service
from carrom._rooms.store import Store
from carrom._server import handlers, lessons, pages, system
from carrom._server.game_kernel import OurPython
from carrom._server.visitors import PING, PING_TIMEOUT, ROUND, Visitors
from carrom._server.widget_host import PREFIX, WidgetHost

_SCRIPTS = f"voila/static-{version('voila')}"
_LARGEST_REQUEST, _IDLE_SECONDS = 500_000, 15  # bytes; and how long an unused connection is kept
_KEPT = (
    "api/kernels/",
    "voila/templates/",
    "voila/static/",
    "voila/labextensions/",
    "voila/api/themes/",
)


Route = tuple[Any, ...]  # a pattern under the base URL, a handler, and perhaps its arguments
LESSON_PAGE = r"voila/render/(?!(?:play|contents)\.ipynb)([^/]+)\.ipynb"


class Options(NamedTuple):
    host: str
    port: int
    token: str | None
    base_url: str
    most_visitors: int
    browser: bool


class Additions(NamedTuple):
    """What a class adds to the server."""

    routes: Sequence[Route] = ()  # which come before the server's own
    settings: Mapping[str, Any] = MappingProxyType({})
    identity: type[IdentityProvider] | None = None  # in place of the check on the token


class _Server(Voila):
    most_visitors: int
    first_routes: Sequence[Route]

    def init_handlers(self) -> list[Any]:
        base = self.base_url

        game = {"template_paths": self.template_paths, "config": self.config}
        game |= {"notebook_path": notebooks.GAME, "voila_configuration": self.voila_configuration}
        either, page = "voila/(?:render|files)/", rf"({PREFIX}\w+)"
        ours: list[Route] = [
            *self.first_routes,
            ("", handlers.Game, game),
            (LESSON_PAGE, lessons.LessonPage),
            ("lessons/?", lessons.Contents),
            ("lessons/check", lessons.Check),
            ("lessons/([^/]+)/start", lessons.Start),
            (r"lessons/worksheets/([^/]+)\.html", lessons.Worksheet),
            (f"api/kernels/{page}", lessons.Model),
            (f"api/kernels/{page}/channels", lessons.Socket),
            ("(?:%23|%3[Ff]).*", pages.Mended),
            ("favicon.ico", pages.Icon),
            (r"languages/(\w+)\.json", pages.Words),
            ("login", pages.Login),
            ("probe", pages.Probe),
            (r"voila/api/shutdown/([\w-]+)", handlers.Shutdown),
            (r"api/kernels/(?P<kernel_id>[\w-]+)/channels", handlers.KernelSocket),
            (f"{re.escape(_SCRIPTS)}/(.*)", handlers.VersionedFiles, {"paths": self.static_paths}),
            (either + notebooks.CONTENTS, RedirectHandler, {"url": f"{base}lessons"}),
            (either + notebooks.GAME, RedirectHandler, {"url": base}),
            (r"voila/files/(\d[\w-]+\.ipynb)", RedirectHandler, {"url": base + "voila/render/{0}"}),
        ]
        # Of Voilà's own routes, none that lists or serves a file of the notebooks' folder stays.
        kept = tuple(base + prefix for prefix in _KEPT)
        return [
            *((re.escape(base) + route, *rest) for route, *rest in ours),
            *(route for route in super().init_handlers() if route[0].startswith(kept)),
            (re.escape(base[:-1]), RedirectHandler, {"url": base, "permanent": False}),
            (".*", pages.NotFound, {"base_url": base}),
        ]

    def listen(self) -> None:
        self.app.add_transform(handlers.QuickGzip)
        handlers.keep_compiled_templates()
        visitors = Visitors(self.kernel_manager, self.most_visitors, WidgetHost())
        tornado.ioloop.IOLoop.current().add_callback(visitors.lessons.time.run)
        config = get_page_config(
            self.base_url, self.app.settings, self.log, self.voila_configuration
        )
        page_config = self.voila_configuration.page_config_hook(config)
        self.app.settings |= {"visitors": visitors, "page_config": page_config}
        self.app.listen = partial(
            self.app.listen, max_body_size=_LARGEST_REQUEST, idle_connection_timeout=_IDLE_SECONDS
        )
        for chore in (visitors.cull_disconnected, visitors.prestart_kernel):
            tornado.ioloop.PeriodicCallback(chore, ROUND * 1000).start()
        tornado.ioloop.IOLoop.current().add_callback(visitors.prestart_kernel)
        sys.setswitchinterval(0.0005)  # how long a call that never pauses can keep the loop waiting
        gc.freeze()  # so that no collection goes through all that has been imported
        gc.set_threshold(20_000)
        super().listen()

    def stop(self) -> None:
        with contextlib.suppress(HTTPError):  # of a kernel still starting, which ends by itself
            super().stop()


def addresses(
    host: str, port: int, token: str | None, base_url: str = "/"
) -> tuple[str, list[str]]:
    """What to open on this computer, and what others can type."""

    def url(name: str) -> str:
        query = f"?token={quote(token)}" if token else ""
        return f"http://{f'[{name}]' if ':' in name else name}:{port}{base_url}{query}"

    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return url(host), [] if host == "localhost" else [url(host)]
    if address.is_unspecified:
        own = "127.0.0.1" if address.version == 4 else "::1"
        return url(own), [url(ip) for ip in system.network_addresses()]
    return url(host), [] if address.is_loopback else [url(host)]


def _configured(course: Course, token: str | None, base_url: str) -> _Server:
    server = _Server(config_file_paths=[])
    server.config.VoilaConfiguration.update(
        kernel_spec_manager_class=OurPython,
        allow_template_override="NO",
        page_config_hook=lambda config, **_: config | {"fullStaticUrl": base_url + _SCRIPTS},
    )
    # Otherwise anyone with the token could set a password, which Jupyter writes to a file.
    server.config.PasswordIdentityProvider.allow_password_change = False
    server.initialize([str(notebooks.FOLDER), "--Voila.log_level=ERROR"])
    server.token, server.base_url = token, base_url
    server.port_retries, server.open_browser = 0, False
    if token:  # so that those who have typed it need not again, after a restart
        server.cookie_secret = hashlib.pbkdf2_hmac("sha256", token.encode(), b"carrom", 100_000)
    server.tornado_settings = {
        "ws_ping_interval": 1000 * PING,
        "ws_ping_timeout": 1000 * PING_TIMEOUT,
        "jinja2_env": TEMPLATES,
        "course": course,
        "websocket_compression_options": {"compression_level": 1},
        "static_immutable_cache": [f"{base_url}voila/labextensions/"],  # their names hold hashes
    }
    # Its warnings are of old tabs and wrong addresses, some with a traceback.
    logging.getLogger("tornado").setLevel(logging.ERROR)
    return server


def data_file(name: str, port: int) -> Path:
    return Path(jupyter_data_dir(), "carrom", f"{name}-{port}.sqlite")


def _open_rooms(port: int, public_urls: list[str], has_token: bool) -> None:
    path = data_file("rooms", port)
    try:
        service = Service(Store(path))
    except (OSError, sqlite3.Error) as error:
        print(f"There will be no rooms, because {path} cannot be used: {error}")
        if type(error) is sqlite3.DatabaseError:  # and not its subclasses, such as for a lock
            print(
                "That file is damaged. Stop Carrom, delete the file and any beside it whose names "
                "begin the same, and start again. Only the games in rooms are lost."
            )
        return
    listener = Listener(service, public_urls, has_token)
    listener.endpoint.export()
    tornado.ioloop.IOLoop.current().add_callback(listener.start)
    tornado.ioloop.PeriodicCallback(service.tick, 1000).start()


def serve(course: Course, options: Options) -> None:
    own, others = addresses(options.host, options.port, options.token, options.base_url)
    lines = [f"Carrom is at {own}", *(f"Others on this network can type {it}" for it in others)]
    if others and not options.token:
        lines.append("Anyone on it can play. To let in only those who know a word, add --token.")
    run_server(course, options, own, "\n".join(lines))


def run_server(
    course: Course, options: Options, own: str, greeting: str, additions: Additions | None = None
) -> None:
    """`own` is the address to open on this computer."""
    host, port, token, base_url, most_visitors, browser = options
    os.environ["CARROM_LESSONS_URL"] = f"{base_url}lessons"  # the game links to it
    system.correct_mime_types()
    server, additions = _configured(course, token, base_url), additions or Additions()
    server.ip, server.port, server.first_routes = host, port, additions.routes
    server.tornado_settings |= additions.settings
    server.identity_provider_class = additions.identity or server.identity_provider_class
    server.most_visitors = system.allow_files_for(most_visitors)
    print(greeting)
    if public_urls := addresses(host, port, None, base_url)[1]:
        print(system.firewall_advice(port))
    if server.most_visitors < most_visitors:
        print(f"This system's limit on open files lets in only {server.most_visitors} visitors.")
    _open_rooms(port, public_urls, bool(token))
    print("Press Ctrl+C to stop.", flush=True)
    if browser:  # once the server is listening
        opener = threading.Thread(target=webbrowser.open, args=[own], daemon=True)
        tornado.ioloop.IOLoop.current().add_callback(opener.start)
    server.start()
