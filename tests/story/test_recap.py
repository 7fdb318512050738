"""The story of an evening."""

import re

import pytest

from tests.referee import PROJECT


def in_order(text, *parts):
    return re.search(".*".join(map(re.escape, parts)), text, re.DOTALL)


def test_a_trial_is_told_with_its_charge_and_turning_points(sample):
    assert in_order(
        sample.does("recap 3"),
        *("Pete is charged with stealing six barrels", "Ines and Mara stand for innocent"),
        *("clue is entered for guilty: ledger", "adjourns", "Still open", "theft is adjourned"),
    )
    assert in_order(
        sample.does("recap 4"),
        *("stealing six barrels", "Ines holds the ledger", "exposed as a fraud", "tally sticks"),
        *("Ines convinces Magistrate", "Pete is found innocent", "the verdict: Ines"),
    )


def test_courtships_troubles_and_rulings_are_told_in_their_place(sample):
    parts = "on the quay", "is flustered", "Ruling: A die", "Mara courts Sigrid", "a real bed"
    assert in_order(sample.does("recap 2"), *parts)


@pytest.mark.parametrize("form", ["markdown", "json", "csv", "table"])
def test_an_earlier_recap_does_not_lift_a_mask(sample, form):
    recap = sample.does(f"recap 4 --format {form}")
    assert "Grey Pilot" in recap
    assert "Tobias" not in recap
    assert "0 of 0" not in recap


def test_an_unmasking_is_told_where_it_happens(sample):
    before, after = sample.does("recap 5").split("Grey Pilot is unmasked: it is Tobias Vane")
    assert in_order(before, "in this order", "Ines sees through Grey Pilot's lie")
    assert "Tobias" not in before
    assert "Mara and Pete swear to restitution" in after


def test_secrets_are_marked_for_those_who_see_them(sample):
    assert "Under the nets" not in sample.does("recap 5") + sample.does("recap 5 --player Mara")
    assert "(secret) Under the nets" in sample.does("recap 5 --player Pete")
    assert "(secret) Players knew Tobias Vane as Grey Pilot" in sample.does("recap 4 --referee")


def test_what_is_owed_and_challenged_is_still_open(referee):
    referee.runs("session start\nadd Al 8\nscorn Al 9\nchallenge 3 too much")
    assert referee.reads("recap")["still_open"] == [
        "Al owes a trouble check.",
        "A challenge awaits a ruling, on “Al takes 9 scorn, and has no sway left”.",
    ]


@pytest.mark.parametrize("word", ["word. ", "x", "*_", "😀", "a\n", "https://x.org/a_b_ "])
def test_parts_fit_a_chat_and_lose_nothing(referee, word):
    note = word * (4000 // len(word))
    referee.does(["session", "start", "T" * 1990])
    for _ in range(2):
        referee.does(["note", "--", note])
    parts = referee.does("recap").split("\n---\n\n")
    assert parts == referee.reads("recap")["parts"]
    assert max(len(part.encode("utf-16-le")) // 2 for part in parts) < 2000
    assert parts[-1].startswith(f"# Session 1, part {len(parts)} of {len(parts)}\n")
    bodies = "".join(re.sub(r"(?m)^(#|Seal).*", "", part) for part in parts)
    assert bodies.replace("\\", "").count(word.strip()[0]) == 2 * note.count(word.strip()[0])


def test_it_pastes_into_a_chat(referee):
    referee.runs("session start\nnote see https://x.org/a_b_c as 3 < 5 @everyone")
    recap = referee.does("recap")
    assert "https://x.org/a_b_c> as 3 < 5" in recap
    assert "@everyone" not in recap
    assert re.search(r"\nSeal: [0-9a-f]{16}\n\Z", recap)


@pytest.mark.parametrize("script", sorted(PROJECT.glob("tests/scenarios/*")), ids=lambda p: p.stem)
def test_every_scenario_can_be_told(referee, script):
    text = script.read_text(encoding="utf-8")
    referee.runs(
        text if "session start" in text else f"session start\n{re.sub(r'expect.*', '', text)}"
    )
    recap = referee.does("recap 1")
    assert referee.reads("recap 1")["story"]
    assert "rolled" not in recap.partition("Corrections")[0].partition("Reason")[0]
    assert referee.does("wiki notes")
