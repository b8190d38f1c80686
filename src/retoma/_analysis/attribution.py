"""Work out who speaks each turn, and to whom, from the surest clues to the weakest."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from retoma._analysis.persons import Person
from retoma._analysis.tags import Name, Tags
from retoma._turns.layout import Mark, Speech

_SCENE_GAP = 3  # Paragraphs from one turn to the next, within which the same people talk.


@dataclass(eq=False)
class Exchange:
    """A turn's two sides, and the candidates that name them."""

    speech: Speech
    subject: int | None
    """The speaker's label, or the subject of the verb of speech."""
    listener: int | None
    vocatives: list[int]
    speaker: Person = field(default_factory=Person)
    hearer: Person = field(default_factory=Person)
    before: Person | None = None
    after: Person | None = None
    """The nearest other speakers of the same conversation."""
    scene: int = 0
    is_told: bool = False
    """Whether its tag has a name, a noun or `eu`, rather than a pronoun for anyone."""


class Attribution:
    def __init__(self, tags: Tags, speeches: Sequence[Speech]) -> None:
        self._tags = tags
        self.narrator = Person(is_named=True)
        self.exchanges = [
            Exchange(speech, tags.speaker(speech), tags.listener(speech), tags.vocatives(n))
            for n, speech in enumerate(speeches)
        ]
        self.actors: dict[int, Person] = {}
        """The subjects of the narration beside a turn that stand for one of its sides."""
        self._named: dict[Name, Person] = {}
        self._described: dict[tuple[int, Hashable], Person] = {}
        self._number_scenes()
        self._read_speakers()
        self.conversations = list(self._conversations())
        for turns in self.conversations:
            for one, following in pairwise(turns):
                one.speaker.keep_apart(following.speaker)
        self._read_hearers()
        for turns in self.conversations:
            for earlier, later in zip(turns, turns[2:], strict=False):
                later.speaker.join(earlier.speaker)
            self._find_hearers(turns)
        dialogues = [t for t in self.conversations if t[0].speech.marked_by is Mark.DASH]
        for turns in dialogues:
            self._read_actor_before(turns[0])
        for before, after in pairwise(dialogues):
            _carry_over(before[-1], after[0])
        for turns in dialogues:
            self._read_actor_after(turns[-1])

    def _number_scenes(self) -> None:
        for one, following in pairwise(self.exchanges):
            is_far = following.speech.paragraph - one.speech.paragraph > _SCENE_GAP
            following.scene = one.scene + is_far

    def _read_speakers(self) -> None:
        """Speakers with one label, or one name, are one person all through the text."""
        labelled: dict[str, Person] = {}
        for turn in self.exchanges:
            if (label := turn.speech.speaker) is not None:
                turn.speaker = labelled.setdefault(label, Person(is_named=True))
                self._named.setdefault(Name(label.split()), turn.speaker)
        for turn in self.exchanges:
            is_tagged = turn.speech.speaker is None
            if is_tagged and turn.subject is not None and (name := self._tags.name(turn.subject)):
                self._named.setdefault(name, Person(is_named=True))
        self._named |= _short_forms(self._named)
        for turn in self.exchanges:
            if turn.speech.speaker is None and turn.subject is not None:
                turn.speaker = self._person(turn.subject, turn)
                turn.is_told = turn.speaker.is_named or self._tags.is_nominal(turn.subject)
            turn.speaker.keep_apart(turn.hearer)

    def _person(self, candidate: int, turn: Exchange) -> Person:
        """Return whom a candidate in or beside a turn stands for."""
        tags = self._tags
        if tags.is_first_person(candidate):
            parent = turn.speech.parent
            return self.narrator if parent is None else self.exchanges[parent].speaker
        name = tags.name(candidate)
        if name in self._named:
            person = self._named[name]
        elif description := name or tags.description(candidate):
            person = self._described.setdefault((turn.scene, description), Person())
        else:
            person = Person()
        person.note_gender(tags.gender(candidate))
        return person

    def _conversations(self) -> Iterator[list[Exchange]]:
        """Group the turns that answer one another: all with labels, or those of adjacent lines."""
        if labelled := [turn for turn in self.exchanges if turn.speech.marked_by is Mark.LABEL]:
            yield labelled
        run: list[Exchange] = []
        for turn in self.exchanges:
            if turn.speech.parent is not None:
                yield [turn]
            elif turn.speech.marked_by is not Mark.LABEL:
                if run and not _answers(turn, run[-1]):
                    yield run
                    run = []
                run.append(turn)
        if run:
            yield run

    def _read_hearers(self) -> None:
        """`disse-me ele`, `perguntou ela ao Rui`, `Olha, Rui`."""
        for turn in self.exchanges:
            if turn.listener is not None:
                turn.hearer.join(self._person(turn.listener, turn))
            for vocative in turn.vocatives:
                if self._tags.name(vocative):
                    turn.hearer.join(self._person(vocative, turn))

    def _find_hearers(self, turns: Sequence[Exchange]) -> None:
        """A question is for whoever answers it. Anything else answers whoever spoke before."""
        for one, following in pairwise(turns):
            following.before = one.before if one.speaker.is_same(following.speaker) else one.speaker
        for following, one in pairwise(turns[::-1]):
            is_same = one.speaker.is_same(following.speaker)
            one.after = following.after if is_same else following.speaker
        for turn in turns:
            asks = self._tags.asks(turn.speech)
            for other in (turn.after, turn.before) if asks else (turn.before, turn.after):
                if other and turn.hearer.join(other):
                    break
        for one, following in pairwise(turns):
            if not (one.before or one.after):  # One speaker all through.
                following.hearer.join(one.hearer)

    def _read_actor_before(self, turn: Exchange) -> None:
        """The last to act before a turn with no tag speaks it: `O Rui levantou-se.`"""
        if turn.subject is None:
            self._cast(self._tags.actor_before(turn.speech), turn.speaker, turn)

    def _read_actor_after(self, turn: Exchange) -> None:
        """A hearer who has no name yet is the first to act afterwards: `A Ana corou.`"""
        if not turn.hearer.is_named:
            self._cast(self._tags.actor_after(turn.speech), turn.hearer, turn)

    def _cast(self, actor: int | None, side: Person, turn: Exchange) -> None:
        if actor is not None and actor not in self.actors and side.join(self._person(actor, turn)):
            self.actors[actor] = side


def _carry_over(last: Exchange, turn: Exchange) -> None:
    """If one of two people goes on talking after a little narration, so does the other.

    With no such clue, the next to speak is either of them about as often, so nothing is joined.
    """
    if last.scene != turn.scene:
        return
    for sides in (last.speaker, last.hearer), (last.hearer, last.speaker):
        if turn.speaker.is_same(sides[0]) or turn.hearer.is_same(sides[1]):
            turn.speaker.join(sides[0])
            turn.hearer.join(sides[1])
            return


def _short_forms(named: dict[Name, Person]) -> dict[Name, Person]:
    """Map each word of a name to its bearer, unless two people share it."""
    bearers: dict[Name, list[Name]] = defaultdict(list)
    for name in named:
        for word in name:
            bearers[Name([word])].append(name)
    return {word: named[names[0]] for word, names in bearers.items() if len(names) == 1}


def _answers(turn: Exchange, before: Exchange) -> bool:
    """Within a paragraph, only a turn that names another speaker answers the one before."""
    paragraphs_apart = turn.speech.paragraph - before.speech.paragraph
    both_named = turn.subject is not None and before.subject is not None
    has_other_speaker = turn.is_told and not turn.speaker.is_same(before.speaker)
    return paragraphs_apart == 1 or (paragraphs_apart == 0 and both_named and has_other_speaker)
