"""What a chain is called, and what kind of thing it is."""

from collections import Counter
from collections.abc import Sequence

from retoma._analysis.analysis import Analysis
from retoma._analysis.candidates import Candidate
from retoma._languages.pronouns import Role
from retoma._syntax.tokens import spell, tokens_of


def type_of(analysis: Analysis, mentions: Sequence[Candidate]) -> str | None:
    classes = Counter(analysis.forest.words[m.head].semantic_class for m in mentions)
    del classes[None]
    if classes:
        commonest = classes.most_common(1)[0][0]
        joined = any(mention.role is Role.JOINED for mention in mentions)
        return "group" if joined and commonest == "person" else commonest
    return "person" if any(m.person != "3" and m.number != "Plur" for m in mentions) else None


def label_of(analysis: Analysis, mentions: Sequence[Candidate]) -> str:
    """Cite the first name, or else the first noun phrase, without its clauses or contraction."""
    text, forest = analysis.text, analysis.forest
    best = min(
        mentions,
        key=lambda m: (
            not (m.is_nominal and forest.name(m.head)),
            not m.is_nominal,
            m.role is Role.ZERO,
        ),
    )
    first, last = best.first, best.last
    if best.is_nominal:
        first, last = forest.phrase(best.head, joined=best.role is Role.JOINED, clauses=False)
    opening = forest.words[first]
    if first == last:
        label = opening.form
    else:
        label = "".join(spell(text, tokens_of(text, forest.words[first : last + 1])[0])).strip()
    starts_sentence = first == 0 or forest.sentence[first - 1] != forest.sentence[first]
    common = opening.upos == "DET" or (starts_sentence and opening.upos != "PROPN")
    if common and opening.form.istitle() and opening.form != "I":
        label = label[0].lower() + label[1:]
    return label
