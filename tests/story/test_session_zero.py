"""The evening before the first is a session like any other."""

from pathlib import Path

import pytest

ZERO = """
note prologue
session start --number 0 --date 2026-10-01 Making characters
add Ann 13 --as player
scorn Ann 2 --reason backstory
"""


@pytest.fixture
def table(referee):
    referee.runs(ZERO)
    return referee


def test_it_is_open_until_it_ends(table):
    assert table.reads("status")["session"]["session"] == 0
    assert "--number 0" in table.reads("log")[1]["command"]
    assert "Session 0 ends" in table.does("session end")
    assert table.reads("status")["session"] is None


def test_every_view_finds_it_among_later_ones(table):
    table.runs("session end\nnote meanwhile\nsession start --date 2026-10-08\nscorn Ann 1")
    assert [row["session"] for row in table.reads("sessions")] == [0, 1]
    for view in "log --session 0", "replay 0", "why Ann sway --session 0", "recap 0":
        told = table.does(f"{view} --format json")
        assert "backstory" in told and "takes 1 scorn" not in told, view
    assert table.reads("sheet Ann --at session:0")["sway"] == 11
    assert table.reads("recap 1")["story"] == ["meanwhile"]
    table.does("wiki w")
    assert sorted(page.stem for page in Path("w/sessions").iterdir()) == [
        "Prologue",
        "Session 00 Making characters",
        "Session 00 and after",
        "Session 01",
    ]
    table.does("audit")


def test_it_comes_only_before_the_first(table):
    assert "The last session was number 0" in table.is_refused("session start --number 0")
