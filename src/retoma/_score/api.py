"""`retoma.score`."""

import os
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from retoma._document import Document
from retoma._errors import RetomaError
from retoma._formats.faults import with_valid_offsets
from retoma._formats.losses import warn
from retoma._formats.reading import PathLike, read_with
from retoma._formats.source import ReadOptions
from retoma._score.result import Blanc, Match, Scores, Settings, ZeroMatch

Side = PathLike | Document | Iterable[Document]

_FEW_DOCUMENTS = 10


def score(
    key: Side,
    response: Side,
    *,
    match: Match = "head",
    singletons: bool = False,
    zeros: bool = True,
    zero_match: ZeroMatch = "dependent",
    blanc: Blanc = "conll",
    bootstrap: int = 0,
    baseline: Side | None = None,
    seed: int = 0,
) -> Scores:
    """Score the chains of a response against a key. Each is a path, a document or several.

    Args:
        key: The right chains.
        response: The chains to score. Its format and its tokens may differ from the key's.
        match: Mentions match if they have the same `head`, if they have the same words (`exact`),
            or if the response's lies inside the key's and covers its head (`partial`).
        singletons: Whether chains of one mention count.
        zeros: Whether dropped subjects count.
        zero_match: Dropped subjects match by their governor (`dependent`) or position (`linear`).
        blanc: The scorer to follow where a key has only links, or no links.
        bootstrap: The number of samples of documents for 95% intervals. 0 gives none.
        baseline: Another response, to score too and to test the differences against.
        seed: For the bootstrap and the test.
    """
    from retoma._score.corpus import evaluate
    from retoma._score.resampling import p_values

    settings = Settings(
        match=match, singletons=singletons, zeros=zeros, zero_match=zero_match, blanc=blanc
    )
    if bootstrap < 0 or seed < 0:
        raise RetomaError("the number of bootstrap samples and the seed cannot be negative")
    keys = documents_of(key, ReadOptions())
    if not keys:
        raise RetomaError("the key has no documents")
    if (bootstrap or baseline is not None) and len(keys) < _FEW_DOCUMENTS:
        warn(f"intervals and tests resample documents, and say little with only {len(keys)}")
    run = partial(evaluate, keys, settings=settings, bootstrap=bootstrap, seed=seed)
    scores, counts = run(documents_of(response, ReadOptions(), keys), name="response")
    if baseline is None:
        return scores
    other, other_counts = run(documents_of(baseline, ReadOptions(), keys), name="baseline")
    return replace(scores, baseline=other, p_values=p_values(counts, other_counts, blanc, seed))


def documents_of(
    side: Side, options: ReadOptions, key: Iterable[Document] | None = None
) -> list[Document]:
    """Return one side's documents. A response in JSON may leave its texts to the `key`."""
    if isinstance(side, str | os.PathLike):
        texts = None if key is None else {str(doc.id): doc for doc in key}
        return list(read_with(side, replace(options, annotated=True, texts=texts)))
    return list(map(with_valid_offsets, [side] if isinstance(side, Document) else side))
