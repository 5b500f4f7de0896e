"""Where one disc or two were, at each frame."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from carrom._bot.pots import Spots, spots
from carrom._values import Floats

TRACKED = "carrom-track"  # with its version, the first line of a table from a video
TRACKED_DECIMALS = 4  # of a metre. Its table has all that a track has, so both give one result


@dataclass(frozen=True, repr=False, eq=False)
class Clip:
    """What `track` returns, and what `measure` makes of a table."""

    times: Floats  # in seconds
    places: Floats  # (discs, times, 2), in metres; NaN in a gap
    is_tracked: bool = False  # from a video, so its axes run along the cushions
    notes: tuple[str, ...] = ()
    misplaced: float = 0  # how much larger the board looks than its marked corners, as a share
    is_unnamed: bool = False  # nothing in its table says that the numbers are places
    may_be_speeds: bool = False  # and they fall towards 0

    @property
    def tracks(self) -> Spots:
        """The places as x + iy."""
        return spots(self.places)

    @property
    def axes(self) -> int:
        """1 for a table that gives only the distance along a line."""
        return 2 if np.nanmax(self.places[..., 1]) > np.nanmin(self.places[..., 1]) else 1

    def __array__(self, dtype: Any = None, copy: Any = None) -> Floats:
        """A row for each frame: the time, and then x and y of each disc."""
        return np.column_stack([self.times, *self.places]).astype(dtype or float)

    @property
    def table(self) -> str:
        """As CSV, which `measure` reads."""
        digits = TRACKED_DECIMALS if self.is_tracked else 6
        names = [f"{axis}{n + 1} (m)" for n in range(len(self.places)) for axis in "xy"]
        rows = (
            ",".join(
                [f"{time:.5f}", *("" if np.isnan(it) else f"{it:z.{digits}f}" for it in places)]
            )
            for time, *places in np.array(self)
        )
        title = [f"{TRACKED} 1"] if self.is_tracked else []
        title += [f"misplaced {self.misplaced:.3f}"] if self.misplaced else []
        return "\n".join([*title, ",".join(["t (s)", *names]), *rows, ""])

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write its `table` to a file."""
        Path(path).expanduser().write_text(self.table, "utf-8")

    def __repr__(self) -> str:
        discs = "one disc" if len(self.places) == 1 else "two discs"
        size = f"{len(self.times)} frames, {np.ptp(self.times):.2f} s"
        return "\n".join([f"<Clip of {discs}: {size}>", *self.notes])
