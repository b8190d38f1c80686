"""RIPPER (Cohen 1995): rules for the rarer class, judged by description length."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from retoma._classic.learn.classifiers import Condition, Rule, RuleList, covered
from retoma._classic.learn.table import Cases, histogram
from retoma._support.arrays import Bools, Floats, Ints

_PASSES = 2
_SURPLUS = 64  # Bits above the shortest description so far, at which no more rules are added.
_LEAST = 2  # Cases of its class that a growing rule keeps.


class _Draft(NamedTuple):
    conditions: tuple[Condition, ...]
    rows: Ints
    """All the cases that it covers."""


def learn_rules(cases: Cases, counts: Floats, rng: np.random.Generator) -> RuleList:
    positives, negatives = counts.sum(axis=0)
    drafts: list[_Draft] = []
    if positives and negatives:
        drafts = _Ripper(cases, counts if positives <= negatives else counts[:, ::-1], rng).learn()
    return count_rules(cases, counts, [draft.conditions for draft in drafts])


def count_rules(cases: Cases, counts: Floats, rules: Sequence[tuple[Condition, ...]]) -> RuleList:
    """Add the default rule, and give each rule the cases that it is the first to cover."""
    left, counted = counts.copy(), []
    for conditions in (*rules, ()):
        rows = covered(conditions, cases.values, np.arange(len(left)))
        yes, no = left[rows].sum(axis=0).tolist()
        counted.append(Rule(conditions, (yes, no)))
        left[rows] = 0
    return RuleList(cases.attributes, tuple(counted))


class _Ripper:
    """Here a positive is a case of the rarer class."""

    def __init__(self, cases: Cases, counts: Floats, rng: np.random.Generator) -> None:
        self._cases, self._counts, self._rng = cases, counts, rng
        self._all = np.flatnonzero(counts.any(axis=1))
        self._totals: list[float] = counts.sum(axis=0).tolist()
        self._possible = sum(
            len(levels) * (1 if attribute.values else 2)
            for attribute, levels in zip(cases.attributes, cases.levels, strict=True)
        )

    def learn(self) -> list[_Draft]:
        rules = self._cover([])
        for _ in range(_PASSES):
            for place in range(len(rules)):
                rules[place] = self._best_variant(rules, place)
            rules = self._thin(self._cover(rules), 0)[0]
        return rules

    def _cover(self, rules: list[_Draft]) -> list[_Draft]:
        """Add rules until the positives run out, a rule is mostly wrong, or they cost too much."""
        shortest = self._thin(rules, len(rules))[1]
        while self._counts[(free := self._uncovered(rules)), 0].any():
            growing, pruning = self._split(free)
            rule = self._draft(self._prune_alone(self._grow((), growing), pruning))
            right, wrong = self._counts[rule.rows[free[rule.rows]]].sum(axis=0)
            length = self._thin([*rules, rule], len(rules) + 1)[1]
            if not rule.conditions or wrong >= right or length > shortest + _SURPLUS:
                break
            rules, shortest = [*rules, rule], min(shortest, length)
        return rules

    def _best_variant(self, rules: list[_Draft], place: int) -> _Draft:
        """Weigh a rule against its revision, which extends it, and a replacement grown afresh."""
        before, rule, after = rules[:place], rules[place], rules[place + 1 :]
        growing, pruning = self._split(self._uncovered(before))
        pruning[~self._uncovered(after)] = 0
        grown = (self._grow(start, growing) for start in (rule.conditions, ()))
        others = [self._draft(self._prune_in_set(c, pruning)) for c in grown if c]
        return min([rule, *others], key=lambda r: self._thin([*before, r, *after], place + 1)[1])

    def _draft(self, conditions: tuple[Condition, ...]) -> _Draft:
        return _Draft(conditions, covered(conditions, self._cases.values, self._all))

    def _uncovered(self, rules: Sequence[_Draft]) -> Bools:
        free = np.ones(len(self._counts), bool)
        for rule in rules:
            free[rule.rows] = False
        return free

    def _split(self, free: Bools) -> tuple[Floats, Floats]:
        """Set a random third of each class aside for pruning."""
        counts = self._counts * free[:, None]
        pruning = np.zeros_like(counts)
        for side, column in enumerate(counts.T.astype(np.int64)):
            drawn = self._rng.multivariate_hypergeometric(column, column.sum() // 3)
            pruning[:, side] = drawn
        return counts - pruning, pruning

    def _grow(self, conditions: tuple[Condition, ...], counts: Floats) -> tuple[Condition, ...]:
        """Add the condition of the highest information gain, until no negative is covered."""
        values = self._cases.values
        rows = covered(conditions, values, np.flatnonzero(counts[:, 0] + counts[:, 1]))
        while (own := counts[rows])[:, 1].any() and (best := self._best_condition(rows, own)):
            conditions, rows = (*conditions, best), covered([best], values, rows)
        return conditions

    def _best_condition(self, rows: Ints, counts: Floats) -> Condition | None:
        before = math.log2((counts[:, 0].sum() + 1) / (counts.sum() + 1))
        best, highest, kept = None, 1e-9, 0.0
        for column, levels in enumerate(self._cases.levels):
            present, sums = histogram(self._cases.codes[column][rows], counts, len(levels))
            if not len(present):
                continue
            choices = {"=": sums}
            if not self._cases.attributes[column].values:
                choices = {"<=": sums.cumsum(axis=0), ">=": sums[::-1].cumsum(axis=0)[::-1]}
            for operator, passed in choices.items():
                right = passed[:, 0]
                gains = right * (np.log2((right + 1) / (right + passed[:, 1] + 1)) - before)
                if gains[at := gains.argmax()] > highest:
                    best = Condition(column, operator, float(levels[present[at]]))
                    highest, kept = gains[at], right[at]
        return best if kept >= _LEAST else None

    def _prefixes(self, conditions: Sequence[Condition], counts: Floats) -> Floats:
        """Return the positives and negatives that each prefix covers, from the empty one."""
        rows: Ints = np.flatnonzero(counts[:, 0] + counts[:, 1])
        sums = [counts[rows].sum(axis=0)]
        for condition in conditions:
            rows = covered([condition], self._cases.values, rows)
            sums.append(counts[rows].sum(axis=0))
        return np.array(sums)

    def _prune_alone(
        self, conditions: tuple[Condition, ...], counts: Floats
    ) -> tuple[Condition, ...]:
        """Keep the most precise prefix, or the whole rule if none beats having no condition."""
        right, wrong = self._prefixes(conditions, counts).T
        return conditions[: int(np.argmax((right + 1) / (right + wrong + 2))) or None]

    def _prune_in_set(
        self, conditions: tuple[Condition, ...], counts: Floats
    ) -> tuple[Condition, ...]:
        """Keep the prefix with which all the rules together err least."""
        right, wrong = self._prefixes(conditions, counts)[1:].T
        return conditions[: int(np.argmax(right - wrong)) + 1]

    def _thin(self, rules: Sequence[_Draft], fixed: int) -> tuple[list[_Draft], float]:
        """From the last back to the `fixed` first, drop each rule that lengthens the description.

        Return the rest, and the length in bits of them and their errors.
        """
        times = np.zeros(len(self._counts), np.int32)
        for rule in rules:
            times[rule.rows] += 1
        taken, kept = self._counts[times > 0].sum(axis=0), list(rules)
        for place in reversed(range(fixed, len(rules))):
            rule = rules[place]
            without = taken - self._counts[rule.rows[times[rule.rows] == 1]].sum(axis=0)
            if self._error_bits(*without) <= self._error_bits(*taken) + self._rule_bits(rule):
                times[rule.rows] -= 1
                taken = without
                del kept[place]
        return kept, self._error_bits(*taken) + sum(map(self._rule_bits, kept))

    def _rule_bits(self, rule: _Draft) -> float:
        """Say how many conditions there are and which. Half, as features are redundant."""
        if not (size := len(rule.conditions)):
            return 0
        number = math.log2(size) + 2 * math.log2(math.log2(size)) if size > 1 else 0
        return (number + _subset_bits(self._possible, size, size / self._possible)) / 2

    def _error_bits(self, right: float, wrong: float) -> float:
        """Name the exceptions among the covered cases and among the others (Quinlan 1995)."""
        positives, total = self._totals[0], sum(self._totals)
        inside, outside, missed = right + wrong, total - right - wrong, positives - right
        rates = [wrong / (inside or 1), missed / (outside or 1)]
        # The larger side is coded by the errors expected of it, given the classes' sizes.
        if inside > outside:
            rates[0] = (wrong + missed) * positives / total / inside
        else:
            rates[1] = (wrong + missed) * (1 - positives / total) / outside
        exceptions = _subset_bits(inside, wrong, rates[0]) + _subset_bits(outside, missed, rates[1])
        return math.log2(total + 1) + exceptions


def _subset_bits(size: float, chosen: float, rate: float) -> float:
    """The cost of naming some members of a set, to someone who expects them at `rate`."""
    rate = min(max(rate, 1e-12), 1 - 1e-12)
    return -chosen * math.log2(rate) - (size - chosen) * math.log2(1 - rate)
