"""Find the candidates that name an entity which the user knows. In doubt, the linker decides."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple, TypeVar

from retoma._analysis.analysis import Analysis
from retoma._analysis.candidates import Candidate
from retoma._chains.aliases import ARTICLES, COMPANY_FORMS, Alias, index_of, skeletons_of, terms_of
from retoma._chains.identities import Identities
from retoma._entity import Entity, KnownEntities
from retoma._languages import speakers
from retoma._languages.letters import fold
from retoma._languages.noun_phrases import COURTESY_GENDERS
from retoma._languages.pronouns import Role
from retoma._languages.words import POINTERS, SAME, TITLES, words

_PARTICLES = words("de da do das dos del di van von of")
_BEFORE_A_NAME = (
    TITLES | speakers.TITLES | speakers.ROLES | words("snr snra banco empresa grupo rio")
)
_NAMED_AFTER = words(
    """rua avenida av praca largo travessa rodovia estrada ponte aeroporto estadio edificio hotel
    hospital escola colegio fundacao instituto museu teatro premio lei plano caso operacao era
    governo gestao familia"""
)
"""`a rua Brasil` is not Brazil."""
_TITLE_GENDERS = {
    **COURTESY_GENDERS,
    **dict.fromkeys(words("dom padre frei tio mr"), "Masc"),
    **dict.fromkeys(words("dona tia mrs ms"), "Fem"),
}
_BOTH_GENDERS = {"Masc", "Fem"}
_POINTING_BACK = frozenset(map(fold, SAME | POINTERS["said"] | POINTERS["same"] | {"ora"}))
_PERSON_TYPES = words("person per people pessoa persona personagem character")
_AnalysisT = TypeVar("_AnalysisT", bound=Analysis)


class _Term(NamedTuple):
    """A written word: `da` is one, and `Vila-Real` is two."""

    form: str
    word: int
    """In the forest."""


class Recognition:
    """What one text holds of the known entities."""

    def __init__(self, analysis: Analysis, entities: KnownEntities) -> None:
        self._analysis, self._forest, self._entities = analysis, analysis.forest, entities
        self._matches: dict[int, int] = {}
        self._strangers: dict[tuple[int, tuple[str, ...]], list[int]] = defaultdict(list)
        self.missed: list[range] = []
        """The words of names that the parser took for no noun phrase."""
        if not entities:
            return
        self._index = index_of(entities)
        self._terms = list(_terms(analysis))
        self._skeletons = skeletons_of([term.form for term in self._terms])
        self._by_head: dict[int, list[int]] = defaultdict(list)  # A coordination comes first.
        self._labels: dict[int, int] = {}
        for i, candidate in enumerate(analysis.candidates):
            if candidate.is_label:
                self._labels |= dict.fromkeys(range(candidate.first, candidate.last + 1), i)
            elif candidate.is_nominal:
                self._by_head[candidate.head].append(i)
        runs = self._longest_runs()
        self._run_starts = {run.start for run, _ in runs}
        # In `o réu Rui Leme`, the name has the last word.
        for run, aliases in sorted(runs, key=lambda found: found[1][0].is_name):
            self._match(run, aliases)

    @property
    def entities(self) -> dict[int, Entity]:
        """By candidate."""
        return {i: self._entities[number] for i, number in self._matches.items()}

    @property
    def identities(self) -> Identities:
        """Who is which entity, and then that each `Ana Reis` is not the known `Ana Lima`."""
        first_mentions = {entity: i for i, entity in sorted(self._matches.items(), reverse=True)}
        apart = [
            {first_mentions[entity]: True} | dict.fromkeys(namesakes, False)
            for (entity, _), namesakes in self._strangers.items()
            if entity in first_mentions
        ]
        return [self._matches, *apart] if self._matches else []

    def _longest_runs(self) -> list[tuple[range, list[Alias]]]:
        """Return the runs of terms that spell aliases. One inside a longer one does not count."""
        runs, taken = [], set[int]()
        for run, spelled in sorted(self._index.find(self._skeletons), key=lambda x: -len(x[0])):
            aliases = [a for a in spelled if not a.is_name or self._is_written_as_name(run)]
            if aliases and taken.isdisjoint(run) and self._is_unbroken(run):
                taken.update(run)
                runs.append((run, _closest(aliases, [self._terms[t].form for t in run])))
        return runs

    def _words(self, run: range) -> range:
        return range(self._terms[run[0]].word, self._terms[run[-1]].word + 1)

    def _is_unbroken(self, run: range) -> bool:
        """`Ana, Lima` is not `Ana Lima`."""
        inside = self._words(run)
        if self._forest.sentence[inside[0]] != self._forest.sentence[inside[-1]]:
            return all(len(self._terms[t].form) <= 4 for t in run[:-1])  # An abbreviation.
        has_comma = any(self._forest.words[i].form in (",", ";", ":") for i in inside)
        return len(run) > 2 or not has_comma or self._plain(run[-1]) in COMPANY_FORMS

    def _is_written_as_name(self, run: range) -> bool:
        """`a rosa` is not `Rosa`. But in a chat with no capitals, `a ana` is `Ana`."""
        forest, first = self._forest, self._terms[run[0]].word
        if any(self._terms[t].form[0].isupper() for t in run) or first in self._labels:
            return True
        if forest.words[first].upos == "PROPN":
            return True
        sentence = self._analysis.doc.sentences[forest.sentence[first]]
        has_no_capitals = all(word.form == word.form.lower() for word in sentence.words)
        return has_no_capitals and (len(run) > 1 or forest.words[first].semantic_class == "person")

    def _match(self, run: range, aliases: Sequence[Alias]) -> None:
        index = self._candidate(run)
        if index is None:
            if aliases[0].is_name and self._is_surely_a_name(run):
                self.missed.append(self._words(run))
            return
        candidate = self._analysis.candidates[index]
        aliases = [alias for alias in aliases if self._fits(alias, run, candidate)]
        owners = {alias.entity for alias in aliases}
        rest = {self._skeletons[t] for t in self._rest_of_name(run, candidate)}
        # `Lula da Silva` is the `Lula` whose full name has all of these words.
        bearers = [e for e in owners if any(rest <= set(key) for key in self._index.keys[e])]
        if len(bearers) == 1:
            self._matches[index] = bearers[0]
        elif not bearers:
            name = tuple(sorted(rest | {self._skeletons[t] for t in run}))
            for entity in owners:
                if self._contradicts(name, entity):
                    self._strangers[entity, name].append(index)

    def _is_surely_a_name(self, run: range) -> bool:
        """At the start of a sentence, one capital says nothing: `Marco a reunião`."""
        words, first = self._forest.words, self._terms[run[0]].word
        is_within = self._joins(run[0]) or (first > 0 and words[first - 1].form == ",")
        return self._terms[run[-1]].form[0].isupper() and (len(run) > 1 or is_within)

    def _contradicts(self, name: Sequence[str], entity: int) -> bool:
        """`Ana Reis` cannot be `Ana Lima`, but it may be `Ana`, and so may `Ana Maria Lima`."""
        longer = [set(key) - _PARTICLES - _BEFORE_A_NAME for key in self._index.keys[entity]]
        full_names = [key for key in longer if len(key) > 1]
        return bool(full_names) and not any(key <= set(name) for key in full_names)

    def _candidate(self, run: range) -> int | None:
        """Return the candidate that a run heads, or else completes, as in `o ministro Lula`."""
        forest, inside = self._forest, self._words(run)
        if inside[0] in self._labels:
            return self._labels[inside[0]]
        for word in inside:
            for index in self._by_head.get(word, ()):
                candidate = self._analysis.candidates[index]
                if candidate.role is not Role.JOINED or forest.conjuncts(word)[-1] in inside:
                    return index
            if (host := self._host(word)) is not None and host not in inside:
                return self._by_head[host][-1]
        return None

    def _host(self, word: int) -> int | None:
        forest = self._forest
        while forest.is_bound_name(word) or forest.words[word].deprel in ("flat", "flat:name"):
            word = forest.heads[word]
            if self._by_head.get(word):
                return word
            if forest.heads[word] == word:
                break
        return None

    def _fits(self, alias: Alias, run: range, candidate: Candidate) -> bool:
        entity, forest = self._entities[alias.entity], self._forest
        before = self._plain(run[0] - 1) if self._joins(run[0]) else ""
        if before in _NAMED_AFTER or {entity.gender, _TITLE_GENDERS.get(before)} == _BOTH_GENDERS:
            return False
        if candidate.is_label:
            return True
        if candidate.head not in self._words(run):
            return self._is_introduced_by(entity, run, candidate)
        if forest.words[candidate.head].upos == "PROPN":
            return True
        return self._is_whole_description(alias, run, candidate)

    def _is_introduced_by(self, entity: Entity, run: range, host: Candidate) -> bool:
        """`o ministro Lula` is Lula, and `o governo Lula` is not."""
        noun, name = self._forest.words[host.head], self._forest.words[self._terms[run[0]].word]
        if noun.semantic_class == "person" or fold(noun.form) in _BEFORE_A_NAME:
            return host.number != "Plur" or noun.upos == "PROPN"
        return fold(entity.type or name.semantic_class or "") not in _PERSON_TYPES

    def _is_whole_description(self, alias: Alias, run: range, candidate: Candidate) -> bool:
        """`o autor` may be a party. `um autor` and `o autor do livro` are someone else."""
        forest, inside, head = self._forest, self._words(run), candidate.head
        outside = [child for child in forest.children[head] if child not in inside]
        for child in outside:
            word = forest.words[child]
            if word.deprel == "det" and fold(word.form) in ARTICLES:
                genders = {alias.article_gender, ARTICLES[fold(word.form)]}
                if genders == _BOTH_GENDERS:  # `o paciente` and `a paciente`
                    return False
            narrows = word.deprel == "amod" or forest.preposition(child) in ("de", "of")
            if narrows and fold(word.form) not in _POINTING_BACK and not alias.is_name:
                return False
        if any(self._terms[t].form[0].isupper() for t in run) or alias.is_name:
            return "indefinite" not in self._analysis.determiners(head)
        if any(forest.words[i].deprel == "det" for i in inside):  # `minha mãe`
            return True
        has_name = any(word not in inside for word in forest.name(head))
        kinds = self._analysis.determiners(head)
        return not has_name and bool(kinds) and kinds <= {"definite", "demonstrative"}

    def _rest_of_name(self, run: range, candidate: Candidate) -> Iterator[int]:
        """Yield the terms beside a run that belong to the same name, but for titles."""
        is_common_host = self._forest.words[candidate.head].upos == "NOUN"
        t = run[0] - 1
        while self._joins(t + 1) and self._is_part_of_name(t, candidate):
            is_host = is_common_host and self._terms[t].word == candidate.head
            if self._plain(t) not in _BEFORE_A_NAME and (candidate.is_label or not is_host):
                yield t
            t -= 1
        t = run.stop
        while self._joins(t):
            if self._plain(t) in _PARTICLES and self._joins(t + 1):
                t += 1
                if t in self._run_starts:  # `a Ana da Petrobras`
                    return
            if not self._is_part_of_name(t, candidate) or self._plain(t) in COMPANY_FORMS:
                return
            yield t
            t += 1

    def _is_part_of_name(self, t: int, candidate: Candidate) -> bool:
        term = self._terms[t]
        if candidate.is_label:
            return candidate.head <= term.word <= candidate.last
        is_noun = self._forest.words[term.word].upos in ("PROPN", "NOUN")
        return is_noun and term.form[0].isupper() and term.word not in self._labels

    def _joins(self, t: int) -> bool:
        """Tell whether a term follows another with no punctuation or break between."""
        if not 0 < t < len(self._terms):
            return False
        forest, before, own = self._forest, self._terms[t - 1].word, self._terms[t].word
        if any(forest.words[i].upos == "PUNCT" for i in range(before + 1, own)):
            return False
        gap = self._analysis.text[forest.words[before].end : forest.words[own].start]
        return forest.sentence[before] == forest.sentence[own] or gap == " "

    def _plain(self, t: int) -> str:
        return fold(self._terms[t].form)


def recognise(analysis: _AnalysisT, entities: KnownEntities) -> tuple[_AnalysisT, Recognition]:
    """Return the analysis as the entities mend it, and their mentions among its candidates."""
    found = Recognition(analysis, entities)
    if found.missed:
        analysis = _with_candidates(analysis, _with_names(analysis, found.missed))
        found = Recognition(analysis, entities)
    if gendered := {i: entity.gender for i, entity in found.entities.items() if entity.gender}:
        # A noun keeps its own gender, as `a vítima` may be a man.
        candidates = [
            replace(c, gender=gendered[i]) if i in gendered and c.role is Role.NAME else c
            for i, c in enumerate(analysis.candidates)
        ]
        analysis = _with_candidates(analysis, candidates)
    return analysis, found


def _with_names(analysis: Analysis, names: Sequence[range]) -> list[Candidate]:
    words, taken = analysis.forest.words, {word for name in names for word in name}
    by_span = {c.span: c for c in analysis.candidates if c.head not in taken}
    for name in names:
        first, last = words[name[0]], words[name[-1]]
        by_span[first.start, last.end] = Candidate(
            head=name[0],
            first=name[0],
            last=name[-1],
            span=(first.start, last.end),
            head_span=(first.start, first.end),
            role=Role.NAME,
            number="Sing",
        )
    return sorted(by_span.values(), key=lambda c: (c.span[0], -c.span[1]))


def _with_candidates(analysis: _AnalysisT, candidates: list[Candidate]) -> _AnalysisT:
    """Return a copy, without what the original had cached."""
    mended = copy(analysis)
    for name in list(vars(mended)):
        if isinstance(getattr(type(mended), name, None), cached_property):
            delattr(mended, name)
    mended.candidates = candidates
    return mended


def _terms(analysis: Analysis) -> Iterator[_Term]:
    previous = None
    for i, word in enumerate(analysis.forest.words):
        span = word.start, word.end
        if span != previous:
            is_contraction = word.token == span
            form = analysis.text[slice(*span)] if is_contraction else word.form
            yield from (_Term(term, i) for term in terms_of(form))
        previous = span


def _closest(aliases: Sequence[Alias], written: Sequence[str]) -> list[Alias]:
    """Of `Luiz` and `Luís`, prefer the one that the text spells, with or else without accents."""
    for plain in str.casefold, fold:
        wanted = list(map(plain, written))
        if found := [alias for alias in aliases if list(map(plain, alias.terms)) == wanted]:
            return found
    return list(aliases)
