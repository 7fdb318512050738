"""The four attacks, the defences and their guards."""

import pytest

from tests.rules.table import CALM, CAST, MUTINY, plays


def test_convince_adds_the_blue_dice_to_a_platform_of_the_actors_choice(referee):
    plays(
        referee,
        CALM,
        """
        convince Mara Crew 11
        hit bbr
        expect mutiny/home sway 2
        expect Crew owes 0
        convince Mara Wren 11 --for stay
        hit bgg
        expect mutiny/stay sway 1
        expect mutiny/home sway 2
        expect Wren sway 10
        """,
    )


def test_taunt_takes_from_the_targets_platform_which_stops_at_0_and_stays(referee):
    plays(
        referee,
        CALM,
        """
        set mutiny/home sway 3
        taunt Orrin Pete 8
        hit bbg
        expect mutiny/home sway 1
        expect Pete sway 12
        taunt Orrin Mara 8
        hit bbb
        expect mutiny/home sway 0
        expect mutiny/home counts yes
        convince Pete Crew 9
        hit bg
        expect mutiny/home sway 1
        """,
    )


def test_threaten_deals_scorn_and_leaves_the_platforms_alone(referee):
    plays(
        referee,
        CALM,
        """
        set mutiny/home sway 3
        threaten Orrin Pete 10
        hit bbg
        expect Pete sway 10
        expect mutiny/home sway 3
        """,
    )


def test_deceive_turns_questionable_on_and_off_on_any_platform(referee):
    plays(
        referee,
        CALM,
        """
        deceive Orrin home 8
        expect mutiny/home questionable no
        hit
        expect mutiny/home questionable yes
        expect mutiny tension 1
        deceive Mara home 6
        expect last target 6
        hit
        expect mutiny/home questionable no
        """,
    )


def test_each_attack_has_its_own_kind_of_target(referee):
    plays(
        referee,
        MUTINY,
        "add Ann",
        """
        refused: convince Mara Orrin 9
        refused: convince Mara Pete 9
        refused: convince Mara Ann 9
        refused: taunt Mara Pete 8
        refused: taunt Mara Crew 8
        refused: taunt Mara Ann 8
        refused: threaten Mara Pete 8
        refused: threaten Mara Wren 8
        impossible: taunt Mara Mara 8
        impossible: deceive Mara raft 8
        """,
    )


def test_only_supporters_attack(referee):
    plays(
        referee,
        MUTINY,
        "add Ann",
        """
        refused: convince Wren Crew 5 --for home
        refused: taunt Wren Mara 5
        refused: threaten Wren Mara 5
        refused: deceive Wren home 5
        refused: convince Ann Crew 5 --for home
        refused: deceive Ann home 5
        """,
    )


def test_a_failed_attack_ends_there(referee):
    plays(
        referee,
        MUTINY,
        """
        convince Mara Crew 12
        refused: hit
        refused: retort Orrin 3
        refused: drop
        expect mutiny tension 0
        """,
    )


def test_one_attack_waits_until_it_hits_or_is_dropped(referee):
    plays(
        referee,
        MUTINY,
        """
        convince Mara Crew 9
        expect mutiny tension 0
        refused: taunt Orrin Mara 18
        drop
        refused: hit
        expect mutiny tension 0
        convince Mara Crew 9
        refused: round
        session start
        hit bbb
        expect mutiny/home sway 3
        """,
    )


def test_an_attack_waits_while_its_dispute_is_on_hold(referee):
    plays(
        referee,
        MUTINY,
        """
        convince Mara Crew 9
        dispute supper Pete Wren
        resume mutiny
        hit bbg
        expect mutiny/home sway 2
        expect supper tension 0
        """,
    )


@pytest.mark.parametrize("ending", ["leave Mara", "leave Crew", "close", "tension 4"])
def test_a_waiting_attack_lapses_when_it_can_no_longer_land(referee, ending):
    assert "lapses" in plays(referee, MUTINY, "convince Mara Crew 9", ending, "refused: hit")


@pytest.mark.parametrize(("roll", "tension"), [(5, 0), (6, 0), (7, 1), (9, 1)])
def test_a_defence_must_match_the_attacks_margin(referee, roll, tension):
    plays(referee, MUTINY, "convince Mara Crew 9", f"retort Orrin {roll}", "auto")
    plays(referee, f"expect mutiny tension {tension}", "expect Orrin guards 0")


def test_anyone_present_but_the_attacker_may_retort_while_they_have_guards(referee):
    plays(
        referee,
        MUTINY,
        "add Ann",
        """
        defend Orrin
        convince Mara Crew 9
        refused: retort Mara 3
        refused: retort Ann 3
        retort Orrin 18
        retort Orrin 18
        refused: retort Orrin 3
        retort Wren 18
        retort Pete 3
        refused: retort Crew 3
        refused: hit
        expect mutiny tension 0
        """,
    )


def test_insight_is_for_whoever_a_taunt_or_a_lie_is_aimed_at(referee):
    plays(
        referee,
        CALM,
        """
        convince Mara Crew 9
        refused: insight Crew 3
        drop
        threaten Orrin Mara 9
        refused: insight Mara 3
        drop
        taunt Orrin Mara 8
        refused: insight Pete 3
        insight Mara 13
        expect Mara guards 0
        refused: hit
        deceive Orrin home 8
        refused: insight Wren 3
        insight Pete 12
        refused: hit
        expect mutiny/home questionable no
        """,
    )


def test_insight_reveals_the_lie_and_leaves_its_price_to_the_referee(referee):
    plays(referee, MUTINY, "deceive Orrin home 8")
    assert "lie is revealed" not in referee.does("insight Mara 14")
    assert "lie is revealed" in referee.does("insight Pete 12")
    plays(referee, "expect Orrin sway 14", "expect Orrin infamy 0")


def test_a_defences_answer_gives_the_roll_before_the_guards(referee):
    plays(referee, MUTINY, "threaten Orrin Mara 7")
    said = referee.does("retort Mara 9")
    assert said.index("Mara retorts to Orrin") < said.index("0 guards left")


def test_defend_gives_two_guards_and_a_screen_that_only_insight_uses(referee):
    plays(
        referee,
        CALM,
        """
        defend Mara
        defend Mara
        expect Mara guards 2
        expect Mara screens 1
        taunt Orrin Mara 3
        insight Mara 18
        expect Mara guards 2
        expect Mara screens 0
        insight Mara 18
        expect Mara guards 1
        drop
        defend Mara
        taunt Orrin Mara 3
        retort Mara 18
        retort Mara 18
        refused: retort Mara 18
        insight Mara 18
        refused: insight Mara 18
        """,
    )


def test_attacking_resets_guards_even_when_it_fails(referee):
    plays(
        referee,
        CALM,
        """
        defend Mara
        convince Mara Crew 18
        expect Mara guards 1
        expect Mara screens 0
        taunt Orrin Mara 8
        retort Mara 3
        expect Mara guards 0
        taunt Mara Orrin 18
        expect Mara guards 1
        """,
    )


@pytest.mark.parametrize("ending", ["round", "exchange"])
def test_a_new_round_gives_a_guard_only_to_those_with_none(referee, ending):
    plays(
        referee,
        MUTINY,
        f"""
        defend Wren
        taunt Orrin Mara 8
        retort Mara 3
        join Mara stay
        expect Mara guards 0
        {ending}
        expect Mara guards 1
        expect Pete guards 1
        expect Wren guards 2
        expect Wren screens 1
        """,
    )


def test_each_dispute_has_its_own_guards(referee):
    plays(
        referee,
        MUTINY,
        """
        taunt Orrin Mara 8
        retort Mara 3
        dispute supper Mara Pete
        expect Mara guards 1
        resume mutiny
        expect Mara guards 0
        """,
    )


def test_with_no_dispute_an_attack_deals_scorn_and_its_target_defends_once(referee):
    plays(
        referee,
        CAST,
        """
        taunt Mara Pete 6
        refused: retort Wren 3
        insight Pete 18
        refused: retort Pete 3
        hit bbg
        expect Pete sway 10
        threaten Orrin Pete 10
        retort Pete 9
        refused: hit
        refused: convince Mara Crew 9
        refused: defend Mara
        """,
    )


def test_an_outsiders_attack_leaves_the_dispute_alone(referee):
    plays(
        referee,
        MUTINY,
        "add Ann 10",
        """
        set mutiny/home sway 2
        taunt Ann Mara 7
        refused: retort Pete 3
        retort Mara 18
        hit bb
        expect Mara sway 11
        expect Mara guards 1
        expect mutiny/home sway 2
        expect mutiny tension 0
        platform raft Wren
        expect mutiny/raft counts yes
        """,
    )


def test_being_in_a_dispute_on_hold_is_being_outside(referee):
    plays(
        referee,
        MUTINY,
        """
        dispute supper Pete Wren
        taunt Mara Orrin 8
        hit bbb
        expect Orrin sway 11
        expect mutiny tension 0
        expect supper tension 0
        """,
    )


def test_allow_needs_a_waiting_attack_and_leaves_it_waiting(referee):
    plays(referee, "add Al 12", "add Bo 12")
    assert "No attack is waiting" in referee.is_refused("allow")
    plays(referee, "threaten Al Bo 3")
    assert "Nobody else defends" in referee.does("allow")
    assert "allowed already" in referee.is_refused("allow")
    plays(referee, "undo", "allow", "hit", "audit")
