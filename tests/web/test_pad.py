"""The dice pad records only what was meant, and follows the present while it is open."""

import pytest

from tests.html.browsing import PHONE
from tests.web.phones import close, expect, key, open_pad, other_moves, receipt, tap

SCREENS = {
    "360x640": PHONE | {"viewport": {"width": 360, "height": 640}},
    "390x720": PHONE | {"viewport": {"width": 390, "height": 720}},
    "412x780": PHONE | {"viewport": {"width": 412, "height": 780}},
    "with a mouse": {},
}


@pytest.mark.parametrize("screen", SCREENS)
def test_a_double_tap_on_any_move_only_opens_its_pad(quarrel, serve, open_page, screen):
    server = serve(quarrel, "--referee")
    on_a_phone = bool(SCREENS[screen])
    link = server.players["Mara"] if on_a_phone else server.links["referee"]
    page = open_page(link, **SCREENS[screen])
    press = page.touchscreen.tap if on_a_phone else page.mouse.click
    sent = []
    page.on("request", lambda request: request.method == "POST" and sent.append(request.url))
    page.locator("#moves .move").first.wait_for()
    expect(page.locator(".settling")).to_have_count(0)
    page.clock.install(time=0)
    page.clock.pause_at(1)
    for button in page.locator("#moves .move").all():
        button.scroll_into_view_if_needed()
        box = button.bounding_box()
        for pause in (600, 150):
            page.clock.run_for(pause)
            press(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        assert page.locator("#pad[open]").count() == 1
        assert page.locator("#pad :checked").count() == 0
        assert page.locator("#dice").input_value() == ""
        page.keyboard.press("Escape")
    assert sent == []


def test_the_odds_follow_modifiers_and_what_is_called(quarrel, serve, open_page):
    mara = open_page(serve(quarrel).players["Mara"], **PHONE)
    pad = open_pad(mara, "convince Mara Crew")
    key(mara, 10)
    quarrel.does("modifier Mara penalty mud")
    expect(pad).to_contain_text("9 or less · 38%. Tap the total.")
    for called, needs in ("Penalty", 9), ("Bonus", 9):
        mara.get_by_label(called).check()
        expect(pad).to_contain_text(f"{needs} or less")
    mara.get_by_label("Penalty").uncheck()
    expect(pad).to_contain_text("11 or less")
    tap(mara, mara.locator("#record-dice"))
    expect(receipt(mara)).to_contain_text("rolled 10 against negotiate 11")


def test_a_roll_that_the_referee_typed_is_shown_as_made(quarrel, serve, open_page):
    quarrel.runs("defend Mara\nthreaten Orrin Mara 8")
    mara = open_page(serve(quarrel).players["Mara"], **PHONE)
    other_moves(mara)
    for line in "retort Mara", "check Mara command":
        pad = open_pad(mara, line)
        key(mara, 15)
        quarrel.does(f"{line} 15")
        expect(pad).to_contain_text(f"This roll has been made, as #{quarrel.entry}")
        expect(mara.locator("#record-dice")).to_be_disabled()
        close(mara)


def test_a_keyed_roll_outlasts_the_moves_of_others(quarrel, serve, open_page):
    quarrel.runs("dispute rum Mara Pete Orrin Crew\nplatform dry Mara Pete\nplatform wet Orrin")
    pete = open_page(serve(quarrel).players["Pete"], **PHONE)
    pad = open_pad(pete, "convince Pete Crew")
    key(pete, 16)
    quarrel.runs("convince Mara Crew 17\nconvince Mara Crew 9")
    expect(pad).to_contain_text("not open to you now")
    quarrel.does("hit ggg")
    tap(pete, pete.locator("#record-dice"))
    expect(receipt(pete)).to_contain_text("rolled 16")


def test_effect_dice_can_be_deleted_and_are_never_wiped(quarrel, serve, open_page):
    quarrel.runs("convince Mara Crew 9\nallow")
    mara = open_page(serve(quarrel).players["Mara"], **PHONE)
    open_pad(mara, "hit")
    dice = mara.get_by_label("Your own dice")
    dice.fill(" ")
    dice.press("Enter")
    expect(mara.locator("#record-dice")).to_be_disabled()
    key(mara, "blue", "blue", "red", "green")
    expect(dice).to_have_value("blue blue red")
    tap(mara, mara.get_by_label("Delete the last die"))
    tap(mara, mara.locator("#record-dice"))
    expect(receipt(mara)).to_contain_text("Not recorded: Roll the hit, with blue blue.")
    key(mara, "green")
    tap(mara, mara.locator("#record-dice"))
    expect(receipt(mara)).to_contain_text("1 green, 2 blue")


def test_the_referee_plays_from_the_keyboard_until_the_link_ends(quarrel, serve, open_page):
    server = serve(quarrel, "--referee")
    own = open_page(server.links["referee"])
    open_pad(own, "convince Mara Crew")
    own.keyboard.press("Enter")
    own.keyboard.type("9\n")
    expect(receipt(own)).to_contain_text("rolled 9")
    expect(own.locator("#moves h2")).to_have_text(["You", "Orrin", "Crew", "Mara"])
    open_pad(own, "allow")
    own.keyboard.press("Enter")
    expect(own.locator("#waiting")).to_contain_text("is allowed")
    server.stop()
    expect(own.locator("#connection")).to_contain_text("This link ended")
