"""An entry that is decided again keeps whom and what it was about, and its dice."""

import pytest

from tests.corrections.scenes import MUTINY, flowing, told


def test_other_dice_stay_with_the_character_who_rolled(referee):
    referee.runs("add Daniel 10\ncheck Dan command 13\nfix 1 --yes --insert add Dan 15")
    referee.does("fix 2 --yes 9")
    assert [(c["who"], c["roll"]) for c in referee.reads("why 2")["checks"]] == [("Daniel", 9)]


def test_other_dice_survive_a_rename_and_keep_a_secret(referee):
    referee.runs("add Al\ncheck Al command 13 --secret\nrename Al Bo\nadd Al\nfix 2 --yes 9")
    assert referee.reads("why 2")["secret"]
    assert referee.reads("why 2 --referee")["command"] == "check Bo command 9 --secret"


@pytest.mark.parametrize(
    "later", ["platform x Al", "round", "tension 1", "close", "target 9", "leave Al", "join Bo"]
)
def test_nothing_moves_into_another_dispute(referee, later):
    referee.runs(f"add Al\nadd Bo\ndispute a Al Bo\ndispute b Al Bo\n{later}")
    referee.runs("fix 4 --yes --strike\naudit")
    assert told(referee)[5].startswith("Struck") and referee.reads("history a")["tension"] == 0
    referee.runs("fix 4 --yes dispute b Al Bo\naudit")
    assert not told(referee)[5].startswith("Struck")


def test_an_attack_outside_a_dispute_does_not_move_into_one(referee):
    referee.runs(MUTINY + "close\ntaunt Mara Orrin 3\nfix 7 --yes --strike\naudit")
    assert told(referee)[8].startswith("Struck")


def test_a_backlash_does_not_go_to_another_platform(referee):
    referee.runs(
        "add Al\nadd Bo\ndispute d Al Bo --debate --target 9\nplatform a Al\nplatform b Bo"
    )
    referee.runs("interference Al\nbacklash 3\nfix 6 --yes interference Bo\naudit")
    referee.runs("expect d/a sway 0\nexpect d/b sway 0")


def test_under_auto_the_leading_opponent_gains_a_backlash(referee):
    referee.runs("add Al\nadd Bo\nadd Cy\ndispute d Al Bo Cy --debate --target 99")
    referee.runs(
        "platform a Al\nplatform b Bo\nplatform c Cy\nset d/c sway 1\ninterference Al\nauto"
    )
    totals = [platform["sway"] for platform in referee.reads("history d")["platforms"]]
    assert totals[:2] == [0, 0] and totals[2] > 1


def test_a_backlash_lapses_with_its_debate(referee):
    referee.runs("add Al\nadd Bo\ndispute d Al Bo --debate\nplatform a Al\nplatform b Bo")
    referee.runs("interference Al\nclose")
    assert referee.reads("status")["owed"] == []


def test_the_defendant_cannot_be_a_judge(referee):
    referee.does("add Al")
    assert "judge" in referee.is_refused("dispute t Al --trial Al --charge x --judge Al")


@pytest.mark.parametrize("fix", ["--strike", "rule check-dice 3d4"])
def test_loaded_dice_do_not_pass_for_fair_ones(referee, fix):
    referee.runs(f"add Pete\nrule check-dice 3d1\ncheck Pete command\nfix 2 --yes {fix}\naudit")
    assert "rolled 3d1" in referee.reads("why 3 --referee")["what"]
    assert "3d1" in referee.is_refused("fix 3 --yes --referee check Pete negotiate")


def test_a_total_from_the_table_outlives_a_forgotten_dice_rule(referee):
    referee.runs("add Pete\ncheck Pete command 9\nfix 1 --yes --insert rule check-dice 2d8\naudit")
    assert referee.reads("why 2")["dice"][0]["dice"] == "2d8"


def test_audit_sets_the_old_dice_beside_the_new(referee):
    referee.runs("add Pete\nrule check-dice 3d1\ncheck Pete command\nfix 3 --yes 1,1,1")
    [row] = referee.reads("audit")["rerolled"]
    assert "the tool rolled 3" in row["what"].partition("Then #3")[0] and "Then #3" in row["what"]


def test_a_verdict_after_the_fix_gives_no_stale_advice(referee):
    referee.runs("add Pete\ncheck Pete command 9\nchallenge 2 a ten")
    assert "`overturn 2`" in referee.does("fix 2 --yes 10")
    assert "fix 2" not in referee.does("overturn 2")


TWICE = "add Ottoline 10\nscorn Ottoline 1\nadd Otoline 12\nscorn Otoline 2\nscorn Ottoline 3\n"


@pytest.mark.parametrize(
    ("names", "sway"), [("Otoline Ottoline", 4), ("Ottoline Otoline", 6)], ids=["later", "earlier"]
)
def test_merge_gives_all_to_who_stays_and_one_undo_parts_them(referee, names, sway):
    referee.runs(TWICE + "dispute d Ottoline Otoline")
    before, (gone, stays) = referee.reads("cast"), names.split()
    assert "Nothing was recorded" in referee.is_refused(f"merge {names}")
    referee.runs(f"merge {names} --yes\naudit")
    assert [(row["name"], row["sway"]) for row in referee.reads("cast")] == [(stays, sway)]
    assert not any(gone in row["command"] for row in referee.reads("replay") if row["entry"] != 3)
    assert "is merged into" in flowing(referee.does("rulings"))
    referee.runs("undo\naudit")
    assert referee.reads("cast") == before


def test_merge_strikes_what_the_two_did_to_each_other(referee):
    referee.runs(TWICE + "taunt Ottoline Otoline 3\nrename Otoline Otto\nmerge Otto Ottoline --yes")
    assert [told(referee)[number][:6] for number in (6, 7)] == ["Struck"] * 2
    referee.runs("expect Ottoline sway 4\naudit")


def test_merge_publishes_no_secret_character(referee):
    referee.runs("add Al\nadd Spy --secret\nadd Spi --secret\nscorn Spi 1")
    referee.is_refused("merge Spy Al --yes", status=2)
    referee.runs("merge Spi Spy --yes")
    assert "Sp" not in referee.does("log") and referee.reads("sheet Spy --referee")["sway"] == 7


def test_a_struck_platform_keeps_its_name_and_not_that_of_an_undone_fix(referee):
    referee.runs("add Al\ndispute d Al\nplatform aye Al\njoin Al aye")
    referee.runs("fix 3 --yes platform nay Al\nundo\nfix 3 --yes --strike")
    log = referee.reads("log --referee")
    assert "aye" in log[3]["what"] and "nay" not in log[3]["what"]
