"""What the fourth edition changed, and that entries of the third are still judged by the third."""

import lzma
from pathlib import Path

import pytest

from tests.referee import Referee
from tests.rules.table import plays

CAST = """
session start --date 2026-10-02
rule phones dice
add Ann 13 --as player --negotiate 11
add Bob 12 --as player
add Voss 13
add Kim 11
add Crew 8 --size 8
"""
SIDES = "platform home Ann Bob\nplatform stay Voss"
ROW = f"dispute row Ann Bob Voss Crew --threshold 9\n{SIDES}\norder Ann Voss Bob"
DEBATE = f"dispute deb Ann Bob Voss Crew --debate --target 9\n{SIDES}"


@pytest.fixture
def table(referee):
    plays(referee, CAST)
    return referee


def target_of(referee, entry="last"):
    return referee.reads(f"why {entry}")["checks"][0]["target"]


def moves(referee, player, verb=""):
    offered = referee.reads(f"status --player {player}")["moves"]
    return [move["line"] for move in offered if move["line"].startswith(verb)]


def won(name, winner, loser):
    return f"""
    dispute {name} {winner} {loser} Crew --target 2
    platform yes {winner}
    platform no {loser}
    set {name}/yes sway 2
    """


@pytest.mark.parametrize("move", ["join Ann stay", "join Ann"])
@pytest.mark.parametrize("gainer", ["", "--for stay"])
def test_a_backlash_is_owed_by_the_side_that_made_the_attack(table, move, gainer):
    plays(table, DEBATE, f"convince Ann Crew 9 {gainer}\nallow\n{move}\nhit bbg")
    assert [owed["who"] for owed in table.reads("status")["owed"]] == ["home"]


def test_nobody_is_offered_another_side_while_an_attack_waits(table):
    plays(table, ROW, "threaten Voss Bob 5")
    assert {line.split()[0] for line in moves(table, "Bob")} == {"retort", "check"}
    plays(table, "drop")
    assert {"join Bob stay", "join Bob", "leave Bob"} < set(moves(table, "Bob"))


def test_a_player_may_arrive_but_not_come_back(table):
    plays(table, "dispute row Ann Voss\nplatform stay Voss")
    assert moves(table, "Bob", "join") == ["join Bob stay", "join Bob"]
    plays(table, "join Bob\nleave Bob")
    assert moves(table, "Bob", "join") == []


def test_a_failed_first_impression_bars_an_earlier_bonus_only(table):
    plays(table, "modifier Ann bonus --with Kim fame\nmodifier Ann bonus --with Voss fame")
    assert "no longer counts" in table.does("impress Ann Kim 18")
    assert "fame (barred" in table.does("sheet Ann")
    for lines, other, target in (
        ("", "Kim", 11),
        ("", "Voss", 13),
        ("modifier Ann bonus --with Kim gift --force pity", "Kim", 13),
        ("modifier Ann clear --with Kim gift\nimpress Ann Kim 3 --force again", "Kim", 13),
        ("modifier Ann penalty --with Crew rude\nimpress Ann Crew 18", "Crew", 9),
    ):
        plays(table, lines, f"check Ann negotiate 10 --against {other}")
        assert target_of(table) == target, lines


def test_a_barred_bonus_stays_barred_with_a_promoted_member(table):
    plays(table, "modifier Ann bonus --with Crew fame\nimpress Ann Crew 18\npromote Crew Cook")
    plays(table, "check Ann negotiate 10 --against Cook")
    assert target_of(table) == 11


@pytest.mark.parametrize(
    ("goes", "returns"),
    [
        ("leave Ann", "join Ann home"),
        ("join Ann stay", "join Ann home"),
        ("join Ann", "join Ann home"),
        ("scorn Ann 43", "focus Ann"),
        ("set Ann trouble 3", "focus Ann"),
        ("retire Ann", "set Ann retired no\njoin Ann home"),
    ],
)
def test_a_speaker_who_goes_before_speaking_frees_the_floor(table, goes, returns):
    plays(table, DEBATE, "order Voss Ann Bob\nspeaker Ann")
    assert "Ann no longer speaks for home" in table.does(goes)
    plays(table, returns, "convince Voss Crew 5\nretort Bob 3")


def test_a_speaker_who_has_spoken_has_used_the_sides_turn(table):
    plays(table, DEBATE, "convince Ann Crew 18\nleave Ann\nconvince Voss Crew 5")
    plays(table, "refused: retort Bob 3")


def test_someone_broken_is_not_named_speaker(table):
    plays(table, DEBATE, "set Ann trouble 3\nrefused: speaker Ann")


def test_a_promoted_member_keeps_the_groups_modifiers_and_commitments(table):
    plays(table, "modifier Crew penalty drunk\nbind oath Crew", won("row", "Ann", "Voss"))
    plays(table, "promote Crew Cook\nexpect Cook stance follows\nrefused: choose Cook refuse")

    def courses():
        return [course["dispute"] for course in table.reads("sheet Cook")["commitments"]]

    assert table.reads("sheet Cook")["modifiers"] == ["penalty: drunk"]
    assert courses() == ["oath", "row"]
    plays(table, "damage Cook\nexpect Crew stance follows")
    assert courses() == ["oath"]
    plays(table, "complete oath")
    assert courses() == []


def test_a_choice_is_offered_after_a_later_win_without_the_player(table):
    plays(table, won("one", "Voss", "Bob"), won("two", "Voss", "Ann"))
    assert moves(table, "Bob", "choose") == ["choose Bob follow", "choose Bob refuse"]


def test_a_winner_may_refuse_and_still_make_an_older_choice(table):
    plays(table, won("one", "Voss", "Ann"), won("two", "Ann", "Voss"))
    assert moves(table, "Ann", "choose") == [
        "choose Ann refuse",
        "choose Ann follow",
        "choose Ann refuse --after one",
    ]
    plays(table, "choose Ann refuse --after one\nexpect Ann stance follows")
    plays(table, "refused: choose Ann follow --after one\nrefused: choose Bob follow --after one")


def test_nobody_takes_up_a_course_that_is_completed(table):
    plays(table, won("one", "Voss", "Ann"), "choose Ann refuse\ncomplete one")
    plays(table, "refused: choose Ann follow")
    assert moves(table, "Ann", "choose") == []


def test_a_counter_is_offered_once_the_player_has_seen_it_checked(table):
    plays(table, "counter Ann Bob fight 12\ncheck Bob fight 9\ncheck Ann fight 9 --secret")
    for lines, offered in (
        ("", False),
        ("reveal last", True),
        ("undo", False),
        ("check Ann fight 9", True),
        ("note filler\n" * 1100, True),
        ("undo --to 10", False),
    ):
        plays(table, lines)
        assert ("check Ann fight" in moves(table, "Ann")) == offered, lines[:20]


def test_an_order_leaves_out_the_retired_and_marks_the_broken(table):
    plays(table, "order Ann Voss Bob Kim\nretire Voss\nset Kim trouble 3")
    assert "Ann (up), Bob, Kim (skipped)." in table.does("order")


@pytest.mark.parametrize("scene", ["", ROW])
def test_an_order_says_that_a_repeated_name_has_one_turn(table, scene):
    plays(table, scene)
    assert "each has one turn" in table.does("order Voss Ann Voss Bob")


@pytest.mark.parametrize("end", ["session end", "session start --date 2026-10-09"])
def test_the_end_of_a_session_says_how_to_take_up_a_fight(table, end):
    plays(table, "order Ann Voss Bob", "pass\n" * 4)
    way = "`order Ann Voss Bob`, then `pass Ann`"
    assert way in table.does(end) and way in table.does("status")
    plays(table, "order Ann Voss Bob\norder --end")
    assert "`order" not in table.does("status")


@pytest.fixture
def third(tmp_path):
    """third-edition.txt as release 3.0.0 recorded it. It stops in the middle of an attack."""
    export = Path(__file__).with_name("third-edition.jsonl.xz")
    Path("old.jsonl").write_bytes(lzma.decompress(export.read_bytes()))
    referee = Referee(tmp_path / "old.db")
    referee.does("restore old.jsonl")
    return referee


def test_old_entries_keep_their_outcomes_through_a_fix(third):
    def story():
        return [entry["events"] for entry in third.reads("log --all")]

    before = story()
    plays(third, "fix 2 --yes --insert note long ago")
    assert f"corrected in #{third.entry}" not in third.does("replay")
    assert story()[: len(before)] == before


def test_an_old_entry_with_new_dice_is_judged_by_the_rules_of_its_day(third):
    plays(third, "fix 10 --yes 12")
    assert target_of(third, 10) == 13
    plays(third, "check Ann negotiate 12 --against Kim")
    assert target_of(third) == 11


def test_a_debate_that_the_third_edition_left_plays_on(third):
    plays(third, "retort Kim 18\nhit bbg")
    assert [owed["who"] for owed in third.reads("status")["owed"]] == ["home"]
