"""What a rewrite returns. Every offset is a half-open range of code points."""

from dataclasses import dataclass

from retoma._document import Chain


@dataclass(frozen=True, slots=True, kw_only=True)
class Edit:
    """One changed stretch, before and after. Its offsets are into the two texts that hold it."""

    start: int
    end: int
    text: str
    rewritten_start: int
    rewritten_end: int
    rewritten: str
    kind: str
    """`pronoun`, `clitic`, `possessive`, `zero`, `description` or `speaker`."""
    chain: int
    score: float | None
    """The probability that the name is right. None where the chain came with no scores."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Chunk:
    """Whole sentences, from `start` to `end` of a document."""

    start: int
    end: int
    text: str
    rewritten: str
    edits: tuple[Edit, ...]
    entities: tuple[Chain, ...]
    """The document's chains that have a mention here, in order of appearance."""
    page: int | None = None
    """This and the rest are what `Document.locate` says of the chunk, where the file tells."""
    last_page: int | None = None
    heading: str | None = None
    start_time: float | None = None
    end_time: float | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Rewrite:
    """A text, and the same text with its anaphors spelled out."""

    id: str | int
    text: str
    rewritten: str
    edits: tuple[Edit, ...]
    chunks: tuple[Chunk, ...] = ()
    """Empty unless chunks were asked for."""
