"""What the cards say of fights, speakers, counters and new names."""

from tests.html.browsing import PHONE
from tests.html.reading import barriers, go, place, sheet

CAST = "add Ann 13 --as player\nadd Bob 12 --as player\nadd Voss 13\nadd Crew 8 --size 8\n"
DEBATE = """
dispute tax Ann Bob Voss Crew --debate --target 2
platform home Ann Bob
platform stay Voss
speaker Bob
"""
FIGHT = """
order Ann Voss Bob
pass Ann
set Voss trouble 3
pass Bob
order --end
scorn Bob 1
"""


def panel(page):
    return " ".join(page.locator("#dispute").inner_text().lower().split())


def test_a_fight_has_a_round_and_turns_and_is_in_the_contents(referee, open_replay):
    referee.runs(CAST + FIGHT)
    page = open_replay(referee)
    page.keyboard.press("]")
    assert place(page) == 5
    assert barriers(page) == []
    for entry, turns in [
        (5, "round 1 annup vossnext bob"),
        (6, "round 1 annacted vossup bobnext"),
        (7, "round 1 annnext vossskipped bobup"),
        (8, "round 2 annup vossskipped bobnext"),
        (9, "over"),
    ]:
        go(page, entry)
        assert panel(page).endswith(turns)
    go(page, 10)
    assert page.locator("#dispute").is_hidden()
    page.keyboard.press("c")
    assert page.locator("#landmarks .number").all_inner_texts() == ["5", "9"]
    phone = open_replay(referee, "--from 6", **PHONE)
    assert "Round 1 · Voss is up" in phone.inner_text("#glance")


def test_a_debate_names_its_speaker_while_they_can_speak(referee, open_replay):
    referee.runs(CAST + DEBATE + "set Bob trouble 3")
    page = open_replay(referee, entry=8)
    assert "ann, bob · speaker: bob" in panel(page)
    go(page, 9)
    assert "speaker" not in panel(page)


def test_a_card_shows_the_counters_that_changed_last(referee, open_replay):
    changes = [*"abcdefghi", "a"]
    referee.runs("add Bob 12\n" + "".join(f"counter Bob {name} +1\n" for name in changes))
    for options, entry, names in [
        ("", 10, "bcdefghi"),
        ("", 11, "acdefghi"),
        ("--from 11", 11, "acdefghi"),
    ]:
        page = open_replay(referee, options, entry=entry)
        *counters, more = sheet(page, "Bob").locator(".tag").all_inner_texts()
        assert [counter.strip("\u2068")[0] for counter in counters] == list(names)
        assert more == "and 1 more"


def test_only_the_entry_that_renames_has_the_old_name(referee, open_replay):
    referee.runs(CAST + DEBATE + "convince Bob Crew 3\nhit bb\nbind vow Ann Bob")
    referee.runs("session start\nrename tax levy\nrename vow pledge\nrename Voss Kim")
    page = open_replay(referee, "--to 11", entry=11)
    card = sheet(page, "Ann").inner_text()
    assert "Bound to home (levy)" in card
    assert "Bound to pledge" in card
    page.keyboard.press("c")
    page.keyboard.press("Escape")
    sheet(page, "Ann").get_by_text("The whole sheet").click()
    page.locator("#info td, #info dd").first.wait_for()
    text = page.locator("#panels, #info, #contents").all_text_contents()
    assert [old for old in ("tax", "vow", "Voss") if old in " ".join(text)] == []
    for view in "status", "recap", "replay":
        assert "pledge" in referee.does(view)
        assert "vow" not in referee.does(view).replace("vow is now called", "")
