"""The linker of the neural models."""

from dataclasses import dataclass

import numpy as np

from retoma._analysis.analysis import EncodedAnalysis
from retoma._chains import namesakes
from retoma._chains.characters import characters
from retoma._chains.clustering import Tie
from retoma._chains.identities import Identities, labelled_speakers, within_identities
from retoma._chains.linker import Linking
from retoma._chains.speakers import participant_ties
from retoma._languages.pronouns import Role
from retoma._ranker.chain_features import CHAIN_FEATURES
from retoma._ranker.decoding import Decoder
from retoma._ranker.facts import fact_table, facts_of
from retoma._ranker.judges import judge_of
from retoma._ranker.mention_features import MENTION_FEATURES
from retoma._ranker.mentions import Mentions
from retoma._ranker.pair_features import PAIR_FEATURES
from retoma._ranker.ranking import Ranking, rank
from retoma._ranker.settings import GROUPS, Ranker, RankerSettings


def unknown_features(settings: RankerSettings) -> list[str]:
    """Return the features that a stored ranker reads, and that we do not have as it knew them."""
    unknown = [name for name in settings.chain_features if name not in CHAIN_FEATURES]
    for stored, known in (
        (settings.mention_features, {name: f.size for name, f in MENTION_FEATURES.items()}),
        (settings.pair_features, {name: f.size for name, f in PAIR_FEATURES.items()}),
    ):
        unknown += [name for name, size in stored.items() if known.get(name) != size]
    return unknown


@dataclass(frozen=True)
class RankerLinker:
    ranker: Ranker

    def link(
        self, analysis: EncodedAnalysis, threshold: float | None, known: Identities
    ) -> Linking:
        settings, language = self.ranker.settings, analysis.language
        thresholds = settings.thresholds[language.code]
        if threshold is not None:
            thresholds = dict.fromkeys(GROUPS, threshold)
        by_rule = []
        if not settings.reads_turns and language.code != "en":  # English corpora mark speakers.
            by_rule = [t for t in participant_ties(analysis) if t.score >= thresholds["pronoun"]]
        identities = [*known, labelled_speakers(analysis), characters(analysis)]
        mentions = Mentions(analysis, settings)
        ranking = rank(self.ranker, mentions, settled=[tie.one for tie in by_rule])
        ties = [*by_rule, *self._decode(mentions, ranking, thresholds, identities)]
        if thresholds["name"] <= namesakes.SCORE:
            ties += namesakes.distant_ties(analysis, list(within_identities(ties, identities)))
        types = ranking.types[np.argsort(mentions.order)].T
        return Linking(
            list(within_identities(ties, identities)), dict(zip(settings.types, types, strict=True))
        )

    def _decode(
        self,
        mentions: Mentions,
        ranking: Ranking,
        thresholds: dict[str, float],
        identities: Identities,
    ) -> list[Tie]:
        order = mentions.order
        by_row = [{row: of[i] for row, i in enumerate(order) if i in of} for of in identities]
        decoder = Decoder(facts_of(fact_table(mentions)), ranking, by_row)
        judge = judge_of(self.ranker, has_gender=mentions.analysis.language.has_gender)
        ties = decoder.ties(judge, thresholds)
        return [Tie(order[row], order[other], score) for row, other, score in ties]

    def mentions(self, analysis: EncodedAnalysis) -> set[int]:
        """With no link, a verb is most often impersonal, and `lá` points to nothing in the text."""
        candidates = enumerate(analysis.candidates)
        return {i for i, c in candidates if c.role not in (Role.ZERO, Role.PLACE)}
