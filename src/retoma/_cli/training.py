"""Options of the commands that learn: where the chains come from, and a classic model's parts."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from retoma._classic.settings import CLUSTERINGS, FEATURE_SETS, LEARNERS, SYSTEMS, Settings
from retoma._cli import options, parallel
from retoma._document import Document
from retoma._errors import RetomaError
from retoma._formats.source import ReadOptions
from retoma._languages.facts import LANGUAGES
from retoma._resolver import check_options
from retoma._train.api import annotated_documents, chosen_settings

if TYPE_CHECKING:
    from retoma._project.parallel import Pair

Features = Annotated[
    str | None, typer.Option(metavar="SET", help=f"The feature set: {', '.join(FEATURE_SETS)}.")
]
Clustering = Annotated[
    str | None, typer.Option(metavar="NAME", help=f"How to link: {', '.join(CLUSTERINGS)}.")
]


@dataclass(frozen=True)
class Corpus:
    rest: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="TARGET|FILES",
            help="After --parallel, the translations. After --annotated, further files.",
        ),
    ] = None
    source: Annotated[
        Path | None,
        typer.Option(
            "--parallel", metavar="SOURCE", help="The originals: a file, a folder, or a TMX file."
        ),
    ] = None
    annotated: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILES...", help="Files or folders that hold chains."),
    ] = None
    language: Annotated[
        str | None,
        typer.Option(
            metavar="|".join(LANGUAGES),
            help="That of annotated texts. By default the document's own, or else pt.",
        ),
    ] = None
    source_language: parallel.SourceLanguage = "en"
    target_language: parallel.TargetLanguage = "pt"
    lines: parallel.Lines = False
    alignments: parallel.Alignments = None
    from_: options.From = None
    encoding: options.Encoding = None
    text_field: options.TextField = None
    id_field: options.IdField = None

    @property
    def paths(self) -> list[Path]:
        given = [self.source, *(self.annotated or ()), *(self.rest or ())]
        return [path for path in given if path]

    @property
    def files(self) -> list[Path]:
        """All that is read, and so must not be overwritten."""
        return [*self.paths, *filter(None, [self.alignments])]

    def check(self) -> None:
        if bool(self.source) == bool(self.annotated):
            raise RetomaError("give either --parallel SOURCE TARGET or --annotated FILES...")
        if self.source and len(self.paths) > 2:
            raise RetomaError(
                "--parallel takes SOURCE and TARGET; put several files in two folders"
            )
        if self.source and self.language:
            raise RetomaError("--parallel takes --source-language and --target-language")
        languages = self.source_language, self.target_language
        if self.annotated and (self.lines or self.alignments or languages != ("en", "pt")):
            raise RetomaError(
                "--lines, --alignments, --source-language and --target-language go with --parallel"
            )
        check_options(self.language, None)

    def read(self) -> "list[Pair] | list[Document]":
        return self.pairs(self.source) if self.source else self.documents()

    def pairs(self, source: Path) -> "list[Pair]":
        from retoma._project.parallel import read_pairs

        target = self.rest[0] if self.rest else None
        languages = self.source_language, self.target_language
        return read_pairs(
            source, target, languages, self._reading, lines=self.lines, alignments=self.alignments
        )

    def documents(self) -> list[Document]:
        return annotated_documents(self.paths, self.language, self._reading)

    @property
    def _reading(self) -> ReadOptions:
        fields = {name: getattr(self, name) for name in ("encoding", "text_field", "id_field")}
        return ReadOptions(format=self.from_, **fields)


@dataclass(frozen=True)
class Parts:
    system: Annotated[
        str | None,
        typer.Option(
            metavar="|".join(SYSTEMS),
            help="A classic system, with the parts of its paper. The next options swap them.",
        ),
    ] = None
    features: Features = None
    learner: Annotated[
        str | None, typer.Option(metavar="|".join(LEARNERS), help="Rules, or a tree.")
    ] = None
    threshold: Annotated[
        float | None, typer.Option(metavar="P", help="The least score of a coreferent pair.")
    ] = None
    oversample: Annotated[
        bool | None,
        typer.Option(
            "--oversample",
            help="Copy the positives whose heads differ, until they are as many as the negatives.",
        ),
    ] = None
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="For the random choices. By default 1.")
    ] = None

    def settings(self, clustering: str | None = None) -> Settings:
        return chosen_settings(asdict(self) | {"clustering": clustering})
