"""Write the results of a job that rewrites."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, TextIO

from retoma._errors import RetomaError
from retoma._formats.jsonl import as_line
from retoma._formats.losses import warn
from retoma._formats.parquet import write_rows

FORMATS = ("text", "jsonl", "parquet")


@dataclass(frozen=True, kw_only=True)
class RewriteWriter:
    format: str
    chunked: bool
    use_chains: bool

    def __post_init__(self) -> None:
        if self.format not in FORMATS:
            choice = f"choose from {', '.join(FORMATS)}"
            raise RetomaError(f"cannot write a rewrite as {self.format!r}; {choice}")

    def __call__(self, results: Iterable[Any], stream: TextIO) -> None:
        columns: set[str] = set()
        records = self._records(results, columns)
        if self.format == "parquet":
            nested = ["edits", "entities"] if self.chunked else ["edits"]
            write_rows(records, stream, *nested, columns=columns)
        elif self.format == "jsonl":
            stream.writelines(map(as_line, records))
        else:
            _write_texts((record["rewritten"] for record in records), stream)

    def _records(self, results: Iterable[Any], columns: set[str]) -> Iterator[dict[str, Any]]:
        """Yield each result's records, and add its input's Parquet schema to `columns`."""
        had_chains = False
        for result in results:
            had_chains = had_chains or result["had_chains"]
            columns.add(result.get("columns", ""))  # The progress of an older job has none.
            yield from result["records"]
        if self.use_chains and not had_chains:
            warn("the input has no chains, so nothing was replaced; leave out --use-chains")


def _write_texts(texts: Iterable[str], stream: TextIO) -> None:
    """Put a blank line between the texts. Only on a terminal is a last line ended for them."""
    gap = ""
    for text in texts:
        stream.write(gap + text)
        gap = "\n" if text.endswith("\n") else "\n\n"
    if gap == "\n\n" and stream.isatty():
        stream.write("\n")
