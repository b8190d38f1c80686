"""What the classic systems ask of a parse, in the terms of their papers."""

from functools import cached_property

from retoma._analysis.analysis import Analysis
from retoma._analysis.candidates import Candidate, function_of
from retoma._analysis.forest import SUBJECTS
from retoma._document import Word
from retoma._languages.pronouns import Role

ARGUMENTS = ("subject", "direct", "indirect")
_PERSONAL = (Role.PERSONAL, Role.ACCUSATIVE, Role.DATIVE)
_FUNCTIONS = {
    **dict.fromkeys(SUBJECTS, "subject"),
    **dict.fromkeys(("obl", "obl:agent"), "adjunct"),
    **dict.fromkeys(("nmod", "det", "compound"), "modifier"),
    "obj": "direct",
    "iobj": "indirect",
    "appos": "apposition",
}


class Grammar:
    """A document's noun phrases and third-person pronouns, by their index among its candidates."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self.forest, self.candidates = analysis.forest, analysis.candidates
        self.text, self.language = analysis.text, analysis.language
        self.nouns = [
            i
            for i, c in enumerate(self.candidates)
            if c.role is Role.JOINED or (c.is_nominal and self.word(i).upos in ("NOUN", "PROPN"))
        ]
        third = [(i, c.role) for i, c in enumerate(self.candidates) if c.person == "3"]
        self.pronouns = [i for i, role in third if role in _PERSONAL]
        self.possessives = [i for i, role in third if role is Role.POSSESSIVE]

    def word(self, i: int) -> Word:
        return self.forest.words[self.candidates[i].head]

    def sentence(self, i: int) -> int:
        return self.forest.sentence[self.candidates[i].head]

    def paragraph(self, i: int) -> int:
        return self._analysis.paragraph(self.candidates[i].head)

    def governor(self, i: int) -> int:
        """Return the word that a phrase depends on."""
        return function_of(self.forest, self.candidates[i]).governor

    def preposition(self, i: int) -> str | None:
        return self.forest.preposition(self.candidates[i].head)

    def spelling(self, i: int) -> str:
        return self.text[slice(*self.candidates[i].span)]

    def head(self, i: int) -> str:
        """The head as PALAVRAS sees it: a whole name is one word. A coordination has several."""
        forest, c = self.forest, self.candidates[i]
        heads = [c.head, *(forest.conjuncts(c.head) if c.role is Role.JOINED else ())]
        words = (forest.name(h) if forest.words[h].upos == "PROPN" else [h] for h in heads)
        return " + ".join(" ".join(forest.words[w].form for w in one) for one in words).casefold()

    @cached_property
    def _coordinated(self) -> set[int]:
        heads = [c.head for c in self.candidates if c.role is Role.JOINED]
        return {*heads, *(member for head in heads for member in self.forest.conjuncts(head))}

    def function(self, i: int) -> str:
        """A coordination has the function, and its members are only `conjunct`."""
        c = self.candidates[i]
        if c.role is not Role.JOINED and c.head in self._coordinated:
            return "conjunct"
        function = _FUNCTIONS.get(self.word(i).deprel or "", "other")
        if c.role is Role.POSSESSIVE:
            return "modifier"
        if c.role is Role.ACCUSATIVE:
            return "direct"
        if c.role is Role.DATIVE or (function == "direct" and self.preposition(i)):
            return "indirect"
        if function == "adjunct" and self.preposition(i) in ("a", "para", "to"):
            return "indirect"
        return function

    def is_embedded(self, i: int) -> bool:
        """Tell whether a phrase lies within another noun phrase."""
        word, forest = self.candidates[i].head, self.forest
        return self.function(i) in ("conjunct", "modifier", "apposition") or any(
            forest.words[above].deprel in ("acl", "acl:relcl", "nmod", "appos")
            for above in forest.ancestors(word)
        )

    def determiners(self, i: int) -> set[str]:
        """Some of `definite`, `indefinite`, `demonstrative`, `possessive` and `quantifier`."""
        found = self._analysis.determiners(self.candidates[i].head)
        return {"quantifier" if kind == "numeral" else kind for kind in found}

    def is_definite(self, i: int) -> bool:
        marks = self.determiners(i) & {"definite", "demonstrative", "possessive"}
        return bool(marks) or self.word(i).upos == "PROPN"

    def gender(self, i: int) -> str | None:
        """English nouns have none, but only people are `he` or `she`."""
        c = self.candidates[i]
        if not self.language.has_gender and c.is_nominal:
            return None if self.word(i).semantic_class == "person" else "Neut"
        return c.gender

    def agree(self, i: int, j: int) -> bool:
        """What is unmarked agrees with anything."""
        numbers = {self.candidates[i].number, self.candidates[j].number}
        return len({self.gender(i), self.gender(j)} - {None}) < 2 and len(numbers - {None}) < 2

    def subject(self, predicate: int) -> int | None:
        """Return the word that is a predicate's subject, or that it shares with the one above."""
        forest = self.forest
        while not (own := forest.dependents(predicate, *SUBJECTS)):
            if forest.words[predicate].deprel not in ("xcomp", "conj"):
                return None
            if forest.heads[predicate] == predicate:
                return None
            predicate = forest.heads[predicate]
        return own[0]


def holds(outer: Candidate, inner: Candidate) -> bool:
    return outer.first <= inner.head <= outer.last
