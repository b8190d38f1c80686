"""What a request may hold, and what is answered. The OpenAPI description is made from these."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from retoma._document import Chain, Document, Turn
from retoma._entity import KnownEntities
from retoma._errors import RetomaError
from retoma._formats.entities import known_entities
from retoma._formats.faults import Fault
from retoma._formats.records import read_records
from retoma._formats.source import ReadOptions, Source
from retoma._rewrite.api import KINDS
from retoma._rewrite.result import Edit

_RECORD_FIELDS = {"id", "text", "messages", "chains"}
_EXAMPLE = {"text": "A bióloga Marta Queiroz achou um fóssil. Ela estudava a região."}


class Body(BaseModel):
    """One document. Unknown fields are refused, so that a misspelt option is never ignored."""

    model_config = ConfigDict(
        extra="forbid",
        strict=True,
        use_attribute_docstrings=True,
        json_schema_extra={"examples": [dict(_EXAMPLE)]},
    )

    text: str | None = None
    messages: list[dict[str, Any]] | None = None
    """In place of `text`: each has a `speaker` or a `role`, and a `text` or a `content`."""
    id: Any = None
    """A string or a number, which is given back."""
    language: str | None = None
    """`pt`, which is the default, `en` or `es`. Only Portuguese can be rewritten."""
    threshold: Annotated[float, Field(ge=0, le=1)] | None = None
    """The lowest score of a link that is made or followed."""
    entities: list[str | dict[str, Any]] | None = None
    """Who the text may mention: names, or objects with a `name` and any of `aliases`, `gender`,
    `type` and `id`."""

    @model_validator(mode="after")
    def _has_one_input(self) -> Self:
        if (self.text is None) == (self.messages is None):
            raise ValueError("give either 'text' or 'messages'")
        return self

    def document(self) -> Document:
        """Read it as the command reads a line of JSON."""
        record = {name: v for name, v in self if name in _RECORD_FIELDS and v is not None}
        source = Source(Path("request"), "", "", ReadOptions())
        (entry,) = read_records(source, iter([(1, record)]), numbered=False)
        if isinstance(entry, Fault):
            raise RetomaError(entry.reason)
        return entry.doc

    def known(self) -> KnownEntities:
        """`entities` must stay a list, as `known_entities` would take a string for a path."""
        try:
            return known_entities(self.entities)
        except TypeError as error:
            raise RetomaError(str(error)) from None


class ResolveBody(Body):
    singletons: bool = False
    """Also give the chains of one mention."""
    appositions: bool = True
    """Whether `o prefeito, Artur Leme` is two linked mentions, or one."""
    predicates: bool = True
    """Whether `Leme é o prefeito` links `o prefeito` to `Leme`."""
    format: Literal["json", "html"] = "json"
    """`html` gives a page that shows the chains."""


class RewriteBody(Body):
    kinds: str | list[str] | None = Field(
        default=None,
        description=f"What to replace: {', '.join(KINDS)}. A leading + adds to the default.",
    )
    all: bool = False
    """Replace even where the sentence has named the entity."""
    quotes: bool = True
    """Whether to edit inside direct quotations."""
    chunk: Annotated[int, Field(ge=1)] | None = None
    """Split at sentence ends into chunks of this many words, and answer with a list of them."""
    use_chains: bool = False
    """Take `chains`, and do not resolve the text."""
    chains: list[dict[str, Any]] | None = None
    """As `/resolve` gives them. A mention needs only `start` and `end`."""

    @model_validator(mode="after")
    def _has_chains_to_use(self) -> Self:
        if self.use_chains != (self.chains is not None):
            raise ValueError("'use_chains' and 'chains' go together")
        return self


class _Record(BaseModel):
    """Offsets are half-open ranges of code points."""

    model_config = ConfigDict(extra="allow")

    version: int
    id: str | int
    text: str


class Resolved(_Record):
    language: str
    model: str
    chains: list[Chain]
    turns: list[Turn]


class Rewritten(_Record):
    rewritten: str
    edits: list[Edit]


class RewrittenChunk(Rewritten):
    chunk: int
    start: int
    end: int
    entities: list[dict[str, Any]]


class Health(BaseModel):
    status: Literal["loading", "ready"]
    model: str
    requests: int = Field(description="How many are running or waiting.")


class Refusal(BaseModel):
    detail: str = Field(description="The cause.")
