"""A command built in Python is refused as its typed line would be."""

import pytest

from tracker.domain import limits
from tracker.domain.dice import Effect, Roll
from tracker.domain.errors import BadInput
from tracker.domain.records import Terms
from tracker.domain.rules import check, decide
from tracker.domain.rules.argument import Argue
from tracker.domain.rules.attacks import Hit, MakeAttack, Waive
from tracker.domain.rules.characters import Add, Count, Infamy, Learn, Modify, Rename
from tracker.domain.rules.checks import Check, RollDice
from tracker.domain.rules.commitments import Bind, Choose
from tracker.domain.rules.compound import Auto
from tracker.domain.rules.defences import Defence
from tracker.domain.rules.disputes import CallTension, Open
from tracker.domain.rules.platforms import StatePlatform, Steal
from tracker.domain.rules.referee import SetCharacter, SetDispute, SetPlatform
from tracker.domain.rules.register import Note, SetRule, StartNumberedSession, StartSession
from tracker.domain.rules.scorn import Recover, Scorn, Trouble
from tracker.domain.rules.turns import GiveOrder
from tracker.domain.state import State

IMPOSSIBLE = [
    *(Scorn(1, -50), Scorn(1, 0), Scorn(1, "5"), Scorn(1, 2.0), Scorn(1, True), Scorn("Pete", 1)),
    *(Scorn(1, limits.NUMBER + 1), Scorn(10**30, 1), Scorn(1, 1, because="why"), Scorn(1, 1, to=2)),
    *(Scorn(1, 1, force=" "), Infamy(1, None), Recover([]), Recover([1], -1), Recover((1,))),
    *(Add(""), Add("a/b"), Add("12"), Add("x" * 81), Add("\ud800"), Add("A", 100), Add("A", 8.0)),
    *(Add("A", kind="dragon"), Add("A", size=-1), Add("A", languages="Norn"), Add("A", grit="no")),
    *(Add("A", skills={"fly": 9}), Add("A", skills={"command": 0}), Rename(1, "last")),
    *(Learn(1, ""), Modify(1, 2, "x"), Modify(1, True, "x"), Modify(1, 1, ""), Count(1, "Sway", 1)),
    *(Note(""), Note("x" * (limits.TEXT + 1)), Note("a\0b"), Note("x", secret="yes")),
    *(SetCharacter(1, "doubt", "two"), SetCharacter(1, "doubt", "2"), SetCharacter(1, "id", 3)),
    *(SetCharacter(1, "grit", 1), SetCharacter(1, "sway", -1), SetCharacter(1, "follows", "Pete")),
    *(SetCharacter(1, "languages", [3]), SetCharacter(1, "impression", None)),
    *(SetCharacter(1, "reminder", "x", because="y"), SetDispute(1, "winner", 1)),
    *(SetDispute(1, "target", 0), SetPlatform(1, 2, "name", 1), SetPlatform(1, 2, "sway", True)),
    *(Check(1, ""), Check(1, 0), Check(1, 9, roll=9), Check(1, 9, bonus=[""]), Argue(1, "wit")),
    *(Check(1, 9, roll=Roll("9")), Check(1, 9, roll=Roll(9, by_tool=True)), Trouble(1, answers=2)),
    *(RollDice(1, "lots"), RollDice(1, "0d6"), Hit(Effect("xyz")), Hit(Effect("b", (1,)))),
    *(Hit(Effect("b", (9,))), Hit(Effect("")), Auto([Hit()]), Defence("parry", 1), Waive()),
    *(MakeAttack("stab", 1, 2), MakeAttack("taunt", 1), MakeAttack("taunt", 1, 2, 3)),
    *(MakeAttack("deceive", 1), MakeAttack("deceive", 1, 2, 3), CallTension(limits.TENSION + 1)),
    *(Open("d", []), Open("d", [1], "duel"), Open("d", [1], "commitment"), Open("d", [1], "trial")),
    *(Open("d", [1], terms=Terms(reward="ale")), Open("d", [1], "trial", Terms(1))),
    *(Open("d", [1], "trial", Terms(1, "x", reward="ale")), Open("d", [1], threshold=-1)),
    *(StatePlatform("p", [1], ["id"]), StatePlatform("p", []), Steal(1, ["questionable"])),
    *(SetRule("luck", "on"), SetRule("ties", "nobody"), SetRule("check-dice", "3d6+1")),
    *(StartSession(""), StartSession("2026-02-29"), StartNumberedSession("2026-01-01", number=-1)),
    *(GiveOrder([]), GiveOrder([1] * (limits.WORDS + 1)), Bind("oath", []), Choose(1, "follow")),
]


@pytest.mark.parametrize("command", IMPOSSIBLE, ids=lambda command: type(command).__name__)
def test_what_no_line_could_give_is_refused_before_any_rule(command):
    with pytest.raises(BadInput):
        decide(State(), command, 1, lambda sides: 1)


@pytest.mark.parametrize(
    ("given", "tidy"),
    [
        (Add("  Old   Tom ", kind="Player"), Add("Old Tom", kind="player")),
        (RollDice(1, "D6"), RollDice(1, "1d6")),
        (SetRule("Ties", "Attacker"), SetRule("ties", "attacker")),
        (SetCharacter(1, "Status", None), SetCharacter(1, "status", None)),
        (StartSession("2024-02-29"), StartSession("2024-02-29")),
    ],
)
def test_a_command_is_tidied_as_its_line_would_be(given, tidy):
    check(given)
    assert given == tidy


def test_a_stored_command_is_not_checked_again():
    assert decide(State(), Note(""), 1, None)[0].text == ""
