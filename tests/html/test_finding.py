"""Search, the contents and one character's story; and reading with no scripts or no sight."""

import pytest

from tests.html.browsing import PHONE
from tests.html.reading import arrives, barriers, numbers, place, search

NOTES = "Éloïse in the STRAßE", "Łódź ﬁre, O’Brien", "ΟΔΟΣ й", "İstanbul 한글", "plain eloise"


def test_search_matches_as_the_terminals_does(referee, open_replay):
    for note in NOTES:
        referee.does(["note", note])
    page = open_replay(referee)
    for query in (
        *("ELOISE", "éloïse", "e\u0301loi\u0308se", "strasse  Elo", "lodz", "FIRE", "o'brien"),
        *("οδός", "и", "istanbul", "한", "ＰＬＡＩＮ", "absent", ".*"),
    ):
        found = [row["entry"] for row in referee.reads(f'search "{query}"')]
        assert search(page, query) == found[::-1], query


def test_a_match_or_a_number_leads_to_its_entry(sample, open_replay):
    page = open_replay(sample, **PHONE)
    assert page.evaluate("document.body.innerText").count(sample.reads("replay")[-1]["what"])
    found = search(page, "tiller")
    page.locator("#matches a").last.tap()
    arrives(page, found[-1])
    search(page, "#47")
    page.keyboard.press("Enter")
    arrives(page, 47)
    page.get_by_role("button", name="Contents").tap()
    page.get_by_label("Go to entry").fill("60")
    page.keyboard.press("Enter")
    arrives(page, 60)


def test_the_contents_give_dates_and_lead_straight_to_a_result(sample, open_replay):
    page = open_replay(sample)
    page.keyboard.press("c")
    dates = page.locator("#landmarks time").all_inner_texts()
    assert dates == [session["date"] for session in sample.reads("sessions")]
    page.get_by_role("link", name="home wins mutiny").click()
    arrives(page, 32)


def test_following_a_character_who_has_yet_to_come_on(sample, open_replay):
    page = open_replay(sample)
    everything = numbers(page)
    search(page, "pete")
    page.locator("#people").get_by_role("button", name="Pete").click()
    own = numbers(page)
    assert {3, 19, 46} < set(own) < set(everything)
    assert page.get_by_role("img", name="Chart of Pete").locator(".curve").count() == 4
    for entry in own[:3]:
        assert place(page) == entry
        page.keyboard.press("ArrowRight")
    page.get_by_role("button", name="Whole story").click()
    assert (numbers(page), place(page)) == (everything, own[3])


def test_a_characters_story_holds_the_notes_that_name_them(referee, open_replay):
    referee.runs(
        "note Pete is late\nadd Pete 12\nadd Mara 13\nnote Rain\nscorn Pete 2\nnote Ask PETE"
    )
    told = [row["entry"] for row in referee.reads("replay --character Pete")]
    assert numbers(open_replay(referee, "--character Pete")) == told == [1, 2, 5, 6]
    page = open_replay(referee)
    search(page, "pete")
    page.locator("#people button").click()
    assert numbers(page) == told


def test_without_scripts_it_is_a_plain_story(sample, open_replay):
    page = open_replay(sample, java_script_enabled=False, **PHONE)
    text = page.locator("body").inner_text()
    assert "Session 1: The Dogger Bank" in text
    assert all(row["what"].split(" [")[0] in text for row in sample.reads("replay"))
    assert not page.get_by_role("button").count()


@pytest.mark.parametrize(("scheme", "device"), [("light", PHONE), ("dark", {})])
def test_axe_finds_no_barrier(sample, open_replay, scheme, device):
    page = open_replay(sample, "--from 14 --to 47", entry=32, color_scheme=scheme, **device)
    assert barriers(page) == []
    for key in "wc?/":
        page.keyboard.press("Escape")
        page.keyboard.press(key)
        assert barriers(page) == []
    search(page, "pete")
    page.locator("#people button").click()
    assert barriers(page) == []


def test_a_phrase_and_a_fixs_reason_are_found_as_search_finds_them(referee, open_replay):
    referee.runs("add Pete 12\nnote a brass key\nnote the key is brass\nscorn Pete 2")
    referee.does("fix 4 --yes --reason misheard scorn Pete 1")
    page = open_replay(referee)
    phrases = [(f"{start}brass key{end}", [2]) for start, end in ('""', "“”", "‘’")]
    for query, found in [*phrases, ("brass key", [2, 3]), ("misheard", [4]), ("Pete scorn", [4])]:
        assert [row["entry"] for row in referee.reads(f"search '{query}'")] == found
        assert search(page, query) == found[::-1]


def test_a_browser_that_is_too_old_shows_the_plain_story(sample, open_replay):
    page = open_replay(sample)
    page.add_init_script("delete Array.prototype.findLast")
    page.reload()
    assert "Session 1: The Dogger Bank" in page.inner_text("#plain")
    assert not page.get_by_role("button").count()
