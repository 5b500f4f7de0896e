"""The kernel of the game's page and the lessons' pages, in the browser.

They run only our own cells, so they do without IPython, which takes longer to start than all the
rest. `lab/` has JupyterLite's whole kernel.
"""

import ast
import contextlib
import io
import json
import secrets
import traceback
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import comm
import ipywidgets

Data = dict[str, Any]


class Kernel:
    """Speaks as much of Jupyter's protocol as widgets need. `send` takes JSON, and its buffers."""

    def __init__(self, send: Callable[[str, list[bytes]], object]) -> None:
        self._send, self._names = send, {"__name__": "__main__"}
        self._parent: Data = {}
        publish = self._publish

        class Comm(comm.base_comm.BaseComm):
            def publish_msg(
                self,
                msg_type: str,
                data: Any = None,
                metadata: Any = None,
                buffers: Any = None,
                **keys: Any,
            ) -> None:
                content = {"comm_id": self.comm_id, "data": data or {}, **keys}
                publish(msg_type, content, metadata, buffers or ())

        comm.create_comm = Comm
        ipywidgets.register_comm_target()

    def receive(self, text: str, buffers: Iterable[Any]) -> None:
        """The `buffers` are JavaScript's."""
        message = json.loads(text) | {"buffers": [it.to_bytes() for it in buffers]}
        self._parent, comms = message["header"], comm.get_comm_manager()
        kind = self._parent["msg_type"]
        self._publish("status", {"execution_state": "busy"})
        if kind in ("comm_open", "comm_msg", "comm_close"):
            getattr(comms, kind)(None, None, message)
        elif kind == "execute_request":
            self._execute(message["content"]["code"])
            self._publish("execute_reply", {"status": "ok", "execution_count": 0})
        elif kind == "kernel_info_request":
            info = {"status": "ok", "protocol_version": "5.3", "language_info": {"name": ""}}
            self._publish("kernel_info_reply", info)
        self._publish("status", {"execution_state": "idle"})

    def _execute(self, code: str) -> None:
        """Shows what it prints, and the widget that it ends with."""
        try:
            with contextlib.redirect_stdout(io.StringIO()) as printed:
                value = self._value_of(ast.parse(code))
            if printed.getvalue():
                self._publish("stream", {"name": "stdout", "text": printed.getvalue()})
            if isinstance(value, ipywidgets.Widget):
                bundle = value._repr_mimebundle_()
                self._publish("display_data", {"data": bundle, "metadata": {}})
        except Exception as error:
            traceback.print_exc()
            told = {"ename": type(error).__name__, "evalue": str(error), "traceback": []}
            self._publish("error", told)

    def _value_of(self, cell: ast.Module) -> object:
        last = cell.body.pop() if isinstance(cell.body[-1], ast.Expr) else None
        exec(compile(cell, "<cell>", "exec"), self._names)
        if not isinstance(last, ast.Expr):
            return None
        return eval(compile(ast.Expression(last.value), "<cell>", "eval"), self._names)

    def _publish(
        self, kind: str, content: Data, metadata: Data | None = None, buffers: Sequence[Any] = ()
    ) -> None:
        header = self._parent | {"msg_id": secrets.token_hex(8), "msg_type": kind}
        message = {"header": header, "parent_header": self._parent, "content": content}
        message |= {"metadata": metadata or {}}
        channel = "shell" if kind.endswith("_reply") else "iopub"
        text = json.dumps(message | {"channel": channel}, default=lambda array: array.tolist())
        self._send(text, list(map(bytes, buffers)))
