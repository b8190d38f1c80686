"""Project the mentions that no candidate stands for, such as clauses and relative pronouns."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise

from retoma._align.words import SURE
from retoma._document import Chain, Mention
from retoma._project.aligned import AlignedPair, tokens_within


def project_loose(aligned: AlignedPair, mentions: Mapping[int, Mention]) -> dict[int, Mention]:
    """Give each the stretch from its first linked word to its last. Its score is its confidence."""
    if not mentions:
        return {}
    linked: dict[int, list[tuple[int, float]]] = {}
    for _, _, links in aligned.words(SURE):
        for i, partners in links.items():
            linked[i] = [
                (j, probability)
                for j, probability in partners.items()
                if aligned.target.tokens[j].upos != "PUNCT"
            ]
    found = {}
    for n, mention in mentions.items():
        inside = tokens_within(aligned.source, (mention.start, mention.end))
        if hits := sorted(hit for i in inside for hit in linked.get(i, ())):
            tokens = [aligned.target.tokens[j] for j, _ in hits]
            first, last = tokens[0], tokens[-1]
            found[n] = Mention(
                start=first.start,
                end=last.end,
                text=aligned.pair.target.text[first.start : last.end],
                kind="pronoun" if first is last and first.upos == "PRON" else None,
                score=max(confidence for _, confidence in hits),
            )
    return found


def in_sequence(chain: Chain, mentions: list[Mention]) -> Chain:
    """Link each mention to the one before it. A link's score is the product of theirs."""
    ordered = sorted(mentions, key=lambda mention: (mention.start, -mention.end))
    linked = [
        replace(b, antecedent=n, score=round((a.score or 1) * (b.score or 1), 4))
        for n, (a, b) in enumerate(pairwise(ordered))
    ]
    return replace(chain, mentions=(replace(ordered[0], antecedent=None, score=None), *linked))
