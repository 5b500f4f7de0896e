"""The parts of the page that need JavaScript."""

from pathlib import Path

import traitlets

from carrom._json import MOST_BYTES
from carrom._pictures.motion import HALF
from carrom._ui.runtime.messages import MessageWidget, module

_STYLE = sorted(Path(__file__).parent.glob("style/*.css"))


class Status(MessageWidget):
    """A headline, and `entries` beneath it: each is a label, a bold lead, and the rest."""

    _esm = module(__file__, "status.js")
    content = traitlets.Any({"headline": "", "entries": []}).tag(sync=True)
    live = traitlets.Bool(True).tag(sync=True)


class Heartbeat(MessageWidget):
    """Says when the connection is lost.

    Every page has one, so it also carries the style sheet, what is typed in sliders' readouts, and
    a lab's set-up.
    """

    _esm = module(__file__, "readouts.js", "losses.js", "set_up.js", "heartbeat.js")
    _css = "".join(path.read_text("utf-8") for path in _STYLE)
    words = traitlets.Dict().tag(sync=True)
    reloads = traitlets.Bool(False).tag(sync=True)  # by itself, once the server is back
    set_up = traitlets.Unicode().tag(sync=True)


class Presence(MessageWidget):
    """Keeps the room's `code` in the page's address, and reports whether the page is in view."""

    _esm = module(__file__, "presence.js")
    code = traitlets.Unicode(None, allow_none=True).tag(sync=True)  # None leaves the address be


class FileTransfer(MessageWidget):
    """A button that opens a file. It also saves files, and copies text."""

    _esm = module(__file__, "file_transfer.js")
    limit = traitlets.Int(MOST_BYTES).tag(sync=True)
    accept = traitlets.Unicode(".json,application/json").tag(sync=True)
    label = traitlets.Unicode().tag(sync=True)


class Focus(MessageWidget):
    """Keeps the keyboard where it is of use: on the board, or in the question that is open."""

    _esm = module(__file__, "repeat.js", "focus.js")
    layer = traitlets.Unicode().tag(sync=True)  # what is on top: "question", a sheet, or ""
    notice = traitlets.Unicode().tag(sync=True)


class Stage(MessageWidget):
    """Two SVG pictures, one over the other. Each of the `handles` is an x, a y and a radius."""

    _esm = module(__file__, "stage.js")
    behind = traitlets.Unicode().tag(sync=True)
    picture = traitlets.Unicode().tag(sync=True)
    handles = traitlets.Any([]).tag(sync=True)
    half = traitlets.Float(HALF).tag(sync=True)
