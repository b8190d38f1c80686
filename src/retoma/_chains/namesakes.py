"""A second pass, which joins whole chains that bear one name, however far apart they are."""

from collections import Counter
from collections.abc import Iterator, Sequence

from retoma._analysis.analysis import Analysis
from retoma._analysis.candidates import Candidate
from retoma._chains.clustering import Tie, as_links, cluster
from retoma._languages.pronouns import Role
from retoma._syntax.tokens import fold

SCORE = 0.5
"""Not calibrated, as no corpus of ours has chains through a long text."""
_FAR = 1500  # Words. Within an article, the ranker is nearly always right to keep two chains apart.
_Name = frozenset[str]


def distant_ties(analysis: Analysis, ties: Sequence[Tie]) -> Iterator[Tie]:
    """Tie the first mention of a chain to a far earlier chain that bears its name.

    A chain bears only its commonest name and that name's other forms, so that one wrong link
    cannot bring two people together.
    """
    if len(analysis.forest.words) <= _FAR:
        return
    candidates = analysis.candidates
    bearers: dict[_Name, int] = {}
    for members in cluster(as_links(ties), len(candidates)):
        names = Counter(filter(None, (_name(analysis, candidates[i]) for i in members)))
        if not names:
            continue
        first, commonest = members[0], names.most_common(1)[0][0]
        fullest = max((name for name in names if name >= commonest), key=len)
        earlier = bearers.get(fullest, first)
        if candidates[first].head - candidates[earlier].head > _FAR:
            yield Tie(earlier, first, SCORE)
        bearers |= {name: earlier for name in names if name <= fullest and name not in bearers}


def _name(analysis: Analysis, candidate: Candidate) -> _Name:
    """Return the words of the name, if it names one thing: not in `376 telas IMAX`, or `US$ 5`."""
    forest = analysis.forest
    head = forest.words[candidate.head]
    one_person = head.semantic_class == "person" and candidate.number == "Sing"
    if not (candidate.role is Role.NAME or one_person) or len(head.form) < 2:
        return frozenset()
    counted = any(word.upos == "NUM" for word in forest.words[candidate.first : candidate.last + 1])
    if counted or forest.is_inside_name(candidate.head):
        return frozenset()
    return frozenset(map(fold, analysis.name(candidate)))
