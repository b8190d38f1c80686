"""The knowledge-poor algorithm of Mitkov (1998): agreement, then ten antecedent indicators."""

from collections import Counter

from retoma._classic.baselines.algorithm import Proposal, Search
from retoma._classic.grammar import Grammar, holds
from retoma._languages.words import words

_INDICATORS = {
    "definiteness": "-1 for an indefinite phrase",
    "givenness": "+1 for the first phrase of its sentence",
    "indicating_verb": "+1 for the first phrase after a verb such as apresentar or analisar",
    "reiteration": "+1 if its head recurs once in the paragraph, +2 if more often",
    "heading": "+1 if its head is in the heading above",
    "prepositional": "-1 after a preposition",
    "collocation": "+2 if its head stands to the same verb as the pronoun does",
    "immediate_reference": "+2 for an object, if the pronoun is the object of the next verb",
    "distance": "+2 in an earlier clause of the sentence, +1 in the sentence before",
    "term": "+1 for the ten most repeated heads of the text",
}
_TIE_BREAKS = ("immediate_reference", "collocation", "indicating_verb")
_SENTENCES = 2
_TERMS = 10
_NO_HEADING = -1
_INDICATING = words(
    """discutir apresentar ilustrar identificar resumir examinar descrever definir mostrar verificar
    desenvolver rever relatar esboçar considerar investigar explorar avaliar analisar sintetizar
    estudar pesquisar tratar cobrir
    discuss present illustrate identify summarise summarize examine describe define show check
    develop review report outline consider investigate explore assess analyse analyze synthesise
    study survey deal cover
    presentar describir desarrollar revisar informar esbozar evaluar analizar estudiar cubrir"""
)


class Mitkov(Search):
    description = "\n".join(
        [
            "Mitkov (1998): of the agreeing noun phrases within two sentences, the highest sum.",
            f"Ties go by {', '.join(_TIE_BREAKS)}, and then to the nearest.\n",
            *(f"{name:<21}{meaning}" for name, meaning in _INDICATORS.items()),
        ]
    )

    def __init__(self, grammar: Grammar) -> None:
        super().__init__(grammar)
        self._heads = {i: grammar.head(i) for i in grammar.nouns}
        self._heading = self._headings()
        self._repeats = Counter((grammar.paragraph(i), head) for i, head in self._heads.items())
        commonest = Counter(self._heads.values()).most_common(_TERMS)
        self._terms = {head for head, count in commonest if count > 1}
        self._collocations = {(head, self._pattern(i)) for i, head in self._heads.items()}

    def _headings(self) -> list[int]:
        """Return for each sentence the last one before it that ends a line with no punctuation."""
        forest, headings = self.forest, [_NO_HEADING]
        for sentence, following in enumerate(forest.sentence_starts[1:]):
            last, first = forest.words[following - 1], forest.words[following]
            ends_line = "\n" in self.grammar.text[last.end : first.start]
            headings.append(sentence if ends_line and last.upos != "PUNCT" else headings[-1])
        return headings

    def _pattern(self, i: int) -> tuple[str | None, str] | None:
        function = self.grammar.function(i)
        verb = self.forest.words[self.grammar.governor(i)]
        return (verb.lemma, function) if function in ("subject", "direct") else None

    def _nouns(self, sentence: int) -> list[int]:
        return [i for i in self.phrases[sentence] if i in self._heads]

    def propose(self, pronoun: int) -> list[Proposal]:
        now, proposals = self.grammar.sentence(pronoun), []
        for sentence in range(now, now - _SENTENCES - 1, -1):
            for i in reversed(self._nouns(sentence)):
                if i < pronoun and not holds(self.candidates[i], self.candidates[pronoun]):
                    values, fault = self._indicators(i, pronoun), self.disagreement(i, pronoun)
                    rule = fault or f"indicators sum to {sum(values.values())}"
                    proposals.append(Proposal(i, values, rule, not fault))
        return sorted(
            proposals, key=lambda p: (-sum(p.values.values()), *(-p.values[t] for t in _TIE_BREAKS))
        )

    def _indicators(self, i: int, pronoun: int) -> dict[str, int]:
        grammar, forest, head = self.grammar, self.forest, self._heads[i]
        sentence, now = grammar.sentence(i), grammar.sentence(pronoun)
        verb, own_verb = grammar.governor(i), grammar.governor(pronoun)
        nouns, pattern = self._nouns(sentence), self._pattern(pronoun)
        following = next((n for n in nouns if self.candidates[n].head > verb), None)
        objects = grammar.function(i) == grammar.function(pronoun) == "direct"
        joined = forest.words[own_verb].deprel in ("conj", "advcl")
        is_next_verb = joined and forest.heads[own_verb] == verb
        earlier_clause = sentence == now and forest.clause(verb) != forest.clause(own_verb)
        return {
            "definiteness": 0 if grammar.is_definite(i) else -1,
            "givenness": i == nouns[0],
            "indicating_verb": i == following and forest.words[verb].lemma in _INDICATING,
            "reiteration": min(self._repeats[grammar.paragraph(i), head] - 1, 2),
            "heading": any(self._heads[n] == head for n in self._nouns(self._heading[now])),
            "prepositional": -1 if grammar.preposition(i) else 0,
            "collocation": 2 if pattern and (head, pattern) in self._collocations else 0,
            "immediate_reference": 2 if objects and is_next_verb else 0,
            "distance": 2 if earlier_clause else int(now - sentence == 1),
            "term": head in self._terms,
        }
