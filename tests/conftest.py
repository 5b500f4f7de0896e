import asyncio
import random
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _same_racks_in_every_run(monkeypatch):
    seeds = SimpleNamespace(randbits=random.Random(0).getrandbits)
    monkeypatch.setattr("carrom._values.secrets", seeds)


def pytest_collection_modifyitems(items):
    """The site's tests take longest, so they must not be left to run alone at the end."""
    items.sort(key=lambda item: not item.nodeid.startswith("tests/browser/test_site.py"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """Playwright marks its event loop as running for the rest of the run.

    A widget would leave its slow work to that loop, and so a test would depend on the clock.
    """
    loop = asyncio._get_running_loop()
    if not item.nodeid.startswith("tests/browser/"):
        asyncio._set_running_loop(None)
    try:
        return (yield)
    finally:
        asyncio._set_running_loop(loop or asyncio._get_running_loop())


pytest_runtest_setup = pytest_runtest_call


@pytest.fixture(autouse=True, scope="session")
def _nothing_is_kept_in_the_user_s_home(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUPYTER_DATA_DIR", str(tmp_path_factory.mktemp("data")))
        yield
