"""The knowledge-poor algorithm of Mitkov (1998): agreement, then ten antecedent indicators."""

from collections import Counter
from itertools import groupby

from retoma._classic.baselines.algorithm import Proposal, Search
from retoma._classic.grammar import Grammar, holds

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
_INDICATING = frozenset(
    "discutir apresentar ilustrar identificar resumir examinar descrever definir mostrar verificar"  # noqa: SIM905
    " desenvolver rever relatar esboçar considerar investigar explorar avaliar analisar sintetizar"
    " estudar pesquisar tratar cobrir"
    " discuss present illustrate identify summarise summarize examine describe define show check"
    " develop review report outline consider investigate explore assess analyse analyze synthesise"
    " study survey deal cover"
    " presentar describir desarrollar revisar informar esbozar evaluar analizar estudiar"
    " cubrir".split()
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
        self._paragraph, self._heading = self._layout()
        self._repeats = Counter(
            (self._paragraph[grammar.sentence(i)], head) for i, head in self._heads.items()
        )
        commonest = Counter(self._heads.values()).most_common(_TERMS)
        self._terms = {head for head, count in commonest if count > 1}
        self._collocations = {(head, self._pattern(i)) for i, head in self._heads.items()}

    def _layout(self) -> tuple[dict[int, int], dict[int, int]]:
        """Return by sentence its paragraph, and its heading: a line with no final punctuation."""
        text, words = self.grammar.text, self.forest.words
        paragraphs, headings, paragraph, heading = {}, {}, 0, -1
        for sentence, group in groupby(range(len(words)), self.forest.sentence.__getitem__):
            *_, last = group
            paragraphs[sentence], headings[sentence] = paragraph, heading
            if last + 1 < len(words) and "\n" in text[words[last].end : words[last + 1].start]:
                paragraph += 1
                heading = heading if words[last].upos == "PUNCT" else sentence
        return paragraphs, headings

    def _pattern(self, i: int) -> tuple[str | None, str] | None:
        function = self.grammar.function(i)
        verb = self.forest.words[self.forest.heads[self.candidates[i].head]]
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
        noun, sentence, now = self.candidates[i], grammar.sentence(i), grammar.sentence(pronoun)
        verb, own_verb = forest.heads[noun.head], forest.heads[self.candidates[pronoun].head]
        nouns, pattern = self._nouns(sentence), self._pattern(pronoun)
        following = next((n for n in nouns if self.candidates[n].head > verb), None)
        objects = grammar.function(i) == grammar.function(pronoun) == "direct"
        joined = forest.words[own_verb].deprel in ("conj", "advcl")
        earlier_clause = sentence == now and forest.clause(verb) != forest.clause(own_verb)
        return {
            "definiteness": -(not grammar.is_definite(i)),
            "givenness": i == nouns[0],
            "indicating_verb": i == following and forest.words[verb].lemma in _INDICATING,
            "reiteration": min(self._repeats[self._paragraph[sentence], head] - 1, 2),
            "heading": any(self._heads[n] == head for n in self._nouns(self._heading[now])),
            "prepositional": -bool(grammar.forest.preposition(noun.head)),
            "collocation": 2 * bool(pattern and (head, pattern) in self._collocations),
            "immediate_reference": 2 * (objects and joined and forest.heads[own_verb] == verb),
            "distance": 2 if earlier_clause else int(now - sentence == 1),
            "term": head in self._terms,
        }
