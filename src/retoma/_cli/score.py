"""`retoma score`: compare the chains of a response with those of a key."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from retoma._cli import options
from retoma._cli.output import text_output
from retoma._cli.resolve import Language
from retoma._document import Document
from retoma._errors import RetomaError
from retoma._formats.registry import format_of
from retoma._formats.source import STDIN, ReadOptions
from retoma._resolver import analyse, check_options
from retoma._score import api
from retoma._score.result import Blanc, Match, Settings, ZeroMatch
from retoma._score.table import table
from retoma._support.progress import with_progress


def score(
    key: Annotated[Path, Argument(metavar="KEY", help="The right chains: a file or a folder.")],
    response: Annotated[Path, Argument(metavar="RESPONSE", help="The chains to score.")],
    baseline: Annotated[
        Path | None, Argument(metavar="[BASELINE]", help="A second response, for a paired test.")
    ] = None,
    match: Annotated[Match, Option(help="When two mentions count as the same.")] = "head",
    singletons: Annotated[bool, Option(help="Count chains of one mention.")] = False,
    zeros: Annotated[bool, Option(help="Count dropped subjects.")] = True,
    zero_match: Annotated[
        ZeroMatch, Option(help="Match dropped subjects by their governor, or by position.")
    ] = "dependent",
    blanc: Annotated[
        Blanc, Option(help="The scorer to follow where a key has only links, or none.")
    ] = "conll",
    parse: Annotated[
        bool, Option("--parse", help="Parse the key with the model, for better heads and kinds.")
    ] = False,
    language: Language = None,
    bootstrap: Annotated[
        int, Option(metavar="N", min=0, help="Give 95% intervals from N samples, such as 1000.")
    ] = 0,
    seed: Annotated[int, Option(metavar="N", min=0, help="For the intervals and the test.")] = 0,
    as_json: Annotated[bool, Option("--json", help="Print JSON, with fractions.")] = False,
    format: Annotated[
        Literal["text", "json", "html"] | None,
        Option("--format", "-f", help="html shows each fault. By default -o's extension, or text."),
    ] = None,
    output: options.Output = None,
    from_: options.From = None,
    key_from: Annotated[
        str | None, Option(metavar="F", help="The key's format, where it differs from --from.")
    ] = None,
    encoding: options.Encoding = None,
    text_field: options.TextField = None,
    id_field: options.IdField = None,
) -> None:
    """Score chains against a key: MUC, B³, CEAF, LEA, BLANC and the CoNLL mean."""
    check_options(language, None)
    if [key, response, baseline].count(STDIN) > 1:
        raise RetomaError("only one of the inputs can be standard input")
    reading = ReadOptions(format=from_, encoding=encoding, text_field=text_field, id_field=id_field)
    keys = api.documents_of(key, replace(reading, format=key_from or from_))
    responses = api.documents_of(response, reading, keys)
    others = None if baseline is None else api.documents_of(baseline, reading, keys)
    if parse:
        keys = [_parsed(doc, language) for doc in with_progress(keys, "Parsing")]
    scores = api.score(
        keys,
        responses,
        match=match,
        singletons=singletons,
        zeros=zeros,
        zero_match=zero_match,
        blanc=blanc,
        bootstrap=bootstrap,
        baseline=others,
        seed=seed,
    )
    chosen = format or ("json" if as_json else output and format_of(output))
    with text_output(output, [path for path in (key, response, baseline) if path]) as stream:
        if chosen == "html":
            from retoma._render.comparison import write_comparison

            settings = Settings(
                match=match, singletons=singletons, zeros=zeros, zero_match=zero_match, blanc=blanc
            )
            write_comparison(keys, responses, settings, table(scores), stream)
        else:
            print(json.dumps(scores.to_dict()) if chosen == "json" else table(scores), file=stream)


def _parsed(doc: Document, language: str | None) -> Document:
    if any(word.deprel for sentence in doc.sentences for word in sentence.words):
        return doc
    return analyse(replace(doc, sentences=()), language)
