"""The server's few pages that need no kernel, and what it adds to those that do."""

import json
from html import escape

import jinja2
import tornado.web
import tornado.websocket
from jupyter_server.auth.login import LoginFormHandler
from jupyter_server.base.handlers import JupyterHandler

from carrom._cli import notebooks
from carrom._equipment.physics import STANDARD
from carrom._pictures.pieces import piece, plain_pieces
from carrom._pictures.svg import board_svg, svg
from carrom._position.position import Position, pieces_of
from carrom._text import say
from carrom._ui.page.root import POLYFILL
from carrom._ui.runtime.messages import source

_TAB = f"<style>{source(__file__, 'tab.css')}</style><script>{source(__file__, 'tab.js')}</script>"
LESSON_HEAD = source(__file__, "lesson.html")
LOADING = '<div id="carrom-loading">{}<p role="status">{}</p></div>'.format(
    board_svg(plain_pieces(pieces_of(Position.rack(0)), STANDARD), STANDARD, say("server.name")),
    say("server.loading"),
)


def tab_head(base_url: str, kernel: str | None) -> str:
    words = {name: say(f"server.trouble.{name}") for name in ("old", "socket")}
    page = json.dumps({"base": base_url, "kernel": kernel} | words)
    return f"{_TAB}<script>watchTab({page})</script>{POLYFILL}"


def _page(title: str, body: str, head: str = "") -> str:
    return f"""<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1"><title>{title}</title>
<style>:root {{ color-scheme: light dark; background: #fbf6ec }}
@media (prefers-color-scheme: dark) {{ :root {{ background: #1b1713 }} }}
body {{ font: 18px/1.5 system-ui, sans-serif; max-width: 32em; margin: 2em auto; padding: 0 1em }}
li {{ margin: .7em 0; list-style: none }} ul {{ padding: 0 }}
input, button {{ font: inherit; padding: .4em .7em; margin: .3em 0 }}</style>{head}
<main><h1>{title}</h1>{body}</main></html>"""


# Jupyter's own error pages need files that Voilà does not have, and so end in a traceback.
ERRORS = jinja2.Environment(
    loader=jinja2.DictLoader({"error.html": _page("{{ status_code }} {{ status_message }}", "")}),
    autoescape=True,
)


def full(base_url: str) -> str:
    body = f'<p>{say("server.full.text")}</p><p><a href="">{say("server.full.again")}</a></p>'
    return _page(say("server.full.title"), body, tab_head(base_url, None))


class Contents(JupyterHandler):
    @tornado.web.authenticated
    def get(self) -> None:
        items = "".join(
            f'<li><a href="{self.base_url}voila/render/{name}">{escape(title)}</a></li>'
            for name, title in notebooks.lessons().items()
        )
        back = f'<a href="{self.base_url}">{say("server.lessons.back")}</a>'
        body = f"<ul>{items}</ul><p>{say('server.lessons.text')}</p><p>{back}</p>"
        self.write(_page(say("server.lessons.title"), body))


class Login(LoginFormHandler):
    """Asks for the token, in a student's words."""

    def _render(self, message: object = None) -> None:
        wrong = f'<p role="alert">{say("server.login.wrong")}</p>' if message else ""
        field = '<input name="password" autocapitalize="off" autocomplete="off" autofocus>'
        form = f"<label>{say('server.login.ask')}<br>{field}</label>"
        form += f"{self.xsrf_form_html()} <button>{say('server.login.enter')}</button>"
        self.write(_page(say("server.name"), f'{wrong}<form method="post">{form}</form>'))


class Icon(tornado.web.RequestHandler):
    def get(self) -> None:
        self.set_header("Content-Type", "image/svg+xml")
        self.write(svg(piece("queen", (0, 0), 0.016, fine=False), 0.016, say("server.name"), 32))


class Probe(tornado.websocket.WebSocketHandler):
    """Shows a page that WebSockets get through."""

    def on_message(self, message: str | bytes) -> None:
        self.close()
