"""Turn the mentions of an entity into phrases that can stand anywhere: `uma rã` into `a rã`."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from retoma._analysis.candidates import Candidate
from retoma._document import Mention
from retoma._languages.pronouns import PRONOUNS, Role
from retoma._rewrite.analysis import QUOTES, Analysis
from retoma._rewrite.grammar import AGREEMENT, ARTICLES, Phrase, singular, words

_LONGEST = 9  # Words. A longer phrase loses its last complements.
_DROPPED = words(
    "um uma uns umas este esta estes estas esse essa esses essas aquele aquela aqueles aquelas"
    " alguns algumas vários várias diversos diversas muitos muitas certo certa certos certas"
) | set(AGREEMENT)
_KEPT = words("outro outra outros outras mesmo mesma mesmos mesmas demais tal tais")
_CIRCUMSTANCES = words("em por para até desde após durante")
_AMOUNTS = words("dezenas dúzias centenas milhares milhões bilhões toneladas montes")
_VAGUE = words("maioria parte metade cento % resto coisa coisas seguinte")
_OURS = words("meu minha meus minhas nosso nossa nossos nossas")
_HONORIFICS = words(
    "sr. sra. srta. dr. dra. prof. profa. d. dom dona senhor senhora doutor doutora frei são"
)
_ABOUT = words("cerca mais menos perto")
_MOST_MEMBERS = 4


class Phrases:
    """`inner` gives the phrase for an anaphor inside a mention, by its word: `o pai dela`."""

    def __init__(
        self,
        analysis: Analysis,
        located: Mapping[Mention, Candidate],
        inner: Callable[[int], Phrase | None],
    ) -> None:
        self._text, self._forest, self._words = analysis, analysis.forest, analysis.words
        self._located, self._inner = located, inner
        self._common = {word.form for word in self._words if word.upos == "NOUN"}

    def of(self, mentions: Sequence[Mention]) -> list[Phrase]:
        """Return the names, the fullest form of the first in front, and then the noun phrases."""
        located = ((mention, self._located.get(mention)) for mention in mentions)
        found = [p for m, c in located if c for p in self._phrases(m, c)]
        names = [phrase for phrase in found if phrase.is_name]
        if names:
            names.insert(0, _best_name(names))
        return list(dict.fromkeys(names + found))

    def _phrases(self, mention: Mention, candidate: Candidate) -> Iterator[Phrase]:
        forest, head = self._forest, candidate.head
        if not self._text.is_prose(self._words[head].start, mention.start):
            return  # The mention is a piece of some code.
        if phrase := self._some_of(head, mention.end):
            yield phrase
            return
        if not candidate.is_nominal:
            return
        step, first = -1, self._with_hedge(candidate.first)
        while (word := self._text.near(first, step)).end > mention.start:
            if word.upos not in ("ADP", "PUNCT", "DET", "CCONJ"):
                return  # The mention is more than this phrase: a clause, or a quantity.
            step -= 1
        if candidate.role is Role.JOINED:
            heads = [head, *forest.conjuncts(head)]
            members = [self._name(i, mention.end) or self._noun(i, mention.end) for i in heads]
            if phrase := joined(members):
                yield phrase
            return
        if any(self._words[i].end <= mention.end for i in forest.dependents(head, "conj")):
            return
        asides = [i for i in forest.dependents(head, "appos") if self._words[i].end <= mention.end]
        names = [self._name(i, mention.end) for i in (head, *asides[:1])]
        if phrase := next(filter(None, names), None) or self._noun(head, mention.end):
            yield phrase

    def _some_of(self, head: int, limit: int) -> Phrase | None:
        """`um dos maiores bancos` is `o banco`, and `três dos alunos` are `os três alunos`."""
        text, count = self._text, self._text.form(head)
        nouns = [i for i in self._forest.dependents(head, "nmod") if self._words[i].end <= limit]
        gender, number = AGREEMENT.get(text.form(head, 2), ("", ""))
        one = count in ("um", "uma")
        if not nouns or text.form(head, 1) != "de" or number != "Plur":
            return None
        word, noun = self._words[nouns[0]], text.form(nouns[0])
        if word.upos != "NOUN" or not (one or self._words[head].upos == "NUM"):
            return None
        if self._with_hedge(head) < head or not (spelled := singular(noun) if one else noun):
            return None
        number = "Sing" if one else "Plur"
        return Phrase(
            members=((ARTICLES[gender, number], spelled if one else f"{count} {spelled}"),),
            gender=gender,
            number=number,
            is_person=word.semantic_class == "person",
            head=spelled,
            is_partial=True,
        )

    def _with_hedge(self, i: int) -> int:
        """Return the first word of `cerca de 200` or `quase mil`, given the number."""
        text = self._text
        if self._words[i].upos != "NUM":
            return i
        if text.form(i, -1) == "de" and text.form(i, -2) in _ABOUT:
            return i - 2
        return i - (text.form(i, -1) in ("quase", "aproximadamente"))

    def _name(self, head: int, limit: int) -> Phrase | None:
        forest, word = self._forest, self._words[head]
        name = [i for i in forest.name(head) if self._words[i].end <= limit]
        if not name or not self._words[name[0]].form[0].isupper():
            return None
        first, last, before = name[0], name[-1], self._text.near(name[0], -1)
        is_person = word.semantic_class == "person"
        article, titled = "", before.form.lower() in _HONORIFICS
        if titled:  # `a Sra. Leme` is not `o Sr. Leme`.
            first, is_person, before = first - 1, True, self._text.near(first, -2)
        if word.upos != "PROPN" and not (titled and first == head):
            # `o rio Doce` is not `Doce`, nor is `o paciente B` just `B`.
            if not is_person or word.feature("Number") == "Plur" or not self._words[last].form[1:]:
                phrase = self._noun(head, self._words[last].end)
                return phrase and replace(phrase, is_name=True)
        elif determiners := self._determiners(head):
            if [self._text.form(i) in AGREEMENT for i in determiners] != [True]:
                return None
            if before.form.istitle() and first - 1 in determiners and not self._opens(first - 1):
                first -= 1  # The article is part of the name: `O Globo`.
            else:
                article = self._text.form(determiners[0])
        elif self._text.form(head) in self._common and self._text.form(head, 1) == "de":
            return None  # `Presidente da Câmara` needs an article.
        while self._is_name_part(last + 1, limit):
            last += 1
        last = next((i - 1 for i in range(first + 1, last) if self._text.form(i) == "ou"), last)
        gender, number = AGREEMENT.get(article, (word.feature("Gender"), word.feature("Number")))
        if (spelled := self._spell(first, last)) is None:
            return None
        return Phrase(
            members=((article, spelled),),
            gender=gender,
            number=number or "Sing",
            is_name=True,
            is_person=is_person,
            head=self._text.form(first),
        )

    def _determiners(self, head: int) -> list[int]:
        """The parser may hang an article from an adjective: `a velha Europa`."""
        bearers = [head, *(i for i in self._forest.dependents(head, "amod") if i < head)]
        return [i for bearer in bearers for i in self._forest.dependents(bearer, "det", "nummod")]

    def _is_name_part(self, i: int, limit: int) -> bool:
        word = self._text.near(i - 1, 1)
        return word.end <= limit and (word.upos == "PROPN" or word.form.isdecimal())

    def _opens(self, i: int) -> bool:
        return self._text.opens(i) or self._text.is_fused(i)

    def _noun(self, head: int, limit: int) -> Phrase | None:
        text, word = self._text, self._words[head]
        first, last = self._forest.phrase(head, clauses=False)
        if word.upos not in ("NOUN", "PROPN", "ADJ") or text.form(head) in _VAGUE:
            return None
        if text.form(first, -1) == "de" and text.form(first, -2) in _AMOUNTS and first == head:
            return None  # `centenas de alunos` are not `os alunos`.
        gender, number = word.feature("Gender"), word.feature("Number")
        owner = speaker = None
        while first < head and text.form(first) not in _KEPT:
            form, pronoun = text.form(first), PRONOUNS["pt"].get(text.form(first))
            if form in _DROPPED or (form in ("todos", "todas") and text.form(first, 1) in _DROPPED):
                gender = "Fem" if form.endswith(("a", "as")) else "Masc"
                number = "Plur" if form.endswith("s") else "Sing"
            elif pronoun and pronoun.role is Role.POSSESSIVE:
                if pronoun.person != "3":
                    speaker = first
                    break
                if not (owner := self._inner(first)):
                    return None
            elif (
                self._words[first].upos in ("NOUN", "PROPN", "ADJ", "NUM", "VERB") or form == "mais"
            ):
                break
            else:
                return None  # `cada aluno` and `nenhum aluno` have no definite form.
            first += 1
        first = max([first, *(i + 1 for i in range(first, head) if text.form(i) == ",")])
        last = self._shortened(head, first, last, limit)
        if "de" in map(text.form, range(first, head)):
            return None
        first = self._with_hedge(first)
        article, spelled = ARTICLES.get((gender or "", number or "")), self._spell(first, last)
        if not article or spelled is None:
            return None
        if text.is_shouted(head):
            spelled = spelled.lower() if not self._forest.name(head) else spelled
        elif text.opens(first) and self._words[first].upos != "PROPN":
            spelled = re.sub(r"^\w(?![A-Z])", lambda letter: letter[0].lower(), spelled)
        return Phrase(
            members=((article, f"{spelled} {owner.after('de')}" if owner else spelled),),
            gender=gender,
            number=number or "Sing",
            is_name=word.form.istitle() and not text.opens(head) and word.upos == "NOUN",
            is_person=word.semantic_class == "person",
            speaker=speaker,
            head=text.form(head),
            is_partial=bool(self._forest.dependents(head, "acl:relcl")),
        )

    def _shortened(self, head: int, first: int, last: int, limit: int) -> int:
        """Return the last word to keep: not a circumstance, an aside or half a complement."""
        text, kept = self._text, head
        for i in range(head + 1, last + 2):
            word = self._words[min(i, last)]
            whole = self._words[i - 1].upos not in ("ADP", "DET", "CCONJ", "ADV", "SCONJ")
            stops = (
                i > last or word.end > limit or (word.upos == "PUNCT" and word.form not in QUOTES)
            )
            stops = stops or (i == head + 1 and text.form(i) in _OURS)
            circumstance = text.form(min(i, last)) in _CIRCUMSTANCES
            if whole and (stops or word.upos == "ADP"):
                if i - first > _LONGEST and kept > head:
                    break
                kept = i - 1
            if stops or circumstance:
                break
        return kept

    def _spell(self, first: int, last: int) -> str | None:
        """Return words as written, on one line, with no markup and no anaphor of their own."""
        text, spelled, end = self._text, "", self._words[first].start
        for i in range(first, last + 1):
            word, pronoun = self._words[i], PRONOUNS["pt"].get(text.form(i))
            written = text.text[word.start : word.end]
            if (
                pronoun
                and pronoun.role in (Role.PERSONAL, Role.POSSESSIVE)
                and pronoun.person == "3"
            ):
                if not (text.form(i, -1) == "de" and pronoun.gender and (inner := self._inner(i))):
                    return None
                spelled = f"{spelled.rpartition(' ')[0]} {inner.after('de')}"
            elif i == first and text.is_fused(i):
                spelled = word.form
            elif not text.is_fused(i):
                spelled += " " * any(map(str.isspace, text.text[end : word.start])) + written
            end = word.end
        spelled = " ".join(re.sub(r"(?<=\w-)\s+-?|\u00ad", "", spelled).split())
        quotes = sum(word.form in QUOTES for word in self._words[first : last + 1])
        return None if quotes % 2 else unicodedata.normalize("NFC", spelled)


def _best_name(names: Sequence[Phrase]) -> Phrase:
    """Return the first name, or its full form, with an article if any mention gives it one."""
    best = names[0]
    if best.is_person and " " not in (short := best.members[0][1]):
        fuller = (name for name in names if {short} < set(name.members[0][1].split()))
        best = next((name for name in fuller if name.is_person), best)
    nouns = [noun for _, noun in best.members]
    same = (name for name in names if [noun for _, noun in name.members] == nouns)
    return next((name for name in same if name.members[0][0]), best)


def joined(parts: Sequence[Phrase | None]) -> Phrase | None:
    """Coordinate phrases, unless one of them is missing."""
    phrases = [part for part in parts if part and part.speaker is None]
    if not 1 < len({phrase.members for phrase in phrases}) == len(parts) <= _MOST_MEMBERS:
        return None
    return Phrase(
        members=tuple(member for phrase in phrases for member in phrase.members),
        gender="Fem" if all(phrase.gender == "Fem" for phrase in phrases) else "Masc",
        number="Plur",
        is_name=all(phrase.is_name for phrase in phrases),
        is_person=all(phrase.is_person for phrase in phrases),
    )
