"""The controls under a video."""

from html import escape

import ipywidgets

from carrom._ui.page.panel import Panel, Widget
from carrom.lessons._tracking.film import Film

_SLOW_MOTIONS = {1: "None"} | {n: f"{n} times slower" for n in (2, 4, 8, 16, 32)}
_TO_MARK = (
    "Drag the four rings to the corners of the playing surface. Then tap the striker.",
    "If the striker hits a coin, tap that too. Then press Track.",
    "Check the rings and the discs, and press Track.",
)


def film_controls(panel: Panel, film: Film) -> Widget:
    def trouble() -> str:
        return f'<p role="alert">{escape(film.trouble)}</p>' if film.trouble else ""

    stages = {"marking": _marking, "tracking": _tracking, "mending": _mending}
    builders = {name: lambda build=build: build(panel, film) for name, build in stages.items()}
    return panel.box(
        "stack",
        panel.when(trouble, panel.html("text refusal", trouble)),
        panel.pages("stack", lambda: film.stage, builders),
    )


def _marking(panel: Panel, film: Film) -> Widget:
    start = panel.make(ipywidgets.FloatSlider, "scrubber", description="Start (s)", step=0.02)
    panel.keep(start, "max", lambda: max(film.seconds - 0.1, 0.0))
    side = panel.number(
        "The board's side (cm)", lambda: film.side * 100, lambda it: setattr(film, "side", it / 100)
    )
    slow_motion = panel.choice(
        "Slow motion",
        _SLOW_MOTIONS,
        lambda: film.slow_motion,
        lambda it: setattr(film, "slow_motion", it),
    )
    return panel.box(
        "stack marking",
        panel.html("text", lambda: f'<p role="status">{_TO_MARK[len(film.discs)]}</p>'),
        panel.box(
            "row",
            panel.button("Track", film.track, "primary", enabled=lambda: film.discs),
            panel.button("Untap", lambda: film.discs.pop(), enabled=lambda: film.discs),
            panel.button("Close", film.close),
        ),
        side,
        slow_motion,
        panel.control(start, lambda: film.start, lambda it: setattr(film, "start", it)),
    )


def _tracking(panel: Panel, film: Film) -> Widget:
    def bar() -> str:
        return f'<label>Tracking… <progress value="{film.share_done:.2f}"></progress></label>'

    return panel.box("row", panel.html("text tracking", bar), panel.button("Stop", film.mark_again))


def _mending(panel: Panel, film: Film) -> Widget:
    frame = panel.make(ipywidgets.IntSlider, "scrubber", description="Frame")
    panel.keep(frame, "max", lambda: len(film.trail.frames) - 1)

    def caption() -> str:
        losses = "".join(f"{it.capitalize()}. " for it in film.trail.losses() if not film.trouble)
        return (
            f"<p>{losses}Step through the frames. Drag a ring that is wrong, or drop its frame.</p>"
        )

    return panel.box(
        "stack",
        panel.control(frame, lambda: film.frame, lambda it: setattr(film, "frame", it)),
        panel.box(
            "row",
            panel.button("Back", lambda: film.step(-1)),
            panel.button("Next", lambda: film.step(1)),
            panel.button("Drop this frame", film.drop),
        ),
        panel.html("text", caption),
        panel.box(
            "row",
            panel.button("Mark again", film.mark_again),
            panel.button("Close the video", film.close),
        ),
    )
