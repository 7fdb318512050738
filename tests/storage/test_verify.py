"""`verify` finds what was tampered with, and a rescue saves the rest."""

import random
import re
from pathlib import Path

import pytest

from tests.referee import Referee, tracker
from tests.storage.tools import (
    SPAN,
    assert_true_to,
    commands,
    exported,
    lines_of,
    resealed,
    restored,
    sql,
)

EVENTS = "SELECT originator_version, state FROM {events} ORDER BY 1"
ENTRY_9 = f"originator_version / {SPAN} = 9"
MOVE = "UPDATE {events} SET originator_version = originator_version + %d WHERE %s"


def fault(referee, *options):
    outcome = referee.tries(["verify", *options])
    assert (outcome.status, outcome.out) == (1, "")
    return outcome.err


def test_a_changed_byte_in_any_event_is_caught(played):
    chance = random.Random(6)
    change = "UPDATE {events} SET state = ? WHERE originator_version = ?"
    events = sql(played.location, EVENTS)
    for version, data in events if isinstance(played.location, Path) else events[::8]:
        changed = bytearray(data)
        changed[chance.randrange(len(data))] ^= 1 << chance.randrange(8)
        sql(played.location, change, bytes(changed), version)
        assert f"Entry {version // SPAN} " in fault(played)
        sql(played.location, change, data, version)
    played.does("verify")


def test_every_byte_of_a_head_is_under_its_seal(referee):
    referee.does("note hi")
    data = dict(sql(referee.location, EVENTS))[SPAN]
    for at in range(len(data)):
        changed = data[:at] + bytes([data[at] ^ 32]) + data[at + 1 :]
        change = "UPDATE {events} SET state = ? WHERE originator_version = ?"
        sql(referee.location, change, changed, SPAN)
        assert "Entry 1 " in fault(referee)


TAMPERING = {
    "removed": [f"DELETE FROM {{events}} WHERE {ENTRY_9}"],
    "beheaded": [f"DELETE FROM {{events}} WHERE originator_version = {9 * SPAN}"],
    "an event removed": [f"DELETE FROM {{events}} WHERE originator_version = {9 * SPAN + 1}"],
    "an event moved": [MOVE % (50, f"originator_version = {9 * SPAN + 1}")],
    "retyped": [f"UPDATE {{events}} SET topic = 'entries-undone' WHERE {ENTRY_9}"],
    "emptied": [f"UPDATE {{events}} SET state = NULL WHERE {ENTRY_9}"],
    "untyped": [f"UPDATE {{events}} SET topic = NULL WHERE {ENTRY_9}"],
    "swapped with the next": [
        MOVE % (90 * SPAN, ENTRY_9),
        MOVE % (-SPAN, f"originator_version / {SPAN} = 10"),
        MOVE % (-89 * SPAN, f"originator_version / {SPAN} = 99"),
    ],
}


@pytest.mark.parametrize("how", TAMPERING)
def test_the_first_spoilt_entry_is_named_and_the_others_are_rescued(played, evening, how):
    for statement in TAMPERING[how]:
        sql(played.location, statement)
    assert "Entry 9 " in fault(played)
    assert "Entry 9 " in played.tries("export out.jsonl").err
    assert "Entry 9 " in tracker("-c", "out.db", "restore", played.location).err
    assert not list(Path().glob("out.*"))

    backup = played.tries("backup copy.db")
    assert backup.status == 0 and "Warning" in backup.err and "Entry 9 " in backup.err
    for name, source in ("out.db", played.location), ("again.db", "copy.db"):
        rescue = tracker("-c", name, "restore", "--rescue", source)
        assert "Lost: #9" in rescue.out
        assert_true_to(evening.read_bytes(), Referee(name), rescue.out)
        assert commands(Referee(name))[21] == "session end"


def test_an_entry_put_in_another_stream_is_missed(played):
    sql(played.location, f"UPDATE {{events}} SET originator_id = 'x' WHERE {ENTRY_9}")
    assert "Entry 9 " in fault(played)


def test_an_event_slipped_into_an_entry_is_caught(played):
    add = "INSERT INTO {events} VALUES ('log', ?, 'entries-undone', ?)"
    sql(played.location, add, 9 * SPAN + 500, b'{"entries":[3]}')
    assert "Entry 9 " in fault(played)


@pytest.mark.parametrize(
    "spoiling",
    [
        "UPDATE {snapshots} SET state = '[]' WHERE originator_id = 'character:3'",
        "DELETE FROM {snapshots} WHERE originator_id = 'mentions:3'",
        "INSERT INTO {snapshots} VALUES ('character:99', 5, '', '[]')",
        "INSERT INTO {snapshots} VALUES ('character:3', 500, '', '[]')",
    ],
)
def test_a_wrong_snapshot_is_caught_and_rebuilt(played, spoiling):
    sheet = played.does("sheet Pete")
    sql(played.location, spoiling)
    assert "tracker rebuild" in fault(played)
    played.does("rebuild")
    played.does("verify")
    assert played.does("sheet Pete") == sheet


def test_a_kept_seal_outlasts_more_play_and_shows_a_cut_tail(played):
    last, seal = played.entry, played.reads("verify")["seal"]
    played.runs("note later\nundo --to 5")
    assert played.reads(f"verify --seal {seal[:16].upper()}")["sealed_at"] == last
    assert "is not a seal" in played.is_refused(f"verify --seal {seal[:8]}", status=2)

    sql(played.location, "DELETE FROM {events} WHERE originator_version >= ?", last * SPAN)
    played.does("rebuild")
    played.does("verify")
    assert "No entry carries that seal" in fault(played, "--seal", seal)


def test_the_seal_told_at_a_sessions_end_shows_a_full_rewrite(on_file):
    on_file.does("session start")
    seal = re.search("[0-9a-f]{16,}", on_file.does("session end"))[0]
    on_file.does(f"verify --seal {seal}")
    Path("forged.jsonl").write_bytes(resealed(exported(on_file).replace(b"back", b"hack")))
    forged = restored("forged.db", "forged.jsonl")
    forged.does("verify")
    assert "No entry carries that seal" in fault(forged, "--seal", seal)


def test_a_tail_cut_behind_a_snapshot_shows_without_a_seal(played):
    sql(played.location, "DELETE FROM {events} WHERE originator_version >= ?", 5 * SPAN)
    assert "Entry 5 was removed" in fault(played)
    assert "Entry 5 is missing" in played.tries("backup copy.db").err
    assert "Lost: #5 to" in tracker("-c", "new.db", "restore", "--rescue", played.location).out


def test_a_view_of_a_missing_entry_does_not_show_the_one_before(played):
    sql(played.location, f"DELETE FROM {{events}} WHERE originator_version / {SPAN} = 3")
    assert "Entry 3 is missing" in played.tries("cast --at 3").err


def test_snapshots_past_the_journals_end_are_not_believed(played):
    seen = played.reads("cast --at 12")
    sql(played.location, "DELETE FROM {events} WHERE originator_version >= ?", 13 * SPAN)
    assert played.reads("cast") == seen
    played.runs("counter Mara coin +1\n" * 30 + "expect Mara coin 30")
    played.does("verify")


@pytest.mark.parametrize("view", ["status", "note hello", "rebuild"])
def test_an_entry_missing_since_the_last_snapshot_is_not_passed_over(referee, view):
    referee.runs("add Pete 12\nscorn Pete 1\nscorn Pete 2")
    sql(referee.location, f"DELETE FROM {{events}} WHERE originator_version / {SPAN} = 2")
    outcome = referee.tries(view)
    assert outcome.status == 1 and "Entry 2 is missing" in outcome.err


def test_each_session_end_checks_the_evening_and_moves_through_the_rest(played, monkeypatch):
    def evening():
        played.does("session start")
        return played.does("session end")

    assert "damaged" not in evening()
    altered = "UPDATE {events} SET state = ? WHERE originator_version = ?"
    rows = dict(sql(played.location, EVENTS))
    sql(
        played.location,
        altered,
        bytes(rows[9 * SPAN]).replace(b'"time":"2', b'"time":"1'),
        9 * SPAN,
    )
    assert "The campaign is damaged. Entry 9 " in evening()
    assert "The campaign is damaged. Entry 9 " in played.runs("session start\nsession end")
    monkeypatch.setattr("tracker.journal.verify.SLICE", 20)
    warned = ["Entry 9 " in evening() for _ in range(8)]
    assert any(warned) and not all(warned)


def rescued_from(damaged):
    """The export's lines of what a rescue saves from these bytes, and its message."""
    Path("damaged.db").write_bytes(damaged)
    Path("saved.db").unlink(missing_ok=True)
    outcome = tracker("-c", "saved.db", "restore", "--rescue", "damaged.db")
    assert Path("damaged.db").read_bytes() == damaged
    assert Path("saved.db").exists() == (outcome.status == 0)
    return [] if outcome.status else lines_of(exported(Referee("saved.db"))), outcome.out


@pytest.mark.parametrize("filler", [b"", b"\0", b"\xff"])
def test_a_file_that_lost_its_end_is_rescued_up_to_there(referee, filler):
    referee.runs("".join(f"note number {number}\n" for number in range(300)))
    whole, truth = referee.location.read_bytes(), exported(referee)
    kept = len(whole) * 2 // 3
    saved, told = rescued_from(whole[:kept] + filler * (len(whole) - kept))
    assert 100 < sum(line["type"] == "note-taken" for line in saved) < 300 and "Lost: " in told
    assert_true_to(truth, Referee("saved.db"), told)
    assert "Warning" in Referee("damaged.db").tries("backup copy.db").err
    assert Path("copy.db").read_bytes() == Path("damaged.db").read_bytes()
    for command in ("verify", "status", "note hello"):
        outcome = Referee("damaged.db").tries(command)
        assert outcome.status == 1 and "--rescue" in outcome.err


def test_random_damage_to_a_file_is_caught_or_harmless(on_file):
    whole, chance = on_file.location.read_bytes(), random.Random(7)
    export, log = exported(on_file), on_file.does("log --all")
    truth = lines_of(export)
    for _ in range(60):
        damaged = bytearray(whole)
        # The start of a page says where its rows are.
        at = chance.randrange(0, len(whole), 4096) + chance.randrange(chance.choice([40, 4096]))
        damaged[at] = chance.randrange(256)
        saved, told = rescued_from(bytes(damaged))
        assert saved in ([], truth) or "Lost: " in told
        if saved:
            assert_true_to(export, Referee("saved.db"), told)
        if Referee("damaged.db").tries("verify").status == 0:
            assert saved == truth
            assert Referee("damaged.db").does("log --all") == log
