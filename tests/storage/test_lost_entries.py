"""An older copy in the campaign's place, and a prompt that is closed without `quit`."""

import os
import re
import shlex
import shutil
import signal
from pathlib import Path

import pytest

from tests.referee import Referee, tracker
from tests.storage.tools import ask, commands, exported, finish, play, start
from tracker.copies import opened_store
from tracker.lost_entries import Watch

EVENING = "session start\nnote the tide turns\nsession end"


@pytest.fixture(autouse=True)
def backing_up(monkeypatch):
    monkeypatch.delenv("TRACKER_BACKUPS")


def go_back_an_evening(referee):
    """Gives the export of the campaign as it was before that."""
    referee.runs(EVENING)
    shutil.copy(referee.location, "old.db")
    referee.runs(EVENING)
    whole = exported(referee)
    shutil.copy("old.db", referee.location)
    return whole


def follow(warning):
    [line] = [line for line in warning.splitlines() if line.startswith("    tracker")]
    # Like cmd.exe, this leaves backslashes alone.
    outcome = tracker(*(word.strip('"') for word in shlex.split(line, posix=False)[1:]))
    assert outcome.status == 0, outcome.err


@pytest.mark.parametrize("folder", ["", "elsewhere"])
@pytest.mark.parametrize("command", ["session start", "play", "run -", "serve --port 0"])
def test_play_does_not_begin_on_a_campaign_that_is_behind(referee, monkeypatch, command, folder):
    monkeypatch.setenv("TRACKER_BACKUPS", folder)
    whole = go_back_an_evening(referee)
    warning = referee.is_refused(command)
    assert "3 entries behind" in warning
    follow(warning)
    assert exported(referee) == whole and referee.tries("session start").err == ""


def test_a_campaign_that_went_on_regardless_is_told_how_to_join_the_rest(referee):
    go_back_an_evening(referee)
    assert "behind" in referee.tries("note regardless").err
    outcome = referee.tries("play", stdin="")
    assert outcome.status == 0 and "parted" in outcome.err
    follow(outcome.err)
    referee.does("run tail.txt")
    assert commands(referee).count("note the tide turns") == 2
    assert referee.tries("session start").err == ""


def part_from_two_backups(referee, name):
    """Lose two evenings, then play and back up a longer one. Gives the warning after that."""
    shutil.copy(referee.location, "old.db")
    for _ in range(2):
        referee.runs(f"note {name}\nsession start\nsession end")
    shutil.copy("old.db", referee.location)
    referee.does("note regardless")
    referee.runs("note more\n" * 3 + EVENING)
    return warning_at_play(referee)


def warning_at_play(referee):
    return referee.tries("run -", stdin="").err


def test_each_parted_history_is_missed_until_it_is_joined_or_set_aside(referee):
    first = part_from_two_backups(referee, "first")
    second = part_from_two_backups(referee, "second")
    assert "ends at entry 6." in first and "ends at entry 13." in second

    follow(second)
    referee.does("run tail.txt")
    assert commands(referee).count("note second") == 2
    assert warning_at_play(referee) == first

    [backup] = Path("backups").glob("*-entry00006-*")
    backup.rename(re.search(r"rename that backup to (.*)\.$", first)[1])
    assert warning_at_play(referee) == ""


@pytest.mark.posix
@pytest.mark.parametrize(("key", "last"), [("y", 4), ("", 3)])
def test_a_referee_at_a_terminal_may_go_on(referee, key, last):
    go_back_an_evening(referee)
    keyboard, terminal = os.openpty()
    os.write(keyboard, f"{key}\n".encode())
    assert "behind" in finish(start(referee.location, "note", "so", stdin=terminal)).err
    os.close(keyboard)
    os.close(terminal)
    assert referee.entry == last


def test_neither_a_namesake_nor_a_history_that_was_let_go_is_missed(referee):
    go_back_an_evening(referee)
    referee.location.unlink()
    tracker("init", referee.location)
    assert referee.tries("session start").err == ""
    laptop = Referee(shutil.copy(referee.location, "laptop.db"))
    laptop.does("note there")
    referee.runs("note here\n" * 9 + "session end")
    referee.does("restore laptop.db --catch-up --overwrite --yes")
    assert referee.tries("session end").err == ""


@pytest.mark.parametrize("setting", ["", "none"])
@pytest.mark.parametrize(
    "replace", [shutil.copy, pytest.param(os.replace, marks=pytest.mark.posix)]
)
def test_an_open_prompt_keeps_what_its_file_loses(referee, monkeypatch, replace, setting):
    monkeypatch.setenv("TRACKER_BACKUPS", setting)
    shutil.copy(referee.location, "old.db")
    referee.does("note before the prompt")
    prompt = play(referee.location)
    for number in range(3):
        ask(prompt, f"note number {number}")
    whole = commands(referee)
    replace("old.db", referee.location)
    assert "4 entries behind" in ask(prompt, "note next")
    catching_up = prompt.stdout.readline()
    assert "not carried out" in prompt.stdout.readline()
    assert "Took 4 entries" in ask(prompt, catching_up.strip())
    assert ask(prompt, "note next").startswith("#5")
    finish(prompt)
    assert commands(referee) == [*whole, "note next"]


def test_what_is_lost_just_before_the_prompt_closes_is_kept_too(referee):
    referee.runs("note padding\n" * 5 + EVENING)
    shutil.copy(referee.location, "old.db")
    short_memory = "import tracker.lost_entries; tracker.lost_entries._EARLIER_ENTRIES = 2"
    prompt = start(referee.location, "play", first=short_memory)
    ask(prompt, "note so")
    whole = exported(referee)
    shutil.copy("old.db", referee.location)
    follow(finish(prompt).err)
    assert exported(referee) == whole


@pytest.mark.posix
@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM"])
def test_a_prompt_that_is_closed_backs_up(referee, name):
    heeding = "import signal; signal.signal(signal.SIGHUP, signal.SIG_DFL)"
    prompt = start(referee.location, "play", first=heeding)
    ask(prompt, "note so")
    prompt.stdout.close()
    prompt.send_signal(getattr(signal, name))
    prompt.wait(60)
    prompt.stdin.close()
    with prompt.stderr:
        assert prompt.stderr.read() == ""
    assert commands(Referee(*Path("backups").iterdir())) == ["note so"]


def test_a_watch_keeps_what_another_program_records_and_waits_out_a_copy(referee):
    shutil.copy(referee.location, "old.db")
    with opened_store(str(referee.location)) as store:
        watch = Watch(store, store.file)
        referee.runs("add Ann\nscorn Ann 2\nfix 2 --yes scorn Ann 3")
        whole = exported(referee)
        assert watch.look() is None
        referee.location.write_bytes(b"")
        assert watch.look() is None
        shutil.copy("old.db", referee.location)
        assert exported(Referee(watch.look().backup)) == whole
        assert watch.look() is None
