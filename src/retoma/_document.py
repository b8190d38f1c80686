"""A text with its words and chains. Every offset is a half-open range of code points."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

Span = tuple[int, int]
Kind = Literal["name", "noun", "pronoun", "possessive", "demonstrative", "zero"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Word:
    """A syntactic word, as in Universal Dependencies.

    The parts of a contraction (`de` and `ele` in `dele`) both have the offsets of the whole.
    A verb and its clitic each have their own. `token` is the written word that holds them, and is
    None for a word that stands alone.
    """

    start: int
    end: int
    form: str
    token: Span | None = None
    lemma: str | None = None
    upos: str | None = None
    feats: str = ""
    """Features as CoNLL-U writes them: `Gender=Fem|Number=Sing`."""
    head: int | None = None
    """The index of the governor in the sentence, from zero. None for the root, or with no tree."""
    deprel: str | None = None
    semantic_class: str | None = None

    def feature(self, name: str) -> str | None:
        """Return the value of one feature, such as `Fem` for `Gender`."""
        return self.feats.partition(f"{name}=")[2].partition("|")[0] or None


@dataclass(frozen=True, slots=True, kw_only=True)
class Sentence:
    """A sentence and its words."""

    start: int
    end: int
    words: tuple[Word, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Mention:
    """A stretch of text that refers to something. A dropped subject stands on its finite verb."""

    start: int
    end: int
    text: str
    head: Span | None = None
    kind: Kind | None = None
    antecedent: int | None = None
    """The index, in the chain, of the mention that this one was linked to."""
    score: float | None = None
    """The probability of that link. A link with no score counts as certain."""
    spans: tuple[Span, ...] = ()
    """The pieces of a discontinuous mention. Empty for any other."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Chain:
    """The mentions of one entity, by start offset, the longer first."""

    id: int
    mentions: tuple[Mention, ...]
    label: str | None = None
    """The citation form of the entity: `o juiz`."""
    type: str | None = None
    parts: tuple[int, ...] = ()
    """The ids of the chains that this one joins: `Ana … Rui … eles`."""
    gender: str | None = None
    """`Masc` or `Fem`, where the mentions or the user say which."""
    name: str | None = None
    """The name that the user gave, as a known entity or by renaming. Rewriting uses it."""
    entity: str | int | None = None
    """The user's own id of a known entity."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Turn:
    """A stretch of direct speech, without its label. A quotation may lie inside another turn."""

    start: int
    end: int
    speaker: int | None = None
    """The id of a chain."""
    addressee: int | None = None
    """The id of a chain."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Passage:
    """A stretch of the text, with its place in the file that it was read from."""

    start: int
    end: int
    page: int | None = None
    """Counted from 1."""
    heading: str | None = None
    """The nearest heading, at or before the stretch."""
    start_time: float | None = None
    """When a subtitle appears, in seconds."""
    end_time: float | None = None


class Utterance(NamedTuple):
    """A turn whose speaker the input states: a message, a subtitle's voice, a corpus's column."""

    speech: Span
    speaker: str
    label: Span | None = None
    """Where the text itself names the speaker, if it does."""


Node = tuple[int, int, int]
"""A sentence's index and a CoNLL-U id: `(0, 5, 0)` is word 5, `(0, 5, 1)` is empty node 5.1."""


class Place(NamedTuple):
    """A mention as words. It can say what offsets cannot: an empty node, half a contraction."""

    nodes: tuple[Node, ...]
    head: Node | None = None
    governors: frozenset[tuple[str, str]] = frozenset()
    """Where the head is an empty node: the id and the relation of each node that governs it."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Origin:
    """What a tokenised file held beyond a `Document`. It serves only writing back and scoring."""

    format: str
    sentences: tuple[Sentence, ...]
    """The sentences as read. The rest holds only while a document still has their words."""
    header: str = ""
    lines: tuple[tuple[str, ...], ...] = ()
    """The lines of each sentence."""
    speakers: tuple[str | None, ...] = ()
    """The speaker of each sentence."""
    places: Mapping[Chain, tuple[Place, ...]] | None = None
    """The mentions of each chain as read. None if the chains were ignored."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Document:
    """A text, untouched, with what is known about it."""

    text: str
    id: str | int = ""
    language: str | None = None
    model: str | None = None
    chains: tuple[Chain, ...] = ()
    sentences: tuple[Sentence, ...] = field(default=(), repr=False)
    extra: Mapping[str, Any] = field(default_factory=dict, hash=False, repr=False)
    """The input's own fields, which are written back unchanged."""
    turns: tuple[Turn, ...] = field(default=(), repr=False)
    """By start offset, the longer first."""
    passages: tuple[Passage, ...] = field(default=(), repr=False)
    """In order, with no overlap. Empty unless the file had pages, headings or cues."""
    _utterances: tuple[Utterance, ...] = field(default=(), compare=False, repr=False)
    """Private. Where there are any, no speakers' labels are sought in the text."""
    _columns: str = field(default="", compare=False, repr=False)
    """Private. Which own fields were dates, decimals or the like in a Parquet file."""
    _origin: Origin | None = field(default=None, compare=False, repr=False)
    """Private. Derive one document from another with `dataclasses.replace`, which keeps it."""

    def locate(self, start: int, end: int) -> dict[str, str | int | float]:
        """Say where in its file a range of the text came from, as flat metadata.

        Of `page`, `last_page`, `heading`, `start_time` and `end_time`, only those that are known
        are given. `heading` is the first that the range falls under.
        """
        first = bisect_right(self.passages, start, key=lambda passage: passage.end)
        stop = bisect_left(self.passages, max(end, start + 1), key=lambda passage: passage.start)
        touched = self.passages[first:stop]
        pages = [p.page for p in touched if p.page is not None]
        times = [time for p in touched for time in (p.start_time, p.end_time) if time is not None]
        place: dict[str, str | int | float | None] = {
            "page": min(pages, default=None),
            "last_page": max(pages, default=None),
            "heading": next((p.heading for p in touched if p.heading), None),
            "start_time": min(times, default=None),
            "end_time": max(times, default=None),
        }
        return {name: value for name, value in place.items() if value is not None}
