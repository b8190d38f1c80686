"""Choose each candidate's antecedent, from left to right."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence

from retoma._chains.clustering import Link
from retoma._ranker.consistency import Consistency
from retoma._ranker.ranking import Ranking

_NEGLIGIBLE = 1e-3


def choose_links(
    kinds: Sequence[str],
    lemmas: Sequence[int],
    ranking: Ranking,
    calibration: Mapping[str, Sequence[float]],
    thresholds: Mapping[str, float],
    consistency: Consistency | None = None,
) -> dict[int, Link]:
    """Return the links that reach their threshold, by anaphor.

    A candidate joins the chain whose members have the most probability in all. That sum, after
    `calibration` (a slope and an intercept on its logit), is the link's score.
    """
    links: dict[int, Link] = {}
    chain_of = list(range(len(kinds)))
    for i, kind in enumerate(kinds):
        likely = ranking.probabilities[i] > _NEGLIGIBLE
        chains: dict[int, list[tuple[float, int]]] = defaultdict(list)
        whole = 1.0
        for probability, j in zip(
            ranking.probabilities[i, likely].tolist(),
            ranking.antecedents[i, likely].tolist(),
            strict=True,
        ):
            kept = probability * (consistency.odds(i, chain_of[j]) if consistency else 1)
            chains[chain_of[j]].append((kept, j))
            whole -= probability - kept
        if chains:
            total, members = max((sum(p for p, _ in found), found) for found in chains.values())
            antecedent = max(members)[1]
            group = group_of(kind, lemmas[i], lemmas[antecedent])
            slope, intercept = calibration[group]
            score = round(1 / (1 + math.exp(-slope * logit(total / whole) - intercept)), 4)
            if score >= thresholds[group]:
                links[i] = Link(antecedent, score)
                chain_of[i] = chain_of[antecedent]
        if consistency:
            consistency.add(i, chain_of[i])
    return links


def group_of(kind: str, lemma: int, antecedent_lemma: int) -> str:
    if kind == "noun":
        return "same_noun" if lemma == antecedent_lemma else "other_noun"
    return kind


def logit(probability: float) -> float:
    bounded = min(max(probability, 1e-4), 1 - 1e-4)
    return math.log(bounded / (1 - bounded))
