"""kill -9 at random moments. Whenever it falls, what was answered is there, and whole."""

import os
import random
import shutil
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.referee import Referee
from tests.storage.tools import ask, commands, exported, finish, play, restored, sql, start


@pytest.fixture
def tmp_path():
    """A folder on disk: in memory, a commit would be over before a kill could fall in it."""
    with TemporaryDirectory() as folder:
        yield Path(folder)


def test_every_answered_entry_outlives_a_kill(somewhere):
    referee, chance = Referee.begin(somewhere()), random.Random(1)
    kept = []
    for life in range(6):
        lines = [f"note life {life} line {number}" for number in range(200)]
        prompt = play(referee.location)
        answers = [ask(prompt, "\n".join(lines))]
        answers += [prompt.stdout.readline() for _ in range(chance.randrange(20))]
        time.sleep(chance.uniform(0, 0.01))
        prompt.kill()
        answers += prompt.stdout.readlines()
        finish(prompt)

        referee.does("verify")
        stored = commands(referee)
        # The entry in hand may be stored and not yet answered.
        assert stored in (kept + lines[: len(answers)], kept + lines[: len(answers) + 1])
        kept = stored


def writing(location, *words):
    """A process that has begun to write to the file, unless it has already ended."""
    child = start(location, *words)
    while child.poll() is None and not Path(f"{location}-journal").exists():
        time.sleep(0.0002)
    return child


@pytest.mark.parametrize(
    "command", ["run --quiet long.txt", "fix 2 --yes counter Pete coin 7", "rebuild"]
)
def test_a_killed_command_is_recorded_whole_or_not_at_all(referee, command):
    # So much that the commit itself takes a while.
    Path("long.txt").write_text(f"note {'x' * 9000}\n" * 150)
    referee.runs("add Pete 12\n" + "counter Pete coin +1\n" * 300)
    before, chance = commands(referee), random.Random(2)

    shutil.copy(referee.location, "whole.db")
    child, began = writing("whole.db", *command.split()), time.monotonic()
    assert finish(child).status == 0
    seconds, after = time.monotonic() - began, commands(Referee("whole.db"))

    for life in range(5):
        copy = Referee(shutil.copy(referee.location, f"life{life}.db"))
        child = writing(copy.location, *command.split())
        time.sleep(seconds * (life + chance.random()) / 5)
        child.kill()
        answered = finish(child).out
        copy.does("verify")
        assert commands(copy) in ([after] if answered else [before, after])
        copy.does("note play goes on")


def test_a_killed_restore_leaves_no_campaign(somewhere, evening):
    location = somewhere()
    child = start(location, "restore", "-")
    # A pipe holds less than these blank lines, so the entries before them have been read.
    child.stdin.write(evening.read_text("utf-8") + (" " * 999 + "\n") * 500)
    child.stdin.flush()
    child.kill()
    finish(child)
    assert "There is no campaign" in Referee(location).tries("status").err
    assert exported(restored(location, evening)) == evening.read_bytes()


def drafting(location, *words):
    """A process that has begun to write a backup, unless it has already ended."""
    child = start(location, *words)
    while child.poll() is None and not any(Path("backups").glob(".tracker-*")):
        time.sleep(0.0002)
    return child


def test_a_killed_backup_loses_no_entry_and_leaves_no_bad_copy(referee, monkeypatch):
    monkeypatch.delenv("TRACKER_BACKUPS")
    referee.runs(f"note {'x' * 9000}\n" * 300)
    chance = random.Random(3)
    for _ in range(5):
        referee.does("session start")
        child = drafting(referee.location, "session", "end")
        time.sleep(chance.uniform(0, 0.03))
        child.kill()
        finish(child)
        assert commands(referee)[-1] == "session end"
        for backup in Path("backups").glob("*.db"):
            Referee(backup).does("verify")
        for draft in Path("backups").glob(".tracker-*"):
            os.utime(draft, (0, 0))
        referee.does("play")
        assert not any(Path("backups").glob(".tracker-*"))


@pytest.mark.parametrize("option", [[], ["--overwrite", "--yes"]])
def test_a_killed_catch_up_takes_all_or_nothing(somewhere, evening, option):
    laptop, chance = restored("laptop.db", evening), random.Random(4)
    laptop.runs(f"note {'x' * 9000}\n" * 150)
    after = exported(laptop)
    for _ in range(4):
        ours = restored(somewhere(), evening)
        ours.runs("note here\n" * len(option))
        before = exported(ours)
        child = start(ours.location, "restore", "laptop.db", "--catch-up", *option)
        while child.poll() is None and not is_being_written(ours.location):
            time.sleep(0.0002)
        time.sleep(chance.uniform(0, 0.04))
        child.kill()
        finish(child)
        ours.does("verify")
        assert exported(ours) in (before, after)
        if option and exported(ours) == after:
            assert before in [exported(Referee(path)) for path in Path("backups").glob("*.db")]
        ours.does(["restore", "laptop.db", "--catch-up", *option])
        assert exported(ours) == after


def is_being_written(location):
    if isinstance(location, Path):
        return Path(f"{location}-journal").exists()
    return sql(location, "SELECT 1 FROM pg_locks WHERE mode = 'ExclusiveLock' AND relation > 0")
