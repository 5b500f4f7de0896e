"""The front page, and what lets it work offline and from a phone's home screen."""

import hashlib
import json
from pathlib import Path

from PIL import Image

from carrom._course import notebooks
from carrom._course.course import Course
from carrom._html.jinja import page_words, render
from carrom._json import Data
from carrom._position.position import Position
from carrom._site.lessons import lesson_pages
from carrom._site.lite import PYODIDE_FOLDER
from carrom._text import say
from carrom._text.translations import ENGLISH, ON_THE_SITE, languages, text_of
from carrom._ui.runtime.messages import source

LESSONS = "lessons"
_LINKS = {
    "CARROM_LESSONS_URL": f"{LESSONS}/index.html",
    "CARROM_NOTEBOOK_URL": f"lab/index.html?path={notebooks.GAME}",
}
_CODE = f"import os; os.environ.update({_LINKS}); import carrom; carrom.play()"
_OWN_CONSOLE = "@jupyterlite/repl-extension:console"  # it would run code from the page's address
_ICONS = (192, 512)


def _kernel_files(site: Path) -> dict[str, int]:
    paths = sorted((site / PYODIDE_FOLDER).iterdir())
    return {path.relative_to(site).as_posix(): path.stat().st_size for path in paths}


def _python_data(site: Path, config: Data, root: str) -> Data:
    """What jupyter.js needs. Jupyter stores nothing, so it starts where site data is blocked."""
    in_memory = ["memoryStorageDriver"]
    own = {
        "settingsUrl": "./build/schemas",
        "exposeAppInBrowser": True,
        "disabledExtensions": [*config["disabledExtensions"], _OWN_CONSOLE],
        "enableMemoryStorage": True,
        **{f"{kind}StorageDrivers": in_memory for kind in ("contents", "settings", "workspaces")},
    }
    words = ("downloading", "updating", "starting", "failed", "blocked")
    return {
        "root": root,
        "config": config | own,
        "bundle": "build/repl/bundle.js",
        "downloads": _kernel_files(site),
        "words": {name: say(f"site.{name}", share="{share}", why="{why}") for name in words},
    }


def write_pages(course: Course, site: Path, config: Data) -> None:
    front = render("front.html", site=_python_data(site, config, "./") | {"code": _CODE})
    lab = (site / "lab" / "index.html").read_text("utf-8")
    head = render("lab_head.html", paths=_kernel_files(site))
    pages = {"index.html": front, "lab/index.html": lab.replace("</head>", f"{head}</head>", 1)}
    lessons = lesson_pages(course, _python_data(site, config, "../"))
    pages |= {f"{LESSONS}/{name}": text for name, text in lessons.items()}
    words = {code: page_words(code) for code in languages() if code != ENGLISH}
    for code, each in words.items():
        pages[f"{ON_THE_SITE}/{code}.json"] = json.dumps(each, ensure_ascii=False)
        pages[f"{ON_THE_SITE}/{code}.po"] = text_of(code)
    title = say("site.not_found")
    titles = {code: {title: each[title]} for code, each in words.items()}
    pages["404.html"] = render("not_found.html", words=titles)
    for name, text in pages.items():
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        (site / name).write_text(text, "utf-8")


def write_manifest(site: Path, work: Path) -> None:
    Position.rack(0).save(work / "icon.png")
    with Image.open(work / "icon.png") as board:
        for size in _ICONS:
            board.resize((size, size)).quantize().save(site / f"icon-{size}.png")
    manifest = {
        "name": say("server.name"),
        "start_url": ".",
        "display": "standalone",
        "background_color": "#fbf6ec",
        "theme_color": "#4a2916",
        "icons": [
            {"src": f"icon-{n}.png", "sizes": f"{n}x{n}", "type": "image/png"} for n in _ICONS
        ],
    }
    (site / "manifest.webmanifest").write_text(json.dumps(manifest))


def write_worker(site: Path) -> None:
    """Last of all, as it lists the rest."""
    digests = {
        path.relative_to(site).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest()[:12]
        for path in sorted(site.rglob("*"))
        if path.is_file() and path.name != "worker.js"
    }
    lists = f"const FILES = {json.dumps(digests)};\n"
    lists += f"const NEEDED = {json.dumps(list(_kernel_files(site)))};\n"
    lists += f"const LESSONS = {json.dumps([p for p in digests if p.startswith(LESSONS)])};\n"
    (site / "worker.js").write_text(lists + source(__file__, "worker.js"), "utf-8")
