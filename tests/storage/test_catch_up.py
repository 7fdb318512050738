"""Two copies of one campaign: catching up, parting, and one giving way to the other."""

import os
import re
import shutil
from pathlib import Path

import pytest

from tests.referee import Referee
from tests.storage.tools import (
    ask,
    commands,
    exported,
    finish,
    folder,
    play,
    restored,
    sql,
    start,
)
from tracker import Campaign


@pytest.fixture
def laptop(evening):
    return restored(Path("laptop.db"), evening)


@pytest.mark.parametrize("source", ["file", "export", "pipe", "server"])
def test_a_copy_takes_the_entries_that_it_lacks(played, laptop, source, in_postgres):
    laptop.runs("counter Pete coin +1\n" * 40 + "fix 7 --yes counter Pete coin 2\nundo\nnote so")
    laptop.does("export laptop.jsonl")
    name = {"file": "laptop.db", "export": "laptop.jsonl", "pipe": "-"}.get(source)
    name = name or restored(in_postgres(), "laptop.db").location
    child = start(played.location, "restore", name, "--catch-up")
    assert "Took 43 entries" in finish(child, Path("laptop.jsonl").read_text("utf-8")).out
    assert exported(played) == exported(laptop)
    assert played.reads("verify") == laptop.reads("verify")


@pytest.mark.parametrize("option", ["", "--overwrite", "--tail tail.txt"])
def test_an_older_copy_changes_nothing(on_file, laptop, option):
    on_file.does("note later")
    before = folder()
    assert "1 entry more" in on_file.does(f"restore laptop.db --catch-up {option}")
    assert folder() == before


def test_copies_that_have_parted_are_described_and_left_alone(played, laptop):
    played.does("scorn Pete 1")
    laptop.runs("note --author Bea the tide turns\nnote --author Cy --secret xyzzy")
    before = exported(played)
    outcome = played.tries("restore laptop.db --catch-up")
    assert outcome.status == 1 and "--tail" in outcome.err and exported(played) == before
    for told in ("after entry 22", "1 entry since, by Ada", "2 entries since, by Bea and Cy"):
        assert told in outcome.out
    assert "the tide turns" in outcome.out and "xyzzy" not in outcome.out


@pytest.mark.parametrize("option", ["", "--overwrite"])
def test_another_campaign_or_a_damaged_copy_is_refused(played, laptop, referee, option):
    assert "another campaign" in played.is_refused(f"restore test.db --catch-up {option}")
    laptop.runs("note one\nnote two")
    sql(laptop.location, "DELETE FROM {events} WHERE originator_version = 240000001")
    assert "source is damaged" in played.is_refused(f"restore laptop.db --catch-up {option}")


def test_a_damaged_campaign_takes_nothing(on_file, laptop):
    laptop.does("note later")
    sql(on_file.location, "DELETE FROM {events} WHERE originator_version = 80000001")
    before = folder()
    assert "Entry 8" in on_file.tries("restore laptop.db --catch-up").err
    assert folder() == before


def test_overwriting_keeps_the_history_that_gives_way(played, laptop):
    played.runs("counter Pete coin +1\n" * 40)
    laptop.does("note there")
    before = exported(played)
    answer = played.does("restore laptop.db --catch-up --overwrite --yes")
    assert exported(played) == exported(laptop) and played.reads("verify")
    assert exported(Referee(re.search(r"in (\S+older-1\.db)", answer)[1])) == before


@pytest.mark.parametrize("option", ["", "--overwrite --yes"])
def test_an_open_prompt_goes_on_from_the_new_entries(played, laptop, option):
    prompt = play(played.location)
    assert ask(prompt, "note here").startswith("#23")
    if not option:
        laptop.does(["restore", str(played.location), "--catch-up"])
    laptop.runs("counter Pete coin +1\n" * 30)
    played.does(f"restore laptop.db --catch-up {option}")
    assert "72" in ask(prompt, "counter Pete coin +1")
    finish(prompt)
    assert commands(played)[:-1] == commands(laptop) and played.reads("verify")


@pytest.mark.parametrize(
    "replace", [shutil.copy, pytest.param(os.replace, marks=pytest.mark.posix)]
)
def test_an_open_campaign_follows_its_file_when_that_is_replaced(on_file, laptop, replace):
    with Campaign.open(on_file.location, "Ada") as campaign:
        on_file.does("note here")
        assert campaign.view().entry(23).head.line == "note here"
        laptop.does("note away")
        replace(laptop.location, on_file.location)
        assert campaign.view().entry(23).head.line == "note away"
        assert campaign.undo() == 24
    assert commands(on_file)[-2:] == ["note away", "undo"]


def test_a_long_catch_up_leaves_sound_checkpoints(played, laptop):
    for script in "note one", "scorn Pete 1\nundo\n" * 12, "fix 7 --yes counter Pete coin 3":
        laptop.runs(script)
        played.does("restore laptop.db --catch-up")
        assert played.reads("verify") == laptop.reads("verify")


def test_no_history_gives_way_unless_it_was_carried_or_shown(on_file, laptop):
    on_file.does("note here")
    laptop.does("note carried")
    on_file.does("restore laptop.db --catch-up --tail tail.txt")
    on_file.does("run tail.txt")
    laptop.runs("note one more\nnote --secret xyzzy")
    before = folder()
    outcome = laptop.tries("restore played.db --catch-up --overwrite")
    assert outcome.status == 1 and folder() == before
    assert "one more" in outcome.out and "#25" in outcome.out
    assert "carried" not in outcome.out and "xyzzy" not in outcome.out
    assert "one more" in laptop.does("restore played.db --catch-up --overwrite --yes")
    assert exported(laptop) == exported(on_file)


@pytest.mark.posix
@pytest.mark.parametrize(("key", "last"), [("y", "note there"), ("n", "note here")])
def test_a_referee_at_a_terminal_is_asked_what_may_go(on_file, laptop, key, last):
    on_file.does("note here")
    laptop.does("note there")
    keyboard, terminal = os.openpty()
    os.write(keyboard, f"{key}\n".encode())
    words = ["restore", "laptop.db", "--catch-up", "--overwrite"]
    outcome = finish(start(on_file.location, *words, stdin=terminal))
    os.close(keyboard)
    os.close(terminal)
    assert "#23 Note: here" in outcome.out and commands(on_file)[-1] == last
