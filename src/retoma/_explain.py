"""`retoma.rules` and `retoma.explain`: read a classic model, and its reasons for each link."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from retoma._classic.explanation import Explanation
from retoma._document import Mention
from retoma._errors import RetomaError
from retoma._resolver import (
    ModelLike,
    Resolver,
    TextLike,
    as_document,
    check_options,
    loaded,
    model_of,
    name_of,
)

if TYPE_CHECKING:
    from retoma._classic.system import System

CLASSIC_MODELS = (
    "souza, cuevas, head-match, hobbs, lappin-leass, mitkov, or a trained classic model"
)


def rules(model: ModelLike, *, flat: bool = False) -> str:
    """Return a classic model as text: its rules, its tree, or the steps of its algorithm.

    Args:
        flat: Give a tree as rules, one for each leaf.
    """
    return "\n".join(system_of(loaded(model)).lines(flat=flat))


def explain(
    text: TextLike,
    *,
    model: ModelLike,
    mention: str | None = None,
    rejected: bool = False,
    threshold: float | None = None,
    language: str | None = None,
) -> list[Explanation]:
    """Return the feature values and the rule behind each link of a classic model, by anaphor.

    Args:
        mention: Only the anaphors that hold these words, in any case.
        rejected: Also the pairs that were weighed and not linked.
        threshold: In place of the model's own.
        language: `pt`, `en` or `es`. By default that of the document, or else `pt`.
    """
    found = explanations(
        text, model, mention=mention, rejected=rejected, threshold=threshold, language=language
    )
    return list(found)


def explanations(
    text: TextLike,
    model: ModelLike,
    *,
    mention: str | None,
    rejected: bool,
    threshold: float | None,
    language: str | None,
) -> Iterator[Explanation]:
    """`explain`, a result at a time: a book has millions of rejected pairs."""
    from retoma._classic.grammar import Grammar

    check_options(language, threshold)
    if not isinstance(mention, str | None):
        raise TypeError(f"mention must be a str, not {type(mention).__name__}")
    doc, resolver = as_document(text, language), loaded(model)
    system, grammar = system_of(resolver), Grammar(model_of(resolver).analyse(doc))

    def as_mention(i: int) -> Mention:
        candidate = grammar.candidates[i]
        (start, end), head = candidate.span, candidate.head_span
        return Mention(
            start=start, end=end, text=grammar.spelling(i), head=head, kind=candidate.kind
        )

    wanted = {
        i
        for i in system.anaphors(grammar)
        if mention is None or _spaced(mention) in _spaced(grammar.spelling(i))
    }
    for decision in system.decide(grammar, threshold, wanted if rejected else ()):
        if decision.anaphor in wanted:
            yield Explanation(
                anaphor=as_mention(decision.anaphor),
                antecedent=as_mention(decision.antecedent),
                linked=decision.linked,
                score=decision.score,
                features=decision.values,
                rule=decision.rule,
            )


def system_of(resolver: Resolver) -> "System":
    from retoma._classic.system import System

    linker = model_of(resolver).linker
    if not isinstance(linker, System):
        name = name_of(resolver)
        raise RetomaError(f"{name} is a neural model, and has no rules; name {CLASSIC_MODELS}")
    return linker


def _spaced(text: str) -> str:
    return f" {' '.join(text.casefold().split())} "
