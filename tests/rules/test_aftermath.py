"""Who is bound by a win, and until when."""

from tests.rules.table import MUTINY, plays, win


def test_after_a_clear_win_only_opponents_with_grit_may_choose(referee):
    plays(
        referee,
        MUTINY,
        "add Ann --no-grit",
        "join Ann stay",
        win(2),
        """
        expect Mara stance follows
        expect Wren stance follows
        expect Crew stance follows
        expect Orrin stance chooses
        expect Ann stance follows
        refused: resolve Wren 3
        refused: choose Wren refuse
        refused: choose Ann refuse
        """,
    )


def test_exactly_half_is_a_clear_win(referee):
    plays(
        referee,
        MUTINY,
        """
        set mutiny/stay sway 3
        set mutiny/home sway 6
        expect Wren stance follows
        """,
    )


def test_after_a_close_win_each_observer_checks_resolve(referee):
    plays(
        referee,
        MUTINY,
        "set Wren resolve 11",
        win(3),
        """
        expect Wren stance undecided
        expect Crew stance undecided
        expect Wren owes 0
        refused: choose Wren follow
        resolve Wren 11
        expect Wren stance chooses
        choose Wren refuse
        expect Wren stance refuses
        resolve Crew 9
        expect Crew stance follows
        refused: resolve Crew 3
        refused: choose Crew refuse
        """,
    )


def test_a_group_on_the_losing_side_follows(referee):
    plays(
        referee,
        MUTINY,
        "join Crew stay",
        """
        set mutiny/stay sway 4
        set mutiny/home sway 5
        expect Crew stance follows
        """,
    )


def test_any_participant_with_grit_may_refuse_but_nobody_opposes(referee):
    plays(
        referee,
        MUTINY,
        "set Pete grit no",
        win(),
        """
        choose Mara refuse
        expect Mara stance refuses
        refused: choose Pete refuse
        choose Orrin follow
        expect Orrin stance follows
        impossible: choose Orrin oppose
        """,
    )


def test_whoever_left_is_free(referee):
    plays(
        referee,
        MUTINY,
        "leave Pete",
        "leave Wren",
        "target 5",
        win(3),
        """
        expect Pete stance free
        expect Wren stance free
        refused: resolve Wren 9
        refused: choose Pete follow
        """,
    )


def test_damage_frees_one_follower_and_scorn_does_not(referee):
    plays(
        referee,
        MUTINY,
        win(),
        """
        scorn Wren 10
        expect Wren stance follows
        damage Wren
        expect Wren stance free
        expect Crew stance follows
        refused: choose Wren follow
        """,
    )


def test_completing_the_course_frees_everyone_who_was_bound_or_undecided(referee):
    plays(
        referee,
        MUTINY,
        "refused: complete mutiny",
        win(3),
        """
        resolve Crew 18
        complete mutiny
        expect Mara stance free
        expect Crew stance free
        expect Wren stance free
        refused: resolve Wren 9
        refused: complete mutiny
        """,
    )


def test_an_eliminated_observer_owes_no_resolve_check(referee):
    plays(
        referee,
        MUTINY,
        win(3),
        """
        scorn Wren 50
        expect Wren stance free
        refused: resolve Wren 9
        """,
    )


SUPPER = """
dispute supper Mara Pete Wren
platform inn Mara --intent "Eat ashore"
platform boat Pete
set supper/boat sway 2
set supper/inn sway 3
"""


def bound_by(referee, name):
    return [course["dispute"] for course in referee.reads(f"sheet {name}")["commitments"]]


def test_resolve_pays_the_oldest_check_and_choose_answers_the_latest_win(referee):
    plays(referee, MUTINY, win(3), SUPPER, "resolve Wren 18", "expect Wren stance undecided")
    assert bound_by(referee, "Wren") == ["mutiny"]
    plays(referee, "choose Mara refuse", "choose Orrin follow")
    assert bound_by(referee, "Mara") == bound_by(referee, "Orrin") == ["mutiny"]


def test_damage_ends_every_commitment_and_completion_only_one(referee):
    plays(referee, MUTINY, win(), SUPPER, "resolve Wren 18", "damage Mara")
    assert bound_by(referee, "Mara") == []
    assert bound_by(referee, "Wren") == ["mutiny", "supper"]
    plays(referee, "complete mutiny")
    assert referee.reads("sheet Wren")["commitments"] == [
        {"dispute": "supper", "platform": "inn", "intent": "Eat ashore"}
    ]
