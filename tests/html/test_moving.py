"""Keys, buttons, the slider and links, in a browser."""

import re

from tests.html.reading import arrives, gauges, go, item, names, overflows, place, sheet

PHONE = {"viewport": {"width": 320, "height": 640}, "is_mobile": True, "has_touch": True}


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
    page.get_by_role("slider").fill("7")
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
    page.get_by_label("Jump to a dispute").select_option(label="mutiny")
    assert page.url.endswith("#14")
    for move, entry in [(page.go_back, 45), (page.go_back, 47), (page.go_forward, 45)]:
        move()
        arrives(page, entry)
    page.get_by_label("Jump to a session").select_option(label="Session 4: The verdict")
    page.get_by_role("button", name="Next entry").click()
    entry = sample.reads("sessions")[3]["first"] + 1
    page.wait_for_url(re.compile(f"#{entry}$"))
    page.reload()
    assert place(page) == entry


def test_a_link_to_an_entry_that_is_not_on_the_page(sample, open_replay):
    page = open_replay(sample, "--dispute mutiny", entry=35)
    assert place(page) == 33
    assert page.get_by_role("status").inner_text() == "Entry #35 is not on this page."


def test_a_turned_phone_keeps_the_entry_in_view(sample, open_replay):
    from playwright.sync_api import expect

    page = open_replay(sample, entry=60, viewport={"width": 700, "height": 800})
    page.set_viewport_size({"width": 340, "height": 800})
    expect(item(page, 60)).to_be_in_viewport(ratio=0.9)


def test_a_phone_in_the_dark(sample, open_replay):
    page = open_replay(sample, entry=31, color_scheme="dark", **PHONE)
    page.get_by_role("button", name="Next entry").tap()
    assert gauges(page)["home"] == "5 of 5"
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
        page.locator("#story").evaluate("story => { story.scrollTop = story.scrollHeight }")
        item(page, int(drawn) + 1).wait_for()
    assert place(page) == 1000
    assert page.locator("#feed > li").count() < 100

    go(page, referee.entry)
    assert "7 / 10" in sheet(page, "Sailor150").inner_text()
    assert len(names(page)) == 12
    page.get_by_role("button", name="Show more").click()
    assert len(names(page)) == 60
    page.get_by_label("Find a character").press_sequentially("zoe")
    assert names(page) == ["Zoë"]
