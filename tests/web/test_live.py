"""The live page in a browser, against a real server."""

from pathlib import Path

import pytest

from tests.html.browsing import PHONE
from tests.html.reading import arrives, barriers, item, numbers, place, search, sheet, whole_sheet
from tests.referee import Referee

expect = pytest.importorskip("playwright.sync_api").expect


def test_whatever_is_recorded_or_taken_back_shows_without_a_reload(referee, serve, open_page):
    page = open_page(serve(referee).table)
    body = page.locator("body")
    for command, shown, gone in [
        ("scorn Pete 3", "9 / 12", None),
        ("fix 4 --yes scorn Pete 5", "7 / 12", "9 / 12"),
        ("note The duke did it", "The duke did it", None),
        ("conceal 6", "made secret", "The duke did it"),
        ("reveal 6", "The duke did it", None),
        ("rename Orrin Ahab", "Ahab", None),
        ("conceal Ahab --known-as Stranger", "Stranger", "Ahab"),
        ("scorn Mara 2", "11 / 13", None),
        ("undo", "13 / 13", "11 / 13"),
    ]:
        referee.does(command)
        expect(body).to_contain_text(shown)
        if gone:
            expect(body).not_to_contain_text(gone)
    expect(page.locator("#now")).to_have_text("Live")
    expect(page.locator("#feed")).to_contain_text("Corrects #4")
    page.keyboard.press("w")
    assert not page.get_by_text("Challenge this entry").count()


def test_a_sheet_and_a_number_are_those_of_the_card_that_opens_them(referee, serve, open_page):
    referee.runs("add Duke 13 --known-as Stranger\nscorn Pete 3\nreveal Duke\nscorn Pete 1")
    referee.does("fix 5 --yes scorn Pete 5")
    page = open_page(serve(referee).table, entry=5)
    arrives(page, 5)
    assert whole_sheet(page, "Stranger").startswith("Stranger, personality")
    assert "7 of 12" in whole_sheet(page, "Pete")
    sheet(page, "Pete").get_by_title("Why this sway?").click()
    expect(page.locator("#info-title")).to_have_text("Pete’s sway is 7")


def test_a_challenge_from_a_why_survives_news_while_it_is_typed(referee, serve, open_page):
    page = open_page(serve(referee).players["Pete"], entry=1, **PHONE)
    item(page, 1).get_by_role("button", name="Why?").tap()
    page.get_by_text("Challenge this entry").tap()
    page.get_by_label("What looks wrong?").fill("<b>She has 12</b>")
    referee.does("ruling --on 1 As rolled")
    expect(page.locator("#reasons")).to_contain_text("As rolled")
    assert barriers(page) == []
    page.get_by_role("button", name="Send to the referee").tap()
    expect(page.locator("#why #receipt")).to_contain_text("Recorded as #5")
    expect(page.locator("#reasons")).to_contain_text("<b>She has 12</b>")
    expect(item(page, 1).locator(".mark")).to_have_text("challenged")
    expect(item(page, 5)).to_contain_text("(by Pete)")
    referee.does("fix 5 --yes challenge 1 She has twelve")
    expect(item(page, 5)).to_contain_text("She has twelve (by Pete)")
    assert [row["by"] for row in referee.reads("status")["challenges"]] == ["Pete"]
    assert [row["by"] for row in referee.reads("rulings --kind challenge")] == ["Pete"]
    (challenge,) = referee.reads("status")["challenges"]
    assert (challenge["on"], challenge["by"]) == (1, "Pete")


def test_a_page_says_when_it_is_cut_off_and_catches_up(referee, serve, open_page):
    server = serve(referee)
    page = open_page(server.players["Pete"])
    server.stop()
    expect(page.get_by_role("alert")).to_contain_text("Not connected")
    referee.does("scorn Pete 4")
    serve(referee, "--port", server.port)
    arrives(page, 4)
    expect(page.locator("#connection")).to_be_empty()

    page.context.set_offline(True)
    expect(page.locator("#now")).to_have_text("Offline")
    item(page, 4).get_by_role("button", name="Why?").click()
    expect(page.locator("#notice")).to_contain_text("did not answer")
    page.get_by_role("button", name="Search").click()
    expect(page.get_by_role("dialog")).to_contain_text("did not answer")
    referee.does("undo")
    page.context.set_offline(False)
    arrives(page, 3)
    expect(page.locator("#notice")).to_be_empty()

    referee.does("retire Pete")
    expect(page.locator("body")).to_contain_text("not at the table")
    referee.does("undo")
    referee.does("rename Pete Peter")
    expect(page.locator("#reader")).to_have_text("Peter’s seat")

    referee.does("serve --revoke Peter")
    expect(page.locator("body")).to_have_text(
        "This link does not open a campaign. Ask the referee for yours."
    )


def test_the_past_is_fetched_by_scrolling_searching_and_jumping(referee, serve, open_page):
    referee.runs("session start Dawn\nnote Éloïse waves\nscorn Pete 2\n" + "note Calm\n" * 5000)
    page = open_page(serve(referee).table)
    oldest = numbers(page)[0]
    assert oldest > 4900
    page.locator("#scroll").evaluate("story => { story.scrollTop = 0 }")
    item(page, oldest - 1).wait_for()
    expect(item(page, oldest)).to_be_in_viewport()

    assert search(page, "ELOISE waving") == [5]
    page.locator("#matches a").click()
    arrives(page, 5)
    referee.runs("note Storm\nconceal 5")
    expect(page.locator("body")).not_to_contain_text("waves")
    assert place(page) == 4
    page.get_by_role("button", name="To now").click()
    expect(page.locator("#feed")).to_contain_text("Storm")

    page.keyboard.press("c")
    page.get_by_role("link", name="Session 1: Dawn").click()
    arrives(page, 4)
    page.get_by_role("slider").fill("2500")
    arrives(page, 2500)
    search(page, "pete")
    page.locator("#people button").click()
    expect(page.get_by_role("img", name="Chart of Pete")).to_be_visible()
    assert numbers(page) == [2, 6]
    referee.runs("note Rain\nnote Pete is late")
    expect(page.locator("#feed .number")).to_have_text(["2", "6", str(referee.entry)])


def test_a_secret_leaves_a_reader_who_scrolled_back_where_they_were(referee, serve, open_page):
    referee.runs("note Calm\n" * 400)
    page = open_page(serve(referee).table)
    while (oldest := numbers(page)[0]) > 150:
        page.locator("#scroll").evaluate("story => { story.scrollTop = 0 }")
        item(page, oldest - 1).wait_for()
        read = oldest
    referee.runs("note --secret Plans\nnote Storm")
    arrives(page, 405)
    expect(item(page, read)).to_be_in_viewport()
    expect(page.locator("#now")).to_have_text("Live")


def test_concealing_whoever_is_followed_brings_back_the_whole_story(referee, serve, open_page):
    page = open_page(serve(referee).table)
    page.get_by_role("button", name="Orrin").click()
    expect(page.locator("#now")).to_have_text("To now")
    referee.does("conceal Orrin")
    expect(page.locator("#cast h3")).to_have_text(["Mara", "Pete"])
    expect(page.locator("#following")).to_be_hidden()


def test_pages_follow_a_file_that_is_replaced(referee, serve, open_page):
    referee.does("backup other.db")
    Referee("other.db").runs("note From the other laptop\nnote And more")
    referee.does("note Lost evening")
    served = serve(referee)
    page = open_page(served.table)
    Path("other.db").replace(referee.location)
    assert "Its file was replaced" in served.process.stderr.readline()
    assert "--catch-up" in served.process.stderr.readline()
    assert "rename that backup" in served.process.stderr.readline()
    expect(page.locator("#feed")).to_contain_text("From the other laptop")
    assert "Lost evening" not in page.inner_text("body")
    referee.does("conceal 4")
    expect(page.locator("#feed")).not_to_contain_text("From the other laptop")


def test_an_empty_campaign_comes_to_life(serve, open_page):
    referee = Referee.begin("empty.db")
    page = open_page(serve(referee).table)
    expect(page.locator("#nothing")).to_be_visible()
    referee.does("note At last")
    arrives(page, 1)
    expect(page.locator("#nothing")).to_be_hidden()
