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
QUARREL = """
add Crew 8 --size 9
rule phones dice
dispute mutiny Mara Pete Orrin Crew --threshold 9 --target 6
platform home Mara Pete
platform stay Orrin
order Mara Orrin Pete
"""


@pytest.fixture
def referee(referee):
    referee.runs(CAST)
    return referee


@pytest.fixture
def quarrel(referee):
    """Players may move, and Mara is up in a dispute."""
    referee.runs(QUARREL)
    return referee


@pytest.fixture
def serve():
    """Starts a real server, which must end quietly."""
    with ExitStack() as stack:
        yield lambda referee, *options: stack.enter_context(served(referee.location, *options))
