"""Platforms, the reckoning target and tension."""

import pytest

from tests.rules.table import (
    CALM,
    CAST,
    MUTINY,
    opening,
    plays,
)


def test_anyone_may_arrive_change_sides_observe_or_leave(referee):
    plays(
        referee,
        CALM,
        "add Ann 10",
        """
        join Ann home
        expect Ann guards 1
        convince Ann Crew 7
        hit bg
        join Ann stay
        convince Ann Crew 7
        hit bb
        expect mutiny/home sway 1
        expect mutiny/stay sway 2
        join Ann
        convince Mara Ann 18
        leave Ann
        refused: convince Mara Ann 18
        refused: leave Ann
        """,
    )


def test_the_first_attack_needs_two_platforms_with_a_supporter_each(referee):
    plays(
        referee,
        CAST,
        """
        dispute mutiny Mara Orrin Crew
        platform home Mara
        refused: convince Mara Crew 9
        platform stay Orrin
        join Orrin home
        refused: convince Mara Crew 9
        join Orrin stay
        convince Mara Crew 18
        leave Orrin
        convince Mara Crew 9
        refused: platform Home Crew
        """,
    )


def test_a_platform_is_late_after_any_first_attack_but_not_after_defend(referee):
    plays(
        referee,
        CALM,
        """
        defend Mara
        round
        platform raft Wren
        expect mutiny/raft counts yes
        convince Mara Crew 18
        platform swim Pete
        expect mutiny/swim counts no
        """,
    )


def test_a_late_platform_counts_once_a_convince_adds_sway_to_it(referee):
    plays(
        referee,
        CALM,
        """
        convince Mara Crew 18
        platform raft Wren
        refused: taunt Mara Wren 8
        refused: deceive Mara raft 8
        refused: convince Mara Wren 8
        threaten Mara Wren 8
        drop
        taunt Wren Mara 7
        drop
        convince Wren Crew 7
        hit gr
        expect mutiny/raft counts no
        convince Mara Crew 9 --for raft
        hit bgg
        expect mutiny/raft counts yes
        taunt Mara Wren 8
        hit bbb
        expect mutiny/raft counts yes
        deceive Mara raft 8
        """,
    )


def test_a_late_platform_that_counts_may_steal_from_all_the_others(referee):
    plays(
        referee,
        CAST,
        opening("", "--conventional --radical", "--radical"),
        """
        convince Mara Crew 18
        platform raft Wren
        refused: steal raft radical
        refused: steal home conventional
        convince Wren Crew 7
        hit bg
        steal raft radical
        expect mutiny/raft radical yes
        expect mutiny/stay radical no
        expect mutiny/home radical no
        expect mutiny/stay conventional yes
        steal raft conventional
        expect mutiny/raft conventional yes
        expect mutiny/stay conventional no
        refused: steal raft radical
        impossible: steal raft questionable
        """,
    )


@pytest.mark.parametrize(
    ("change", "target"),
    [
        ("", 10),
        ("scorn Orrin 1", 8),
        ("scorn Orrin 1\nscorn Mara 1", 10),
        ("set Wren status 15", 8),
        ("add Ann 15", 10),
        ("add Ann 15\njoin Ann", 8),
        ("add Ann 15\njoin Ann stay", 10),
        ("add Ann 14\njoin Ann stay", 8),
        ("set Mara status 20\nleave Mara", 10),
    ],
)
def test_conventional_needs_the_one_highest_status_present(referee, change, target):
    plays(referee, CAST, opening(stay="--conventional"), change, "convince Orrin Crew 18")
    plays(referee, f"expect last target {target}")


def test_platform_modifiers_count_on_attacks_for_it_and_its_supporters_defences(referee):
    plays(
        referee,
        CAST,
        opening("", "--conventional", "--questionable"),
        """
        taunt Mara Orrin 6
        expect last target 6
        retort Orrin 18
        expect last target 10
        retort Pete 18
        expect last target 7
        retort Wren 18
        expect last target 7
        drop
        convince Mara Crew 18 --for stay
        expect last target 13
        convince Orrin Crew 18 --for home
        expect last target 6
        deceive Orrin home 10
        expect last target 10
        insight Mara 18
        expect last target 11
        """,
    )


def test_platform_modifiers_count_on_no_other_check(referee):
    plays(
        referee,
        CAST,
        opening("", "--conventional", "--questionable"),
        """
        scorn Pete 12
        trouble Pete 9
        expect last target 12
        check Orrin command 9
        expect last target 10
        impress Mara Crew 9
        expect last target 13
        """,
    )


def test_with_intoxicants_every_defence_against_a_radical_attack_has_a_penalty(referee):
    plays(
        referee,
        CAST,
        opening("--intoxicants", home="--radical"),
        """
        taunt Mara Orrin 8
        expect last target 8
        insight Orrin 18
        expect last target 12
        retort Wren 18
        expect last target 5
        retort Pete 18
        expect last target 7
        set mutiny intoxicants no
        retort Crew 18
        expect last target 6
        drop
        set mutiny intoxicants yes
        round
        taunt Orrin Mara 8
        retort Mara 18
        expect last target 11
        drop
        convince Orrin Crew 8 --for home
        retort Wren 18
        expect last target 5
        """,
    )


@pytest.mark.parametrize(
    ("present", "target"),
    [("Pete Wren", 2), ("Mara Pete", 3), ("Pete Crew", 3), ("Pete Wren Crew", 4), ("Crew", 3)],
)
def test_the_target_is_half_the_heads_or_the_highest_wit(referee, present, target):
    plays(referee, CAST, f"dispute row {present}", f"expect row target {target}")


def test_the_target_follows_who_is_present_until_the_first_attack(referee):
    plays(
        referee,
        MUTINY,
        """
        leave Crew
        expect mutiny target 3
        set Orrin influence 15
        set Orrin influence 16
        expect mutiny target 4
        join Crew
        set Crew size 9
        expect mutiny target 7
        convince Mara Crew 18
        leave Crew
        expect mutiny target 7
        target
        expect mutiny target 4
        join Crew
        expect mutiny target 4
        target 9
        expect mutiny target 9
        """,
    )


def test_a_target_that_the_referee_gives_stays(referee):
    plays(
        referee,
        CAST,
        opening("--target 2"),
        """
        leave Wren
        expect mutiny target 2
        convince Pete Crew 9
        hit bb
        expect mutiny winner home
        """,
    )


def test_lowering_the_target_can_win_but_level_totals_wait(referee):
    plays(
        referee,
        CALM,
        """
        set mutiny/home sway 3
        set mutiny/stay sway 3
        target 3
        expect mutiny state open
        taunt Orrin Mara 8
        hit bgg
        expect mutiny winner stay
        """,
    )


def test_tension_comes_from_hits_interference_exchanges_and_the_referee(referee):
    plays(
        referee,
        CALM,
        """
        convince Mara Crew 9
        hit ggg
        expect mutiny tension 1
        interference Wren
        expect mutiny tension 2
        exchange
        expect mutiny tension 3
        tension 2 a thrown tankard
        expect mutiny tension 5
        tension -9
        expect mutiny tension 0
        """,
    )


def test_every_fifth_round_ends_the_exchange_and_exchange_restarts_the_count(referee):
    plays(
        referee,
        CALM,
        """
        round
        round
        round
        round
        expect mutiny tension 0
        round
        expect mutiny tension 1
        round
        round
        round
        exchange
        expect mutiny tension 2
        round
        round
        round
        round
        expect mutiny tension 2
        round
        expect mutiny tension 3
        """,
    )


@pytest.mark.parametrize(
    "last_straw", ["interference Pete", "exchange", "tension 1", "convince Mara Crew 9\nhit bbb"]
)
def test_tension_above_the_threshold_breaks_the_dispute(referee, last_straw):
    plays(referee, MUTINY, "tension 3", "expect mutiny state open", last_straw)
    plays(
        referee,
        """
        expect mutiny state broken
        expect mutiny tension 4
        expect mutiny winner none
        expect Crew stance free
        refused: round
        refused: resume mutiny
        """,
    )


def test_a_dispute_may_have_its_own_threshold(referee):
    plays(
        referee,
        CAST,
        opening("--threshold 0"),
        """
        convince Mara Crew 18
        expect mutiny state open
        interference Pete
        expect mutiny state broken
        """,
    )


def test_a_winning_hit_may_pass_the_target_and_adds_no_tension(referee):
    plays(
        referee,
        MUTINY,
        """
        convince Mara Crew 9
        hit bbb
        convince Mara Crew 9
        hit bbb
        expect mutiny state won
        expect mutiny/home sway 6
        expect mutiny tension 1
        refused: join Wren
        refused: resume mutiny --force because
        """,
    )


def test_a_dispute_on_hold_keeps_its_state_and_never_comes_back_by_itself(referee):
    plays(
        referee,
        MUTINY,
        """
        convince Mara Crew 9
        hit bbg
        dispute supper Mara Pete
        tension 2
        expect mutiny state open
        expect mutiny tension 1
        resume mutiny
        expect mutiny/home sway 2
        close
        expect mutiny state closed
        expect mutiny winner none
        refused: round
        refused: close
        resume supper
        expect supper tension 2
        refused: resume supper
        """,
    )


def test_characters_and_disputes_share_one_set_of_names(referee):
    plays(
        referee,
        MUTINY,
        """
        refused: dispute Mara Pete Wren
        refused: add Mutiny
        refused: rename Pete mutiny
        rename mutiny rising
        rename Pete Piet
        convince Piet Crew 9
        hit bb
        expect rising/home sway 2
        """,
    )
