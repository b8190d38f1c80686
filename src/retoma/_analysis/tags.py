"""Find the candidates that tell who speaks, and to whom: `disse a Ana ao Rui`, `Olha, Rui`."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from retoma._analysis.candidates import Candidate, function_of, predicate_of
from retoma._analysis.forest import SUBJECTS, Forest
from retoma._document import Span
from retoma._languages.letters import fold
from retoma._languages.pronouns import Role
from retoma._languages.verbs import NOT_THIRD_PERSON
from retoma._languages.words import ADDRESS, SPEECH, TITLES
from retoma._turns.layout import Speech

NARRATION = -1
"""In place of the index of a turn."""
Name = frozenset[str]
_ACTOR_REACH = 2  # Sentences of narration beside a turn.
_LISTENERS = ("me", "lhe", "lhes", "le", "les")
_WIFE = "sra"
_ANY_GENDER = frozenset(["d", "d."])
_ADDRESS = re.compile(ADDRESS)
_MAIN_CLAUSES = ("root", "conj", "parataxis")
_SUBJECT_REACH = 3  # Words from a verb of speech to the head of a subject that follows it.
_LONGEST_VOCATIVE = 4  # Words.


def is_form_of_address(forest: Forest, candidate: Candidate) -> bool:
    """`o senhor` and `Vossa Excelência`, but not `o senhor Matos` or `aquela senhora`."""
    if not candidate.is_nominal or candidate.last - candidate.first > _LONGEST_VOCATIVE:
        return False
    words = forest.words[candidate.first : candidate.last + 1]
    written = fold("".join(word.form for word in words))
    is_initial = len(words) == 1 and words[0].form.lower() in ("vs", "vs.")
    return bool(_ADDRESS.fullmatch(written.replace(".", ""))) and not is_initial


class Tags:
    def __init__(
        self,
        forest: Forest,
        candidates: Sequence[Candidate],
        by_head: Mapping[int, int],
        turn_of_word: Sequence[int],
    ) -> None:
        self._forest, self._candidates = forest, candidates
        self._by_head, self._turn_of_word = by_head, turn_of_word
        self._vocatives: dict[int, list[int]] = defaultdict(list)
        for i, candidate in enumerate(candidates):
            if turn_of_word[candidate.head] != NARRATION and self._is_vocative(candidate):
                self._vocatives[turn_of_word[candidate.head]].append(i)

    def vocatives(self, turn: int) -> list[int]:
        return self._vocatives[turn]

    def name(self, i: int) -> Name:
        """Return the words of a name. A title only tells `Sra. Matos` from her husband."""
        name, _ = self._name_and_titles(self._candidates[i])
        is_wife = name in self._couples and self._candidates[i].gender == "Fem"
        return name | {_WIFE} if is_wife else name

    def _name_and_titles(self, candidate: Candidate) -> tuple[Name, Name]:
        if candidate.role not in (Role.NAME, Role.NOUN):
            return Name(), Name()
        words = self._forest.words
        name = Name(fold(words[word].form) for word in self._forest.name(candidate.head))
        return name - TITLES, (name | {fold(words[candidate.head].form)}) & TITLES

    @cached_property
    def _couples(self) -> set[Name]:
        """The names that follow the titles of both genders."""
        titled: dict[str | None, set[Name]] = defaultdict(set)
        for candidate in self._candidates:
            name, titles = self._name_and_titles(candidate)
            if name and titles - _ANY_GENDER:
                titled[candidate.gender].add(name)
        return titled["Masc"] & titled["Fem"]

    def description(self, i: int) -> str | None:
        """Return the noun of `o velho`, which will mean the same man for a while."""
        candidate = self._candidates[i]
        return fold(self._forest.words[candidate.head].form) if candidate.is_nominal else None

    def gender(self, i: int) -> str | None:
        candidate = self._candidates[i]
        return candidate.gender if candidate.role in (Role.NAME, Role.NOUN, Role.PERSONAL) else None

    def is_nominal(self, i: int) -> bool:
        return self._candidates[i].is_nominal

    def is_first_person(self, i: int) -> bool:
        return self._candidates[i].person == "1"

    def asks(self, speech: Speech) -> bool:
        last_words = self._forest.within(speech.spans[-1])[-2:]
        return any(self._forest.words[i].form == "?" for i in last_words)

    def actor_before(self, speech: Speech) -> int | None:
        """Return the last person who is the subject of a main clause just before a turn."""
        first = self._forest.within(speech.spans[0]).start
        return self._actor(range(first - 1, -1, -1))

    def actor_after(self, speech: Speech) -> int | None:
        """Return the first such person after a turn and its tags."""
        last = self._forest.within(max(*speech.spans, *speech.tags, (0, 0))).stop
        return self._actor(range(last, len(self._forest.words)))

    def _actor(self, words: range) -> int | None:
        forest, sentences = self._forest, set()
        for word in words:
            if forest.words[word].upos == "PUNCT":
                continue
            sentences.add(forest.sentence[word])
            if self._turn_of_word[word] != NARRATION or len(sentences) > _ACTOR_REACH:
                return None
            if word in self._by_head and self._acts(self._candidates[self._by_head[word]]):
                return self._by_head[word]
        return None

    def _acts(self, candidate: Candidate) -> bool:
        governor, relation = function_of(self._forest, candidate)
        in_main_clause = self._forest.words[governor].deprel in _MAIN_CLAUSES
        if relation not in SUBJECTS or not in_main_clause or candidate.number == "Plur":
            return False
        if candidate.role is Role.ZERO:  # `tinha` is as likely to be said of anyone else.
            form = self._forest.words[candidate.head].form.lower()
            return candidate.person == "1" and bool(NOT_THIRD_PERSON.fullmatch(form))
        return candidate.role is Role.PERSONAL or self._is_person(candidate.head)

    def label(self, span: Span) -> int | None:
        heads = (word for word in self._forest.within(span) if word in self._by_head)
        return next((self._by_head[head] for head in heads), None)

    def speaker(self, speech: Speech) -> int | None:
        """Return a turn's label, or else the subject of the verb that reports it."""
        if speech.speaker is not None:
            span = speech.label or speech.alias
            return self.label(span) if span else None
        for verb, tag in self._verbs(speech):
            for head in self._subjects(verb):
                if head in tag and head in self._by_head and not self._is_clitic(head):
                    return self._by_head[head]
        return None

    def listener(self, speech: Speech) -> int | None:
        forest = self._forest
        for verb, tag in self._verbs(speech):
            for head in forest.dependents(verb, "iobj", "obl", "obj", "nsubj"):
                if head in tag and (i := self._by_head.get(head)) is not None:
                    person = forest.words[head].semantic_class in ("person", None)
                    towards = person and forest.preposition(head) in ("a", "para", "to")
                    if towards or self._is_clitic(head):
                        return i
        return None

    def _is_vocative(self, candidate: Candidate) -> bool:
        """A person's name or a noun with no article, between pauses: `Olha, Rui, não sei`."""
        forest, word = self._forest, self._forest.words[candidate.head]
        if (
            candidate.number == "Plur"
            or candidate.person != "3"
            or is_form_of_address(forest, candidate)
        ):
            return False
        if self._is_whole_statement(candidate):
            return False
        if word.deprel == "vocative":
            return True
        if not candidate.is_nominal or candidate.last - candidate.first >= _LONGEST_VOCATIVE:
            return False
        first, last = forest.words[candidate.first], candidate.last
        bare = first.feature("PronType") not in ("Art", "Dem", "Ind", "Tot")
        set_off = all(self._is_pause(i, candidate.head) for i in (candidate.first - 1, last + 1))
        explains = word.deprel == "appos" and self._is_person(forest.heads[candidate.head])
        return bare and set_off and not explains and self._is_person(candidate.head)

    def _is_whole_statement(self, candidate: Candidate) -> bool:
        """A name that is a whole sentence is an answer, unless it is cried out."""
        forest = self._forest
        before = forest.words[max(candidate.first - 1, 0)]
        after = forest.words[min(candidate.last + 1, len(forest.words) - 1)]
        opens = before.form != "," and before.upos != "INTJ"
        return opens and after.form in (".", "?")

    def _is_clitic(self, word: int) -> bool:
        """It is for the listener, even where the parser takes it for the subject."""
        return self._forest.words[word].form.lower() in _LISTENERS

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
                verbs = [
                    i
                    for i in verbs[::-1]
                    if words[i].lemma in SPEECH or words[i].deprel in _MAIN_CLAUSES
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
