"""Tell when a form of the third person means, or could mean, the speaker or the addressee.

`você` takes the verbs, the `seu` and the clitics of the third person, and `eu` shares some verbs
with it. A wrong name on one of these changes who did what, so a doubt is enough to leave it.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence

from retoma._analysis.candidates import Candidate
from retoma._analysis.forest import SUBJECTS
from retoma._analysis.voices import NARRATION, Part
from retoma._languages import verbs
from retoma._languages.pronouns import Role
from retoma._rewrite.draft import Draft
from retoma._rewrite.entities import Entity
from retoma._turns.speech import Mark

_NARRATOR_REACH = 10  # Sentences from an `eu` of the narration, within which `tinha` may be theirs.
_READER_REACH = 3  # The same for a `você`.
_ACTING_REACH = 2  # From a verb of the narrator's, within which no topic settles whose `tinha` is.
_TALK_REACH = 4  # From the last noun or `ele` for the topic of a turn. Labels count as sentences.
_SHARED_ROLES = (Role.ZERO, Role.POSSESSIVE, Role.ACCUSATIVE, Role.DATIVE)


class Participants:
    def __init__(self, draft: Draft, entities: Iterable[Entity]) -> None:
        self._draft, self._voices = draft, draft.analysis.voices
        candidates, sentence = draft.analysis.candidates, draft.forest.sentence
        denoted = {
            candidates[i]: voice
            for i, voice in self._voices.denotes.items()
            if i not in self._voices.actors and not self._has_two_persons(candidates[i])
        }
        self._vocatives = {
            candidates[i].head for i, part in self._voices.parts.items() if part is Part.VOCATIVE
        }
        self._voices_of: dict[Entity, set[int]] = defaultdict(set)
        self._named_voices: dict[Entity, set[int]] = defaultdict(set)
        """Those that a label, a tag such as `disse Ana` or a vocative gives it."""
        named = {candidates[i] for i in self._voices.parts}
        self._spoken_of: set[tuple[Entity, int, int]] = set()  # With a turn and a sentence.
        self._words_for: dict[Entity, list[int]] = defaultdict(list)
        for entity in entities:
            for c in entity.candidates.values():
                if c in denoted:
                    self._voices_of[entity].add(denoted[c])
                    if c in named:
                        self._named_voices[entity].add(denoted[c])
                elif c.person == "3" and (c.is_nominal or c.role not in _SHARED_ROLES):
                    self._spoken_of.add((entity, self._turn(c.head), sentence[c.head]))
                    self._words_for[entity].append(c.head)
            self._words_for[entity].sort()
        self._addressees = sorted(
            c.head for c, voice in denoted.items() if voice == self._voices.hearer(c.head)
        )
        narrated = [c for c in candidates if self._turn(c.head) == NARRATION]
        self._with_narrator = sorted(
            sentence[c.head] for c in narrated if self._is_first_person(c) and c.number != "Plur"
        )
        self._narrators = sorted(
            c.head
            for c in narrated
            if self._is_first_person(c) and (c.role is Role.ZERO or draft.is_subject(c.head))
        )
        """The words by which the narrator is the subject of a verb."""
        self._with_acting_narrator = [sentence[word] for word in self._narrators]
        self._with_reader = sorted(sentence[c.head] for c in narrated if self._is_reader(c))

    def is_quoted(self, word: int) -> bool:
        """Tell whether a word is between quotation marks, or in dialogue with dashes."""
        turn = self._voices.turn(word)
        is_spoken = turn is not None and turn.speech.marked_by is not Mark.LABEL
        return is_spoken or bool(self._draft.analysis.quotes[word])

    def have_one_voice(self, word: int, other: int) -> bool:
        return self._voices.voice(word) == self._voices.voice(other)

    def can_be_named(self, entity: Entity, anaphor: Candidate) -> bool:
        """Tell whether a speaker or an addressee is one person, whom the text tells by name."""
        word = anaphor.head
        is_address = self._draft.forest.heads[word] in self._vocatives  # `meu amigo, venha cá`
        if anaphor.number == "Plur" or is_address:
            return False
        if not entity.is_guessed and anaphor.person != "3":
            return True
        own, other = self._voices.voice(word), self._voices.hearer(word)
        if anaphor.person != "1":
            own, other = other, own
        return own in self._named_voices[entity] and other not in self._named_voices[entity]

    def takes_part(self, entity: Entity, anaphor: Candidate) -> bool:
        """Tell whether an anaphor is linked to whoever says it, or to whoever hears it."""
        if anaphor.person != "3":
            return True
        word = anaphor.head
        present = {self._voices.voice(word), self._voices.hearer(word)}
        return anaphor.role in _SHARED_ROLES and not present.isdisjoint(self._voices_of[entity])

    def could_be_meant(self, entity: Entity, anaphor: Candidate) -> bool:
        """Tell whether an anaphor may be the speaker or the addressee, whatever its chain says."""
        draft, word = self._draft, anaphor.head
        if anaphor.role not in _SHARED_ROLES:  # Nobody says `ele` of themselves.
            return entity.is_guessed and self._voices.voice(word) in self._named_voices[entity]
        sentence, turn = draft.forest.sentence[word], self._turn(word)
        if anaphor.role is Role.ZERO and verbs.NOT_THIRD_PERSON.fullmatch(draft.form(word)):
            return True
        if not entity.is_guessed:  # Its speaker may be unknown, but nobody names themselves so.
            return turn != NARRATION and not self._is_spoken_of(entity, word, _NARRATOR_REACH)
        asks = any(later.form == "?" for later in draft.sentence(word)[-2:])
        has_narrator = _is_near(self._with_narrator, sentence, _NARRATOR_REACH)
        has_reader = _is_near(self._with_reader, sentence, _READER_REACH)
        if self._is_plea(anaphor):
            return True
        if turn != NARRATION or has_reader or (asks and has_narrator):
            return not self._is_third_in_talk(entity, anaphor, asks)
        if has_narrator and self._has_two_persons(anaphor):
            narrator_acts = _is_near(self._with_acting_narrator, sentence, _ACTING_REACH)
            return narrator_acts or not self._is_the_topic(entity, word, _NARRATOR_REACH)
        return False

    def _is_third_in_talk(self, entity: Entity, anaphor: Candidate, asks: bool) -> bool:
        """Tell the few uses in which nobody would hear `você`, or `eu`."""
        draft, word = self._draft, anaphor.head
        is_topic = self._is_the_topic(entity, word, _TALK_REACH)
        if anaphor.role is Role.ACCUSATIVE:  # Not `vou ajudá-la`, nor `Deus o guarde`.
            verb = self._finite_verb(word)
            is_about_the_past = verb is not None and draft.words[verb].feature("Tense") == "Past"
            return is_topic and (is_about_the_past or self._is_done_by_addressee(verb))
        if anaphor.role is not Role.ZERO or asks or self._has_two_persons(anaphor):
            return False
        if self._tells_the_past(anaphor):
            is_just_named = self._is_spoken_of(entity, word)
            return is_just_named or is_topic or self._echoes_a_question(entity, word)
        is_stated = draft.words[word].feature("Mood") == "Ind"
        if not is_stated or draft.words[word].lemma in verbs.OF_ADDRESS:
            return False
        return (is_topic and _is_thing(entity)) or self._echoes_a_question(entity, word)

    def _is_the_topic(self, entity: Entity, word: int, reach: int) -> bool:
        """Tell whether an entity was spoken of lately, and since anyone else who could be meant.

        A thing may be taken up from another's turn, as nobody addresses one.
        """
        sentence, last = self._draft.forest.sentence, _last_before(self._words_for[entity], word)
        if last is None or sentence[word] - sentence[last] > reach:
            return False
        if _is_thing(entity):
            return True
        rivals = self._narrators if self._turn(word) == NARRATION else ()
        others = (_last_before(words, word) for words in (self._addressees, rivals))
        return self._turn(last) == self._turn(word) and all((i or 0) <= last for i in others)

    def _echoes_a_question(self, entity: Entity, word: int) -> bool:
        """`— Ele continua aí? — Continua.`"""
        draft, last = self._draft, _last_before(self._words_for[entity], word)
        if last is None or not draft.is_subject(last) or self._turn(last) + 1 != self._turn(word):
            return False
        return draft.form(draft.forest.heads[last]) == draft.form(word)

    def _finite_verb(self, word: int) -> int | None:
        """Return the finite verb or auxiliary of the nearest clause that has one."""
        forest = self._draft.forest
        for above in forest.ancestors(word):
            for i in (above, *forest.dependents(above, "aux")):
                if forest.words[i].feature("VerbForm") == "Fin":
                    return i
        return None

    def _is_done_by_addressee(self, verb: int | None) -> bool:
        if verb is None:
            return False
        subjects = self._draft.forest.dependents(verb, *SUBJECTS)
        return any(_last_before(self._addressees, i + 1) == i for i in (verb, *subjects))

    def _is_plea(self, anaphor: Candidate) -> bool:
        """A narrator who says `peço-lhe` or `vou enviar-lhe` is writing to somebody."""
        if anaphor.role is not Role.DATIVE:
            return False
        verb = self._finite_verb(anaphor.head)
        if verb is None:
            return False
        word = self._draft.words[verb]
        return (word.feature("Person"), word.feature("Tense")) == ("1", "Pres")

    def _is_reader(self, candidate: Candidate) -> bool:
        is_vocative = self._draft.words[candidate.head].deprel == "vocative"
        return is_vocative or (candidate.person == "2" and candidate.role is not Role.ZERO)

    def _tells_the_past(self, anaphor: Candidate) -> bool:
        """People seldom tell an addressee what they did, and never without `você`."""
        form = self._draft.form(anaphor.head)
        return anaphor.role is Role.ZERO and bool(verbs.THIRD_PERSON_PRETERITE.fullmatch(form))

    def _is_spoken_of(self, entity: Entity, word: int, reach: int = 1) -> bool:
        """Tell whether the turn has just called an entity by a noun, or by `ele`."""
        turn, sentence = self._turn(word), self._draft.forest.sentence[word]
        return any((entity, turn, sentence - back) in self._spoken_of for back in range(reach + 1))

    def _has_two_persons(self, candidate: Candidate) -> bool:
        """`tinha` and `queria` are of `eu` and of `ele`, whichever the tagger chose."""
        if candidate.role is not Role.ZERO:
            return False
        word = self._draft.words[candidate.head]
        is_subjunctive = word.feature("Mood") == "Sub" and word.feature("Number") != "Plur"
        return is_subjunctive or bool(verbs.FIRST_OR_THIRD.fullmatch(word.form.lower()))

    def _is_first_person(self, candidate: Candidate) -> bool:
        if candidate.role is not Role.ZERO:
            return candidate.person == "1"
        form = self._draft.form(candidate.head)
        is_certain = verbs.NOT_THIRD_PERSON.fullmatch(form) is not None
        return is_certain and not form.endswith(("mos", "as", "es", "aste"))

    def _turn(self, word: int) -> int:
        return self._voices.turn_of_word[word]


def _is_thing(entity: Entity) -> bool:
    return entity.chain.type not in ("person", "group", "animal", None)


def _last_before(words: Sequence[int], word: int) -> int | None:
    earlier = bisect_left(words, word)
    return words[earlier - 1] if earlier else None


def _is_near(sentences: Sequence[int], sentence: int, reach: int) -> bool:
    return bisect_left(sentences, sentence - reach) < bisect_left(sentences, sentence + reach + 1)
