"""Read mentions that have only offsets, where they say more than the parser did."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from retoma._analysis.candidates import Candidate, predicate_of
from retoma._analysis.forest import SUBJECTS
from retoma._document import Chain, Mention
from retoma._languages.pronouns import PRONOUNS, Role
from retoma._languages.verbs import FIRST_OR_THIRD, JOINED_CLITICS
from retoma._rewrite.draft import Draft

_NASAL_ENDINGS = ("m", "ão")  # Those of the third person plural.


def locate(draft: Draft, chains: Sequence[Chain]) -> dict[Mention, Candidate]:
    """Return the candidate that each mention stands for, if it has one."""
    return _Reader(draft, chains).located


class _Reader:
    def __init__(self, draft: Draft, chains: Sequence[Chain]) -> None:
        self._draft, candidates = draft, draft.analysis.candidates
        self._in_verbs: dict[int, list[Candidate]] = defaultdict(list)
        for candidate in candidates:
            if candidate.role in (Role.ZERO, Role.ACCUSATIVE, Role.DATIVE):
                self._in_verbs[candidate.head].append(candidate)
        mentions = list(dict.fromkeys(m for chain in chains for m in chain.mentions if not m.spans))
        found = draft.analysis.locate(mentions)
        self.located = {mentions[n]: candidates[i] for n, i in found.items()}
        for chain in chains:
            own = [self.located[m] for m in chain.mentions if m in self.located]
            is_guessed = any(mention.score is not None for mention in chain.mentions)
            if not is_guessed:
                self._trust(chain, own)

    def _trust(self, chain: Chain, own: Sequence[Candidate]) -> None:
        """Where a form can be read in two ways, follow a chain that is given as certain."""
        words = self._draft.words
        nouns = [candidate for candidate in own if candidate.is_nominal]
        speaks = any(c.person == "1" and c.role in (Role.PERSONAL, Role.POSSESSIVE) for c in own)
        for n, mention in enumerate(chain.mentions):
            if mention.spans:
                continue
            found = self.located.get(mention)
            inside = self._draft.forest.within((mention.start, mention.end))
            is_one_word = len({words[i].start for i in inside}) == 1  # As in `dela`.
            if is_one_word and (not found or found.is_nominal):
                found = self._by_form(inside[-1], mention) or found
            elif n and not found:
                found = self._in_verb(inside, mention, nouns)
            if found:
                self.located[mention] = found if speaks else self._as_third_person(found)

    def _as_third_person(self, found: Candidate) -> Candidate:
        """`estava` and the `nos` of `viram-nos` have two persons each."""
        draft, i = self._draft, found.head
        if found.person != "1" or draft.analysis.voices.turn(i):
            return found
        if found.role is Role.ZERO and FIRST_OR_THIRD.fullmatch(draft.form(i)):
            return replace(found, person="3")
        after_nasal = draft.is_enclitic(i) and draft.form(i, -1).endswith(_NASAL_ENDINGS)
        if after_nasal and draft.form(i) == "nos":
            return replace(found, person="3", gender="Masc")
        return found

    def _in_verb(
        self, inside: range, mention: Mention, nouns: Sequence[Candidate]
    ) -> Candidate | None:
        """Tools that keep `leu-o` whole mean its subject or its clitic: the one that agrees."""
        draft = self._draft
        if not all(draft.is_enclitic(i) or draft.words[i].upos in ("VERB", "AUX") for i in inside):
            return None
        readings = [self._as_third_person(c) for i in inside for c in self._in_verbs.get(i, ())]
        fitting = [
            c
            for c in readings
            if c.person == "3"
            and mention.kind in (None, c.kind)
            and any(c.number == noun.number and c.gender in (None, noun.gender) for noun in nouns)
        ]
        return fitting[0] if len(fitting) == 1 else None

    def _by_form(self, i: int, mention: Mention) -> Candidate | None:
        """Read a mention of one word that the tagger took for something else."""
        draft, forest = self._draft, self._draft.forest
        word, form = draft.words[i], draft.form(i)
        if word.end != mention.end:
            return None
        span = word.start, word.end
        bare = Candidate(head=i, first=i, last=i, span=span, head_span=span, role=Role.ZERO)
        if pronoun := PRONOUNS["pt"].get(form[1:] if form in JOINED_CLITICS else form):
            has_verb = draft.is_enclitic(i) or draft.near(i, 1).upos in ("VERB", "AUX")
            is_clitic = pronoun.role is Role.ACCUSATIVE and has_verb
            fits = is_clitic or pronoun.role in (Role.PERSONAL, Role.DATIVE)
            return replace(bare, **pronoun._asdict()) if fits else None
        is_preterite = word.upos not in ("NOUN", "PROPN", "PRON") and form.endswith(("ou", "ram"))
        is_verb = mention.kind == "zero" or (is_preterite and not mention.kind)
        if not is_verb or forest.dependents(predicate_of(forest, i), *SUBJECTS):
            return None
        return replace(bare, number="Plur" if form.endswith(_NASAL_ENDINGS) else "Sing")
