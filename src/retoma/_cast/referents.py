"""A row for each chain of a document."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import get_args

from retoma._cast.names import kind_of, names_of
from retoma._document import Chain, Document, Kind

KINDS: tuple[Kind, ...] = get_args(Kind)
WORD = re.compile(r"\w\S*")
"""What counts as a word: `adorou-o` is one, and a dash is none."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Referent:
    """Someone or something that a document is about: one of its chains, summed up."""

    label: str
    type: str | None
    gender: str | None
    """`Masc` or `Fem`."""
    names: tuple[str, ...]
    """The proper names that it goes by, the most used first."""
    mentions: int
    kinds: Mapping[str, int] = field(hash=False)
    """The number of mentions of each kind. A mention of unknown kind is counted in none."""
    turns: int
    """The number of turns that it speaks."""
    words: int
    """The number of words in those turns."""
    id: str | int | None
    """The user's own id of a known entity."""
    document: str | int
    """The id of the document."""
    chain: int
    """The id of the chain."""


def referents_of(doc: Document, types: Collection[str] = ()) -> list[Referent]:
    """Return the chains of the given types, or all of them, the most mentioned first."""
    turns = Counter(turn.speaker for turn in doc.turns)
    words = _words_spoken(doc)
    rows = []
    for chain in doc.chains:
        if types and (chain.type or "").casefold() not in types:
            continue
        names = names_of(chain, doc.text)
        kinds = Counter(map(kind_of, chain.mentions))
        rows.append(
            Referent(
                label=" ".join(_label(chain, names).split()),
                type=chain.type,
                gender=chain.gender,
                names=names,
                mentions=len(chain.mentions),
                kinds={kind: kinds[kind] for kind in KINDS},
                turns=turns[chain.id],
                words=words[chain.id],
                id=chain.entity,
                document=doc.id,
                chain=chain.id,
            )
        )
    return sorted(rows, key=lambda row: -row.mentions)


def _label(chain: Chain, names: tuple[str, ...]) -> str:
    """Chains from a corpus have no label, and take a name, a description or any mention."""
    descriptions = [m.text for m in chain.mentions if kind_of(m) in ("noun", None)]
    choices = (chain.name, chain.label, *names, *descriptions, *(m.text for m in chain.mentions))
    return next(filter(None, choices), "")


def _words_spoken(doc: Document) -> Counter[int | None]:
    """The words of one who quotes themselves count once."""
    words: Counter[int | None] = Counter()
    counted_to: dict[int | None, int] = {}
    for turn in doc.turns:
        start = max(turn.start, counted_to.get(turn.speaker, 0))
        words[turn.speaker] += len(WORD.findall(doc.text, start, turn.end))
        counted_to[turn.speaker] = max(start, turn.end)
    return words
