"""Choose the anaphors to replace, and the phrase for each."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from retoma._analysis.candidates import Candidate, predicate_of
from retoma._document import Chain, Mention
from retoma._languages.pronouns import Role
from retoma._rewrite.analysis import Analysis, Splice
from retoma._rewrite.clitics import clitic
from retoma._rewrite.given import locate
from retoma._rewrite.grammar import Phrase
from retoma._rewrite.nominals import description, pronoun
from retoma._rewrite.phrases import Phrases, joined
from retoma._rewrite.possessives import possessive
from retoma._rewrite.subjects import is_anticipated, subject

Rule = Callable[[Analysis, Candidate, Phrase], list[Splice]]
"""Returns nothing where the result would be in doubt."""
_REACH = 3  # Sentences. Further from the last mention, a verb is as likely to be impersonal.
_OWNER = re.compile(r"\b(?:del[ea]|seu|sua)s?\b", re.IGNORECASE)
_RULES: dict[str, tuple[str, Rule]] = {
    "personal": ("pronoun", pronoun),
    "demonstrative": ("pronoun", pronoun),
    "accusative": ("clitic", clitic),
    "dative": ("clitic", clitic),
    "possessive": ("possessive", possessive),
    "zero": ("zero", subject),
    "noun": ("description", description),
}


class Change(NamedTuple):
    """All that is done for one anaphor."""

    kind: str
    chain: int
    score: float | None
    splices: list[Splice]


@dataclass(eq=False)
class _Entity:
    """The mentions of a chain that are held together by sure links."""

    chain: Chain
    mentions: list[Mention] = field(default_factory=list)
    phrases: list[Phrase] | None = None


class Plan:
    def __init__(self, analysis: Analysis, threshold: float) -> None:
        self._text, candidates = analysis, locate(analysis)
        self._spelling = Phrases(analysis, candidates, self._inner)
        self._first: dict[int, _Entity] = {}
        self._placed: list[tuple[Candidate, Mention, _Entity]] = []
        for chain in analysis.doc.chains:
            for entity in _entities(chain, threshold):
                self._first.setdefault(chain.id, entity)
                located = ((candidates.get(m), m) for m in entity.mentions)
                self._placed += [(c, mention, entity) for c, mention in located if c]
        self._placed.sort(key=lambda item: (item[0].span[0], -item[0].span[1]))
        self._entities_at: dict[int, set[_Entity]] = defaultdict(set)
        self._nominals: dict[tuple[_Entity, int], list[Candidate]] = defaultdict(list)
        for candidate, _, entity in self._placed:
            if candidate.is_nominal or candidate.role is Role.INDEFINITE:
                self._nominals[entity, analysis.forest.sentence[candidate.head]].append(candidate)
            else:
                self._entities_at[candidate.head].add(entity)

    def chains(self) -> Iterator[Chain]:
        """Yield the chains, each with a label that can be read alone: not `o pai dela`."""
        for entity in self._first.values():
            label = entity.chain.label
            phrases = self._phrases(entity) if not label or _OWNER.search(label) else []
            label = phrases[0].after() if phrases else label or entity.mentions[0].text
            yield replace(entity.chain, label=label)

    def changes(self, kinds: Container[str], *, every: bool) -> Iterator[Change]:
        text = self._text
        taken: set[int] = set()  # Twice an offset for the gap before a character, and 1 for itself.
        settled: set[tuple[_Entity, int]] = set()
        latest: dict[_Entity, int] = {}
        addressed: dict[_Entity, int] = {}
        for anaphor, mention, entity in self._placed:
            kind, rule = _RULES.get(anaphor.role, ("", None))
            place = entity, text.forest.sentence[anaphor.head]
            # After `eu` or `você`, a verb or a `seu` that could be theirs is theirs.
            if anaphor.person != "3":
                addressed[entity] = anaphor.head
            elif entity in addressed and (
                anaphor.is_nominal
                or anaphor.role is Role.PERSONAL
                or (addressed[entity] in text.speech and anaphor.head not in text.speech)
            ):
                del addressed[entity]
            apart, latest[entity] = place[1] - latest.get(entity, place[1]), place[1]
            if not rule or kind not in kinds or entity in addressed:
                continue
            if kind == "zero" and apart > _REACH:
                continue
            if not every and (place in settled or self._is_named(anaphor, place)):
                continue
            phrase = self._fitting(entity, anaphor, mention)
            splices = rule(text, anaphor, phrase) if phrase else []
            claimed = {n for a, b, _ in splices for n in range(2 * a + (a < b), 2 * b + (a == b))}
            if splices and taken.isdisjoint(claimed) and all(map(text.spares_markup, splices)):
                taken |= claimed
                settled.add(place)
                yield Change(kind, entity.chain.id, mention.score, splices)
            elif kind == "zero" or (kind == "pronoun" and text.is_subject(anaphor.head)):
                settled.add(place)  # In `ele disse que o juiz viria` there are two people.

    def _is_named(self, anaphor: Candidate, place: tuple[_Entity, int]) -> bool:
        """Tell whether the sentence has named the entity, or is about to: `Ao sair, Ana …`."""
        text, forest = self._text, self._text.forest
        above, i = {anaphor.head}, anaphor.head
        while forest.heads[i] != i:
            above.add(i := forest.heads[i])
        verb = text.words[predicate_of(forest, anaphor.head)]
        if anaphor.role is Role.ZERO and verb.deprel == "conj":
            return True  # It shares the subject of the verb before it.
        return any(
            other.head < anaphor.head
            or (text.is_subject(other.head) and forest.heads[other.head] in above)
            for other in self._nominals.get(place, ())
            if not anaphor.is_nominal or forest.name(other.head)
        )

    def _fitting(self, entity: _Entity, anaphor: Candidate, mention: Mention) -> Phrase | None:
        text = self._text
        if not anaphor.is_nominal:
            # A mention that is more than its pronoun, or is in two chains, may mean anything.
            spare = text.text[mention.start : mention.end].split()[2:]
            if spare or len(self._entities_at[anaphor.head]) > 1:
                return None
        gender = None if anaphor.is_nominal else anaphor.gender
        agreeing = (p for p in self._phrases(entity) if p.agrees(gender, anaphor.number))
        phrase = next(agreeing, None)
        if not phrase or gender == "Neut" or self._is_unclear(entity, anaphor, phrase):
            return None
        return phrase

    def _is_unclear(self, entity: _Entity, anaphor: Candidate, phrase: Phrase) -> bool:
        text, forest, i = self._text, self._text.forest, anaphor.head
        if phrase.speaker is not None and (text.is_quoted(phrase.speaker) or text.is_quoted(i)):
            return True  # Somebody else may be saying `meu`.
        if phrase.is_partial and self._partial[phrase.members] > 1:
            return True  # `o irmão que saiu` and `o irmão que ficou`.
        guessed = any(mention.score is not None for mention in entity.mentions[:2])
        if guessed and not entity.chain.parts and anaphor.span[0] <= entity.mentions[0].start:
            return True  # Nothing before it was found to be its antecedent.
        if anaphor.role is Role.ZERO or text.is_subject(i):  # `É uma média`, `Chama-se Rui`
            verb = predicate_of(forest, i) if anaphor.role is Role.ZERO else forest.heads[i]
            if phrase.head in map(text.form, (verb, *forest.dependents(verb, "xcomp", "obj"))):
                return True
        if anaphor.role is Role.PERSONAL and text.form(i, -1) == "a":  # `viu-o a ele`
            earlier = (j for j in (i - 2, i - 3) if entity in self._entities_at.get(j, ()))
            if any(text.words[j].deprel in ("obj", "iobj") for j in earlier):
                return True
        if guessed and anaphor.role is Role.ZERO and is_anticipated(text, anaphor):
            return True
        polite = any(word.form.lower() in ("você", "vocês") for word in text.sentence(i))
        return guessed and polite and anaphor.role in (Role.ZERO, Role.POSSESSIVE, Role.DATIVE)

    @cached_property
    def _partial(self) -> Counter[tuple[tuple[str, str], ...]]:
        """Count the entities that only a clause tells apart, by the rest of their phrase."""
        found = (self._phrases(entity) for entity in self._first.values())
        return Counter(m for phrases in found for m in {p.members for p in phrases if p.is_partial})

    def _phrases(self, entity: _Entity) -> list[Phrase]:
        if entity.phrases is None:
            entity.phrases = []  # While they are made, so that no phrase holds itself.
            found = self._spelling.of(entity.mentions)
            if not found and entity is self._first[entity.chain.id]:
                parts = (self._first.get(part) for part in entity.chain.parts)
                whole = joined([next(iter(self._phrases(p)), None) if p else None for p in parts])
                found = [whole] if whole else []
            entity.phrases = found
        return entity.phrases

    def _inner(self, word: int) -> Phrase | None:
        phrases = [p for entity in self._entities_at.get(word, ()) for p in self._phrases(entity)]
        short = phrases and phrases[0].speaker is None and len(phrases[0].after().split()) < 8
        return phrases[0] if short else None


def _entities(chain: Chain, threshold: float) -> list[_Entity]:
    """Cut a chain at the links that score under the threshold."""
    owners: list[_Entity] = []
    for n, mention in enumerate(chain.mentions):
        sure = n and (mention.score is None or mention.score >= threshold)
        antecedent = min(n - 1, n if mention.antecedent is None else mention.antecedent)
        owners.append(owners[antecedent] if sure else _Entity(chain))
        owners[-1].mentions.append(mention)
    return list(dict.fromkeys(owners))
