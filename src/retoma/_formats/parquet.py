"""Parquet: the records of JSON Lines, as the rows of a table."""

import base64
import io
import json
import tempfile
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from typing import Any, TextIO

from retoma._document import Document
from retoma._errors import RetomaError
from retoma._formats import jsonl
from retoma._formats.faults import STDIN, Entry, Fault
from retoma._formats.records import read_records
from retoma._formats.source import Source
from retoma._formats.stretches import PREFIX

_GROUP_BYTES = 1 << 24


def require_pyarrow() -> None:
    if find_spec("pyarrow") is None:
        raise RetomaError("Parquet needs PyArrow: pip install 'retoma[ray]', or pyarrow alone")


def read_parquet(source: Source, _: io.BufferedReader) -> Iterator[Entry | Fault]:
    """Read a document from each row. The row's number stands for the line."""
    require_pyarrow()
    import pyarrow as pa
    import pyarrow.parquet as pq

    if source.path == STDIN or not source.path.is_file():
        raise Fault(source.path, None, "Parquet cannot be read from a pipe; name its file")
    try:
        with pq.ParquetFile(source.path, buffer_size=1 << 20, pre_buffer=False) as file:
            rows = (row for batch in file.iter_batches(64) for row in batch.to_pylist())
            yield from read_records(source, enumerate(map(_record, rows), 1))
    except (pa.ArrowException, ValueError) as error:
        raise Fault(source.path, None, f"broken Parquet: {error}") from None


def _record(row: dict[str, Any]) -> dict[str, Any]:
    record: dict[str, Any] = json.loads(json.dumps(row, default=_as_text))
    # Chains are written as JSON text if the ids of their entities differ in type.
    if isinstance(chains := record.get("chains"), str) and chains.startswith(("[]", '[{"id": ')):
        record["chains"] = json.loads(chains)
    return record


def _as_text(value: Any) -> str:
    """Spell the values that JSON lacks."""
    if isinstance(value, bytes):
        return base64.b64encode(value).decode()
    return str(value.isoformat() if hasattr(value, "isoformat") else value)


def write_parquet(documents: Iterable[Document], out: TextIO) -> None:
    """Write a row for each document."""
    write_rows(jsonl.records(documents), out, "language", "model", "chains")


def write_rows(records: Iterable[dict[str, Any]], out: TextIO, *ours: str) -> None:
    """Write records in two passes, since any of them may bring a new column or a wider type.

    The columns `ours` have one type in every file, even where no row has a value.
    """
    require_pyarrow()
    import pyarrow as pa
    import pyarrow.parquet as pq

    with tempfile.TemporaryFile() as spool:
        spool.writelines(jsonl.as_line(r).encode(errors="backslashreplace") for r in records)

        def groups() -> Iterator[list[dict[str, Any]]]:
            spool.seek(0)
            while lines := spool.readlines(_GROUP_BYTES):
                yield list(map(json.loads, lines))

        types, own = dict[str, Any](), {name: _own_types(pa)[name] for name in ours}
        for rows in groups():
            for name in {name: None for row in rows for name in row}:
                values = [row.get(name) for row in rows]
                types[name] = _widened(pa, types.get(name, own.get(name, pa.null())), values)
        for name in types.keys() & {"turns", PREFIX + "turns"}:  # Unless it is the user's field.
            turns = _own_types(pa)["turns"]
            if types[name] is not None and _unified(pa, turns, types[name]) == turns:
                types[name] = turns
        columns = types or {"id": None, "text": None}
        schema = pa.schema({name: pa.string() if t is None else t for name, t in columns.items()})
        with pq.ParquetWriter(out.buffer, schema, compression="zstd") as writer:
            for rows in groups():
                for name in (name for name in types if types[name] is None):
                    for row in rows:
                        row[name] = _as_json(row.get(name))
                try:
                    writer.write_table(pa.Table.from_pylist(rows, schema))
                except pa.ArrowInvalid as error:
                    raise RetomaError(f"Parquet cannot hold a field: {error}; use jsonl") from None


def _widened(pa: Any, known: Any, values: list[Any]) -> Any:
    """Return a type that also holds these values, or None if only JSON text can."""
    if known is None:
        return None
    try:
        wider = _unified(pa, known, pa.array(values).type)
    except (pa.ArrowException, OverflowError, UnicodeError):
        return None
    return None if "struct<>" in str(wider) else wider  # Parquet has no empty object.


def _unified(pa: Any, *types: Any) -> Any:
    try:
        schemas = [pa.schema({"": type}) for type in types]
        return pa.unify_schemas(schemas, promote_options="permissive").types[0]
    except pa.ArrowException:
        return None


def _as_json(value: Any) -> str | None:
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return None if value is None else text.encode(errors="backslashreplace").decode()


def _own_types(pa: Any) -> dict[str, Any]:
    whole, text, real = pa.int64(), pa.string(), pa.float64()
    wholes, stretch = pa.list_(whole), {"start": whole, "end": whole, "text": text}
    mention = stretch | {"head": wholes, "kind": text, "antecedent": whole, "score": real}
    entity = {"id": whole, "label": text, "type": text}
    mentions = pa.list_(pa.struct(mention | {"spans": pa.list_(wholes)}))
    edit = stretch | {"rewritten_start": whole, "rewritten_end": whole, "rewritten": text}
    return {
        "language": text,
        "model": text,
        "chains": pa.list_(pa.struct(entity | {"parts": wholes, "mentions": mentions})),
        "turns": pa.list_(
            pa.struct(dict.fromkeys(("start", "end", "speaker", "addressee"), whole))
        ),
        "entities": pa.list_(pa.struct(entity)),
        "edits": pa.list_(pa.struct(edit | {"kind": text, "chain": whole, "score": real})),
    }
