"""From Python, each function gives what its command gives."""

import json
import pickle
from dataclasses import replace

import pytest

import retoma
from retoma import Chain, Document, Mention, RetomaError

ENGLISH = "The judge read the report.\nShe signed it."
PORTUGUESE = "A juíza leu o relatório.\nAssinou-o."
NEWS = "A Ana comprou um livro. Ela adorou o livro."


def texts(doc):
    return [[mention.text for mention in chain.mentions] for chain in doc.chains]


def test_parse():
    doc = retoma.parse("A Ana gosta dele. Ela saiu.", language="pt-BR", model=retoma.load())
    assert (doc.language, doc.chains, len(doc.sentences)) == ("pt", (), 2)
    words = doc.sentences[0].words
    assert [word.form for word in words] == ["A", "Ana", "gosta", "de", "ele", "."]
    assert (words[1].deprel, words[words[1].head].lemma) == ("nsubj", "gostar")
    assert retoma.parse("").sentences == ()


def test_parse_keeps_a_documents_id_and_chains():
    resolved = retoma.resolve(Document(text=NEWS, id=4))
    assert retoma.parse(replace(resolved, sentences=())) == resolved


def test_align_gives_words_with_their_offsets():
    first, second = retoma.align(ENGLISH, PORTUGUESE, target_language="pt_PT")
    assert (second.source, second.target, second.target_text) == ((1,), (1,), "Assinou-o.")
    linked = {(first.source_words[i], first.target_words[j]) for i, j, _ in first.links}
    assert {("judge", "juíza"), ("report", "relatório")} <= linked
    assert [ENGLISH[a:b] for a, b in second.source_spans] == ["She", "signed", "it", "."]
    assert pickle.loads(pickle.dumps(first)) == first

    by_sentence = retoma.align(Document(text=ENGLISH), PORTUGUESE, level="sentence")
    assert [(row.score, row.links) for row in by_sentence] == [
        (first.score, ()),
        (second.score, ()),
    ]


def test_empty_texts():
    assert retoma.align("", "") == []
    assert retoma.project("", " ").chains == ()


def test_project_agrees_with_its_command(cli, tmp_path):
    doc = retoma.project(ENGLISH, Document(text=PORTUGUESE, id="b"))
    assert (doc.id, doc.language, doc.model, doc.text) == ("b", "pt", "default", PORTUGUESE)
    assert texts(doc) == [["A juíza", "Assinou"], ["o relatório", "o"]]
    (tmp_path / "a.txt").write_text(ENGLISH, "utf-8")
    (tmp_path / "b.txt").write_text(PORTUGUESE, "utf-8")
    retoma.write([doc], tmp_path / "b.jsonl")
    result = cli("project", tmp_path / "a.txt", tmp_path / "b.txt", "--target-language", "pt-BR")
    assert result.out == (tmp_path / "b.jsonl").read_text("utf-8")


def test_project_takes_the_chains_and_the_language_of_a_document(tmp_path):
    places = [(0, 7, "A juíza"), (12, 23, "o relatório")]
    wrong = Chain(id=0, mentions=tuple(Mention(start=a, end=b, text=t) for a, b, t in places))
    source = Document(text=PORTUGUESE, language="pt", chains=(wrong,))
    doc = retoma.project(source, ENGLISH, target_language="en", model=retoma.load())
    assert texts(doc)[0] == ["The judge", "the report"]
    links = tmp_path / "links"
    links.write_text("\n\n")
    assert retoma.project(source, ENGLISH, target_language="en", alignments=links).chains == ()


@pytest.mark.parametrize("function", [retoma.align, retoma.project])
def test_texts_that_do_not_match_are_refused(function):
    with pytest.raises(RetomaError, match="source and target are not translations"):
        function(ENGLISH * 5, "Junte a farinha e os ovos. Leve ao forno por uma hora. " * 5)


def test_rules_and_explanations_agree_with_their_commands(cli):
    assert cli("rules", "cuevas", "--flat").out == retoma.rules("cuevas", flat=True) + "\n"
    [link] = retoma.explain(NEWS, model=retoma.load("head-match"), mention="LIVRO")
    assert (link.anaphor.text, link.antecedent.text, link.linked) == ("o livro", "um livro", True)
    assert link.rule in retoma.rules("head-match")

    pairs = retoma.explain(NEWS, model="cuevas", rejected=True)
    result = cli(
        "explain", "-", "--model", "cuevas", "--rejected", "-f", "jsonl", stdin=NEWS.encode()
    )
    records = map(json.loads, result.out.splitlines())
    assert [(r["antecedent"]["text"], r["linked"], r["features"]) for r in records] == [
        (pair.antecedent.text, pair.linked, pair.features) for pair in pairs
    ]
    assert {pair.linked for pair in pairs} == {True, False}


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: retoma.parse(b"a"), TypeError, "text must be .* not bytes"),
        (lambda: retoma.parse(["a", "b"]), TypeError, "text must be .* not list"),
        (lambda: retoma.parse("a", model=3), TypeError, "model must be .* not int"),
        (lambda: retoma.parse("a", language="fr"), RetomaError, "unknown language 'fr'"),
        (lambda: retoma.align(None, "a"), TypeError, "source must be .* not NoneType"),
        (lambda: retoma.align("a", "a", level="line"), RetomaError, "unknown level 'line'"),
        (lambda: retoma.project("a", 1), TypeError, "target must be .* not int"),
        (lambda: retoma.project("a", "a", confidence="1"), TypeError, "confidence .* not str"),
        (lambda: retoma.project("a", "a", confidence=2), RetomaError, "from 0 to 1"),
        (lambda: retoma.project("a", "a", alignments=[]), TypeError, "alignments .* not list"),
        (lambda: retoma.explain("a", model="hobbs", mention=1), TypeError, "mention .* not int"),
        (lambda: retoma.rules("default"), RetomaError, "default is a neural model"),
        (lambda: retoma.load(threads="2"), TypeError, "threads must be an int, not str"),
    ],
)
def test_a_wrong_argument_is_named(call, error, message):
    with pytest.raises(error, match=message):
        call()
