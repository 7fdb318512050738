"""The earlier rulings that are shown as one rules, forces or is refused."""

import re
from itertools import combinations
from pathlib import Path

import pytest

from tests.referee import Referee
from tracker import REFEREE, Campaign, TrackerError
from tracker.commands import Ruling, Trouble
from tracker.presentation.reports.closeness import Closeness

SHOVE = "ruling a shove is a command check"
SHOVING = "ruling Shoving takes no roll"
ROW = """
add Ann 13 --as player
add Bob 12 --as player
add "Judge Voss" 13
add Kim 11
add Crew 8 --size 8
dispute row Ann Bob Voss Kim Crew
platform home Ann
platform stay Voss
"""


def cited(answer):
    return [int(number) for number in re.findall(r"(?:Earlier,|forced before, in) #(\d+)", answer)]


@pytest.fixture(params=["in the open chapter", "in stored chapters"])
def table(request, referee, monkeypatch):
    if request.param == "in stored chapters":
        monkeypatch.setattr("tracker.journal.fold.CHAPTER", 2)
    return referee


def test_a_ruling_shows_the_close_one_and_how_to_overturn_it(table):
    assert not cited(table.does(SHOVE))
    assert table.does("ruling a bribe is a command check").count("\n") == 1
    answer = table.does(SHOVING)
    assert "Earlier, #1: a shove is a command check" in answer
    table.does(answer.split("`")[1])
    assert cited(table.does("ruling shoved men fall")) == [3]


def test_the_closest_three_are_shown_and_of_equals_the_latest(table):
    table.runs("ruling a shove on a ladder is fatal\n" + f"{SHOVE}\n" * 3)
    assert cited(table.does("ruling shoving someone off a ladder")) == [1, 4, 3]


@pytest.mark.parametrize(
    ("then", "stands"),
    [
        ("undo", False),
        ("undo\nredo", True),
        ("fix 1 --yes --strike", False),
        ("fix 1 --yes ruling a bribe is a gift", False),
        ("fix 1 --yes ruling shoves are free", True),
        ("fix 1 --yes ruling a bribe is a gift\nundo", True),
        ("overturn 1", False),
        ("overturn 1\nuphold 1", True),
        ("challenge 1 why so?", True),
        ("conceal 1", False),
    ],
)
def test_only_a_ruling_that_stands_is_shown(table, then, stands):
    table.runs(f"{SHOVE}\n{then}")
    assert cited(table.does(SHOVING)) == [1] * stands


def test_a_name_makes_no_rulings_close(referee):
    referee.runs("add Pete\nadd Guard\nruling Pete may climb\nruling a guard never sleeps")
    assert not cited(referee.does(["ruling", "Pete's horse is lame"]))
    assert cited(referee.does("ruling no guard takes a bribe")) == [4]


def test_secrets_change_nothing_that_the_table_is_shown(tmp_path):
    answers = []
    for secret in "shoving off a ladder kills", "the duke did it":
        referee = Referee.begin(tmp_path / f"{len(answers)}.db")
        referee.runs(f"{SHOVE}\nadd Spy --secret")
        referee.runs(f"ruling --secret {secret}\n" * 3 + "ruling a ladder holds two")
        answers.append(referee.does("ruling Ladder or not, shoving takes no roll"))
        assert not cited(referee.does(f"ruling --secret {secret}"))
    assert answers[0] == answers[1]
    assert cited(answers[0]) == [6, 1]
    assert "#8: (secret) " in referee.does("ruling --referee a duke outranks a judge")


def test_a_refusal_cites_the_entry_that_forced_it_whoever_that_named(table):
    table.runs(ROW)
    assert not cited(table.is_refused("convince Kim Crew 18 --for home"))
    assert not cited(table.does("convince Kim Crew 18 --for home --force 'she has the floor'"))
    table.runs("rename Kim Kimberly\nclose\ndispute brawl Ann Bob Voss Crew")
    table.runs("platform aye Ann\nplatform nay Crew")
    assert "in #9: “she has the floor”" in table.is_refused("convince Voss Bob 18 --for aye")
    assert not cited(table.is_refused("convince Ann Crew 18"))
    assert cited(table.does("convince Voss Bob 18 --for aye --force age")) == [9]
    table.runs("overturn last\noverturn 9")
    assert not cited(table.is_refused("convince Bob Voss 18 --for aye"))


def test_a_forced_secret_is_cited_only_to_the_referee(table):
    table.runs('add Ann\nadd Spy --secret\ntrouble Spy 3 --force "he is rattled"')
    assert not cited(table.is_refused("trouble Ann 3"))
    assert cited(table.is_refused("trouble Ann 3 --referee")) == [3]


def test_a_refusal_that_was_forced_for_a_mask_is_cited_without_the_name(table):
    table.runs("add Ann\nadd Alaric 12 --known-as Hood\ntrouble Hood 3 --force rattled")
    error = table.is_refused("trouble Ann 3")
    assert "A related rule was forced before, in #3" in error and "Alaric" not in error


def test_the_prompt_shows_precedents_and_a_script_does_not(referee):
    assert not cited(referee.runs(f"{SHOVE}\n{SHOVING}"))
    assert cited(referee.does("play", stdin=f"{SHOVING}\n")) == [2, 1]


def test_precedents_from_python(referee):
    referee.runs(f"add Ann\n{SHOVE}\nruling --secret shoves kill\ntrouble Ann 3 --force rattled")
    with Campaign.open(referee.location, "Ada") as campaign:
        new = campaign.record(Ruling("Shoving takes no roll"))
        assert [entry.number for entry in campaign.precedents(new)] == [2]
        assert [entry.number for entry in campaign.precedents(new, REFEREE)] == [3, 2]
        assert campaign.precedents(2) == campaign.precedents(3) == campaign.precedents(1) == []
        with pytest.raises(TrackerError, match="forced before, in #4"):
            campaign.record(Trouble(1))


def test_most_rulings_on_one_question_are_close_and_few_others():
    text = Path(__file__).with_name("rulings.txt").read_text(encoding="utf-8")
    questions = enumerate(text.split("\n\n")[1:])
    rulings = [(question, line) for question, lines in questions for line in lines.splitlines()]
    close = {True: [], False: []}
    for (question, old), (other, new) in combinations(rulings, 2):
        close[question == other].append(bool(Closeness(new, ["Pete", "Mara"]).shared(old)))
    assert sum(close[True]) >= 0.9 * len(close[True])
    assert sum(close[False]) <= 0.005 * len(close[False])
