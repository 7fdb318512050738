import json
from contextlib import closing

import pytest
from msgspec import Raw
from msgspec.structs import replace

from tests.corrections.scenes import MUTINY, PETE
from tracker.domain.dice import Roll
from tracker.domain.events import subjects
from tracker.domain.events.entries import EntryRecorded
from tracker.domain.rules import decide
from tracker.domain.rules.attacks import MakeAttack
from tracker.domain.rules.checks import Check
from tracker.domain.rules.scorn import Scorn
from tracker.domain.tables import encode
from tracker.journal.journal import Journal
from tracker.journal.location import open_store
from tracker.recording.recorder import now


def forge(referee, command, doctor=lambda events: events, claimed=None):
    """Append a properly sealed entry, as a doctored copy of the tracker could."""
    with closing(open_store(str(referee.location))) as store:
        journal = Journal(store)
        with journal.writing():
            number = journal.state.entry + 1
            events = doctor(decide(journal.state.fork(), command, number, None, number))
            stored = claimed or Raw(encode(command))
            head = EntryRecorded(number, now(), "Bo", "forged", stored, subjects(events))
            journal.append(head, events)
    referee.does("verify")


def findings(referee, kind, status=0):
    outcome = referee.tries("audit --format json")
    assert outcome.status == status, outcome.err
    return json.loads(outcome.out)[kind]


def numbers(rows):
    return [row["entry"] for row in rows]


@pytest.mark.parametrize(
    ("command", "doctor"),
    [
        (Scorn(1, 5), lambda events: [replace(events[0], sway=12)]),
        (Scorn(1, 13), lambda events: events[:1]),
        (Check(1, "command", roll=Roll(17)), lambda events: [replace(events[0], success=True)]),
        (Check(1, "command", roll=Roll(17)), lambda events: [replace(events[0], roll=Roll(4))]),
    ],
    ids=["wrong sum", "missing consequence", "wrong outcome", "other dice"],
)
def test_audit_reports_the_entry_that_the_rules_would_not_produce_and_no_other(
    referee, command, doctor
):
    referee.does("add Pete 12")
    forge(referee, command, doctor)
    referee.runs("scorn Pete 2\nap Pete 1")
    assert [(row["entry"], row["by"]) for row in findings(referee, "differing", 1)] == [(2, "Bo")]
    referee.does("audit --at 1")
    referee.runs("fix 2 --yes --strike\naudit")


def test_audit_reports_an_entry_that_the_rules_refuse(referee):
    referee.runs(MUTINY + "convince Mara Crew 9")
    forge(referee, MakeAttack("convince", 2, 3, roll=Roll(5)))
    [row] = findings(referee, "differing", 1)
    assert row["entry"] == 8 and "still waiting" in row["what"]


def test_audit_names_an_entry_whose_command_cannot_be_read(referee):
    referee.does("add Pete 12")
    forge(referee, Scorn(1, 1), claimed=Raw(b'{"verb":"smite"}'))
    assert "Entry 2" in referee.is_refused("audit")


def test_audit_lists_what_rests_on_the_referees_word_without_failing(referee):
    referee.runs(PETE + 'add Titan 20 --force "a god"\nset Pete sway 3\nchallenge 3 a nine')
    referee.runs("challenge 2 too much\nuphold 2")
    listed = [numbers(findings(referee, kind)) for kind in ("forced", "hand_set", "challenged")]
    assert listed == [[5], [6], [7]]
    assert findings(referee, "differing") == []


@pytest.mark.parametrize(
    ("script", "rerolled"),
    [
        ("check Pete command\nundo\ncheck Pete command", [3]),
        ("check Pete command\nundo\ncheck Pete command 3", [3]),
        ("check Pete command\nundo\ncheck Pete command\nundo\ncheck Pete command", [3, 5]),
        ("scorn Pete 15\nauto\nundo\ntrouble Pete", [4]),
        ("check Pete command\nnote a\nundo\n" + "note b\n" * 30 + "undo --to 2\ncheck Pete 9", [3]),
        ("check Pete command 9\nundo\ncheck Pete command", []),
        ("check Pete command\nundo\nredo\ncheck Pete command", []),
        ("check Pete command\nundo\ncheck Mara command", [3]),
        ("check Pete command\nundo\n" + "note b\n" * 30 + "check Pete command", [3]),
        ("check Pete command\nfix 3 --yes --strike\ncheck Pete command", [3]),
        ("check Pete command\nfix 3 --yes 3", [3]),
        ("check Pete command\nfix 3 --yes note x\nfix 3 --yes check Pete command 9", [3]),
        ("fix 2 --yes --insert check Pete command\nundo\ncheck Pete command", [3]),
        ("check Pete command\nfix 1 --yes --strike", [3]),
        ("check Pete command\nfix 3 --yes check Pete negotiate\nfix 1 --yes add Pete 16", []),
        ("check Pete command\nfix 3 --yes 3\nundo", []),
    ],
)
def test_audit_lists_tool_rolls_that_were_thrown_away_or_replaced(referee, script, rerolled):
    referee.runs(f"add Pete 12\nadd Mara\n{script}")
    assert numbers(findings(referee, "rerolled")) == rerolled


def changed(referee, proposal):
    before = referee.entry
    rows = referee.reads(f"audit --if {proposal}")["changed"]
    assert referee.entry == before
    return rows


def test_a_proposed_rule_is_judged_on_each_entry_as_things_really_stood(referee):
    stacked = "--bonus wine --bonus song"
    referee.runs(f"add Pete 12\nscorn Pete 12\ntrouble Pete 15 {stacked}\nap Pete 4")
    referee.runs(f"check Pete influence 3 {stacked}\ncheck Pete influence 16 {stacked}")
    rows = changed(referee, "modifiers=stack")
    assert numbers(rows) == [3, 6]
    assert all("Success" in row["what"].partition("INSTEAD")[2] for row in rows)
    assert changed(referee, "modifiers=cancel") == []


def test_a_proposed_rule_lists_only_entries_whose_outcome_it_changes(referee):
    referee.runs(MUTINY + "note a pause\nconvince Mara Crew 9\nrule wits wit\noverturn 9")
    [row] = changed(referee, "wits=sway")
    assert row["entry"] == 8
    assert "fixed at 13" in row["what"].partition("INSTEAD")[2]


@pytest.mark.parametrize("proposal", ["modifiers", "modifiers=maybe", "luck=good"])
def test_a_proposal_that_is_no_house_rule_is_refused(referee, proposal):
    referee.is_refused(f"audit --if {proposal}", 2)
