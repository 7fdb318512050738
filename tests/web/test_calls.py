"""What a page says that the table waits for, what is new, and what was missed."""

import re

import pytest

from tests.html.browsing import PHONE
from tests.html.reading import barriers, item, overflows
from tests.web.phones import close, expect, hide, play, tab, tap
from tests.web.serving import ask, challenge


def present(link):
    return ask(link + "present").json


def labels(link):
    """What each move's button says, by its command."""
    return {
        move["line"]: " ".join(filter(None, (move["action"], move["option"], "|", move["does"])))
        for move in present(link)["moves"]
    }


def test_moves_are_in_the_games_words(quarrel, serve):
    mara, pete = serve(quarrel).players.values()
    said = labels(mara)
    assert said["convince Mara Crew"] == "Convince Crew | Adds sway to home."
    assert said["join Mara stay"] == "Support stay | Gives up supporting home."
    assert said["join Mara"] == "Go back to observing | Gives up supporting home."
    assert "For stay, convince Crew | Adds sway to stay." in said.values()
    assert not [label for label in said.values() if label.endswith("|")]
    quarrel.runs('platform east Mara --intent "Sail east"\nset mutiny target 1')
    quarrel.runs("convince Mara Crew 5\nhit bbb")
    assert present(pete)["yours"] == ["Your choice: follow east or refuse east."]
    assert labels(pete)["choose Pete follow"] == "Follow east | Be bound to “Sail east”"


def test_the_table_is_told_what_status_says(quarrel, serve):
    table = serve(quarrel).table
    quarrel.runs("set mutiny target 1\nscorn Pete 14\nconvince Mara Crew 10")
    attack, owed = present(table)["waiting"]
    assert attack.endswith("Retort: Crew on 5 or less, Orrin on 7 or less.")
    assert owed == "Pete owes a trouble check at margin 2: 10 or less."
    quarrel.does("hit bbb")
    assert "Yet to choose, after mutiny: Orrin." in present(table)["waiting"]


def test_a_debate_without_an_order_says_who_may_speak(quarrel, serve):
    table = serve(quarrel).table
    quarrel.runs("dispute vote Mara Pete Orrin --debate\nplatform aye players\nplatform nay Orrin")
    assert present(table)["waiting"] == ["There is no turn order: any supporter may act."]
    quarrel.does("speaker Pete")
    assert present(table)["waiting"] == ["Speaking this round: Pete for aye and anyone for nay."]


def test_a_hidden_opponent_leaves_the_number_that_odds_gives(quarrel, serve):
    quarrel.runs("set Orrin languages Norn\nconceal Orrin --known-as Hood")
    moves = present(serve(quarrel).players["Mara"])["moves"]
    taunt = next(move for move in moves if move["line"] == "taunt Mara Hood")
    target = quarrel.reads("odds --player Mara taunt Mara Hood")["target"]
    assert taunt["odds"][0].startswith(f"{target} or less")
    assert taunt["assumes"] == "If Hood shares a language."


def test_an_asked_roll_comes_first_even_for_a_lent_character(quarrel, serve, open_page):
    quarrel.runs('away Pete --played-by Mara\ncheck Pete command --for "the oars" --ask')
    mara = open_page(serve(quarrel).players["Mara"], **PHONE)
    expect(mara.locator("#moves h2")).to_have_text(["Pete", "You"])
    first = mara.locator("#moves .move").first
    expect(first).to_contain_text("asks for a command check for the oars")
    expect(first).to_contain_text("7 or less")
    play(mara, first.get_attribute("title"), 7)
    expect(mara.locator("#moves h2")).to_have_count(0)


@pytest.mark.parametrize(
    ("width", "height", "text"), [(360, 640, "150%"), (390, 720, "200%"), (740, 320, "100%")]
)
def test_many_calls_leave_the_moves_in_view(quarrel, serve, open_page, width, height, text):
    quarrel.runs("add Tam --follows Mara\nadd Wyn --follows Mara\njoin Tam home\njoin Wyn home")
    quarrel.runs("pass Mara\nscorn Mara 14\nnote --to Mara Hush\nthreaten Orrin Mara 10")
    screen = PHONE | {"viewport": {"width": width, "height": height}}
    mara = open_page(serve(quarrel).players["Mara"], **screen)
    mara.evaluate("size => document.documentElement.style.fontSize = size", text)
    expect(mara.locator("#unread")).to_be_in_viewport()
    expect(mara.locator("#moves .move").first).to_be_in_viewport(ratio=0.9)
    assert mara.locator("#seat").bounding_box()["height"] > 0.4 * height
    assert not overflows(mara)


def test_a_hidden_tab_says_whose_turn_it_is(quarrel, serve, open_page):
    pete = open_page(serve(quarrel).players["Pete"], **PHONE)
    pete.evaluate("() => { window.buzzes = 0; navigator.vibrate = () => ++buzzes }")
    pete.get_by_label("Make a sound").check()
    pete.clock.install()
    hide(pete, True)
    quarrel.runs("pass Mara\npass Orrin")
    pete.clock.run_for(3000)
    expect(pete).to_have_title(re.compile("^Your turn · "))
    assert pete.evaluate("buzzes") == 2  # one as it was turned on


def test_a_fixed_secret_and_a_verdict_on_ones_challenge_stay_new(referee, serve, open_page):
    referee.does("note --to Pete Under the bunk")
    link = serve(referee).players["Pete"]
    pete = open_page(link, **PHONE)
    tap(pete, pete.locator("#unread"))
    close(pete)
    referee.does("fix 4 --yes note --to Pete In the hold")
    challenge(link, 1, "She has 12")
    referee.runs("uphold 1 As rolled\n" + "challenge 2 No\nuphold 2\n" * 3)
    expect(pete.locator("#unread")).to_have_text("A secret for you · A verdict: tap to read")
    pete.reload()
    tap(pete, pete.locator("#unread"))
    for text in "In the hold", "As rolled":
        expect(pete.get_by_role("dialog")).to_contain_text(text)


def test_an_open_why_follows_the_present(referee, serve, open_page):
    pete = open_page(serve(referee).players["Pete"], **PHONE)
    tap(pete, pete.locator("#own").get_by_title("Why this sway?"))
    expect(pete.get_by_role("dialog")).to_contain_text("Pete’s sway is 12")
    referee.does("scorn Pete 14")
    expect(pete.get_by_role("dialog")).to_contain_text("Pete’s sway is 0")


def test_the_story_says_what_a_fix_changed(referee, serve, open_page):
    referee.runs("scorn Pete 3\nscorn Mara 2\nfix 4 --yes scorn Pete 5\nfix 5 --yes --strike")
    pete = open_page(serve(referee).players["Pete"], **PHONE)
    tab(pete, "Story")
    expect(item(pete, 5).locator(".what")).to_contain_text("Struck. It was: Mara takes 2 scorn")
    change = re.compile("Corrects #4.*It was: Pete takes 3 scorn.*Now: Pete takes 5", re.DOTALL)
    expect(pete.locator("#feed")).to_contain_text(change)


EVENINGS = """
session start Dawn
check Pete command 9
session end
session start Noon
away Pete
note The mast breaks
session end
session start Dusk
note Land is sighted
ap players 1
session end
session start Night
fix 5 --yes check Pete command 5
"""


def test_missed_evenings_are_told_until_they_are_read(referee, serve, open_page):
    referee.runs(EVENINGS)
    pete = open_page(serve(referee).players["Pete"], **PHONE)
    missed = pete.get_by_role("button", name="What did I miss?")
    dialog = pete.get_by_role("dialog")
    for _ in range(2):
        pete.reload()
        expect(missed).to_contain_text("2 evenings")
        tap(pete, missed)
        expect(dialog.locator("section")).to_contain_text(["The mast breaks", "Land is sighted"])
        expect(dialog).to_contain_text("Corrects #5")
    assert barriers(pete) == []
    tap(pete, pete.get_by_role("button", name="I have read this"))
    pete.reload()
    tap(pete, missed)
    expect(dialog).to_contain_text("Nothing is waiting")
    tap(pete, dialog.get_by_role("button", name="Noon"))
    expect(dialog).to_contain_text("The mast breaks")


def test_a_revoked_link_gets_a_page_that_fits_a_phone(referee, serve, open_page):
    pete = open_page(serve(referee).players["Pete"], **PHONE)
    referee.does("serve --revoke Pete")
    expect(pete.get_by_role("heading", name="Ask the referee for yours")).to_be_visible()
    assert pete.evaluate("innerWidth") == PHONE["viewport"]["width"]
    assert barriers(pete) == []
