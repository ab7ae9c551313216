import os
import shutil
from pathlib import Path

import pytest

from tests.web.hosting import Hosted, Served


@pytest.fixture
def host():
    tables = []

    def start(*arguments, **options):
        tables.append(Hosted(*arguments, **options))
        return tables[-1]

    yield start
    for hosted in tables:
        hosted.close()


@pytest.fixture
def serve(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    started = []

    def start(*words):
        started.append(Served(*words))
        return started[-1]

    yield start
    for served in started:
        served.kill()


@pytest.fixture
def expect(browser):
    from playwright.sync_api import expect

    return expect


@pytest.fixture
def duel(tmp_path):
    (tmp_path / "game").mkdir()
    return Path(shutil.copy(Path(__file__).parent / "files" / "duel.yaml", tmp_path / "game"))


@pytest.fixture(scope="module")
def browser():
    """One for each module: Playwright keeps an event loop running, which other tests must not inherit."""
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        give_up("the browser tests need `chromium` on PATH (on Debian: apt install chromium)")
    try:
        from playwright.sync_api import expect, sync_playwright
    except ImportError:
        give_up("the browser tests need Playwright (pip install playwright)")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])  # Emulating one is slow.


@pytest.fixture
def visit(host, serve, browser):
    """Opens a link in a context of its own. A script error, or a request to another site, fails the test."""
    contexts, faults = [], []

    def open_page(visitor, ready="#dock[data-stage]", context=None, **options):
        options = {"viewport": {"width": 1366, "height": 768}, "reduced_motion": "reduce"} | options
        if context is None:
            contexts.append(context := browser.new_context(**options))
        page, own = context.new_page(), "/".join(visitor.url.split("/")[:3])
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda request: own in request.url or faults.append(request.url))
        page.goto(visitor.url)
        page.wait_for_selector(ready)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
