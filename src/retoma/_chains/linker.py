"""What the neural and the classic models have in common."""

from collections.abc import Container
from typing import Protocol

from retoma._analysis.analysis import EncodedAnalysis
from retoma._chains.clustering import Link


class Linker(Protocol):
    def links(self, analysis: EncodedAnalysis, threshold: float | None) -> dict[int, Link]:
        """Return the links, by anaphor."""

    def mentions(self, analysis: EncodedAnalysis) -> Container[int]:
        """Return the candidates that are mentions even with no link."""
