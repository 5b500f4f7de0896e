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
