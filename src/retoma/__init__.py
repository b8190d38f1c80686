"""Coreference resolution for Portuguese. What `__all__` names is public, and nothing else is."""

from retoma._batch.api import JobReport, resolve_files, rewrite_files
from retoma._cast.api import entities, write_network
from retoma._cast.referents import Referent
from retoma._classic.explanation import Explanation
from retoma._document import Chain, Document, Mention, Passage, Sentence, Turn, Word
from retoma._entity import Entity
from retoma._errors import RetomaError, RetomaWarning
from retoma._explain import explain, rules
from retoma._formats.reading import read
from retoma._project.alignment import Alignment
from retoma._project.api import align, project
from retoma._resolver import Resolver, load, parse, resolve
from retoma._rewrite.api import rewrite
from retoma._rewrite.result import Chunk, Edit, Rewrite
from retoma._score.api import score
from retoma._score.result import Scores
from retoma._train.api import train
from retoma._train.result import Training
from retoma._write import notebook_html, write

# Jupyter looks for this method. It is added here, so that the data classes import no view.
Document._repr_html_ = notebook_html  # type: ignore[attr-defined]

__all__ = [
    "Alignment",
    "Chain",
    "Chunk",
    "Document",
    "Edit",
    "Entity",
    "Explanation",
    "JobReport",
    "Mention",
    "Passage",
    "Referent",
    "Resolver",
    "RetomaError",
    "RetomaWarning",
    "Rewrite",
    "Scores",
    "Sentence",
    "Training",
    "Turn",
    "Word",
    "align",
    "entities",
    "explain",
    "load",
    "parse",
    "project",
    "read",
    "resolve",
    "resolve_files",
    "rewrite",
    "rewrite_files",
    "rules",
    "score",
    "train",
    "write",
    "write_network",
]
