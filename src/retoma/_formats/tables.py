"""CSV and TSV: find the header and the rows, and read a document from each."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from retoma._document import Document
from retoma._errors import RetomaError
from retoma._formats.faults import Entry, Fault, name_of
from retoma._formats.losses import some, warn
from retoma._formats.source import MAX_CHARACTERS, Source

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")
_TITLE_ROWS = 20
_LONGEST_ID = 100
_ROW_OF_TSV = re.compile(r"[\r\n][^\t\r\n]+\t")

Row = tuple[int, list[str]]
"""Its first line, and its cells."""


class Table(NamedTuple):
    delimiter: str
    start: int
    """The line of the header, which is the first row that names the text column."""
    header: list[str]
    text_column: int
    rows: list[Row]


def parse_table(source: Source) -> Table:
    delimiter, start, header, text_column = _header(source)
    rows = [row for row in _body(source, delimiter, header, start) if not _same(row[1], header)]
    return Table(delimiter, start, header, text_column, rows)


def read_texts(source: Source, table: Table) -> Iterator[Entry | Fault]:
    """Read a document from each row."""
    options = source.options
    delimiter, start, header, text_column, rows = table
    if options.annotated:
        cause = "holds no chains, as a table without the columns chain, start and end"
        raise source.error(None, cause)
    id_column = _column(header, [options.id_field or "id"])
    if id_column is None and options.id_field:
        cause = f"no column {options.id_field!r} in: {some(header)}; name it with --id-field"
        raise source.error(start, cause)
    names = [name.strip() for name in header]
    names = [n if n and n not in names[:i] else f"column {i + 1}" for i, n in enumerate(names)]
    width = max(len(header), min((len(cells) for _, cells in rows), default=0))
    blank = []
    for number, (line, cells) in enumerate(rows, 1):
        if len(cells) <= text_column or _overflows(cells, header, text_column, width):
            cause = f"expected {len(header)} columns, got {len(cells)}"
            yield source.error(line, f"{cause}; put quotes around a text that holds {delimiter!r}")
            continue
        cells += [""] * (len(header) - len(cells))
        id = "" if id_column is None else cells[id_column].strip()
        extra = {
            name: cells[i]
            for i, name in enumerate(names)
            if i not in (text_column, id_column) and (header[i].strip() or cells[i])
        }
        if not cells[text_column].strip():
            blank.append(line)
        doc = Document(text=cells[text_column], id=id or f"{source.id}-{number}", extra=extra)
        yield Entry(source.path, line, doc)
    if blank:
        warn(f"{source.path}: the text is empty on line {some(blank)}")


def _overflows(cells: list[str], header: list[str], text_column: int, width: int) -> bool:
    """Say whether a text was cut at a delimiter. Some programs end every row with one more."""
    if any(cell.strip() for cell in cells[len(header) :]):
        return True
    after_text = cells[text_column + 1 :]
    if len(cells) <= len(header) or not any(cell.strip() for cell in after_text):
        return False
    return len(cells) > width or after_text[0].startswith(" ")


def has_header(source: Source) -> bool:
    """Say whether a file of unknown format starts as a table with the text column."""
    try:
        _header(source)
    except Fault:
        return False
    return True


def _header(source: Source) -> tuple[str, int, list[str], int]:
    """Return the delimiter, and the header's line, cells and text column."""
    wanted = [source.options.text_field] if source.options.text_field else ["text", "texto"]
    found, widest = [], (1, [""])
    for delimiter in ",;\t":
        for line, cells in islice(_rows(source, delimiter=delimiter), _TITLE_ROWS):
            if (column := _column(cells, wanted)) is not None:
                found.append((delimiter, line, cells, column))
                break
            widest = max(
                widest, (line, cells), key=lambda row: (row[1] != [""], -row[0], len(row[1]))
            )
    if not found:
        cause = f"no column {wanted[0]!r} in: {some([name[:30] for name in widest[1]])}"
        raise source.error(widest[0], f"{cause}; name it with --text-field")
    return min(found, key=lambda header: (header[1], -len(header[2])))


def _same(cells: list[str], header: list[str]) -> bool:
    """Tables that were joined repeat their header."""
    return [cell.strip("\ufeff ") for cell in cells] == [name.strip() for name in header]


def _column(header: list[str], wanted: list[str]) -> int | None:
    names = [name.strip().casefold() for name in header]
    return next((names.index(w.casefold()) for w in wanted if w.casefold() in names), None)


def _body(source: Source, delimiter: str, header: list[str], start: int) -> list[Row]:
    """Return the rows below the line `start`, read in the dialect that the header shows."""
    spaced = len(header) > 1 and header[1].startswith(" ")
    separator = delimiter if len(header) > 1 else "\x1f"  # One column is never split.

    def rows(**dialect: Any) -> list[Row]:
        found = _rows(source, delimiter=separator, skipinitialspace=spaced, **dialect)
        return [row for row in found if row[0] > start]

    try:
        quoted = rows(strict=True)
    except RetomaError:
        if delimiter != "\t":
            raise
        return rows(quoting=csv.QUOTE_NONE)  # Spreadsheets quote TSV cells, and scripts do not.
    doubtful = [line for line, cells in quoted if _swallows_rows(cells, separator)]
    if not doubtful:
        return quoted
    place = f"{name_of(source.path)}:{doubtful[0]}"
    if delimiter == "\t":
        plain = rows(quoting=csv.QUOTE_NONE)
        if all(len(cells) == len(header) for _, cells in plain):
            warn(f"{place}: a quote opens a cell, but each line is a whole row, and is read as one")
            return plain
    warn(f'{place}: a quoted cell holds lines that look like rows; if they are, double its "')
    return quoted


def _swallows_rows(cells: list[str], delimiter: str) -> bool:
    """Say whether a cell has a line that starts as a row does: after a tab, or with a like id."""
    if delimiter == "\t":
        return any(_ROW_OF_TSV.search(cell) for cell in cells)
    if not any("\n" in cell for cell in cells) or not re.search(r"\d", cells[0]):
        return False
    like_id = re.sub(r"\d+", r"\\d+", re.escape(cells[0][:_LONGEST_ID]))
    row = re.compile(rf"\n{like_id}{delimiter}(?!\d)")
    return any(row.search(cell) for cell in cells)


def _rows(source: Source, **dialect: Any) -> Iterator[Row]:
    """Yield each row that is not blank, with its first line."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CHARACTERS))
    reader = csv.reader(io.StringIO(source.text, newline=""), **dialect)
    line = 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        source.check_size(line, MAX_CHARACTERS + ("field limit" in str(error)))
        cause = 'a quoted cell must end at its closing quote; double each " inside it'
        raise source.error(line, cause) from None


def as_cell(cell: object) -> object:
    """Keep a spreadsheet from running a cell as a formula."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def as_written(cell: str) -> str:
    return (cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell).strip()
