"""What the neural and the classic models have in common."""

from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple, Protocol

from retoma._analysis.analysis import EncodedAnalysis
from retoma._chains.clustering import Tie
from retoma._chains.identities import Identities
from retoma._support.arrays import Floats


class Linking(NamedTuple):
    ties: Sequence[Tie]
    types: Mapping[str, Floats] | None = None
    """For each type of entity, (candidates,) probabilities, if the linker tells types apart."""


class Linker(Protocol):
    def link(
        self, analysis: EncodedAnalysis, threshold: float | None, known: Identities
    ) -> Linking:
        """Tie the candidates that corefer, in keeping with what the user knows."""

    def mentions(self, analysis: EncodedAnalysis) -> Container[int]:
        """Return the candidates that are mentions even with no link."""
