"""The widget that carries a `BrowserStorage`'s reads and writes to the browser."""

import datetime
import os

import traitlets

from carrom._ui.runtime.messages import BadMessage, Message, MessageWidget, module
from carrom._ui.runtime.scheduler import Scheduler
from carrom._ui.storage.browser import NAMES, BrowserStorage, Snapshot
from carrom._ui.storage.page_info import PageInfo


class StorageWidget(MessageWidget):
    _esm = module(__file__, "owner.js", "storage.js")
    prefix = traitlets.Unicode().tag(sync=True)
    names = traitlets.List(list(NAMES)).tag(sync=True)
    page_id = traitlets.Unicode().tag(sync=True)

    def __init__(self, scheduler: Scheduler) -> None:
        super().__init__(scheduler, prefix=_prefix())
        storage = self.storage = BrowserStorage(self.post)
        self.on("found", self._found)
        self.on("written", self._written)
        self.on("ignored", lambda message: storage.ignored(message.text("epoch")))
        self.on("blocked", self._blocked)

    def catch_up(self) -> None:
        super().catch_up()
        self.storage.read()

    def _found(self, message: Message) -> None:
        self.storage.page_info = _page_info(message)
        self.storage.found(_snapshot(message))

    def _blocked(self, message: Message) -> None:
        self.storage.page_info = _page_info(message)
        self.storage.blocked()

    def _written(self, message: Message) -> None:
        self.storage.written(int(message.number("serial", 0, 1e15)), message.flag("nearlyFull"))


def _page_info(message: Message) -> PageInfo:
    url, home, date = (message.text(name, "") for name in ("url", "home", "date"))
    languages = tuple(message.text("languages", "").split()[:20])
    try:
        return PageInfo(url, home, datetime.date.fromisoformat(date) if date else None, languages)
    except ValueError as error:
        raise BadMessage(error) from None


def _snapshot(message: Message) -> Snapshot:
    flags = message.flag("ownerIsAlive"), message.flag("full")
    return Snapshot(message.text("epoch"), message.texts("texts"), *flags)


def _prefix() -> str:
    """Users of one hub share a host, and so a localStorage. Binder invents a user per launch."""
    on_binder = any(name.startswith("BINDER_") for name in os.environ)
    user = "" if on_binder else os.environ.get("JUPYTERHUB_USER", "")
    return f"carrom:{user}:" if user else "carrom:"
