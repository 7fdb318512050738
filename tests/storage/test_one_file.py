"""A campaign is one file, and no file is written over unasked."""

import errno
import os
import shutil
from pathlib import Path
from unittest import mock

import pytest

from tests.referee import Referee
from tests.storage.tools import ask, commands, exported, finish, folder, play
from tracker import Campaign
from tracker.commands import Note
from tracker.domain.errors import Refusal
from tracker.journal.files import new_file

WRITERS = ["export", "backup", "replay --html"]


def test_a_plain_copy_made_with_the_prompt_open_is_complete(referee):
    prompt = play(referee.location)
    for number in range(1, 16):
        assert ask(prompt, f"note line {number}").startswith(f"#{number}")
        assert os.listdir() == ["test.db"]  # noqa: PTH208
        copy = Path(shutil.copy(referee.location, "copy.db"))
        assert Referee(copy).reads("verify")["entries"] == number
        copy.unlink()
    finish(prompt)


@pytest.mark.parametrize(
    "put_back", [shutil.copy, pytest.param(os.replace, marks=pytest.mark.posix)]
)
def test_a_file_synced_under_an_open_prompt_stays_sound(referee, put_back):
    elsewhere = Referee(shutil.copy(referee.location, "laptop.db"))
    elsewhere.does("note written there")
    prompt = play(referee.location)
    ask(prompt, "note written here")
    put_back("laptop.db", referee.location)
    assert "has parted from a backup" in ask(prompt, "note not carried out")
    ask(prompt, "note and then")
    finish(prompt)
    assert commands(referee) == ["note written there", "note and then"]


def test_a_file_copied_over_during_a_transaction_that_writes_nothing_is_followed(referee):
    elsewhere = Referee(shutil.copy(referee.location, "laptop.db"))
    elsewhere.does("note there")
    referee.does("note here")
    with Campaign.open(referee.location, "Ada") as campaign:
        with campaign.together():
            shutil.copyfile("laptop.db", referee.location)
        campaign.record(Note("and then"))
    assert commands(referee) == ["note there", "note and then"]


def test_a_backup_is_the_same_campaign_and_owns_up_to_its_secrets(played, evening):
    assert "secrets" in played.does("backup copy.db")
    assert "secrets" in played.does("export copy.jsonl")
    assert exported(Referee("copy.db")) == evening.read_bytes()


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.posix
def test_nothing_is_overwritten_unasked(on_file, writer):
    Path("mine.out").write_text("years of notes")
    Path("mine.out").chmod(0o600)
    Path("folder").mkdir()
    Path("dangling").symlink_to("nowhere")
    Path("alias").symlink_to(on_file.location)
    before = folder()
    assert "--overwrite" in on_file.is_refused(f"{writer} mine.out")
    for target in ("folder", "dangling"):
        assert "is not a file" in on_file.is_refused(f"{writer} {target} --overwrite")
    for target in ("played.db", "alias"):
        assert "the campaign itself" in on_file.is_refused(f"{writer} {target} --overwrite")
    assert "no such folder" in on_file.is_refused(f"{writer} no/where.out", status=2)
    assert folder() == before

    on_file.does(f"{writer} mine.out --overwrite")
    assert Path("mine.out").stat().st_size > 1000
    assert Path("mine.out").stat().st_mode & 0o777 == 0o600


@pytest.mark.skipif(os.name != "nt", reason="only Windows keeps an open file from being replaced")
@pytest.mark.parametrize("writer", WRITERS)
def test_a_file_that_is_open_elsewhere_is_waited_for_and_then_named(on_file, writer):
    Path("mine.out").write_text("open in Excel")
    with Path("mine.out").open() as held:
        assert "Close it in the other program" in on_file.is_refused(
            f"{writer} mine.out --overwrite"
        )
        with mock.patch("tracker.journal.files.sleep", lambda seconds: held.close()):
            on_file.does(f"{writer} mine.out --overwrite")
    assert Path("mine.out").stat().st_size > 1000


@pytest.mark.parametrize("options", ["", "--overwrite"])
def test_a_backup_keeps_clear_of_a_crashed_campaigns_journal(on_file, options):
    Path("old.db-journal").write_text("unfinished")
    if options:
        Path("old.db").write_text("crashed")
    before = folder()
    assert "old.db-journal" in on_file.is_refused(f"backup old.db {options}")
    assert folder() == before


@pytest.mark.parametrize("links", [True, False])
def test_a_file_that_appears_meanwhile_is_kept(monkeypatch, links):
    def no_links(source, target):
        raise OSError(errno.EPERM, "Operation not permitted")

    if not links:
        monkeypatch.setattr(os, "link", no_links)
    with new_file(Path("first")) as draft:
        draft.write_text("ours")
    with pytest.raises(Refusal, match="already exists"), new_file(Path("second")) as draft:
        draft.write_text("ours")
        Path("second").write_text("theirs")
    assert folder() == {Path("first"): b"ours", Path("second"): b"theirs"}
