"""The analysed document."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from retoma._analysis.candidates import Candidate, find_candidates, is_emoji
from retoma._analysis.forest import Forest
from retoma._analysis.labels import with_labels
from retoma._analysis.locate import Locator
from retoma._analysis.voices import Voices
from retoma._document import Chain, Document, Mention, Sentence, Span
from retoma._encoder.encoding import Encoding
from retoma._languages.facts import LANGUAGES
from retoma._languages.pronouns import Role
from retoma._languages.words import DEFINITE
from retoma._syntax.parser import Parse
from retoma._turns.layout import Speech, asides, find_speech
from retoma._turns.lines import paragraphs_of

_LONGEST_QUOTE = 150  # Words. One that is left open ends there.


class Analysis:
    """A text's trees and candidates. A candidate is known by its index in `candidates`."""

    def __init__(
        self,
        doc: Document,
        given: Sequence[Sentence] = (),
        speeches: Sequence[Speech] | None = None,
    ) -> None:
        """`doc` has our own trees. `given` has the words that the input came with, if any."""
        self.doc, self.text, self.given = doc, doc.text, tuple(given)
        self.language = LANGUAGES[doc.language or "pt"]
        self.forest = Forest(doc.sentences)
        if speeches is None:
            speeches = find_speech(doc.text, self.language.code, doc._utterances)
        self.speeches = speeches
        found = find_candidates(self.forest, self.language, given)
        self.candidates = with_labels(
            self.forest, found, self.speeches, asides(doc.text, self.speeches)
        )

    @cached_property
    def voices(self) -> Voices:
        return Voices(self.forest, self.candidates, self.by_head, self.speeches)

    def paragraph(self, word: int) -> int:
        """Return a number for the paragraph that holds a word."""
        return bisect_right(self._paragraph_starts, self.forest.words[word].start)

    @cached_property
    def _paragraph_starts(self) -> list[int]:
        return [start for start, _ in paragraphs_of(self.text, 0, len(self.text))]

    @cached_property
    def by_head(self) -> dict[int, int]:
        """The candidate that each word heads. Of a coordination and its first member, the whole."""
        return {c.head: i for i, c in reversed(list(enumerate(self.candidates)))}

    @cached_property
    def spans(self) -> set[Span]:
        return {candidate.span for candidate in self.candidates}

    def name(self, candidate: Candidate) -> list[str]:
        """Return the words of a candidate's name, without such words as `de`."""
        if candidate.is_label:
            label = self.forest.words[candidate.head : candidate.last + 1]
            return [word.form for word in label if word.upos not in ("ADP", "DET", "PUNCT")]
        named = self.forest.name(candidate.head) if candidate.is_nominal else []
        forms = (self.forest.words[word].form for word in named)
        return [form for form in forms if not (form[0].islower() or is_emoji(form))]

    def locate(self, mentions: Sequence[Mention]) -> dict[int, int]:
        """Return the candidates that mentions from elsewhere stand for, by the mention's index."""
        return Locator(self.forest, self.candidates).assign(mentions)

    def chain_of(self, chains: Sequence[Chain]) -> dict[int, int]:
        """Return, for each candidate that is in one of `chains`, the index of that chain."""
        numbers = [number for number, chain in enumerate(chains) for _ in chain.mentions]
        located = self.locate([mention for chain in chains for mention in chain.mentions])
        return {candidate: numbers[mention] for mention, candidate in located.items()}

    def determiners(self, head: int) -> set[str]:
        """Some of definite, indefinite, demonstrative, possessive, quantifier and numeral."""
        found = set()
        for child in self.forest.dependents(head, "det", "nummod"):
            word = self.forest.words[child]
            form = word.form.lower()
            pronoun = self.language.pronouns.get(form)
            if word.deprel == "nummod":
                found.add("numeral")
            elif pronoun and pronoun.role in (Role.POSSESSIVE, Role.DEMONSTRATIVE):
                found.add(pronoun.role.value)
            elif form in self.language.indefinite_articles:
                found.add("indefinite")
            else:
                found.add("definite" if form in DEFINITE else "quantifier")
        return found

    @cached_property
    def quotes(self) -> list[int]:
        """For each word, a number for the quotation marks that hold it, or else zero."""
        numbers, opened = [], 0
        for i, word in enumerate(self.forest.words, 1):
            if word.form in ("«", "“") or (word.form == '"' and not opened):
                opened = i
            elif word.form in ("»", "”", '"') or i - opened > _LONGEST_QUOTE:
                opened = 0
            numbers.append(opened)
        return numbers


class EncodedAnalysis(Analysis):
    """An analysis that still has the encoder's view of each word, as a model makes it."""

    def __init__(self, doc: Document, parse: Parse, *further: Encoding) -> None:
        super().__init__(replace(doc, sentences=parse.sentences), doc.sentences, parse.speeches)
        self.encodings = [parse.encoding, *further]
        """The parser's, then that of any second encoder."""
        self.tokens = parse.tokens
        """(words,): each word's token in an encoding."""
