"""Pair texts with their translations."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from retoma._align.side import line_spans, split_on_spaces
from retoma._document import Document, Span
from retoma._errors import RetomaError
from retoma._formats import markup
from retoma._formats.losses import some, warn
from retoma._formats.reading import read
from retoma._formats.source import ReadOptions, load
from retoma._formats.tmx import language_of, translation_units
from retoma._languages.facts import language_code
from retoma._resolver import check_options

_LINK = re.compile(r"(\d+)[-?p](\d+)")


@dataclass(frozen=True)
class Pair:
    """A text and its translation. Both have their language set."""

    source: Document
    target: Document
    lines: bool = False
    """Each line is a sentence."""
    parallel_lines: bool = False
    """Each line translates the line with its number."""
    links: tuple[tuple[Span, Span], ...] | None = None
    """Word links from another aligner."""


def read_pairs(
    source: Path,
    target: Path | None,
    languages: tuple[str, str],
    options: ReadOptions,
    *,
    lines: bool = False,
    alignments: Path | None = None,
) -> list[Pair]:
    """Read two files or folders, or one TMX file. A warning names what has no partner."""
    for language in languages:
        check_options(language, None)
    first, second = (language_code(language) or language for language in languages)
    languages = first, second
    if target is None:
        pairs = [_read_tmx(source, languages, options)]
    else:
        fields = {name: getattr(options, name) for name in ("encoding", "text_field", "id_field")}
        sources = list(read(source, format=options.format, **fields))
        targets = list(read(target, chains=False, **fields))
        if len(sources) == len(targets) == 1 and not source.is_dir():
            matched = [(sources[0], targets[0])]
        else:
            matched = _by_id((source, sources), (target, targets))
        pairs = [
            Pair(replace(a, language=languages[0]), replace(b, language=languages[1]), lines)
            for a, b in matched
        ]
    return list(with_links(pairs, alignments)) if alignments else pairs


def _by_id(*sides: tuple[Path, Sequence[Document]]) -> list[tuple[Document, Document]]:
    for path, documents in sides:
        if twice := [id for id, n in Counter(str(d.id) for d in documents).items() if n > 1]:
            raise RetomaError(f"{path}: cannot pair documents that share an id: {some(twice)}")
    sources, targets = ({str(doc.id): doc for doc in documents} for _, documents in sides)
    if sources.keys().isdisjoint(targets):
        raise RetomaError(
            f"{sides[0][0]} and {sides[1][0]} have no file name or document id in common"
        )
    for (path, _), own, other in zip(sides, (sources, targets), (targets, sources), strict=True):
        if alone := [id for id in own if id not in other]:
            warn(f"{path}: left out, with no partner of the same name: {some(alone, len(alone))}")
    return [(doc, targets[id]) for id, doc in sources.items() if id in targets]


def _read_tmx(path: Path, languages: tuple[str, str], options: ReadOptions) -> Pair:
    if path.is_dir():
        raise RetomaError(f"{path}: name the folder of its translations too")
    file = load(path, path.stem, options)
    if "<tmx" not in file.text[:10_000]:
        raise RetomaError(f"{path}: not a TMX file; name the file of its translation too")
    units = [
        {language_of(tag): " ".join(text.split()) for tag, text in reversed(unit.items())}
        for unit in translation_units(file, markup.parse(file))
    ]
    whole = [unit for unit in units if all(language in unit for language in languages)]
    if not whole:
        found = ", ".join(sorted({language for unit in units for language in unit})) or "none"
        raise RetomaError(f"{path}: no unit has both {' and '.join(languages)}; it has {found}")
    if len(whole) < len(units):
        warn(f"{path}: left out {len(units) - len(whole)} units that lack one of the languages")
    source, target = (
        Document(text="".join(f"{unit[code]}\n" for unit in whole), id=path.stem, language=code)
        for code in languages
    )
    file.check_size(1, max(len(source.text), len(target.text)))
    return Pair(source, target, lines=True, parallel_lines=True)


def with_links(pairs: Sequence[Pair], path: Path) -> Iterator[Pair]:
    """Read Pharaoh links: a line for each line of the texts, in the order of the documents."""
    file = load(path, path.stem, ReadOptions())
    rows = [file.text[slice(*span)] for span in line_spans(file.text)]
    lines = [matching_lines(pair) for pair in pairs]
    count = sum(map(len, lines))
    if len(rows) < count or "".join(rows[count:]).strip():
        raise RetomaError(f"{path} has {len(rows)} lines, and the texts have {count}")
    numbered = enumerate(rows, 1)
    for pair, spans in zip(pairs, lines, strict=True):
        links = []
        words = zip(_words(pair.source), _words(pair.target), strict=False)
        for _, (ours_line, theirs_line), (number, row) in zip(spans, words, numbered, strict=False):
            for item in row.split():
                if not (link := _LINK.fullmatch(item)):
                    raise file.error(number, f"expected a link such as 3-4, got {item[:30]!r}")
                i, j = int(link[1]), int(link[2])
                if i >= len(ours_line) or j >= len(theirs_line):
                    sizes = f"{len(ours_line)} and {len(theirs_line)} words"
                    raise file.error(number, f"the link {item} is outside lines of {sizes}")
                links.append((ours_line[i], theirs_line[j]))
        yield replace(pair, lines=True, parallel_lines=True, links=tuple(links))


def matching_lines(pair: Pair) -> list[tuple[Span, Span]]:
    """Pair the lines by number. Only blank ones may be left over."""
    ours, theirs = lines_of(pair.source), lines_of(pair.target)
    for doc, spare in (pair.source, ours[len(theirs) :]), (pair.target, theirs[len(ours) :]):
        if spare and doc.text[spare[0][0] :].strip():
            raise RetomaError(
                f"{pair.source.id} has {len(ours)} lines and {pair.target.id} has {len(theirs)}; "
                "they must match line by line"
            )
    return list(zip(ours, theirs, strict=False))


def lines_of(doc: Document) -> list[Span]:
    """The lines of a tokenised format are its sentences."""
    return [(s.start, s.end) for s in doc.sentences] or line_spans(doc.text)


def _words(doc: Document) -> list[list[Span]]:
    lines = [s.words for s in doc.sentences] or [
        tuple(split_on_spaces(doc.text, span)) for span in line_spans(doc.text)
    ]
    return [[(word.start, word.end) for word in line] for line in lines]
