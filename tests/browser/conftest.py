"""Chromium, and reports that the binary makes for it to open."""

import pytest
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="module")
def browser(oracle_program):
    """Playwright holds the thread's event loop, which the editor tests need later."""
    chromium = oracle_program("chromium")
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        yield launched
        launched.close()


@pytest.fixture
def open_page(browser):
    """Opens a file. The test fails if the page logs an error, shows a dialog or loads anything."""
    pages, complaints = [], []

    def open_file(path, **options):
        page = browser.new_page(offline=True, **options)
        pages.append(page)
        page.set_default_timeout(120_000)
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", lambda error: complaints.append(error))
        page.on("dialog", lambda dialog: (complaints.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda sent: sent.url == path.as_uri() or complaints.append(sent.url))
        page.goto(path.as_uri())
        return page

    yield open_file
    for page in pages:
        page.close()
    assert complaints == []


@pytest.fixture
def project(write):
    """Writes files into the folder that `analysis_page` and `rewrite_page` report on."""
    return lambda files: write({f"project/{name}": content for name, content in files.items()})


@pytest.fixture
def analysis_page(att_migrate, open_page, tmp_path):
    def make(*arguments, **options):
        att_migrate("analyze", "project", "--format", "html", "-o", "analysis.html", *arguments)
        return open_page(tmp_path / "analysis.html", **options)

    return make


@pytest.fixture
def rewrite_page(att_migrate, open_page, tmp_path):
    def make(*arguments, **options):
        att_migrate("rewrite", "project", "-o", "out", "--report", "rewrite.html", *arguments)
        return open_page(tmp_path / "rewrite.html", **options)

    return make
