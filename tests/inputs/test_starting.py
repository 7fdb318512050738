"""Choosing and beginning a campaign, the author, and exit statuses."""

import getpass
import re
import shlex
from pathlib import Path

import pytest

from tests.inputs.reading import names
from tests.referee import Referee, process, tracker


def test_the_option_beats_the_variable_which_beats_the_only_campaign(monkeypatch):
    tracker("init", "one")
    tracker("add", "Ann")
    tracker("init", "two")
    several = tracker("add", "Nobody")
    assert several.status == 2
    assert "one, two" in several.err
    monkeypatch.setenv("TRACKER_CAMPAIGN", "two")
    tracker("add", "Bo")
    tracker("-c", "one", "add", "Cy")
    assert names(Referee("campaigns/one.db")) == ["Ann", "Cy"]
    assert names(Referee("campaigns/two.db")) == ["Bo"]


@pytest.mark.parametrize("campaign", [[], ["-c", "typo"], ["-c", "typo.db"], ["-c", "a/b.db"]])
@pytest.mark.parametrize("command", ["status", "add Ann", "run -", "play"])
def test_a_mistyped_campaign_creates_no_file(campaign, command):
    outcome = tracker(*campaign, *command.split())
    assert outcome.status == 2
    assert "tracker init" in outcome.err
    assert not list(Path().iterdir())


@pytest.mark.parametrize("command", [["init", "demo"], ["demo"]])
def test_no_campaign_is_overwritten(command):
    tracker("init", "demo")
    before = Path("campaigns/demo.db").read_bytes()
    assert tracker(*command).status == 1
    assert Path("campaigns/demo.db").read_bytes() == before


@pytest.mark.parametrize("name", [[], [""], ["no/such/folder.db"]])
def test_init_needs_a_place(name):
    assert tracker("init", *name).status == 2
    assert not list(Path().iterdir())


@pytest.mark.parametrize("chosen", ["", "elsewhere"])
@pytest.mark.parametrize("location", ["kittiwake", "Pete's game.db"])
def test_the_step_that_init_suggests_works(monkeypatch, location, chosen):
    monkeypatch.setenv("TRACKER_CAMPAIGN", chosen)
    step = re.search("`tracker (.*?)`", tracker("init", location).out)[1]
    tracker(*shlex.split(step.replace("NAME INFLUENCE", "Ann 9")))
    assert names(Referee(location)) == ["Ann"]


def test_the_demo_replays_a_scene_and_what_it_suggests_works():
    first = tracker("demo").out
    assert tracker("demo").out == first  # It holds the count of entries, so none was added.
    scene, ideas = first.split("Try:\n")
    assert "mutiny" in scene
    assert [tracker(*shlex.split(idea)[1:]).status for idea in ideas.splitlines()] == [0] * 5


def test_the_author_is_the_option_or_the_variable_or_the_user(referee, monkeypatch):
    referee.does("--author Bea note one")
    referee.does("run - --author Cal", stdin="note two")
    referee.does("note three")
    monkeypatch.delenv("TRACKER_AUTHOR")
    referee.does("note four")
    authors = [entry["author"] for entry in referee.reads("log")]
    assert authors == ["Bea", "Cal", "Ada", getpass.getuser()]


@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("add Giant 17", 1),
        ("expect Pete sway 3", 1),
        ("scorn Nobody 3 --force because", 2),
        ("--nonsense", 2),
        ("note caf\udce9", 2),
    ],
    ids=ascii,
)
def test_a_process_fails_with_its_status_and_one_line_on_standard_error(table, command, status):
    outcome = process("-c", table.location, *command.split())
    assert (outcome.status, outcome.out) == (status, "")
    assert re.fullmatch("Error: .*\n", outcome.err)
    assert table.entry == 3


def test_a_refusal_on_the_rules_names_the_rule_and_can_be_forced(table):
    error = table.is_refused("add Giant 17")
    assert "7 to 16" in error
    assert "--force" in error
    table.does("add Giant 17 --force 'born so'")
    assert "born so" in table.does("rulings")
