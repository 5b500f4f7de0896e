"""A host with a pretend stage, clock and browser, for tests that need none of the real ones."""

from concurrent.futures import Future

from carrom._ui.flow.stage import Screen
from carrom._ui.host.host import Host
from carrom._ui.host.request import Request
from carrom._ui.keeping.shelf import NAMES, checksum
from carrom._ui.plumbing.runner import Runner


class HandCranked(Runner):
    def __init__(self):
        super().__init__()
        self.queue = []

    def later(self, seconds, callback):
        self.queue.append(self.guarded(callback))

    def in_background(self, work, done):
        def run():
            result = Future()
            try:
                result.set_result(work())
            except Exception as error:
                result.set_exception(error)
            done(result)

        self.later(0, run)


class Rig:
    """One tab. Tabs that share a `storage` dict are in one browser."""

    def __init__(self, storage=None, opened=True, **options):
        self.storage = {} if storage is None else storage
        self.runner, self.log, self.writes = HandCranked(), [], []
        self.pieces, self.shapes, self.grip, self.film = [], [], None, None
        self.host = Host(self, self.runner, Request.of(options))
        self.table, self.shelf = self.host.table, self.host.shelf
        self.shelf.send = self._send
        if opened:
            self.open()

    def open(self):
        self.shelf.found({name: self.storage.get(name) for name in NAMES})

    def _send(self, write):
        self.log.append(f"save {write.name}")
        self.writes.append(write)

    def land_writes(self):
        while self.writes:
            name, serial, expect, keep, tail = self.writes.pop(0)
            if checksum(self.storage.get(name)) == expect:
                self.storage[name] = self.storage.get(name, "")[:keep] + tail
                self.shelf.written(name, serial)
            else:
                self.shelf.refused(name, serial, self.storage.get(name))

    def tick(self):
        self.runner.queue.pop(0)()

    def finish(self):
        """Let everything run until a person is needed."""
        while self.runner.queue:
            self.tick()
        self.land_writes()

    def pull(self, start, end, screen=Screen()):  # noqa: B008
        self.table.press(start, screen)
        self.table.drag(end)
        self.table.release(end)

    def shoot(self, shot):
        self.table.person.set_up(shot)
        self.table.key("Enter", False)

    # The Stage

    def lay(self, pieces, physics):
        self.pieces = pieces

    def sketch(self, shapes):
        self.shapes = shapes

    def offer(self, grip):
        self.grip = grip

    def project(self, film, physics, on_end):
        self.film = film
        self.log.append("film")
        self.runner.later(film.seconds, on_end)

    def turn(self, quarters):
        self.log.append(f"turn {quarters}")
