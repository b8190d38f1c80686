"""Choose a learner by name, and weigh the rows that it is given."""

import numpy as np

from retoma._classic.learn.c45 import learn_tree
from retoma._classic.learn.classifiers import Classifier
from retoma._classic.learn.ripper import learn_rules
from retoma._classic.learn.table import Cases, Table
from retoma._support.arrays import Bools, Ints


def learn(
    table: Table,
    learner: str,
    *,
    seed: int = 1,
    scarce: Bools | None = None,
    rows: Bools | None = None,
    cases: Cases | None = None,
) -> Classifier:
    """Run `ripper` or `c4.5`.

    Args:
        scarce: Rows that are copied at random until they are as many as the negatives.
        rows: Those to learn from, if not all.
        cases: Those of `table`, if they are at hand.
    """
    rng, cases = np.random.default_rng(seed), cases or Cases(table)
    copies: Ints = np.ones(len(table.labels), int) if rows is None else rows.astype(int)
    if scarce is not None and len(chosen := np.flatnonzero(scarce & (copies > 0))):
        lacking = max(copies[~table.labels].sum() - len(chosen), 0)
        copies[chosen] += rng.multinomial(lacking, np.full(len(chosen), 1 / len(chosen)))
    counts = cases.counts(copies)
    return learn_rules(cases, counts, rng) if learner == "ripper" else learn_tree(cases, counts)
