"""Turn order, and what it does to rounds and guards."""

import pytest

from tests.rules.table import ARGUMENT, CALM, DEBATE, MUTINY, latest_events, plays

ORDER = "order Orrin Mara Pete"


def test_without_an_order_nobody_is_up_and_anyone_acts_again(referee):
    plays(
        referee,
        CALM,
        """
        expect mutiny up nobody
        convince Mara Crew 18
        convince Mara Crew 18
        round
        round
        impossible: convince Crew 9
        impossible: defend
        impossible: pass
        refused: pass Mara
        """,
    )
    assert "no turn order" in referee.does("order")


def test_each_has_one_action_and_may_take_it_early(referee):
    plays(
        referee,
        CALM,
        ORDER,
        """
        defend Pete
        expect mutiny up Orrin
        refused: defend Pete
        refused: pass Pete
        refused: convince Pete Crew 9
        convince Pete Crew 18 --force "a second wind"
        expect mutiny up Orrin
        pass
        expect mutiny up Mara
        """,
    )
    assert (
        referee.does("order") == "Round 1: Orrin (acted), Mara (up), Pete (acted). Next: Orrin.\n"
    )
    assert referee.reads("order")["order"][1] == {"name": "Mara", "acted": False, "up": True}


@pytest.mark.parametrize(
    ("short", "stored"),
    [
        ("convince Crew", "convince Orrin Crew"),
        ("convince cr 9 --for home", "convince Orrin cr 9 --for home"),
        ("taunt Mara 2 3 4", "taunt Orrin Mara 2 3 4"),
        ("threaten Mara 2,3,4", "threaten Orrin Mara 2,3,4"),
        ("deceive home", "deceive Orrin home"),
        ("deceive home 9", "deceive Orrin home 9"),
        ("defend", "defend Orrin"),
        ("pass", "pass Orrin"),
    ],
)
def test_a_left_out_actor_is_whoever_is_up(referee, short, stored):
    plays(referee, CALM, ORDER, short, "expect mutiny up Mara")
    why = referee.reads(f"why {referee.entry}")
    assert why["command"] == stored
    if any(map(str.isdigit, short)):
        assert why["checks"][0]["roll"] == 9


def test_an_outsider_who_acts_joins_the_end(referee):
    plays(referee, CALM, "order Orrin Mara", "pass Wren\npass\npass\npass\npass")
    assert (
        referee.does("order") == "Round 2: Orrin (acted), Mara (acted), Wren (up). Next: Orrin.\n"
    )


def test_the_order_is_of_those_present_and_may_be_given_again(referee):
    plays(
        referee,
        CALM,
        """
        leave Pete
        refused: order Orrin Pete
        order players Orrin
        pass
        order Mara Wren Orrin
        expect mutiny up Wren
        refused: pass Mara
        order Mara
        """,
    )
    assert referee.reads("order")["round"] == 2


def test_the_round_waits_for_its_last_attack(referee):
    plays(
        referee,
        CALM,
        """
        order Orrin Mara
        refused: round
        pass
        convince Crew 9
        expect mutiny up nobody
        refused: round
        refused: exchange
        refused: pass
        retort Wren 18
        retort Orrin 3
        expect mutiny up Orrin
        expect Orrin guards 0
        expect Wren guards 1
        pass
        expect Orrin guards 1
        round
        expect mutiny up Orrin
        refused: round
        exchange
        expect mutiny tension 1
        """,
    )


@pytest.mark.parametrize(
    "going", ["leave Pete", "set Pete trouble 3", "scorn Pete 60", "retire Pete"]
)
def test_the_round_ends_when_its_last_actor_can_no_longer_act(referee, going):
    plays(referee, CALM, ORDER, "pass\npass", going, "expect mutiny up Orrin\npass\npass")
    assert referee.reads("order")["round"] == 3


def test_whoever_comes_back_keeps_their_place_and_has_still_acted(referee):
    plays(
        referee,
        CALM,
        ORDER,
        """
        leave Orrin
        expect mutiny up Mara
        pass
        join Orrin stay
        expect mutiny up Orrin
        leave Mara
        join Mara home
        refused: pass Mara
        """,
    )


def test_no_round_ends_while_nobody_can_act(referee):
    plays(referee, CALM, "order Pete\nset Pete trouble 3\nnote a pause\nrefused: pass")
    assert referee.reads("order")["round"] == 1


def test_the_fifth_round_can_break_the_dispute_and_a_win_ends_no_round(referee):
    plays(referee, MUTINY, "order Mara\ntension 3", "pass\n" * 5, "expect mutiny state broken")
    plays(referee, "undo\nset mutiny/home sway 4\nconvince Crew 9\nhit bgg\nexpect mutiny up none")
    assert "round-ended" not in str(latest_events(referee))


def test_a_debate_passes_over_all_but_a_sides_speaker(referee):
    plays(
        referee,
        DEBATE,
        """
        order Mara Pete Orrin
        defend
        expect mutiny up Orrin
        convince Crew 18
        expect mutiny up Mara
        speaker Pete
        expect mutiny up Pete
        round --force "a recess"
        pass
        expect mutiny up Pete
        """,
    )


def test_arguing_is_an_action_and_resets_guards(referee):
    plays(
        referee,
        ARGUMENT,
        """
        order Mara Orrin
        set Mara guards 0
        argue 11
        expect Mara guards 1
        refused: argue Mara 11
        argue 2 3 3
        expect last roll 8
        expect mutiny up Mara
        """,
    )


def test_undo_gives_the_turn_back(referee):
    plays(referee, CALM, ORDER, "pass\npass\npass\nundo\nexpect mutiny up Pete")
    plays(referee, "redo\nexpect mutiny up Orrin")


@pytest.mark.parametrize("then", ["pass", "defend", "convince Crew 18"])
def test_an_attack_that_a_fix_leaves_waiting_costs_nobody_a_turn(referee, then):
    plays(referee, CALM, "order Orrin Mara\npass\nconvince Crew 18")
    failed = referee.entry
    plays(referee, then, f"fix {failed} --yes 9")
    assert referee.does("order") == "Round 2: Orrin (acted), Mara (up). Next: Orrin.\n"


def test_a_fix_of_the_order_leaves_each_action_with_its_actor(referee):
    plays(referee, CALM, ORDER)
    plays(referee, "defend", f"fix {referee.entry} --yes order Mara Orrin Pete")
    plays(referee, "expect Orrin guards 2\nexpect mutiny up Mara")
