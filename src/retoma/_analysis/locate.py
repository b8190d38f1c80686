"""Find the candidate that a mention from elsewhere stands for."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile

from retoma._analysis.candidates import Candidate
from retoma._analysis.forest import Forest
from retoma._document import Mention
from retoma._languages.pronouns import Role

_OPENERS = ("DET", "ADJ", "NUM", "PUNCT", "NOUN", "PROPN", "ADV", "PRON")


class Locator:
    """Matches by head, since corpora and tools disagree on where a mention ends."""

    def __init__(self, forest: Forest, candidates: Sequence[Candidate]) -> None:
        self._forest, self._candidates = forest, candidates
        self._by_span = {candidate.span: i for i, candidate in enumerate(self._candidates)}
        self._by_head: dict[int, list[int]] = defaultdict(list)  # A coordination comes first.
        for i, candidate in enumerate(self._candidates):
            self._by_head[candidate.head].append(i)

    def assign(self, mentions: Sequence[Mention]) -> dict[int, int]:
        """Return the candidates by mention. Of two mentions with one head, the closer gets it."""
        matches = []
        for n, mention in enumerate(mentions):
            if (i := self._find(mention)) is not None:
                start, end = self._candidates[i].span
                matches.append((abs(start - mention.start) + abs(end - mention.end), i, n))
        owners = {i: n for _, i, n in sorted(matches, reverse=True)}
        return {n: i for i, n in owners.items()}

    def _find(self, mention: Mention) -> int | None:
        if (mention.start, mention.end) in self._by_span:
            return self._by_span[mention.start, mention.end]
        forest = self._forest
        inside = forest.within((mention.start, mention.end))
        tops = [i for i in inside if forest.heads[i] == i or forest.heads[i] not in inside]
        if mention.kind != "zero" and sum(forest.words[i].upos != "PUNCT" for i in tops) > 1:
            # The tree breaks the mention up, so its first noun is the better guess.
            rest = (i for i in inside if forest.words[i].upos != "ADP" or i > inside[0])
            opening = takewhile(lambda i: forest.words[i].upos in _OPENERS, rest)
            tops += [i for i in opening if forest.words[i].upos in ("NOUN", "PROPN")]
        if len(inside) == 1 and forest.is_inside_name(inside[0]):
            tops.append(forest.heads[inside[0]])
        # A clause or an event is not the dropped subject of its verb.
        lone_verb = mention.kind == "zero" or (mention.kind is None and len(inside) == 1)
        for head in tops:
            for i in self._by_head.get(head, ()):
                role = self._candidates[i].role
                if role is Role.JOINED and forest.conjuncts(head)[-1] not in inside:
                    continue
                if lone_verb if role is Role.ZERO else mention.kind != "zero":
                    return i
        return None
