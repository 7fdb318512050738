"""What the answer to a correction says."""

FIXED = "add Pete 12 --as player\ncounter Pete coin +3\nfix 2 --yes counter Pete coin +9"


def test_undoing_a_fix_says_what_it_changes(referee):
    referee.runs(FIXED)
    assert "Now: Pete coin 3." in referee.does("undo")
    assert "Now: Pete coin 9." in referee.does("redo")


def test_an_overturned_correction_is_not_sent_to_fix(referee):
    referee.runs(f"{FIXED}\nscorn Pete 1")
    assert "`fix 3`" not in referee.does("overturn 3")
    assert "`fix 4`" in referee.does("overturn 4")


def test_audit_pairs_a_tool_roll_with_other_dice_that_replaced_it(referee):
    referee.runs("add Pete 12\nroll Pete 3d6\nfix 2 --yes roll Pete 2d6")
    [row] = referee.reads("audit")["rerolled"]
    assert "Then #2" in row["what"] and "2d6" in row["what"]


def test_audit_lists_a_tool_roll_that_was_passed_to_another_but_not_a_merged_one(referee):
    referee.runs("add Pete 12\nadd Bob 9\ncheck Bob command\nmerge Bob Pete --yes")
    assert referee.reads("audit")["rerolled"] == []
    referee.runs("undo\nfix 3 --yes check Pete command")
    assert [row["entry"] for row in referee.reads("audit")["rerolled"]] == [3]
