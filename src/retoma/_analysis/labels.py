"""A speaker's label is one name, however the parser read it, and a timestamp is no mention."""

from collections.abc import Sequence

from retoma._analysis.candidates import Candidate
from retoma._analysis.forest import Forest
from retoma._document import Span
from retoma._languages.pronouns import Role
from retoma._turns.layout import Speech


def with_labels(
    forest: Forest,
    candidates: list[Candidate],
    speeches: Sequence[Speech],
    asides: Sequence[Span],
) -> list[Candidate]:
    """Return the candidates by start, the longer first."""
    labels = [span for speech in speeches for span in (speech.label, speech.alias) if span]
    taken = {word for span in (*labels, *asides) for word in forest.within(span)}
    if not taken:
        return candidates
    kept = [c for c in candidates if c.head not in taken]
    kept += [_label(forest, span) for span in labels if forest.within(span)]
    return sorted({c.span: c for c in kept}.values(), key=lambda c: (c.span[0], -c.span[1]))


def _label(forest: Forest, span: Span) -> Candidate:
    words = forest.within(span)
    has_article = len(words) > 1 and forest.words[words[0]].form.lower() in ("o", "a")
    head = forest.words[words[has_article]]
    return Candidate(
        head=words[has_article],
        first=words[0],
        last=words[-1],
        span=(forest.words[words[0]].start, forest.words[words[-1]].end),
        head_span=(head.start, head.end),
        role=Role.NAME,
        gender=head.feature("Gender"),
        number="Sing",
        is_label=True,
    )
