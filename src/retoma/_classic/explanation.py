"""Why a classic model made a link, or did not, and the lines that this is written as."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from textwrap import fill

from retoma._document import Mention
from retoma._formats.source import VERSION


@dataclass(frozen=True, slots=True, kw_only=True)
class Explanation:
    """A classic model's verdict on one pair of mentions."""

    anaphor: Mention
    antecedent: Mention
    linked: bool
    score: float
    features: Mapping[str, str] = field(hash=False)
    """The values that the model read, as its rules spell them."""
    rule: str
    """The rule, the path through the tree, or the step of the algorithm that decided."""


def as_json_lines(id: str | int, explanations: Iterable[Explanation]) -> Iterator[str]:
    for each in explanations:
        record = {
            "version": VERSION,
            "id": id,
            "anaphor": _place(each.anaphor),
            "antecedent": _place(each.antecedent),
            "linked": each.linked,
            "score": each.score,
            "features": each.features,
            "rule": each.rule,
        }
        yield json.dumps(record, ensure_ascii=False)


def as_text(id: str | int, explanations: Iterable[Explanation]) -> Iterator[str]:
    for anaphor, own in groupby(explanations, lambda each: each.anaphor):
        yield f"{_plain(id)}: {_quoted(anaphor)}"
        for each in own:
            verdict = "linked to" if each.linked else "not linked to"
            yield f"  {verdict} {_quoted(each.antecedent)}, score {each.score:.2f}"
            yield from (f"    {line}" for line in each.rule.splitlines())
            values = " ".join(f"{name}={value}" for name, value in each.features.items())
            yield fill(values, 100, initial_indent=" " * 6, subsequent_indent=" " * 6)


def _place(mention: Mention) -> dict[str, object]:
    return {"start": mention.start, "end": mention.end, "text": mention.text}


def _plain(text: object) -> str:
    """Keep line breaks and a terminal's control codes out."""
    return " ".join("".join(c if c.isprintable() else " " for c in str(text)).split())


def _quoted(mention: Mention) -> str:
    return f"«{_plain(mention.text)}» at {mention.start}"
