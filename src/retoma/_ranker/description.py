"""The facts about one candidate from which its features are read."""

from collections import Counter, defaultdict, deque
from collections.abc import Sequence

from retoma._analysis.analysis import Analysis
from retoma._analysis.candidates import function_of
from retoma._languages.pronouns import Role
from retoma._ranker.acronyms import find_acronyms
from retoma._syntax.tokens import fold

_CONTEXT = 6  # Words after the head.
_LATELY = 20  # Candidates.
_CONTENT = ("NOUN", "PROPN", "ADJ", "NUM")
_DETERMINERS_BY_PRIORITY = (
    "demonstrative", "possessive", "definite", "indefinite", "quantifier", "numeral",
)  # fmt: skip


class Description:
    def __init__(self, analysis: Analysis, index: int) -> None:
        self.index, candidate = index, analysis.candidates[index]
        forest, head = analysis.forest, candidate.head
        dropped = candidate.role is Role.ZERO
        self.analysis, self.forest, self.candidate = analysis, forest, candidate
        self.head, self.word = head, forest.words[head]
        self.governor, self.relation = function_of(forest, candidate)
        self.clause = self.governor if dropped else forest.clause(self.governor)
        self.clause_above = forest.clause(forest.heads[self.clause])
        self.dependents = [] if dropped else [forest.words[i] for i in forest.children[head]]
        self.relations = {word.deprel for word in self.dependents}
        self.dependent_lemmas = {word.lemma for word in self.dependents}
        determiners = analysis.determiners(head)
        self.determiner = next((d for d in _DETERMINERS_BY_PRIORITY if d in determiners), None)
        self.name = analysis.name(candidate)
        phrase = forest.words[candidate.first : candidate.last + 1] if candidate.is_nominal else []
        self.content = [word for word in phrase if word.upos in _CONTENT]
        self.modifiers = [word for word in self.content if word is not self.word]
        self.turn = analysis.voices.turn(head)
        # `describe` fills these in.
        self.abbreviation, self.repeats, self.repeats_before = "", 0, 0
        self.first_persons_lately = self.second_persons_lately = 0

    @property
    def lemma(self) -> str:
        """Pronouns that agree count as one word."""
        candidate = self.candidate
        if candidate.is_nominal:
            return self.word.lemma or self.word.form
        if candidate.role is Role.ZERO:
            return ""
        return f"{candidate.person} {candidate.gender} {candidate.number}"

    @property
    def is_predicate(self) -> bool:
        return "cop" in self.relations

    @property
    def classifies(self) -> bool:
        """Whether it says what kind of thing its subject is: `é uma empresa`."""
        definite = self.determiner in ("definite", "demonstrative", "possessive")
        common = self.candidate.role in (Role.NOUN, Role.JOINED, Role.INDEFINITE)
        return self.is_predicate and common and not definite

    @property
    def context(self) -> list[int]:
        """The words that say most about it beside its head: its modifiers, or else its governor."""
        phrase = range(self.candidate.first, min(self.candidate.last, self.head + _CONTEXT) + 1)
        words = self.forest.words
        return [i for i in phrase if i != self.head and words[i].upos in _CONTENT] or [
            self.governor
        ]

    @property
    def coordination(self) -> int:
        """A number for the coordination that it is, or is a member of. Zero if there is none."""
        first = self.governor if self.relation == "conj" else self.head
        return first + 1 if self.forest.conjuncts(first) else 0

    @property
    def owner(self) -> str:
        """The person and number of its possessive."""
        pronouns = self.analysis.language.pronouns
        found = (
            pronouns.get(word.form.lower()) for word in self.dependents if word.deprel == "det"
        )
        return next(
            (f"{p.person} {p.number}" for p in found if p and p.role is Role.POSSESSIVE), ""
        )

    def dependent_lemmas_of(self, *relations: str) -> list[str]:
        return [word.lemma or word.form for word in self.dependents if word.deprel in relations]

    @property
    def initials(self) -> str:
        """The short name that a long one may go by."""
        capitals = [word.form[0] for word in self.content if word.form[0].isupper()]
        return self.abbreviation or ("".join(capitals) if len(capitals) > 1 else "")

    @property
    def acronym(self) -> str:
        """The word of a name that may be short for a longer one."""
        shouted = next((part for part in self.name if len(part) > 1 and part.isupper()), "")
        return shouted.replace(".", "") or (self.name[0] if len(self.name) == 1 else "")


def describe(analysis: Analysis) -> list[Description]:
    """Describe every candidate, with what only the whole text can tell."""
    descriptions = [Description(analysis, i) for i in range(len(analysis.candidates))]
    abbreviations = find_acronyms(analysis.forest, analysis.candidates)
    keys = [fold(d.name[-1] if d.name else d.lemma) for d in descriptions]
    totals, seen = Counter(keys), Counter[str]()
    for description, key in zip(descriptions, keys, strict=True):
        description.abbreviation = abbreviations.get(description.head, "")
        description.repeats, description.repeats_before = totals[key], seen[key]
        seen[key] += 1
    _count_participants(analysis, descriptions)
    return descriptions


def _count_participants(analysis: Analysis, descriptions: Sequence[Description]) -> None:
    """Count how often the voice of each candidate has just said `eu`, and `você`."""
    voices = analysis.voices
    lately: dict[int, deque[str]] = defaultdict(lambda: deque(maxlen=_LATELY))
    for d in descriptions:
        persons = lately[voices.voice(d.head)]
        d.first_persons_lately, d.second_persons_lately = persons.count("1"), persons.count("2")
        denoted = voices.denotes.get(d.index)
        persons.append(
            {voices.voice(d.head): "1", voices.hearer(d.head): "2"}.get(denoted or -1, "3")
        )
