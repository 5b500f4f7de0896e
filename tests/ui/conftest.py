import pytest

from tests.ui.tab import OPEN_TABS


@pytest.fixture(autouse=True)
def _close_tabs_and_allow_no_unexpected_error(caplog, request):
    yield
    while OPEN_TABS:
        OPEN_TABS[0].close()
    if not request.node.get_closest_marker("logs_errors"):
        assert [record.exc_text or record.message for record in caplog.get_records("call")] == []
