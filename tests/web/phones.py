"""What a player does on a live page."""

import pytest

expect = pytest.importorskip("playwright.sync_api").expect


def open_pad(page, line):
    page.locator(f".move[title='{line}']").click()
    return page.locator("#pad")


def key(page, *dice):
    for die in dice:
        page.locator("#pad-keys").get_by_role("button", name=str(die), exact=True).click()


def send(page, line, *dice):
    """Send a move, with these keys of the pad or else the tool's dice."""
    open_pad(page, line)
    key(page, *dice)
    page.locator("#record-dice" if dice else "#tool-dice").click()


def play(page, line, *dice):
    send(page, line, *dice)
    expect(page.locator("#pad")).to_be_hidden()


def other_moves(page):
    page.get_by_text("Other moves").click()


def receipt(page):
    return page.locator("#receipt-text")


def tab(page, name):
    page.locator("#tabs").get_by_role("button", name=name).click()


def hide(page, hidden):
    """Lock the phone, or go to another tab; or come back."""
    page.evaluate(
        """hidden => {
            Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def lose(route):
    route.abort()


def lose_the_answer(route):
    route.fetch()
    route.abort()
