"""Scorn, trouble, recovery, courting and first impressions."""

import pytest

from tests.rules.table import (
    CALM,
    CAST,
    MUTINY,
    plays,
)


@pytest.mark.parametrize(
    ("scorn", "sway", "markers", "owes"),
    [(11, 1, 0, 0), (12, 0, 0, 1), (21, 0, 0, 1), (22, 0, 1, 1), (51, 0, 3, 1), (52, 0, 4, 0)],
)
def test_scorn_takes_sway_and_then_brings_trouble(referee, scorn, sway, markers, owes):
    plays(
        referee,
        CAST,
        f"""
        scorn Pete {scorn}
        expect Pete sway {sway}
        expect Pete trouble {markers}
        expect Pete owes {owes}
        """,
    )


@pytest.mark.parametrize(
    ("scorn", "roll", "markers"),
    [(12, 12, 0), (12, 13, 1), (15, 9, 0), (15, 10, 1), (22, 12, 1), (27, 7, 1), (27, 8, 2)],
)
def test_a_trouble_check_needs_the_remainder_as_its_margin(referee, scorn, roll, markers):
    plays(referee, CAST, f"scorn Pete {scorn}", f"trouble Pete {roll}")
    plays(referee, f"expect Pete trouble {markers}", "expect Pete owes 0", "refused: trouble Pete")


def test_a_hit_with_no_blue_owes_nothing_even_at_no_sway(referee):
    plays(
        referee,
        CAST,
        """
        set Pete sway 0
        threaten Orrin Pete 9
        hit grg
        expect Pete owes 0
        threaten Orrin Pete 9
        hit bgg
        expect Pete owes 1
        """,
    )


def test_owed_checks_queue_oldest_first_with_the_modifiers_of_the_moment(referee):
    plays(
        referee,
        CAST,
        """
        scorn Pete 18
        scorn Pete 1
        scorn Pete 2
        expect Pete owes 3
        trouble Pete 7
        expect Pete trouble 1
        trouble Pete 11
        expect Pete trouble 1
        modifier Pete penalty curse
        trouble Pete 9
        expect last target 10
        expect Pete trouble 2
        """,
    )


def test_an_owed_check_blocks_nothing_and_outlasts_focus_and_sessions(referee):
    plays(
        referee,
        MUTINY,
        """
        session start
        scorn Pete 13
        convince Pete Crew 9
        hit bb
        ap Pete 2
        expect Pete sway 2
        focus Pete
        session end
        session start
        expect Pete owes 1
        trouble Pete 12
        expect Pete trouble 1
        """,
    )


@pytest.mark.parametrize(
    ("markers", "condition", "sway", "penalty"),
    [(0, "steady", 12, 0), (1, "flustered", 1, 0), (2, "hysterical", 1, 2), (3, "broken", 1, 2)],
)
def test_the_effects_of_markers_add_up(referee, markers, condition, sway, penalty):
    plays(
        referee,
        CAST,
        f"""
        scorn Pete 11
        set Pete trouble {markers}
        expect Pete condition {condition}
        ap Pete 2
        loyalty Pete
        expect Pete sway {sway}
        check Pete 10 9
        expect last target {10 - penalty}
        check Pete resolve 9
        expect last target {8 - penalty}
        """,
    )


def test_the_broken_cannot_act_but_can_take_sides_leave_and_pay(referee):
    plays(
        referee,
        CALM,
        """
        court Mara Pete 9
        scorn Pete 42
        expect Pete condition broken
        refused: convince Pete Crew 3
        refused: taunt Pete Orrin 3
        refused: threaten Pete Orrin 3
        refused: deceive Pete stay 3
        refused: defend Pete
        refused: court Pete Wren 3
        refused: impress Pete Crew 3
        taunt Orrin Pete 8
        refused: retort Pete 3
        refused: insight Pete 3
        drop
        trouble Pete 3
        court Pete Mara 3
        interference Pete
        join Pete stay
        platform raft Pete
        leave Pete
        refused: taunt Pete Orrin 3
        dispute row Pete Mara --argument
        platform inn Pete
        platform boat Mara
        refused: argue Pete 3
        """,
    )


def test_the_eliminated_leave_every_dispute_and_owe_nothing(referee):
    plays(
        referee,
        MUTINY,
        """
        court Mara Pete 9
        scorn Pete 42
        scorn Pete 1
        dispute supper Pete Crew Wren
        expect supper target 4
        trouble Pete 18
        expect Pete condition eliminated
        expect Pete owes 0
        expect supper target 3
        expect mutiny target 4
        refused: court Pete Mara 9
        refused: join Pete
        refused: taunt Mara Pete 8
        refused: dispute wake Pete Mara
        scorn Pete 1
        expect Pete owes 0
        """,
    )


def test_elimination_ends_a_waiting_attack_by_or_on_that_character(referee):
    plays(
        referee,
        CALM,
        """
        threaten Orrin Pete 9
        scorn Pete 52
        refused: hit
        expect mutiny tension 0
        convince Mara Crew 9
        scorn Mara 53
        refused: hit
        close
        taunt Orrin Wren 8
        scorn Wren 50
        refused: hit
        """,
    )


def test_a_threat_can_bring_elimination_and_still_adds_its_tension(referee):
    plays(
        referee,
        CALM,
        """
        scorn Pete 42
        trouble Pete 3
        threaten Orrin Pete 9
        hit bbb
        expect mutiny tension 1
        trouble Pete 8
        expect Pete condition eliminated
        expect Pete guards 0
        """,
    )


def test_recovery_stops_at_influence_and_says_what_is_lost(referee):
    plays(
        referee,
        CAST,
        """
        scorn Pete 5
        scorn Mara 2
        ap Pete Mara 3
        expect Pete sway 10
        expect Mara sway 13
        loyalty Pete
        expect Pete sway 12
        scorn Wren 20
        """,
    )
    before = referee.entry
    assert "needs no sway" in referee.does("ap Pete 1")
    assert "blocks recovery" in referee.does("loyalty Wren")
    assert referee.entry == before + 2


def test_focus_clears_markers_and_nothing_else(referee):
    plays(
        referee,
        CAST,
        """
        scorn Pete 42
        focus Pete
        expect Pete trouble 0
        expect Pete sway 0
        expect Pete condition steady
        scorn Wren 50
        focus Wren
        expect Wren condition eliminated
        loyalty Wren
        expect Wren sway 0
        """,
    )


def test_each_partner_in_a_courtship_checks_influence(referee):
    plays(
        referee,
        CAST,
        """
        court Mara Pete 14
        expect Mara sway 12
        expect Pete sway 12
        expect Pete owes 0
        court Pete Mara 13
        expect last target 12
        expect Pete sway 11
        set Wren sway 1
        court Wren Mara 11
        expect Wren owes 1
        impossible: court Mara Mara 9
        """,
    )


def test_only_the_reversed_names_pay_for_a_courtship(referee):
    plays(referee, CAST, "court Mara Pete 9", "court Pete Wren 9")
    assert len(referee.reads("sheet Pete")["owed"]) == 1
    plays(referee, "court Pete Mara 9")
    assert referee.reads("sheet Pete")["owed"] == referee.reads("sheet Mara")["owed"] == []


def test_there_is_one_first_impression_on_each_audience(referee):
    said = plays(
        referee,
        CAST,
        """
        impress Mara Crew 13
        impress Mara Orrin 14
        refused: impress Mara Crew 3
        refused: impress Mara Orrin 3
        impress Orrin Mara 3
        expect Mara sway 13
        """,
    )
    assert "reaction bonuses" in said
    assert referee.reads("sheet Mara")["remembered_by"] == ["Crew"]
