"""Real Chromium. Any script error or breach of the content security policy fails the test that met it."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.browsing import DESKTOP, PHONE

WAIT_MS = 30_000
expect.set_options(timeout=WAIT_MS)


# By module, because Playwright holds this thread's event loop, and `asyncio.run` cannot be used meanwhile.
@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("This test of the web app needs Chromium on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--no-proxy-server"])


@pytest.fixture
def open_page(browser, stack):
    contexts, faults = [], []

    def opened(url, device=PHONE, installed=False, zone="Europe/London", **options):
        # A service worker fetches every file again, so only the tests that need one have one.
        workers = "allow" if installed else "block"
        context = browser.new_context(**device, service_workers=workers, locale="en-GB", timezone_id=zone, **options)
        contexts.append(context)
        context.set_default_timeout(WAIT_MS)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        context.on("request", lambda request: "bz_" in request.url and faults.append(request.url))
        page = context.new_page()
        page.goto(url)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def pair_phone(open_page):
    def paired(wearer, at=None, **options):
        page = open_page(wearer.tenant.post("/pairings", {"user_id": wearer.id})["url"], **options)
        expect(page.locator(".hero")).to_be_visible()
        if at:
            page.evaluate("(at) => location.assign(at)", at)
        return page

    return paired


@pytest.fixture
def desk(open_page, tenant):
    page = open_page(tenant.post("/pairings", {})["url"], DESKTOP)
    expect(page.get_by_role("navigation").get_by_role("link", name="People")).to_be_visible()
    return page
