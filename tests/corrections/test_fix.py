import pexpect
import pytest

from tests.corrections.scenes import MUTINY, PETE, flowing, owed, told
from tests.referee import PROGRAM


def test_a_replacement_is_one_entry_and_later_ones_are_decided_again(referee):
    referee.runs(PETE + "fix 3 --yes trouble Pete 9\nexpect Pete trouble 0\nexpect Pete sway 4")
    assert referee.entry == 5


def test_a_fix_can_be_undone_and_the_same_entry_fixed_again(referee):
    referee.runs(PETE + "fix 2 --yes scorn Pete 13\nexpect Pete sway 4\nundo\nexpect Pete sway 0")
    referee.runs("fix 4 --yes ap Pete 2\nfix 3 --yes trouble Pete 3\nfix 4 --yes ap Pete 6")
    referee.runs("expect Pete sway 6\nundo\nexpect Pete sway 2\naudit")


def test_an_owed_roll_is_struck_with_its_cause_and_never_handed_on(referee):
    referee.runs("add Pete 12\nscorn Pete 12\nscorn Pete 14\ntrouble Pete 18\nfix 2 --yes --strike")
    assert told(referee)[4].startswith("Struck.")
    assert owed(referee) == [(3, "trouble")]
    referee.does("expect Pete trouble 0")


def test_a_defence_and_a_hit_are_struck_with_their_attack(referee):
    referee.runs(MUTINY + "convince Mara Crew 9\nretort Orrin 12\nhit bbb\nfix 7 --yes --strike")
    assert all(told(referee)[number].startswith("Struck.") for number in (7, 8, 9))
    referee.runs("expect mutiny/home sway 0\nexpect Orrin guards 1")


def test_a_hit_is_not_handed_to_an_attack_inserted_before_it(referee):
    referee.runs(MUTINY + "convince Mara Crew 9\nhit bbb")
    answer = referee.does("fix 7 --yes --insert convince Orrin Crew 5")
    assert "attack of #7 lapses" in answer
    assert owed(referee) == [(9, "attack")]
    referee.runs("expect mutiny/home sway 0\nexpect mutiny/stay sway 0")


def test_what_was_struck_in_consequence_comes_back_and_what_the_referee_struck_does_not(referee):
    referee.runs(PETE + "fix 4 --yes --strike\nfix 2 --yes scorn Pete 1\nexpect Pete trouble 0")
    referee.runs("fix 2 --yes scorn Pete 15\nexpect Pete trouble 1")
    assert told(referee)[4].startswith("Struck.")


def test_an_old_miss_that_now_succeeds_lapses_unless_its_hit_is_inserted(referee):
    referee.runs(MUTINY + "convince Mara Crew 15\nconvince Orrin Crew 5\nhit bgg")
    assert "fix 7 --insert hit" in referee.does("fix 7 --yes convince Mara Crew 5")
    assert "lapses" in told(referee)[8]
    referee.runs("expect mutiny/home sway 0\nfix 7 --yes --insert hit bbg")
    referee.runs("expect mutiny/home sway 2\nexpect mutiny/stay sway 1\naudit")
    assert "lapses" not in told(referee)[8]
    assert list(told(referee))[6:] == [7, 11, 8, 9]


def test_an_inserted_entry_can_be_fixed_followed_and_struck(referee):
    referee.runs("add Pete 12\nap Pete 1\nfix 1 --yes --insert scorn Pete 5\nexpect Pete sway 8")
    referee.runs("fix 3 --yes scorn Pete 7\nfix 3 --yes --insert ap Pete 2\nexpect Pete sway 8")
    assert list(told(referee)) == [1, 3, 5, 2]
    referee.runs("fix 3 --yes --strike\nexpect Pete sway 12\naudit")


def test_a_forgotten_session_begins_after_the_entry_named(referee):
    referee.runs("session start\nnote first\nnote second\nfix 2 --yes --insert session start")
    assert [referee.reads(f"recap {n}")["notes"] for n in (1, 2)] == [["first"], ["second"]]
    referee.does("fix 3 --yes --insert session start")
    assert referee.reads("recap 3")["notes"] == []


def test_later_entries_keep_the_house_rules_of_their_time(referee):
    check = "check Pete influence 13 --bonus a --bonus b\n"
    referee.runs(f"add Pete 12\n{check}rule modifiers stack\n{check}fix 1 --yes add Pete 10")
    targets = [referee.reads(f"why {number}")["checks"][0]["target"] for number in (2, 4)]
    assert targets == [12, 14]


def test_the_tools_dice_are_not_rolled_again(referee):
    referee.runs("add Pete 12\nroll Pete 100d100\nscorn Pete 15\nauto")
    dice = [referee.reads(f"why {number}")["dice"] for number in (2, 4)]
    referee.does("fix 1 --yes add Pete 11")
    assert [referee.reads(f"why {number}")["dice"] for number in (2, 4)] == dice
    assert referee.reads("why 4")["corrected_by"] == 5


def test_a_hit_that_would_need_another_die_is_struck(referee):
    referee.runs("add Pete 12\nadd Mara\ntaunt Pete Mara 3\nhit bb\nfix 1 --yes add Pete 13")
    assert told(referee)[4].startswith("Struck.")
    assert owed(referee) == [(3, "attack")]


@pytest.mark.parametrize(
    ("old", "new", "showed"),
    [
        ("check Pete command 1,2,6", "check Pete perform --bonus luck", "9 (1,2,6)"),
        ("roll Pete 100d100+1 777", "roll Pete 100d100+3", "779"),
        ("roll Pete 2d6+1 3,4", "roll Pete 2d6", "7 (3,4)"),
        ("check Pete command 17", "roll Pete 1d1", "1 (1)"),
    ],
)
def test_a_replacement_without_dice_reuses_the_old_ones_if_they_are_of_its_kind(
    referee, old, new, showed
):
    referee.runs(f"add Pete 12\n{old}\nfix 2 --yes {new}")
    assert [dice["showed"] for dice in referee.reads("why 2")["dice"]] == [showed]


def test_a_replacement_of_auto_rolls_nothing_again(referee):
    referee.runs("add Pete 12\nrule check-dice 10d100\nscorn Pete 15\nauto")
    dice = referee.reads("why 4")["dice"]
    assert "again" in referee.is_refused("fix 4 --yes auto")
    referee.does("fix 4 --yes trouble Pete --bonus luck")
    assert referee.reads("why 4")["dice"] == dice


def test_a_fix_may_use_a_name_as_it_was_or_as_it_is(referee):
    referee.runs("add Pete 12\nscorn Pete 1\nrename Pete Bosun\nadd Mara")
    referee.runs("fix 2 --yes scorn Pete 2\nfix 2 --yes scorn Bosun 3\nexpect Bosun sway 9")
    assert "at that point" in referee.is_refused("fix 2 --yes scorn Mara 3", 2)


def test_the_preview_shows_what_follows_and_the_lighter_courses_and_records_nothing(referee):
    referee.runs(PETE + "scorn Pete 1")
    status, preview, error = referee.tries("fix 2 scorn Pete 11")
    assert (status, referee.entry) == (1, 5)
    assert "--yes" in error
    differently, _, rest = preview.partition("Comes out differently")[2].partition("No longer")
    assert "#4" in differently and "#5" in differently and "#3" in rest
    assert "Pete sway 0 4" in flowing(rest) and "Pete trouble 1 0" in flowing(rest)
    assert "`ruling --on 2" in rest and "`set " in rest


def test_the_preview_shows_the_rolls_that_become_owed_and_the_disputes(referee):
    referee.runs(MUTINY + "convince Mara Crew 9\nhit bbb\nconvince Mara Crew 9\nhit bgg")
    preview = flowing(referee.tries("fix 8 --insert set mutiny/stay sway 3").out)
    assert "Crew owes a resolve check" in preview.partition("Becomes owed")[2]
    assert "mutiny stay sway 0 3" in preview


def test_the_preview_of_an_insertion_shows_sheets_that_change_in_consequence(referee):
    referee.runs("add Pete 12\nadd Mara 9\ntaunt Pete Mara 7\nhit bb")
    assert "Mara sway 7 9" in flowing(referee.tries("fix 2 --insert modifier Pete penalty mud").out)


def test_the_preview_says_how_an_entry_differs_even_if_only_in_its_bookkeeping(referee):
    referee.runs(MUTINY + "convince Mara Crew 15")
    preview = flowing(referee.tries("fix 3 add Crew 8 --size 10").out)
    assert "fixed at 4" in preview and "fixed at 6" in preview


@pytest.mark.parametrize(("reply", "trouble"), [("y", 0), ("n", 1), ("", 1)])
def test_a_terminal_is_asked(referee, reply, trouble):
    referee.runs(PETE)
    assert answered(referee, lambda: reply) == 0
    referee.does(f"expect Pete trouble {trouble}")


def test_a_yes_to_a_preview_that_is_out_of_date_records_nothing(referee):
    referee.runs(PETE)
    assert answered(referee, lambda: referee.does("note meanwhile") and "y") == 1
    assert referee.entry == 5


def answered(referee, reply):
    words = [*PROGRAM[1:], "-c", str(referee.location), "fix", "3", "trouble", "Pete", "9"]
    with pexpect.spawn(PROGRAM[0], words, encoding="utf-8") as terminal:
        terminal.expect_exact("Record this fix?")
        terminal.sendline(reply())
        terminal.expect(pexpect.EOF)
        return terminal.wait()


def test_a_script_must_say_yes(referee):
    assert referee.tries("run -", stdin=PETE + "fix 3 trouble Pete 9").status == 2
    assert referee.entry == 0


@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("fix 3 --yes", 2),
        ("fix 3 --yes --strike ap Pete 1", 2),
        ("fix 3 --yes --strike --insert", 2),
        ("fix 99 --yes --strike", 2),
        ("fix 3 --yes status", 2),
        ("fix 3 --yes undo", 2),
        ("fix 3 --yes trouble Pete 19", 2),
        ("fix 3 trouble Pete 9 --yes", 2),
        ("fix 3 --yes trouble Pete 9 --author Bo", 2),
        ("fix 3 --yes trouble Pete --help", 2),
        ("fix 2 --yes trouble Pete 9", 1),
        ("fix 1 --yes --insert auto", 1),
        ("fix 4 --yes --strike", 1),
        ("fix 5 --yes --strike", 1),
        ("fix 6 --yes --strike", 1),
        ("fix 7 --yes --strike", 1),
    ],
)
def test_a_fix_that_cannot_be_is_refused(referee, command, status):
    referee.runs(PETE + "fix 4 --yes --strike\nnote oops\nundo")
    assert referee.is_refused(command, status).count("\n") == 1


def test_views_tell_the_corrected_story_and_keep_the_original_in_sight(referee):
    referee.runs(MUTINY + "convince Mara Crew 9\nhit bbb")
    views = "history mutiny", "replay", "stats", "log", "why 7", "status"
    seen = [referee.does(view) for view in views]
    referee.does("fix 7 --yes convince Mara Crew 17")

    assert [referee.does(f"{view} --at 8") for view in views] == seen
    for steps in referee.reads("history mutiny")["steps"], referee.reads("replay"):
        assert "rolled 17" in steps[-2]["what"] and "corrected in #9" in steps[-2]["what"]
    [mara] = referee.reads("stats Mara")
    assert (mara["successes"], mara["mean_roll"], mara["corrected"]) == (0, 17, 2)
    assert "Mara*" in referee.does("stats")
    logged = referee.reads("log")[6]
    assert (logged["command"], logged["corrected_by"]) == ("convince Mara Crew 9", 9)
    versions = [version["command"] for version in referee.reads("why 7")["versions"]]
    assert versions == ["convince Mara Crew 9", "convince Mara Crew 17"]


def test_a_view_of_the_past_does_not_know_whom_a_later_fix_names(referee):
    referee.runs("add Pete 12\nadd Mara\nscorn Pete 1\nfix 3 --yes --strike")
    chain = referee.reads("why Mara sway")
    referee.does("fix 3 --yes scorn Mara 1")
    assert referee.reads("why Mara sway --at 4") == chain
