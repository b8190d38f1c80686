"""Put a document together from what a reader found: tokens into a text, mentions into chains."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from heapq import heappop, heappush
from itertools import groupby
from typing import Any

from retoma._document import (
    Chain,
    Document,
    Mention,
    Origin,
    Place,
    Sentence,
    Span,
    Utterance,
    Word,
)
from retoma._formats.portuguese import split_token
from retoma._formats.source import Source


@dataclass(slots=True)
class Found:
    """A mention as a file gives it. `line` is where to report a fault."""

    chain: Hashable
    line: int
    spans: Sequence[Span]
    fields: dict[str, Any] = field(default_factory=dict)
    """Of `Mention`. `antecedent` counts the mentions of the chain in the order found."""
    place: Place | None = None


def build_chains(
    source: Source,
    text: str,
    found: Iterable[Found],
    about: Mapping[Hashable, Mapping[str, Any]] | None = None,
) -> dict[Chain, tuple[Place, ...]]:
    """Group and order mentions. `about` has each chain's own fields, with `parts` as chain keys.

    Chains keep the order and the ids that `about` gives them, or are numbered by first mention.
    """
    groups: dict[Hashable, list[tuple[int, Found]]] = {}
    for item in found:
        group = groups.setdefault(item.chain, [])
        group.append((len(group), item))
    for group in groups.values():
        group.sort(key=lambda pair: _order(pair[1]))
    _check_nesting(source, [item for group in groups.values() for _, item in group])
    about = about or {}
    keys = list(groups)
    if not any("id" in fields for fields in about.values()):
        keys.sort(key=lambda key: _order(groups[key][0][1]))
    ids = {key: about.get(key, {}).get("id", number) for number, key in enumerate(keys)}
    chains = {}
    for key in keys:
        moved = {old: new for new, (old, _) in enumerate(groups[key])}
        items = [item for _, item in groups[key]]
        fields = {**about.get(key, {}), "id": ids[key]}
        fields["parts"] = tuple(ids[part] for part in fields.get("parts", ()) if part in ids)
        chain = Chain(mentions=tuple(_mention(text, item, moved) for item in items), **fields)
        chains[chain] = tuple(item.place for item in items if item.place)
    return chains


def _order(item: Found) -> tuple[int, int]:
    return item.spans[0][0], -item.spans[-1][1]


def _check_nesting(source: Source, found: list[Found]) -> None:
    ends: list[int] = []
    for item in sorted(found, key=_order):
        while ends and ends[0] <= item.spans[0][0]:
            heappop(ends)
        heappush(ends, item.spans[-1][1])
        source.check_depth(item.line, len(ends))


def _mention(text: str, item: Found, moved: Mapping[Any, int]) -> Mention:
    fields = {"text": " ".join(text[start:end] for start, end in item.spans), **item.fields}
    fields["antecedent"] = moved.get(fields.get("antecedent"))
    spans = tuple(item.spans) if len(item.spans) > 1 else ()
    return Mention(start=item.spans[0][0], end=item.spans[-1][1], spans=spans, **fields)


class TextBuilder:
    """Grows a text and its sentences, token by token."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.sentences: list[Sentence] = []
        self.words: list[Word] = []
        """Every word so far."""
        self.gap = ""
        """What will stand before the next token."""
        self._pieces: list[str] = []
        self._length = 0
        self._first = 0

    def add(self, line: int, token: str, words: Sequence[Mapping[str, Any]] = ({},)) -> None:
        """Add a written token, given the fields of each `Word` in it."""
        if not token:
            raise self.source.error(line, "a word is empty")
        start = self._length + len(self.gap)
        end = self._length = start + len(token)
        self.source.check_size(line, end)
        self._pieces += self.gap, token
        self.gap = " "
        if len(words) == 1:
            self.words.append(Word(start=start, end=end, **{"form": token, **words[0]}))
            return
        spans = split_token(token, [fields["form"] for fields in words])
        for fields, (left, right) in zip(words, spans, strict=True):
            word = Word(start=start + left, end=start + right, token=(start, end), **fields)
            self.words.append(word)

    def end_sentence(self, gap: str = "\n") -> None:
        """Close the sentence, if it has any word."""
        if words := tuple(self.words[self._first :]):
            self.sentences.append(Sentence(start=words[0].start, end=self._length, words=words))
            self._first = len(self.words)
            self.gap = gap

    def span(self, first: int, last: int) -> Span:
        """Return the offsets of a run of words, given by their indices in the document."""
        return self.words[first].start, self.words[last].end

    def document(
        self,
        id: str,
        format: str,
        found: Iterable[Found],
        about: Mapping[Hashable, Mapping[str, Any]] | None = None,
        *,
        tail: str = "",
        **origin: Any,
    ) -> Document:
        """Finish. `origin` holds fields of `Origin`, and `tail` follows the last token."""
        self.end_sentence()
        text, sentences = "".join(self._pieces) + tail, tuple(self.sentences)
        kept = Origin(format=format, sentences=sentences, **origin)
        places = build_chains(self.source, text, found, about)
        if self.source.options.chains:
            kept = replace(kept, places=places)
        return Document(
            text=text,
            id=id,
            sentences=sentences,
            chains=tuple(places),
            _utterances=utterances_of(kept),
            _origin=kept,
        )


def utterances_of(origin: Origin) -> tuple[Utterance, ...]:
    """Return each run of sentences that one speaker says."""
    spoken = zip(origin.speakers, origin.sentences, strict=False)
    utterances = []
    for speaker, run in groupby(spoken, key=lambda pair: pair[0]):
        sentences = [sentence for _, sentence in run]
        if speaker and speaker not in ("-", "_"):
            utterances.append(Utterance((sentences[0].start, sentences[-1].end), speaker))
    return tuple(utterances)
