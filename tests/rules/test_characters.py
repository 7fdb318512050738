"""Kinds of character, influence and all that follows from it."""

import pytest

from tests.rules.table import (
    CALM,
    CAST,
    MUTINY,
    plays,
)


def test_the_kinds_and_what_implies_them(referee):
    plays(
        referee,
        """
        add Mara --as player
        add Dog --follows Mara
        add Orrin
        add Hermits --size 1
        expect Mara kind player
        expect Dog kind follower
        expect Orrin kind personality
        expect Hermits kind group
        expect Orrin influence 8
        expect Orrin sway 8
        expect Orrin size 1
        expect Orrin resolve 8
        expect Orrin grit yes
        expect Dog sway 8
        expect Hermits sway 0
        expect Hermits grit no
        refused: add Cat --follows Orrin
        refused: add orrin
        impossible: add Mob --size 0
        impossible: add Mob --size 3 --as player
        """,
    )


def test_a_character_has_an_impression_and_a_reminder(referee):
    plays(referee, 'add Orrin --impression "tar-black hands" --reminder "owes the duke"')
    sheet = referee.reads("sheet Orrin --referee")
    assert (sheet["impression"], sheet["reminder"]) == ("tar-black hands", "owes the duke")


@pytest.mark.parametrize(
    ("influence", "control"), list(zip(range(7, 17), [1, 1, 1, 2, 2, 2, 3, 3, 3, 4], strict=True))
)
def test_influence_gives_control_cost_wit_skills_and_sway(referee, influence, control):
    plays(referee, f"add Ann {influence}")
    expected = dict.fromkeys(("control", "wit", "language_slots"), control)
    expected |= dict.fromkeys(("command", "negotiate", "perform"), 5 + control)
    expected |= dict.fromkeys(("influence", "sway", "rank", "range", "status"), influence)
    assert referee.reads("sheet Ann").items() >= (expected | {"cost": control - 1}).items()


def test_influence_runs_from_7_to_16_and_reaches_16_only_from_15(referee):
    plays(
        referee,
        CAST,
        """
        refused: add Ann 6
        refused: add Ann 17
        refused: set Orrin influence 16
        refused: set Orrin influence 6
        set Orrin influence 15
        set Orrin influence 16
        expect Orrin wit 4
        refused: set Orrin influence 17
        """,
    )


def test_bought_skill_rises_and_falls_with_control(referee):
    plays(
        referee,
        CAST,
        """
        set Pete influence 13
        expect Pete negotiate 10
        expect Pete command 8
        set Pete perform 12
        set Pete influence 9
        expect Pete negotiate 8
        expect Pete perform 10
        expect Pete command 6
        refused: set Pete command 5
        refused: add Ann 13 --perform 7
        """,
    )


def test_a_change_of_influence_moves_sway_by_as_much(referee):
    plays(
        referee,
        CAST,
        """
        scorn Pete 5
        set Pete influence 14
        expect Pete sway 9
        set Pete influence 10
        expect Pete sway 5
        scorn Pete 4
        set Pete influence 7
        expect Pete sway 0
        expect Pete owes 0
        set Crew influence 11
        expect Crew sway 0
        expect Crew wit 2
        """,
    )


def test_rank_range_and_status_follow_sway_until_status_is_set(referee):
    plays(
        referee,
        CAST,
        """
        scorn Pete 5
        expect Pete rank 7
        expect Pete range 7
        expect Pete status 7
        set Pete status 15
        scorn Pete 1
        expect Pete status 15
        expect Pete rank 6
        set Pete status auto
        expect Pete status 6
        """,
    )


def test_having_sway_makes_a_personality(referee):
    plays(referee, CAST, "scorn Pete 12")
    marked = [referee.reads(f"sheet {name}")["personality"] for name in ("Mara", "Pete", "Crew")]
    assert marked == [True, False, False]


def test_a_standing_modifier_counts_on_influence_and_skills_until_cleared(referee):
    plays(
        referee,
        CAST,
        """
        modifier Pete penalty curse
        check Pete influence 9
        expect last target 10
        check Pete command 9
        expect last target 5
        scorn Pete 12
        trouble Pete 9
        expect last target 10
        check Pete resolve 9
        expect last target 8
        check Pete 11 9
        expect last target 11
        expect Pete influence 12
        modifier Pete bonus "fine clothes"
        check Pete influence 9
        expect last target 12
        modifier Pete clear curse
        check Pete negotiate 9
        expect last target 11
        impossible: modifier Pete clear curse
        """,
    )


def test_language_slots_are_control(referee):
    plays(
        referee,
        CAST,
        """
        expect Pete languages Common
        learn Pete Norn
        refused: learn Pete Erse
        refused: learn Pete norn
        refused: learn Crew Norn
        set Pete influence 13
        learn Pete Erse
        refused: add Ann 9 --speaks Norn --speaks Erse
        add Ann 10 --speaks Norn
        expect Ann languages Norn
        """,
    )


@pytest.mark.parametrize(
    ("script", "target"),
    [
        ("convince Orrin Crew 9", 6),
        ("taunt Orrin Mara 9", 6),
        ("threaten Mara Orrin 9", 6),
        ("threaten Orrin Mara 5\nretort Pete 9", 7),
        ("taunt Orrin Mara 5\ninsight Mara 9", 11),
        ("deceive Orrin home 5\nretort Pete 9", 7),
        ("threaten Mara Orrin 5\nretort Pete 9", 9),
        ("court Orrin Mara 9", 12),
        ("court Orrin Mara 9\ncourt Mara Orrin 9", 11),
        ("impress Orrin Crew 9", 12),
        ("check Orrin command 9 --against Mara", 8),
        ("check Orrin resolve 9 --against Mara", 8),
        ("deceive Orrin home 9", 8),
        ("learn Mara NORN\ntaunt Orrin Mara 9", 8),
    ],
)
def test_no_shared_language_is_a_penalty(referee, script, target):
    plays(referee, MUTINY, "set Orrin languages Norn", script, f"expect last target {target}")


def test_a_promoted_member_has_the_groups_scores_and_full_sway(referee):
    plays(
        referee,
        """
        add Guild 11 --size 3 --negotiate 10 --resolve 12 --speaks Norn
        scorn Guild 10
        promote Guild Clerk
        expect Guild size 2
        expect Guild trouble 1
        expect Clerk kind personality
        expect Clerk size 1
        expect Clerk influence 11
        expect Clerk sway 11
        expect Clerk negotiate 10
        expect Clerk resolve 12
        expect Clerk languages Norn
        expect Clerk grit yes
        expect Clerk trouble 0
        expect Clerk owes 0
        refused: promote Clerk Junior
        refused: promote Guild Clerk
        """,
    )


def test_a_promoted_member_is_present_wherever_the_group_is(referee):
    plays(
        referee,
        MUTINY,
        """
        join Crew home
        dispute supper Crew Pete
        promote Crew Bosun
        expect supper target 3
        expect Bosun guards 1
        resume mutiny
        expect mutiny target 5
        convince Bosun Wren 6
        hit b
        expect mutiny/home sway 1
        """,
    )


def test_a_member_promoted_while_an_attack_waits_can_answer_it(referee):
    plays(
        referee,
        MUTINY,
        """
        convince Mara Crew 11
        retort Crew 18
        promote Crew Bosun
        retort Bosun 6
        refused: hit
        """,
    )


def test_promoting_the_last_member_retires_the_group(referee):
    plays(
        referee,
        MUTINY,
        """
        set Crew size 1
        promote Crew Bosun
        expect Crew size 0
        expect Crew retired yes
        expect mutiny target 3
        refused: promote Crew Cook
        refused: set Crew retired no
        set Crew size 2
        set Crew retired no
        """,
    )


def test_a_group_is_one_character_for_guards_and_trouble(referee):
    plays(
        referee,
        CALM,
        """
        convince Mara Crew 9
        retort Crew 18
        refused: retort Crew 3
        drop
        scorn Crew 3
        expect Crew owes 1
        trouble Crew 6
        expect Crew trouble 1
        expect Crew size 5
        focus Crew
        loyalty Crew
        ap Crew 3
        expect Crew sway 0
        """,
    )


def test_retiring_keeps_the_history_and_leaves_the_lists(referee):
    plays(
        referee,
        MUTINY,
        """
        scorn Orrin 14
        threaten Mara Orrin 8
        retire Orrin
        expect Orrin owes 0
        expect Orrin guards 0
        refused: hit
        refused: join Orrin
        refused: retire Orrin
        """,
    )
    assert "Orrin" not in [row["name"] for row in referee.reads("cast")]
    assert "Orrin" in [row["name"] for row in referee.reads("cast --all")]
    assert "Orrin takes 14 scorn" in referee.does("log --format csv")
    plays(referee, "set Orrin retired no", "join Orrin stay", "expect Orrin sway 0")


def test_a_counter_is_set_or_changed_and_keeps_its_history(referee):
    plays(
        referee,
        "add Pete",
        """
        counter Pete coin 10
        counter Pete Coin +5
        counter Pete coin -7
        expect Pete coin 8
        set Pete coin 2
        impossible: counter Pete coin lots
        """,
    )
    history = [[2, 10], [3, 5], [4, -7], [5, -6]]
    assert referee.reads("sheet Pete")["counters"] == [
        {"counter": "coin", "value": 2, "latest": history}
    ]


def test_no_counter_can_replace_a_field_of_the_sheet(referee):
    plays(referee, CAST)
    before = referee.reads("sheet Pete")
    taken = [name for name in before if referee.tries(f"counter Pete {name} 77").status == 0]
    after = referee.reads("sheet Pete")
    assert [row["counter"] for row in after["counters"]] == taken
    # Release 1.0.0 let counters have the names of these later fields, and scripts may read them.
    later = {"side", "remembers", "courted", "known_as", "secret", "scores_hidden"}
    beside = {key: 77 for key in after if key.startswith("counter: ")}
    assert after | {"counters": []} == before | dict.fromkeys(later, 77) | beside
    plays(referee, "impossible: counter Pete SWAY 77")


def test_infamy_adds_up_and_stops_at_0(referee):
    plays(
        referee,
        CAST,
        """
        infamy Pete 2
        infamy Pete 1
        expect Pete infamy 3
        infamy Pete -5
        expect Pete infamy 0
        """,
    )
