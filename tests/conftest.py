import os

import pytest
from hypothesis import HealthCheck, settings

from tests.referee import Referee

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_configure(config):
    config.addinivalue_line("markers", "posix: needs what Windows lacks, such as mode bits")


def pytest_runtest_setup(item):
    if os.name == "nt" and item.get_closest_marker("posix"):
        pytest.skip("not on Windows")


@pytest.fixture(autouse=True)
def clean_room(tmp_path, monkeypatch):
    """Each test works in a folder of its own, with none of the user's settings."""
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith("TRACKER_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("TRACKER_AUTHOR", "Ada")
    monkeypatch.setenv("TRACKER_DEBUG", "1")
    monkeypatch.setenv("TRACKER_BACKUPS", "none")


@pytest.fixture
def referee(tmp_path):
    """A referee with a new, empty campaign."""
    return Referee.begin(tmp_path / "test.db")
