"""An output that holds a student's work in their notebook, and is kept up to date."""

import traitlets
from IPython.display import DisplayHandle

from carrom._json import Data
from carrom._ui.runtime.messages import MessageWidget, module


class Record(MessageWidget):
    """Its script finds the `output` by its `own_id`, where the kernel's own update is dropped."""

    _esm = module(__file__, "record.js")
    output = traitlets.Dict().tag(sync=True)
    _handle: "DisplayHandle | None" = None

    def write(self, data: Data, metadata: Data | None = None) -> None:
        metadata = (metadata or {}) | {"carrom_box": self.own_id}
        self.output = {"output_type": "display_data", "data": data, "metadata": metadata}
        if self._handle:
            self._handle.update(data, metadata=metadata, raw=True)  # type: ignore[no-untyped-call]

    def show(self) -> None:
        if not self.output:
            self.write({"text/html": "<span></span>", "text/plain": ""})
        self._handle = DisplayHandle()  # type: ignore[no-untyped-call]
        self._handle.display(self.output["data"], metadata=self.output["metadata"], raw=True)  # type: ignore[no-untyped-call]
