"""Turn groups of candidates into chains, each with its label, its type and its parts."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from retoma._analysis.analysis import Analysis
from retoma._chains.clustering import Link
from retoma._chains.conventions import as_mentions
from retoma._chains.labels import gender_of, label_of, type_of
from retoma._chains.parts import heads_of_parts
from retoma._document import Chain
from retoma._entity import Entity
from retoma._languages.pronouns import Role
from retoma._options import Options
from retoma._support.arrays import Floats


def build_chains(
    analysis: Analysis,
    groups: Sequence[Sequence[int]],
    links: Mapping[int, Link],
    options: Options,
    type_scores: Mapping[str, Floats] | None = None,
    known: Mapping[int, Entity] | None = None,
) -> dict[int, Chain]:
    """Return the chains, numbered from zero, each under the index of its group.

    Groups are in order of first mention. A member with no link follows the one before it.
    `known` gives the user's entities, by candidate. Their chains are kept even with one mention.
    """
    candidates = analysis.candidates
    group_of = {i: number for number, members in enumerate(groups) for i in members}
    entities = {group_of[i]: entity for i, entity in (known or {}).items()}
    written = {}
    for number, members in enumerate(groups):
        fewest = 1 if options.singletons or number in entities else 2
        mentions = as_mentions(analysis, members, links, options) if len(members) >= fewest else ()
        if len(mentions) >= fewest:
            written[number] = mentions
    ids = {number: id for id, number in enumerate(written)}
    types = [type_of(analysis, members, type_scores) for members in groups]
    is_person = [
        (types[group_of[i]] if i in group_of else type_of(analysis, [i], type_scores)) == "person"
        for i in range(len(candidates))
    ]
    group_by_head = {
        candidates[i].head: number
        for i, number in group_of.items()
        if candidates[i].role is not Role.JOINED
    }
    chains = {}
    for number, mentions in written.items():
        heads = heads_of_parts(analysis, groups[number], is_person)
        own = [candidates[i] for i in groups[number]]
        parts = {group_by_head.get(head, -1) for head in heads}
        all_given = len(parts) > 1 and number not in parts and parts <= ids.keys()
        chains[number] = Chain(
            id=ids[number],
            mentions=mentions,
            label=label_of(analysis, own),
            type=types[number] or ("group" if heads else None),
            parts=tuple(sorted(ids[part] for part in parts)) if all_given else (),
            gender=gender_of(analysis, own),
        )
        if number in entities:
            chains[number] = _as_known(chains[number], entities[number])
    return chains


def _as_known(chain: Chain, entity: Entity) -> Chain:
    return replace(
        chain,
        label=entity.name,
        name=entity.name,
        entity=entity.id,
        type=entity.type or chain.type,
        gender=entity.gender or chain.gender,
    )
