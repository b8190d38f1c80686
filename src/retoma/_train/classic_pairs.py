"""The labelled pairs of the classic systems, from parallel or annotated texts. No PyTorch."""

import hashlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any
from zipfile import is_zipfile

import numpy as np

from retoma._classic.extractor import Extractor, Instances
from retoma._classic.feature_sets import BY_NAME
from retoma._classic.grammar import Grammar
from retoma._classic.learn.table import Table
from retoma._classic.souza import NounPairs
from retoma._document import Document
from retoma._errors import RetomaError
from retoma._project.funnel import Funnel
from retoma._project.parallel import Pair
from retoma._project.projection import Projection, project_pair
from retoma._resolver import as_document, model_of
from retoma._support.arrays import Bools, Ints
from retoma._support.atomic import replacing
from retoma._support.progress import say, track
from retoma._weights import DEFAULT

VERSION = 1
SUFFIX = ".npz"
Texts = Sequence[Pair | Document]
_WIDEST = ("souza", "cuevas-extended")
_Made = tuple[Table, Ints]
"""A document's pairs, and how many positives and negatives were made before projection."""


class NoPairsError(RetomaError):
    """The texts hold nothing to learn from."""


def pair_tables(
    texts: Texts, features: str, *, named: bool = False, cache: Path | None = None
) -> Iterator[Table]:
    """Yield a table for each document. A `cache` folder keeps them, for a run that resumes.

    `named` adds the columns that say what each pair is, which a cache does not keep.
    """
    paths: Sequence[Path | None]
    paths = [cache / n for n in _file_names(texts)] if cache else [None for _ in texts]
    if done := sum(path.exists() for path in paths if path):
        say(f"Resuming: the pairs of {done} of {len(texts)} documents are already made")
    made, kept = np.zeros((2, 2), int)
    for text, path in track(list(zip(texts, paths, strict=True)), "Pairing"):
        table, counts = (
            _cached(text, features, path) if path else next(_make(text, [features], named))
        )
        made, kept = made + counts, kept + _count(table.labels)
        yield table
    if (made != kept).any():
        say(f"Made {made[0]:,} positive and {made[1]:,} negative pairs on the source side")
    say(f"{kept[0]:,} positive and {kept[1]:,} negative pairs, from {len(texts):,} documents")
    if not kept[0]:
        anaphor = "noun phrase" if BY_NAME[features].extractor is NounPairs else "personal pronoun"
        raise NoPairsError(f"no pairs: no {anaphor} of these texts has a noun phrase as antecedent")


def _file_names(texts: Texts) -> Iterator[str]:
    """Name each document's table after all that it depends on."""
    teacher = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(DEFAULT.iterdir())))
    for text in texts:
        sides = (text.source, text.target) if isinstance(text, Pair) else (text,)
        name = teacher.copy()
        name.update(ascii((VERSION, text, [doc.sentences for doc in sides])).encode())
        yield name.hexdigest()[:24] + SUFFIX


def _cached(text: Pair | Document, features: str, path: Path) -> _Made:
    """A file holds the pairs of both papers, as parsing and projecting are what takes time."""
    if not is_zipfile(path):  # A power cut can leave an empty file.
        arrays: dict[str, Any] = {}
        for name, (table, made) in zip(_WIDEST, _make(text, _WIDEST, False), strict=True):
            arrays |= {name: table.values, f"{name}.labels": table.labels, f"{name}.made": made}
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as temporary, temporary.open("wb") as file:
            np.savez_compressed(file, **arrays)
    chosen = BY_NAME[features]
    name = next(name for name in _WIDEST if BY_NAME[name].extractor is chosen.extractor)
    with np.load(path) as stored:
        table = Table(BY_NAME[name].attributes, stored[name], stored[f"{name}.labels"])
        return table.select([a.name for a in chosen.attributes]), stored[f"{name}.made"]


def _make(text: Pair | Document, feature_sets: Sequence[str], named: bool) -> Iterator[_Made]:
    teacher, projection = model_of("default"), None
    if isinstance(text, Document):
        doc = as_document(text, None)
        found = teacher.analyse(doc)
    elif projection := project_pair(teacher, text, Funnel()):
        doc, found = text.target, projection.analysis
    else:
        yield from ((BY_NAME[name].header(texts=named), np.zeros(2, int)) for name in feature_sets)
        return
    for chosen in (BY_NAME[name] for name in feature_sets):
        extractor = chosen.extractor(Grammar(found))
        if projection:
            pairs, made = _projected(projection, extractor)
        else:
            pairs = made = extractor.instances(found.chain_of(doc.chains))
        yield chosen.table(extractor, pairs, str(doc.id) if named else None), _count(made.labels)


def _projected(projection: Projection, extractor: Extractor) -> tuple[Instances, Instances]:
    """Return the pairs of the translation, and those that they came from.

    Souza makes the pairs on the source side, and keeps one if both heads reach a noun phrase.
    Cuevas and Paraboni pair Portuguese pronouns, so theirs come from the projected chains.
    """
    if not isinstance(extractor, NounPairs):
        chain_of = {m.target: n for n, members in enumerate(projection.chains) for m in members}
        pairs = extractor.instances(chain_of)
        return pairs, pairs
    source = projection.source_analysis
    made = NounPairs(Grammar(source)).instances(source.chain_of(projection.source.chains))
    targets, nouns = np.full(len(source.candidates), -1), set(extractor.anaphors)
    for counterpart in projection.counterparts:
        if counterpart.target in nouns and not counterpart.implied:
            targets[counterpart.source] = counterpart.target
    i, j = targets[made.antecedents], targets[made.anaphors]
    kept = (i >= 0) & (j >= 0)
    return Instances(i[kept], j[kept], made.labels[kept]), made


def _count(labels: Bools) -> Ints:
    return np.array([labels.sum(), (~labels).sum()])
