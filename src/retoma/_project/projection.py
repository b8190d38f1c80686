"""Project the chains of a text onto the candidates of its translation."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple

from retoma._analysis.analysis import EncodedAnalysis
from retoma._chains.build import build_chains
from retoma._document import Chain, Document, Mention
from retoma._errors import RetomaError
from retoma._formats.losses import warn
from retoma._languages.pronouns import Role
from retoma._model import Model
from retoma._options import Options
from retoma._project.agreement import reason_against
from retoma._project.aligned import AlignedPair
from retoma._project.counterparts import Counterpart, Counterparts
from retoma._project.funnel import Funnel
from retoma._project.loose import in_sequence, project_loose
from retoma._project.parallel import Pair
from retoma._support.arrays import one_thread
from retoma._support.progress import track

CONFIDENCE = 0.25
"""The least at which a counterpart is kept, unless the user names another."""
_PHRASES = (Role.NAME, Role.NOUN, Role.JOINED, Role.DEMONSTRATIVE, Role.INDEFINITE)


@dataclass(frozen=True)
class Projection:
    target: Document
    analysis: EncodedAnalysis
    chains: Sequence[Sequence[Counterpart]]
    """Each in text order. A chain of one is a mention that the source says stands alone."""
    loose: Sequence[Sequence[Mention]]
    """For each of `chains`, its further mentions, which are not candidates."""
    source: Document
    origins: Sequence[int]
    """For each of `chains`, the index of its chain in `source`. Negative if it has none."""
    rows: Sequence[tuple[int, int]]
    """The offsets at which both texts begin a sentence."""
    source_analysis: EncodedAnalysis
    counterparts: Sequence[Counterpart]
    """All that passed the filters, in a chain or not."""

    def _kept(self, singletons: bool) -> list[int]:
        """Return the indices of the chains to write, in order of first mention."""
        sizes = (len(a) + len(b) for a, b in zip(self.chains, self.loose, strict=True))
        kept = (n for n, size in enumerate(sizes) if singletons or size > 1)
        return sorted(kept, key=lambda n: self.chains[n][0].target)

    def both(
        self, *, model: str, singletons: bool
    ) -> tuple[Document, Document, Sequence[tuple[int, int]]]:
        """Return the source, the target and `rows`. A chain has the id of its projection."""
        kept = self._kept(singletons)
        ids, fresh = {self.origins[n]: id for id, n in enumerate(kept)}, count(len(kept))
        chains = tuple(
            replace(chain, id=ids[n] if n in ids else next(fresh), parts=())
            for n, chain in enumerate(self.source.chains)
            if n in ids or singletons or len(chain.mentions) > 1
        )
        target = self.document(model=model, singletons=singletons)
        return replace(self.source, chains=chains, turns=()), target, self.rows

    def document(self, *, model: str, singletons: bool) -> Document:
        kept = [(self.chains[n], self.loose[n]) for n in self._kept(singletons)]
        groups = [[member.target for member in members] for members, _ in kept]
        built = build_chains(self.analysis, groups, {}, Options(singletons=True)).values()
        chains = []
        for chain, (members, loose) in zip(built, kept, strict=True):
            mentions = [
                replace(m, score=c.confidence) for m, c in zip(chain.mentions, members, strict=True)
            ]
            chains.append(in_sequence(chain, [*mentions, *loose]))
        sentences = self.target.sentences or self.analysis.doc.sentences
        return replace(
            self.target, model=model, sentences=sentences, chains=tuple(chains), turns=()
        )


def project_pairs(
    model: Model, pairs: Sequence[Pair], funnel: Funnel, confidence: float | None
) -> Iterator[Projection]:
    """Leave out, with a warning, the pairs that are no translations. Some must be."""
    for pair in track(pairs, "Projecting"):
        if projection := project_pair(model, pair, funnel, confidence):
            yield projection
    if not funnel.tables.get("documents", Counter())["projected"]:
        raise RetomaError("nothing to project: no text is paired with its translation")


@one_thread()
def project_translation(model: Model, pair: Pair, confidence: float | None) -> Projection:
    """As `project_pair`, but texts that do not match are an error."""
    aligned = AlignedPair(model, pair)
    aligned.require_translation()
    return _project(model, aligned, Funnel(), confidence)


@one_thread()
def project_pair(
    model: Model, pair: Pair, funnel: Funnel, confidence: float | None = None
) -> Projection | None:
    """Use the source's chains, or resolve it if it has none. None if the texts do not match."""
    aligned = AlignedPair(model, pair)
    _count_alignment(funnel, aligned)
    if not aligned.is_translation:
        names = " and ".join(dict.fromkeys(str(doc.id) for doc in (pair.source, pair.target)))
        warn(f"{names}: left out, as the two texts are not translations of each other")
        return None
    return _project(model, aligned, funnel, confidence)


def _project(
    model: Model, aligned: AlignedPair, funnel: Funnel, confidence: float | None
) -> Projection:
    pair = aligned.pair
    source = model.analyse_parsed(replace(pair.source, sentences=()), aligned.source_parse)
    target = model.analyse_parsed(pair.target, aligned.target_parse)
    chains = pair.source.chains or model.link(source, Options(singletons=True)).chains

    carrier = _Carrier(aligned, source, target, chains, confidence)
    carrier.count_pairs(funnel)
    # What the source puts in no chain makes one only with the subjects that it implies.
    origins = [
        chain for chain, members in carrier.kept.items() if len(members) >= (2 if chain < 0 else 1)
    ]
    return Projection(
        target=pair.target,
        analysis=target,
        chains=[carrier.kept[chain] for chain in origins],
        loose=[carrier.loose[chain] for chain in origins],
        source=replace(pair.source, chains=tuple(chains)),
        origins=origins,
        rows=aligned.common_starts(),
        source_analysis=source,
        counterparts=[member for members in carrier.kept.values() for member in members],
    )


def _count_alignment(funnel: Funnel, aligned: AlignedPair) -> None:
    if not aligned.is_translation:
        funnel.count("documents", "not a translation")
        return
    funnel.count("documents", "projected")
    for link in aligned.sentences:
        if any(aligned.tokens(link)):
            funnel.count("sentence links", f"{len(link.source)}:{len(link.target)}")


class _Located(NamedTuple):
    mention: Mention
    chain: int
    candidate: int | None


class _Carrier:
    """Carries chains over: onto candidates, through the filters, and then onto loose words.

    A chain is known by its index in the source. A candidate outside those chains may still be the
    subject that a verb drops, so it has a negative number of its own.
    """

    def __init__(
        self,
        aligned: AlignedPair,
        source: EncodedAnalysis,
        target: EncodedAnalysis,
        chains: Sequence[Chain],
        confidence: float | None,
    ) -> None:
        self._source, self._target, self._chains = source, target, chains
        self._least = CONFIDENCE if confidence is None else confidence
        self._mentions = _in_text_order(chains, source)
        self._chain_of = source.chain_of(chains)
        self._counterparts = Counterparts(aligned, source, target)
        self._reached = {c.source: c for c in self._counterparts.found if not c.implied}

        self._filtered: dict[Counterpart, str] = {}
        self.kept: dict[int, list[Counterpart]] = {}
        for chain, members in self._grouped().items():
            self._filtered |= self._doubts(chain, members)
            self.kept[chain] = [member for member in members if member not in self._filtered]

        self.loose: dict[int, list[Mention]] = defaultdict(list)
        self._placed_loosely: set[int] = set()  # Indices of `_mentions`.
        self._taken = {target.candidates[c.target].span for c in self._counterparts.found}
        self._add_loose_subjects()
        if aligned.pair.source.chains:
            self._add_stretches(aligned)

    def _grouped(self) -> dict[int, list[Counterpart]]:
        grouped = defaultdict(list)
        for found in sorted(self._counterparts.found, key=lambda found: found.target):
            grouped[self._chain_number(found.source)].append(found)
        return grouped

    def _chain_number(self, candidate: int) -> int:
        return self._chain_of.get(candidate, -1 - candidate)

    def _doubts(self, chain: int, members: Sequence[Counterpart]) -> Mapping[Counterpart, str]:
        """Return the members of one chain that the filters drop, each with the reason."""
        doubts = {m: "low confidence" for m in members if m.confidence < self._least}
        # Disagreement betrays a resolver's mistake. In chains that are certain, it is only style.
        if chain >= 0 and all(m.score is None for m in self._chains[chain].mentions):
            return doubts
        sure = {m: self._target.candidates[m.target] for m in members if m not in doubts}
        nouns = [candidate for candidate in sure.values() if candidate.is_nominal]
        for member, theirs in sure.items():
            if reason := reason_against(self._source.candidates[member.source], theirs, nouns):
                doubts[member] = reason
        return doubts

    def _add_loose_subjects(self) -> None:
        number_of = {located.candidate: n for n, located in enumerate(self._mentions)}
        for source, verb, confidence, implied in self._counterparts.loose:
            text = self._target.text[slice(*verb)]
            zero = Mention(
                start=verb[0], end=verb[1], text=text, head=verb, kind="zero", score=confidence
            )
            is_added = confidence >= self._least and self._add(self._chain_number(source), zero)
            if is_added and not implied and source in number_of:
                self._placed_loosely.add(number_of[source])

    def _add_stretches(self, aligned: AlignedPair) -> None:
        """Whoever made the given chains may see a mention where our parser sees none."""
        unplaced = {
            n: located.mention
            for n, located in enumerate(self._mentions)
            if n not in self._placed_loosely and self._needs_stretch(located.candidate)
        }
        for n, stretch in project_loose(aligned, unplaced).items():
            if self._add(self._mentions[n].chain, stretch):
                self._placed_loosely.add(n)

    def _needs_stretch(self, candidate: int | None) -> bool:
        if candidate is None:
            return True
        is_phrase = self._source.candidates[candidate].role in _PHRASES
        return is_phrase and candidate not in self._reached

    def _add(self, chain: int, mention: Mention) -> bool:
        """Add a loose mention, if its chain arrived and no other mention has its place."""
        span = mention.start, mention.end
        if not self.kept.get(chain) or span in self._taken:
            return False
        self._taken.add(span)
        self.loose[chain].append(mention)
        return True

    def count_pairs(self, funnel: Funnel) -> None:
        numbered: list[list[int]] = [[] for _ in self._chains]
        lost, filtered = {}, {}
        for n, (_, chain, candidate) in enumerate(self._mentions):
            numbered[chain].append(n)
            if n in self._placed_loosely:
                continue
            if candidate is None:
                lost[n] = "no noun or pronoun heads it"
            elif candidate not in self._reached:
                lost[n] = self._counterparts.losses[candidate]
            elif reason := self._filtered.get(self._reached[candidate]):
                filtered[n] = f"filter: {reason}"
        funnel.count_pairs(numbered, lost, filtered)


def _in_text_order(chains: Sequence[Chain], source: EncodedAnalysis) -> list[_Located]:
    mentions = [(m, number) for number, chain in enumerate(chains) for m in chain.mentions]
    candidates = source.locate([mention for mention, _ in mentions])
    located = (_Located(m, chain, candidates.get(n)) for n, (m, chain) in enumerate(mentions))
    return sorted(located, key=lambda each: (each.mention.start, -each.mention.end))
