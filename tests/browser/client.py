"""A visitor with no browser: loads a page of our own server, and speaks to its kernel."""

import asyncio
import json
import re
import time
import uuid
from urllib.parse import urlsplit

from jupyter_server.services.kernels.connection.base import (
    deserialize_msg_from_ws_v1,
    serialize_msg_to_ws_v1,
)
from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.websocket import websocket_connect

from carrom._pictures.board import EXTENT

PIXELS = 800


class Client:
    @classmethod
    async def join(cls, url):
        page = await AsyncHTTPClient(force_instance=True).fetch(url, request_timeout=300)
        return await cls.connect(url, re.search(r'"kernelId": "([\w-]+)"', page.body.decode())[1])

    @classmethod
    async def connect(cls, url, kernel, headers=None):
        self = cls()
        self.kernel, self.session, self.states, self.kinds = kernel, uuid.uuid4().hex, {}, []
        self._waiting, self.is_open, self._idle = [], True, (None, "")
        path = f"api/kernels/{kernel}/channels?session_id={self.session}"
        self._socket = await websocket_connect(
            HTTPRequest(f"ws://{urlsplit(url).netloc}/{path}", headers=headers),
            on_message_callback=self._heard,
            subprotocols=["v1.kernel.websocket.jupyter.org"],
        )
        await self.fetch_states()
        return self

    async def fetch_states(self):
        control = uuid.uuid4().hex
        self.send(
            "comm_open",
            {"comm_id": control, "target_name": "jupyter.widget.control", "data": {}},
            version="1.0.0",
        )
        answer = self._next(lambda comm, data: comm == control)
        self.send("comm_msg", {"comm_id": control, "data": {"method": "request_states"}})
        self.states = {comm: model["state"] for comm, model in (await answer)["states"].items()}

    def send(self, kind, content, buffers=(), **metadata):
        header = {
            "msg_id": uuid.uuid4().hex,
            "msg_type": kind,
            "session": self.session,
            "version": "5.3",
            "username": "",
            "date": "",
        }
        parts = [json.dumps(part).encode() for part in (header, {}, metadata, content)]
        self._socket.write_message(serialize_msg_to_ws_v1([*parts, *buffers], "shell"), binary=True)
        return header["msg_id"]

    def close(self):
        self._socket.close()

    def _heard(self, raw):
        if raw is None:
            self.is_open = False
            return
        header, parent, _, content = map(json.loads, deserialize_msg_from_ws_v1(raw)[1][:4])
        self.kinds.append(header["msg_type"])
        if content.get("execution_state") == "idle" and parent.get("msg_id") == self._idle[1]:
            self._idle[0].done() or self._idle[0].set_result(None)
        if header["msg_type"] == "comm_open":
            self.states[content["comm_id"]] = content["data"]["state"]
        if header["msg_type"] != "comm_msg":
            return
        comm, data = content["comm_id"], content["data"]
        if data["method"] == "update" and comm in self.states:
            self.states[comm] |= data["state"]
        if "tracks" in (animation := data.get("content", {})):
            ended = {"type": "ended", "number": animation["number"]}
            asyncio.get_running_loop().call_later(animation["seconds"], self._tell, comm, ended)
        for wanted, future in self._waiting:
            if not future.done() and wanted(comm, data):
                future.set_result(data)
        self._waiting = [each for each in self._waiting if not each[1].done()]

    def _next(self, wanted):
        self._waiting.append((wanted, asyncio.get_running_loop().create_future()))
        return self._waiting[-1][1]

    def _tell(self, comm, content, *buffers):
        if self._socket.protocol and not self._socket.protocol.is_closing():
            data = {"method": "custom", "content": content}
            self.send("comm_msg", {"comm_id": comm, "data": data}, buffers)

    def _widget(self, name):
        """The first with this class, or with this trait."""
        return next(
            c
            for c, state in self.states.items()
            if name in (*state, *state.get("_dom_classes", ()))
        )

    def _labelled(self, label):
        return next(c for c, state in self.states.items() if state.get("description") == label)

    def set(self, label, **state):
        data = {"method": "update", "state": state, "buffer_paths": []}
        self.send("comm_msg", {"comm_id": self._labelled(label), "data": data})

    def click(self, label):
        self._tell(self._labelled(label), {"event": "click"})

    async def catch_up(self):
        """Until all that it has sent has been handled."""
        self._idle = asyncio.get_running_loop().create_future(), self.send("comm_info_request", {})
        await self._idle[0]

    @property
    def progress(self):
        """Each job's bar that is on show, as a share."""
        bars = (
            it for it in self.states.values() if "carrom-progress" in it.get("_dom_classes", ())
        )
        texts = (str(state.get("value")) for state in bars)
        return [float(it) for text in texts for it in re.findall(r'<progress value="(.*?)"', text)]

    async def until(self, condition):
        while not condition():
            await self._next(lambda comm, data: True)

    def _painted(self):
        return self._next(lambda comm, data: "dtype" in data.get("content", {}))

    async def show_board(self):
        painted = self._painted()
        self._tell(self._widget("carrom-board"), {"type": "view", "pixels": PIXELS})
        await painted

    async def start_game(self, saved):
        await self.report({"game": saved} if saved else {})
        await self.my_turn()

    async def report(self, texts, address=""):
        """What the browser has stored, which starts the game."""
        await self.show_board()
        found = {"type": "found", "epoch": "", "texts": texts, "url": address}
        self._tell(self._widget("prefix"), found)

    async def my_turn(self):
        """Wait for it, and say whether it came before the board ended."""
        while not self.states[self._widget("spec")]["spec"]:
            if " win" in self.states[self._widget("carrom-status")]["content"]["headline"]:
                return False
            await self._next(lambda comm, data: True)
        return True

    async def track(self, pictures, rate, **opened):
        """Sends the measuring lab these frames, eight at a time, as its script would."""
        video = self._widget("carrom-video")

        def heard(kind):
            return self._next(lambda _, data: data.get("content", {}).get("type") == kind)

        self._tell(video, {"type": "opened", "name": "", **opened})
        await self.catch_up()
        reading = heard("read")
        self.click("Track")
        asked, kinds = (await reading)["content"], []
        noting = self._next(lambda _, data: kinds.append(data.get("content", {}).get("type")))
        for number, jpeg in enumerate(pictures(tuple(asked["size"]), tuple(asked["box"]))):
            self._tell(video, {"type": "frame", "run": asked["run"], "time": number / rate}, jpeg)
            await self.until(lambda sent=number + 1: sent - kinds.count("took") < 8)
        noting.cancel()
        stopped = heard("stop")
        self._tell(video, {"type": "ended", "run": asked["run"]})
        await stopped

    def pointer(self, event, point):
        x, y = ((EXTENT + way) / (2 * EXTENT) * PIXELS for way in (point[0], -point[1]))
        self._tell(self._widget("carrom-guide"), {"event": f"mouse_{event}", "x": x, "y": y})

    def key(self, key):
        held = dict.fromkeys(("shift_key", "ctrl_key", "meta_key"), False)
        self._tell(self._widget("carrom-guide"), {"event": "key_down", "key": key, **held})

    async def move(self, point):
        """Seconds until the answering redraw."""
        started, painted = time.monotonic(), self._painted()
        self.pointer("move", point)
        await painted
        return time.monotonic() - started

    async def pull(self, start, end):
        """Aim for a second and shoot. Returns the seconds from the release to the animation."""
        self.pointer("down", start)
        for step in range(20, -1, -1):
            self.pointer("move", (end[0] + 0.001 * step, end[1]))
            await asyncio.sleep(0.05)
        animation = self._next(lambda comm, data: "tracks" in data.get("content", {}))
        taken = self._next(lambda comm, data: data.get("state") == {"spec": False})
        started = time.monotonic()
        self.pointer("up", end)
        await animation
        delay = time.monotonic() - started
        await taken
        return delay
