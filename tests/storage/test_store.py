"""What the core and its clients ask of either store."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import chain
from pathlib import Path

import pytest

from tests.referee import Referee
from tests.storage.tools import SPAN, commands, exported, restored, sql
from tracker import copies
from tracker.journal.location import open_store
from tracker.journal.mapper import Placed


@pytest.fixture
def store(played):
    with closing(open_store(str(played.location))) as store:
        yield store


def test_another_thread_waits_for_a_transaction_and_sees_none_of_it(store):
    last = store.last_entry()
    with ThreadPoolExecutor(1) as other:
        with suppress(KeyError), store.locked():
            store.append([((last + 1) * SPAN, "entry-recorded", b"{}")])
            seen = other.submit(store.last_entry)
            with pytest.raises(TimeoutError):
                seen.result(0.05)
            raise KeyError
        assert seen.result() == last


@pytest.mark.parametrize("page", [1, 7, 4096])
def test_the_notification_log_gives_whole_entries(store, monkeypatch, page):
    rows = list(store.every_row())
    monkeypatch.setattr("tracker.journal.store.PAGE", page)
    for after in (-1, 9, store.last_entry()):
        pages = list(store.notified(after))
        assert list(chain(*pages)) == [row for row in rows if row[0] // SPAN > after]
        assert all(page[0][0] % SPAN == 0 for page in pages)


def test_the_librarys_event_store_maps_every_event_both_ways(store):
    placed = list(store.events.get("log"))
    assert {type(event) for event in placed} == {Placed}
    stored = map(store.mapper.to_stored_event, placed)
    assert [(s.originator_version, s.topic, s.state) for s in stored] == list(store.every_row())


@pytest.mark.parametrize("snapshots", ["SELECT 1", "DROP TABLE {snapshots}"])
def test_a_sandbox_plays_as_a_copy_would_and_leaves_no_trace(played, evening, snapshots):
    twin = restored("twin.db", evening)
    sql(played.location, snapshots)
    with copies.sandbox(str(played.location)) as location:
        sandbox = Referee(location)
        for referee in (sandbox, twin):
            referee.runs("counter Pete coin +1\n" * 30 + "fix 7 --yes counter Pete coin 2\nundo")
        assert exported(played) == evening.read_bytes()
        played.runs("counter Pete coin +100\n" * 30)
        for step in ("verify", "rebuild", "verify"):
            sandbox.does(step)
            for view in ("sheet Pete", "cast --at 9", "why Pete sway"):
                assert sandbox.does(view) == twin.does(view)
        assert commands(sandbox) == commands(twin)
    assert not Path(location).exists()


def test_a_sandbox_cannot_write_over_its_campaign(on_file):
    with copies.sandbox(str(on_file.location)) as location:
        for verb in ("export", "backup"):
            assert "campaign itself" in Referee(location).is_refused(
                f"{verb} played.db --overwrite"
            )


@pytest.mark.posix
def test_a_campaign_keeps_a_private_place(played, somewhere, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "settings"))
    path = copies.private_path(str(played.location), "links")
    with copies.private_file(path) as draft:
        draft.write_text("tokens")
    played.does("note later")
    assert copies.private_path(str(played.location), "links") == path
    assert copies.private_path(str(Referee.begin(somewhere()).location), "links") != path
    assert path.is_relative_to(tmp_path) and path.stat().st_mode & 0o777 == 0o600
