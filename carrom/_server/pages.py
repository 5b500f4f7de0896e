"""The server's few pages that need no kernel."""

import re

import tornado.web
import tornado.websocket
from jupyter_server.auth.login import LoginFormHandler

from carrom._html.jinja import page_words, render
from carrom._pictures.pieces import piece
from carrom._pictures.svg import svg
from carrom._text import say
from carrom._text.translations import first_known


class Login(LoginFormHandler):
    """Asks for the token, in a student's words."""

    def _render(self, message: object = None) -> None:
        xsrf = self.xsrf_token.decode()
        self.write(render("token.html", base_url=self.base_url, is_wrong=message, xsrf=xsrf))


class Mended(tornado.web.RequestHandler):
    """A link whose # or ? was turned into a percent code on its way."""

    def get(self) -> None:
        self.redirect(re.sub("%3[Ff]", "?", self.request.uri or "", count=1).replace("%23", "#", 1))


class NotFound(tornado.web.RequestHandler):
    def initialize(self, base_url: str) -> None:
        self._base_url = base_url

    def prepare(self) -> None:
        self.set_status(404)
        self.finish(render("error.html", status_code=404, base_url=self._base_url))


class Words(tornado.web.RequestHandler):
    def get(self, code: str) -> None:
        self.write(page_words(first_known([code])))


class Icon(tornado.web.RequestHandler):
    def get(self) -> None:
        self.set_header("Content-Type", "image/svg+xml")
        self.write(svg(piece("queen", (0, 0), 0.016, fine=False), 0.016, say("server.name"), 32))


class Probe(tornado.websocket.WebSocketHandler):
    """Shows a page that WebSockets get through."""

    def on_message(self, message: str | bytes) -> None:
        self.close()
