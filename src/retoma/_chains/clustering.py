"""The one clustering: mentions that are linked, however indirectly, are one chain."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import NamedTuple


class Link(NamedTuple):
    """From a candidate to an earlier one."""

    antecedent: int
    score: float


class Tie(NamedTuple):
    """Two candidates that corefer, in either order."""

    one: int
    other: int
    score: float


class DisjointSets:
    """SciPy has these, but importing it would take longer than resolving a short text."""

    def __init__(self) -> None:
        self._parents: dict[int, int] = {}

    def root(self, node: int) -> int:
        parents = self._parents
        while (parent := parents.get(node, node)) != node:
            parents[node] = parents.get(parent, parent)
            node = parents[node]
        return node

    def join(self, one: int, other: int) -> int:
        """Make one set of two, and return its root."""
        root = self.root(other)
        self._parents[self.root(one)] = root
        return root


def cluster(links: Mapping[int, Link], count: int) -> list[list[int]]:
    """Group `count` candidates. Groups and their members are in text order."""
    return _components(((i, link.antecedent) for i, link in links.items()), range(count))


def as_links(ties: Iterable[Tie]) -> dict[int, Link]:
    """Give each mention of a group, but the first, one earlier antecedent.

    One that only a later mention ties to the rest takes the one before it, and that tie's score.
    """
    links: dict[int, Link] = {}
    forward_scores: dict[int, float] = {}
    pairs = []
    for tie in ties:
        first, second = sorted((tie.one, tie.other))
        links.setdefault(second, Link(first, tie.score))
        forward_scores.setdefault(first, tie.score)
        pairs.append((first, second))
    for members in _components(pairs, sorted({*links, *forward_scores})):
        for before, mention in pairwise(members):
            if mention not in links:
                links[mention] = Link(before, forward_scores[mention])
    return links


def _components(pairs: Iterable[tuple[int, int]], nodes: Iterable[int]) -> list[list[int]]:
    sets = DisjointSets()
    for pair in pairs:
        sets.join(*pair)
    groups: dict[int, list[int]] = {}
    for node in nodes:
        groups.setdefault(sets.root(node), []).append(node)
    return list(groups.values())
