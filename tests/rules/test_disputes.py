"""The reckoning target, tension, and disputes on hold."""

import pytest

from tests.rules.table import (
    CALM,
    CAST,
    MUTINY,
    opening,
    plays,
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
