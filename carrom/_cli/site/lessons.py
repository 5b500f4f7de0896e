"""The lessons as pages to read, with the outputs that their notebooks have saved."""

import re
from base64 import b64encode
from html import escape

import nbformat
from latex2mathml.converter import convert
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode

from carrom._cli import browser_page, notebooks
from carrom._cli.editions import exercise_in, has_tag
from carrom._cli.worksheets import student_sheets
from carrom._text import say
from carrom._ui.runtime.messages import source

_STYLE = f"<style>{source(__file__, 'lessons.css')}</style>"


class _Renderer(IPythonRenderer):
    """Formulas become MathML, which a browser shows with no script."""

    def inline_math(self, body: str) -> str:
        return convert(body)

    def block_math(self, body: str) -> str:
        return convert(body, display="block")


def lesson_pages() -> dict[str, str]:
    """By path, within the lessons' folder."""
    pages = {f"worksheets/{name}": text for name, text in student_sheets().items()}
    items = []
    for name, title in notebooks.lessons().items():
        page = name.replace(".ipynb", ".html")
        sheet = f'<a href="worksheets/{page}">{say("site.worksheet")}</a>'
        cells = nbformat.read(notebooks.FOLDER / name, 4).cells  # type: ignore[no-untyped-call]
        heading, *rest = map(_cell, cells)
        body = f"{heading}<aside>{say('site.where_live')} {sheet}</aside>{''.join(rest)}"
        pages[page] = browser_page.plain(
            escape(title), re.sub("<h1.*?</h1>", "", body, count=1), _STYLE
        )
        items.append(f'<li><a href="{page}">{escape(title)}</a> · {sheet}</li>')
    back = f'<a href="../">{say("server.lessons.back")}</a>'
    contents = f"<ul>{''.join(items)}</ul><p>{say('site.where_live')}</p><p>{back}</p>"
    return pages | {"index.html": browser_page.plain(say("server.lessons.title"), contents)}


def _cell(cell: NotebookNode) -> str:
    if has_tag(cell, "binder-only", "jupyter-only") or exercise_in(cell):
        return ""
    if cell.cell_type == "markdown":
        html = MarkdownWithMath(renderer=_Renderer(escape=False)).render(cell.source)
        return re.sub(r'href="([\w-]+\.ipynb)', lambda found: f'href="{_target(found[1])}', html)
    code = "" if has_tag(cell, "hide-input") else f"<pre><code>{escape(cell.source)}</code></pre>"
    return code + "".join(map(_output, cell.outputs))


def _target(notebook: str) -> str:
    others = {notebooks.GAME: "../", notebooks.CONTENTS: "index.html"}
    return others.get(notebook, notebook.replace(".ipynb", ".html"))


def _output(output: NotebookNode) -> str:
    data = output.get("data", {})
    picture = f'<img alt="{say("site.picture")}" src="data:{{}};base64,{{}}">'
    if "image/svg+xml" in data:
        # A widget's stand-in asks to be run, which cannot be done here.
        svg = re.sub("<text[^>]*>run this cell[^<]*</text>", "", data["image/svg+xml"])
        return picture.format("image/svg+xml", b64encode(svg.encode()).decode())
    if "image/png" in data:
        return picture.format("image/png", data["image/png"].strip())
    if "text/html" in data:
        return str(data["text/html"])
    return f"<pre>{escape(output.get('text') or data['text/plain'])}</pre>"
