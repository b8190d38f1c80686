"""What the learners make: a list of rules or a tree, to apply, print and store."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from retoma._classic.learn.table import Attribute
from retoma._support.arrays import Bools, Floats, Ints

Counts = tuple[float, float]
"""The positive and the negative training cases that a rule or a node took."""
_OPERATORS = {"=": np.equal, "<=": np.less_equal, ">": np.greater, ">=": np.greater_equal}


class Condition(NamedTuple):
    """A test of one column. A missing value fails every test."""

    column: int
    operator: str
    value: float

    def holds(self, values: Floats, rows: Ints) -> Bools:
        passed: Bools = _OPERATORS[self.operator](values[:, self.column][rows], self.value)
        return passed

    def show(self, attributes: Sequence[Attribute]) -> str:
        attribute = attributes[self.column]
        return f"{attribute.name} {self.operator} {attribute.show(self.value)}"

    @classmethod
    def parse(cls, text: object, attributes: Sequence[Attribute]) -> "Condition":
        match str(text).split():
            case [name, operator, value] if operator in _OPERATORS:
                for column, attribute in enumerate(attributes):
                    if attribute.name == name and not attribute.values:
                        return cls(column, operator, float(value))
                    if attribute.name == name and operator == "=" and value in attribute.values:
                        return cls(column, operator, attribute.values.index(value))
        raise ValueError(f"{text!r} is no test of one of its features, such as 'distance <= 1'")


def covered(conditions: Sequence[Condition], values: Floats, rows: Ints) -> Ints:
    for condition in conditions:
        rows = rows[condition.holds(values, rows)]
    return rows


class Rule(NamedTuple):
    conditions: tuple[Condition, ...]
    counts: Counts

    def show(self, attributes: Sequence[Attribute]) -> str:
        tests = " and ".join(condition.show(attributes) for condition in self.conditions)
        return f"{f'if {tests}' if tests else 'otherwise'} => {_verdict(self.counts)}"


@dataclass(frozen=True)
class RuleList:
    """The first rule that holds decides. The last has no conditions."""

    attributes: tuple[Attribute, ...]
    rules: tuple[Rule, ...]

    def _fired(self, values: Floats) -> Ints:
        rows, fired = np.arange(len(values)), np.zeros(len(values), int)
        for number, rule in reversed(list(enumerate(self.rules))):
            fired[covered(rule.conditions, values, rows)] = number
        return fired

    def scores(self, values: Floats) -> Floats:
        """Return the share of positives behind each row's verdict."""
        return np.array([_share(rule.counts) for rule in self.rules])[self._fired(values)]

    def reasons(self, values: Floats) -> list[str]:
        lines = list(self.lines())
        return [lines[number] for number in self._fired(values).tolist()]

    def lines(self, *, flat: bool = True) -> Iterator[str]:
        return (f"{n}. {rule.show(self.attributes)}" for n, rule in enumerate(self.rules, 1))

    def stored(self) -> dict[str, Any]:
        rules = [
            {"if": [c.show(self.attributes) for c in rule.conditions], "counts": _tidy(rule.counts)}
            for rule in self.rules
        ]
        return {"rules": rules}


class Node(NamedTuple):
    counts: Counts
    branches: tuple[tuple[Condition, "Node"], ...] = ()


def divide(
    conditions: Sequence[Condition], values: Floats, rows: Ints, counts: Floats
) -> Iterator[tuple[Ints, Floats]]:
    """Send training cases down each branch. One with no value goes down all, in proportion."""
    passed = [condition.holds(values, rows) for condition in conditions]
    unknown = ~np.logical_or.reduce(passed)
    known = counts[~unknown].sum() if unknown.any() else None
    for mask in passed:
        if known is None:
            yield rows[mask], counts[mask]
            continue
        share = counts[mask].sum() / known if known else 1 / len(passed)
        taken = mask | unknown if share else mask
        yield rows[taken], counts[taken] * np.where(mask[taken], 1, share)[:, None]


@dataclass(frozen=True)
class Tree:
    attributes: tuple[Attribute, ...]
    root: Node

    def _reached(self, values: Floats) -> Iterator[tuple[Rule, Ints, Floats]]:
        """Yield each leaf as a rule, with the rows that reach it and the part of each that does."""

        def visit(
            node: Node, path: tuple[Condition, ...], rows: Ints, parts: Floats
        ) -> Iterator[tuple[Rule, Ints, Floats]]:
            if not node.branches:
                yield Rule(path, node.counts), rows, parts
                return
            passed = [condition.holds(values, rows) for condition, _ in node.branches]
            unknown = ~np.logical_or.reduce(passed)
            for mask, (condition, child) in zip(passed, node.branches, strict=True):
                share = sum(child.counts) / (sum(node.counts) or 1)
                weights = parts * (mask + unknown * share)
                if (taken := weights > 0).any():
                    child = child if share else Node(node.counts)  # No case came this way.
                    yield from visit(child, (*path, condition), rows[taken], weights[taken])

        return visit(self.root, (), np.arange(len(values)), np.ones(len(values)))

    def scores(self, values: Floats) -> Floats:
        """Return the share of positives behind each row's verdict."""
        scores = np.zeros(len(values))
        for rule, rows, parts in self._reached(values):
            scores[rows] += parts * _share(rule.counts)
        return scores

    def reasons(self, values: Floats) -> list[str]:
        """A row with a missing value reaches several leaves, and has a line for each."""
        found: list[list[tuple[float, str]]] = [[] for _ in values]
        for rule, rows, parts in self._reached(values):
            line = _shortened(rule).show(self.attributes)
            for row, part in zip(rows.tolist(), parts.tolist(), strict=True):
                found[row].append((part, line if part == 1 else f"{part:.1%}: {line}"))
        return ["\n".join(line for _, line in sorted(lines, reverse=True)) for lines in found]

    def lines(self, *, flat: bool = False) -> Iterator[str]:
        """`flat` gives a rule for each leaf."""

        def visit(node: Node, path: tuple[Condition, ...]) -> Iterator[str]:
            for condition, child in node.branches:
                line = "|  " * len(path) + condition.show(self.attributes)
                if child.branches:
                    yield from () if flat else (line,)
                    yield from visit(child, (*path, condition))
                elif flat:
                    yield _shortened(Rule((*path, condition), child.counts)).show(self.attributes)
                else:
                    yield f"{line} => {_verdict(child.counts)}"

        if self.root.branches:
            return visit(self.root, ())
        return iter([f"always => {_verdict(self.root.counts)}"])

    def stored(self) -> dict[str, Any]:
        def store(node: Node) -> dict[str, Any]:
            branches = {c.show(self.attributes): store(child) for c, child in node.branches}
            return {"counts": _tidy(node.counts), **branches}

        return {"tree": store(self.root)}


Classifier = RuleList | Tree


def accepted(scores: Floats, threshold: float) -> Bools:
    """A score of zero is never enough."""
    return (scores.round(4) >= threshold) & (scores > 0)


def restore(stored: dict[str, Any], attributes: tuple[Attribute, ...]) -> Classifier:
    """Read what `stored` gave, which a user may have edited. A fault is a `ValueError`."""

    def counts(part: object) -> Counts:
        match part:
            case {"counts": [int() | float() as yes, int() | float() as no]}:
                if 0 <= yes < np.inf and 0 <= no < np.inf:
                    return yes, no
        raise ValueError("each rule or branch needs counts: its coreferent and its other pairs")

    def node(part: dict[str, Any]) -> Node:
        own = counts(part)
        tests = [test for test in part if test != "counts"]
        return Node(own, tuple((Condition.parse(t, attributes), node(part[t])) for t in tests))

    def rule(part: dict[str, Any]) -> Rule:
        own = counts(part)
        return Rule(tuple(Condition.parse(test, attributes) for test in part["if"]), own)

    if "tree" in stored:
        return Tree(attributes, node(stored["tree"]))
    rules = tuple(map(rule, stored["rules"]))
    if not rules or rules[-1].conditions:
        raise ValueError("the last rule must have no conditions")
    return RuleList(attributes, rules)


def _shortened(rule: Rule) -> Rule:
    """On a path, a later bound on a number is the tighter."""
    return Rule(tuple({c[:2]: c for c in rule.conditions}.values()), rule.counts)


def _share(counts: Counts) -> float:
    return counts[0] / (sum(counts) or 1)


def _tidy(counts: Counts) -> list[float]:
    return [int(count) if count == int(count) else round(count, 3) for count in counts]


def _verdict(counts: Counts) -> str:
    if not sum(counts):
        return "no training pair"
    return f"{_share(counts):.2f} ({counts[0]:,.0f} of {sum(counts):,.0f})"
