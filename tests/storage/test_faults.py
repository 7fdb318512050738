"""Disks, files and clocks that misbehave: a clear message, and nothing touched."""

import os
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

import pytest

from tests.referee import tracker
from tests.storage.tools import commands, exported, finish, folder, lines_of, restored, sql, start

OPENERS = ["status", "note hello", "rebuild", "export out.jsonl", "backup out.db", "play"]


def with_room(size, location, *words):
    """A command that can make no file larger than this."""
    limit = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({size}, {size}))"
    return finish(start(location, *words, first=limit))


@pytest.mark.parametrize("notes", [1, 200])
@pytest.mark.posix
def test_a_full_disk_records_nothing(on_file, notes):
    Path("long.txt").write_text(f"note {'x' * 9000}\n" * notes)
    before = folder()
    outcome = with_room(on_file.location.stat().st_size + 4096, on_file.location, "run", "long.txt")
    assert (outcome.status, outcome.out) == (1, "")
    assert "Nothing was recorded" in outcome.err and "disk" in outcome.err
    assert folder() == before
    on_file.does("run long.txt")


@pytest.mark.parametrize(
    "words",
    [
        "played.db export new.jsonl",
        "played.db export old.jsonl --overwrite",
        "played.db backup new.db",
        "new.db restore played.db",
        "new.db init",
    ],
)
@pytest.mark.posix
def test_a_full_disk_leaves_no_part_of_a_new_file(on_file, words):
    Path("old.jsonl").write_text("last week's")
    before = folder()
    outcome = with_room(5000, *words.split())
    assert outcome.status == 1
    assert outcome.err.startswith(("Error: new.", "Error: old.jsonl"))
    assert folder() == before


@pytest.mark.posix
def test_a_full_disk_during_a_backup_loses_no_entry(on_file, monkeypatch):
    monkeypatch.delenv("TRACKER_BACKUPS")
    on_file.does("session start")
    # The disk fills once the entry is stored.
    filling = (
        "import resource, tracker.copies as copies; back_up = copies.automatic_backup;"
        "copies.automatic_backup = lambda location:"
        " resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000)) or back_up(location)"
    )
    outcome = finish(start(on_file.location, "session", "end", first=filling))
    assert outcome.status == 0 and "backup failed" in outcome.err and "disk" in outcome.err
    assert commands(on_file)[-1] == "session end" and not any(Path("backups").iterdir())


@pytest.mark.parametrize("option", [[], ["--overwrite", "--yes"]])
@pytest.mark.posix
def test_a_full_disk_during_a_catch_up_changes_nothing(on_file, evening, option):
    laptop = restored(Path("laptop.db"), evening)
    laptop.runs(f"note {'x' * 9000}\n" * 20)
    on_file.runs("note here\n" * len(option))
    # There is room for the checked copy of the source, but not for this file to grow.
    sql(on_file.location, "CREATE TABLE ballast AS SELECT zeroblob(1000000)")
    before, room = exported(on_file), on_file.location.stat().st_size
    outcome = with_room(room, on_file.location, "restore", "laptop.db", "--catch-up", *option)
    assert outcome.status == 1 and "Nothing was recorded" in outcome.err and "disk" in outcome.err
    assert exported(on_file) == before and on_file.reads("verify")


@pytest.mark.posix
def test_a_full_disk_while_a_history_is_set_aside_is_told_once(on_file, evening):
    restored(Path("laptop.db"), evening).does("note there")
    on_file.runs(f"note {'x' * 9000}\n" * 20)
    words = ["restore", "laptop.db", "--catch-up", "--overwrite", "--yes"]
    outcome = with_room(150_000, on_file.location, *words)
    assert "older-1" in outcome.err and outcome.err.count("Nothing was recorded") == 1


@pytest.mark.parametrize("snapshots", ["SELECT 1", "DROP TABLE {snapshots}"])
def test_a_read_only_campaign_can_be_read_and_copied(on_file, evening, snapshots):
    sheet = on_file.does("sheet Pete")
    sql(on_file.location, snapshots)
    on_file.location.chmod(0o444)
    before = folder()
    assert on_file.does("sheet Pete") == sheet
    for view in ("log", "why Pete sway", "replay", "cast --at 9", "audit", "verify"):
        on_file.does(view)
    assert exported(on_file) == evening.read_bytes()
    for command in ("note hello", "undo", "rebuild", "fix 7 --yes --strike"):
        assert "is read-only. Nothing was recorded." in on_file.is_refused(command)
    assert folder() == before


@pytest.mark.parametrize(("lock", "view"), [("IMMEDIATE", 0), ("EXCLUSIVE", 1)])
def test_a_locked_file_is_left_alone(on_file, monkeypatch, lock, view):
    monkeypatch.setattr("tracker.journal.sqlite.LOCK_SECONDS", 0.05)
    before = folder()
    with closing(sqlite3.connect(on_file.location, isolation_level=None)) as other:
        other.execute(f"BEGIN {lock}")
        outcome = on_file.tries("note hello")
        assert outcome.status == 1 and "is locked by another program" in outcome.err
        assert on_file.tries("status").status == view
    assert folder() == before


def test_a_reader_that_never_lets_go_stops_the_commit(on_file, monkeypatch):
    monkeypatch.setattr("tracker.journal.sqlite.LOCK_SECONDS", 0.05)
    before = folder()
    with closing(sqlite3.connect(on_file.location, isolation_level=None)) as other:
        other.execute("BEGIN")
        other.execute("SELECT count(*) FROM stored_events").fetchall()
        assert "locked by another program. Nothing was recorded." in on_file.is_refused("note hi")
    assert folder() == before


STRANGERS = {
    "text": lambda path: path.write_text("add Pete 12\n" * 100),
    "empty": lambda path: path.touch(),
    "folder": lambda path: path.mkdir(),
    "database": lambda path: sql(path, "CREATE TABLE recipes (name)"),
    "database in WAL mode": lambda path: sql(path, "PRAGMA journal_mode = WAL"),
    "another event store": lambda path: sql(
        path, "CREATE TABLE {events} (originator_id, originator_version, topic, state)"
    ),
}


@pytest.mark.parametrize("kind", STRANGERS)
def test_a_file_that_is_no_campaign_is_left_alone(kind):
    STRANGERS[kind](Path("other.db"))
    before = folder()
    for command in [*OPENERS, "verify"]:
        outcome = tracker("-c", "other.db", *command.split())
        assert outcome.status == 2 and "not a campaign" in outcome.err, command
    assert "already exists" in tracker("init", "other.db").err
    for options in ([], ["--rescue"]):
        assert tracker("-c", "new.db", "restore", *options, "other.db").status
    assert folder() == before


def test_a_newer_format_is_left_alone(played):
    newer = b'{"format":2,"world":{"name":"Elsewhere"}}'
    sql(played.location, "UPDATE {events} SET state = ? WHERE originator_version = 1", newer)
    before = folder(), sql(played.location, "SELECT * FROM {events}")
    for command in [*OPENERS, "verify"]:
        outcome = played.tries(command)
        assert outcome.status == 2 and "format 2" in outcome.err and "newer" in outcome.err, command
    assert (folder(), sql(played.location, "SELECT * FROM {events}")) == before


@pytest.mark.parametrize("typed", ["plyed.db", "plyed", "no/such/played.db", "~nobody-here/x.db"])
def test_a_mistyped_campaign_creates_nothing(on_file, typed):
    before = sorted(Path().rglob("*"))
    for command in OPENERS:
        outcome = tracker("-c", typed, *command.split())
        assert outcome.status == 2 and "There is no campaign at" in outcome.err
    assert sorted(Path().rglob("*")) == before


@pytest.mark.parametrize("name", ["a b?mode=ro#c%41.db", "Renée’s 李明.db", "x" * 240 + ".db"])
@pytest.mark.posix
def test_an_awkward_file_name_is_just_a_name(name):
    assert tracker("init", name).status == tracker("-c", name, "note", "hello").status == 0
    assert list(folder()) == [Path(name)]


@pytest.mark.posix
def test_a_changed_clock_or_time_zone_alters_no_order(referee, monkeypatch):
    for number, zone in enumerate(["EAST-14", "WEST+12"]):
        child = start(referee.location, "note", f"n{number}", env={**os.environ, "TZ": zone})
        assert finish(child).status == 0

    monkeypatch.setattr("tracker.recording.recorder.time", datetime(1999, 12, 31, 12).timestamp)
    referee.does("note n2")
    times = [line["data"]["time"] for line in lines_of(exported(referee)) if not line["slot"]][1:]
    assert times == sorted(set(times), reverse=True)
    assert commands(referee) == ["note n0", "note n1", "note n2"]
    log = referee.does("log")
    assert log.index("n0") < log.index("n1") < log.index("n2")
    assert "n2" in referee.does("undo --referee")
    referee.does("verify")


def test_an_entry_too_large_to_restore_is_not_recorded(referee, monkeypatch):
    monkeypatch.setattr("tracker.domain.limits.ENTRY_BYTES", 1000)
    assert "too much for one entry" in referee.is_refused(["note", "x" * 1000])
