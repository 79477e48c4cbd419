import os
from functools import partial

import pytest

from tests.web.running import FIREFOX, launch

if not os.environ.get("REQUIRE_BROWSER"):
    pytest.importorskip("playwright", reason="the page's tests need Playwright: pip install '.[test]'")
from playwright.sync_api import Error, expect, sync_playwright

PATIENCE_MS = 120_000  # the engine may have to compile first, on a busy machine


# Not for the whole session: while Playwright runs, no other test could start an event loop.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        try:
            browser = launch(playwright)
        except Error:
            if os.environ.get("REQUIRE_BROWSER"):
                raise
            pytest.skip("no Chromium for the page's tests: put one on the PATH, or run `playwright install chromium`")
        expect.set_options(timeout=PATIENCE_MS)
        yield browser
        browser.close()


def goto_in_firefox(page, goto, url):
    """Playwright would wait for ever on a `#` address that the page rewrites at once."""
    if url.startswith("/#") and page.url.startswith("http"):
        page.evaluate("url => location.assign(url)", url)
    else:
        goto(url)


@pytest.fixture
def new_page(browser, address):
    """Opens pages, and fails the test if one logs an error or asks another host for anything."""
    contexts, complaints = [], []

    def new_page(**options):
        contexts.append(browser.new_context(base_url=address, reduced_motion="reduce", **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
        page.on("pageerror", lambda error: complaints.append(error.stack))
        page.on("request", lambda request: address[:-1] in request.url or complaints.append(request.url))
        if FIREFOX:
            page.goto = partial(goto_in_firefox, page, page.goto)
            page.expect_download = partial(pytest.skip, "a driven Firefox does not report the page's downloads")
        return page

    yield new_page
    for context in contexts:
        context.close()
    assert complaints == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def phone(new_page):
    return new_page(viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True, color_scheme="dark")


@pytest.fixture
def touched(phone):
    if FIREFOX:
        pytest.skip("a driven Firefox has no touch screen")
    return phone


@pytest.fixture(params=["page", "phone"])
def screen(request):
    """Runs a test twice: at a desk, and on a phone."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def clipboard_page(new_page):
    return new_page(permissions=["clipboard-read", "clipboard-write"])
