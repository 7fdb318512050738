"""Each house rule, and the answers that name a reading."""

import pytest

from tests.referee import Referee
from tests.rules.table import CALM, CAST, DEBATE, MUTINY, TRIAL, latest_events, plays
from tracker.domain.rulebook import HOUSE_RULES

THREE_WAYS = f"""{MUTINY}
platform raft Pete
set mutiny/raft sway 2
set mutiny/stay sway 2
set mutiny/home sway 4
"""
BRINK = "target 5\ntension 3\nset {}/{} sway 4\n"
WINNING_HIT = "convince Mara Crew 9\nhit bgg"

# The rule's other value, what comes before it, the play, the field, and that field both ways.
CHANGES = {
    "modifiers": (
        "stack",
        CAST,
        "court Pete Mara 9 --penalty rain --penalty mud",
        *("Pete sway", 12, 11),
    ),
    "wits": ("sway", CAST, "dispute row Mara Orrin", "row target", 3, 14),
    "sway-faces": ("blue+red", CALM, "convince Mara Crew 9\nhit 1,4,6", "mutiny/home sway", 1, 2),
    "ties": ("attacker", CALM, "taunt Mara Orrin 7\nretort Orrin 7\nauto", "mutiny tension", 0, 1),
    "first": (
        "tension",
        MUTINY + BRINK.format("mutiny", "home"),
        WINNING_HIT,
        *("mutiny state", "won", "broken"),
    ),
    "rivals": ("sum", THREE_WAYS, WINNING_HIT, "Wren stance", "follows", "undecided"),
    "focus": ("one", CAST + "scorn Pete 42", "focus Pete", "Pete trouble", 0, 2),
    "threshold": ("5", CAST, "dispute row Mara Pete\ntension 4", "row state", "broken", "open"),
    "debate-tension": (
        "conduct",
        DEBATE + "set mutiny/stay sway 4",
        f"{WINNING_HIT}\nauto",
        *("mutiny winner", "stay", "none"),
    ),
}


@pytest.mark.parametrize("key", [key for key in HOUSE_RULES if key not in ("check-dice", "phones")])
def test_the_same_dice_give_another_outcome(referee, tmp_path, key):
    value, setup, play, field, by_default, by_house_rule = CHANGES[key]
    plays(referee, setup, play, f"expect {field} {by_default}")
    other_table = Referee.begin(tmp_path / "other.db")
    plays(other_table, setup, f"rule {key} {value}", play, f"expect {field} {by_house_rule}")


@pytest.mark.parametrize("key", CHANGES)
def test_a_house_rule_leaves_earlier_entries_as_they_were(referee, key):
    value, setup, play, *_ = CHANGES[key]
    plays(referee, setup, play)
    before, at = referee.reads("log --all"), referee.entry
    plays(referee, f"rule {key} {value}")
    assert referee.reads("log --all")[:at] == before


def test_other_check_dice_change_what_a_roll_can_be_and_how_it_falls(referee):
    plays(referee, CAST, "check Pete 10 6,6,6", "impossible: check Pete 10 1,1")
    before = referee.reads("log --all")
    plays(
        referee,
        """
        rule check-dice 2d10
        expect last margin -8
        impossible: check Pete 10 6,6,6
        check Pete 10 1,1
        expect last margin 8
        check Pete 10 20
        check Pete 10
        """,
    )
    assert len(latest_events(referee)[0]["roll"]["faces"]) == 2
    assert referee.reads("log --all")[: len(before)] == before


def test_red_as_sway_changes_platform_totals_only(referee):
    plays(
        referee,
        CALM,
        """
        rule sway-faces blue+red
        set mutiny/stay sway 4
        taunt Mara Orrin 8
        hit brr
        expect mutiny/stay sway 1
        expect Orrin agony 2
        threaten Mara Orrin 8
        hit brr
        expect Orrin sway 13
        """,
    )


def test_under_tension_first_a_resumed_trial_is_won_with_its_total(referee):
    plays(referee, TRIAL, "rule first tension", BRINK.format("theft", "innocent"), WINNING_HIT)
    plays(referee, "expect theft state adjourned", "expect theft/innocent sway 5")
    plays(referee, "resume theft", "expect theft winner innocent")


def test_a_new_threshold_and_a_new_wits_leave_a_dispute_under_way_alone(referee):
    plays(referee, MUTINY, "convince Mara Crew 18", "rule threshold 9", "rule wits sway")
    plays(referee, "expect mutiny target 5", "tension 4", "expect mutiny state broken")


def test_conduct_still_owes_a_backlash(referee):
    plays(referee, DEBATE, "rule debate-tension conduct", "interference Mara", "backlash 2")
    plays(referee, "expect mutiny/stay sway 2")


@pytest.mark.parametrize("rule", ["luck on", "ties nobody", "threshold -1", "check-dice lots"])
def test_an_unknown_rule_or_value_is_bad_input(referee, rule):
    referee.is_refused(f"rule {rule}", status=2)


def test_the_rules_in_force_are_listed_with_their_entry_default_and_source(referee):
    def ties(at=""):
        row = next(row for row in referee.reads(f"rules {at}") if row["key"] == "ties")
        return row["value"], row["since"], row["default"], row["source"]

    plays(referee, "add Pete", "rule ties attacker")
    assert ties() == ("attacker", 2, "defender", "our reading")
    assert ties("--at 1") == ("defender", None, "defender", "our reading")
    plays(referee, "overturn 2")
    assert ties()[0] == "defender"


@pytest.mark.parametrize("key", ["ties", "first", "rivals", "focus"])
def test_an_answer_names_the_reading_or_house_rule_that_decided_it(referee, tmp_path, key):
    value, setup, play, *_ = CHANGES[key]
    assert f"our reading: “{key}”" in plays(referee, setup, play)
    other_table = Referee.begin(tmp_path / "other.db")
    assert f"house rule: “{key}”" in plays(other_table, setup, f"rule {key} {value}", play)


def test_an_answer_names_no_reading_where_none_mattered(referee):
    said = plays(
        referee,
        MUTINY,
        "taunt Mara Orrin 7\nretort Orrin 6\nscorn Pete 22\nfocus Pete\nset mutiny/home sway 4",
        WINNING_HIT,
        "expect mutiny state won",
    )
    assert "our reading" not in said
