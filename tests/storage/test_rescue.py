"""Damage costs only what is damaged, and never gives a secret away."""

import shutil
from pathlib import Path

import pytest

from tests.referee import Referee, tracker
from tests.storage.tools import SPAN, assert_true_to, commands, exported, restored, sql
from tracker import REFEREE, Campaign
from tracker.domain.events.losses import findings
from tracker.domain.rules.disclosures import AddUnseen

OVERWRITE = "UPDATE {events} SET state = 'garbage' WHERE "
DAMAGE = {
    "gone": f"DELETE FROM {{events}} WHERE originator_version / {SPAN} = ?",
    "overwritten": f"{OVERWRITE} originator_version / {SPAN} = ?",
    "head": f"{OVERWRITE} originator_version = {SPAN} * CAST(? AS bigint)",
    "event": f"{OVERWRITE} originator_version = {SPAN} * CAST(? AS bigint) + 1",
}


def rescue(referee, number, how="event", *older):
    """The campaign rescued from a copy with that damage, and what the rescue said."""
    shutil.copy(referee.location, "damaged.db")
    sql(Path("damaged.db"), DAMAGE[how], number)
    Path("saved.db").unlink(missing_ok=True)
    outcome = tracker("-c", "saved.db", "restore", "--rescue", "damaged.db", *older)
    assert outcome.status == 0, outcome.err
    saved = Referee("saved.db")
    saved.does("verify")
    saved.does("audit")
    return saved, outcome.out


def found_in(referee):
    with Campaign.open(referee.location) as campaign:
        view = campaign.view(audience=REFEREE)
        return findings(event for entry in view.recorded(1, view.last) for event in entry.events)


def test_a_damaged_note_costs_only_the_note(on_file):
    saved, told = rescue(on_file, 8)
    assert "Rescued 21 entries" in told and "Lost: #8." in told and "conceal" not in told
    was = commands(on_file)
    assert commands(saved) == [*was[:7], "(lost)", *was[8:], "restore --rescue"]
    for view in ("cast", "disputes", "sheet Pete"):
        assert saved.does(view) == on_file.does(view)
    assert "lost to damage" in saved.does("why 8")
    saved.does("undo --to 5")
    assert found_in(saved) == [(8, "lost")]


@pytest.mark.parametrize("how", ["gone", "event"])
def test_any_one_entry_can_be_lost(on_file, evening, how):
    for number in range(on_file.entry + (how != "gone")):
        saved, told = rescue(on_file, number, how)
        assert f"Lost: #{number}." in told
        assert_true_to(evening.read_bytes(), saved, told)
        for view in ("log --all", "log --all --referee", "sessions", "stats", f"why {number or 1}"):
            saved.does(view)
        saved.does("replay --html page.html --overwrite")
        saved.does("note play goes on")


def test_what_a_loss_strikes_comes_back_when_it_is_entered_again(referee):
    referee.runs("add Pete 12\nadd Mara 9\nscorn Pete 3\nscorn Mara 1\nfix 3 --yes scorn Pete 2")
    referee.runs("scorn Pete 1")
    saved, told = rescue(referee, 1)
    assert "Struck for want of them: #3, #6." in told
    assert "Struck" in saved.does("why 6 --referee")
    saved.does("fix 1 --yes add Pete 12")
    assert saved.does("cast") == referee.does("cast")
    saved.does("audit")


def test_later_entries_are_decided_again(referee):
    referee.runs("add Pete 12\nscorn Pete 3\nscorn Pete 4\nscorn Pete 1\nundo\nredo\nundo")
    saved, _ = rescue(referee, 2)
    saved.runs("expect Pete sway 8")
    assert (3, "changed") in found_in(saved)


def test_an_entry_never_moves_to_another_dispute(referee):
    referee.runs(
        "add Pete 12\nadd Mara 9\ndispute a Pete Mara\ndispute b Pete Mara\nplatform x Pete"
    )
    saved, _ = rescue(referee, 4)
    assert found_in(saved) == [(4, "lost"), (5, "struck")]
    assert " x" not in saved.does("history a")


SECRETS = {
    "a conceal": ("note the duke did it\nconceal 2", 3),
    "a concealed reason": ('scorn Pete 1 --reason "the duke did it"\nconceal 2', 3),
    "that of a fix": ("scorn Pete 1\nfix 2 --yes --reason duke scorn Pete 2\nconceal 2", 4),
    "an undone reveal": ("note --secret the duke did it\nreveal 2\nundo", 4),
    "a fix into a secret": ("note the duke did it\nfix 2 --yes note --secret the duke fled", 3),
    "a remark": ("note --secret a plot\nruling --on 2 the duke did it", 2),
    "a remark concealed later": ("note a plot\nruling --on 2 the duke did it\nconceal 2", 2),
    "a reason": ('note --secret a plot\nfix 2 --yes --strike --reason "the duke is dead"', 2),
    "a secret character": ("scorn Duke 2\ncheck Duke command 9", 2, AddUnseen("Duke", 13)),
    "a masked one": (
        "dispute d Pete Duke\nplatform x Duke",
        2,
        AddUnseen("Duke", 13, known_as="Grey"),
    ),
    "a concealed one": ("add Duke 13\nscorn Duke 1\nconceal Duke", 4),
    "one masked late": ("add Duke 13\ndispute d Pete Duke\nconceal Duke --known-as Grey", 4),
}


@pytest.mark.parametrize("how", DAMAGE)
@pytest.mark.parametrize("secret", SECRETS)
def test_no_loss_publishes_a_secret(referee, secret, how):
    script, number, *entrances = SECRETS[secret]
    referee.does("add Pete 12 --as player")
    with Campaign.open(referee.location, "Ada") as campaign:
        for entrance in entrances:
            campaign.record(entrance)
    referee.runs(f"{script}\nnote so it goes")
    saved, told = rescue(referee, number, how)
    views = ["log --all", "log --all --format json", "cast", "rulings", "status", "audit"]
    views += [f"why {entry}" for entry in range(1, saved.entry + 1)]
    for text in (told, *map(saved.does, views)):
        assert "duke" not in text.lower(), text
    assert "so it goes" in saved.does("log")


def test_a_precaution_is_as_narrow_as_the_remains_allow_and_one_undo_lifts_it(referee):
    referee.runs("add Mara 9\nnote the lamp\nnote the duke\nconceal 3\nnote the end")
    saved, _ = rescue(referee, 4, "event")
    assert "lamp" in saved.does("log") and "Mara" in saved.does("cast")
    saved, told = rescue(referee, 4, "gone")
    assert "lamp" not in saved.does("log") and "lamp" in saved.does("log --referee")
    assert "`undo` lifts" in told
    saved.does("undo")
    assert "lamp" in saved.does("log") and "Mara" in saved.does("cast")


@pytest.mark.parametrize("how", DAMAGE)
@pytest.mark.parametrize("copying", ["backup", "export"])
def test_an_older_copy_makes_the_campaign_whole(on_file, copying, how):
    on_file.does(f"{copying} older")
    on_file.runs("note since then\nscorn Pete 1")
    for number in (0, 9, 22):
        saved, told = rescue(on_file, number, how, "older")
        assert f"older copy: #{number}." in told and "Nothing is lost" in told
        assert exported(saved) == exported(on_file)
    assert "Lost: #23." in rescue(on_file, 23, how, "older")[1]


def test_another_history_is_not_taken_for_an_older_copy(on_file, evening):
    restored("fork.db", evening).does("note there")
    on_file.does("note here")
    outcome = tracker("-c", "new.db", "restore", "--rescue", on_file.location, "fork.db")
    assert outcome.status == 1 and "another history from entry 23" in outcome.err
    assert tracker("-c", "new.db", "restore", on_file.location, "fork.db").status == 2
    assert not Path("new.db").exists()


def test_a_damaged_seal_alone_costs_nothing(evening):
    export = evening.read_bytes()
    at = export.index(b'"seal":"', export.index(b'{"entry":9,')) + 20
    Path("given.jsonl").write_bytes(export[:at] + b"z" + export[at + 1 :])
    assert exported(restored("new.db", "given.jsonl", "--rescue")) == export


def test_entries_beyond_a_ruined_page_are_rescued(referee):
    referee.runs("".join(f"note number {number}.\n" for number in range(1, 301)))
    data = bytearray(referee.location.read_bytes())
    page = data.index(b'{"text":"number 100."}') // 4096 * 4096
    data[page : page + 4096] = bytes(4096)
    Path("damaged.db").write_bytes(data)
    saved = restored("saved.db", "damaged.db", "--rescue")
    lost = [number for number, fate in found_in(saved) if fate == "lost"]
    assert 100 in lost and len(lost) < 20 and commands(saved)[299] == "note number 300."


def test_a_rescue_can_fill_a_server(on_file, in_postgres):
    sql(on_file.location, DAMAGE["gone"], 3)
    saved = restored(in_postgres(), on_file.location, "--rescue")
    saved.does("verify")
    assert (3, "lost") in found_in(saved)


def test_a_damaged_backup_does_not_wipe_out_the_last_sound_one(played, evening):
    played.does("backup nightly.db")
    sql(played.location, DAMAGE["event"], 8)
    assert "nightly.older-1.db" in played.does("backup nightly.db --overwrite")
    saved = restored("saved.db", "nightly.db", "nightly.older-1.db", "--rescue")
    assert exported(saved) == evening.read_bytes()


def test_the_log_says_why_a_rescue_concealed_an_entry(referee):
    referee.runs("add Pete 12 --as player\nnote the duke did it\nconceal 2\nnote so it goes")
    saved, _ = rescue(referee, 3, next(iter(DAMAGE)))
    told = saved.reads("log --referee")[-1]["what"]
    assert told.startswith("The rescue makes 1 entry secret, in case a lost entry did.")
