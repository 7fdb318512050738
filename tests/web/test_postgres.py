"""The same server, for a campaign in PostgreSQL."""

import re

import pytest

from tests.referee import Referee, lacking
from tests.storage.postgres_server import Unavailable, postgres_server
from tests.web.serving import ask, challenge, listening, served


@pytest.fixture
def database(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "settings"))
    try:
        with postgres_server(durable=False) as url:
            yield url
    except Unavailable as reason:
        lacking(str(reason))


def test_news_challenges_and_revoking(database, tmp_path):
    referee = Referee.begin(f"{database}?campaign=live")
    referee.does("add Pete 12 --as player")
    with served(referee.location) as first:
        pete = first.players["Pete"]
    with served(referee.location, "--port", first.port), listening(pete, "after=1") as events:
        referee.does("scorn Pete 3")
        assert "Pete takes 3 scorn" in next(events)
        assert challenge(pete, 2, "It was 2").status == 201
        assert "It was 2" in next(events)
        new = re.search(r"http\S+", referee.does("serve --revoke Pete"))[0]
        assert list(events) == ["revoked"]
        assert ask(new).status == 200
    assert len(list(tmp_path.glob("settings/*/*.links"))) == 1
