"""`retoma.rewrite`."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace

from retoma._document import Document
from retoma._errors import RetomaError
from retoma._formats.losses import warn
from retoma._resolver import Resolver, as_document, check_options, load, model_of
from retoma._rewrite.result import Rewrite

KINDS = ("pronoun", "clitic", "possessive", "zero", "description")
THRESHOLD = 0.5


def rewrite(
    text: str | Document,
    *,
    model: str | os.PathLike[str] | Resolver = "default",
    language: str | None = None,
    kinds: str | Iterable[str] | None = None,
    all: bool = False,
    threshold: float | None = None,
    chunk: int | None = None,
) -> Rewrite:
    """Spell out the anaphors of a Portuguese text.

    Args:
        text: A string or a document. A document that has chains, or has been resolved, is taken
            with the chains that it has. Anything else is resolved first.
        model: A shipped model's name, a model folder, or a loaded model.
        language: By default that of the document, or else `pt`. Any other is refused.
        kinds: Any of `pronoun`, `clitic`, `possessive`, `zero` and `description`. By default all
            but the last, which `+description` adds.
        all: Also replace an anaphor whose sentence has already named its entity.
        threshold: The lowest score of a link that is followed. By default 0.5.
        chunk: Also split the text, at sentence ends, into chunks of at most this many words.
    """
    rewriter = Rewriter(language, chosen_kinds(kinds), all, threshold, chunk)
    doc = rewriter.checked(text)
    resolver = model if isinstance(model, Resolver) else load(model)
    return rewriter.rewrite(doc, resolver, use_chains=bool(doc.chains or doc.model))


def chosen_kinds(kinds: str | Iterable[str] | None) -> frozenset[str]:
    if kinds is None:
        return frozenset(KINDS[:-1])
    names = (kinds if isinstance(kinds, str) else ",".join(kinds)).replace(",", " ").split()
    chosen = frozenset(name.removeprefix("+") for name in names)
    if unknown := sorted(chosen.difference(KINDS) if chosen else [""]):
        raise RetomaError(f"unknown kind {unknown[0]!r}; choose from {', '.join(KINDS)}")
    return chosen | chosen_kinds(None) if names[0].startswith("+") else chosen


@dataclass(frozen=True)
class Rewriter:
    """Checked options."""

    language: str | None
    kinds: frozenset[str]
    every: bool
    threshold: float | None
    chunk: int | None

    def __post_init__(self) -> None:
        check_options(self.language, self.threshold)
        if self.language not in (None, "pt"):
            raise RetomaError(f"only Portuguese can be rewritten, not {self.language!r}")
        if self.chunk is not None and self.chunk < 1:
            raise RetomaError(f"a chunk holds at least one word; got {self.chunk}")

    def checked(self, text: str | Document) -> Document:
        doc = as_document(text, self.language)
        if doc.language != "pt":
            raise RetomaError(
                f"only Portuguese can be rewritten, and document {doc.id!r} is in {doc.language!r}"
            )
        return doc

    def rewrite(self, doc: Document, resolver: Resolver, *, use_chains: bool) -> Rewrite:
        from retoma._rewrite.analysis import Analysis
        from retoma._rewrite.chunks import split
        from retoma._rewrite.edits import apply, as_edits
        from retoma._rewrite.language import is_foreign
        from retoma._rewrite.markdown import prose
        from retoma._rewrite.plan import Plan

        plain = replace(doc, text=prose(doc.text))
        if plain.text != doc.text and not doc._origin:
            plain = replace(plain, sentences=())
        if not use_chains:
            plain = resolver.resolve(plain, threshold=self.threshold)
        if doc._origin or not _is_parsed(plain):  # The rules are written for our own trees.
            plain = replace(plain, sentences=model_of(resolver).parse(plain).sentences)
        analysis = Analysis(doc.text, plain)
        plan = Plan(analysis, THRESHOLD if self.threshold is None else self.threshold)
        changes = list(plan.changes(self.kinds, every=self.every))
        if not self.language and is_foreign(plain.text):
            warn(f"document {doc.id!r} is left as it is: it does not look like Portuguese")
            changes = []
        edits = as_edits(analysis, changes)
        return Rewrite(
            id=doc.id,
            text=doc.text,
            rewritten=apply(doc.text, edits),
            edits=edits,
            chunks=tuple(split(analysis, plan.chains(), edits, self.chunk)) if self.chunk else (),
        )


def _is_parsed(doc: Document) -> bool:
    return bool(doc.sentences) and all(s.words and s.words[0].deprel for s in doc.sentences)
