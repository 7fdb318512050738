"""An open note is listed until it is completed."""

from pathlib import Path

import pytest

from tracker import Campaign
from tracker.presentation.html.seat import present

CAST = """
session start --date 2026-10-02
add Ann 13 --as player
add Bob 12 --as player
add "Judge Corvin" 12
"""


@pytest.fixture
def table(referee):
    referee.runs(f"{CAST}note --open Ann owes Corvin a horse")
    return referee


def still_open(referee, audience=""):
    return [row["entry"] for row in referee.reads(f"status --all {audience}")["open"]]


def test_it_is_listed_everywhere_until_it_is_completed(table):
    table.runs("session start --date 2026-10-09")
    listed = [{"entry": 5, "text": "Ann owes Corvin a horse"}]
    for view in "status", "sheet Ann", "sheet Corvin":
        assert table.reads(view)["open"] == listed
        assert "a horse" in table.does(view)
    assert table.reads("sheet Bob")["open"] == []
    assert table.reads("recap")["still_open"] == ["Ann owes Corvin a horse."]
    with Campaign.open(table.location) as campaign:
        assert ("Still open", "Ann owes Corvin a horse") in present(campaign.view(audience="Bob"))[
            "facts"
        ]
    table.does("wiki w")
    for page in "index", "characters/Judge Corvin":
        assert "Still open" in Path(f"w/{page}.md").read_text(encoding="utf-8")

    assert "a horse" in table.does('complete 5 --reason "a grey mare"')
    assert table.reads("status")["open"] == table.reads("sheet Ann")["open"] == []
    recap = table.reads("recap")
    assert recap["story"] == ["Completed: “Ann owes Corvin a horse” — a grey mare."]
    assert recap["still_open"] == []
    assert table.reads("recap 1")["still_open"] == ["Ann owes Corvin a horse."]
    assert "a grey mare" in table.does("history Corvin")


@pytest.mark.parametrize(
    ("script", "for_the_table", "for_the_referee"),
    [
        ("undo", [], []),
        ("undo\nredo", [5], [5]),
        ("complete 5\nundo", [5], [5]),
        ("complete 5\nfix 6 --yes --strike", [5], [5]),
        ("complete 5\nfix 5 --yes note --open a mule", [], []),
        ("fix 5 --yes note a mule", [], []),
        ("fix 5 --yes note --open --secret a mule", [], [5]),
        ("fix 4 --yes --insert note --open a mule", [6, 5], [6, 5]),
        ("conceal 5", [], [5]),
        ("conceal 5\nreveal 5", [5], [5]),
        ("note --open --secret a plot", [5], [5, 6]),
        ("note --open --secret a plot\nreveal 6", [5, 6], [5, 6]),
        ("note --open --secret a plot\ncomplete 6\nreveal 6", [5], [5]),
        ("note --open --secret a plot\ncomplete 5\ncomplete 6", [], []),
        ("note a plot\nnote --open --on 6 who?\nconceal 6", [5], [5, 7]),
    ],
)
def test_the_list_follows_corrections(table, script, for_the_table, for_the_referee):
    table.runs(script)
    assert still_open(table) == for_the_table
    assert still_open(table, "--referee") == for_the_referee
    assert len(table.reads("recap")["still_open"]) == len(for_the_table)
    table.does("verify")


def test_a_player_has_the_open_notes_that_they_were_told(table):
    table.runs("note --open --to Bob Corvin has your ring")
    assert still_open(table, "--player Bob") == [5, 6]
    assert still_open(table, "--player Ann") == [5]
    assert len(table.reads("sheet Corvin --player Bob")["open"]) == 2
    assert len(table.reads("sheet Corvin")["open"]) == 1


def test_the_completion_of_a_secret_is_secret(table):
    table.runs("note --open --secret a plot\ncomplete 6 --reason foiled")
    assert "foiled" not in table.does("log") + table.does("recap")
    assert "foiled" in table.does("log --referee")


def test_a_sheet_goes_by_the_wording_that_stands(table):
    table.runs("fix 5 --yes note --open Bob owes a horse")
    assert table.reads("sheet Ann")["open"] == []
    assert table.reads("sheet Bob")["open"] == [{"entry": 5, "text": "Bob owes a horse"}]


def test_a_long_list_shows_the_latest_and_counts_the_rest(table):
    table.runs("\n".join(f"note --open Ann, errand {n}\nnote --open --secret x" for n in range(30)))
    status = table.reads("status")
    assert status["open"][-1]["text"] == "Ann, errand 29"
    assert len(status["open"]) + status["more"]["open"] == len(still_open(table)) == 31
    assert "open (and 21 more)" in table.does("status")
    assert "26 earlier" in table.does("sheet Ann")
    assert "26 earlier notes" in table.does("recap")


@pytest.mark.parametrize("entries", ["4", "5 4", "last 1"])
def test_only_an_open_note_is_completed(table, entries):
    assert "is not an open note" in table.is_refused(f"complete {entries}")
