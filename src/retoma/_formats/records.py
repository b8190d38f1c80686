"""From JSON values to documents: our own records, and other people's that have a text."""

import json
import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from typing import Any, get_args

from retoma._document import Chain, Document, Kind, Span
from retoma._errors import RetomaError
from retoma._formats.assemble import Found, build_chains
from retoma._formats.faults import Entry, Fault
from retoma._formats.losses import some, warn
from retoma._formats.messages import from_messages
from retoma._formats.source import VERSION, Source
from retoma._formats.stretches import take_passages, take_turns

_OPTIONAL_CHAIN_FIELDS = {"gender": (str,), "name": (str,), "entity": (str, int)}
_CHAIN_FIELDS = {"id", "label", "type", "parts", "mentions", *_OPTIONAL_CHAIN_FIELDS}
_MENTION_FIELDS = {"start", "end", "text", "head", "kind", "antecedent", "score", "spans"}
_KINDS = get_args(Kind)
_SURROGATE = re.compile("[\ud800-\udfff]")

Values = Iterator[tuple[int, Any]]
"""Each with its line. A `Fault` stands for one that could not be read."""


def read_records(source: Source, values: Values, numbered: bool = True) -> Iterator[Entry | Fault]:
    """Turn objects into documents."""
    dropped: set[str] = set()
    for number, (line, value) in enumerate(values, 1):
        id = f"{source.id}-{number}" if numbered else source.id
        if isinstance(value, Fault):
            yield value
            continue
        try:
            yield Entry(source.path, line, _Record(source, line, dropped).document(value, id))
        except Fault as fault:
            given = value.get(source.options.id_field or "id") if type(value) is dict else None
            fault.id = given if type(given) in (str, int) else None
            yield fault
    if dropped:
        warn(f"{source.path}: dropped fields that cannot pass through: {some(sorted(dropped))}")


@dataclass(slots=True)
class _Record:
    """Checks one JSON object while it turns it into a document."""

    source: Source
    line: int
    dropped: set[str]
    text: str = field(default="", init=False)

    def require(self, holds: object, cause: str) -> None:
        if not holds:
            raise self.source.error(self.line, cause)

    def require_field(self, record: dict[str, Any], name: str, option: str) -> None:
        self.require(name in record, f"no field {name!r} in: {some(record)}; name it with {option}")

    def get(self, record: dict[str, Any], name: str, expected: str, *types: type) -> Any:
        value = _whole(record.get(name)) if types[0] is not float else record.get(name)
        if value is not None and type(value) not in types:
            self.require(False, f"{name!r} must be {expected}, not {json.dumps(value)[:40]}")
        return value

    def document(self, record: Any, id: str) -> Document:
        options = self.source.options
        self.require(isinstance(record, dict), 'expected an object such as {"id": …, "text": …}')
        self.check_depth(record)
        if options.text_field is None:
            self.source.check_version(self.line, record.get("version"))
        text_field, id_field = options.text_field or _text_field(record), options.id_field or "id"
        if options.id_field is not None:
            self.require_field(record, id_field, "--id-field")
        given = self.get(record, id_field, "a string or a number", str, int, float)
        given = str(given) if isinstance(given, float) else given
        talk = self.conversation(record, text_field)
        if talk is not None:
            if text_field == "messages":
                self.dropped |= record.keys() & {"text"}
                text_field = "text"
            record = record | {text_field: talk.text}
        if options.texts is not None and text_field not in record and given is not None:
            if str(given) not in options.texts:
                self.require(options.annotated, f"none of the texts has the id {given!r}")
                return Document(text="", id=given)  # The scorer names what its key lacks.
            record = record | {text_field: options.texts[str(given)].text}
        self.require_field(record, text_field, "--text-field")
        self.require(record[text_field] is not None, f"{text_field!r} must be a string, not null")
        self.text = self.get(record, text_field, "a string", str)
        self.source.check_size(self.line, len(self.text))
        self.require(not _SURROGATE.search(self.text), "the text has half of a surrogate pair")
        rest = {name: value for name, value in record.items() if name not in (text_field, id_field)}
        self.dropped |= rest.keys() & {"id", "text"}
        # In a record that is not ours, `model` or `version` may mean anything.
        names = ("language", "model") if "chains" in rest else ("language",)
        ours = {name: rest.pop(name) for name in names if isinstance(rest.get(name, 0), str | None)}
        if rest.get("version") == VERSION:
            del rest["version"]
        chains = self.chains(record) if options.chains else ()
        written_by_us = "chains" in rest
        turns = take_turns(rest, self.text, resolved=ours.get("model") is not None)
        passages = take_passages(rest, self.text) if written_by_us else ()
        return Document(
            text=self.text,
            id=id if given is None else given,
            chains=chains,
            extra={name: rest[name] for name in rest if name not in ("id", "text", "chains")},
            turns=turns if options.chains else (),
            passages=passages,
            _utterances=talk._utterances if talk else (),
            **ours,
        )

    def conversation(self, record: dict[str, Any], text_field: str) -> Document | None:
        """Return what `messages` spell, unless the record has another text."""
        text = record.get(text_field)
        asked = text_field == "messages" and isinstance(text, list)
        if not asked and (record.get("messages") is None or self.source.options.text_field):
            return None
        try:
            talk = from_messages(record["messages"])
        except RetomaError as error:
            self.require(isinstance(text, str), str(error))
            return None
        return talk if asked or text in (None, talk.text) else None

    def check_depth(self, record: Any) -> None:
        level, depth = [record], 0
        while level:
            depth += 1
            self.source.check_depth(self.line, depth)
            inner = (v for item in level for v in (item.values() if type(item) is dict else item))
            level = [value for value in inner if isinstance(value, dict | list)]

    def chains(self, record: dict[str, Any]) -> tuple[Chain, ...]:
        found: list[Found] = []
        about: dict[Hashable, dict[str, Any]] = {}
        chains = self.get(record, "chains", "a list", list) or []
        for chain in chains:
            shaped = isinstance(chain, dict) and isinstance(chain.get("mentions"), list)
            self.require(shaped, "each chain must be an object with a list of 'mentions'")
        ids = [self.get(chain, "id", "a number or a string", int, str) for chain in chains]
        named = [id for id in ids if id is not None]
        self.require(len(set(named)) == len(named), "two chains have the same id")
        keep_ids = all(type(id) is int for id in ids)
        for number, (id, chain) in enumerate(zip(ids, chains, strict=True)):
            key = (number,) if id is None else id
            parts = list(map(_whole, self.get(chain, "parts", "a list", list) or []))
            self.require(all(type(p) in (int, str) for p in parts), "'parts' must list chain ids")
            about[key] = {
                "id": id if keep_ids else number,
                "label": self.get(chain, "label", "a string", str),
                "type": self.get(chain, "type", "a string", str),
                "parts": parts,
            }
            for name, types in _OPTIONAL_CHAIN_FIELDS.items():
                value = _whole(chain.get(name))
                if type(value) in types:
                    about[key][name] = value
                elif value is not None:  # Another program's field, under the same name.
                    self.dropped.add(f"chains.{name}")
            self.dropped |= {f"chains.{name}" for name in chain.keys() - _CHAIN_FIELDS}
            found += (self.mention(key, item, len(chain["mentions"])) for item in chain["mentions"])
        return tuple(build_chains(self.source, self.text, found, about))

    def mention(self, chain: Hashable, item: Any, count: int) -> Found:
        shaped = isinstance(item, dict) and "start" in item and "end" in item
        self.require(shaped, "each mention must be an object with 'start' and 'end'")
        self.dropped |= {f"mentions.{name}" for name in item.keys() - _MENTION_FIELDS}
        start, end = self.span([item["start"], item["end"]])
        if len(item) == 2:
            return Found(chain, self.line, [(start, end)])
        name = f"the mention at {start}–{end}"
        spans = [self.span(span) for span in self.get(item, "spans", "a list", list) or []]
        edges = [edge for span in spans or [(start, end)] for edge in span]
        ordered = edges == sorted(edges) and (edges[0], edges[-1]) == (start, end)
        self.require(ordered, f"the 'spans' of {name} must run in order from its start to its end")
        fields = {
            "head": None if item.get("head") is None else self.span(item["head"]),
            "kind": self.get(item, "kind", "a string", str),
            "antecedent": self.get(item, "antecedent", "an index", int),
            "score": self.get(item, "score", "a number", float, int),
        }
        head = fields["head"] or (start, end)
        self.require(start <= head[0] and head[1] <= end, f"the head of {name} lies outside it")
        if fields["kind"] not in (None, *_KINDS):
            self.require(False, f"the kind of {name} must be one of: {', '.join(_KINDS)}")
        self.require(0 <= (fields["antecedent"] or 0) < count, f"{name} has no such antecedent")
        self.require(0 <= (fields["score"] or 0) <= 1, f"the score of {name} is not from 0 to 1")
        if (text := self.get(item, "text", "a string", str)) is not None:
            fields["text"] = text
            if not spans and text != self.text[start:end]:
                there = f"the text there is {self.text[start:end][:40]!r}"
                self.require(False, f"{name} is {text[:40]!r}, but {there}; count code points")
        return Found(chain, self.line, spans or [(start, end)], fields)

    def span(self, pair: Any) -> Span:
        pair = list(map(_whole, pair)) if type(pair) is list else pair
        if type(pair) is not list or [type(offset) for offset in pair] != [int, int]:
            self.require(False, f"offsets must be two whole numbers, not {json.dumps(pair)[:40]}")
        start, end = pair
        if start < 0 or end > len(self.text):
            size = f"{len(self.text)} characters"
            self.require(False, f"offsets {start}–{end} lie outside the text, which has {size}")
        self.require(start < end, f"offsets {start}–{end} cover no text")
        return start, end


def _text_field(record: dict[str, Any]) -> str:
    """Take the names that a table's column may have: `text`, or else `texto`, in any case."""
    if "text" in record:
        return "text"
    names = (name for wanted in ("text", "texto") for name in record if name.casefold() == wanted)
    return next(names, "text")


def _whole(value: Any) -> Any:
    """A data frame saves 7 as 7.0 in a column that has gaps."""
    return int(value) if type(value) is float and value.is_integer() else value
