"""Reactions, jurors, lists of names, waivers, oaths, and the ties between characters."""

import shutil
from contextlib import closing
from fractions import Fraction
from itertools import product

import pytest

from tests.corrections.sitting import Sitting
from tests.frozen.test_frozen import RELEASES
from tests.rules.table import CALM, CAST, DEBATE, MUTINY, opening, plays, win
from tracker import REFEREE, Campaign
from tracker.domain.counters import IN_THE_RECORD
from tracker.domain.events.rolls import CheckRolled
from tracker.domain.odds import best_chance


@pytest.fixture
def sitting(tmp_path):
    with closing(Sitting(tmp_path / "table.db")) as sitting:
        yield sitting


def test_a_reaction_counts_only_against_its_giver(referee):
    plays(
        referee,
        CALM,
        """
        impress Mara Wren 18
        refused: modifier Mara bonus --with Wren charm
        impossible: modifier Mara penalty --with Mara doubt
        impress Mara Crew 9
        modifier Mara bonus --with Crew wages
        refused: modifier Mara penalty --with Crew Wages
        modifier Mara penalty --with Orrin an old grudge
        convince Mara Crew 18
        expect last target 13
        convince Mara Wren 18
        expect last target 11
        check Mara resolve 9 --against Crew
        expect last target 8
        check Crew negotiate 9 --against Mara
        expect last target 6
        convince Orrin Wren 3
        retort Mara 18
        expect last target 9
        drop
        impossible: modifier Mara clear wages
        impossible: modifier Mara clear --with Orrin wages
        modifier Mara clear --with Crew wag
        convince Mara Crew 18
        expect last target 11
        """,
    )


def test_only_named_jurors_can_be_convinced(referee):
    plays(
        referee,
        CAST,
        """
        impossible: dispute theft Mara --juror Crew
        impossible: dispute theft Mara --trial Pete --charge theft --juror Crew --judge Wren
        refused: dispute theft Mara --trial Pete --charge theft --juror Pete
        dispute theft Mara Orrin Wren --trial Pete --charge theft --juror Crew
        join Orrin guilty
        join Mara innocent
        refused: convince Mara Wren 18
        convince Mara Crew 18
        promote Crew Bosun
        convince Mara Bosun 18
        """,
    )


def test_players_stands_for_every_player_in_play(referee):
    plays(
        referee,
        CAST,
        """
        add Gone 9 --as player
        retire Gone
        set Wren kind player
        scorn Mara 5
        scorn Wren 5
        scorn Orrin 5
        ap players 2
        expect Wren sway 7
        expect Orrin sway 9
        loyalty Players Orrin
        expect Mara sway 13
        expect Orrin sway 14
        set Pete trouble 2
        set Orrin trouble 1
        focus players Orrin
        expect Pete trouble 0
        expect Orrin trouble 0
        dispute quay players Orrin Crew
        platform sail players
        platform wait Orrin
        join Crew Pete wait
        """,
    )
    sides = [side["supporters"] for side in referee.reads("status")["current"]["platforms"]]
    assert sides == [["Mara", "Wren"], ["Pete", "Orrin", "Crew"]]


def test_players_leaves_out_a_secret_player(referee):
    plays(referee, "add Mara 9 --as player\nadd Spy 9 --as player --secret")
    said = referee.does("ap players 1")
    assert "Mara gains" in said
    assert "Spy" not in referee.does(f"why {referee.entry} --referee")


def test_a_character_called_players_keeps_the_name(referee):
    plays(referee, "add Orrin 9\nrefused: focus players")
    plays(referee, "add Mara 9 --as player\nadd Players 9\nscorn Mara 2\nscorn Players 2")
    plays(referee, "loyalty players\nexpect Players sway 9\nexpect Mara sway 7")


def test_a_ruling_waives_the_oldest_roll(referee):
    plays(
        referee,
        MUTINY,
        """
        refused: drop Wren --force mercy
        scorn Wren 12
        scorn Wren 5
        refused: drop Wren
        drop Wren --force mercy
        expect Wren owes 1
        trouble Wren 6
        expect Wren trouble 1
        """,
        win(rival=3),
        "drop Crew --force asleep\nexpect Crew stance chooses\nrefused: resolve Crew 9",
    )
    assert "mercy" in referee.does("rulings")


def test_a_backlash_is_waived_by_its_platform(referee):
    plays(
        referee,
        DEBATE,
        "interference Mara\nrefused: drop stay --force no\nrefused: drop Mara --force no",
        "drop home --force provoked\nrefused: backlash 3",
    )


def test_an_oath_binds_until_it_is_completed(referee):
    plays(referee, MUTINY, 'bind oath players --intent "Find the heir"\nrefused: bind oath Wren')
    status = referee.reads("status")
    assert status["current"]["name"] == "mutiny"
    assert referee.reads("sheet Pete")["commitments"][0]["intent"] == "Find the heir"
    assert "Find the heir" in referee.does("history oath")
    plays(referee, "refused: resume oath\ndamage Pete")
    assert referee.reads("status")["commitments"][0]["bound"] == ["Mara", "Pete"]
    plays(referee, "complete oath\nrefused: complete oath")
    assert referee.reads("sheet Mara")["commitments"] == []


@pytest.mark.parametrize("present", ["", "Orrin"])
def test_a_choice_waits_through_another_win(sitting, present):
    def choosing():
        return [(row["name"], row["dispute"]) for row in sitting.shell.reads("status")["choosing"]]

    again = f"dispute supper Mara {present}\nplatform inn Mara\nset supper/inn sway 9"
    plays(sitting.shell, MUTINY, win(), again)
    assert choosing() == [("Orrin", "mutiny")]
    plays(sitting.shell, "choose Orrin refuse")
    assert choosing() == []
    plays(sitting.shell, "undo")
    assert choosing() == [("Orrin", "mutiny")]


def test_ties_follow_undo_and_fix(sitting):
    plays(
        sitting.shell,
        CAST,
        """
        court Mara Orrin 9
        court Mara Pete 9
        undo
        fix 6 --yes court Mara Wren 9
        impress Mara Crew 9
        modifier Mara bonus --with Crew wages
        modifier Pete penalty --with Crew debts
        undo
        """,
    )
    state, mara, crew = sitting.state, 1, 5
    assert sitting.view.sheet(mara).courted == ("Wren",)
    assert sitting.view.sheet(crew).remembers == ("Mara",)
    assert sitting.view.sheet(mara).remembered_by == ("Crew",)
    assert [(c.name, r.reason) for c, r in state.reactions_to(mara)] == [("Crew", "wages")]
    assert [state.cast[who].name for who in state.rosters.each(f"reacts {crew}")] == ["Mara"]


def test_ties_are_known_in_a_campaign_of_format_1(tmp_path):
    shutil.copyfile(RELEASES[0] / "campaign.db", path := tmp_path / "old.db")
    with Campaign.open(path) as campaign:
        view = campaign.view(audience=REFEREE)
        events = [event for entry in view.corrected(1, view.last) for event in entry.events]
        courtings = [e for e in events if isinstance(e, CheckRolled) and e.purpose == "court"]
        memories = [
            memory for memory in view.state.impressions.scan().values() if memory.remembered
        ]
        assert courtings
        assert memories
        for who in view.state.cast.scan():
            assert set(view.courted(who)) == {e.other for e in courtings if e.who == who}
            remembered = {memory.who for memory in memories if memory.audience == who}
            assert set(view.sheet(who).remembers) == {view.state.cast[n].name for n in remembered}


@pytest.mark.parametrize(
    ("rules", "hits", "faces"),
    [("", 2, "45"), ("rule first tension", 1, "45"), ("rule sway-faces blue+red", 2, "456")],
)
def test_the_best_chance_is_that_of_every_throw(sitting, rules, hits, faces):
    plays(sitting.shell, CAST, rules, opening("--threshold 1 --target 3"))
    throws = list(product("123456", repeat=3 * hits))
    wins = sum(sum(face in faces for face in throw) >= 3 for throw in throws)
    assert best_chance(sitting.state, sitting.state.current) == Fraction(wins, len(throws))


def test_a_crowd_cannot_be_won_and_a_debate_cannot_break(sitting):
    plays(sitting.shell, DEBATE)
    assert best_chance(sitting.state, sitting.state.current) is None
    plays(sitting.shell, "add Mob 8 --size 900\ndispute riot Mara Mob")
    assert best_chance(sitting.state, sitting.state.current) == 0


def test_the_target_of_a_dispute_on_hold_still_follows_who_is_there(referee):
    plays(referee, MUTINY, "dispute supper Pete\nset Crew size 15\nexpect mutiny target 10")


def test_many_counters_leave_the_character_record_small(sitting):
    many = [f"c{n}" for n in range(IN_THE_RECORD + 40, 0, -1)]
    plays(sitting.shell, "add Pete 12", *(f"counter Pete {name} 1" for name in many))
    size = len(sitting.state.fork().cast.encoded(1))
    plays(
        sitting.shell,
        """
        counter Pete last-one 1
        counter Pete C1 +4
        set Pete c2 -7
        counter Pete c72 +1
        counter Pete c3 9
        undo
        fix 73 --yes counter Pete c1 10
        expect Pete c1 14
        expect Pete c2 -7
        expect Pete c3 1
        expect Pete c72 2
        """,
    )
    assert len(sitting.state.fork().cast.encoded(1)) < size + 10
    assert [row["counter"] for row in sitting.reads("sheet Pete")["counters"]] == [
        *many,
        "last-one",
    ]
    assert [row["value"] for row in sitting.reads("why Pete c1")] == [10, 14]


def test_sentences_read_as_a_person_would_say_them(referee):
    said = plays(
        referee,
        """
        add Courtiers 9
        add Pete 12
        check Pete command 9 --bonus "double shares"
        check Pete command 9 --penalty mud --penalty rain --bonus luck
        check Pete command 9 --penalty mud --bonus luck
        counter Courtiers coin 3
        dispute trial Courtiers --trial Pete --charge theft
        """,
    )
    assert "against 9 (command 7, plus 2 for double shares)" in said
    assert "against 5 (command 7, less 2 for mud and rain, despite luck)" in said
    assert "against command 7 (luck cancelled by mud)" in said
    assert "Courtiers' coin" in said
    assert "The trial opens." in said


def test_the_eliminated_are_never_told_as_flustered(referee):
    plays(referee, "add Pete 12\nscorn Pete 60\nfocus Pete")
    assert "1 in all, eliminated" in referee.does("scorn Pete 10")


def test_a_campaign_under_way_starts_at_any_later_session(referee):
    plays(
        referee,
        """
        session start --number 14 --date 2026-10-02
        refused: session start --number 14
        refused: session start --number 0
        impossible: session start --number -1
        impossible: session end --number 14
        session start
        note the lamp
        """,
    )
    assert [row["session"] for row in referee.reads("sessions")] == [14, 15]
    assert "the lamp" in referee.does("recap")
    plays(referee, "fix 1 --yes session start --number 20")
    assert [row["session"] for row in referee.reads("sessions")] == [20, 21]
    assert referee.reads("sessions")[0]["date"] == "2026-10-02"


def test_a_skipped_session_number_does_not_bring_back_the_first_evening(referee):
    assert "Next:" in referee.does("session start")
    assert "Next:" not in referee.does("session start --number 10")
