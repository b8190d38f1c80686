"""C4.5 (Quinlan 1993), with release 8's charge for choosing a threshold."""

import math
from collections.abc import Sequence
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from scipy.special import xlogy

from retoma._classic.learn.classifiers import Condition, Counts, Node, Tree, divide
from retoma._classic.learn.table import Cases, histogram
from retoma._support.arrays import Floats, Ints

_CONFIDENCE = 0.25
_LEAST = 2  # Cases, in each of two branches of a split.
_DEEPEST = 150  # Keeps a tree within Python's limit on recursion.
_Z = NormalDist().inv_cdf(1 - _CONFIDENCE)
_TINY = 1e-6


class _Split(NamedTuple):
    gain: float
    ratio: float
    conditions: Sequence[Condition]


def learn_tree(cases: Cases, counts: Floats) -> Tree:
    rows = np.flatnonzero(counts.any(axis=1))
    grown, _ = _grow(cases, rows, counts[rows], 0)
    return Tree(cases.attributes, _prune(grown, cases.values, rows, counts[rows])[0])


def _totals(counts: Floats) -> Counts:
    return float(counts[:, 0].sum()), float(counts[:, 1].sum())


def _grow(cases: Cases, rows: Ints, counts: Floats, depth: int) -> tuple[Node, float]:
    """Return a subtree and its errors. One that errs no less than a leaf becomes a leaf."""
    totals = _totals(counts)
    errors = min(totals)
    divisible = errors > _TINY and sum(totals) >= 2 * _LEAST and depth < _DEEPEST
    if divisible and (conditions := _best_split(cases, rows, counts, sum(totals))):
        parts = divide(conditions, cases.values, rows, counts)
        children, below = zip(*[_grow(cases, *part, depth + 1) for part in parts], strict=True)
        if sum(below) < errors - 1e-3:
            return Node(totals, tuple(zip(conditions, children, strict=True))), sum(below)
    return Node(totals), errors


def _best_split(cases: Cases, rows: Ints, counts: Floats, total: float) -> Sequence[Condition]:
    """Take the highest gain ratio among the splits of at least average gain."""
    splits = []
    for column, (attribute, levels) in enumerate(zip(cases.attributes, cases.levels, strict=True)):
        present, sums = histogram(cases.codes[column][rows], counts, len(levels))
        if len(present) < 2:
            continue
        if attribute.values:
            splits.append(_by_value(column, len(levels), sums, total))
        else:
            splits.append(_by_threshold(column, levels, present, sums, total))
    valid = [split for split in splits if split]
    average = sum(split.gain for split in valid) / (len(valid) or 1)
    good = (split for split in valid if split.gain >= average - 1e-3 and split.ratio > _TINY)
    best = max(good, key=lambda split: round(split.ratio, 9), default=None)
    return best.conditions if best else ()


def _bits(*sizes: float) -> float:
    """The information in saying which part each case is in."""
    total = sum(sizes)
    return sum(size * math.log2(total / size) for size in sizes if size > _TINY)


def _by_value(column: int, values: int, sums: Floats, total: float) -> _Split | None:
    parts = sums.tolist()
    sizes = [yes + no for yes, no in parts]
    if sum(size >= _LEAST - _TINY for size in sizes) < 2:
        return None
    gain = _bits(*map(sum, zip(*parts, strict=True))) - sum(_bits(*part) for part in parts)
    conditions = [Condition(column, "=", value) for value in range(values)]
    return _Split(gain / total, gain / _bits(*sizes, total - sum(sizes)), conditions)


def _by_threshold(
    column: int, levels: Floats, present: Ints, sums: Floats, total: float
) -> _Split | None:
    below = sums.cumsum(axis=0)
    sizes, known = below.sum(axis=1), below[-1].sum()
    least = min(max(known / 20, _LEAST), 25) - _TINY
    cuts = np.flatnonzero((sizes >= least) & (known - sizes >= least))
    if not len(cuts):
        return None
    sides = np.stack([below[cuts], np.maximum(below[-1] - below[cuts], 0)])
    whole = sides.sum(axis=2)
    left = (xlogy(whole, whole) - xlogy(sides, sides).sum(axis=2)).sum(axis=0) / math.log(2)
    gain = _bits(*below[-1]) - left.min() - math.log2(len(cuts))
    if gain <= _TINY * total:
        return None
    cut = cuts[left.argmin()]
    middle = levels[present[cut : cut + 2]].mean()
    # The threshold is a value that occurs, so that it can be read.
    at = min(np.searchsorted(levels, middle, "right"), present[cut + 1]) - 1
    conditions = [Condition(column, operator, float(levels[at])) for operator in ("<=", ">")]
    ratio = gain / _bits(sizes[cut], known - sizes[cut], total - known)
    return _Split(float(gain / total), float(ratio), conditions)


def _prune(node: Node, values: Floats, rows: Ints, counts: Floats) -> tuple[Node, float]:
    """Put a leaf, or its largest branch, in the place of a subtree that promises no fewer errors.

    Return the result and the errors expected of it.
    """
    totals = _totals(counts)
    as_leaf = expected_errors(sum(totals), min(totals))
    if not node.branches:
        return Node(totals), as_leaf
    conditions, children = zip(*node.branches, strict=True)
    parts = zip(children, divide(conditions, values, rows, counts), strict=True)
    children, errors = zip(*[_prune(child, values, *part) for child, part in parts], strict=True)
    largest = max(children, key=lambda child: sum(child.counts))
    as_tree, as_branch = sum(errors), _errors_under(largest, values, rows, counts)
    if as_leaf <= min(as_tree, as_branch) + 0.1:
        return Node(totals), as_leaf
    if as_branch <= as_tree + 0.1:
        return _prune(largest, values, rows, counts)
    return Node(totals, tuple(zip(conditions, children, strict=True))), as_tree


def _errors_under(node: Node, values: Floats, rows: Ints, counts: Floats) -> float:
    if not node.branches or not len(rows):
        totals = _totals(counts)
        return expected_errors(sum(totals), min(totals))
    conditions, children = zip(*node.branches, strict=True)
    parts = zip(children, divide(conditions, values, rows, counts), strict=True)
    return float(sum(_errors_under(child, values, *part) for child, part in parts))


def expected_errors(cases: float, errors: float) -> float:
    """The upper confidence limit on a leaf's errors: exact for none, and else approximate."""
    if cases < _TINY:
        return 0
    if errors < 1:
        none = cases * (1 - math.pow(_CONFIDENCE, 1 / cases))
        return none + errors * (expected_errors(cases, 1) - none) if errors else none
    if errors + 0.5 >= cases:
        return max(cases, errors)
    seen = errors + 0.5
    spread = _Z * math.sqrt(seen * (1 - seen / cases) + _Z**2 / 4)
    return cases * (seen + _Z**2 / 2 + spread) / (cases + _Z**2)
