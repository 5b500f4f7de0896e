"""The parts of the page that need JavaScript."""

from pathlib import Path

import traitlets

from carrom._json import MOST_BYTES
from carrom._ui.plumbing.link import Link

_HERE = Path(__file__).parent


class Status(Link):
    _esm = _HERE / "status.js"
    _css = "".join(path.read_text("utf-8") for path in sorted(_HERE.glob("style/*.css")))
    headline = traitlets.Unicode().tag(sync=True)
    detail = traitlets.Unicode().tag(sync=True)
    live = traitlets.Bool(True).tag(sync=True)


class Lifeline(Link):
    _esm = _HERE / "lifeline.js"


class Porter(Link):
    """A button that opens a file. It also saves files, and copies text."""

    _esm = _HERE / "porter.js"
    limit = traitlets.Int(MOST_BYTES).tag(sync=True)
