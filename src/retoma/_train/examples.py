"""A document with chains, as the ranker sees it: candidates, pairs and right answers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import Tensor

from retoma._analysis.analysis import Analysis
from retoma._document import Document, Kind
from retoma._ranker.facts import KINDS, fact_table
from retoma._ranker.mentions import Mentions
from retoma._ranker.pairs import pair_blocks
from retoma._support.arrays import Floats, Ints, one_thread

NO_CHAIN = NO_TYPE = -1
STEPS = 24
"""Vectors and measures are kept as bytes, in so many steps to the unit."""
_BY_ANAPHOR = ("anaphors", "antecedents", "compared", "measures", "right", "taught", "plain")


@dataclass(frozen=True, kw_only=True)
class Example:
    """The tensors before `anaphors` have a row per candidate, and the rest a row per anaphor."""

    style: str
    vectors: Tensor
    described: Tensor
    chains: Tensor
    types: Tensor
    """The index of the type of each candidate's entity, or `NO_TYPE`."""
    facts: Tensor
    anaphors: Tensor
    antecedents: Tensor
    compared: Tensor
    measures: Tensor
    right: Tensor
    """(anaphors, 1 + CHOICES). The first place is for having no antecedent."""
    taught: Tensor
    """Like `right`: a teacher's probabilities, which take its place in a row that has any."""
    plain: Tensor
    """Whether the anaphor is a noun phrase that starts a chain, as most are."""

    @property
    def kinds(self) -> Tensor:
        return self.facts[:, 0]

    def without(self, kind: Kind) -> "Example":
        """Keep the candidates of a kind as antecedents only."""
        return self.only(self.kinds[self.anaphors] != KINDS.index(kind))

    def only(self, rows: Tensor) -> "Example":
        return replace(self, **{name: getattr(self, name)[rows] for name in _BY_ANAPHOR})


def entities(analysis: Analysis, doc: Document) -> Ints:
    """Return the index in `doc.chains` of each candidate's chain, matching mentions by head."""
    found = np.full(len(analysis.candidates), NO_CHAIN)
    for candidate, chain in analysis.chain_of(doc.chains).items():
        found[candidate] = chain
    return found


def _bytes(values: Floats) -> Ints:
    steps: Ints = np.rint(values.astype(np.float32) * STEPS).clip(-127, 127).astype(np.int8)
    return steps


@one_thread()
def make_example(
    mentions: Mentions,
    chains: Ints,
    style: str,
    *,
    complete: bool,
    doubtful: bool = False,
    types: Sequence[str | None] = (),
) -> Example | None:
    """Return what a document teaches, if anything.

    Unless the chains are `complete`, a candidate outside them may yet have an antecedent, so it is
    no anaphor here. If it is `doubtful` too, it may be the antecedent of another, so it is no
    choice either. `chains` is by candidate, and `types` by chain.
    """
    blocks, chains = [], chains[mentions.order]
    known_types = mentions.settings.types
    type_of = {n: known_types.index(name) for n, name in enumerate(types) if name in known_types}
    first = {chain: i for i, chain in reversed(list(enumerate(chains.tolist())))}
    for pairs in pair_blocks(mentions):
        own, theirs = chains[pairs.anaphors], chains[pairs.antecedents]
        antecedents = np.where(doubtful & (theirs == NO_CHAIN), -1, pairs.antecedents)
        right = (theirs == own[:, None]) & (theirs != NO_CHAIN) & (antecedents >= 0)
        opens = (own == NO_CHAIN) | (np.array([first[c] for c in own.tolist()]) == pairs.anaphors)
        right = np.column_stack([opens, right])
        usable = right.any(axis=1) & (complete | (own != NO_CHAIN))
        compared = pairs.features
        plain = opens & (mentions["nominal"][pairs.anaphors] > 0)
        measures, taught = _bytes(pairs.measures), np.zeros(right.shape, np.float16)
        arrays = (
            pairs.anaphors,
            antecedents.astype(np.int32),
            compared,
            measures,
            right,
            taught,
            plain,
        )
        blocks.append([array[usable] for array in arrays])
    columns = [torch.from_numpy(np.concatenate(parts)) for parts in zip(*blocks, strict=True)]
    if not columns or not len(columns[0]):
        return None
    return Example(
        style=style,
        vectors=torch.from_numpy(_bytes(mentions.vectors(np.arange(len(chains))))),
        described=torch.from_numpy(mentions.features),
        chains=torch.from_numpy(chains),
        types=torch.tensor([type_of.get(chain, NO_TYPE) for chain in chains.tolist()]),
        facts=torch.from_numpy(fact_table(mentions)),
        **dict(zip(_BY_ANAPHOR, columns, strict=True)),
    )
