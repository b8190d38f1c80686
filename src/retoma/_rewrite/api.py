"""`retoma.rewrite`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import tee
from numbers import Integral
from typing import TYPE_CHECKING

from retoma._document import Document
from retoma._entity import KnownEntities
from retoma._errors import RetomaError
from retoma._formats.entities import EntitiesLike, known_entities
from retoma._formats.losses import warn
from retoma._languages.facts import language_code
from retoma._options import Options
from retoma._resolver import (
    ModelLike,
    TextLike,
    as_document,
    check_options,
    folder_of,
    loaded,
    model_of,
)
from retoma._rewrite.result import Rewrite

if TYPE_CHECKING:
    from retoma._rewrite.plan import Plan

DEFAULT_KINDS = ("pronoun", "clitic", "possessive", "zero")
KINDS = (*DEFAULT_KINDS, "description", "speaker")
THRESHOLD = 0.7


def rewrite(
    text: TextLike,
    *,
    model: ModelLike = "default",
    language: str | None = None,
    kinds: str | Iterable[str] | None = None,
    all: bool = False,
    threshold: float | None = None,
    chunk: int | None = None,
    quotes: bool = True,
    entities: EntitiesLike = None,
) -> Rewrite:
    """Spell out the anaphors of a Portuguese text.

    Args:
        text: A string, a document, a list of messages, or a mapping with `messages`. A document
            that has chains, or has been resolved, is taken with the chains that it has. Anything
            else is resolved first.
        model: A shipped model's name, a model folder, or a loaded model.
        language: By default that of the document, or else `pt`. Any other is refused.
        kinds: Any of `pronoun`, `clitic`, `possessive`, `zero`, `description` and `speaker`. By
            default the first four, to which `+description` or `+speaker` adds.
        all: Also replace an anaphor whose sentence has already named its entity.
        threshold: Make an edit only if its name is right with at least this probability.
        chunk: Also split the text, at sentence ends, into chunks of at most this many words.
        quotes: Whether to edit inside quotation marks, and in dialogue with dashes.
        entities: Who and what the text may mention, as for `resolve`. Edits use their names.
    """
    known = known_entities(entities)
    rewriter = Rewriter(language, chosen_kinds(kinds), all, threshold, chunk, quotes, known)
    doc = rewriter.checked(text)
    return rewriter.rewrite(doc, model, use_chains=bool(doc.chains or doc.model))


def chosen_kinds(kinds: str | Iterable[str] | None) -> frozenset[str]:
    if kinds is None:
        return frozenset(DEFAULT_KINDS)
    if not isinstance(kinds, Iterable):
        raise TypeError(f"kinds must be a str or a list of them, not {type(kinds).__name__}")
    listed = kinds if isinstance(kinds, str) else ",".join(map(str, kinds))
    names = listed.replace(",", " ").replace("+", " ").split() or [""]
    if unknown := [name for name in names if name not in KINDS]:
        raise RetomaError(f"unknown kind {unknown[0]!r}; choose from {', '.join(KINDS)}")
    adds = listed.lstrip().startswith("+")
    return frozenset([*DEFAULT_KINDS, *names] if adds else names)


@dataclass(frozen=True)
class Rewriter:
    """Checked options."""

    language: str | None
    kinds: frozenset[str]
    every: bool
    threshold: float | None
    chunk: int | None
    quotes: bool = True
    entities: KnownEntities = field(default_factory=KnownEntities)

    def __post_init__(self) -> None:
        check_options(self.language, self.threshold)
        if self.language and language_code(self.language) != "pt":
            raise RetomaError(f"only Portuguese can be rewritten, not {self.language!r}")
        if not isinstance(self.chunk, Integral | None):
            raise TypeError(f"chunk must be a number of words, not {type(self.chunk).__name__}")
        if self.chunk is not None and self.chunk < 1:
            raise RetomaError(f"a chunk holds at least one word; got {self.chunk}")

    def checked(self, text: TextLike) -> Document:
        doc = as_document(text, self.language)
        if doc.language != "pt":
            raise RetomaError(
                f"only Portuguese can be rewritten, and document {doc.id!r} is in {doc.language!r}"
            )
        return doc

    def rewrite(self, doc: Document, model: ModelLike, *, use_chains: bool) -> Rewrite:
        (result,) = self.rewrite_all([doc], model, use_chains=use_chains)
        return result

    def rewrite_all(
        self, docs: Iterable[Document], model: ModelLike, *, use_chains: bool
    ) -> Iterator[Rewrite]:
        """Rewrite checked documents in order. The encoder works ahead."""
        from retoma._analysis.analysis import Analysis
        from retoma._rewrite.draft import Draft
        from retoma._rewrite.markdown import prose_of
        from retoma._rewrite.plan import Plan
        from retoma._rewrite.scores import load_calibrations

        if use_chains and self.entities:
            raise RetomaError(
                "known entities act while a text is resolved, and this one comes with its chains; "
                "give the entities to resolve, or rewrite the plain text"
            )
        resolver = loaded(model)
        stages, calibrations = model_of(resolver), load_calibrations(folder_of(resolver))
        if use_chains:
            for doc in docs:
                plain = prose_of(doc)
                if doc._origin or not _is_parsed(plain):  # The rules are written for our own trees.
                    plain = replace(plain, sentences=stages.parse(plain).sentences)
                yield self._carry_out(
                    Plan(Draft(doc.text, Analysis(plain)), doc.chains, calibrations)
                )
        else:
            docs, ahead = tee(docs)
            for analysis, doc in zip(stages.analyse_all(map(prose_of, ahead)), docs, strict=True):
                chains = stages.link(analysis, Options(), self.entities).chains
                yield self._carry_out(Plan(Draft(doc.text, analysis), chains, calibrations))

    def _carry_out(self, plan: "Plan") -> Rewrite:
        from retoma._rewrite.chunks import chunks_of, divide
        from retoma._rewrite.edits import apply, as_edits
        from retoma._rewrite.language import is_foreign

        draft, doc = plan.draft, plan.draft.analysis.doc
        threshold = THRESHOLD if self.threshold is None else self.threshold
        changes = plan.changes(self.kinds, threshold, every=self.every, quotes=self.quotes)
        if not self.language and is_foreign(doc.text):
            warn(f"document {doc.id!r} is left as it is: it does not look like Portuguese")
            changes = []
        spans, changes = divide(plan, changes, self.chunk) if self.chunk else ([], changes)
        edits = as_edits(draft, changes)
        return Rewrite(
            id=doc.id,
            text=draft.source,
            rewritten=apply(draft.source, edits),
            edits=edits,
            chunks=tuple(chunks_of(plan, edits, spans)) if spans else (),
        )


def _is_parsed(doc: Document) -> bool:
    return bool(doc.sentences) and all(s.words and s.words[0].deprel for s in doc.sentences)
