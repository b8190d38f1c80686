"""What a training tells its caller."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from retoma._score.result import Scores


@dataclass(frozen=True, kw_only=True)
class Training:
    """The outcome of `retoma.train`."""

    model: Path
    """The folder, which `retoma.load` takes."""
    scores: Mapping[str, Scores] = field(default_factory=dict)
    """On the annotated texts that were kept aside: `after`, and with a base also `before`."""
    documents_kept_aside: int = 0
    words_kept_aside: int = 0
    funnel: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    """For parallel texts: how much reached the translations, by table and row."""


def score_table(training: Training, documents: int) -> Iterator[str]:
    yield (
        f"{training.words_kept_aside:,} words were kept aside, "
        f"of {training.documents_kept_aside} of the {documents} documents"
    )
    yield f"{'':8}{'MUC':>8}{'B³':>8}{'CEAF-e':>8}{'CoNLL':>8}"
    for name, found in training.scores.items():
        figures = found.muc.f1, found.b3.f1, found.ceafe.f1, found.conll
        yield f"{name:8}" + "".join(f"{100 * figure:8.1f}" for figure in figures)
