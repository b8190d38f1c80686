"""What is known of who is who before any linking: a speaker's label, an entity of the user's."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence

from retoma._analysis.analysis import Analysis
from retoma._analysis.voices import Part
from retoma._chains.clustering import DisjointSets, Tie

Identities = Sequence[Mapping[int, Hashable]]
"""Mappings from candidates, the surest first. Within one, equal values corefer and others never."""
CERTAIN = 1.0


def labelled_speakers(analysis: Analysis) -> dict[int, int]:
    voices = analysis.voices
    return {i: voices.denotes[i] for i, part in voices.parts.items() if part is Part.LABEL}


def within_identities(ties: Iterable[Tie], identities: Identities) -> Iterator[Tie]:
    """Yield the ties that identities make, and then those of `ties` that they allow.

    An identity yields only to a surer one, as when the user says that two labels are one person.
    """
    sets = DisjointSets()
    held: dict[int, dict[int, Hashable]] = {}  # By the root of a set, then by kind.

    def join(one: int, other: int) -> bool:
        ours, theirs = (held.get(sets.root(i), {}) for i in (one, other))
        if any(theirs.get(kind, own) != own for kind, own in ours.items()):
            return False
        held[sets.join(one, other)] = ours | theirs
        return True

    for kind, identity_of in enumerate(identities):
        latest: dict[Hashable, int] = {}
        for i, identity in sorted(identity_of.items()):
            held.setdefault(sets.root(i), {}).setdefault(kind, identity)
            if identity in latest and join(latest[identity], i):
                yield Tie(latest[identity], i, CERTAIN)
            latest[identity] = i
    yield from (tie for tie in ties if join(tie.one, tie.other))
