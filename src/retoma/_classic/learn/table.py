"""Labelled rows of feature values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from retoma._support.arrays import Bools, Floats, Ints

BOOLEAN = ("false", "true")
MISSING = "?"


class Attribute(NamedTuple):
    name: str
    values: tuple[str, ...] = BOOLEAN
    """A nominal value is held as its index here. Empty for a number."""

    def show(self, value: float) -> str:
        if value != value:
            return MISSING
        return self.values[int(value)] if self.values else repr(float(value)).removesuffix(".0")

    def show_all(self, column: Floats) -> list[str]:
        distinct, index = np.unique(column, return_inverse=True)
        shown = [self.show(value) for value in distinct.tolist()]
        return [shown[i] for i in index.tolist()]


@dataclass(frozen=True)
class Table:
    attributes: tuple[Attribute, ...]
    values: Floats
    """(rows, attributes). NaN is a missing value."""
    labels: Bools
    """True for the first of `classes`."""
    documents: Ints | None = None
    """A number for each row's document, where that is known."""
    texts: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Columns for people to read. No learner sees them."""
    classes: tuple[str, str] = ("C", "NC")

    def select(self, names: Sequence[str]) -> "Table":
        known = [attribute.name for attribute in self.attributes]
        columns = [known.index(name) for name in names]
        attributes = tuple(self.attributes[i] for i in columns)
        return replace(self, attributes=attributes, values=self.values[:, columns])


def join(tables: Sequence[Table]) -> Table:
    """Stack the tables of several documents, without their texts."""
    return Table(
        tables[0].attributes,
        np.concatenate([table.values for table in tables]),
        np.concatenate([table.labels for table in tables]),
        np.repeat(np.arange(len(tables)), [len(table.labels) for table in tables]),
    )


class Cases:
    """The distinct rows of a table. Learners work on these and their counts, as most rows recur."""

    def __init__(self, table: Table) -> None:
        self.attributes, self._labels = table.attributes, table.labels
        self.levels: list[Floats] = []
        """The values of each attribute, in order."""
        codes, key, size = [], np.zeros(len(table.labels), np.int64), 1
        for attribute, column in zip(table.attributes, table.values.T, strict=True):
            levels = np.arange(len(attribute.values), dtype=column.dtype)
            self.levels.append(levels if attribute.values else np.unique(column[column == column]))
            codes.append(np.searchsorted(self.levels[-1], column).astype(np.int32))
            base = len(self.levels[-1]) + 1
            if size * base >= 1 << 62:
                key, size = np.unique(key, return_inverse=True)[1], len(key)
            key, size = key * base + codes[-1], size * base
        _, first, self.of_row = np.unique(key, return_index=True, return_inverse=True)
        self.values = np.asfortranarray(table.values[first])
        self.codes = [column[first] for column in codes]
        """By attribute, indexes into `levels`. A missing value comes after the last."""

    def counts(self, copies: Ints) -> Floats:
        """Return (cases, 2): the positives and negatives, given how often each row counts."""
        slots = 2 * self.of_row + ~self._labels
        return np.bincount(slots, copies, 2 * len(self.values)).reshape(-1, 2).astype(float)


def histogram(codes: Ints, counts: Floats, levels: int) -> tuple[Ints, Floats]:
    """Return the known codes that occur, and the two classes' counts for each."""
    present: Ints = np.arange(levels + 1)
    if levels > 8 * len(codes):
        present, codes = np.unique(codes, return_inverse=True)
    sums = np.empty((len(present), 2))
    for side in 0, 1:
        sums[:, side] = np.bincount(codes, counts[:, side], len(present))
    kept = (present < levels) & (sums[:, 0] + sums[:, 1] > 0)
    return present[kept], sums[kept]
