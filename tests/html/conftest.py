import pytest

from tests.html.browsing import browser, open_page, sample

__all__ = ["browser", "open_page", "sample"]


@pytest.fixture
def open_replay(open_page, tmp_path):
    """Writes a replay and opens it, with no network."""
    written = []

    def opened(referee, options="", entry=None, **device):
        written.append(path := tmp_path / f"replay-{len(written)}.html")
        referee.does(f"replay --html {path.name} {options}")
        return open_page(path.as_uri(), entry, offline=True, **device)

    return opened
