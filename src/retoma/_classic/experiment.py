"""The papers' tables: cross-validate a classifier, with all its features and without each."""

import json
from collections.abc import Iterator

from retoma._classic.learn.table import Table
from retoma._classic.learn.validation import Confusion, cross_validate, make_folds
from retoma._classic.settings import Settings
from retoma._classic.souza import heads_differ
from retoma._formats.source import VERSION
from retoma._support.progress import track


class Experiment:
    def __init__(
        self, table: Table, settings: Settings, folds: int, *, by_document: bool, ablation: bool
    ) -> None:
        names = [attribute.name for attribute in table.attributes]
        fold_of = make_folds(table, folds, by_document=by_document, seed=settings.seed)
        scarce = heads_differ(table) if settings.oversample else None

        def without(name: str | None) -> Confusion:
            return cross_validate(
                table.select([other for other in names if other != name]),
                settings.learner,
                fold_of,
                seed=settings.seed,
                threshold=settings.threshold,
                scarce=scarce,
            )

        self.result = without(None)
        self.ablation = {n: without(n) for n in track(names if ablation else [], "Ablating")}
        self.setup = {
            "features": names,
            "learner": settings.learner,
            "oversample": settings.oversample,
            "threshold": settings.threshold,
            "folds": folds,
            "by_document": by_document,
            "seed": settings.seed,
            "pairs": len(table.labels),
        }
        self._title = (
            f"{settings.learner}{', oversampled,' * settings.oversample} on {len(names)} features "
            f"and {len(table.labels):,} pairs. {folds} folds by "
            f"{'document' if by_document else 'pair, stratified'}, seed {settings.seed}, "
            f"threshold {settings.threshold:g}."
        )

    def lines(self) -> Iterator[str]:
        yield self._title
        yield from self.result.lines()
        if self.ablation:
            yield ""
            yield from self.result.ablation_lines(self.ablation)

    def as_json(self) -> str:
        without = {name: confusion.as_json() for name, confusion in self.ablation.items()}
        whole = {"version": VERSION, **self.setup, **self.result.as_json(), "without": without}
        return json.dumps(whole, ensure_ascii=False)
