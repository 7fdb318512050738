"""A real browser, for the file and the live page alike."""

import os
import shutil
from contextlib import contextmanager

import pytest

from tests.referee import SAMPLE, Referee, lacking

# The headless shell is Chromium without its windows, and does the same work in less time.
BROWSERS = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
PHONE = {"viewport": {"width": 390, "height": 780}, "is_mobile": True, "has_touch": True}
UNUSED_FEATURES = [
    # Each new window would load the address bar's pop-ups, which are pages of their own.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess"),
    # Chromium heeds only the last such list, so Playwright's own is repeated.
    *("AimEnabled", "AvoidCorsURLLoaderRestartOnRedirect", "AvoidUnnecessaryBeforeUnloadCheckSync"),
    *("DestroyProfileOnBrowserClose", "HttpsFirstBalancedModeAutoEnable", "HttpsUpgrades"),
    *("LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints"),
    *("PaintHolding", "PreconnectToSearch", "SuppressFullscreenFromUnfocusedView"),
    *("TcpPortRandomizationWin", "ThirdPartyStoragePartitioning"),
]


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """The referee of the sample campaign, which tests only read."""
    referee = Referee.begin(tmp_path_factory.mktemp("sample") / "kittiwake.db")
    referee.does(["run", SAMPLE])
    return referee


@contextmanager
def chromium():
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not program:
        lacking("Chromium is not on the PATH")
    try:
        from playwright.sync_api import expect, sync_playwright
    except ImportError:
        lacking("playwright is not installed")
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        as_root = hasattr(os, "geteuid") and os.geteuid() == 0
        # Playwright passes --no-sandbox unless it is asked for the sandbox.
        yield playwright.chromium.launch(
            executable_path=program,
            chromium_sandbox=not as_root,
            args=[f"--disable-features={','.join(UNUSED_FEATURES)}"],
        )


# Playwright keeps an event loop running, which other packages' tests must not meet.
@pytest.fixture(scope="package")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def open_page(browser):
    """The test fails on any script error, breach of the page's policy, or stray request."""
    pages, faults = [], []

    def logged(message):
        # A test may stop the server, or be refused by it.
        if not message.text.startswith("Failed to load resource"):
            faults.append(message.text)

    def opened(address, entry=None, **device):
        pages.append(page := browser.new_page(reduced_motion="reduce", **device))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", logged)
        page.on("request", lambda r: r.url.startswith(address) or faults.append(r.url))
        page.goto(address + (f"#{entry}" if entry else ""))
        return page

    yield opened
    for page in pages:
        page.close()
    assert not faults, faults
