"""Properties of the readers and writers, on generated documents and on damaged files."""

import io
import tempfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
import udapi
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import retoma
from retoma import Chain, Document, Mention, Sentence, Word

pytestmark = pytest.mark.filterwarnings("ignore::retoma.RetomaWarning")

FORMS = st.sampled_from(["Ana", "pão", "e\u0301", "😀", "<b>", "&", "#", "_", "(1)", "a|b=c", '"'])
GAPS = st.sampled_from([" ", " ", "", "\r\n", "\n\n", "\u00a0", "\t ", "\u200b", "\u2028", "\0"])


@st.composite
def documents(draw, gaps_in_mentions):
    """Mentions nest and cross at will, save that those of one chain do not touch."""
    text, sentences, mentions = draw(GAPS), [], []
    for _ in range(draw(st.integers(1, 3))):
        words = []
        for form in draw(st.lists(FORMS, min_size=1, max_size=6)):
            words.append(Word(start=len(text), end=len(text) + len(form), form=form))
            text += form + draw(GAPS)
        sentences.append(Sentence(start=words[0].start, end=words[-1].end, words=tuple(words)))
        for chain in range(3):
            picked = sorted(draw(st.sets(st.integers(0, len(words) - 1), max_size=2)))
            if picked:
                ends = [(words[i].start, words[i].end) for i in picked]
                gapped = gaps_in_mentions and picked[-1] - picked[0] > 1 and draw(st.booleans())
                spans = ends if gapped else [(ends[0][0], ends[-1][1])]
                mention = Mention(
                    start=ends[0][0],
                    end=ends[-1][1],
                    text=" ".join(text[start:end] for start, end in spans),
                    head=draw(st.sampled_from(ends)),
                    spans=tuple(spans) if gapped else (),
                )
                mentions.append((chain, mention))
    groups = {c: tuple(m for chain, m in mentions if chain == c) for c, _ in mentions}
    chains = tuple(Chain(id=id, mentions=group) for id, group in groups.items())
    return Document(text=text, id="d", sentences=tuple(sentences), chains=chains)


def there_and_back(doc, format):
    with tempfile.TemporaryDirectory() as folder:
        retoma.write([doc, doc], path := Path(folder, f"a.{format}"))
        first, second = retoma.read(path, encoding="utf-8")
        assert first == second
        return first, path.read_text(encoding="utf-8")


def chains(doc, *names):
    return sorted([[getattr(m, name) for name in names] for m in c.mentions] for c in doc.chains)


@pytest.mark.parametrize("format", ["jsonl", "xml", "conllu"])
@settings(max_examples=60)
@given(documents(gaps_in_mentions=True))
def test_text_and_offsets_survive(validate, format, doc):
    if format == "xml":
        doc = replace(doc, text=doc.text.replace("\0", " "))
    back, written = there_and_back(doc, format)
    names = ("start", "end", "spans", *(() if format == "xml" else ("head",)))
    assert (back.text, chains(back, *names)) == (doc.text, chains(doc, *names))
    if format == "conllu":
        assert back.sentences == doc.sentences
        theirs = udapi.Document()
        theirs.from_conllu_string(written)
        distinct = {(m.start, m.end, m.spans) for chain in doc.chains for m in chain.mentions}
        assert len(theirs.coref_mentions) == 2 * len(distinct)
        assert validate(written) == []


@given(documents(gaps_in_mentions=False))
def test_conll2012_keeps_the_words_of_each_mention(doc):
    def by_word(doc):
        words = [word for sentence in doc.sentences for word in sentence.words]
        return sorted(
            [
                [(i, w.form) for i, w in enumerate(words) if m.start <= w.start < m.end]
                for m in c.mentions
            ]
            for c in doc.chains
        )

    assert by_word(there_and_back(doc, "conll2012")[0]) == by_word(doc)


@settings(
    max_examples=600,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
@given(data=st.data())
def test_a_damaged_file_gives_valid_offsets_or_a_clear_error(load, samples, data):
    name = data.draw(st.sampled_from(sorted(samples)))
    content = samples[name]
    start = data.draw(st.integers(0, len(content)))
    patch = data.draw(st.sampled_from(["", *'\t\n()-.09"<[,_#| ']))
    content = content[:start] + patch + content[start + data.draw(st.integers(0, 3)) :]
    with suppress(retoma.RetomaError):
        for doc in load(name, content):
            for mention in (m for chain in doc.chains for m in chain.mentions):
                assert 0 <= mention.start < mention.end <= len(doc.text)
            for format in ("jsonl", "xml", "csv", "conll2012", "conllu"):
                retoma.write(doc, io.StringIO(), format=format)
