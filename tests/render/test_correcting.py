"""Correcting chains in a browser, and what is saved."""

import json
import random
from dataclasses import replace
from html import escape

import pytest
from playwright.sync_api import expect

import retoma
from retoma._render.page import html_page

from .documents import STORY, TEXT, at, of_spans


@pytest.fixture
def save(browser, downloads, tmp_path):
    """Press the keys that save, and return the file."""

    def download(page):
        with page.expect_download() as started:
            page.keyboard.press("Control+s")
        started.value.save_as(path := tmp_path / started.value.suggested_filename)
        return path

    def find_in_folder(page):
        """Firefox tells Playwright of no download."""
        page.keyboard.press("Control+s")
        for _ in range(300):
            page.wait_for_timeout(100)
            found = list(downloads.iterdir())
            if len(found) == 1 and found[0].suffix == ".jsonl" and found[0].stat().st_size:
                return found[0].replace(tmp_path / found[0].name)
        pytest.fail("nothing was saved")

    return find_in_folder if browser.browser_type.name == "firefox" else download


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def click(page, words):
    page.locator("article").get_by_text(words, exact=True).click()


def answer(page, key, typed):
    press(page, key)
    page.keyboard.type(typed)
    press(page, "Enter")


def links(doc):
    return {c.id: [(m.text, m.antecedent, m.score) for m in c.mentions] for c in doc.chains}


def test_saving_keeps_all_that_was_not_corrected(show, save, tmp_path):
    own = {"tweet": 2**63 + 1, "ratio": 1.0, "turns": "mine", "7": {"b": None, "1": "\ud83d\u2028"}}
    ana, *others = STORY.chains
    first = replace(
        STORY,
        id=2**60 + 1,
        text=TEXT + "\x00\r\n🙂</script>",
        chains=(replace(ana, entity=2**62 + 1, name="Ana"), *others),
        passages=(retoma.Passage(start=0, end=5, page=3),),
        extra=own,
    )
    documents = [first, STORY, retoma.Document(text="")]
    retoma.write(documents, tmp_path / "before.jsonl")
    saved, expected = (
        [json.dumps(json.loads(line)) for line in path.read_text("utf-8").splitlines()]
        for path in (save(show(*documents)), tmp_path / "before.jsonl")
    )
    assert saved == expected


def test_a_moved_mention_gets_a_certain_link_and_leaves_sound_ones(show, save):
    page = show(STORY)
    click(page, "Saiu")
    answer(page, "m", "PAI")
    press(page, "w", "c")
    expect(page.locator(".m.weak")).to_have_count(0)
    [doc] = retoma.read(path := save(page))
    assert path.name == "conto.corrected.jsonl"
    assert links(doc) == {
        0: [("A Ana", None, None), ("dela", 0, 0.9), ("Eu", 0, 0.8), ("ela", 2, 0.95)],
        1: [("o pai dela", None, None), ("Saiu", 0, None), ("Ele", 0, None)],
        2: [("ao Rui", None, None)],
    }
    expect(page.locator("#status")).to_have_text("2 corrections, saved.")


def test_turns_and_groups_follow_a_merge_and_a_split(show, save):
    group = retoma.Chain(id=3, mentions=of_spans(TEXT, [[at("riu")]]).chains[0].mentions)
    page = show(replace(STORY, chains=(*STORY.chains, replace(group, parts=(0, 2)))))
    click(page, "ao Rui")
    answer(page, "j", "1")
    answer(page, "r", "Rui Leme")
    click(page, "Eu")
    press(page, "s", "Enter")
    expect(page.locator(".speaker")).to_have_attribute("data-name", "Eu → Rui Leme")
    [doc] = retoma.read(save(page))
    assert [(c.id, c.label, c.name, c.parts) for c in doc.chains] == [
        (0, "a Ana", None, ()),
        (1, "Rui Leme", "Rui Leme", ()),
        (3, None, None, (0, 1)),
        (4, "Eu", None, ()),
    ]
    # The link passes over `Ele`, whose own link is weak.
    assert links(doc)[1] == [("o pai dela", None, None), ("Ele", 0, 0.38), ("ao Rui", 0, None)]
    assert links(doc)[4] == [("Eu", None, None), ("ela", 0, 0.95)]
    assert (doc.turns[0].speaker, doc.turns[0].addressee) == (4, 1)
    page.locator(".speaker").focus()
    answer(page, "Enter", "ana")
    expect(page.locator(".speaker")).to_have_attribute("data-name", "a Ana → Rui Leme")


def test_mentions_are_added_by_keys_and_by_pointer_and_removed(show, save):
    text = "🙂🙂 A Ana viu-o.\r\nO bom velho riu."
    page = show(of_spans(text, [[at("A Ana", text=text)]]))
    click(page, "A Ana")
    press(page, "n", *["ArrowRight"] * 4, "Shift+ArrowRight", "Shift+ArrowRight", "Enter")
    press(page, "ArrowUp", "Enter")
    click(page, "A Ana")
    press(page, "n", *["ArrowRight"] * 3, "Enter")
    page.get_by_label("Kind").select_option("Pronoun")
    page.get_by_label("Find a chain").last.fill("velho")
    page.get_by_text("OK").first.click()
    box = page.locator(".m", has_text="velho").bounding_box()
    edge, middle = box["x"] + box["width"], box["y"] + box["height"] / 2
    page.mouse.move(edge + 3, middle)
    page.mouse.down()
    page.mouse.move(edge + 18, middle, steps=3)  # To the middle of `riu`.
    page.mouse.up()
    page.get_by_text("Add mention").click()
    press(page, "Enter")
    click(page, "A Ana")
    press(page, "Delete")
    expect(page.locator("article .m")).to_have_text(["o", "O bom velho", "riu"])
    [chain] = next(retoma.read(save(page))).chains
    assert [(m.text, m.kind) for m in chain.mentions] == [
        ("o", "pronoun"),
        ("O bom velho", None),
        ("riu", None),
    ]
    assert page.locator(".text").text_content() == text


def test_work_survives_a_reload_and_can_still_be_undone(show):
    page = show(STORY)
    click(page, "Ele")
    answer(page, "m", "rui")
    press(page, "Delete")
    page.reload()
    expect(page.locator("#status")).to_have_text("2 corrections, not saved yet.")
    he = page.locator(".m", has_text="Ele")
    expect(he).to_have_count(0)
    press(page, "Control+z")
    expect(he).to_have_attribute("data-chain", "2")
    press(page, "Control+z")
    expect(he).to_have_attribute("data-chain", "1")
    press(page, "Control+Shift+z")
    expect(he).to_have_attribute("data-chain", "2")
    show(replace(STORY, id="outro"))  # Another page, at the same address.
    expect(he).to_have_attribute("data-chain", "1")


def test_a_sandboxed_frame_can_correct_and_says_that_it_keeps_nothing(show):
    attributes = f'sandbox="allow-scripts" srcdoc="{escape(html_page([STORY]))}"'
    page = show(f'<meta charset="utf-8"><iframe width="1100" height="600" {attributes}></iframe>')
    frame = page.frame_locator("iframe")
    click(frame, "Ele")
    answer(page, "m", "rui")
    expect(frame.locator(".m.here")).to_have_attribute("data-chain", "2")
    expect(frame.locator("#status")).to_contain_text("save before you leave")


COVERED = """() => {
    const covered = {};
    for (const span of document.querySelectorAll("article .m")) {
        (covered[span.dataset.key] ??= [Number(span.dataset.chain), ""])[1] += span.textContent;
    }
    return Object.values(covered);
}"""


def test_any_corrections_leave_a_sound_record_and_can_all_be_undone(show, save):
    choose, page = random.Random(1), show(STORY)
    sequences = [
        ["m", "Enter"],
        ["m", "ArrowUp", "Enter"],
        ["s", "Enter"],
        ["j", "Enter"],
        ["Delete"],
        ["Control+z"],
        ["n", "ArrowLeft", "Shift+ArrowRight", "Enter", "Enter"],
        ["n", "ArrowRight", "Shift+ArrowRight", "Shift+ArrowRight", "Enter", "ArrowUp", "Enter"],
    ]
    mentions = page.locator(".m[tabindex]")
    for keys in choose.sample(sequences * 3, 24):
        mentions.nth(choose.randrange(mentions.count())).focus()
        press(page, *keys, "Escape")
    page.reload()
    [doc] = retoma.read(save(page))
    assert doc.chains != STORY.chains and len(doc.turns) == 1
    saved = [[chain.id, m.text] for chain in doc.chains for m in chain.mentions]
    assert sorted(page.evaluate(COVERED)) == sorted(saved)
    for first, *rest in (chain.mentions for chain in doc.chains):
        assert (first.antecedent, first.score) == (None, None)
        assert all(m.antecedent < n for n, m in enumerate(rest, 1))
    press(page, "?")
    page.get_by_text("Undo all corrections").click()
    assert list(retoma.read(save(page))) == [STORY]
    assert page.locator(".text").text_content() == TEXT


def test_the_whole_round(show, save, cli, tmp_path):
    source, resolved = tmp_path / "nota.txt", tmp_path / "nota.jsonl"
    source.write_text("A Ana comprou um livro. Ela sorriu. A Rita chegou tarde.", "utf-8")
    assert cli("resolve", source, "--singletons", "-o", resolved).code == 0
    page = show(cli("resolve", source, "--singletons", "--format", "html").out)
    click(page, "Ela")
    answer(page, "m", "rita")
    answer(page, "r", "Rita Leme")
    corrected = save(page)
    assert json.loads(cli("score", corrected, resolved, "--json").out)["muc"]["f1"] == 0
    first = json.loads(cli("entities", corrected).out.splitlines()[0])
    assert (first["label"], first["mentions"]) == ("Rita Leme", 2)
    rewritten = cli("rewrite", corrected, "--use-chains").out
    assert "Rita Leme sorriu" in rewritten
