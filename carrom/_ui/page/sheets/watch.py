"""The sheet that shows the last stroke of a practice in the motion viewer."""

from carrom._pictures.recording import Recording
from carrom._ui.page.page import Page, Sheet
from carrom._ui.page.panel import Widget
from carrom._ui.page.viewer import Viewer


def contents(page: Page) -> list[Widget]:
    assert page.watched is not None
    viewer = Viewer(page.panel, page.files, Recording(page.watched))

    def follow() -> None:
        if page.watched and page.watched is not viewer.playback.recording.source:
            viewer.load(Recording(page.watched))

    def pause_if_closed() -> None:
        if page.sheet is not Sheet.WATCH:
            viewer.playback.pause()

    page.panel.on_refresh(follow)
    page.panel.scheduler.idle.subscribe(pause_if_closed)
    return [viewer.widget({})]
