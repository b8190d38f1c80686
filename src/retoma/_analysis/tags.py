"""Find the candidates that name who speaks, and to whom: `disse a Ana ao Rui`."""

from collections.abc import Iterator, Sequence

from retoma._analysis.candidates import Candidate, predicate_of
from retoma._analysis.forest import SUBJECTS, Forest
from retoma._document import Span
from retoma._languages.pronouns import Role
from retoma._languages.words import ADDRESS, SPEECH
from retoma._turns.layout import Speech

_SUBJECT_REACH = 3  # Words from a verb of speech to the head of a subject that follows it.
_LONGEST_VOCATIVE = 4  # Words.


class Tags:
    def __init__(self, forest: Forest, candidates: Sequence[Candidate]) -> None:
        self._forest, self._candidates = forest, candidates
        self._by_head = {c.head: i for i, c in reversed(list(enumerate(candidates)))}

    def label(self, span: Span) -> int | None:
        heads = (word for word in self._forest.within(span) if word in self._by_head)
        return next((self._by_head[head] for head in heads), None)

    def speaker(self, speech: Speech) -> int | None:
        for verb, tag in self._verbs(speech):
            for head in self._subjects(verb):
                if head in tag and head in self._by_head:
                    return self._by_head[head]
        return None

    def listener(self, speech: Speech) -> int | None:
        forest = self._forest
        for verb, tag in self._verbs(speech):
            for head in forest.dependents(verb, "iobj", "obl", "obj"):
                if head in tag and (i := self._by_head.get(head)) is not None:
                    person = forest.words[head].semantic_class in ("person", None)
                    towards = person and forest.preposition(head) in ("a", "para", "to")
                    if towards or self._candidates[i].role is Role.DATIVE:
                        return i
        return None

    def is_form_of_address(self, candidate: Candidate) -> bool:
        """`o senhor` and `Vossa Excelência`, but not `o senhor Matos` or `aquela senhora`."""
        forest, head = self._forest, candidate.head
        if forest.words[candidate.last].form.lower() not in ADDRESS or candidate.last > head + 1:
            return False
        before = {word.form.lower() for word in forest.words[candidate.first : candidate.last]}
        return before <= {"o", "a", "vossa", "v.", "v"}

    def is_vocative(self, candidate: Candidate) -> bool:
        """A person's name or a noun with no article, between pauses: `Olha, Rui, não sei`."""
        forest, word = self._forest, self._forest.words[candidate.head]
        if word.deprel == "vocative":
            return True
        if not candidate.is_nominal or candidate.last - candidate.first >= _LONGEST_VOCATIVE:
            return False
        first, last = forest.words[candidate.first], candidate.last
        bare = first.feature("PronType") not in ("Art", "Dem", "Ind", "Tot")
        set_off = all(self._is_pause(i, candidate.head) for i in (candidate.first - 1, last + 1))
        explains = word.deprel == "appos" and self._is_person(forest.heads[candidate.head])
        return bare and set_off and not explains and self._is_person(candidate.head)

    def _is_person(self, word: int) -> bool:
        return self._forest.words[word].semantic_class == "person"

    def _is_pause(self, i: int, beside: int) -> bool:
        forest = self._forest
        outside = not 0 <= i < len(forest.words) or forest.sentence[i] != forest.sentence[beside]
        return outside or forest.words[i].upos in ("PUNCT", "INTJ")

    def _verbs(self, speech: Speech) -> Iterator[tuple[int, range]]:
        """Yield the verb that reports the speech in each of its tags, with the tag's words."""
        words = self._forest.words
        for span in speech.tags:
            tag = self._forest.within(span)
            verbs = [i for i in tag if words[i].upos == "VERB"]
            if span[1] <= speech.spans[0][0]:  # Before a colon, the last main verb reports.
                main = ("root", "conj", "parataxis")
                verbs = [
                    i for i in verbs[::-1] if words[i].lemma in SPEECH or words[i].deprel in main
                ]
            elif tag and words[tag[0]].form.islower() and words[tag[0]].upos in ("NOUN", "ADJ"):
                verbs = [tag[0]]  # The tagger is unused to a verb that opens a tag.
            if verbs:
                yield verbs[0], tag

    def _subjects(self, verb: int) -> Iterator[int]:
        """Yield the words that may head the verb's subject, the likeliest first."""
        forest = self._forest
        yield from forest.dependents(predicate_of(forest, verb), *SUBJECTS)
        # The parser may take a subject that follows its verb for an object.
        for head in range(verb + 1, min(verb + 1 + _SUBJECT_REACH, len(forest.words))):
            word = forest.words[head]
            if word.upos in ("PUNCT", "ADP", "CCONJ", "SCONJ"):
                break
            pronoun = word.upos == "PRON" and word.feature("Case") == "Nom"
            if pronoun or word.upos == "PROPN" or self._is_person(head):
                yield head
        yield verb
        for above in forest.ancestors(verb):  # `A Ana entrou, dizendo:`
            yield from forest.dependents(above, *SUBJECTS)
            yield above
