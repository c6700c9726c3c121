import pytest
from hypothesis import HealthCheck, settings

from hordekeeper import Table

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test can reach the real data folder."""
    monkeypatch.setenv("HORDE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def table():
    with Table.scratch(seed=5) as table:
        yield table
