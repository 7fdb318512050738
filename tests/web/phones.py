"""What a player does on a live page."""

import pytest

from tests.html.reading import item

expect = pytest.importorskip("playwright.sync_api").expect


def tap(page, target):
    """Tap something, without waiting out the moment in which it takes no tap for being new."""
    target.wait_for()
    page.locator(".settling").evaluate_all("all => all.map(e => e.classList.remove('settling'))")
    target.click()


def open_pad(page, line):
    tap(page, page.get_by_title(line, exact=True))
    return page.locator("#pad")


def key(page, *dice):
    for die in dice:
        tap(page, page.locator("#pad-keys").get_by_role("button", name=str(die), exact=True))


def send(page, line, *dice):
    """Send a move, with these keys of the pad or else the tool's dice."""
    open_pad(page, line)
    key(page, *dice)
    tap(page, page.locator("#record-dice" if dice else "#tool-dice"))


def play(page, line, *dice):
    send(page, line, *dice)
    expect(page.locator("#pad")).to_be_hidden()


def other_moves(page):
    tap(page, page.get_by_text("Other moves"))


def close(page):
    tap(page, page.get_by_role("button", name="Close"))


def start_challenge(page, on, text):
    """Type a challenge, and give the button that sends it."""
    tab(page, "Story")
    tap(page, item(page, on).locator(".what"))
    tap(page, item(page, on).get_by_role("button", name="Why?"))
    if not page.locator("#challenging[open]").count():
        tap(page, page.get_by_text("Challenge this entry"))
    page.get_by_label("What looks wrong?").fill(text)
    return page.get_by_role("button", name="Send to the referee")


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
