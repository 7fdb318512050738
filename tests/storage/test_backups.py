"""Backups that make themselves, and copies that never replace another history."""

import os
import shutil
from datetime import datetime, timedelta
from pathlib import Path
from unittest import mock

import pytest

from tests.referee import Referee, tracker
from tests.storage.tools import commands, exported, restored, sql
from tracker.copies import automatic_backup

EVENING = "session start\nnote the tide turns\nsession end"


@pytest.fixture(autouse=True)
def backing_up(monkeypatch):
    monkeypatch.delenv("TRACKER_BACKUPS")


def backups(folder="backups"):
    return sorted(Path(folder).glob("*.db"))


def spoil(path, entry):
    sql(path, "UPDATE {events} SET topic = 'x' WHERE originator_version = ?", entry * 10**7 + 1)


def test_a_session_or_a_whole_script_leaves_one_backup(referee):
    referee.does("session start")
    assert "Backed up in backups." in referee.does("session end")
    [first] = backups()
    assert exported(Referee(first)) == exported(referee)
    referee.runs(f"{EVENING}\n" * 3 + "note afterwards")
    assert len(backups()) == 2 and commands(Referee(backups()[1]))[-1] == "note afterwards"


def test_leaving_the_prompt_makes_one_only_if_anything_is_new(referee):
    for typed, count in (("quit", 0), ("note so", 1), ("status", 1), (EVENING, 2)):
        referee.does("play", stdin=typed)
        assert len(backups()) == count


def test_a_sandbox_a_dry_run_the_demo_and_a_server_get_none(referee, in_postgres):
    referee.does("note so")
    referee.does("play --sandbox", stdin=f"{EVENING}\nquit\n\n")
    referee.does("run - --dry-run", stdin=EVENING)
    assert tracker("demo").status == 0
    assert "Backed up" not in Referee.begin(in_postgres()).does("play", stdin=EVENING)
    assert not list(Path().rglob("backups"))


def test_the_folder_can_be_chosen_and_shared_or_turned_off(referee, monkeypatch):
    monkeypatch.setenv("TRACKER_BACKUPS", "none")
    referee.runs(EVENING)
    assert os.listdir() == ["test.db"]  # noqa: PTH208
    monkeypatch.setenv("TRACKER_BACKUPS", "stick/club")
    Path("stick/club").mkdir(parents=True)
    Path("other").mkdir()
    tracker("--author", "Bea", "init", "other/test.db")
    Referee("other/test.db").runs(EVENING)
    [theirs] = backups("stick/club")
    for _ in range(7):
        referee.runs(EVENING)
    assert theirs.exists() and len(backups("stick/club")) == 6


@pytest.mark.posix
@pytest.mark.parametrize(
    ("file", "beside", "modes"), [(0o600, 0o755, 0o700), (0o644, 0o700, 0o700)]
)
def test_they_are_as_private_as_the_campaign(referee, file, beside, modes):
    referee.location.chmod(file)
    Path().chmod(beside)
    referee.runs(EVENING)
    assert Path("backups").stat().st_mode & 0o777 == modes
    assert not backups()[0].stat().st_mode & 0o777 & ~file


def test_they_thin_out_with_age_and_leave_other_files_alone(referee):
    referee.runs(EVENING)
    [played_on] = backups()
    Referee(played_on).does("note recorded in the backup itself")
    own = [played_on, Path("backups/test-2020-01-01-000000-entry1-01234567.db")]
    own += [Path("backups/test.db"), Path("backups/notes.txt")]
    for path in own[1:]:
        path.write_text("mine")
    day = datetime(2031, 1, 1)
    with mock.patch("tracker.journal.backups.datetime") as clock:
        for fortnight in range(80):
            clock.now.return_value = day + timedelta(weeks=2 * fortnight)
            referee.runs(EVENING)
    assert all(path.exists() for path in own)
    months = [path.name[5:12] for path in backups() if path not in own]
    assert len(months) <= 20 and months.count("2033-12") == 2 and months.count("2033-03") == 1
    assert [month for month in months if month < "2033"] == ["2031-12", "2032-12"]


@pytest.mark.parametrize("spot_check_finds_it", [True, False])
def test_a_damaged_campaign_pushes_out_no_sound_backup(referee, monkeypatch, spot_check_finds_it):
    referee.runs("note padding\n" * 40 + EVENING)
    before = backups()
    sql(referee.location, "UPDATE {events} SET state = x'7b7d' WHERE originator_version = 20000001")
    if not spot_check_finds_it:
        monkeypatch.setattr("tracker.campaign.Campaign.spot_check", lambda _: None)
    for _ in range(7):
        outcome = referee.tries("run - --again", stdin=EVENING)
        told = " ".join((outcome.out + outcome.err).split())
        assert outcome.status == 0 and "Entry 2" in told and before[0].name in told
    assert list(Path("backups").iterdir()) == before


def test_a_backup_that_has_been_damaged_is_made_again(referee):
    referee.runs(EVENING)
    spoil(backups()[0], 2)
    referee.does("play", stdin="quit")
    assert exported(Referee(backups()[-1])) == exported(referee)


def test_a_backup_that_fails_is_said_so_and_loses_no_entry(referee):
    Path("backups").write_text("in the way")
    outcome = referee.tries("run -", stdin=EVENING)
    assert outcome.status == 0 and "backup failed" in outcome.err and referee.entry == 3


def test_a_rescue_finds_the_latest_sound_backup_of_its_own_history(referee):
    referee.runs(EVENING)
    before = Path(shutil.copy(referee.location, "before.db"))
    for _ in range(2):
        referee.runs(EVENING)
    before.replace(referee.location)
    referee.does("note another history")
    whole = exported(referee)
    spoil(referee.location, 2)
    told = tracker("-c", "new.db", "restore", "--rescue", "test.db").out
    assert backups()[0].name in told and "Nothing is lost" in told
    assert exported(Referee("new.db")) == whole


@pytest.mark.parametrize("left", ["nothing", "an empty mount point", "a file in the way"])
def test_without_its_disk_a_backup_goes_beside_the_campaign(referee, monkeypatch, left):
    monkeypatch.setenv("TRACKER_BACKUPS", "stick/club")
    if left != "nothing":
        Path("stick").mkdir()
    if left == "a file in the way":
        Path("stick/club").touch()
    outcome = referee.tries("run -", stdin=EVENING)
    assert "Warning" in outcome.err and "club" in outcome.err and not Path("stick/club").is_dir()
    assert exported(Referee(*backups())) == exported(referee)
    Path("stick/club").unlink(missing_ok=True)
    Path("stick/club").mkdir(parents=True)
    assert "stick" in referee.does("play", stdin="quit")


def test_writers_do_not_wait_while_a_backup_is_checked_and_synced(referee, monkeypatch):
    def record(*arguments):
        referee.does("note meanwhile")

    referee.does("note so")
    monkeypatch.setattr("tracker.journal.sqlite.LOCK_SECONDS", 0)
    monkeypatch.setattr("tracker.journal.store.Store.check_seals", record)
    monkeypatch.setattr("os.fsync", record)
    assert automatic_backup(str(referee.location))
    assert commands(referee).count("note meanwhile") >= 2


@pytest.mark.parametrize("ruin", [Path.unlink, lambda path: path.write_bytes(b"")])
def test_a_rescue_takes_no_backup_of_another_campaign_by_the_same_name(monkeypatch, ruin):
    monkeypatch.setenv("TRACKER_BACKUPS", "shared")
    for club in "ours", "theirs", "unsaved":
        Path(club).mkdir()
        tracker("--author", club, "init", f"{club}/c.db")
    Referee("ours/c.db").runs(EVENING)
    whole = exported(Referee("ours/c.db"))
    Referee("theirs/c.db").runs(f"{EVENING}\n{EVENING}")
    ruin(Path("ours/c.db"))
    ruin(Path("unsaved/c.db"))
    assert "entry00003" in tracker("-c", "ours/c.db", "status").err
    assert exported(restored("a.db", "ours/c.db", "--rescue")) == whole
    asked = tracker("-c", "b.db", "restore", "--rescue", "unsaved/c.db")
    assert asked.status == 1 and all(path.name in asked.err for path in backups("shared"))


RUINS = {
    "deleted": Path.unlink,
    "emptied": lambda path: path.write_bytes(b""),
    "overwritten": lambda path: path.write_bytes(b"junk" * 5000),
    "cut": lambda path: path.write_bytes(path.read_bytes()[:5000]),
}


@pytest.mark.parametrize("ruin", RUINS)
def test_a_missing_or_ruined_campaign_points_to_its_latest_backup(ruin):
    club = Referee.begin("club")
    club.runs(EVENING)
    club.runs(EVENING)
    latest = backups("campaigns/backups")[1]
    RUINS[ruin](Path("campaigns/club.db"))
    for words in (["status"], ["-c", "club", "verify"], ["-c", "club", "note", "so"]):
        assert str(latest) in tracker(*words).err
    told = tracker("-c", "new", "restore", "--rescue", "campaigns/club.db").out
    assert "Nothing is lost" not in told and commands(Referee("new"))[:6] == commands(
        Referee(latest)
    )


@pytest.mark.parametrize(("verb", "name"), [("backup", "club.db"), ("export", "club.jsonl")])
def test_overwriting_keeps_a_history_that_the_source_lacks(played, evening, verb, name):
    Path("campaigns").mkdir()
    target = Path("campaigns", name)
    laptop = restored("laptop.db", evening)
    laptop.does([verb, target])
    played.does("note here")
    assert "kept as" not in played.does([verb, target, "--overwrite"])
    laptop.does("note there")
    older = target.with_stem("club.older-1")
    assert f"kept as {older}" in laptop.does([verb, target, "--overwrite"])
    assert exported(restored("back.db", older)) == exported(played)
    assert "several" not in tracker("status").err


@pytest.mark.parametrize("writer", ["cast --format csv --output", "replay --html"])
def test_no_view_is_written_over_a_history(on_file, writer):
    for verb, name in (("backup", "one"), ("export", "two")):
        on_file.does([verb, name])
        assert "a campaign or an export" in on_file.is_refused(f"{writer} {name} --overwrite")
