"""The trees of a document, numbered as one, and the noun phrases that they hold."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence

from retoma._document import Sentence, Span, Word
from retoma._languages.noun_phrases import is_company_form

SUBJECTS = ("nsubj", "nsubj:pass")
_BEFORE = frozenset({"det", "amod", "nummod", "compound", "nmod", "flat", "flat:name"})
_AFTER = _BEFORE | {"acl", "acl:relcl", "appos", "fixed"}
_PAUSES = frozenset([",", ";", ":", "(", "[", "-", "--", "–", "—"])
_CLOSERS = {"«": "»", "“": "”", '"': '"', "(": ")"}
_JOINS = ("flat", "flat:name", "fixed")


class Forest:
    """Words are numbered through the document. A root is its own head."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self.words: list[Word] = []
        self.heads: list[int] = []
        self.sentence: list[int] = []
        self.sentence_starts: list[int] = []
        for number, sentence in enumerate(sentences):
            first = len(self.words)
            self.sentence_starts.append(first)
            self.words += sentence.words
            self.sentence += [number] * len(sentence.words)
            self.heads += [
                first + (i if word.head is None else word.head)
                for i, word in enumerate(sentence.words)
            ]
        self.children: list[list[int]] = [[] for _ in self.words]
        for i, head in enumerate(self.heads):
            if head != i:
                self.children[head].append(i)

    def within(self, span: Span) -> range:
        """Return the words that a range of the text touches."""
        return range(
            bisect_right(self.words, span[0], key=lambda word: word.end),
            bisect_left(self.words, span[1], key=lambda word: word.start),
        )

    def dependents(self, i: int, *relations: str) -> list[int]:
        return [child for child in self.children[i] if self.words[child].deprel in relations]

    def ancestors(self, i: int) -> Iterator[int]:
        """Yield a word's governor, that word's governor, and so on to the root."""
        while self.heads[i] != i:
            i = self.heads[i]
            yield i

    def depth(self, i: int) -> int:
        return sum(1 for _ in self.ancestors(i))

    def preposition(self, i: int) -> str | None:
        cases = self.dependents(i, "case")
        return self.words[cases[0]].form.lower() if cases else None

    def leftmost(self, i: int) -> int:
        while self.children[i] and self.children[i][0] < i:
            i = self.children[i][0]
        return i

    def is_predicate(self, i: int) -> bool:
        return self.words[i].upos == "VERB" or bool(self.dependents(i, "cop"))

    def clause(self, i: int) -> int:
        """Return the predicate of the nearest clause that holds a word, or else the root."""
        while self.heads[i] != i and not self.is_predicate(i):
            i = self.heads[i]
        return i

    def conjuncts(self, i: int) -> list[int]:
        """Return the later members of a coordination of noun phrases."""
        found = [
            child
            for child in self.dependents(i, "conj")
            if self.words[child].upos in ("NOUN", "PROPN", "PRON") and not self.is_predicate(child)
        ]
        return found if any(self.dependents(child, "cc") for child in found) else []

    def is_set_off(self, i: int) -> bool:
        """Tell whether a pause stands before the phrase, as before an aside."""
        first = self.leftmost(i)
        before = self.words[first - 1] if first else self.words[first]
        # A hyphen between letters is no pause.
        return self.words[first].form in _PAUSES or (
            before.form in _PAUSES and (before.form != "-" or before.end < self.words[first].start)
        )

    def is_bound_name(self, i: int) -> bool:
        """Tell whether a name only completes its governor: `o presidente Lula`."""
        word, head = self.words[i], self.heads[i]
        return (
            word.upos == "PROPN"
            and word.deprel in ("appos", "nmod")
            and head < i
            and self.words[head].upos in ("NOUN", "PROPN")
            and self.leftmost(i) == i
            and self.words[i - 1].upos != "PUNCT"
            and self.words[i - 1].upos != "ADP"
        )

    def name(self, i: int) -> list[int]:
        """Return the words of the name that `i` heads, or that completes it."""
        if self.words[i].upos != "PROPN":
            bound = [
                child
                for child in self.children[i]
                if self.is_bound_name(child)
                or (self.words[child].deprel in _JOINS and self.words[child].upos == "PROPN")
            ]
            return sorted(word for child in bound for word in self.name(child))
        words = [i]
        for child in self.dependents(i, *_JOINS, "compound", "amod", "nmod", "appos"):
            word = self.words[child]
            if word.deprel in _JOINS or (word.form[0].isupper() and not self.is_set_off(child)):
                words += self.name(child) if word.upos == "PROPN" else [child]
        return sorted(words)

    def with_company_form(self, last: int) -> int:
        """Given a name's last word, reach over the comma of `Vidros do Sul, Lda.`."""
        while True:
            following = [word.form for word in self.words[last + 1 : last + 3]]
            step = 2 if following[:1] == [","] else 1
            if len(following) < step or not is_company_form(following[step - 1]):
                return last
            if self.sentence[last + step] != self.sentence[last]:
                return last
            last += step

    def is_inside_name(self, i: int) -> bool:
        return self.heads[i] != i and i in self.name(self.heads[i])

    def phrase(self, i: int, *, joined: bool = False, clauses: bool = True) -> tuple[int, int]:
        """Return the first and last word of the noun phrase that `i` heads.

        It holds no preposition of its own and no aside. `joined` adds the later conjuncts, and
        `clauses` the restrictive clauses.
        """
        copula = max((c for c in self.dependents(i, "cop", "case") if c < i), default=-1)
        first = i
        for child in reversed(self.children[i]):
            if copula < child < i and self.words[child].deprel in _BEFORE:
                fronted = any(self.words[c].upos == "ADP" for c in self.dependents(child, "case"))
                if fronted or any(word.form in ",;:" for word in self.words[child:first]):
                    break
                first = max(self.leftmost(child), copula + 1)
        while self.words[first].upos in ("PUNCT", "ADP", "CCONJ") and first < i:
            first += 1
        last = self._last(i, joined=joined, clauses=clauses)
        forms = [word.form for word in self.words[first : last + 1]]
        for opener, closer in _CLOSERS.items():
            unclosed = (
                forms.count('"') % 2 if opener == '"' else forms.count(opener) > forms.count(closer)
            )
            follows = self.sentence[last + 1 : last + 2] == [self.sentence[i]]
            if unclosed and follows and self.words[last + 1].form == closer:
                last += 1
        return first, last

    def _last(self, i: int, *, joined: bool, clauses: bool, whole: bool = False) -> int:
        """`whole` takes dependents of any relation, as inside a clause."""
        last = i
        conjuncts = self.dependents(i, "conj") if joined else []
        if joined and not whole and not any(self.dependents(child, "cc") for child in conjuncts):
            conjuncts = []
        for child in self.children[i]:
            word = self.words[child]
            if child < i or word.deprel == "punct":
                continue
            clause = word.deprel in ("acl", "acl:relcl")
            fits = (whole or word.deprel in _AFTER) and (clauses or not clause)
            between = self.words[last + 1 : self.leftmost(child)]
            adjacent = all(w.upos == "PUNCT" and w.form not in _PAUSES for w in between)
            if child in conjuncts or (fits and adjacent and not self.is_set_off(child)):
                last = max(
                    last, self._last(child, joined=True, clauses=clauses, whole=whole or clause)
                )
            elif not conjuncts:
                break
        return last
