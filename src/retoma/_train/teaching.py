"""Let one model teach another, by its probabilities and not only by its choices."""

from dataclasses import replace

import numpy as np
import torch
from scipy.sparse import csr_array

from retoma._analysis.analysis import EncodedAnalysis
from retoma._analysis.candidates import Candidate
from retoma._document import Span
from retoma._languages.pronouns import Role
from retoma._ranker.mentions import Mentions
from retoma._ranker.ranking import rank
from retoma._ranker.settings import Ranker
from retoma._support.arrays import one_thread
from retoma._train.examples import Example

_SURELY_ALONE = 0.9


@one_thread()
def teach(example: Example, pupil: Mentions, teacher: Ranker, view: EncodedAnalysis) -> Example:
    """Give an example the teacher's probabilities. `view` is the teacher's parse of its text.

    What the teacher does not take for a candidate has no antecedent, and is none.
    """
    seen = Mentions(view, teacher.settings)
    ranking, count = rank(teacher, seen), len(seen)
    at = np.nonzero(ranking.probabilities)
    links = csr_array(
        (ranking.probabilities[at], (at[0], ranking.antecedents[at])), shape=(count + 1, count + 1)
    )
    places = {_place(d.candidate): row for row, d in enumerate(seen.descriptions)}
    known = (places.get(_place(d.candidate), count) for d in pupil.descriptions)
    twins = np.array([*known, count])  # The last stands for an empty place.
    own, theirs = twins[example.anaphors.numpy()], twins[example.antecedents.numpy()]
    alone = np.maximum(1 - links.sum(axis=1)[own], 1e-3)
    taught = np.column_stack([alone, links[own[:, None], theirs].toarray()])
    taught /= taught.sum(axis=1, keepdims=True)
    plain = example.plain & torch.from_numpy(taught[:, 0] > _SURELY_ALONE)
    return replace(example, taught=torch.from_numpy(taught).half(), plain=plain)


def _place(candidate: Candidate) -> tuple[Span, bool]:
    return candidate.head_span, candidate.role is Role.JOINED
