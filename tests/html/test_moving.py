"""Keys, buttons, the slider and links, in a browser."""

import re

from tests.html.browsing import PHONE
from tests.html.reading import (
    arrives,
    gauges,
    go,
    item,
    names,
    overflows,
    place,
    search,
    sheet,
    why,
)

SMALL_PHONE = PHONE | {"viewport": {"width": 320, "height": 640}}


def test_keys(sample, open_replay):
    page = open_replay(sample)
    second_session = sample.reads("sessions")[1]["first"]
    for key, entry in [
        *(("ArrowLeft", 1), ("ArrowRight", 2), ("j", 3), ("k", 2), ("Control+j", 2)),
        *(("]", 14), ("Shift+ArrowRight", 24), ("[", 14), ("[", 14)),
        *(("PageDown", second_session), ("PageUp", 1)),
        *(("End", sample.entry), ("ArrowRight", sample.entry), ("Home", 1)),
    ]:
        page.keyboard.press(key)
        assert place(page) == entry, key
    page.keyboard.press("?")
    page.keyboard.press("ArrowRight")
    assert page.get_by_role("dialog", name="Keys").is_visible()
    assert place(page) == 1


def test_buttons_slider_chart_and_story(sample, open_replay):
    page = open_replay(sample, "--dispute mutiny")
    for button, entry in [("Next", 15), ("Last", 37), ("Previous", 33), ("First", 14)]:
        page.get_by_role("button", name=f"{button} entry").click()
        assert place(page) == entry
    page.get_by_role("slider").fill("21")
    assert (place(page), gauges(page)["stay"]) == (21, "3 of 5")
    page.keyboard.press("ArrowRight")
    assert place(page) == 22
    item(page, 20).locator(".what").click()
    assert place(page) == 20
    width = page.locator("#chart").bounding_box()["width"]
    page.locator("#chart").click(position={"x": width - 2, "y": 50})
    assert place(page) == 37


def test_playing_goes_on_until_paused_or_finished(sample, open_replay):
    page = open_replay(sample, "--from 1 --to 4")
    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.keyboard.press("Space")
    page.get_by_role("button", name="Pause").click()
    page.clock.run_for(60_000)
    assert place(page) == 2
    page.get_by_role("button", name="Play").click()
    page.clock.run_for(60_000)
    assert place(page) == 4
    assert page.get_by_role("button", name="Play").is_visible()


def test_links_and_the_browsers_history(sample, open_replay):
    page = open_replay(sample, entry=47)
    assert place(page) == 47
    item(page, 47).get_by_role("link", name="#46").click()
    page.keyboard.press("ArrowLeft")
    page.get_by_role("button", name="Contents").click()
    page.get_by_role("link", name="mutiny opens").click()
    assert page.url.endswith("#14")
    for move, entry in [(page.go_back, 45), (page.go_back, 47), (page.go_forward, 45)]:
        move()
        arrives(page, entry)
    page.keyboard.press("c")
    page.get_by_role("link", name="Session 4: The verdict").click()
    page.keyboard.press("ArrowRight")
    entry = sample.reads("sessions")[3]["first"] + 1
    page.wait_for_url(re.compile(f"#{entry}$"))
    page.reload()
    assert place(page) == entry


def test_a_link_to_an_entry_that_is_not_on_the_page(sample, open_replay):
    page = open_replay(sample, "--dispute mutiny", entry=35)
    assert place(page) == 33
    assert page.locator("#notice").inner_text() == "Entry #35 is not on this page."


def test_a_turned_phone_keeps_the_entry_in_view(sample, open_replay):
    from playwright.sync_api import expect

    page = open_replay(sample, entry=60, viewport={"width": 700, "height": 800})
    page.set_viewport_size({"width": 340, "height": 800})
    expect(item(page, 60)).to_be_in_viewport(ratio=0.9)


def test_a_phone_in_the_dark(sample, open_replay):
    page = open_replay(sample, entry=31, color_scheme="dark", **SMALL_PHONE)
    page.get_by_role("button", name="Next entry").tap()
    page.get_by_role("button", name="Table", exact=True).tap()
    assert gauges(page)["home"] == "5 of 5"
    assert not overflows(page)
    page.get_by_role("button", name="Story", exact=True).tap()
    assert not overflows(page)
    item(page, 32).get_by_role("button").tap()
    assert not overflows(page)
    page.get_by_role("button", name="Close").tap()
    assert page.locator("dialog[open]").count() == 0

    def brightness(of):
        colour = page.evaluate("of => getComputedStyle(document.body)[of]", of)
        return sum(map(int, re.findall(r"\d+", colour))) / 3

    assert brightness("backgroundColor") < 50 < 200 < brightness("color")
    page.emulate_media(color_scheme="light")
    assert brightness("color") < 50 < 200 < brightness("backgroundColor")


def test_a_long_campaign_is_drawn_a_window_at_a_time(referee, open_replay):
    cast = [f"add Sailor{n} 10" for n in range(200)]
    notes = [f"note Watch {n}" for n in range(2000)]
    referee.runs("\n".join([*cast, "add Zoë 12", *notes, "scorn Sailor150 3"]))
    page = open_replay(referee, entry=1000)
    assert page.locator("body *").count() < 2000
    for _ in range(3):
        drawn = page.locator("#feed .number").last.inner_text()
        page.locator("#scroll").evaluate("story => { story.scrollTop = story.scrollHeight }")
        item(page, int(drawn) + 1).wait_for()
    assert place(page) == 1000
    assert page.locator("#feed > li").count() < 100

    go(page, referee.entry)
    assert "7 / 10" in sheet(page, "Sailor150").inner_text()
    assert len(names(page)) == 12
    page.get_by_role("button", name="Show more").click()
    assert len(names(page)) == 60
    page.keyboard.press("Control+f")
    assert search(page, "watch 1999") == [2201]
    assert "Note: Watch 5" in why(page, 207)


def test_tab_leaves_the_story_and_space_plays_after_a_click(sample, open_replay):
    page = open_replay(sample, entry=21)
    page.locator("#scroll").focus()
    for _ in range(3):
        page.keyboard.press("Tab")
    assert page.evaluate("document.activeElement.id") == "stage"
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Space")
    page.get_by_role("dialog", name="Why #21").get_by_role("button", name="Close").click()

    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.get_by_role("button", name="Next entry").click()
    page.keyboard.press("Space")
    assert page.get_by_role("button", name="Pause").is_visible()
    assert place(page) == 23


def test_the_next_dispute_may_be_a_trial_that_resumes(sample, open_replay):
    (resumed,) = [row["entry"] for row in sample.reads("replay") if "theft resumes" in row["what"]]
    page = open_replay(sample, entry=resumed - 1)
    page.keyboard.press("]")
    arrives(page, resumed)


def test_a_phone_gives_the_story_room_and_shows_the_sheet_that_changed(sample, open_replay):
    from playwright.sync_api import expect

    page = open_replay(sample, entry=19, **PHONE)
    assert page.locator("#scroll").bounding_box()["height"] > 520
    expect(item(page, 19)).to_be_in_viewport(ratio=0.99)
    expect(item(page, 19).locator(".shaken")).to_have_text("Pete−39 / 12")
    expect(page.locator("#glance")).to_contain_text("mutiny")


def test_back_closes_a_why_and_a_reload_keeps_following(sample, open_replay):
    page = open_replay(sample, entry=21)
    page.keyboard.press("w")
    page.go_back()
    page.get_by_role("dialog").wait_for(state="hidden")
    assert place(page) == 21
    page.locator("#cast").get_by_role("button", name="Pete").click()
    page.reload()
    assert "Following Pete" in page.inner_text("#following")
    page.go_back()
    page.locator("#following").wait_for(state="hidden")


def test_back_goes_back_after_a_dialog_was_closed(sample, open_replay):
    page = open_replay(sample, entry=47)
    item(page, 47).get_by_role("link", name="#46").click()
    for close in (
        page.get_by_role("button", name="Close").click,
        lambda: page.keyboard.press("Escape"),
    ):
        page.keyboard.press("w")
        close()
        page.go_back()
        arrives(page, 47)
        page.go_forward()
        arrives(page, 46)


def test_a_link_to_an_undone_entry_keeps_its_address(referee, open_replay):
    referee.runs("add Pete 12\nscorn Pete 2")
    referee.does("undo")
    page = open_replay(referee)
    page.clock.install()
    go(page, 2)
    page.get_by_role("dialog", name="Why #2").wait_for()
    page.clock.run_for(1000)
    assert page.url.endswith("#2")


def test_a_phone_shows_seven_platforms_and_the_entry_being_played(referee, open_replay):
    from playwright.sync_api import expect

    cast = [f"Sailor{n}" for n in range(7)]
    referee.runs("".join(f"add {name} 10\n" for name in cast) + f"dispute row {' '.join(cast)}")
    referee.runs("".join(f"platform way-of-{name} {name}\n" for name in cast))
    page = open_replay(referee, entry=referee.entry, **SMALL_PHONE)
    expect(page.locator("#glance .gauge").last).to_be_in_viewport(ratio=0.99)
    page.get_by_role("button", name="Table", exact=True).tap()
    expect(page.locator("#latest .what")).to_be_in_viewport(ratio=0.99)
