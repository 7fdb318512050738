"""Odds, against a count over real play of every roll."""

from collections import Counter
from functools import cache
from itertools import product

import pytest
from pytest import approx

from tests.rules.table import CAST, DEBATE, TRIAL, opening, plays
from tracker.cli.console import Console
from tracker.language.words import read_line


@pytest.fixture
def trying(referee):
    """Plays commands for real and takes them back. Gives the events of the last, by tag."""
    console = Console(str(referee.location))
    console.place = "script"

    def play(*lines):
        with console.campaign.rehearsal():
            for line in lines:
                console.perform(read_line(line))
            entry = console.campaign.view().entry(console.campaign.last)
            return {event.tag: event for event in entry.events}

    yield play
    console.close()


@cache
def totals(count, sides):
    """The chance of each total, from every throw."""
    throws = Counter(map(sum, product(range(1, sides + 1), repeat=count)))
    return {total: ways / sides**count for total, ways in throws.items()}


def chance(dice, happens):
    return sum(p for total, p in totals(*dice).items() if happens(total))


RULES = {
    "default": ("", (3, 6)),
    "house": (
        "rule check-dice 2d8\nrule modifiers stack\nrule ties attacker\n"
        "rule sway-faces blue+red\nrule first tension",
        (2, 8),
    ),
}
under_each_set_of_rules = pytest.mark.parametrize(("rules", "dice"), RULES.values(), ids=RULES)

# One more hit ends it, and Pete's has modifiers that stack.
HEATED = f"""{CAST}
{opening("--intoxicants", "--conventional", "--radical --questionable")}
modifier Pete penalty hoarse
set mutiny/home sway 4
set mutiny/stay sway 1
tension 3
"""


@under_each_set_of_rules
@pytest.mark.parametrize(("score", "margin"), [(2, 0), (10, 0), (12, 3), (18, 0), (30, 2)])
def test_a_plain_check(referee, trying, rules, dice, score, margin):
    plays(referee, CAST, rules)
    counted = chance(
        dice, lambda roll: trying(f"check Pete {score} {roll}")["check-rolled"].margin >= margin
    )
    assert referee.reads(f"odds {score} --margin {margin}")["success"] == approx(counted)


@under_each_set_of_rules
@pytest.mark.parametrize("scorn", [12, 15, 35])
def test_an_owed_trouble_check(referee, trying, rules, dice, scorn):
    plays(referee, CAST, rules, "modifier Pete penalty curse", f"scorn Pete {scorn}")
    counted = chance(dice, lambda roll: "trouble-gained" in trying(f"trouble Pete {roll}"))
    assert referee.reads("odds trouble Pete")["marker"] == approx(counted)


@under_each_set_of_rules
def test_a_defence_against_the_waiting_attack(referee, trying, rules, dice):
    plays(referee, HEATED, rules, "convince Mara Crew 7")
    counted = chance(dice, lambda roll: "attack-stopped" in trying(f"retort Orrin {roll}"))
    assert referee.reads("odds retort Orrin")["success"] == approx(counted)


@under_each_set_of_rules
@pytest.mark.parametrize(
    ("setup", "attack", "wit", "defences"),
    [
        (HEATED, "convince Pete Crew", 2, "retort Orrin,retort Wren,retort Crew"),
        (DEBATE + "speaker Mara", "threaten Orrin Pete --bonus knife", 3, "retort Mara"),
        (
            DEBATE + "speaker Mara\nset mutiny/home sway 4",
            "taunt Orrin Mara",
            3,
            "retort Mara,insight Mara",
        ),
        (
            TRIAL + "leave Crew\nleave Pete\nclue guilty ledger\ntension 3",
            "deceive Mara guilty",
            0,
            "retort Orrin,insight Orrin",
        ),
        (CAST, "taunt Pete Wren", 2, "retort Wren,insight Wren"),
    ],
    ids=["convince", "threaten", "taunt", "deceive", "outside"],
)
def test_an_attack(referee, trying, rules, dice, setup, attack, wit, defences):
    plays(referee, setup, rules)
    odds = referee.reads(f"odds {attack}")
    hits = {
        f"{attack} {roll}": p
        for roll, p in totals(*dice).items()
        if "attack-succeeded" in trying(f"{attack} {roll}")
    }
    assert odds["hit"] == approx(sum(hits.values()))

    def despite(defence):
        return sum(
            p
            * chance(dice, lambda roll, a=a: "attack-stopped" not in trying(a, f"{defence} {roll}"))
            for a, p in hits.items()
        )

    defended = {defence: despite(defence) for defence in defences.split(",")}
    assert {f"{d['defence']} {d['who']}": d["hit"] for d in odds["defences"]} == approx(defended)
    assert odds["hit_defended"] == approx(min(defended.values()))

    spread, wins, breaks = Counter(), 0, 0
    for faces in product("123456", repeat=wit):
        events, p = trying(next(iter(hits)), f"hit {','.join(faces)}"), 1 / 6**wit
        moved, scorned = events.get("platform-sway-changed"), events.get("scorn-taken")
        spread[str(abs(moved.change) if moved else scorned.scorn if scorned else 0)] += p
        wins += p * ("dispute-won" in events)
        breaks += p * ("dispute-broken" in events or "trial-adjourned" in events)
    assert odds["sway"] == approx(dict(spread))
    assert (odds["wins"], odds["breaks"]) == approx((odds["hit"] * wins, odds["hit"] * breaks))
    assert odds["wins_defended"] == approx(odds["hit_defended"] * wins)


def test_odds_record_nothing_and_change_nothing_even_inside_a_script(referee):
    plays(referee, HEATED)
    before = referee.location.read_bytes()
    assert "wins the dispute" in referee.does("odds convince Mara Crew")
    assert referee.location.read_bytes() == before
    plays(
        referee,
        """
        defend Mara
        odds convince Mara Crew
        expect Mara guards 2
        convince Mara Crew 9
        odds hit
        odds retort Orrin
        expect Orrin guards 1
        expect mutiny state open
        hit bgg
        expect mutiny winner home
        """,
    )


def test_an_attack_that_cannot_succeed_has_no_chance(referee):
    plays(referee, CAST, "rule check-dice 10d6")
    odds = referee.reads("odds taunt Pete Wren")
    assert (odds["hit"], odds["hit_defended"], odds["wins"]) == (0, 0, 0)


def test_there_are_no_odds_on_what_the_rules_refuse_or_on_what_rolls_nothing(referee):
    plays(
        referee,
        HEATED,
        """
        refused: odds taunt Mara Pete
        refused: odds trouble Pete
        refused: odds hit
        impossible: odds round
        impossible: odds taunt Mara Nobody
        """,
    )


def test_there_are_no_odds_on_effect_dice_that_are_given(referee):
    referee.runs("add Al\nadd Bo\nthreaten Al Bo 3")
    assert "`odds hit` alone" in referee.is_refused("odds hit b", status=2)
