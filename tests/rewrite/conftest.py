import re
from dataclasses import replace

import pytest

import retoma


@pytest.fixture(scope="session")
def marked():
    """Make a document of `{A Ana} saiu. {Ela} viu {2:o Rui}`. Mentions have only offsets."""

    def document(source):
        text, opened, spans = "", [], {}
        for piece in re.split(r"(\{(?:\d:)?|\})", source):
            if piece.startswith("{"):
                opened.append((int(piece[1:2] or 1), len(text)))
            elif piece == "}":
                chain, start = opened.pop()
                spans.setdefault(chain, []).append((start, len(text)))
            else:
                text += piece
        chains = (
            retoma.Chain(
                id=id,
                mentions=tuple(
                    retoma.Mention(start=a, end=b, text=text[a:b]) for a, b in sorted(own)
                ),
            )
            for id, own in spans.items()
        )
        return retoma.Document(text=text, chains=tuple(chains))

    return document


@pytest.fixture(scope="session")
def guessed(marked):
    """The same, as a model would give it. `links` has the first chain's antecedents and scores."""

    def document(source, links=None):
        doc, chains = marked(source), []
        for chain in doc.chains:
            first, *rest = chain.mentions
            own = links if links and not chains else [(n, 0.999) for n in range(len(rest))]
            linked = (
                replace(mention, antecedent=antecedent, score=score)
                for mention, (antecedent, score) in zip(rest, own, strict=True)
            )
            chains.append(replace(chain, mentions=(first, *linked)))
        return replace(doc, chains=tuple(chains))

    return document
