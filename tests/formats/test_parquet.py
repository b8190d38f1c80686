import datetime
import json
from dataclasses import replace
from decimal import Decimal

import pytest

import retoma
from retoma import Document, RetomaError
from retoma._batch.packing import pack, unpack

pa = pytest.importorskip("pyarrow")
pq = pytest.importorskip("pyarrow.parquet")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a.parquet"


@pytest.mark.filterwarnings("ignore::retoma.RetomaWarning")
@pytest.mark.parametrize("name", ["a.jsonl", "a.conllu"])
def test_it_holds_what_json_holds(load, dump, path, name):
    retoma.write(load(name), path)
    assert dump(retoma.read(path), "jsonl") == dump(load(name), "jsonl")


def test_other_peoples_tables(path):
    day = datetime.date(2020, 5, 1)
    pq.write_table(pa.table({"url": ["u"], "corpo": ["Olá"], "dia": [day], "raw": [b"\0"]}), path)
    (doc,) = retoma.read(path, text_field="corpo", id_field="url")
    assert doc == Document(text="Olá", id="u", extra={"dia": "2020-05-01", "raw": "AA=="})


@pytest.mark.parametrize("group_bytes", [1, 1 << 20])
def test_late_columns_and_mixed_types_are_kept(path, monkeypatch, group_bytes):
    monkeypatch.setattr("retoma._formats.parquet._GROUP_BYTES", group_bytes)
    first = Document(text="a", id=1, extra={"n": 1, "meta": {"a": 1}, "odd": [1], "void": {}})
    second = Document(text="b", id="x", extra={"n": 0.5, "meta": {"b": "c"}, "odd": "é", "new": 2})
    retoma.write([first, second], path)
    assert pq.read_table(path, columns=["id", "n", "meta", "odd", "void", "new"]).to_pydict() == {
        "id": ["1", "x"],
        "n": [1, 0.5],
        "meta": [{"a": 1, "b": None}, {"a": None, "b": "c"}],
        "odd": ["[1]", "é"],
        "void": ["{}", None],
        "new": [None, 2],
    }


def test_our_columns_keep_their_types_when_empty(load, path):
    retoma.write(load("a.jsonl"), path)
    full = pq.read_schema(path).field("chains")
    retoma.write(Document(text=""), path)
    assert pq.read_schema(path).field("chains") == full
    retoma.write([], path)
    assert pq.read_table(path).num_rows == 0


def test_a_rewrite(cli, path):
    text = "A bióloga Marta Queiroz achou um fóssil. Ela estudava a região havia dez anos."
    assert cli("rewrite", "-", "-o", path, stdin=text.encode()) == (0, "", "")
    (row,) = pq.read_table(path).to_pylist()
    assert (row["text"], row["edits"][0]["rewritten"]) == (text, "Marta Queiroz")


def test_refusals(load, cli):
    with pytest.raises(RetomaError, match=r"a\.parquet: broken Parquet"):
        load("a.parquet", b"PAR1 and no more")
    assert "from a pipe" in cli("convert", "-", "--from", "parquet").err
    assert "give -o" in cli("convert", "-", "-f", "parquet").err


def test_types_that_json_lacks_come_back(path, tmp_path):
    nanoseconds = [1_600_000_000_123_456_789, None]
    day, price = datetime.date(2020, 5, 1), Decimal("1.50")
    columns = {
        "seen": pa.array(nanoseconds, pa.timestamp("ns")),
        "sent": pa.array([1_600_000_000_000_000_007, -1], pa.timestamp("ns", "America/Sao_Paulo")),
        "at": pa.array([1, 3_600_000_000_000], pa.time64("ns")),
        "took": pa.array([-1_500, 90_000_000], pa.duration("ms")),
        "day": pa.array([day, None]),
        "price": pa.array([price, Decimal(0)], pa.decimal128(9, 2)),
        "raw": pa.array([b"\0", b""]),
        "meta": pa.array([{"days": [day], "n": 1}, None]),
        "tags": pa.array([[("a", price)], []], pa.map_(pa.string(), pa.decimal128(4, 2))),
    }
    pq.write_table(pa.table({"text": ["a", "b"], **columns}), path)
    documents = list(retoma.read(path))
    assert documents[0].extra["seen"] == "2020-09-13T12:26:40.123456789"
    assert documents[0].extra["sent"] == "2020-09-13T09:26:40.000000007-03:00"
    assert documents[0].extra["meta"] == {"days": ["2020-05-01"], "n": 1}
    results = [unpack(json.loads(json.dumps(pack(replace(d, model="m"))))) for d in documents]
    retoma.write(results, tmp_path / "b.parquet")
    written = pq.read_table(tmp_path / "b.parquet", columns=list(columns))
    assert written.equals(pq.read_table(path, columns=list(columns)))


def test_a_date_that_became_something_else_is_text(path):
    pq.write_table(pa.table({"text": ["a"], "day": [datetime.date(2020, 5, 1)]}), path)
    (doc,) = retoma.read(path)
    retoma.write([doc, replace(doc, extra={"day": "ontem"})], path)
    assert pq.read_table(path)["day"].to_pylist() == ["2020-05-01", "ontem"]
