"""What the LangChain and LlamaIndex adapters share: rewrite a document whole, then cut it.

Those libraries measure a chunk in characters or tokens, and let chunks overlap. So the rewrite is
asked for single sentences, and they are packed here. Only then is it known which names a chunk has
already had in full.
"""

import json
import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, NamedTuple

import py3langid

from retoma._document import Chain, Document
from retoma._errors import RetomaError
from retoma._formats.entities import EntitiesLike, known_entities
from retoma._formats.stretches import free_name
from retoma._languages.facts import language_code
from retoma._resolver import Resolver
from retoma._rewrite.api import THRESHOLD, Rewriter, chosen_kinds
from retoma._rewrite.chunks import divide
from retoma._rewrite.draft import Draft
from retoma._rewrite.edits import apply, as_edits
from retoma._rewrite.language import is_foreign
from retoma._rewrite.markdown import prose
from retoma._rewrite.plan import Change, Plan
from retoma._rewrite.result import Chunk, Rewrite

# These two follow the results of benchmarks/retrieval.py, in docs/pipelines.md.
DEFAULT_KINDS = "pronoun,clitic,possessive,zero"
DEFAULT_APPEND_ENTITIES = False

ENTITY_SEPARATOR = "; "
# In log likelihood. A short Portuguese text may trail another language by 10, and two sentences
# of Italian or French lead by 70.
_FOREIGN_MARGIN = 25
_FOREIGN_SENTENCE = re.compile(r"\S.*?(?:[.!?…][\"'”’»)]*(?=\s)|[。！？]|$)", re.MULTILINE)

Flat = str | int | float | bool


class Piece(NamedTuple):
    """A chunk, as a pipeline takes it."""

    content: str
    start: int
    end: int
    metadata: dict[str, Flat]
    """Ours alone."""

    def metadata_beside(self, source: Mapping[str, Any]) -> dict[str, Flat]:
        """Return our metadata, under names that the source's does not use."""
        return {free_name(name, source): value for name, value in self.metadata.items()}


@dataclass(frozen=True, slots=True, kw_only=True)
class _EditedSentence(Chunk):
    draft: Draft
    changes: Sequence[tuple[Change, Change]]
    """Each as it is made where the sentence stands alone, and with a short name."""

    def rewritten_after(self, earlier: str) -> str:
        """Shorten the names that the chunk's earlier text has in full."""
        made = [
            short if full.choice.phrase.bare in earlier else full for full, short in self.changes
        ]
        edits = [
            replace(edit, start=edit.start - self.start, end=edit.end - self.start)
            for edit in as_edits(self.draft, made)
        ]
        return apply(self.text, edits)


class _SentenceRewriter(Rewriter):
    """Each sentence that it edits is an `_EditedSentence`."""

    def _carry_out(self, plan: Plan) -> Rewrite:
        result = super()._carry_out(plan)
        threshold = THRESHOLD if self.threshold is None else self.threshold
        planned = plan.changes(self.kinds, threshold, every=self.every, quotes=self.quotes)
        _, changes = divide(plan, planned, 1)
        starts = [change.anaphor.head_span[0] for change in changes]

        def edited(sentence: Chunk) -> _EditedSentence:
            own = changes[bisect_left(starts, sentence.start) : bisect_left(starts, sentence.end)]
            return _EditedSentence(
                **{field.name: getattr(sentence, field.name) for field in fields(Chunk)},
                draft=plan.draft,
                changes=[(change, plan.shortened(change)) for change in own],
            )

        return replace(result, chunks=tuple(edited(s) if s.edits else s for s in result.chunks))


def sentence_rewriter(
    *,
    language: str | None = None,
    kinds: str | Iterable[str] | None = DEFAULT_KINDS,
    all: bool = False,
    threshold: float | None = None,
    quotes: bool = True,
    entities: EntitiesLike = None,
) -> Rewriter:
    """Check the options of `rewrite`, and read the entities, once for all documents."""
    return _SentenceRewriter(
        language=language,
        kinds=chosen_kinds(kinds),
        every=all,
        threshold=threshold,
        chunk=1,
        quotes=quotes,
        entities=known_entities(entities),
    )


@dataclass(frozen=True, kw_only=True)
class Splitter:
    resolver: Resolver
    size: int
    overlap: int = 0
    length: Callable[[str], int] = len
    append_entities: bool = DEFAULT_APPEND_ENTITIES
    rewriter: Rewriter
    """From `sentence_rewriter`."""

    def __post_init__(self) -> None:
        if not 0 <= self.overlap < self.size:
            raise RetomaError(
                f"chunk_overlap must be from 0 to less than chunk_size; got {self.overlap} "
                f"and {self.size}"
            )

    def split(self, doc: Document) -> Iterator[Piece]:
        for number, run in enumerate(self._runs(doc.text, self._sentences(doc))):
            start, end = run[0].start, run[-1].end
            metadata: dict[str, Flat] = {
                "chunk": number,
                "start_index": start,
                "end_index": end,
                "original_text": doc.text[start:end],
                "entities": ENTITY_SEPARATOR.join(_entity_names(run)),
            }
            yield Piece(self._content(doc.text, run), start, end, metadata | doc.locate(start, end))

    def _sentences(self, doc: Document) -> Sequence[Chunk]:
        if not doc.text.strip():
            return ()
        if not self.rewriter.language and _is_in_another_language(doc):
            return list(_unchanged_sentences(doc.text))
        doc, is_resolved = self.rewriter.checked(doc), bool(doc.chains or doc.model)
        return self.rewriter.rewrite(doc, self.resolver, use_chains=is_resolved).chunks

    def _runs(self, text: str, sentences: Iterable[Chunk]) -> Iterator[list[Chunk]]:
        """Fill each run of sentences. The next begins with as much of its end as may overlap."""

        def fits(run: Sequence[Chunk]) -> bool:
            return self.length(self._content(text, run)) <= self.size

        def may_repeat(run: Sequence[Chunk]) -> bool:
            return self.overlap > 0 and self.length(_rewritten(text, run)) <= self.overlap

        run: list[Chunk] = []
        for sentence in sentences:
            if run and not fits([*run, sentence]):
                yield run
                while run and not (may_repeat(run) and fits([*run, sentence])):
                    run = run[1:]
            run = [*run, sentence]
        if run:
            yield run

    def _content(self, text: str, run: Sequence[Chunk]) -> str:
        rewritten = _rewritten(text, run)
        if not self.append_entities:
            return rewritten
        said = rewritten.casefold()
        unsaid = [name for name in _entity_names(run) if name.casefold() not in said]
        return f"{rewritten}\n\n{ENTITY_SEPARATOR.join(unsaid)}" if unsaid else rewritten


def flattened(metadata: Mapping[str, Any]) -> dict[str, Flat]:
    """Vector stores take strings and numbers. A list or object becomes JSON, and None goes."""
    return {name: _flat(value) for name, value in metadata.items() if value is not None}


def own_metadata(doc: Document) -> dict[str, Any]:
    """Return what a loader would say of a document that `retoma.read` gave."""
    own = {name: value for name, value in doc.extra.items() if name != "messages"}
    return own | {free_name("source", own): doc.id}


def _flat(value: object) -> Flat:
    if isinstance(value, Flat):
        return value
    if isinstance(value, dict | list | tuple):
        return json.dumps(value, ensure_ascii=False, default=str)
    return str(value)


def _is_in_another_language(doc: Document) -> bool:
    if doc.language:
        return language_code(doc.language) != "pt"
    text = prose(doc.text)
    likelihoods: dict[str, float] = dict(py3langid.rank(text))
    portuguese = max(likelihoods["pt"], likelihoods["gl"])  # It often takes ours for Galician.
    # Our own test knows only four other languages, but tells them from a few words.
    return max(likelihoods.values()) - portuguese > _FOREIGN_MARGIN or is_foreign(text)


def _unchanged_sentences(text: str) -> Iterator[Chunk]:
    """Cut at stops and at the ends of lines, with no model."""
    for match in _FOREIGN_SENTENCE.finditer(text):
        start, sentence = match.start(), match[0].rstrip()
        end = start + len(sentence)
        yield Chunk(start=start, end=end, text=sentence, rewritten=sentence, edits=(), entities=())


def _rewritten(text: str, run: Sequence[Chunk]) -> str:
    rewritten, done = "", run[0].start
    for sentence in run:
        rewritten += text[done : sentence.start]
        if isinstance(sentence, _EditedSentence):
            rewritten += sentence.rewritten_after(rewritten)
        else:
            rewritten += sentence.rewritten
        done = sentence.end
    return rewritten


def _entity_names(run: Sequence[Chunk]) -> list[str]:
    names = (_name(chain) for sentence in run for chain in sentence.entities)
    return list(dict.fromkeys(name for name in names if name))


def _name(chain: Chain) -> str | None:
    """A chain of pronouns alone has no name worth keeping."""
    has_noun = any(mention.kind in ("name", "noun", None) for mention in chain.mentions)
    name = chain.name or (chain.label if has_noun else None)
    return name and " ".join(name.replace(";", ",").split())
