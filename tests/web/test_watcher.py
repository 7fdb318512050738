"""What an idle server asks of its store, and how it learns of an entry without polling."""

import json
from itertools import islice
from pathlib import Path
from unittest import mock

import pytest

from tests.web.serving import ask, listening
from tracker import REFEREE, TABLE, Campaign
from tracker.web import limits, server, watcher


@pytest.fixture
def no_polling(monkeypatch):
    monkeypatch.setattr(watcher, "_FILE_POLL", 3600)


def test_a_peek_tells_each_history_from_the_others(referee):
    referee.does("backup before.db")
    with Campaign.open(referee.location) as campaign:
        assert campaign.peek() == (3, campaign.view().seal(3))
        referee.does("scorn Pete 3")
        first = campaign.peek()
        referee.does("undo")
        assert (first[0], campaign.peek()[0]) == (4, 5)
        Path("before.db").replace(referee.location)
        referee.does("scorn Pete 4")
        assert campaign.peek() == (4, campaign.view().seal(4)) != first


def test_a_heartbeat_asks_nothing_of_the_store(referee, monkeypatch):
    monkeypatch.setattr(limits, "HEARTBEAT", 0.01)
    with (
        server.serving(str(referee.location), 0, False, "") as links,
        listening(links[TABLE], heartbeats=True) as events,
    ):
        assert "Orrin enters" in next(events)
        with mock.patch.object(Campaign, "view", autospec=True, side_effect=Campaign.view) as view:
            assert set(islice(events, 20)) == {"alive"}
        assert view.call_count <= 2  # The watcher's first report may still be on its way.


def test_the_referees_tap_reaches_the_players_without_a_poll(referee, no_polling):
    referee.does("scorn Pete 3")
    with (
        server.serving(str(referee.location), 0, False, "", "Ada") as links,
        listening(links[TABLE], "after=4") as events,
    ):
        for _ in range(2):
            entries = ask(links[REFEREE] + "undoable").json["entries"]
            undo = ask(links[REFEREE] + "undo", "POST", json.dumps({"entries": entries}))
            assert undo.status == 200
            assert next(events)


def test_an_entry_at_the_prompt_reaches_the_players_without_a_poll(
    referee, no_polling, monkeypatch
):
    heard = []

    def typed_lines():
        with listening(referee.reads("serve --code table")["table"], "after=3") as events:
            for scorn in (1, 2):
                yield f"scorn Pete {scorn}"
                heard.append(f"Pete takes {scorn} scorn" in next(events))

    monkeypatch.setattr("tracker.cli.prompt.loop._piped_lines", typed_lines)
    referee.does("play --serve --port 0")
    assert heard == [True, True]
