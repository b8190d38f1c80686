"""The linker of the neural models."""

from dataclasses import dataclass

from retoma._analysis.analysis import EncodedAnalysis
from retoma._chains.clustering import Link
from retoma._chains.speakers import attribute, join_speakers
from retoma._languages.pronouns import Role
from retoma._ranker import namesakes
from retoma._ranker.consistency import Consistency
from retoma._ranker.decoding import choose_links
from retoma._ranker.mentions import Mentions
from retoma._ranker.ranking import rank
from retoma._ranker.settings import GROUPS, Ranker


@dataclass(frozen=True)
class RankerLinker:
    ranker: Ranker

    def links(self, analysis: EncodedAnalysis, threshold: float | None) -> dict[int, Link]:
        settings, mentions = self.ranker.settings, Mentions(analysis)
        thresholds = settings.thresholds[analysis.language.code]
        if threshold is not None:
            thresholds = dict.fromkeys(GROUPS, threshold)
        speakers = {
            i: found
            for i, found in attribute(analysis).items()
            if found.score >= thresholds[analysis.candidates[i].kind]
        }
        links = choose_links(
            [candidate.kind for candidate in analysis.candidates],
            mentions["lemma"].tolist(),
            rank(self.ranker, mentions, speakers),
            settings.calibration,
            thresholds,
            Consistency(mentions),
        )
        links = join_speakers(links, speakers)
        if thresholds["name"] <= namesakes.SCORE:
            links = namesakes.join_namesakes(mentions, links)
        return links

    def mentions(self, analysis: EncodedAnalysis) -> set[int]:
        """A verb that is linked to nothing is most often impersonal, and so no mention at all."""
        return {i for i, c in enumerate(analysis.candidates) if c.role is not Role.ZERO}
