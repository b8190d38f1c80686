"""The few facts about each candidate that the growing of chains needs, as plain numbers."""

from typing import NamedTuple, get_args

import numpy as np

from retoma._document import Kind
from retoma._ranker.mentions import Mentions
from retoma._support.arrays import Ints

KINDS: tuple[str, ...] = get_args(Kind)
_COLUMNS = (
    "lemma", "gender", "number", "person", "class", "numeral", "sentence", "head", "last",
    "governor", "subject", "coordination", "voice", "hearer", "denotes", "speaker",
)  # fmt: skip


class Facts(NamedTuple):
    """Each is a column of `Mentions`, in which zero stands for no value."""

    kind: str
    name: frozenset[int]
    modifiers: frozenset[int]
    lemma: int
    gender: int
    number: int
    person: int
    semantic_class: int
    numeral: int
    sentence: int
    head: int
    last: int
    governor: int
    subject: int
    coordination: int
    voice: int
    hearer: int
    denotes: int
    speaker: int

    @property
    def is_nominal(self) -> bool:
        return self.kind in ("name", "noun")


def fact_table(mentions: Mentions) -> Ints:
    """Return (rows, columns): the kind, then `_COLUMNS`, the name and the modifiers."""
    kinds = np.array([KINDS.index(d.candidate.kind) for d in mentions.descriptions], np.int32)
    return np.column_stack([kinds, *(mentions[name] for name in (*_COLUMNS, "name", "modifiers"))])


def facts_of(table: Ints) -> list[Facts]:
    single, lists = np.split(table, [1 + len(_COLUMNS)], axis=1)
    names, modifiers = (part.tolist() for part in np.split(lists, 2, axis=1))
    return [
        Facts(KINDS[kind], frozenset(name) - {0}, frozenset(own) - {0}, *values)
        for (kind, *values), name, own in zip(single.tolist(), names, modifiers, strict=True)
    ]
