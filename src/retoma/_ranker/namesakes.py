"""A second pass, which joins whole chains that bear one name, however far apart they are."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from retoma._chains.clustering import Link, cluster
from retoma._languages.pronouns import Role
from retoma._ranker.mentions import Mentions

SCORE = 0.5
"""Not calibrated, as no corpus of ours has chains through a long text."""
_FAR = 1500  # Words. Within an article, the ranker is nearly always right to keep two chains apart.
_Name = frozenset[int]


def join_namesakes(mentions: Mentions, links: Mapping[int, Link]) -> dict[int, Link]:
    """Link the first mention of a chain to a far earlier chain that bears its name.

    A chain bears only its commonest name and that name's other forms, so that one wrong link
    cannot bring two people together.
    """
    candidates = mentions.analysis.candidates
    names: dict[int, Counter[_Name]] = defaultdict(Counter)
    for members in cluster(links, len(candidates)):
        for name in filter(None, (_name(mentions, i) for i in members)):
            names[members[0]][name] += 1
    joined, bearers = dict(links), dict[_Name, int]()
    for root, own in sorted(names.items()):
        commonest = own.most_common(1)[0][0]
        fullest = max((name for name in own if name >= commonest), key=len)
        earlier = bearers.get(fullest, root)
        if candidates[root].head - candidates[earlier].head > _FAR:
            joined[root] = Link(earlier, SCORE)
        bearers |= {name: earlier for name in own if name <= fullest and name not in bearers}
    return joined


def _name(mentions: Mentions, i: int) -> _Name:
    """Return the words of the name, if it names one thing: not in `376 telas IMAX`, or `US$ 5`."""
    candidate = mentions.analysis.candidates[i]
    head = mentions.analysis.forest.words[candidate.head]
    one_person = head.semantic_class == "person" and candidate.number == "Sing"
    named = candidate.role is Role.NAME or one_person
    if not named or len(head.form) < 2 or mentions["numeral"][i] or mentions["inside_name"][i]:
        return frozenset()
    return mentions.name(i)
