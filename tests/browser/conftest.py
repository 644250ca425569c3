"""A real browser for the journeys: Playwright, driving the Chromium or Chrome already installed.

MEMORYWEB_TEST_BROWSER=firefox runs them on Firefox.
"""

import os
import shutil

import pytest

_CHROMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
_BROWSERS = {"chromium": _CHROMES, "firefox": ("firefox", "firefox-esr")}


@pytest.fixture(scope="module")
def browser():
    """For one module only: Playwright's event loop makes Django refuse queries while it runs."""
    name = os.environ.get("MEMORYWEB_TEST_BROWSER", "chromium")
    path = next(filter(None, map(shutil.which, _BROWSERS[name])), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"No {name} is on PATH.")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        if name == "firefox":  # this channel drives an unpatched Firefox, over WebDriver BiDi
            launched = playwright.firefox.launch(executable_path=path, channel="moz-firefox")
        else:
            launched = playwright.chromium.launch(executable_path=path, args=["--disable-quic"])
        yield launched
        launched.close()


@pytest.fixture
def page(browser):
    """Sign in with `page.goto(server.link)`. A script error or a CSP breach fails the test."""
    faults = []

    def note_breach(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    context = browser.new_context(viewport={"width": 1280, "height": 900})
    if browser.browser_type.name == "chromium":  # Firefox lets a page read what it copied
        context.grant_permissions(["clipboard-read", "clipboard-write"])
    opened = context.new_page()
    opened.on("pageerror", lambda error: faults.append(str(error)))
    opened.on("console", note_breach)
    yield opened
    context.close()
    assert faults == []
