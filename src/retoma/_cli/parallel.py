"""What the commands on parallel texts share."""

from pathlib import Path
from typing import Annotated

import typer

from retoma._languages.facts import LANGUAGES

_CHOICE = "|".join(LANGUAGES)
Source = Annotated[
    Path, typer.Argument(metavar="SOURCE", help="The originals: a file, a folder, or a TMX file.")
]
Target = Annotated[
    Path | None,
    typer.Argument(metavar="TARGET", help="Their translations, paired by file name or by id."),
]
SourceLanguage = Annotated[str, typer.Option(metavar=_CHOICE, help="The language of SOURCE.")]
TargetLanguage = Annotated[str, typer.Option(metavar=_CHOICE, help="The language of TARGET.")]
Lines = Annotated[bool, typer.Option("--lines", help="Each line is a sentence.")]
Alignments = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE",
        help="Use these Pharaoh word links, as from GIZA++ or eflomal. The texts must then match "
        "line by line, and their words be set apart by spaces.",
    ),
]
