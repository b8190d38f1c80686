"""The phrases that each chain offers, and the surest of them for an anaphor."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from retoma._analysis.candidates import Candidate
from retoma._analysis.voices import Part
from retoma._document import Chain
from retoma._languages.pronouns import Role
from retoma._rewrite.draft import Draft
from retoma._rewrite.given import locate
from retoma._rewrite.grammar import Phrase, joined
from retoma._rewrite.names import ShortNames, given_name, names_first
from retoma._rewrite.phrases import Phrases
from retoma._rewrite.scores import Calibrations, path_strengths

_NEARLY_AS_SURE = 0.85
"""A better phrase, such as a name, is taken while it has this share of the surest one's score."""
_LONGEST_OWNER = 7  # Words.
_OWNER_THRESHOLD = 0.5  # Below it, `o pai dela` is no phrase at all.
_GUESSED_PARTS = 0.7  # The strength of `eles` as two people who just met, which no link scores.


class Choice(NamedTuple):
    """A phrase for one anaphor."""

    phrase: Phrase
    strength: float
    """The product of the links that lead to it."""
    score: float | None
    """None if the chain has no scores."""


@dataclass(eq=False)
class Entity:
    """A chain. Its mentions are known by their index in it."""

    chain: Chain
    candidates: dict[int, Candidate]
    bearers: dict[Phrase, set[int]] | None = None
    """The phrases, the best first, each with the mentions that have its words."""
    strengths: dict[Phrase, list[float]] = field(default_factory=dict)

    @cached_property
    def is_guessed(self) -> bool:
        return any(mention.score is not None for mention in self.chain.mentions)


class Entities:
    def __init__(self, draft: Draft, chains: Sequence[Chain], calibrations: Calibrations) -> None:
        self._calibrations = calibrations
        self._spelling = Phrases(draft, self._owner)
        self.short_names = ShortNames(draft.analysis)
        voices, candidates = draft.analysis.voices, draft.analysis.candidates
        self._addressing = {
            candidates[i]
            for i in voices.denotes.keys() - voices.actors
            if voices.parts.get(i) in (None, Part.VOCATIVE)
        }
        """`o senhor` and `minha filha` describe nobody, where they are said to a person."""
        located = locate(draft, chains)
        self.by_id = {
            chain.id: Entity(
                chain, {n: located[m] for n, m in enumerate(chain.mentions) if m in located}
            )
            for chain in chains
        }
        self.at: dict[int, dict[Entity, int]] = defaultdict(dict)
        """By the word of an anaphor: its entities, and its index in each."""
        for entity in self.by_id.values():
            for n, candidate in entity.candidates.items():
                if not candidate.is_nominal and candidate.role is not Role.INDEFINITE:
                    self.at[candidate.head][entity] = n

    def choose(self, entity: Entity, n: int, kind: str, threshold: float) -> Choice | None:
        """Return the phrase for mention `n`, unless none agrees with it and is sure enough."""
        anaphor = entity.candidates[n]
        gender = None if anaphor.is_nominal else anaphor.gender
        phrases = [p for p in self.phrases(entity) if p.agrees(gender, anaphor.number)]
        if kind == "description":
            phrases = [p for p in phrases if p.is_name and n not in self.phrases(entity)[p]]
        if entity.chain.name and phrases and phrases[0].is_name:
            del phrases[1:]
        choices = [self._scored(entity, n, phrase, kind) for phrase in phrases]
        sure = [choice for choice in choices if choice.score is None or choice.score >= threshold]
        least = _NEARLY_AS_SURE * max((choice.score or 0 for choice in sure), default=0)
        return next((choice for choice in sure if (choice.score or 0) >= least), None)

    def _scored(self, entity: Entity, n: int, phrase: Phrase, kind: str) -> Choice:
        if not entity.is_guessed:
            return Choice(phrase, 1, None)
        if phrase not in entity.strengths:
            bearers = self.phrases(entity)[phrase]
            entity.strengths[phrase] = path_strengths(entity.chain.mentions, bearers)
        strength = entity.strengths[phrase][n] * phrase.strength
        return Choice(phrase, strength, self._calibrations[kind](strength))

    def phrases(self, entity: Entity) -> dict[Phrase, set[int]]:
        if entity.bearers is None:
            entity.bearers = {}  # While they are made, so that no phrase holds itself.
            entity.bearers = self._phrases(entity)
        return entity.bearers

    def _phrases(self, entity: Entity) -> dict[Phrase, set[int]]:
        chain = entity.chain
        sources: dict[Phrase, set[int]] = defaultdict(set)
        for n, candidate in entity.candidates.items():
            phrase = self._spelling.of(chain.mentions[n], candidate)
            if phrase and (phrase.is_name or candidate not in self._addressing):
                sources[phrase].add(n)
        phrases = names_first(list(sources))
        if chain.name:
            name = given_name(chain, chain.name, phrases)
            named = {n for phrase in phrases if phrase.is_name for n in sources[phrase]}
            sources[name] |= named or set().union(*sources.values()) or {0}
            phrases = [name, *(phrase for phrase in phrases if not phrase.is_name)]
        elif not phrases and (whole := self._from_parts(entity)):
            return {whole: {0}}
        return {
            phrase: {n for other, own in sources.items() if phrase.is_like(other) for n in own}
            for phrase in phrases
        }

    def _from_parts(self, entity: Entity) -> Phrase | None:
        parts = [self.by_id.get(id) for id in entity.chain.parts]
        whole = joined([next(iter(self.phrases(part)), None) if part else None for part in parts])
        return whole and replace(whole, strength=_GUESSED_PARTS)

    def _owner(self, word: int) -> Phrase | None:
        """Return the phrase for an anaphor inside another phrase: `o pai dela`."""
        for entity, n in self.at.get(word, {}).items():
            choice = self.choose(entity, n, "possessive", _OWNER_THRESHOLD)
            if choice and choice.phrase.speaker is None:
                is_short = len(choice.phrase.after().split()) <= _LONGEST_OWNER
                return replace(choice.phrase, strength=choice.strength) if is_short else None
        return None

    def is_ambiguous(self, phrase: Phrase) -> bool:
        """Tell whether only a clause told two entities apart: `o irmão que saiu`, `que ficou`."""
        return phrase.is_partial and self._partial[phrase.members] > 1

    @cached_property
    def _partial(self) -> Counter[tuple[tuple[str, str], ...]]:
        counts = Counter[tuple[tuple[str, str], ...]]()
        for entity in self.by_id.values():
            counts.update({phrase.members for phrase in self.phrases(entity) if phrase.is_partial})
        return counts
