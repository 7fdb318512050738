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
