"""Arguments, debates, trials and spectacles."""

import pytest

from tests.rules.table import (
    ARGUMENT,
    CAST,
    DEBATE,
    MUTINY,
    TRIAL,
    opening,
    plays,
    win,
)


def test_an_argument_has_no_attacks_defences_or_tension(referee):
    plays(
        referee,
        ARGUMENT,
        """
        refused: convince Mara Crew 9
        refused: taunt Mara Orrin 8
        refused: threaten Mara Orrin 8
        refused: deceive Mara stay 8
        refused: defend Mara
        refused: tension 1
        refused: interference Mara
        exchange
        expect mutiny tension 0
        """,
    )


def test_arguing_adds_the_margin_to_the_platform_or_takes_it_as_scorn(referee):
    plays(
        referee,
        ARGUMENT,
        """
        argue Mara 11
        expect mutiny/home sway 0
        expect Mara sway 13
        argue Pete 7
        expect mutiny/home sway 2
        argue Orrin 12
        expect Orrin sway 10
        expect mutiny/stay sway 0
        argue Orrin 8 --skill command
        expect mutiny/stay sway 2
        set Pete sway 2
        argue Pete 12
        expect Pete owes 1
        refused: argue Wren 3
        argue Mara 10
        expect mutiny winner home
        expect mutiny tension 0
        expect Wren stance undecided
        """,
    )


def test_arguing_has_platform_modifiers(referee):
    plays(
        referee,
        CAST,
        opening("--argument", "--conventional", "--questionable"),
        """
        argue Orrin 10
        expect last target 10
        argue Mara 9
        expect last target 9
        """,
    )


def test_an_arguments_target_is_the_participants_highest_wit_at_the_first_check(referee):
    plays(
        referee,
        CAST,
        """
        dispute row Mara Pete Wren Crew --argument
        platform inn Pete
        refused: argue Pete 9
        platform boat Wren
        expect row target 2
        join Mara inn
        expect row target 3
        join Mara
        argue Pete 9
        join Mara inn
        expect row target 2
        """,
    )


def test_each_special_command_needs_its_kind_of_dispute(referee):
    plays(
        referee,
        MUTINY,
        """
        refused: argue Mara 9
        refused: speaker Mara
        refused: backlash 3
        refused: clue home ledger
        refused: fraud ledger
        impossible: dispute row Mara Pete --argument --debate
        impossible: dispute row Mara --trial Pete
        impossible: dispute row Mara Pete --reward gold
        """,
    )


def test_the_first_to_act_is_a_sides_only_speaker_that_round(referee):
    plays(
        referee,
        DEBATE,
        """
        convince Mara Crew 18
        refused: convince Pete Crew 9
        refused: defend Pete
        refused: speaker Pete
        taunt Orrin Pete 8
        refused: retort Pete 3
        refused: retort Wren 3
        retort Mara 3
        round
        taunt Orrin Pete 8
        retort Pete 3
        refused: convince Mara Crew 9
        """,
    )


def test_a_named_speaker_holds_the_floor_for_one_round(referee):
    plays(
        referee,
        DEBATE,
        """
        speaker Pete
        refused: convince Mara Crew 9
        convince Pete Crew 18
        refused: speaker Wren
        exchange
        convince Mara Crew 18
        """,
    )


def test_each_point_that_a_side_causes_owes_a_backlash(referee):
    plays(
        referee,
        DEBATE,
        "target 30",
        """
        convince Mara Crew 9
        hit ggg
        interference Orrin
        tension 2 --by Pete jeering
        expect mutiny tension 0
        impossible: backlash 7
        backlash 1
        expect mutiny/stay sway 1
        backlash 2
        expect mutiny/home sway 2
        backlash 3
        backlash 4
        expect mutiny/stay sway 8
        refused: backlash 1
        """,
    )


def test_tension_with_no_owner_adds_nothing_to_a_debate(referee):
    plays(
        referee,
        DEBATE,
        """
        exchange
        tension 5
        interference Wren
        refused: backlash 1
        expect mutiny tension 0
        expect mutiny state open
        """,
    )


def test_a_backlash_can_win_and_a_winning_hit_owes_none(referee):
    plays(
        referee,
        DEBATE,
        """
        tension 2 --by Mara
        backlash 5
        expect mutiny winner stay
        refused: backlash 1
        dispute tariff Mara Orrin Crew --debate --target 3
        platform repeal Mara
        platform keep Orrin
        convince Mara Crew 9
        hit bbb
        auto
        expect tariff winner repeal
        expect tariff/keep sway 0
        """,
    )


def test_with_several_opponents_the_referee_says_who_gains_the_backlash(referee):
    plays(
        referee,
        DEBATE,
        "platform raft Wren",
        """
        interference Mara
        refused: backlash 3
        refused: backlash 3 --for home
        backlash 3 --for raft
        expect mutiny/raft sway 3
        """,
    )


def test_a_backlash_waits_while_its_debate_is_on_hold(referee):
    plays(
        referee,
        DEBATE,
        """
        interference Mara
        dispute supper Mara Pete
        refused: backlash 2
        resume mutiny
        backlash 2
        expect mutiny/stay sway 2
        """,
    )


def test_the_defendant_and_the_judges_observe_a_trial_of_two_platforms(referee):
    plays(
        referee,
        CAST,
        """
        refused: dispute theft Mara Orrin --trial Pete --charge theft --judge Crew
        dispute theft Mara Orrin Crew --trial Pete --charge theft --judge Wren
        expect theft target 5
        refused: platform mad Mara
        join Mara innocent
        refused: convince Mara Wren 18
        join Orrin guilty
        convince Mara Wren 18
        refused: convince Mara Pete 18
        """,
    )


def test_the_side_with_more_clues_has_the_bonus_whatever_its_status(referee):
    plays(
        referee,
        TRIAL,
        """
        clue innocent alibi
        expect theft/innocent conventional yes
        convince Mara Crew 18
        expect last target 13
        clue guilty ledger
        expect theft/innocent conventional no
        expect theft/guilty conventional no
        convince Orrin Crew 18
        expect last target 8
        clue guilty "wet boots"
        expect theft/guilty conventional yes
        refused: clue innocent ledger
        """,
    )


def test_a_fraud_stops_counting_and_makes_its_side_questionable(referee):
    plays(
        referee,
        TRIAL,
        """
        clue guilty ledger
        clue guilty boots
        clue guilty knife
        clue innocent alibi
        fraud ledger
        expect theft/guilty questionable yes
        expect theft/guilty conventional yes
        convince Orrin Crew 18
        expect last target 8
        refused: fraud ledger
        fraud boots
        expect theft/guilty questionable yes
        expect theft/guilty conventional no
        fraud knife
        expect theft/innocent conventional yes
        expect theft/innocent questionable no
        """,
    )


def test_tension_adjourns_a_trial_which_resumes_as_it_was(referee):
    plays(
        referee,
        TRIAL,
        """
        clue guilty ledger
        defend Orrin
        tension 3
        convince Mara Crew 9
        hit bbg
        expect theft state adjourned
        expect theft days 1
        refused: round
        refused: convince Mara Crew 9
        resume theft
        expect theft state open
        expect theft tension 0
        expect theft target 4
        expect theft/innocent sway 2
        expect theft/guilty conventional yes
        expect Orrin guards 2
        tension 4
        expect theft days 2
        resume theft
        convince Mara Crew 9
        hit bbg
        expect theft winner innocent
        expect Crew stance follows
        """,
    )


def test_a_spectacle_is_an_ordinary_dispute_with_a_reward(referee):
    plays(referee, CAST, opening('--spectacle --reward "a purse"'), "taunt Mara Orrin 8", "hit bbb")
    assert "Reward: a purse" in plays(referee, "expect mutiny tension 1", win())


@pytest.mark.parametrize(
    ("script", "dispute", "story"),
    [
        (ARGUMENT + "argue Mara 8", "mutiny", ["Mara argues", "home wins"]),
        (
            DEBATE + "speaker Pete\ninterference Pete\nbacklash 3",
            "mutiny",
            ["Pete speaks for home", "Backlash against home: rolled 3"],
        ),
        (
            TRIAL + "clue guilty ledger\nfraud ledger\ntension 4",
            "theft",
            ["stealing the catch", "Clue for guilty: ledger", "fraud", "1 day"],
        ),
        (CAST + opening("--spectacle --reward gold") + win(), "mutiny", ["Reward: gold"]),
    ],
    ids=["argument", "debate", "trial", "spectacle"],
)
def test_each_kinds_history_tells_its_own_story(referee, script, dispute, story):
    plays(referee, script)
    history = referee.does(f"history {dispute} --format json")
    assert [part for part in story if part not in history] == []
