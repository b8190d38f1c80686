"""Project the chains of a text onto the candidates of its translation."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count

from retoma._analysis.analysis import EncodedAnalysis
from retoma._analysis.candidates import Candidate
from retoma._arrays import one_thread
from retoma._chains.build import build_chains
from retoma._document import Chain, Document, Mention
from retoma._formats.losses import warn
from retoma._languages.pronouns import Role
from retoma._model import Model
from retoma._options import Options
from retoma._project.aligned import AlignedPair
from retoma._project.counterparts import Counterpart, Counterparts
from retoma._project.funnel import Funnel
from retoma._project.loose import in_sequence, project_loose
from retoma._project.parallel import Pair

CONFIDENCE = 0.25
"""The least at which a counterpart is kept, unless the user names another."""
_PHRASES = ("name", "noun", "joined", "demonstrative", "indefinite")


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
        return replace(self.source, chains=chains), target, self.rows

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
        return replace(self.target, model=model, sentences=sentences, chains=tuple(chains))


@one_thread()
def project_pair(
    model: Model, pair: Pair, funnel: Funnel, confidence: float | None = None
) -> Projection | None:
    """Use the source's chains, or resolve it if it has none. None if the texts do not match."""
    aligned = AlignedPair(model, pair)
    if not aligned.is_translation:
        names = " and ".join(dict.fromkeys(str(doc.id) for doc in (pair.source, pair.target)))
        warn(f"{names}: left out, as the two texts are not translations of each other")
        funnel.count("documents", "not a translation")
        return None
    funnel.count("documents", "projected")
    for link in aligned.sentences:
        if any(aligned.tokens(link)):
            funnel.count("sentence links", f"{len(link.source)}:{len(link.target)}")
    source = model.analyse_parsed(replace(pair.source, sentences=()), aligned.source_parse)
    target = model.analyse_parsed(pair.target, aligned.target_parse)
    stated = pair.source.chains or model.link(source, Options(singletons=True)).chains
    mentions = _locate(stated, source)
    chain_of = {index: chain for chain, _, index in mentions if index is not None}

    counterparts = Counterparts(aligned, source, target)
    # A candidate outside the stated chains may still be the subject that a verb drops.
    grouped: dict[int, list[Counterpart]] = defaultdict(list)
    for found in sorted(counterparts.found, key=lambda found: found.target):
        grouped[chain_of.get(found.source, -1 - found.source)].append(found)
    least = CONFIDENCE if confidence is None else confidence
    filtered: dict[Counterpart, str] = {}
    for chain, members in grouped.items():
        filtered |= {m: "filter: low confidence" for m in members if m.confidence < least}
        # Disagreement betrays a resolver's mistake. In chains that are certain, it is only style.
        if chain < 0 or any(mention.score is not None for mention in stated[chain].mentions):
            sure = [member for member in members if member not in filtered]
            filtered |= _disagreeing(sure, source.candidates, target.candidates)
    kept = {chain: [m for m in members if m not in filtered] for chain, members in grouped.items()}

    reached = {found.source: found for found in counterparts.found if not found.implied}
    numbered: list[list[int]] = [[] for _ in stated]
    # Whoever made the given chains may see a mention where our parser sees none.
    unplaced = {
        n: mention
        for n, (_, mention, index) in enumerate(mentions)
        if index is None or (index not in reached and source.candidates[index].role in _PHRASES)
    }
    stretches = project_loose(aligned, unplaced if pair.source.chains else {})
    taken = {target.candidates[found.target].span for found in counterparts.found}
    loose: dict[int, list[Mention]] = defaultdict(list)
    lost, dropped = {}, {}
    for n, (chain, _, index) in enumerate(mentions):
        numbered[chain].append(n)
        stretch = stretches.get(n)
        if stretch and kept.get(chain) and (stretch.start, stretch.end) not in taken:
            taken.add((stretch.start, stretch.end))
            loose[chain].append(stretch)
        elif index is None:
            lost[n] = "no noun or pronoun heads it"
        elif index not in reached:
            lost[n] = counterparts.losses[index]
        elif reached[index] in filtered:
            dropped[n] = filtered[reached[index]]
    funnel.count_pairs(numbered, lost, dropped)
    numbers = [chain for chain, members in kept.items() if len(members) > (chain < 0)]
    rows = [
        (aligned.source.sentences[a[0]][0], aligned.target.sentences[b[0]][0])
        for a, b, _ in aligned.sentences[1:]
        if a and b
    ]
    placed, further = [kept[n] for n in numbers], [loose[n] for n in numbers]
    resolved = replace(pair.source, chains=tuple(stated))
    passed = [member for members in kept.values() for member in members]
    return Projection(pair.target, target, placed, further, resolved, numbers, rows, source, passed)


def _locate(
    chains: Sequence[Chain], source: EncodedAnalysis
) -> list[tuple[int, Mention, int | None]]:
    """Return each mention between its chain and its candidate, in text order."""
    mentions = sorted(
        ((mention, number) for number, chain in enumerate(chains) for mention in chain.mentions),
        key=lambda pair: (pair[0].start, -pair[0].end),
    )
    owners = source.locate([mention for mention, _ in mentions])
    return [(number, mention, owners.get(n)) for n, (mention, number) in enumerate(mentions)]


def _disagreeing(
    members: Sequence[Counterpart], source: Sequence[Candidate], target: Sequence[Candidate]
) -> Mapping[Counterpart, str]:
    """Return the members of one chain that its grammar speaks against, each with the reason."""
    doubts = {}
    nouns = [target[m.target] for m in members if target[m.target].is_nominal]
    for member in members:
        ours, theirs = source[member.source], target[member.target]
        # Polite address takes third-person forms, and a verb's first and third are often alike.
        ambiguous = theirs.role is Role.ZERO and theirs.number == "Sing" and ours.number != "Plur"
        persons = {ours.person, theirs.person}
        if len(persons) > 1 and "1" in persons and not ambiguous:
            doubts[member] = "filter: another person"
        elif (
            persons == {"3"}
            and not theirs.is_nominal
            and nouns
            and not any(_agree(theirs, noun) for noun in nouns)
        ):
            doubts[member] = "filter: gender or number unlike its chain's"
    return doubts


def _agree(pronoun: Candidate, noun: Candidate) -> bool:
    """The tagger guesses the gender of a name, so a pronoun knows better."""
    gender = pronoun.gender in (None, "Neut") or noun.gender in (None, pronoun.gender)
    number = pronoun.number is None or noun.number in (None, pronoun.number)
    return number and (gender or noun.role is not Role.NOUN)
