"""The server's few pages that need no kernel."""

from html import escape

import tornado.web
from jupyter_server.auth.login import LoginFormHandler
from jupyter_server.base.handlers import JupyterHandler

from carrom._cli import notebooks
from carrom._pictures.pieces import piece
from carrom._pictures.svg import svg


def _page(title: str, body: str) -> str:
    return f"""<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1"><title>{title}</title>
<style>:root {{ color-scheme: light dark; background: #fbf6ec }}
@media (prefers-color-scheme: dark) {{ :root {{ background: #1b1713 }} }}
body {{ font: 18px/1.5 system-ui, sans-serif; max-width: 32em; margin: 2em auto; padding: 0 1em }}
li {{ margin: .7em 0; list-style: none }} ul {{ padding: 0 }}
input, button {{ font: inherit; padding: .4em .7em; margin: .3em 0 }}</style>
<main><h1>{title}</h1>{body}</main></html>"""


FULL = _page(
    "Carrom is full",
    "<p>Every board is in use just now. One comes free soon after somebody closes their tab, so "
    'please <a href="">try again</a> in a minute. Your saved game will be waiting.</p>',
)


class Contents(JupyterHandler):
    @tornado.web.authenticated
    def get(self) -> None:
        items = "".join(
            f'<li><a href="/voila/render/{name}">{escape(title)}</a></li>'
            for name, title in notebooks.lessons().items()
        )
        note = (
            "<p>Here you can drag, predict and answer. To change the code as well, open the "
            'lessons in JupyterLab.</p><p><a href="/">Back to the game</a></p>'
        )
        self.write(_page("Carrom lessons", f"<ul>{items}</ul>{note}"))


class Login(LoginFormHandler):
    """Asks for the token, in a student's words."""

    def _render(self, message: object = None) -> None:
        wrong = '<p role="alert">That is not the word. Try again.</p>' * bool(message)
        field = '<input name="password" autocapitalize="off" autocomplete="off" autofocus>'
        form = f"<label>Type the word that your host gave you.<br>{field}</label>"
        form += f"{self.xsrf_form_html()} <button>Come in</button>"
        self.write(_page("Carrom", f'{wrong}<form method="post">{form}</form>'))


class Icon(tornado.web.RequestHandler):
    def get(self) -> None:
        self.set_header("Content-Type", "image/svg+xml")
        self.write(svg(piece("queen", (0, 0), 0.016, fine=False), 0.016, "Carrom", 32))
