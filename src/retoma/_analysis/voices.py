"""Who says what to whom, as far as the layout and the trees tell.

A *voice* is a number for one speaker, known or not. Which entity a voice is, the linker decides.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import count, pairwise

from retoma._analysis.candidates import Candidate
from retoma._analysis.forest import Forest
from retoma._analysis.tags import Tags
from retoma._syntax.tokens import fold
from retoma._turns.layout import Mark, Speech

NO_VOICE, NARRATOR, READER = 0, 1, 2
NARRATION = -1
"""In place of the index of a turn."""


class Part(StrEnum):
    """How a candidate names someone in a conversation."""

    LABEL = "label"
    SPEAKER = "speaker"
    """The subject of a verb of speech."""
    LISTENER = "listener"
    """Its indirect object."""
    VOCATIVE = "vocative"


@dataclass(kw_only=True)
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
        self, forest: Forest, candidates: Sequence[Candidate], speeches: Sequence[Speech]
    ) -> None:
        self._forest, self._candidates = forest, candidates
        self._fresh = count(READER + 1)
        self.turns = [Speaking(speech=speech) for speech in speeches]
        self.starts = [turn.speech.start for turn in self.turns]
        self.turn_of_word = [NARRATION] * len(forest.words)
        """The index of the innermost turn that holds each word."""
        for number, speech in enumerate(speeches):
            for span in speech.spans:
                inside = forest.within(span)
                self.turn_of_word[inside.start : inside.stop] = [number] * len(inside)
        self.parts: dict[int, Part] = {}
        self.denotes: dict[int, int] = {}
        """The voice that a candidate stands for, by its part or by its grammatical person."""
        tags = Tags(forest, candidates)
        self._find_speakers(tags)
        self.conversations = list(self._conversations())
        for conversation in self.conversations:
            self._alternate(conversation)
            self._find_hearers(conversation)
        self._find_participants(tags)

    def turn(self, word: int) -> Speaking | None:
        number = self.turn_of_word[word]
        return None if number == NARRATION else self.turns[number]

    def voice(self, word: int) -> int:
        return turn.voice if (turn := self.turn(word)) else NARRATOR

    def hearer(self, word: int) -> int:
        return turn.hearer if (turn := self.turn(word)) else READER

    def _find_speakers(self, tags: Tags) -> None:
        """Speakers with one label, or one name, have one voice."""
        named: dict[tuple[Part, str], int] = {}
        for turn in self.turns:
            speech, key = turn.speech, None
            if speech.speaker is not None:
                key = Part.LABEL, speech.speaker
                labels = [tags.label(span) for span in (speech.alias, speech.label) if span]
                turn.speaker = labels[-1] if labels else None
                self.parts |= {i: Part.LABEL for i in labels if i is not None}
            elif (subject := tags.speaker(speech)) is not None:
                turn.speaker, self.parts[subject] = subject, Part.SPEAKER
                candidate = self._candidates[subject]
                if candidate.person == "1":
                    turn.voice = self.voice(candidate.head)
                elif candidate.is_nominal:
                    words = self._forest.name(candidate.head) or [candidate.head]
                    key = Part.SPEAKER, fold(" ".join(self._forest.words[w].form for w in words))
            if key:
                turn.voice = named.setdefault(key, next(self._fresh))

    def _conversations(self) -> Iterator[list[Speaking]]:
        """Group the turns that answer one another: all with labels, or those of adjacent lines."""
        labelled = [turn for turn in self.turns if turn.speech.marked_by is Mark.LABEL]
        if labelled:
            yield labelled
        run: list[Speaking] = []
        for turn in self.turns:
            if turn.speech.marked_by is Mark.LABEL:
                continue
            if run and not _answers(turn, run[-1]):
                yield run
                run = []
            run.append(turn)
        if run:
            yield run

    def _alternate(self, turns: Sequence[Speaking]) -> None:
        """An unnamed turn has the voice of the last but one, or else of the next but one."""
        for ordered in turns, turns[::-1]:
            for source, between, turn in zip(ordered, ordered[1:], ordered[2:], strict=False):
                if not turn.voice and source.voice != between.voice:
                    turn.voice = source.voice
        for n, turn in enumerate(turns):
            if not turn.voice:
                unnamed_before = n >= 2 and turns[n - 2].voice != turns[n - 1].voice
                turn.voice = turns[n - 2].voice if unnamed_before else next(self._fresh)

    def _find_hearers(self, turns: Sequence[Speaking]) -> None:
        """A question is for whoever answers it. Anything else answers whoever spoke before."""
        for one, following in pairwise(turns):
            same = one.voice == following.voice
            following.voice_before = one.voice_before if same else one.voice
        for following, one in pairwise(turns[::-1]):
            one.voice_after = (
                following.voice_after if one.voice == following.voice else following.voice
            )
        someone = next(self._fresh)
        for turn in turns:
            last_words = self._forest.within(turn.speech.spans[-1])[-2:]
            asks = any(self._forest.words[i].form == "?" for i in last_words)
            likelier = turn.voice_after if asks else turn.voice_before
            turn.hearer = likelier or turn.voice_before or turn.voice_after or someone

    def _find_participants(self, tags: Tags) -> None:
        for turn in self.turns:
            if turn.speaker is not None:
                self.denotes[turn.speaker] = turn.voice
            if turn.speech.alias and (alias := tags.label(turn.speech.alias)) is not None:
                self.denotes[alias] = turn.voice
            if (listener := tags.listener(turn.speech)) is not None:
                self.parts.setdefault(listener, Part.LISTENER)
                self.denotes.setdefault(listener, turn.hearer)
        for i, candidate in enumerate(self._candidates):
            if i in self.denotes or candidate.number == "Plur":
                continue
            in_speech = self.turn_of_word[candidate.head] != NARRATION
            if candidate.person == "1":
                self.denotes[i] = self.voice(candidate.head)
            elif candidate.person == "2" or (in_speech and tags.is_form_of_address(candidate)):
                self.denotes[i] = self.hearer(candidate.head)
            elif in_speech and tags.is_vocative(candidate):
                self.parts[i], self.denotes[i] = Part.VOCATIVE, self.hearer(candidate.head)


def _answers(turn: Speaking, before: Speaking) -> bool:
    """Within a paragraph, only a turn that names another speaker answers the one before."""
    if turn.speech.parent is not None or before.speech.parent is not None:
        return False
    paragraphs_apart = turn.speech.paragraph - before.speech.paragraph
    both_named = turn.speaker is not None and before.speaker is not None
    has_other_speaker = both_named and turn.voice not in (NO_VOICE, before.voice)
    return paragraphs_apart == 1 or (paragraphs_apart == 0 and has_other_speaker)
