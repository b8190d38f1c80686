import shutil

import pytest

playwright = pytest.importorskip("playwright.sync_api")


@pytest.fixture
def page():
    if not (path := shutil.which("chromium")):
        pytest.skip("needs chromium on the PATH")
    with playwright.sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=path, args=["--disable-gpu"]).new_page()
        page.set_default_timeout(120_000)
        yield page


def test_a_pasted_text_shows_its_chains_and_its_rewrite(start, page):
    service, asked, errors = start(token="s3cret"), set(), []
    page.on("request", lambda request: asked.add(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(service.url)
    opening = "Oi 😀 <b>gente</b>!\n\nA bióloga Marta Queiroz achou um fóssil. "
    page.get_by_label("Paste a text").fill(opening + "Ela sorriu.")
    page.get_by_role("button").click()
    page.get_by_text("the token is missing or wrong").wait_for()

    page.get_by_label("Token").fill("s3cret")
    page.get_by_role("button").click()
    page.get_by_text("Edits: 1").wait_for()
    assert page.locator("#rewritten").text_content() == opening + "Marta Queiroz sorriu."
    assert page.locator("#rewritten *").all_text_contents() == ["Marta Queiroz"]
    view = page.frame_locator("iframe")
    view.locator("article .m", has_text="Ela").click()
    assert "Marta Queiroz" in view.locator("details[open] summary").text_content()
    assert asked == {service.url + path for path in ("", "resolve", "rewrite")}
    assert errors == []
