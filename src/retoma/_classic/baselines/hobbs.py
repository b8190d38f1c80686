"""The naive algorithm of Hobbs (1978), on the constituents that a dependency tree implies."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from retoma._analysis.forest import SUBJECTS
from retoma._classic.baselines.algorithm import Proposal, Search
from retoma._classic.grammar import Grammar
from retoma._languages.pronouns import Role

_SENTENCES = 10
_IN_NOUN_PHRASE = ("det", "nmod", "amod", "appos", "acl", "acl:relcl", "compound", "nummod", "conj")
_STEPS = {
    3: "to the left in the pronoun's own phrase or clause, below another NP or S",
    4: "in an earlier sentence, breadth first",
    6: "the noun phrase that the pronoun is in an adjunct of",
    7: "to the left in a higher phrase or clause, breadth first",
    8: "to the right in a higher clause, below no other NP or S",
}


class _Node(NamedTuple):
    word: int
    is_clause: bool


class Hobbs(Search):
    description = "\n".join(
        [
            "Hobbs (1978): the first phrase met that agrees in gender and number.",
            "Step 3 comes first, then steps 6 to 8 at each node above, and step 4 last.\n",
            *(f"step {step}: {where}" for step, where in _STEPS.items()),
        ]
    )

    def __init__(self, grammar: Grammar) -> None:
        super().__init__(grammar)
        self._nominal = {c.head for c in self.candidates if c.role not in (Role.ZERO, Role.PLACE)}

    def propose(self, pronoun: int) -> list[Proposal]:
        proposals = []
        for step, phrase in self._walk(pronoun):
            apart = self.grammar.sentence(pronoun) - self.grammar.sentence(phrase)
            fault = self.disagreement(phrase, pronoun) or self._shared_subject(phrase, pronoun)
            values = {"step": step, "sentences_back": apart, "depth": self._depth(phrase)}
            proposals.append(
                Proposal(phrase, values, fault or f"step {step}: {_STEPS[step]}", not fault)
            )
            if not fault:
                break
        return proposals

    def _walk(self, pronoun: int) -> Iterator[tuple[int, int]]:
        """Yield the phrases in the order of the search, each after the number of its step."""
        start, sentence = self.candidates[pronoun].head, self.grammar.sentence(pronoun)
        path, line = list(self._above(start)), [start, *self.forest.ancestors(start)]
        above = {i: list(self._above(self.candidates[i].head)) for i in self.phrases[sentence]}
        waiting = [i for i in self._breadth_first(above) if self.candidates[i].head not in line]
        for level, node in enumerate(path):
            below = [i for i in waiting if node in above[i]]
            waiting = [i for i in waiting if node not in above[i]]
            left = [i for i in below if self.candidates[i].head < start]
            if not level:
                yield from ((3, i) for i in left if above[i][0] != node)
                continue
            entry = line[line.index(node.word) - 1]
            if not node.is_clause and self.forest.preposition(entry) not in ("de", "of"):
                own = (i for i in above if self.candidates[i].head == node.word)
                yield from ((6, i) for i in own if self.candidates[i].role is not Role.JOINED)
            yield from ((7, i) for i in left)
            if node.is_clause:
                yield from ((8, i) for i in below if i not in left and above[i][0] == node)
        for earlier in range(sentence - 1, max(sentence - _SENTENCES, 0) - 1, -1):
            yield from ((4, i) for i in self._breadth_first(self.phrases[earlier]))

    def _above(self, word: int) -> Iterator[_Node]:
        """Yield the NP and S nodes over a word. A nominal predicate is an NP within its S."""
        forest = self.forest
        for above in self.forest.ancestors(word):
            modifies = forest.words[word].deprel in _IN_NOUN_PHRASE
            if above in self._nominal and (modifies or not forest.is_predicate(above)):
                yield _Node(above, False)
            controlled = forest.words[above].deprel == "xcomp"
            if (forest.is_predicate(above) and not controlled) or forest.heads[above] == above:
                yield _Node(above, True)
            word = above

    def _depth(self, phrase: int) -> int:
        """A subject hangs from S. A VP stands over the rest, and a PP adds a level."""
        forest, head = self.forest, self.candidates[phrase].head
        depth = 2 if forest.dependents(head, "cop") else 0
        if self.grammar.function(phrase) == "conjunct" and forest.words[head].deprel != "conj":
            depth += 1  # The first member lies under the coordination too.
        for word in (head, *self.forest.ancestors(head))[:-1]:
            relation, governor = forest.words[word].deprel, forest.heads[word]
            in_vp = forest.is_predicate(governor) and relation not in (*SUBJECTS, "conj")
            depth += 1 + in_vp + bool(self.forest.preposition(word))
        return depth

    def _breadth_first(self, phrases: Iterable[int]) -> list[int]:
        return sorted(phrases, key=lambda i: (self._depth(i), i))

    def _shared_subject(self, phrase: int, pronoun: int) -> str | None:
        """Two conjoined verbs are two S here, so step 3 alone does not shield the second's."""
        verb = self.grammar.governor(pronoun)
        is_object = self.grammar.function(pronoun) in ("direct", "indirect")
        if is_object and self.grammar.subject(verb) == self.candidates[phrase].head:
            return "it is the subject of the pronoun's own verb"
        return None
