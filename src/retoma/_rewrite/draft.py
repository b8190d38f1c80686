"""An analysed text under edit: what the rules ask of its words, and how they change it."""

from typing import NamedTuple

from retoma._analysis.analysis import Analysis
from retoma._analysis.forest import SUBJECTS
from retoma._document import Word

QUOTES = frozenset("\"«»“”'‘’")
_NOTHING = Word(start=0, end=0, form="")


class Splice(NamedTuple):
    """New characters for a range of the text, which may be empty."""

    start: int
    end: int
    new: str

    def collides(self, other: "Splice") -> bool:
        """Tell whether two splices change one character, or add words at one place."""
        overlap = self.start < other.end and other.start < self.end
        return overlap or (self.start, self.end) == (other.start, other.end)


class Draft:
    """`analysis` is of the prose of `source`, which has the same offsets and no markup."""

    def __init__(self, source: str, analysis: Analysis) -> None:
        self.source, self.analysis = source, analysis
        self.forest, self.words = analysis.forest, analysis.forest.words

    def near(self, i: int, step: int) -> Word:
        """Return the word `step` places from word `i`, or an empty one beyond its sentence."""
        sentence = self.forest.sentence
        inside = 0 <= i + step < len(sentence) and sentence[i + step] == sentence[i]
        return self.words[i + step] if inside else _NOTHING

    def form(self, i: int, step: int = 0) -> str:
        return self.near(i, step).form.lower()

    def sentence(self, i: int) -> tuple[Word, ...]:
        return self.analysis.doc.sentences[self.forest.sentence[i]].words

    def is_fused(self, i: int) -> bool:
        """Tell whether a word is the second part of a contraction."""
        word, before = self.words[i], self.near(i, -1)
        return (before.start, before.end) == (word.start, word.end)

    def is_enclitic(self, i: int, step: int = 0) -> bool:
        word = self.near(i, step)
        return word.token is not None and word.start > word.token[0]

    def is_subject(self, i: int) -> bool:
        return self.words[i].deprel in SUBJECTS

    def is_infinitive(self, i: int, step: int = 0) -> bool:
        return self.near(i, step).feature("VerbForm") == "Inf"

    def is_shouted(self, i: int) -> bool:
        """Tell whether a word's sentence is all in capitals."""
        words = self.sentence(i)
        return self.analysis.text[words[0].start : words[-1].end].isupper()

    def opens(self, i: int) -> bool:
        """Tell whether a word stands where any word would have a capital."""
        before = self.near(i, -1)
        return not before.form or (before.upos == "PUNCT" and before.form not in (",", ";"))

    def is_prose(self, start: int, end: int) -> bool:
        return self.source[start:end] == self.analysis.text[start:end]

    def spares_markup(self, splice: Splice) -> bool:
        """Tell whether a splice neither touches markup nor empties it, as in `*sua* casa`."""
        start, end, new = splice
        enclosed = not (self.is_prose(start - 1, start) or self.is_prose(end, end + 1))
        return self.is_prose(start, end) and bool(new or not enclosed)

    def end(self, i: int) -> int:
        """Return the end of the written word that holds word `i`."""
        word = self.words[i]
        return word.token[1] if word.token else word.end

    def replace(self, i: int, new: str, last: int | None = None) -> Splice:
        """Put `new` for word `i`, or for the words up to `last`, with the same capitals."""
        start, end = self.words[i].start, self.words[i if last is None else last].end
        if self.source[start].isupper():
            new = new[:1].upper() + new[1:]
        return Splice(start, end, new.upper() if self.is_shouted(i) else new)

    def append(self, i: int, new: str) -> Splice:
        """Put `new` after the written word that holds word `i`."""
        return Splice(self.end(i), self.end(i), " " + (new.upper() if self.is_shouted(i) else new))

    def remove(self, i: int) -> list[Splice]:
        """Drop a word and a space beside it. Its capital passes to the next word."""
        word, following = self.words[i], self.words[i + 1]
        start, end = word.start, word.end
        if self.source[end] == " ":
            end += 1
        elif self.source[start - 1 : start] == " ":
            start -= 1
        splices = [Splice(start, end, "")]
        if word.form.istitle() and following.form[0].islower():
            first = following.start
            splices.append(Splice(first, first + 1, self.source[first].upper()))
        return splices
