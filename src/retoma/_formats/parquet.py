"""Parquet: the records of JSON Lines, as the rows of a table."""

import io
import json
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import replace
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

    from retoma._formats.parquet_values import describe

    if source.path == STDIN or not source.path.is_file():
        raise Fault(source.path, None, "Parquet cannot be read from a pipe; name its file")
    try:
        with pq.ParquetFile(source.path, buffer_size=1 << 20, pre_buffer=False) as file:
            columns = describe(file.schema_arrow)
            rows = (row for batch in file.iter_batches(64) for row in _records(batch))
            for item in read_records(source, enumerate(rows, 1)):
                if isinstance(item, Entry):
                    item = item._replace(doc=replace(item.doc, _columns=columns))
                yield item
    except (pa.ArrowException, ValueError, OverflowError) as error:
        raise Fault(source.path, None, f"broken Parquet: {error}") from None


def _records(batch: Any) -> Iterator[dict[str, Any]]:
    from retoma._formats.parquet_values import as_text, is_foreign, spelled

    columns = [
        list(map(spelled, column)) if is_foreign(column.type) else column.to_pylist()
        for column in batch.columns
    ]
    for cells in zip(*columns, strict=True):
        row = dict(zip(batch.schema.names, cells, strict=True))
        record = json.loads(json.dumps(row, default=as_text))
        # Chains are written as JSON text if the ids of their entities differ in type.
        chains = record.get("chains")
        if isinstance(chains, str) and chains.startswith(("[]", '[{"id": ')):
            record["chains"] = json.loads(chains)
        yield record


def write_parquet(documents: Iterable[Document], out: TextIO) -> None:
    """Write a row for each document."""
    columns: set[str] = set()

    def noting_columns() -> Iterator[Document]:
        for doc in documents:
            columns.add(doc._columns)
            yield doc

    write_rows(jsonl.records(noting_columns()), out, "language", "model", "chains", columns=columns)


def write_rows(
    records: Iterable[dict[str, Any]], out: TextIO, *ours: str, columns: Iterable[str] = ()
) -> None:
    """Write records in two passes, since any of them may bring a new column or a wider type.

    The columns `ours` have one type in every file, even where no row has a value. `columns` has
    the `_columns` of the documents behind the records, and is read only after the records.
    """
    require_pyarrow()
    import pyarrow as pa
    import pyarrow.parquet as pq

    from retoma._formats.parquet_values import as_column, described

    with tempfile.TemporaryFile() as spool:
        spool.writelines(f"{json.dumps(record)}\n".encode() for record in records)

        def groups() -> Iterator[list[dict[str, Any]]]:
            spool.seek(0)
            while lines := spool.readlines(_GROUP_BYTES):
                yield list(map(json.loads, lines))

        restored = dict[str, Any]()
        for description in filter(None, sorted(columns)):
            for name, type in described(description).items():
                restored[name] = _unified(pa, restored[name], type) if name in restored else type
        restored.pop("text", None)
        types, own = dict[str, Any](), {name: _own_types(pa)[name] for name in ours}
        for rows in groups():
            for name in {name: None for row in rows for name in row}:
                values = [row.get(name) for row in rows]
                types[name] = _widened(pa, types.get(name, own.get(name, pa.null())), values)
                if restored.get(name) is not None and as_column(values, restored[name]) is None:
                    restored[name] = None
        for name in types.keys() & {"turns", PREFIX + "turns"}:  # Unless it is the user's field.
            turns = _own_types(pa)["turns"]
            if types[name] is not None and _unified(pa, turns, types[name]) == turns:
                types[name] = turns

        def column(name: str, rows: list[dict[str, Any]]) -> Any:
            values = [row.get(name) for row in rows]
            if restored.get(name) is not None:
                return as_column(values, restored[name])
            if types.get(name) is None:
                return pa.array(list(map(_as_json, values)), pa.string())
            return pa.array(values, types[name])

        def table(rows: list[dict[str, Any]]) -> Any:
            try:
                return pa.table({name: column(name, rows) for name in types or ("id", "text")})
            except pa.ArrowInvalid as error:
                raise RetomaError(f"Parquet cannot hold a field: {error}; use jsonl") from None

        with pq.ParquetWriter(out.buffer, table([]).schema, compression="zstd") as writer:
            for rows in groups():
                writer.write_table(table(rows))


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
