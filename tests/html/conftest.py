import os
import shutil

import pytest

from tests.referee import SAMPLE, Referee, lacking

BROWSERS = "chromium", "chromium-browser", "google-chrome"


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """The referee of the sample campaign, which tests only read."""
    referee = Referee.begin(tmp_path_factory.mktemp("sample") / "kittiwake.db")
    referee.does(["run", SAMPLE])
    return referee


# Playwright keeps an event loop running, which other packages' tests must not meet.
@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not program:
        lacking("Chromium is not on the PATH")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        lacking("playwright is not installed")
    with sync_playwright() as playwright:
        as_root = hasattr(os, "geteuid") and os.geteuid() == 0
        # Playwright passes --no-sandbox unless it is asked for the sandbox.
        yield playwright.chromium.launch(executable_path=program, chromium_sandbox=not as_root)


@pytest.fixture
def open_replay(browser, tmp_path):
    """Writes a replay and opens it. The test fails on any script error or stray request."""
    pages, faults = [], []

    def opened(referee, options="", entry=None, **device):
        path = tmp_path / f"replay-{len(pages)}.html"
        referee.does(f"replay --html {path.name} {options}")
        page = browser.new_page(offline=True, reduced_motion="reduce", **device)
        pages.append(page)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda r: r.url.startswith(path.as_uri()) or faults.append(r.url))
        page.goto(path.as_uri() + (f"#{entry}" if entry else ""))
        return page

    yield opened
    for page in pages:
        page.close()
    assert not faults
