"""The syntax of JSON and JSON Lines, and the records that we write in them."""

import io
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from itertools import chain as concatenate
from itertools import islice
from typing import Any, TextIO

from retoma._document import Chain, Document, Mention, Passage
from retoma._errors import RetomaError
from retoma._formats.decoding import decode_lines
from retoma._formats.faults import Entry, Fault
from retoma._formats.losses import CHAIN_DETAILS, Losses, losses, warn
from retoma._formats.records import Values, read_records
from retoma._formats.source import MAX_DEPTH, MAX_FILE_BYTES, VERSION, Source
from retoma._formats.stretches import free_name

_DECODER = json.JSONDecoder()
_HOLDS = (
    *CHAIN_DETAILS,
    "known entities",
    "turns",
    "passages",
    "the input's own fields",
)
_NOT_BLANK = re.compile(r"[^\s\ufeff]")

Lines = Iterator[tuple[int, str | Fault]]


def read_jsonl(source: Source, stream: io.BufferedReader) -> Iterator[Entry | Fault]:
    """Read one object from each line that is not blank, or an array that was misnamed."""
    first, lines = _lines(source, stream)
    if re.match(r"\s*\[\s*(\{|\]?\s*$)", first):
        return _read_some(source, _across_lines(source, lines))
    return read_records(source, _by_line(source, lines))


def read_json(source: Source, stream: io.BufferedReader) -> Iterator[Entry | Fault]:
    """Read an object, several in a row, or an array of them. JSON Lines is never held whole."""
    first, lines = _lines(source, stream)
    alone = first.lstrip().startswith("{") and not any(
        isinstance(value, Fault) for _, value in _by_line(source, iter([(1, first)]))
    )
    return _read_some(source, (_by_line if alone else _across_lines)(source, lines))


def _lines(source: Source, stream: io.BufferedReader) -> tuple[str, Lines]:
    """Return the first line that is not blank, and all the lines from it on."""
    lines = decode_lines(stream, source.path, source.options.encoding)
    for number, line in lines:
        if isinstance(line, Fault) or line.strip():
            return line if isinstance(line, str) else "", concatenate([(number, line)], lines)
    return "", lines


def _by_line(source: Source, lines: Lines) -> Values:
    for number, line in lines:
        try:
            yield from (
                [(number, line)] if isinstance(line, Fault) else _values(source, line, number)
            )
        except Fault as fault:
            yield number, fault


def _across_lines(source: Source, lines: Lines) -> Values:
    text, start = io.StringIO(), 0
    for number, line in lines:
        if isinstance(line, Fault):
            raise line
        if text.write(f"\n{line}" if start else line) and text.tell() > MAX_FILE_BYTES:
            cause = f"larger than the limit of {MAX_FILE_BYTES:,} characters"
            raise source.error(number, f"{cause}; put one object on each line")
        start = start or number
    return _values(source, text.getvalue(), start)


def _read_some(source: Source, values: Values) -> Iterator[Entry | Fault]:
    first = list(islice(values, 2))
    return read_records(source, concatenate(first, values), numbered=len(first) > 1)


def _values(source: Source, text: str, line: int) -> Values:
    """Yield the top-level values, or the items of top-level arrays, each with its line."""
    first, counted, end, in_array = line, 0, 0, False
    after_item = False
    while match := _NOT_BLANK.search(text, end):
        line += text.count("\n", counted, match.start())
        counted, end = match.span()
        if match[0] == "[" and not in_array:
            in_array, after_item = True, False
        elif in_array and (match[0] == "]" or (match[0] == "," and after_item)):
            in_array, after_item = match[0] == ",", False
        elif in_array and after_item:
            raise source.error(line, "broken JSON: expecting ',' or ']'")
        else:
            try:
                value, end = _DECODER.raw_decode(text, counted)
            except json.JSONDecodeError as error:
                cause = f"broken JSON: {error.msg.removesuffix(' at')} at column {error.colno}"
                raise source.error(first + error.lineno - 1, cause) from None
            except ValueError:
                raise source.error(line, "broken JSON: a number is too long") from None
            except RecursionError:
                source.check_depth(line, MAX_DEPTH + 1)
            after_item = True
            yield line, value
    if in_array:
        raise source.error(line, "broken JSON: the array is never closed")


def write_jsonl(documents: Iterable[Document], out: TextIO) -> None:
    """Write one line for each document."""
    out.writelines(map(as_line, records(documents)))


def records(documents: Iterable[Document]) -> Iterator[dict[str, Any]]:
    with losses("JSON", *_HOLDS) as lost:
        for doc in lost.watch(documents):
            yield _dump(doc, lost)


def as_line(record: dict[str, Any]) -> str:
    try:
        line = json.dumps(record, ensure_ascii=False, allow_nan=False)
    except ValueError:
        warn("JSON has no NaN or Infinity, so they are written as null")
        return as_line(json.loads(json.dumps(record), parse_constant=lambda _: None))
    # These are legal in JSON, but some readers of lines break at them.
    return re.sub("[\x85\u2028\u2029]", lambda match: f"\\u{ord(match[0]):04x}", line) + "\n"


def write_json(documents: Iterable[Document], out: TextIO) -> None:
    """Write the only document as one object."""
    first = list(islice(documents, 2))
    if len(first) != 1:
        came = "there are more" if first else "there is none"
        raise RetomaError(f"json holds one document, and {came}; use the format jsonl")
    write_jsonl(first, out)


def _dump(doc: Document, lost: Losses) -> dict[str, Any]:
    record = {
        "version": VERSION,
        "id": doc.id,
        "language": doc.language,
        "model": doc.model,
        "text": doc.text,
        "chains": [_dump_chain(chain) for chain in doc.chains],
    }
    for name in filter(doc.extra.__contains__, record):
        lost.add(f"the input's own field {name!r}")
    if doc.turns or doc.model is not None:
        record[free_name("turns", doc.extra)] = [asdict(turn) for turn in doc.turns]
    if doc.passages:
        record[free_name("passages", doc.extra)] = [_dump_passage(p) for p in doc.passages]
    return record | {name: value for name, value in doc.extra.items() if name not in record}


def _dump_passage(passage: Passage) -> dict[str, Any]:
    return {name: value for name, value in asdict(passage).items() if value is not None}


def _dump_chain(chain: Chain) -> dict[str, Any]:
    record: dict[str, Any] = {"id": chain.id, "label": chain.label, "type": chain.type}
    if chain.parts:
        record["parts"] = chain.parts
    for name in ("gender", "name", "entity"):
        if getattr(chain, name) is not None:
            record[name] = getattr(chain, name)
    return record | {"mentions": [_dump_mention(mention) for mention in chain.mentions]}


def _dump_mention(mention: Mention) -> dict[str, Any]:
    names = ("start", "end", "text", "head", "kind", "antecedent", "score")
    record = {name: getattr(mention, name) for name in names}
    return record | {"spans": mention.spans} if mention.spans else record
