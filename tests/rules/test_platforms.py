"""Platforms, their supporters and their properties."""

import pytest

from tests.rules.table import (
    CALM,
    CAST,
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
