"""Cross-validation, and the tables that report it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from retoma._classic.learn.classifiers import accepted
from retoma._classic.learn.learners import learn
from retoma._classic.learn.table import Cases, Table
from retoma._errors import RetomaError
from retoma._support.arrays import Bools, Ints


@dataclass(frozen=True)
class Confusion:
    classes: tuple[str, str]
    matrix: list[list[int]]
    """A row for each true class, and a column for each predicted one."""

    def measures(self, side: int = 0) -> tuple[float, float, float]:
        """Return a class's precision, recall and F."""
        right, true = self.matrix[side][side], sum(self.matrix[side])
        predicted = sum(row[side] for row in self.matrix)
        return right / (predicted or 1), right / (true or 1), 2 * right / (true + predicted or 1)

    @property
    def accuracy(self) -> float:
        return (self.matrix[0][0] + self.matrix[1][1]) / sum(map(sum, self.matrix))

    def as_json(self) -> dict[str, Any]:
        classes = {
            name: dict(zip(("precision", "recall", "f"), self.measures(side), strict=True))
            for side, name in enumerate(self.classes)
        }
        return {"accuracy": self.accuracy, "classes": classes, "confusion": self.matrix}

    def lines(self) -> Iterator[str]:
        width = max(len(name) for name in (*self.classes, "Class")) + 2
        yield f"Accuracy {self.accuracy:.2%}\n"
        yield f"{'Class':<{width}}{_HEADER}"
        for side, name in enumerate(self.classes):
            yield f"{name:<{width}}{self._cells(side)}"
        yield f"\n{'':<{width}}" + "".join(f" {'as ' + name:>10}" for name in self.classes)
        for name, row in zip(self.classes, self.matrix, strict=True):
            yield f"{name:<{width}}" + "".join(f" {count:>10,}" for count in row)

    def ablation_lines(self, without: Mapping[str, "Confusion"]) -> Iterator[str]:
        """List the features, the most missed first."""
        width = max(len(name) for name in (*without, "Without")) + 2
        yield f"{'Without':<{width}}{_HEADER}{'Change':>11}"
        for name, other in sorted(without.items(), key=lambda item: item[1].measures()[2]):
            change = other.measures()[2] - self.measures()[2]
            yield f"{name:<{width}}{other._cells(0)}{change:>+11.3f}"

    def _cells(self, side: int) -> str:
        return "".join(f"{value:>11.3f}" for value in self.measures(side))


_HEADER = f"{'Precision':>11}{'Recall':>11}{'F':>11}"


def make_folds(table: Table, count: int = 10, *, by_document: bool = False, seed: int = 1) -> Ints:
    """Return each row's fold. The folds hold about equal numbers of positives."""
    rng, size = np.random.default_rng(seed), len(table.labels)
    if not by_document:
        if size < count:
            raise RetomaError(f"{count} folds need {count} pairs, and there are {size}")
        order = rng.permutation(size)
        folds = np.empty(size, int)
        folds[order[np.argsort(table.labels[order], kind="stable")]] = np.arange(size) % count
        return folds
    if table.documents is None:
        raise RetomaError("folds by document need the column `document`; export with --texts")
    names, documents = np.unique(table.documents, return_inverse=True)
    if len(names) < count:
        raise RetomaError(f"{count} folds need {count} documents with pairs; got {len(names)}")
    weights = np.bincount(documents, table.labels + 1e-6)
    order = rng.permutation(len(names))
    folds, loads = np.empty(len(names), int), np.zeros(count)
    for document in order:
        folds[document] = loads.argmin()
        loads[folds[document]] += weights[document]
    return folds[documents]


def cross_validate(
    table: Table,
    learner: str,
    folds: Ints,
    *,
    seed: int = 1,
    threshold: float = 0.5,
    scarce: Bools | None = None,
) -> Confusion:
    """Classify each fold by the others. Only those are oversampled, so that no copy is tested."""
    cases, predicted = Cases(table), np.zeros(len(folds), bool)
    for fold in range(folds.max() + 1):
        tested = folds == fold
        model = learn(table, learner, seed=seed, scarce=scarce, rows=~tested, cases=cases)
        predicted[tested] = accepted(model.scores(cases.values), threshold)[cases.of_row[tested]]
    matrix = np.bincount(2 * ~table.labels + ~predicted, minlength=4).reshape(2, 2)
    return Confusion(table.classes, matrix.tolist())
