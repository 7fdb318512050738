"""The whole sheet that a card opens agrees with the card."""

from tests.html.reading import bubbles, go, sheet, whole_sheet

MASKS = """
add Pete 12 --as player
add Duke 13 --known-as Stranger
modifier Pete penalty --with Duke feud
reveal Duke --known-as Hood
note Calm
reveal Duke
scorn Pete 2
"""


def test_a_later_fix_and_rename_count_and_later_play_does_not(referee, open_replay):
    referee.runs("add Bob 12\nsession start\nscorn Bob 15\ntrouble Bob 11\nap Bob 4\nsession end")
    referee.runs("session start\nscorn Bob 1\nnote --open Bob owes rum\nnote Bob sulks")
    referee.does("fix 4 --yes trouble Bob 9")
    referee.does('fix 5 --yes --insert set Bob reminder "a spy"')
    referee.does("fix 5 --yes --insert add Kim 11")
    referee.does("rename Bob Rob")
    page = open_replay(referee, "--session 1 --referee", entry=6)
    assert bubbles(page, "Rob") == (4, 12)
    text = whole_sheet(page, "Rob")
    assert all(words in text for words in ("Rob, ", "4 of 12", "a spy", "after entry 6"))
    assert not any(words in text for words in ("flustered", "rum", "sulks", "Bob"))
    assert "11 of 11" in whole_sheet(page, "Kim")


def test_no_sheet_names_anyone_before_their_mask_falls(referee, open_replay):
    referee.runs(MASKS)
    page = open_replay(referee)
    for entry, name in [(3, "Stranger"), (5, "Hood"), (6, "Duke")]:
        go(page, entry)
        assert f"penalty with {name}" in sheet(page, "Pete").inner_text()
        assert f"penalty with {name}" in whole_sheet(page, "Pete")
        assert whole_sheet(page, name).startswith(f"{name}, personality")
