from contextlib import ExitStack
from itertools import count
from unittest import mock

import pytest

from tests.referee import Referee, lacking, tracker
from tests.storage.postgres_server import Unavailable, postgres_server
from tests.storage.tools import CHAPTER, restored

EVENING = """
session start --date 2026-10-02 The Dogger Bank
add Mara 13 --as player --negotiate 11
add Pete 12 --as player
add Renée 13
add 李明 11
add Crew 8 --size 6
counter Pete coin 14
note A 6" blade, a back\\slash, {braces} and [brackets] 🎲
impress Mara Crew 2,4,4
note --secret The captain owes the Reeve forty marks.
dispute mutiny Mara Pete Renée Crew
platform stay Renée --conventional
platform home Mara Pete --radical
convince Renée Crew 3
hit bbb
scorn Pete 3
undo
redo
fix 7 --yes counter Pete coin 41
check Mara influence 9
ruling A die that nobody can read is rolled again.
session end
"""

_numbers = count()


@pytest.fixture(autouse=True)
def short_chapters(monkeypatch):
    monkeypatch.setattr("tracker.journal.fold.CHAPTER", CHAPTER)


@pytest.fixture(scope="session")
def server():
    with ExitStack() as stack:
        try:
            url = stack.enter_context(postgres_server(durable=False))
        except Unavailable as reason:
            lacking(str(reason))
        yield url


@pytest.fixture
def in_postgres(server):
    """Gives the address of a campaign that does not exist yet."""
    return lambda: f"{server}?campaign=c{next(_numbers)}"


@pytest.fixture(params=["sqlite", "postgres"])
def somewhere(request, tmp_path):
    """Gives a place for a new campaign, in each store in turn."""
    if request.param == "postgres":
        return request.getfixturevalue("in_postgres")
    return lambda: tmp_path / f"c{next(_numbers)}.db"


@pytest.fixture(scope="session")
def evening(tmp_path_factory):
    """The export of a short campaign with a dispute, a secret, an undo and a fix."""
    place = tmp_path_factory.mktemp("evening")
    with mock.patch.dict("os.environ", TRACKER_AUTHOR="Ada"):
        referee = Referee.begin(place / "evening.db")
        referee.runs(EVENING)
    assert tracker("-c", referee.location, "export", place / "evening.jsonl").status == 0
    return place / "evening.jsonl"


@pytest.fixture
def played(somewhere, evening):
    """That campaign, in each store in turn."""
    return restored(somewhere(), evening)


@pytest.fixture
def on_file(tmp_path, evening):
    """That campaign, in a file."""
    return restored(tmp_path / "played.db", evening)
