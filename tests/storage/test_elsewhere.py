"""Other systems and servers. What cannot run here is simulated."""

import os
import socket
import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from tests.referee import Referee, lacking, tracker
from tests.storage.postgres_server import Unavailable, pgbouncer
from tests.storage.tools import SPAN, ask, commands, exported, finish, play, restored, sql
from tracker.journal.location import open_store
from tracker.journal.sqlite import file_uri
from tracker.journal.store import StorageError


def test_a_commit_asks_macos_to_empty_the_drives_cache(referee):
    with closing(open_store(str(referee.location))) as store, store.locked():
        assert store.query("PRAGMA fullfsync") == [(1,)]
        assert store.query("PRAGMA synchronous") == [(3,)]


def test_the_file_that_macos_adds_is_no_second_campaign():
    tracker("init", "club")
    Path("campaigns/._club.db").write_bytes(b"\0\5\26\7")
    assert tracker("note", "hello").status == 0


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\games\a b.db"), "file:////nas/games/a%20b.db"),
        (PureWindowsPath(r"C:\games\a.db"), "file:///C:/games/a.db"),
        (PurePosixPath("/games/a?.db"), "file:///games/a%3F.db"),
    ],
)
def test_a_files_uri_names_no_host(path, uri):
    assert file_uri(path) == uri


@pytest.mark.posix
def test_sqlite_takes_the_uri_of_a_network_drive(on_file):
    # Here two slashes mean the root, so the first folder can play the host.
    uri = file_uri(PureWindowsPath(f"/{on_file.location}"))
    with closing(sqlite3.connect(f"{uri}?mode=ro", uri=True)) as connection:
        assert connection.execute("SELECT count(*) FROM stored_events").fetchone()[0]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8"])
def test_an_export_that_powershell_garbled_is_told_the_way_out(evening, encoding):
    garbled = evening.read_bytes().decode("cp437").replace("\n", "\r\n")
    Path("piped.jsonl").write_bytes(garbled.encode(encoding))
    outcome = tracker("-c", "new.db", "restore", "piped.jsonl")
    assert outcome.status == 1 and "PowerShell" in outcome.err and "export FILE" in outcome.err


@pytest.fixture
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


@pytest.mark.parametrize("mode", [0o600, 0o640, 0o644])
@pytest.mark.posix
def test_a_copy_is_no_wider_than_its_campaign(on_file, usual_umask, mode):
    on_file.location.chmod(mode)
    Path("old.jsonl").touch(0o666)
    for command in ("backup a.db", "export old.jsonl --overwrite", "replay --html a.html"):
        on_file.does(command)
    restored("b.db", "old.jsonl"), restored("c.db", "a.db")
    for name in ("a.db", "old.jsonl", "a.html", "b.db", "c.db"):
        assert Path(name).stat().st_mode & 0o777 == mode, name


@pytest.mark.posix
def test_a_copy_gives_another_group_nothing(on_file, usual_umask, monkeypatch):
    from tracker.journal.files import Access, new_file

    with new_file(Path("copy"), within=Access(0o640, on_file.location.stat().st_gid + 1)):
        pass
    assert Path("copy").stat().st_mode & 0o777 == 0o600


@pytest.mark.posix
def test_a_copy_from_a_server_is_private(in_postgres, usual_umask):
    Referee.begin(in_postgres()).does("backup a.db")
    assert Path("a.db").stat().st_mode & 0o777 == 0o600


def test_a_write_larger_than_sqlites_cache_keeps_no_reader_out(on_file, monkeypatch):
    monkeypatch.setattr("tracker.journal.sqlite.LOCK_SECONDS", 0.05)
    last = on_file.entry
    with closing(open_store(str(on_file.location))) as store, store.locked():
        store.append([((last + 1) * SPAN + slot, "note-taken", bytes(9000)) for slot in range(999)])
        assert on_file.entry == last


@pytest.fixture(scope="module")
def pooler(server):
    with ExitStack() as stack:
        try:
            url = stack.enter_context(pgbouncer(server))
        except Unavailable as reason:
            lacking(str(reason))
        yield url


def test_referees_share_a_pooled_connection_and_leave_nothing_on_it(pooler, evening):
    session = "SELECT name, setting FROM pg_settings ORDER BY 1"
    before = sql(pooler, session)
    referee = restored(f"{pooler}?campaign=pooled", evening)
    prompts = [play(referee.location) for _ in range(2)]
    for number in range(referee.entry + 1, referee.entry + 21):
        assert ask(prompts[number % 2], "counter Pete coin +1").startswith(f"#{number}")
    for prompt in prompts:
        finish(prompt)
    for command in ("undo", "rebuild", "verify", "backup home.db"):
        referee.does(command)
    with closing(open_store(referee.location)) as store:
        assert list(store.notified(20))
    assert sql(pooler, session) == before
    assert sql(pooler, "SELECT name FROM pg_prepared_statements") == []


@pytest.mark.skipif(not hasattr(socket, "TCP_USER_TIMEOUT"), reason="only Linux has it")
def test_a_query_that_the_network_never_acknowledges_is_given_up(in_postgres):
    with (
        closing(open_store(Referee.begin(in_postgres()).location)) as store,
        socket.socket(fileno=os.dup(store.connection.fileno())) as connection,
    ):
        assert connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT) == 20_000


def hang_up(server, store):
    ending = "SELECT pg_terminate_backend(?, 5000)"
    assert sql(server, ending, store.connection.info.backend_pid) == [(True,)]


def test_a_dropped_connection_is_made_again_to_read_or_to_write(server, in_postgres):
    with closing(open_store(Referee.begin(in_postgres()).location)) as store:
        hang_up(server, store)
        assert store.last_entry() == 0
        hang_up(server, store)
        with store.locked():
            store.append([(SPAN, "entry-recorded", b"{}")])
        assert store.last_entry() == 1


def test_a_connection_lost_while_writing_says_what_became_of_the_entry(server, in_postgres):
    with closing(open_store(Referee.begin(in_postgres()).location)) as store:
        with pytest.raises(StorageError, match="Nothing was recorded"), store.locked():
            hang_up(server, store)
            store.append([(SPAN, "entry-recorded", b"{}")])
        with pytest.raises(StorageError, match="may or may not") as doubt, store.locked():
            store.append([(SPAN, "entry-recorded", b"{}")])
            hang_up(server, store)
        assert "Nothing was recorded" not in doubt.value.hint
        assert store.last_entry() == 0


def test_snapshots_kept_at_hand_change_nothing_that_is_stored(in_postgres, evening, monkeypatch):
    monkeypatch.setattr("tracker.journal.snapshot_cache.OFTEN", 2)
    ours, twin = restored(in_postgres(), evening), restored("twin.db", evening)
    for referee in (ours, twin):
        referee.runs("counter Pete coin +1\nnote so\nundo\ncounter Mara coin +2\n" * 30)
        referee.runs("fix 7 --yes counter Pete coin 2\n" + "counter Pete coin +1\n" * 30)
    ours.does("verify")
    assert commands(ours) == commands(twin) and ours.reads("cast") == twin.reads("cast")
    assert exported(ours).count(b"\n") == exported(twin).count(b"\n")
