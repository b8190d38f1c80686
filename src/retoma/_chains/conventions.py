"""Write a group of candidates as mentions. Corpora disagree on appositions and predicates."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from retoma._analysis.analysis import Analysis
from retoma._analysis.candidates import Candidate
from retoma._chains.clustering import Link
from retoma._document import Mention
from retoma._options import Options


def as_mentions(
    analysis: Analysis, members: Sequence[int], links: Mapping[int, Link], options: Options
) -> tuple[Mention, ...]:
    """A chain that ran through an apposition or a predicate that is left out stays whole."""
    mentions: list[Mention] = []
    by_head: dict[int, int] = {}  # From a word to the index of the mention that it is a head of.
    stand_ins: dict[int, int | None] = {}  # From a candidate to the mention that links go to.
    for i in members:
        candidate, link = analysis.candidates[i], links.get(i)
        antecedent = stand_ins[link.antecedent] if link else None
        host = None if options.appositions else _host(analysis, candidate, by_head)
        if host is not None:
            mentions[host] = _extended(analysis, mentions[host], candidate)
            stand_ins[i] = by_head[candidate.head] = host
        elif not options.predicates and _is_predicate(analysis, candidate):
            stand_ins[i] = antecedent
        else:
            if antecedent is None and mentions:
                antecedent = len(mentions) - 1
            stand_ins[i] = by_head[candidate.head] = len(mentions)
            mentions.append(
                Mention(
                    start=candidate.span[0],
                    end=candidate.span[1],
                    text=analysis.text[slice(*candidate.span)],
                    head=candidate.head_span,
                    kind=candidate.kind,
                    antecedent=antecedent,
                    score=link.score if link and antecedent is not None else None,
                )
            )
    return tuple(mentions)


def _is_predicate(analysis: Analysis, candidate: Candidate) -> bool:
    return candidate.is_nominal and bool(analysis.forest.dependents(candidate.head, "cop"))


def _host(analysis: Analysis, candidate: Candidate, by_head: Mapping[int, int]) -> int | None:
    """Return the mention that a candidate stands in apposition to."""
    forest = analysis.forest
    apposed = forest.words[candidate.head].deprel in ("appos", "parataxis")
    return by_head.get(forest.heads[candidate.head]) if apposed and candidate.is_nominal else None


def _extended(analysis: Analysis, host: Mention, apposition: Candidate) -> Mention:
    text, (start, end) = analysis.text, apposition.span
    if text[end : end + 1] == ")" and "(" in text[host.end : start]:
        end += 1
    end = max(end, host.end)
    if (host.start, end) in analysis.spans:  # No span stands in two chains.
        return host
    return replace(host, end=end, text=text[host.start : end])
