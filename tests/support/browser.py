"""The report in the machine's own Chromium."""

import contextlib
import shutil

import pytest
from folders import TEST_DATA
from playwright.sync_api import sync_playwright

# The page needs no network, so the browser gets none.
FLAGS = ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND"]
UNFOLD = "document.querySelectorAll('details').forEach(one => { one.open = true; })"


@contextlib.contextmanager
def browser_page():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("chromium is not on the PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=FLAGS)
        # The page's own policy would block a request, and so hide it from the tests.
        page = browser.new_page(bypass_csp=True)
        page.set_default_timeout(300_000)
        yield page
        browser.close()


def measured(page, path, width, *, unfolded=True, media="screen", scheme="light"):
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(media=media, color_scheme=scheme)
    page.goto(path.as_uri())
    if unfolded:
        page.evaluate(UNFOLD)
    return page.evaluate((TEST_DATA / "report" / "measure.js").read_text())
