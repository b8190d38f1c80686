"""A page that shows a response beside its key, with the links that it missed and got wrong."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Literal, TextIO

from retoma._document import Chain, Document, Kind, Mention
from retoma._formats.places import WordIndex
from retoma._render.marks import inert
from retoma._render.page import page
from retoma._render.sections import LinkFault, Pane, Section
from retoma._score.locate import Chains, Item, locate
from retoma._score.matching import match, select
from retoma._score.pairing import pair_documents
from retoma._score.result import Settings
from retoma._score.texts import plain_words

_SHORTEST_ROW = 200
# Not every sentence need end a row, so a full stop counts only where no abbreviation can stand.
_ROW_END = re.compile(
    r"""(?: \n[^\S\n]*\n
          | (?<![.\s])[^\S\n]*\n
          | (?: [!?…] | [\s)»”"]\. | (?<=\b[^\W\dA-ZÀ-Þ]{5})\w*\. ) [)»”"]*\s
        ) \s*(?=\S)""",
    re.VERBOSE,
)
_ANAPHORS = ("zero", "pronoun", "possessive", "demonstrative")
_LONGEST_QUOTE = 60
_LEGEND = (
    '<p>A <span class="m k0 missed">mention of the key</span> is missed if the response links it '
    'to no earlier mention of its chain.<br>A <span class="m k1 wrong">mention of the response'
    "</span> is wrong if the key links it to no earlier mention of its chain.</p>"
)


def write_comparison(
    key: Sequence[Document],
    response: Sequence[Document],
    settings: Settings,
    summary: str,
    stream: TextIO,
) -> None:
    """The faults that are shown are those that MUC counts."""
    twins = pair_documents(key, response, "response")
    pairs = zip(key, twins, strict=True)
    sections = [_compared(doc, twin or replace(doc, chains=()), settings) for doc, twin in pairs]
    stream.writelines(page(sections, f"<header><pre>{inert(summary)}</pre>{_LEGEND}</header>"))


class _Side:
    """The chains of the key or of the response that are scored, on the key's text."""

    def __init__(self, chains: Chains, ids: Iterable[int], twins: Mapping[Item, Item]) -> None:
        self.chains = dict(zip(ids, chains, strict=True))
        self.chain_of = {item: id for id, items in self.chains.items() for item in items}
        self.twins = twins
        """For each of its items that has one, the same mention on the other side."""
        self.referent: dict[Item, Item] = {}
        """For an item that is linked, the last one before it that says who or what is meant."""
        for first, *rest in chains:
            telling = first
            for item in rest:
                self.referent[item] = telling
                if item.kind not in _ANAPHORS or telling.kind in _ANAPHORS:
                    telling = item


def _compared(key: Document, response: Document, settings: Settings) -> Section:
    located_key, located_response, _ = locate(key, response, settings.match)
    ours, theirs = (select(side, settings)[0] for side in (located_key, located_response))
    twins = match(ours, theirs, settings)
    in_key = _Side(ours, range(len(ours)), {twin: item for item, twin in twins.items()})
    to_key = {item: in_key.chain_of[twin] for item, twin in twins.items()}
    in_response = _Side(theirs, _ids(theirs, to_key, len(ours)), twins)

    index = WordIndex(key.sentences or plain_words(key.text))
    items = (*in_key.chain_of, *in_response.chain_of)
    mentions = {item: _mention(key.text, index, item) for item in items}
    cuts = _cuts(key.text, mentions.values())

    def pane(title: str, chains: tuple[Chain, ...], faults: Mapping[int, LinkFault]) -> Pane:
        doc = Document(text=key.text, language=key.language, chains=chains)
        return Pane(doc, cuts, title, faults=faults)

    missed = _faults("missed", in_key, in_response, mentions)
    wrong = _faults("wrong", in_response, in_key, mentions)
    panes = [
        pane("Key", _shown(in_key, key, located_key, mentions), missed),
        pane("Response", _shown(in_response, response, located_response, mentions), wrong),
    ]
    return Section(str(key.id), panes)


def _shown(
    side: _Side, doc: Document, located: Chains, mentions: Mapping[Item, Mention]
) -> tuple[Chain, ...]:
    """Return the scored chains, with the labels, links and scores that `doc` gave them."""
    labels: dict[Item, str | None] = {}
    links: dict[Item, tuple[Item, float | None]] = {}
    for chain, items in zip(doc.chains, located, strict=True):
        for mention, item in zip(chain.mentions, items, strict=True):
            labels[item] = chain.label
            if mention.antecedent is not None:
                links[item] = items[mention.antecedent], mention.score
    chains = []
    for id, items in side.chains.items():
        index_of = {item: n for n, item in enumerate(items)}
        linked = []
        for item in items:
            antecedent, score = links.get(item, (None, None))
            number = index_of.get(antecedent) if antecedent else None
            linked.append(replace(mentions[item], antecedent=number, score=score))
        chains.append(Chain(id=id, mentions=tuple(linked), label=labels.get(items[0])))
    return tuple(chains)


def _faults(
    kind: Literal["missed", "wrong"], side: _Side, other: _Side, mentions: Mapping[Item, Mention]
) -> dict[int, LinkFault]:
    """Find each mention, but a chain's first, that the other side parts from all before it."""
    faults = {}
    numbers = count()
    for items in side.chains.values():
        seen: set[int] = set()
        for item in items:
            number, twin = next(numbers), side.twins.get(item)
            other_chain = other.chain_of[twin] if twin else None
            if item in side.referent and other_chain not in seen:
                here = mentions[side.referent[item]]
                there = mentions[other.referent[twin]] if twin in other.referent else None
                note = _note(there, here) if kind == "missed" else _note(here, there)
                faults[number] = LinkFault(kind, note, other_chain)
            if other_chain is not None:
                seen.add(other_chain)
    return faults


def _note(linked: Mention | None, right: Mention | None) -> str:
    found = f"linked to {_quoted(linked)}" if linked else "not linked"
    return f"{found}, should be {_quoted(right)}" if right else f"{found}, should have no link"


def _quoted(mention: Mention) -> str:
    words = " ".join(mention.text.split())
    if len(words) > _LONGEST_QUOTE:
        words = words[:_LONGEST_QUOTE] + "…"
    return f"“∅ {words}”" if mention.kind == "zero" else f"“{words}”"


def _cuts(text: str, mentions: Iterable[Mention]) -> list[int]:
    """Return where the rows begin and end: at the end of a line or a sentence, in no mention."""
    inside = {at for mention in mentions for at in range(mention.start + 1, mention.end)}
    cuts = [0]
    for end in _ROW_END.finditer(text):
        if end.end() - cuts[-1] >= _SHORTEST_ROW and end.end() not in inside:
            cuts.append(end.end())
    return [*cuts, len(text)]


def _ids(response: Chains, to_key: Mapping[Item, int], first_free: int) -> list[int]:
    """Number a response's chain as the key's chain that it shares most with, if that is free."""
    shared = [[to_key[item] for item in chain if item in to_key] for chain in response]
    claims = ((own.count(id), n, id) for n, own in enumerate(shared) for id in set(own))
    ids: dict[int, int] = {}
    taken: set[int] = set()
    for _, n, id in sorted(claims, key=lambda claim: -claim[0]):
        if n not in ids and id not in taken:
            ids[n] = id
            taken.add(id)
    fresh = count(first_free)
    return [ids[n] if n in ids else next(fresh) for n in range(len(response))]


def _mention(text: str, index: WordIndex, item: Item) -> Mention:
    """An empty node is shown on the word that follows it, or else on the one before."""
    places = ((number, id + bool(empty), 0) for number, id, empty in item.nodes)
    words = [index.words.get(node) or index.words.get((node[0], node[1] - 1, 0)) for node in places]
    start = min((word.start for word in words if word), default=0)
    end = max((word.end for word in words if word), default=0)
    kind: Kind | None = "zero" if item.kind == "zero" else None
    return Mention(start=start, end=end, text=text[start:end], kind=kind)
