"""The widget that carries a `Shelf`'s reads and writes to the browser."""

import os
from pathlib import Path

import traitlets

from carrom._ui.keeping.shelf import NAMES, Shelf
from carrom._ui.plumbing.link import Junk, Link, Message
from carrom._ui.plumbing.runner import Runner


class Storage(Link):
    _esm = Path(__file__).parent / "storage.js"
    prefix = traitlets.Unicode().tag(sync=True)
    names = traitlets.List(list(NAMES)).tag(sync=True)

    def __init__(self, runner: Runner, shelf: Shelf) -> None:
        super().__init__(runner, prefix=_prefix())
        shelf.send = lambda write: self.tell("write", **write._asdict())
        self.hear("found", lambda found: shelf.found({n: found.text_or_none(n) for n in NAMES}))
        self.hear("blocked", lambda _: shelf.blocked())
        self.hear("full", lambda _: shelf.full())
        self.hear("written", lambda reply: shelf.written(*_which(reply)))
        self.hear(
            "refused", lambda reply: shelf.refused(*_which(reply), reply.text_or_none("text"))
        )


def _which(reply: Message) -> tuple[str, int]:
    if reply.text("name") not in NAMES:
        raise Junk("it names nothing that is stored")
    return reply.text("name"), int(reply.number("serial", 0, 1e15))


def _prefix() -> str:
    """Users of one hub share a host, and so a localStorage. Binder invents a user per launch."""
    on_binder = any(name.startswith("BINDER_") for name in os.environ)
    user = "" if on_binder else os.environ.get("JUPYTERHUB_USER", "")
    return f"carrom:{user}:" if user else "carrom:"
