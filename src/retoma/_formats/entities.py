"""The entities that a user knows: a file of JSON, JSON Lines or CSV, or a list from Python."""

import os
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from retoma._entity import FIELDS, Entity, KnownEntities, as_entity, fields_of
from retoma._errors import RetomaError
from retoma._formats.faults import STDIN, Fault, name_of
from retoma._formats.jsonl import _values
from retoma._formats.losses import warn
from retoma._formats.source import ReadOptions, Source, load
from retoma._formats.tables import as_written, has_header, parse_table, read_texts

EntitiesLike = str | os.PathLike[str] | Iterable[Entity | Mapping[str, Any] | str] | None
"""A file of entities, or the entities themselves."""

_KEPT = 4  # Callers pass the same entities with every text, so the latest few are kept.
_recent: deque[tuple[list[object], KnownEntities]] = deque(maxlen=_KEPT)
_NO_ID = "\0"  # How the id begins that a table's reader makes up for a row that has none.
_Numbered = Iterator[tuple[int, Any]]


def known_entities(entities: EntitiesLike) -> KnownEntities:
    """Check what a caller passed as `entities`. The result may be passed as such again."""
    if isinstance(entities, KnownEntities):
        return entities
    if entities is None:
        return KnownEntities()
    if isinstance(entities, str | os.PathLike):
        return _from_file(Path(entities))
    if isinstance(entities, Mapping | bytes) or not isinstance(entities, Iterable):
        kind = type(entities).__name__
        raise TypeError(f"entities must be a file's path or a list of entities, not {kind}")
    items: list[object] = list(entities)
    for earlier, known in tuple(_recent):
        with suppress(ValueError):  # Arrays, as in records from pandas, cannot be compared.
            if earlier == items:
                return known
    known = KnownEntities(_checked(item, number) for number, item in enumerate(items))
    _recent.append(([deepcopy(i) if isinstance(i, dict) else i for i in items], known))
    return known


def _checked(item: object, number: int) -> Entity:
    try:
        return as_entity(item)
    except (RetomaError, TypeError) as error:
        raise type(error)(f"entities[{number}]: {error}") from None


def _from_file(path: Path) -> KnownEntities:
    if path == STDIN or not path.is_file():
        return _read(path)
    status = path.stat()
    return _read_once(path, (status.st_ino, status.st_size, status.st_ctime_ns, status.st_mtime_ns))


@lru_cache(maxsize=_KEPT)
def _read_once(path: Path, version: object) -> KnownEntities:
    return _read(path)


def _read(path: Path) -> KnownEntities:
    source = load(path, _NO_ID, ReadOptions())
    is_json = source.text.lstrip().startswith(("[", "{")) and path.suffix.lower() != ".csv"
    entities = []
    if source.text.strip():
        for line, item in _json_items(source) if is_json else _table_rows(source):
            try:
                entities.append(as_entity(item))
            except (RetomaError, TypeError) as error:
                raise source.error(line, str(error)) from None
    if not entities:
        warn(f"{name_of(path)}: it lists no entity")
    return KnownEntities(entities)


def _json_items(source: Source) -> _Numbered:
    """The entities are an array's items, the lines, or the list under the key `entities`."""
    for line, value in _values(source, source.text, 1):
        if isinstance(value, dict) and isinstance(value.get("entities"), list):
            yield from ((line, item) for item in value["entities"])
        else:
            yield line, value


def _table_rows(source: Source) -> _Numbered:
    tables = (replace(source, options=ReadOptions(text_field=name)) for name in FIELDS["name"])
    table = next(filter(has_header, tables), None)
    if table is None:
        raise source.error(1, "expected JSON, or a table with a column called 'name' or 'nome'")
    rows = []
    for entry in read_texts(table, parse_table(table)):
        if isinstance(entry, Fault):
            raise entry
        id = str(entry.doc.id)
        cells = {**entry.doc.extra, "name": entry.doc.text, "id": "" if _NO_ID in id else id}
        row = fields_of({column: as_written(cell) for column, cell in cells.items()})
        if "name" not in row:
            raise source.error(entry.line or 1, "an entity has no name")
        rows.append((entry.line or 1, row))
    _warn_of_commas(source, rows)
    # Beside `H` for `homem`, `M` stands for `mulher`.
    genders = [row.get("gender", "").strip().lower() for _, row in rows]
    m_is_feminine = "h" in genders and "f" not in genders
    for (line, row), gender in zip(rows, genders, strict=True):
        yield line, row | {"gender": "Fem"} if gender == "m" and m_is_feminine else row


def _warn_of_commas(source: Source, rows: list[tuple[int, dict[str, str]]]) -> None:
    cells = [(line, row.get("aliases", "")) for line, row in rows]
    if any("|" in cell or ";" in cell for _, cell in cells):
        return
    for line, cell in cells:
        if "," in cell and not cell.rstrip().endswith("."):  # As does `Vidros do Sul, Lda.`
            place = f"{name_of(source.path)}:{line}"
            warn(f"{place}: {cell!r} is read as one alias; separate aliases with | or ;")
            return
