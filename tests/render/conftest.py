"""One Chromium and one Firefox for all the tests of the pages."""

import shutil

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from retoma._render.page import html_page

expect.set_options(timeout=60_000)  # Milliseconds. The usual 5 s is little on a busy machine.


@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="package")
def downloads(tmp_path_factory):
    """Where Firefox saves files."""
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="package", params=["chromium", "firefox-esr"])
def browser(request, playwright, downloads):
    if not (path := shutil.which(request.param)):
        pytest.skip(f"needs {request.param} on the PATH")
    if request.param == "chromium":
        launched = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
    else:
        try:  # This channel drives an unpatched Firefox, through WebDriver BiDi.
            launched = playwright.firefox.launch(
                executable_path=path, channel="moz-firefox", downloads_path=downloads
            )
            launched.new_page().close()
        except Error as error:
            pytest.skip(f"this Playwright cannot drive this Firefox: {error.message[:100]}")
    yield launched
    launched.close()


@pytest.fixture
def show(browser, tmp_path):
    """Open documents, or ready HTML. The page may raise no error, and ask for nothing."""
    context, path, faults = browser.new_context(), tmp_path / "page.html", []
    page = context.new_page()
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on(
        "request", lambda asked: asked.url.startswith(path.as_uri()) or faults.append(asked.url)
    )

    def open_page(*content):
        html = content[0] if isinstance(content[0], str) else html_page(content)
        path.write_bytes(html.encode())
        page.goto(path.as_uri())
        return page

    yield open_page
    context.close()
    assert faults == []
