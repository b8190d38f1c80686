"""Who says what to whom, as far as the layout and the trees tell.

A *voice* is a number for one speaker, known or not. Which entity a voice is, the linker decides.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from retoma._analysis.attribution import Attribution, Exchange
from retoma._analysis.candidates import Candidate
from retoma._analysis.forest import Forest
from retoma._analysis.persons import Person
from retoma._analysis.tags import NARRATION as NARRATION
from retoma._analysis.tags import Tags, is_form_of_address
from retoma._turns.layout import Speech

NO_VOICE, NARRATOR, READER = 0, 1, 2


class Part(StrEnum):
    """How a candidate names someone in a conversation."""

    LABEL = "label"
    SPEAKER = "speaker"
    """The subject of a verb of speech."""
    LISTENER = "listener"
    """Its indirect object."""
    VOCATIVE = "vocative"


@dataclass(frozen=True, kw_only=True)
class Speaking:
    """One turn. `speaker` is the candidate that names who speaks."""

    speech: Speech
    speaker: int | None = None
    voice: int = NO_VOICE
    voice_before: int = NO_VOICE
    voice_after: int = NO_VOICE
    """Those of the turns beside it in the same conversation."""
    hearer: int = NO_VOICE


class Voices:
    def __init__(
        self,
        forest: Forest,
        candidates: Sequence[Candidate],
        by_head: Mapping[int, int],
        speeches: Sequence[Speech],
    ) -> None:
        self.starts = [speech.start for speech in speeches]
        self.turn_of_word = [NARRATION] * len(forest.words)
        """The index of the innermost turn that holds each word."""
        for number, speech in enumerate(speeches):
            for span in speech.spans:
                inside = forest.within(span)
                self.turn_of_word[inside.start : inside.stop] = [number] * len(inside)
        tags = Tags(forest, candidates, by_head, self.turn_of_word)
        found = Attribution(tags, speeches)
        self._numbers = {found.narrator.identity: NARRATOR}
        turns = {exchange: self._speaking(exchange) for exchange in found.exchanges}
        self.turns = list(turns.values())
        self.conversations = [[turns[each] for each in run] for run in found.conversations]
        self.parts: dict[int, Part] = {}
        self.denotes: dict[int, int] = {}
        """The voice that a candidate stands for, by its part or by its grammatical person."""
        for exchange, turn in turns.items():
            self._note_parts(tags, exchange, turn)
        self.actors = found.actors.keys() - self.parts.keys()
        """Those that denote a voice only by a guess, as they act beside its turn."""
        self.denotes |= {i: self._number(found.actors[i]) for i in sorted(self.actors)}
        for i, candidate in enumerate(candidates):
            if i not in self.denotes and candidate.number != "Plur":
                self._note_person(forest, i, candidate)

    def turn(self, word: int) -> Speaking | None:
        number = self.turn_of_word[word]
        return None if number == NARRATION else self.turns[number]

    def voice(self, word: int) -> int:
        return turn.voice if (turn := self.turn(word)) else NARRATOR

    def hearer(self, word: int) -> int:
        return turn.hearer if (turn := self.turn(word)) else READER

    def _number(self, person: Person | None) -> int:
        if person is None:
            return NO_VOICE
        return self._numbers.setdefault(person.identity, READER + len(self._numbers))

    def _speaking(self, exchange: Exchange) -> Speaking:
        return Speaking(
            speech=exchange.speech,
            speaker=exchange.subject,
            voice=self._number(exchange.speaker),
            voice_before=self._number(exchange.before),
            voice_after=self._number(exchange.after),
            hearer=self._number(exchange.hearer),
        )

    def _note_parts(self, tags: Tags, exchange: Exchange, turn: Speaking) -> None:
        speech = turn.speech
        if turn.speaker is not None:
            self.parts[turn.speaker] = Part.SPEAKER if speech.speaker is None else Part.LABEL
            self.denotes[turn.speaker] = turn.voice
        if speech.alias and (alias := tags.label(speech.alias)) is not None:
            self.parts[alias], self.denotes[alias] = Part.LABEL, turn.voice
        addressed = dict.fromkeys(exchange.vocatives, Part.VOCATIVE)
        if exchange.listener is not None:
            addressed[exchange.listener] = Part.LISTENER
        for i, part in addressed.items():
            self.parts.setdefault(i, part)
            self.denotes.setdefault(i, turn.hearer)

    def _note_person(self, forest: Forest, i: int, candidate: Candidate) -> None:
        in_speech = self.turn_of_word[candidate.head] != NARRATION
        if candidate.person == "1":
            self.denotes[i] = self.voice(candidate.head)
        elif candidate.person == "2" or (in_speech and is_form_of_address(forest, candidate)):
            self.denotes[i] = self.hearer(candidate.head)
