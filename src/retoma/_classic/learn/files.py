"""Tables as Weka's ARFF, and as CSV."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from math import isfinite, nan
from typing import TextIO

import numpy as np

from retoma._classic.learn.table import MISSING, Attribute, Table
from retoma._formats.source import VERSION, Source
from retoma._formats.tables import as_cell

CLASS = "coref"
_ESCAPES = {"\\": "\\", "'": "'", '"': '"', "%": "%", "\n": "n", "\r": "r", "\t": "t"}
_ESCAPE = str.maketrans({plain: f"\\{code}" for plain, code in _ESCAPES.items()})
_UNESCAPE = {code: plain for plain, code in _ESCAPES.items()}
_TOKEN = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|%.*|[^\s,{}%'"][^\s,{}%]*|[{}'"]""")
_OURS = re.compile(r"% retoma pairs, version (\S+)")


def _rows(table: Table) -> Iterator[tuple[str, ...]]:
    columns = [a.show_all(c) for a, c in zip(table.attributes, table.values.T, strict=True)]
    return zip(*columns, [table.classes[not label] for label in table.labels], strict=True)


def _texts(table: Table) -> Iterable[Sequence[str]]:
    return zip(*table.texts.values(), strict=True) if table.texts else [()] * len(table.labels)


def write_arff(header: Table, tables: Iterable[Table], out: TextIO, relation: str) -> None:
    """Write tables with the columns of `header`. Texts come first, as string attributes."""
    out.write(f"% retoma pairs, version {VERSION}\n@relation {relation}\n\n")
    out.writelines(f"@attribute {name} string\n" for name in header.texts)
    for name, values in (*header.attributes, (CLASS, header.classes)):
        out.write(f"@attribute {name} {'{' + ','.join(values) + '}' if values else 'numeric'}\n")
    out.write("\n@data\n")
    for table in tables:
        for texts, row in zip(_texts(table), _rows(table), strict=True):
            out.write(",".join([*(f"'{text.translate(_ESCAPE)}'" for text in texts), *row]) + "\n")


def write_csv(header: Table, tables: Iterable[Table], out: TextIO, delimiter: str = ",") -> None:
    """As `write_arff`. A missing value is an empty cell, and `;` brings the BOM of Excel."""
    out.write("\ufeff" if delimiter == ";" else "")
    writer = csv.writer(out, delimiter=delimiter)
    writer.writerow([*header.texts, *(attribute.name for attribute in header.attributes), CLASS])
    for table in tables:
        for texts, row in zip(_texts(table), _rows(table), strict=True):
            writer.writerow(chain(map(as_cell, texts), ("" if v == MISSING else v for v in row)))


def read_arff(source: Source) -> Table:
    """The class is the last attribute. Strings are passed over, except one named `document`."""
    if ours := _OURS.match(source.text):
        source.check_version(1, ours[1])
    lines = _tokenised(source)
    declared = _read_header(source, lines)
    names = [name for name, _ in declared]
    # Each column remembers what its cells mean. A string is numbered as it first appears.
    meanings: list[dict[str, float]] = [{MISSING: nan} for _ in declared]
    cells: list[float] = []
    for number, tokens in lines:
        if "{" in tokens:
            raise source.error(number, "sparse or weighted rows are not read; write every value")
        if len(tokens) != len(declared):
            raise source.error(number, f"expected {len(declared)} values, got {len(tokens)}")
        if tokens[-1] == MISSING:
            raise source.error(number, "the class is missing")
        for token, known, (name, values) in zip(tokens, meanings, declared, strict=True):
            if token not in known:
                value = len(known) if values is None else _value(_unquote(token), values)
                if value is None:
                    expected = f"one of {', '.join(values)}" if values else "a number"
                    raise source.error(number, f"{name} is {expected}; got {token[:30]!r}")
                known[token] = value
            cells.append(known[token])
    if not cells:
        raise source.error(source.text.rstrip().count("\n") + 1, "no rows follow @data")
    matrix = np.array(cells).reshape(-1, len(declared))
    features = {i: Attribute(n, v) for i, (n, v) in enumerate(declared[:-1]) if v is not None}
    first, second = declared[-1][1] or ()
    documents = None
    if ("document", None) in declared:
        documents = np.nan_to_num(matrix[:, names.index("document")]).astype(int)
    values_of = matrix[:, list(features)]
    return Table(
        tuple(features.values()), values_of, matrix[:, -1] == 0, documents, {}, (first, second)
    )


def _tokenised(source: Source) -> Iterator[tuple[int, list[str]]]:
    for number, line in source.lines():
        tokens = [token for token in _TOKEN.findall(line) if token[0] != "%"]
        if "'" in tokens or '"' in tokens:
            raise source.error(number, "a quote is not closed")
        if tokens:
            yield number, tokens


def _read_header(
    source: Source, lines: Iterator[tuple[int, list[str]]]
) -> list[tuple[str, tuple[str, ...] | None]]:
    """Return each name with its values: none for a number, and None for a string."""
    declared: dict[str, tuple[str, ...] | None] = {}
    number = 1
    for number, (keyword, *rest) in lines:
        match keyword.lower(), rest:
            case "@relation", _:
                pass
            case "@attribute", [name, *_] if _unquote(name) in declared:
                raise source.error(number, f"the attribute {name} is declared twice")
            case "@attribute", [name, "{", *values, "}"] if values:
                declared[_unquote(name)] = tuple(map(_unquote, values))
            case "@attribute", [name, kind] if kind.lower() in ("numeric", "real", "integer"):
                declared[_unquote(name)] = ()
            case "@attribute", [name, kind] if kind.lower() == "string":
                declared[_unquote(name)] = None
            case "@attribute", _:
                raise source.error(number, "expected a name, then numeric, string or {values}")
            case "@data", []:
                learnable = [values for values in declared.values() if values is not None]
                if len(learnable) < 2 or len([*declared.values()][-1] or ()) != 2:
                    raise source.error(number, "expected features, and last a class of two values")
                return list(declared.items())
            case _:
                cause = f"expected @relation, @attribute or @data, got {keyword[:30]!r}"
                raise source.error(number, cause)
    raise source.error(number, "the file ends before @data")


def _unquote(token: str) -> str:
    if token[0] not in "'\"":
        return token
    return re.sub(r"\\(.)", lambda match: _UNESCAPE.get(match[1], match[1]), token[1:-1])


def _value(text: str, values: tuple[str, ...]) -> float | None:
    with suppress(ValueError):
        value = values.index(text) if values else float(text)
        return value if isfinite(value) else None
    return None
