"""Two copies of one campaign: catching up, parting, and being joined again."""

import os
import re
import shutil
from pathlib import Path

import pytest

from tests.corrections.play import Play, seeds
from tests.corrections.sitting import Sitting
from tests.referee import Referee
from tests.storage.tools import (
    ask,
    commands,
    exported,
    finish,
    folder,
    lines_of,
    play,
    restored,
    sql,
    start,
)
from tracker import Campaign


@pytest.fixture
def laptop(evening):
    return restored(Path("laptop.db"), evening)


def carried(ours, theirs):
    """Run the other's tail, and give the answer to writing it."""
    Path("tail.txt").unlink(missing_ok=True)
    answer = ours.does(f"restore {theirs.location} --catch-up --tail tail.txt")
    ours.does("run tail.txt")
    return answer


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
    answer = played.does("restore laptop.db --catch-up --overwrite")
    assert exported(played) == exported(laptop) and played.reads("verify")
    assert exported(Referee(re.search(r"in (\S+older-1\.db)", answer)[1])) == before


@pytest.mark.parametrize("option", ["", "--overwrite"])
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


THEIR_EVENING = '''
add Duke 14 --known-as Stranger --reminder "says ""aye"""
check --author Bea Mara negotiate
note --to Pete the key is under the mat
scorn Pete 20
auto
note the Stranger leaves
conceal 28
set Renée reminder xyzzy
scorn Mara 2
fix 31 --yes --reason "a slip" scorn Mara 3
note a mistake
undo
challenge 24 too high
'''


def test_the_three_steps_lose_nothing(played, laptop):
    played.runs("note here\nrename Mara Marian\nadd Cook")
    laptop.runs(THEIR_EVENING)
    answer = carried(played, laptop)
    assert "Not carried" not in answer and "xyzzy" not in answer

    assert "has run this copy's tail" in laptop.is_refused(
        ["restore", str(played.location), "--catch-up", "--tail", "back.txt"]
    )
    laptop.runs("rename Mara Marian\nadd Cook")
    ours, theirs = (
        {c["name"]: c | {"id": 0} for c in one.reads("cast --referee")} for one in (played, laptop)
    )
    assert ours == theirs
    log, secrets = played.does("log --all"), played.does("log --all --referee")
    assert "under the mat" not in log and "under the mat" in played.does("log --player Pete")
    assert "Stranger leaves" not in log and "Stranger leaves" in secrets and "Duke" not in log
    assert "Bea" in played.does("why 27") and "too high" in played.does("why 27")
    totals = [
        [x["data"]["roll"]["total"] for x in lines_of(exported(one)) if x["type"] == "check-rolled"]
        for one in (played, laptop)
    ]
    assert totals[0] == totals[1]

    laptop.does(["restore", str(played.location), "--catch-up", "--overwrite"])
    assert exported(laptop) == exported(played)


def test_what_cannot_be_carried_is_named(on_file, laptop):
    on_file.runs("add Cook\nadd Annette\nrename Pete Ann")
    laptop.runs("add Cook 9\nadd Ann\nfix 23 --yes add Cook 10\nnote kept")
    laptop.does(["note", "two\nlines"])
    answer = carried(on_file, laptop)
    assert "Not carried: #23, #24, #25." in answer and "otherwise here: #27." in answer
    assert "# NOT CARRIED, #23" in Path("tail.txt").read_text("utf-8")
    assert commands(on_file)[25:] == ["note kept", "note two lines"]


def test_an_undo_of_a_shared_entry_strikes_that_one(on_file):
    on_file.runs("counter Pete coin +1\ncounter Pete coin +10")
    laptop = Referee(shutil.copy(on_file.location, "laptop.db"))
    on_file.does("counter Pete coin +100")
    laptop.runs("undo --to 22\nredo\nundo")
    carried(on_file, laptop)
    on_file.runs("expect Pete coin 142")


def test_a_players_challenge_outlasts_the_undo_of_the_slip(on_file, laptop):
    on_file.does("note here")
    laptop.runs("counter Pete coin +5\nundo")
    with Campaign.open(laptop.location, "Ada") as campaign:
        campaign.challenge(3, 7, "was it 41?")
        laptop.runs("redo\ncounter Pete coin +100")
        campaign.challenge(3, 27, "too much")
    laptop.does("undo")
    assert "Not carried" not in carried(on_file, laptop)
    on_file.runs("expect Pete coin 46")
    register = on_file.does("rulings --all --format csv")
    assert "too much" in register and "was it 41?" in register


def test_a_tail_is_run_once_and_only_where_its_numbers_hold(on_file, laptop):
    on_file.does("note here")
    laptop.runs("counter Pete coin +1\nfix 23 --yes counter Pete coin +2")
    on_file.does("restore laptop.db --catch-up --tail tail.txt")
    assert "already exists" in on_file.is_refused("restore laptop.db --catch-up --tail tail.txt")
    on_file.does("note meanwhile")
    assert "Write it again" in on_file.is_refused("run tail.txt")
    carried(on_file, laptop)
    assert "already run" in on_file.is_refused("run tail.txt")
    assert "already been run" in on_file.does("restore laptop.db --catch-up --tail again.txt")
    laptop.does("counter Pete coin +10")
    carried(on_file, laptop)
    on_file.runs("expect Pete coin 53")


@pytest.mark.parametrize("seed", seeds(4))
def test_random_copies_part_and_are_joined_again(somewhere, seed):
    sitting = Sitting(Path("theirs.db"))
    game = Play(sitting, seed).steps(25)
    sitting.does("note the last that both have")
    ours = restored(somewhere(), "theirs.db")
    game.steps(6).stumble(40)
    sitting.close()
    ours.runs("note ours\n" * 3)

    assert "Not carried" not in carried(ours, sitting.shell), Path("tail.txt").read_text("utf-8")
    assert ours.reads("cast --all --referee") == sitting.shell.reads("cast --all --referee")
    assert ours.reads("audit")["clean"]
    sitting.shell.does(["restore", str(ours.location), "--catch-up", "--overwrite"])
    assert exported(sitting.shell) == exported(ours) and sitting.shell.reads("verify")
