"""Grow chains in reading order: each candidate joins the chain that the judge likes best."""

from collections.abc import Hashable, Iterator, Mapping, Sequence

from retoma._chains.clustering import Tie
from retoma._chains.identities import Identities
from retoma._ranker.facts import Facts
from retoma._ranker.growing import Growing, Option
from retoma._ranker.judges import Judge
from retoma._ranker.ranking import Ranking

_NEGLIGIBLE = 1e-3  # The probability of one antecedent.
_HOPELESS = 0.02  # That of a whole chain.
_MOST_OPTIONS = 3
_SURE_OF_BOTH = 0.6
"""The score at which a candidate whom an identity has put in one chain brings in a second."""


class Decoder:
    """Everything here is by row of `Mentions`."""

    def __init__(self, facts: Sequence[Facts], ranking: Ranking, identities: Identities) -> None:
        self._facts, self._ranking, self._identities = facts, ranking, identities
        self._chain_of: list[Growing] = []
        self._bearers: dict[tuple[int, Hashable], int] = {}

    def ties(self, judge: Judge, thresholds: Mapping[str, float]) -> Iterator[Tie]:
        for row in range(len(self._facts)):
            options = self.options(row)
            scores = [round(score, 4) for score in judge.scores(options)] if options else []
            floor = _SURE_OF_BOTH if self._begin(row) else 0
            for score, option in sorted(zip(scores, options, strict=True), key=lambda x: -x[0]):
                passes = score > 0 and score >= max(thresholds[option.group], floor)
                if passes and self._join(row, option.antecedent):
                    yield Tie(row, option.antecedent, score)
                    break

    def options(self, row: int) -> list[Option]:
        """Return the likeliest chains, as they stand just before the row is read."""
        probabilities = self._ranking.probabilities[row]
        likely = probabilities > _NEGLIGIBLE
        antecedents = self._ranking.antecedents[row, likely].tolist()
        by_chain: dict[Growing, Option] = {}
        for p, j in sorted(zip(probabilities[likely].tolist(), antecedents, strict=True))[::-1]:
            chain = self._chain_of[j]
            if chain not in by_chain:
                by_chain[chain] = Option(row, self._facts[row], chain, j, self._facts[j], p, 0)
            by_chain[chain].total += p
        ranked, possible = [], 1.0
        for option in sorted(by_chain.values(), key=lambda option: -option.total):
            if option.chain.clashes_with(option.anaphor):
                possible -= option.total
            else:
                ranked.append(option)
        for option in ranked:
            option.total /= max(possible, _HOPELESS)
            option.best /= max(possible, _HOPELESS)
        unlinked = 1 - sum(option.total for option in ranked)
        options = [option for option in ranked[:_MOST_OPTIONS] if option.total > _HOPELESS]
        for option in options:
            option.unlinked = unlinked
            option.rival = next((other.total for other in ranked if other is not option), 0)
        return options

    def _begin(self, row: int) -> bool:
        """Give a row its own chain. Tell whether an identity then joined it to an earlier one."""
        chain = Growing()
        chain.add(row, self._facts[row])
        own = {kind: of[row] for kind, of in enumerate(self._identities) if row in of}
        chain.identities = dict(own)
        self._chain_of.append(chain)
        joined = [self._join(row, self._bearers.setdefault(item, row)) for item in own.items()]
        return any(joined)

    def _join(self, row: int, other: int) -> bool:
        """Make one chain of two, unless they are one already or must stay apart."""
        small, large = sorted(
            (self._chain_of[row], self._chain_of[other]), key=lambda chain: len(chain.rows)
        )
        if small is large or not large.admits(small.identities):
            return False
        large.identities |= small.identities
        for member, facts in zip(small.rows, small.members, strict=True):
            large.add(member, facts)
            self._chain_of[member] = large
        return True
