"""Tracks a video that is a file. In a page, the browser decodes it instead."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from carrom._values import BadValue, brief, number
from carrom._work import AT_A_PAUSE
from carrom.lessons._measuring.clip import Clip
from carrom.lessons._tracking.marks import Marks
from carrom.lessons._tracking.tracker import Tracker


def track(
    video: str | os.PathLike[str],
    corners: ArrayLike,
    discs: ArrayLike,
    side: float = 0.74,
    slow_motion: float = 1,
    start: float = 0,
) -> Clip:
    """The paths of one disc or two, for `measure`.

    corners: the playing surface's four, in order round it.
    discs: the striker, and then any coin. All are (x, y), in pixels from the top left of the first
        frame, as it is shown.
    side: of the playing surface, in metres.
    slow_motion: how many times slower than life the video plays.
    start: the seconds of video to skip. The marks are then on the first frame after them.
    """
    try:
        import av
    except ImportError:
        raise ImportError(
            'track needs PyAV. In a clone of Carrom: pip install -e ".[video]". '
            "measure_lab() tracks a video without it"
        ) from None
    if not isinstance(video, str | os.PathLike):
        raise BadValue(f"video must be a file's name, not {brief(video)}")
    start = number("start", start, 0, 1e6, "s")
    path, tracker, due = Path(video).expanduser(), None, -np.inf
    try:
        # As a file, since PyAV would take some names for addresses.
        with path.open("rb") as file, av.open(file, "r") as opened:
            for time, picture in (it for it in _frames(opened) if it[0] >= start or not start):
                if tracker is None:
                    marks = Marks.checked(
                        complex(*picture().size), corners, discs, side, slow_motion
                    )
                    marks.check_length((opened.duration or 0) / av.time_base - start)
                    tracker, first = Tracker(marks), time
                marks.check_length(time - first)
                if time >= due:
                    tracker.add(time, np.asarray(picture().resize(marks.reduced, box=marks.box)))
                    due = time + marks.least_gap
                AT_A_PAUSE.get()()
    except av.FFmpegError as error:
        raise BadValue(f"{path.name} cannot be decoded as a video: {error.strerror}") from None
    except OSError as error:
        if path.is_file() and not path.stat().st_size:
            raise BadValue(f"{path.name} cannot be decoded as a video: it is empty") from None
        raise BadValue(f"cannot read {brief(str(path))}: {error.strerror}") from None
    if tracker is None and start:
        raise BadValue(f"{path.name} has no pictures after {start:g} s")
    if tracker is None:
        raise BadValue(f"{path.name} cannot be decoded as a video: it has no pictures")
    return tracker.trail.clip()


def _frames(opened: Any) -> Iterator[tuple[float, Any]]:
    """Each one's time, and what gives its picture the right way up."""
    for stream in opened.streams.video[:1]:
        for frame in opened.decode(stream):
            if frame.time is None:
                raise BadValue("the video does not say when its frames were filmed")
            yield frame.time, lambda it=frame: it.to_image().rotate(it.rotation, expand=True)
