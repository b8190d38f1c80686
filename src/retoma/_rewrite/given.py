"""Read mentions that have only offsets, where they say more than the parser did."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from retoma._analysis.candidates import Candidate, find_candidates, predicate_of
from retoma._analysis.locate import Locator
from retoma._document import Chain, Mention
from retoma._languages.facts import LANGUAGES
from retoma._languages.pronouns import PRONOUNS, Role
from retoma._rewrite.analysis import Analysis
from retoma._rewrite.grammar import JOINED_CLITICS, words

_SPEAKERS = words("eu me mim nós meu minha nosso nossa")


def locate(text: Analysis) -> dict[Mention, Candidate]:
    """Return the candidate that each mention stands for, if it has one."""
    return _Reader(text).located


class _Reader:
    def __init__(self, text: Analysis) -> None:
        self._text, self.forest = text, text.forest
        self.candidates = find_candidates(text.forest, LANGUAGES["pt"])
        self._anaphors: dict[int, list[Candidate]] = defaultdict(list)
        for candidate in self.candidates:
            if candidate.role in (Role.ZERO, Role.ACCUSATIVE, Role.DATIVE):
                self._anaphors[candidate.head].append(candidate)
        chains = text.doc.chains
        mentions = list({m: None for chain in chains for m in chain.mentions if not m.spans})
        found = Locator(self.forest, self.candidates).assign(mentions)
        self.located = {mentions[n]: self.candidates[i] for n, i in found.items()}
        for chain in chains:
            if not any(mention.text.lower() in _SPEAKERS for mention in chain.mentions):
                self._trust(chain)

    def _trust(self, chain: Chain) -> None:
        """Where a form can be read in two ways, follow a chain that is given as certain."""
        nouns = [c for m in chain.mentions if (c := self.located.get(m)) and c.is_nominal]
        for n, mention in enumerate(chain.mentions):
            if mention.score is not None or mention.spans:
                continue
            found = self.located.get(mention)
            inside = range(
                bisect_right(self._text.words, mention.start, key=lambda word: word.end),
                bisect_left(self._text.words, mention.end, key=lambda word: word.start),
            )
            alone = len({self._text.words[i].start for i in inside}) == 1  # As in `dela`.
            if alone and (not found or found.is_nominal):
                found = self._by_form(inside[-1], mention) or found
            elif n and not found:
                found = self._in_verb(inside, mention, nouns)
            if found:
                self.located[mention] = self._as_third_person(found)

    def _as_third_person(self, found: Candidate) -> Candidate:
        """`estava` and the `nos` of `viram-nos` have two persons each."""
        text, i = self._text, found.head
        if found.person != "1" or text.is_quoted(i):
            return found
        if found.role is Role.ZERO and text.form(i).endswith(
            ("a", "sse", "quis", "soube", "trouxe")
        ):
            return replace(found, person="3")
        if text.form(i) == "nos" and text.is_enclitic(i) and text.form(i, -1).endswith(("m", "ão")):
            return replace(found, person="3", gender="Masc")
        return found

    def _in_verb(
        self, inside: range, mention: Mention, nouns: Sequence[Candidate]
    ) -> Candidate | None:
        """Tools that keep `leu-o` whole mean its subject or its clitic: the one that agrees."""
        text = self._text
        if not all(text.is_enclitic(i) or text.words[i].upos in ("VERB", "AUX") for i in inside):
            return None
        readings = [
            c
            for c in (self._as_third_person(c) for i in inside for c in self._anaphors.get(i, ()))
            if c.person == "3"
            and mention.kind in (None, c.kind)
            and any(c.number == n.number and c.gender in (None, n.gender) for n in nouns)
        ]
        return readings[0] if len(readings) == 1 else None

    def _by_form(self, i: int, mention: Mention) -> Candidate | None:
        """Read a mention of one word that the tagger took for something else."""
        text, forest = self._text, self.forest
        word, form = text.words[i], text.form(i)
        if (span := (word.start, word.end))[1] != mention.end:
            return None
        bare = Candidate(head=i, first=i, last=i, span=span, head_span=span, role=Role.ZERO)
        if pronoun := PRONOUNS["pt"].get(form[1:] if form in JOINED_CLITICS else form):
            attached = text.is_enclitic(i) or text.near(i, 1).upos in ("VERB", "AUX")
            fits = pronoun.role in ("personal", "dative", *["accusative"] * attached)
            return replace(bare, **pronoun._asdict()) if fits else None
        is_verb = word.upos not in ("NOUN", "PROPN", "PRON") and form.endswith(("ou", "ram"))
        has_subject = forest.dependents(predicate_of(forest, i), "nsubj", "nsubj:pass")
        if has_subject or not (mention.kind == "zero" or (is_verb and not mention.kind)):
            return None
        return replace(bare, number="Plur" if form.endswith(("m", "ão")) else "Sing")
