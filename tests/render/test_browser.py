"""Reading the pages, in a browser."""

import io
import json
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect

import retoma
from retoma._render.page import write_pairs

from .documents import ANA, FATHER, STORY, TEXT, novel, of_spans

EXAMPLES = Path(__file__).parents[2] / "examples"


def style(locator, name, pseudo=None):
    return locator.evaluate("(e, [n, p]) => getComputedStyle(e, p)[n]", [name, pseudo])


def marked(page, words):
    return page.locator("article").get_by_text(words, exact=True)


def test_hover_lights_a_chain_in_its_own_document_and_an_index_leads_to_each(show):
    page = show(STORY, replace(STORY, id="outro", text=TEXT + "\n" * 40))
    assert page.title() == "conto and others – retoma"
    marked(page, "Ele").first.hover()
    expect(page.locator(".m.lit")).to_have_text(["o pai dela", "Ele"])
    page.mouse.move(0, 0)
    expect(page.locator(".lit")).to_have_count(0)
    page.locator("#index").get_by_text("outro").click()
    assert page.url.endswith("#document-2")
    assert page.locator("h2").last.bounding_box()["y"] < 100


def test_the_keys_select_a_mention_show_its_antecedent_and_walk_its_chain(show):
    page = show(STORY)
    marked(page, "dela").focus()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".m.here")).to_have_text("Saiu")
    expect(page.locator(".m.antecedent")).to_have_text("A Ana")  # Not the nearest, `dela`.
    expect(page.locator(".facts")).to_contain_text("linked to “A Ana”. Weak link, score 0.55")
    assert page.locator("#arc").get_attribute("d")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".count")).to_have_text("4 of 5")
    expect(page.locator(".facts")).to_contain_text("Said by a Ana to o Rui")
    expect(page.locator(".list [aria-current=true] b")).to_have_text("Eu")
    page.locator(".list .mention").first.click()
    page.keyboard.press("ArrowRight")
    page.get_by_label("Next mention").click()
    expect(page.locator(".count")).to_have_text("3 of 5")
    page.keyboard.press("?")
    expect(page.locator("#help")).to_contain_text("Go to the antecedent")


def test_weak_links_speakers_and_strips_show(show):
    page = show(STORY)
    expect(page.locator(".m.weak")).to_have_text(["Saiu", "Ele"])
    expect(page.locator(".speaker")).to_have_attribute("data-name", "a Ana → o Rui")
    zero = page.locator(".m.zero")
    assert "∅" in style(zero, "content", "::before") and "?" in style(zero, "content", "::after")
    page.keyboard.press("w")
    expect(page.locator(".list .link span b")).to_have_text(["Ele", "∅ Saiu"])
    expect(page.locator(".m.here")).to_have_text("Ele")
    expect(page.locator(".strips span")).to_have_text(["a Ana", "o pai dela"])
    page.locator(".strips svg").first.click(position={"x": 3, "y": 5})
    expect(page.locator(".m.here")).to_have_text("A Ana")


def test_the_biggest_chains_have_colours_that_no_other_has(show):
    sizes = [2, 9, 2, 2, 2, 2, 2, 2, 9, 2, 2, 8, 2, 2, 2, 7, 2, 6]
    starts = iter(range(0, 4 * sum(sizes), 4))
    chains = [[(start := next(starts), start + 3) for _ in range(size)] for size in sizes]
    page = show(of_spans("ele " * sum(sizes), chains))
    colours = page.locator(".m").evaluate_all(
        "spans => Object.fromEntries(spans.map("
        "s => [s.dataset.chain, getComputedStyle(s).backgroundColor]))"
    )
    for id in ("1", "8", "11", "15", "17"):
        assert list(colours.values()).count(colours[id]) == 1


def test_a_phone(show):
    page = show(replace(STORY, text=TEXT + " " + "x" * 300 + "\n" * 80))
    page.set_viewport_size({"width": 360, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    expect(page.locator(".chain").first).to_be_in_viewport()
    page.locator(".chain").first.click()
    expect(page.locator(".list .mention")).to_have_count(5)


def test_dark_mode(show, browser):
    if browser.browser_type.name == "firefox":
        pytest.skip("Firefox cannot be told to prefer a colour scheme")
    page = show(STORY)
    page.emulate_media(color_scheme="dark")
    assert style(page.locator("body"), "backgroundColor") == "rgb(23, 25, 28)"


def test_markup_stays_text(show):
    text = '<img src="a.png"> & </div></script><script>document.title = "x"</script>\r\n&amp; <!--'
    page = show(of_spans(text, [[(0, 17), (20, 40)]], id="</title><u>", language='"><i>'))
    page.locator(".chain").click()
    expect(page.locator(".mention b").first).to_have_text('<img src="a.png">')
    assert page.locator(".text").text_content() == text
    assert (page.title(), page.locator("img, i, u").count()) == ("</title><u> – retoma", 0)


def test_in_a_novel_the_list_follows_and_a_resting_pointer_takes_no_light(show):
    doc = novel(1200)
    page = show(doc)
    page.locator(".m").first.click()
    page.locator(".m").nth(1).hover()
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".count")).to_have_text("1,200 of 1,200")
    expect(page.locator(".m.here")).to_be_in_viewport()
    expect(page.locator(".list [aria-current=true]")).to_be_in_viewport()
    page.mouse.wheel(0, -700)
    expect(page.locator(".m.here")).not_to_be_in_viewport()
    expect(page.locator(".m.lit")).to_have_count(1200)
    assert page.locator("article").text_content() == doc.text


def test_jupyter_shows_the_same_view(show):
    doc = replace(STORY, text=TEXT + ' "<b>"', extra={"not JSON": Path("a")})
    frame = show('<meta charset="utf-8">' + doc._repr_html_()).frame_locator("iframe")
    marked(frame, "Ele").click()
    expect(frame.locator(".m.lit")).to_have_text(["o pai dela", "Ele"])
    expect(frame.locator(".text")).to_have_text(doc.text)


def test_a_fault_names_both_links_and_lights_both_chains(show, cli, tmp_path):
    key, response = tmp_path / "key.jsonl", tmp_path / "response.jsonl"
    long = replace(STORY, text=TEXT + " Chovia muito na serra." * 300, turns=())
    retoma.write(long, key)
    wrong = retoma.Chain(id=0, mentions=(ANA[0], ANA[2], FATHER[1]))
    retoma.write(replace(long, chains=(wrong,)), response)
    assert cli("score", key, response, "-o", tmp_path / "faults.html").code == 0
    page = show((tmp_path / "faults.html").read_text("utf-8"))
    conll = json.loads(cli("score", key, response, "--format", "json").out)["conll"]
    expect(page.locator("pre")).to_contain_text(f"{100 * conll:.2f}")
    expect(page.locator(".link span b")).to_have_text(["dela", "Ele", "Eu", "ela"])
    expect(page.locator(".note").first).to_have_text("not linked, should be “A Ana”")
    page.get_by_text("Wrong (1)").click()
    expect(page.locator(".note")).to_have_text(["linked to “A Ana”, should be “o pai dela”"])
    page.locator(".link").click()
    for id in (0, 1):
        expect(page.locator(f".m[data-chain='{id}']:not(.lit)")).to_have_count(0)
    expect(page.get_by_text("Save", exact=True)).to_be_hidden()
    page.locator(".row").last.scroll_into_view_if_needed()
    expect(page.locator("h3", has_text="Response")).to_be_in_viewport()


def test_beside_a_translation_a_score_is_called_alignment(show):
    source = of_spans("Ana left. She ran.", [[(0, 3), (10, 13)]], language="en")
    target = of_spans("A Ana saiu. Ela correu.", [[(0, 5), (12, 15)]], language="pt")
    write_pairs([(source, target, [(10, 12)])], stream := io.StringIO())
    page = show(stream.getvalue())
    left, right = (marked(page, word).bounding_box() for word in ("She", "Ela"))
    assert left["y"] == right["y"] and left["x"] < right["x"]
    marked(page, "Ela").click()
    expect(page.locator(".m.lit")).to_have_text(["Ana", "A Ana", "She", "Ela"])
    expect(page.locator(".facts")).to_contain_text("Alignment confidence 0.47")
    expect(page.locator(".mention small")).to_have_text(["", "0.45", "", "alignment 0.47"])
    expect(page.locator(".m.weak")).to_have_text(["She"])


def test_project_shows_both_texts_whole(show, cli):
    paths = [EXAMPLES / "parallel" / language / "bridge.txt" for language in ("en", "pt")]
    page = show(cli("project", *paths, "--format", "html").out)
    english, portuguese = page.locator(".text[lang=en]"), page.locator(".text[lang=pt]")
    for side, path in zip((english, portuguese), paths, strict=True):
        assert "".join(side.all_text_contents()) == path.read_text("utf-8")
    english.get_by_text("the stone bridge").hover()
    expect(portuguese.locator(".lit").first).to_have_text("a ponte de pedra")
