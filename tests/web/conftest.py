from contextlib import ExitStack

import pytest

from tests.html.browsing import browser, open_page, sample
from tests.web.serving import served

__all__ = ["browser", "open_page", "sample"]

CAST = """
add Mara 13 --as player --negotiate 11
add Pete 12 --as player
add Orrin 13 --command 10
"""


@pytest.fixture
def referee(referee):
    referee.runs(CAST)
    return referee


@pytest.fixture
def serve():
    """Starts a real server, which must end quietly."""
    with ExitStack() as stack:
        yield lambda referee, *options: stack.enter_context(served(referee.location, *options))
