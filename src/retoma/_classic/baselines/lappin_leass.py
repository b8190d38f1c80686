"""The Resolution of Anaphora Procedure of Lappin and Leass (1994): filters, then salience."""

from retoma._classic.baselines.algorithm import Proposal, Search
from retoma._classic.grammar import ARGUMENTS, Grammar, holds
from retoma._languages.pronouns import Role

WEIGHTS = {
    "recency": 100,
    "subject": 80,
    "existential": 70,
    "accusative": 50,
    "indirect": 40,
    "head_noun": 80,
    "non_adverbial": 50,
    "parallelism": 35,
    "cataphora": -175,
}
_SENTENCES = 4
_REMEMBERED = 30  # Members of a class. The weights of older ones have all but vanished.
_EXISTENTIAL = ("haver", "existir", "haber")


class LappinLeass(Search):
    description = "\n".join(
        [
            "Lappin and Leass (1994): the most salient phrase that passes the filters.",
            "A phrase shares its weights with its pronouns. They halve with each sentence.\n",
            *(f"{name:<16}{weight:>+5}" for name, weight in WEIGHTS.items()),
        ]
    )

    def __init__(self, grammar: Grammar) -> None:
        super().__init__(grammar)
        self._classes: dict[int, list[int]] = {}
        """For each linked phrase, its equivalence class."""

    def record(self, pronoun: int, antecedent: int | None) -> None:
        if antecedent is not None:
            members = self._classes.setdefault(antecedent, [antecedent])
            members.append(pronoun)
            self._classes[pronoun] = members

    def propose(self, pronoun: int) -> list[Proposal]:
        now, at = self.grammar.sentence(pronoun), self.candidates[pronoun].head
        near = [i for back in range(_SENTENCES + 1) for i in self.phrases[now - back]]
        proposals = []
        for i in sorted(near, key=lambda i: abs(self.candidates[i].head - at)):
            if i < pronoun or self.candidates[i].is_nominal:
                members = self._classes.get(i, [i])[-_REMEMBERED:]
                values = self._salience(i, members, pronoun)
                faults = (self._filter(member, pronoun) for member in members)
                fault = next(filter(None, faults), None)
                rule = fault or f"salience {sum(values.values()):g}"
                proposals.append(Proposal(i, values, rule, not fault))
        return sorted(proposals, key=lambda proposal: -sum(proposal.values.values()))

    def _salience(self, phrase: int, members: list[int], pronoun: int) -> dict[str, float]:
        """In each sentence, a factor counts once for the whole class."""
        grammar, values = self.grammar, dict.fromkeys(WEIGHTS, 0.0)
        factors = {(grammar.sentence(i), name) for i in members for name in self._factors(i)}
        for sentence, name in sorted(factors):
            values[name] += WEIGHTS[name] * 0.5 ** (grammar.sentence(pronoun) - sentence)
        function = grammar.function(pronoun)
        if function in ARGUMENTS and function == grammar.function(phrase):
            values["parallelism"] = WEIGHTS["parallelism"]
        if phrase > pronoun:
            values["cataphora"] = WEIGHTS["cataphora"]
        return values

    def _factors(self, i: int) -> list[str]:
        grammar, forest, head = self.grammar, self.forest, self.candidates[i].head
        function, verb = grammar.function(i), grammar.governor(i)
        existential = function in ("subject", "direct") and (
            forest.words[verb].lemma in _EXISTENTIAL
            or any(forest.words[c].form.lower() == "there" for c in forest.dependents(verb, "expl"))
        )
        adverbial = any(
            forest.words[word].deprel == "obl"
            and (word < forest.heads[word] or forest.is_set_off(word))
            and forest.preposition(word)
            for word in (head, *forest.ancestors(head))
        )
        applies = {
            "recency": True,
            "subject": function == "subject" and not existential,
            "existential": existential,
            "accusative": function == "direct" and not existential,
            "indirect": function == "indirect",
            "head_noun": not grammar.is_embedded(i),
            "non_adverbial": not adverbial,
        }
        return [name for name in applies if applies[name]]

    def _filter(self, phrase: int, pronoun: int) -> str | None:
        """Say why a phrase cannot corefer with the pronoun, if it cannot."""
        grammar = self.grammar
        if fault := self.disagreement(phrase, pronoun):
            return fault
        if grammar.sentence(phrase) != grammar.sentence(pronoun):
            return None
        noun = self.candidates[phrase]
        function, governor = grammar.function(pronoun), grammar.governor(pronoun)
        contained = noun.is_nominal and governor in self.forest.ancestors(noun.head)
        fellow = grammar.governor(phrase) == governor and grammar.function(phrase) in ARGUMENTS
        fellow = fellow or grammar.subject(governor) == noun.head
        if function in ARGUMENTS and fellow:
            return "both are arguments of one verb"
        if function == "adjunct" and fellow:
            return "the pronoun is an adjunct of the phrase's verb"
        if function in ARGUMENTS and contained and (function == "subject" or phrase > pronoun):
            return "the phrase lies within the clause that the pronoun is an argument of"
        if function == "modifier" and (governor == noun.head or (contained and phrase > pronoun)):
            return "the phrase is, or lies within, the noun phrase that the pronoun modifies"
        if noun.role is Role.JOINED and holds(noun, self.candidates[pronoun]):
            return "the phrase holds the pronoun"
        return None
