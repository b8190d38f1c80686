"""Turn a mention into a phrase that can stand anywhere: `uma rã` into `a rã`."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from retoma._analysis.candidates import Candidate, is_emoji
from retoma._document import Mention
from retoma._languages import noun_phrases as lexicon
from retoma._languages.letters import fold
from retoma._languages.noun_phrases import AGREEMENT, ARTICLES
from retoma._languages.pronouns import PRONOUNS, Role
from retoma._languages.speakers import PARTICLES, ROLES
from retoma._rewrite.draft import QUOTES, Draft
from retoma._rewrite.grammar import Phrase, joined, singular
from retoma._syntax.tokens import spell, tokens_of

_LONGEST = 9  # Words. A longer phrase loses its last complements.
_UNFINISHED = ("ADP", "DET", "CCONJ", "ADV", "SCONJ")  # No phrase ends on one of these.
_CONTENT = ("NOUN", "PROPN", "ADJ", "NUM", "VERB")
_FIRST_LETTER = re.compile(r"^\w(?![A-Z])")  # Not that of an acronym.
_PARTICLE = re.compile(f"(?<= )(?:{PARTICLES})(?= )", re.IGNORECASE)


class _Opening(NamedTuple):
    """What the determiners of a noun phrase say."""

    first: int
    """The first word that stays."""
    gender: str | None
    number: str | None
    owner: Phrase | None = None
    speaker: int | None = None


class Phrases:
    """`owner` gives the phrase for an anaphor inside a mention, by its word: `o pai dela`.

    A `limit` is the offset where the mention ends.
    """

    def __init__(self, draft: Draft, owner: Callable[[int], Phrase | None]) -> None:
        self._draft, self._forest, self._words = draft, draft.forest, draft.words
        self._owner = owner
        self._common = {word.form for word in self._words if word.upos == "NOUN"}

    def of(self, mention: Mention, candidate: Candidate) -> Phrase | None:
        head, limit = candidate.head, mention.end
        if candidate.is_label:
            return self._label(candidate)
        if not self._draft.is_prose(self._words[head].start, mention.start):
            return None  # The mention is a piece of some code.
        if self._is_company_form(head):  # The parser may set `Lda.` apart from its name.
            return self._name(self._forest.heads[head], limit)
        if phrase := self._some_of(head, limit):
            return phrase
        if not candidate.is_nominal or self._starts_earlier(mention, candidate):
            return None
        if candidate.role is Role.JOINED:
            heads = [head, *self._forest.conjuncts(head)]
            return joined([self._name(i, limit) or self._noun(i, limit) for i in heads])
        if self._dependents(head, "conj", limit):
            return None
        names = (self._name(i, limit) for i in (head, *self._dependents(head, "appos", limit)[:1]))
        return next(filter(None, names), None) or self._noun(head, limit)

    def _dependents(self, head: int, relation: str, limit: int) -> list[int]:
        return [i for i in self._forest.dependents(head, relation) if self._words[i].end <= limit]

    def _starts_earlier(self, mention: Mention, candidate: Candidate) -> bool:
        """Tell whether a mention is more than its phrase: a clause, or a quantity."""
        first = self._with_hedge(candidate.first)
        before = self._forest.within((mention.start, self._words[first].start))
        sentence = self._forest.sentence
        return any(
            self._words[i].upos not in ("ADP", "PUNCT", "DET", "CCONJ")
            for i in before
            if sentence[i] == sentence[first]
        )

    def _label(self, label: Candidate) -> Phrase | None:
        """`CARLA` is `Carla`, and `Cliente` is `o cliente`."""
        spelled = self._spell(label.head, label.last)
        if not spelled or not (spelled[0].isalpha() and spelled[1:].strip(".")):
            return None  # A telephone number, or the `P` of a question.
        if fold(spelled) in PRONOUNS["pt"]:
            return None
        if spelled.isupper():
            spelled = _PARTICLE.sub(lambda particle: particle[0].lower(), spelled.title())
        is_role = fold(spelled) in ROLES
        gender = "Fem" if is_role and spelled.endswith("a") else label.gender or "Masc"
        article = self._draft.form(label.first) if label.first < label.head else ""
        if is_role:
            article, spelled = article or ARTICLES[gender, "Sing"], spelled.lower()
        return Phrase(
            members=((article, spelled),),
            gender=AGREEMENT[article][0] if article else gender,
            number="Sing",
            is_name=not is_role,
            is_person=True,
            head=self._draft.form(label.head),
        )

    def _some_of(self, head: int, limit: int) -> Phrase | None:
        """`um dos maiores bancos` is `o banco`, and `três dos alunos` are `os três alunos`."""
        draft, count = self._draft, self._draft.form(head)
        nouns = self._dependents(head, "nmod", limit)
        gender, number = AGREEMENT.get(draft.form(head, 2), ("", ""))
        if not nouns or draft.form(head, 1) != "de" or number != "Plur":
            return None
        word, noun, is_one = self._words[nouns[0]], draft.form(nouns[0]), count in ("um", "uma")
        is_exact = is_one or (self._words[head].upos == "NUM" and self._with_hedge(head) == head)
        spelled = singular(noun) if is_one else noun
        if word.upos != "NOUN" or not is_exact or not spelled:
            return None
        number = "Sing" if is_one else "Plur"
        return Phrase(
            members=((ARTICLES[gender, number], spelled if is_one else f"{count} {spelled}"),),
            gender=gender,
            number=number,
            is_person=word.semantic_class == "person",
            head=spelled,
            is_partial=True,
        )

    def _with_hedge(self, i: int) -> int:
        """Return the first word of `cerca de 200` or `quase mil`, given the number."""
        before = self._draft.form(i, -1)
        if self._words[i].upos != "NUM":
            return i
        if before == "de" and self._draft.form(i, -2) in lexicon.HEDGES_WITH_DE:
            return i - 2
        return i - 1 if before in lexicon.HEDGES else i

    def _name(self, head: int, limit: int) -> Phrase | None:
        draft, word = self._draft, self._words[head]
        name = [i for i in self._forest.name(head) if self._words[i].end <= limit]
        if not name or not self._words[name[0]].form[0].isupper() or self._is_company_form(head):
            return None
        first, last = name[0], name[-1]
        article, is_person = "", word.semantic_class == "person"
        is_titled = draft.form(first, -1) in lexicon.HONORIFICS
        if is_titled:  # `a Sra. Leme` is not `o Sr. Leme`.
            first, is_person = first - 1, True
        if word.upos != "PROPN" and not (is_titled and first == head):
            # `o rio Doce` is not `Doce`, nor is `o paciente B` just `B`.
            is_letter = len(self._words[last].form) == 1
            if not is_person or word.feature("Number") == "Plur" or is_letter:
                phrase = self._noun(head, self._words[last].end)
                return phrase and replace(phrase, is_name=True)
        elif determiners := self._determiners(head):
            if len(determiners) > 1 or draft.form(determiners[0]) not in AGREEMENT:
                return None
            if determiners == [first - 1] and self._is_capital_by_right(first - 1):
                first -= 1  # The article is part of the name: `O Globo`.
            else:
                article = draft.form(determiners[0])
        elif draft.form(head) in self._common and draft.form(head, 1) == "de":
            return None  # `Presidente da Câmara` needs an article.
        if not article and (title_gender := lexicon.gender_of_title(self._words[first].form)):
            article = ARTICLES[title_gender, "Sing"]  # `Entre, sr. Luís` gives `o sr. Luís`.
        gender, number = AGREEMENT.get(article, (word.feature("Gender"), word.feature("Number")))
        if not (spelled := self._spell(first, self._end_of_name(first, last, limit))):
            return None
        return Phrase(
            members=((article, spelled),),
            gender=gender,
            number=number or "Sing",
            is_name=True,
            is_person=is_person,
            head=draft.form(first),
        )

    def _determiners(self, head: int) -> list[int]:
        """The parser may hang an article from an adjective: `a velha Europa`.

        The `seu` of `o seu Bento` is short for `senhor`, and so is none.
        """
        bearers = [head, *(i for i in self._forest.dependents(head, "amod") if i < head)]
        found = [i for bearer in bearers for i in self._forest.dependents(bearer, "det", "nummod")]
        is_mister = (
            self._words[head].semantic_class == "person" and self._draft.form(head, -1) == "seu"
        )
        return [i for i in found if i != head - 1] if is_mister else found

    def _is_capital_by_right(self, i: int) -> bool:
        draft = self._draft
        return self._words[i].form.istitle() and not (draft.opens(i) or draft.is_fused(i))

    def _end_of_name(self, first: int, last: int, limit: int) -> int:
        """Add the words that the tree left out of a name, and drop a second name after `ou`."""
        while (word := self._draft.near(last, 1)).end <= limit and (
            word.upos == "PROPN" or word.form.isdecimal()
        ):
            last += 1
        return next((i - 1 for i in range(first + 1, last) if self._draft.form(i) == "ou"), last)

    def _is_company_form(self, i: int) -> bool:
        return lexicon.is_company_form(self._words[i].form)

    def _noun(self, head: int, limit: int) -> Phrase | None:
        draft, word = self._draft, self._words[head]
        first, last = self._forest.phrase(head, clauses=False)
        is_vague = draft.form(head) in lexicon.VAGUE or self._is_company_form(head)
        if word.upos not in ("NOUN", "PROPN", "ADJ") or is_vague:
            return None
        if (
            first == head
            and draft.form(head, -1) == "de"
            and draft.form(head, -2) in lexicon.AMOUNTS
        ):
            return None  # `centenas de alunos` are not `os alunos`.
        if not (opening := self._opening(first, head)):
            return None
        commas = [i for i in range(opening.first, head) if draft.form(i) == ","]
        first = commas[-1] + 1 if commas else opening.first
        if "de" in map(draft.form, range(first, head)):
            return None
        last = self._shortened(head, first, last, limit)
        first, owner = self._with_hedge(first), opening.owner
        if self._is_anaphor(last) and draft.form(last, -1) == "de" and not owner:  # `o pai dela`
            owner, last = self._owner(last), last - 2
            if not owner:
                return None
        article = ARTICLES.get((opening.gender or "", opening.number or ""))
        if not article or not (spelled := self._spell(first, last)):
            return None
        if draft.is_shouted(head):
            spelled = spelled if self._forest.name(head) else spelled.lower()
        elif draft.opens(first) and self._words[first].upos != "PROPN":
            spelled = _FIRST_LETTER.sub(lambda letter: letter[0].lower(), spelled)
        return Phrase(
            members=((article, f"{spelled} {owner.after('de')}" if owner else spelled),),
            gender=opening.gender,
            number=opening.number or "Sing",
            is_name=word.form.istitle() and not draft.opens(head) and word.upos == "NOUN",
            is_person=word.semantic_class == "person",
            speaker=opening.speaker,
            head=draft.form(head),
            is_partial=bool(self._forest.dependents(head, "acl:relcl")),
            strength=owner.strength if owner else 1,
        )

    def _opening(self, first: int, head: int) -> _Opening | None:
        """Read the determiners. `cada aluno` and `nenhum aluno` have no definite form."""
        draft, word = self._draft, self._words[head]
        gender, number, owner = word.feature("Gender"), word.feature("Number"), None
        for i in range(first, head):
            form, pronoun = draft.form(i), PRONOUNS["pt"].get(draft.form(i))
            before_article = form in lexicon.ALL and draft.form(i, 1) in lexicon.INTRODUCING
            if form in lexicon.INTRODUCING or before_article:
                gender = "Fem" if form.endswith(("a", "as")) else "Masc"
                number = "Plur" if form.endswith("s") else "Sing"
            elif pronoun and pronoun.role is Role.POSSESSIVE:
                if pronoun.person != "3":
                    return _Opening(i, gender, number, owner, speaker=i)
                if not (owner := self._owner(i)):
                    return None
            elif (
                form in lexicon.DISTINGUISHING or self._words[i].upos in _CONTENT or form == "mais"
            ):
                return _Opening(i, gender, number, owner)
            elif not is_emoji(form):
                return None
        return _Opening(head, gender, number, owner)

    def _shortened(self, head: int, first: int, last: int, limit: int) -> int:
        """Return the last word to keep: not a circumstance, an aside or half a complement."""
        kept = head
        for i in range(head + 1, last + 2):
            stops = i > last or self._ends_phrase(i, head, limit)
            at_boundary = stops or self._words[i].upos == "ADP" or self._draft.form(i) == "como"
            if at_boundary and self._words[i - 1].upos not in _UNFINISHED:
                if i - first > _LONGEST and kept > head:
                    break
                kept = i - 1
            if stops or self._draft.form(i) in lexicon.CIRCUMSTANCES:
                break
        return kept

    def _ends_phrase(self, i: int, head: int, limit: int) -> bool:
        word, pronoun = self._words[i], PRONOUNS["pt"].get(self._draft.form(i))
        is_pause = word.upos == "PUNCT" and word.form not in QUOTES
        is_ours = pronoun is not None and pronoun.role is Role.POSSESSIVE and pronoun.person != "3"
        return word.end > limit or is_pause or (is_ours and i == head + 1)  # `um amigo meu`

    def _is_anaphor(self, i: int) -> bool:
        pronoun = PRONOUNS["pt"].get(self._draft.form(i))
        if not pronoun or pronoun.person != "3":
            return False
        return pronoun.role in (Role.PERSONAL, Role.POSSESSIVE)

    def _spell(self, first: int, last: int) -> str | None:
        """Return mended words on one line, with no markup or emoji, unless they hold an anaphor."""
        draft, text = self._draft, self._draft.analysis.text
        inside = range(first, self._forest.with_company_form(last) + 1)
        words = [self._words[i] for i in inside if not is_emoji(self._words[i].form)]
        has_open_quote = sum(word.form in QUOTES for word in words) % 2
        if has_open_quote or any(map(self._is_anaphor, inside)):
            return None
        tokens, _ = tokens_of(text, words)
        pieces = spell(text, tokens)
        for n, token in enumerate(tokens):
            if not draft.is_prose(token.start, token.end):  # Code is copied as it stands.
                pieces[n] = " " + draft.source[token.start : token.end]
        return "".join(pieces).strip()
