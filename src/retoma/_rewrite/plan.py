"""Choose the anaphors to replace."""

import re
from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from retoma._analysis.candidates import Candidate, function_of, predicate_of
from retoma._document import Chain
from retoma._languages.pronouns import Role
from retoma._rewrite.clitics import clitic
from retoma._rewrite.draft import Draft, Splice
from retoma._rewrite.entities import Choice, Entities, Entity
from retoma._rewrite.grammar import Phrase
from retoma._rewrite.nominals import description, participant, pronoun
from retoma._rewrite.participants import Participants
from retoma._rewrite.possessives import possessive
from retoma._rewrite.scores import Calibrations
from retoma._rewrite.subjects import is_anticipated, subject

Rule = Callable[[Draft, Candidate, Phrase], list[Splice]]
"""Returns nothing where the result would be in doubt."""
_RULES: dict[Role, tuple[str, Rule]] = {
    Role.PERSONAL: ("pronoun", pronoun),
    Role.DEMONSTRATIVE: ("pronoun", pronoun),
    Role.ACCUSATIVE: ("clitic", clitic),
    Role.DATIVE: ("clitic", clitic),
    Role.POSSESSIVE: ("possessive", possessive),
    Role.ZERO: ("zero", subject),
    Role.NOUN: ("description", description),
}
_PARTICIPANT_RULES: dict[Role, Rule] = {
    Role.PERSONAL: participant,
    Role.ACCUSATIVE: clitic,
    Role.DATIVE: clitic,
    Role.POSSESSIVE: possessive,
}
"""The kind `speaker`. It has none for a verb, whose person would have to change."""
_REACH = 3  # Sentences. Further from the last mention, a verb is as likely to be impersonal.
_LONGEST_ANAPHOR = 2  # Words. A mention that is more than its pronoun may mean anything.
_OWNER = re.compile(r"\b(?:del[ea]|seu|sua)s?\b", re.IGNORECASE)


class Change(NamedTuple):
    """All that is done for one anaphor."""

    kind: str
    anaphor: Candidate
    entity: Entity
    choice: Choice
    rule: Rule
    splices: list[Splice]


class Plan:
    def __init__(self, draft: Draft, chains: Sequence[Chain], calibrations: Calibrations) -> None:
        self.draft, self.entities = draft, Entities(draft, chains, calibrations)
        entities = self.entities.by_id.values()
        self._participants = Participants(draft, entities)
        self._mentions = [(c, n, e) for e in entities for n, c in e.candidates.items()]
        self._mentions.sort(key=lambda item: (item[0].span[0], -item[0].span[1]))
        self._nominals: dict[tuple[Entity, int], list[Candidate]] = defaultdict(list)
        for candidate, _, entity in self._mentions:
            names_it = candidate.is_nominal or candidate.role is Role.INDEFINITE
            if names_it and not candidate.is_label:
                self._nominals[entity, draft.forest.sentence[candidate.head]].append(candidate)

    def labelled_chains(self) -> Iterator[Chain]:
        """Yield the chains, each with a label that can be read alone: not `o pai dela`."""
        for entity in self.entities.by_id.values():
            chain = entity.chain
            label = chain.label or chain.name
            if not label or _OWNER.search(label):
                label = next((phrase.after() for phrase in self.entities.phrases(entity)), label)
            if chain.mentions:
                yield replace(chain, label=label or chain.mentions[0].text)

    def changes(
        self, kinds: Container[str], threshold: float, *, every: bool = False, quotes: bool = True
    ) -> list[Change]:
        """Return the changes in the order of their anaphors' heads. No two collide."""
        draft, made = self.draft, []
        taken: dict[int, list[Splice]] = defaultdict(list)  # By sentence.
        settled: set[tuple[Entity, int]] = set()
        for anaphor, n, entity, kind, rule in self._anaphors():
            sentence = draft.forest.sentence[anaphor.head]
            if kind not in kinds or (not quotes and self._participants.is_quoted(anaphor.head)):
                continue
            if not every and ((entity, sentence) in settled or self._is_named(entity, anaphor)):
                continue
            choice = self.entities.choose(entity, n, kind, threshold)
            if choice and not self._is_unclear(entity, n, choice.phrase):
                splices = rule(draft, anaphor, choice.phrase)
                collides = any(new.collides(old) for new in splices for old in taken[sentence])
                if splices and not collides and all(map(draft.spares_markup, splices)):
                    taken[sentence] += splices
                    settled.add((entity, sentence))
                    made.append(Change(kind, anaphor, entity, choice, rule, splices))
            if kind == "zero" or (kind == "pronoun" and draft.is_subject(anaphor.head)):
                settled.add((entity, sentence))  # In `ele disse que o juiz viria` there are two.
        return sorted(made, key=lambda change: change.anaphor.head)

    def shortened(self, change: Change) -> Change:
        """Return the same change with a short name, if its name has one."""
        others = self.entities.phrases(change.entity)
        short = self.entities.short_names.of(change.choice.phrase, others)
        splices = change.rule(self.draft, change.anaphor, short)
        same_places = [s[:2] for s in splices] == [s[:2] for s in change.splices]
        return change._replace(splices=splices) if same_places else change

    def _anaphors(self) -> Iterator[tuple[Candidate, int, Entity, str, Rule]]:
        """Yield each mention that a rule is for, with its index in its chain, and its kind."""
        participants = self._participants
        latest: dict[Entity, int] = {}
        for anaphor, n, entity in self._mentions:
            sentence = self.draft.forest.sentence[anaphor.head]
            is_far = sentence - latest.get(entity, sentence) > _REACH
            latest[entity] = sentence
            if anaphor.role not in _RULES or (anaphor.role is Role.ZERO and is_far):
                continue
            if participants.takes_part(entity, anaphor):
                rule = _PARTICIPANT_RULES.get(anaphor.role)
                if rule and participants.can_be_named(entity, anaphor):
                    yield anaphor, n, entity, "speaker", rule
            elif not participants.could_be_meant(entity, anaphor):
                yield anaphor, n, entity, *_RULES[anaphor.role]

    def _is_named(self, entity: Entity, anaphor: Candidate) -> bool:
        """Tell whether the sentence has named the entity, or is about to: `Ao sair, Ana …`."""
        draft, forest, i = self.draft, self.draft.forest, anaphor.head
        if anaphor.role is Role.ZERO and draft.words[predicate_of(forest, i)].deprel == "conj":
            return True  # It shares the subject of the verb before it.
        above = {i, *forest.ancestors(i)}
        return any(
            other.head < i or (draft.is_subject(other.head) and forest.heads[other.head] in above)
            for other in self._nominals.get((entity, forest.sentence[i]), ())
            if not anaphor.is_nominal or forest.name(other.head)
        )

    def _is_unclear(self, entity: Entity, n: int, phrase: Phrase) -> bool:
        anaphor, mention = entity.candidates[n], entity.chain.mentions[n]
        i = anaphor.head
        if not anaphor.is_nominal:
            size = len(self.draft.source[mention.start : mention.end].split())
            has_two_chains = len(self.entities.at[i]) > 1
            if size > _LONGEST_ANAPHOR or has_two_chains or anaphor.gender == "Neut":
                return True
        if phrase.speaker is not None:
            is_same_speaker = self._participants.have_one_voice(phrase.speaker, i)
            if anaphor.person != "3" or not is_same_speaker:
                return True  # The `meu` of the phrase would be somebody else.
        if entity.is_guessed and n == 0 and anaphor.person == "3" and not entity.chain.parts:
            return True  # Nothing before it was found to be its antecedent.
        if entity.is_guessed and anaphor.role is Role.ZERO and is_anticipated(self.draft, anaphor):
            return True
        return (
            self.entities.is_ambiguous(phrase)
            or self._is_defined_here(anaphor, phrase)
            or self._doubles_a_clitic(entity, anaphor)
        )

    def _is_defined_here(self, anaphor: Candidate, phrase: Phrase) -> bool:
        """`É uma média`, `Chama-se Rui`."""
        draft = self.draft
        if anaphor.role is not Role.ZERO and not draft.is_subject(anaphor.head):
            return False
        predicate = function_of(draft.forest, anaphor).governor
        complements = draft.forest.dependents(predicate, "xcomp", "obj")
        return phrase.head in map(draft.form, (predicate, *complements))

    def _doubles_a_clitic(self, entity: Entity, anaphor: Candidate) -> bool:
        """`viu-o a ele`."""
        i = anaphor.head
        if anaphor.role is not Role.PERSONAL or self.draft.form(i, -1) != "a":
            return False
        earlier = (j for j in (i - 2, i - 3) if entity in self.entities.at.get(j, ()))
        return any(self.draft.words[j].deprel in ("obj", "iobj") for j in earlier)
