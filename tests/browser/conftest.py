import os

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.servers import carrom_server, class_server, lab_server
from tests.browser.visitor import DESKTOP, Visitor, chromium_path, launch

NO_BROWSER = (
    "no Chromium found: install one (`apt install chromium`, or Google Chrome), "
    "or set CARROM_CHROMIUM to its path"
)


@pytest.fixture(scope="session")
def browser():
    if chromium_path() is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_BROWSER)
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="session")
def served(browser, tmp_path_factory):
    with carrom_server(tmp_path_factory.mktemp("served")) as server:
        yield server


@pytest.fixture(scope="session")
def lab(browser, tmp_path_factory):
    with lab_server(tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture
def start(browser, tmp_path):
    """Starts `carrom class`, each time on the same port and with the same data."""
    servers = []

    def again(*options, **more):
        port = servers[0].port if servers else None
        servers.append(class_server(tmp_path, *options, port=port, **more))
        return servers[-1]

    yield again
    for server in servers:
        server.stop()


@pytest.fixture
def visit(browser):
    """Makes visitors, each with a new browser profile unless `beside` another."""
    visitors = []

    def make(device=DESKTOP, beside=None, **options):
        context = beside.page.context if beside else browser.new_context(**device | options)
        visitors.append(Visitor(context, touch="has_touch" in device))
        return visitors[-1]

    yield make
    for visitor in visitors:
        visitor.page.context.close()
    # Our modules are loaded from blobs; Jupyter has errors of its own.
    assert [error for visitor in visitors for error in visitor.errors if "blob:" in error] == []
