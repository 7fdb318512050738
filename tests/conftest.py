import gc
import os
import shutil
import sys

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

MEMORY = "/dev/shm"
ROOM = 2 * 1024**3  # bytes


def has_room_in_memory():
    return os.access(MEMORY, os.W_OK) and shutil.disk_usage(MEMORY).free > ROOM


def pytest_configure(config):
    config.addinivalue_line("markers", "posix: needs what Windows lacks, such as mode bits")
    # Every entry is synced, which on a disk takes longer than the rest of its command.
    if has_room_in_memory():
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", MEMORY)
    # Without cached bytecode, each process that a test starts compiles the whole program.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    # One more than there are cores, to use the time in which a test waits for a browser.
    return (yield) + 1


def pytest_collection_modifyitems(items):
    # Those that wait go first, on one worker, while the other workers compute.
    items.sort(key=lambda item: item.path.parent.name not in ("web", "html"))


def pytest_collection_finish():
    # The collected tests last the whole run, so the garbage collector need not walk them.
    gc.freeze()
    gc.set_threshold(20_000)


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
