"""Checks, modifiers and dice."""

import pytest

from tests.rules.table import (
    CALM,
    CAST,
    MUTINY,
    latest_events,
    plays,
    win,
)


@pytest.mark.parametrize(
    ("score", "roll", "margin", "success"),
    [(10, 10, 0, "yes"), (10, 11, -1, "no"), (2, 3, -1, "no"), (18, 18, 0, "yes")],
)
def test_a_check_succeeds_at_or_under_its_target_and_never_by_itself(
    referee, score, roll, margin, success
):
    plays(
        referee,
        CAST,
        f"""
        check Pete {score} {roll}
        expect last target {score}
        expect last margin {margin}
        expect last success {success}
        """,
    )


@pytest.mark.parametrize(
    ("bonuses", "penalties", "target"),
    [(1, 0, 12), (3, 0, 12), (0, 1, 8), (0, 3, 8), (2, 2, 10), (3, 1, 12), (1, 2, 8)],
)
def test_modifiers_do_not_stack_but_each_is_recorded(referee, bonuses, penalties, target):
    reasons = {f"good{n}": "--bonus" for n in range(bonuses)}
    reasons |= {f"bad{n}": "--penalty" for n in range(penalties)}
    options = " ".join(f"{option} {reason}" for reason, option in reasons.items())
    plays(referee, CAST, f"check Pete 10 9 {options}", f"expect last target {target}")
    assert [m["reason"] for m in latest_events(referee)[0]["modifiers"]] == list(reasons)


@pytest.mark.parametrize(
    ("setup", "check", "target"),
    [
        ("", "check Pete negotiate", 9),
        ("", "court Pete Mara", 12),
        ("", "impress Pete Crew", 12),
        ("scorn Pete 12", "trouble Pete", 12),
        ("", "convince Pete Crew", 9),
        ("", "taunt Pete Orrin", 7),
        ("", "threaten Pete Orrin", 7),
        ("", "deceive Pete stay", 7),
        ("taunt Orrin Pete 8", "retort Pete", 9),
        ("taunt Orrin Pete 8", "insight Pete", 12),
        (win(3), "resolve Wren", 8),
        ("dispute row Pete Mara --argument\nplatform a Pete\nplatform b Mara", "argue Pete", 9),
    ],
)
def test_every_check_has_its_score_and_takes_a_bonus(referee, setup, check, target):
    plays(referee, MUTINY, setup, f"{check} 2,3,4 --bonus luck")
    plays(referee, f"expect last target {target + 2}", f"expect last margin {target + 2 - 9}")


@pytest.mark.parametrize("roll", ["2", "19", "1,2", "1,2,3,4", "0,3,3", "7,1,1", "nine"])
def test_an_impossible_roll_is_bad_input_even_when_forced(referee, roll):
    plays(referee, CAST, f"impossible: check Pete 10 {roll} --force because")


@pytest.mark.parametrize(
    ("dice", "doubt", "scorn", "agony"),
    [("1,2,3", 3, 0, 0), ("4,5,6", 0, 2, 1), ("bgr", 1, 1, 1), ("RRR", 0, 0, 3)],
)
def test_effect_dice_are_doubt_scorn_and_agony(referee, dice, doubt, scorn, agony):
    plays(
        referee,
        CAST,
        f"""
        taunt Mara Pete 8
        hit {dice}
        expect Pete doubt {doubt}
        expect Pete sway {12 - scorn}
        expect Pete agony {agony}
        """,
    )


def test_a_hit_takes_one_effect_die_for_each_point_of_wit(referee):
    plays(
        referee,
        CALM,
        """
        convince Pete Crew 9
        impossible: hit b
        impossible: hit bbb --force because
        impossible: hit 4,7
        hit bb
        deceive Pete stay 7
        impossible: hit bb
        hit
        """,
    )


def test_doubt_and_agony_add_up_on_the_target_of_any_hit_and_do_nothing_else(referee):
    plays(
        referee,
        CALM,
        """
        convince Mara Crew 9
        hit ggr
        convince Mara Crew 9
        hit grr
        expect Crew doubt 3
        expect Crew agony 3
        expect Crew owes 0
        taunt Mara Orrin 8
        hit ggr
        expect Orrin doubt 2
        expect Orrin agony 1
        expect Orrin sway 14
        check Orrin command 9
        expect last target 10
        expect Mara doubt 0
        """,
    )


def test_the_entry_says_who_rolled(referee):
    plays(referee, CAST)
    assert "the tool" not in referee.does("check Pete 10 2,3,4")
    assert "the tool rolled" in referee.does("check Pete 10")
    roll = latest_events(referee)[0]["roll"]
    assert len(roll["faces"]) == 3
    plays(referee, f"expect last margin {10 - sum(roll['faces'])}")


def test_a_plain_roll_adds_its_plus_to_faces_and_is_no_check(referee):
    plays(referee, CAST, "check Pete 10 9", "roll Pete 2d6+3 6,5 --for damage")
    assert latest_events(referee)[0]["roll"]["total"] == 14
    plays(
        referee,
        """
        roll Pete 2d6+3 15
        impossible: roll Pete 2d6+3 4
        impossible: roll Pete 2d6+3 16
        expect last margin 1
        """,
    )


def test_auto_rolls_all_that_is_owed_and_what_that_leads_to(referee):
    plays(
        referee,
        CAST,
        """
        set Wren influence 2 --force "so that every check fails"
        set Wren sway 1
        court Mara Wren 9
        taunt Mara Pete 8
        auto
        expect Wren sway 0
        expect Wren trouble 1
        expect Wren owes 0
        refused: hit
        """,
    )
    before = referee.entry
    referee.does("auto")
    assert referee.entry == before


def test_auto_rolls_resolve_checks(referee):
    plays(
        referee,
        MUTINY,
        "set Wren resolve 18",
        "set Crew resolve 2",
        win(3),
        """
        auto
        expect Wren stance chooses
        expect Crew stance follows
        """,
    )


def test_expect_fails_with_1_on_a_mismatch_and_with_2_on_nonsense(referee):
    plays(
        referee,
        MUTINY,
        """
        refused: expect Pete sway 11
        refused: expect mutiny state won
        refused: expect mutiny winner home
        refused: expect mutiny/home radical yes
        refused: expect last target 10
        impossible: expect Nobody sway 1
        impossible: expect Pete luck 1
        impossible: expect mutiny/raft sway 0
        """,
    )
