"""What a player sees on the replay page."""


def place(page):
    return int(page.locator("#place").inner_text().removeprefix("#"))


def go(page, entry):
    """Change the address, as following a link does."""
    page.evaluate(
        """entry => new Promise(done => {
            history.replaceState(null, "", "#");
            addEventListener("hashchange", () => done(), { once: true });
            location.hash = entry;
        })""",
        entry,
    )


def arrives(page, entry):
    page.locator(f"#feed [aria-current] a.number[href='#{entry}']").wait_for(timeout=10_000)


def gauges(page):
    return page.locator("#dispute:not([hidden]) [role=meter]").evaluate_all(
        "all => Object.fromEntries(all.map(meter => [meter.ariaLabel, meter.ariaValueText]))"
    )


def sheet(page, name):
    return page.locator(".card:visible").filter(
        has=page.get_by_role("heading", name=name, exact=True)
    )


def bubbles(page, name):
    """How many are filled, and how many there are."""
    card = sheet(page, name)
    return card.locator(".bubbles .full").count(), card.locator(".bubbles i").count()


def names(page):
    return page.locator("#cast h3").all_inner_texts()


def item(page, entry):
    return page.locator("#feed > li").filter(has=page.locator(f"a.number[href='#{entry}']"))


def why(page, entry):
    """The text of an entry's `why`."""
    go(page, entry)
    page.keyboard.press("w")
    text = page.get_by_role("dialog", name=f"Why #{entry}").text_content()
    page.keyboard.press("Escape")
    return text


def overflows(page):
    """Whether anything makes the page, or a panel of it, scroll sideways."""
    return page.locator("html, #scroll, #seat, #stage, dialog[open] .dialog-body").evaluate_all(
        "all => all.some(panel => panel.scrollWidth > panel.clientWidth)"
    )


def search(page, query):
    """The entries that the page finds, the latest first."""
    if not page.locator("#search[open]").count():
        page.get_by_role("button", name="Search").click()
    page.get_by_role("searchbox").fill("")
    page.locator("#tally").wait_for(state="hidden")
    page.get_by_role("searchbox").fill(query)
    page.locator("#tally").filter(has_not_text="so far").wait_for()
    return list(map(int, page.locator("#matches .number").all_inner_texts()))


def numbers(page):
    return list(map(int, page.locator("#feed .number").all_text_contents()))


def barriers(page):
    """What axe finds wrong with the page as it stands."""
    from axe_playwright_python.sync_playwright import Axe

    found = Axe().run(page).response["violations"]
    return [(fault["id"], node["html"]) for fault in found for node in fault["nodes"]]


def whole_sheet(page, name):
    """The text of the sheet that a character's card opens."""
    sheet(page, name).get_by_text("The whole sheet").click()
    page.locator("#info-body > *").first.wait_for()
    text = page.locator("#info").inner_text()
    page.keyboard.press("Escape")
    return text
