"""What a chain is called, and what kind of thing it is."""

from collections import Counter
from collections.abc import Mapping, Sequence

from retoma._analysis.analysis import Analysis
from retoma._analysis.candidates import Candidate, is_emoji
from retoma._analysis.tags import is_form_of_address
from retoma._languages.pronouns import Role
from retoma._support.arrays import Floats
from retoma._syntax.tokens import spell, tokens_of

_PRONOUN_VOTES = 3  # The tagger guesses the gender of a name, so a pronoun knows better.
_SPELLINGS_TRIED = 30  # Mentions with the commonest name, of which the commonest wording is cited.


def type_of(
    analysis: Analysis, members: Sequence[int], types: Mapping[str, Floats] | None = None
) -> str | None:
    """Every member has a say where the linker gave `types`, and otherwise every noun has."""
    mentions = [analysis.candidates[i] for i in members]
    classes = Counter(analysis.forest.words[m.head].semantic_class for m in mentions)
    del classes[None]
    if any(m.is_label for m in mentions):
        return "person"
    if not classes:
        return "person" if any(m.person != "3" and m.number != "Plur" for m in mentions) else None
    if types:
        found = max(types, key=lambda name: types[name][members].sum())
    else:
        found = classes.most_common(1)[0][0] or ""
    joined = any(mention.role is Role.JOINED for mention in mentions)
    return "group" if joined and found == "person" else found


def gender_of(analysis: Analysis, mentions: Sequence[Candidate]) -> str | None:
    votes = Counter[str]()
    for mention in mentions:
        if mention.gender in ("Masc", "Fem") and (
            analysis.language.has_gender or not mention.is_nominal
        ):
            votes[mention.gender] += 1 if mention.role is Role.NAME else _PRONOUN_VOTES
    return votes.most_common(1)[0][0] if votes else None


def label_of(analysis: Analysis, mentions: Sequence[Candidate]) -> str:
    """Cite the name that the text uses most, or else the first noun phrase.

    `V. Ex.ª` and `o senhor` could be anyone, so any other noun phrase is preferred to them.
    """
    telling = [m for m in mentions if m.is_nominal and not is_form_of_address(analysis.forest, m)]
    mentions = telling or mentions
    names = [tuple(analysis.name(mention)) for mention in mentions]
    if counts := Counter(filter(None, names)):
        commonest = counts.most_common(1)[0][0]
        bearers = [m for m, name in zip(mentions, names, strict=True) if name == commonest]
        spellings = Counter(_citation(analysis, m) for m in bearers[:_SPELLINGS_TRIED])
        return spellings.most_common(1)[0][0]
    return _citation(analysis, min(mentions, key=lambda m: (not m.is_nominal, m.role is Role.ZERO)))


def _citation(analysis: Analysis, mention: Candidate) -> str:
    """Spell a mention without its clauses, its contraction or any emoji."""
    text, forest = analysis.text, analysis.forest
    first, last = mention.first, mention.last
    if mention.is_nominal and not mention.is_label:
        first, last = forest.phrase(mention.head, joined=mention.role is Role.JOINED, clauses=False)
    if mention.role is Role.NAME:
        last = forest.with_company_form(last)
    cries = (i for i in range(mention.head + 1, last) if forest.words[i].form in ("!", "?"))
    phrase = forest.words[first : next(cries, last + 1)]
    words = [word for word in phrase if not is_emoji(word.form)] or phrase
    opening = words[0]
    if len(words) == 1:
        label = opening.form
    else:
        label = "".join(spell(text, tokens_of(text, words)[0])).strip()
    starts_sentence = first == forest.sentence_starts[forest.sentence[first]]
    common = opening.upos == "DET" or (starts_sentence and opening.upos != "PROPN")
    if common and opening.form.istitle() and opening.form != "I" and not mention.is_label:
        label = label[0].lower() + label[1:]
    return label
