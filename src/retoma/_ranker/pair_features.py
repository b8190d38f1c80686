"""The features of a candidate and an antecedent that it may choose.

A stored model names the features that it reads, so none is ever redefined: add a new name.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from retoma._analysis.voices import NARRATION
from retoma._ranker.comparison import Comparison, first_of
from retoma._ranker.surroundings import REACH
from retoma._support.arrays import Bools, Ints


class PairFeature(NamedTuple):
    size: int
    """The number of its values, which run from zero."""
    value: Callable[[Comparison], Ints | Bools]


def binned(limits: Sequence[int], count: Callable[[Comparison], Ints]) -> PairFeature:
    """Each limit is the highest count of a bin."""
    bounds = np.array(limits)
    return PairFeature(len(limits) + 1, lambda c: bounds.searchsorted(count(c)))


def nearer(matches: Bools) -> Ints:
    """Count, for each choice, the nearer ones that match."""
    counts: Ints = matches.cumsum(axis=1) - matches
    return counts


def _head_in_modifiers(c: Comparison) -> Ints:
    def holds(modifiers: Ints, stem: Ints) -> Ints:
        found: Ints = ((modifiers == stem[..., None]) & (modifiers > 0)).any(axis=2)
        return found

    in_choice = holds(c.choice("modifier_stems"), c.anaphor("stem"))
    in_anaphor = holds(c.anaphor("modifier_stems"), c.choice("stem"))
    return in_choice + 2 * in_anaphor


def _attachment(c: Comparison) -> Ints:
    governed, apposed = c.equal("governor", "head"), c.anaphor("apposed") > 0
    return first_of(governed & apposed, governed, c.equal("head", "governor"), c.equal("governor"))


def _clauses(c: Comparison) -> Ints:
    return first_of(
        c.equal("clause"),
        c.equal("clause_above", "clause"),
        c.equal("clause_two_above", "clause"),
        c.equal("clause", "clause_above"),
        c.equal("clause_above"),
    )


def _quotes(c: Comparison) -> Ints:
    ours, theirs = c.anaphor("quote") > 0, c.choice("quote") > 0
    return first_of(c.shared("quote"), ours & theirs, ours, theirs)


def _same_voice(c: Comparison) -> Ints:
    ours, theirs = c.anaphor("turn") != NARRATION, c.choice("turn") != NARRATION
    return first_of(
        ~ours & ~theirs,
        c.equal("turn"),
        c.equal("voice"),
        c.equal("voice", "hearer") | c.equal("hearer", "voice"),
        ours & theirs,
        ours,
    )


def _choice_takes_part(c: Comparison) -> Ints:
    """Say whether the choice stands for the anaphor's speaker, or for someone who listens."""
    named = c.choice("denotes") > 0
    before, after = c.shared("voice_before", "denotes"), c.shared("voice_after", "denotes")
    return first_of(
        c.shared("voice", "denotes"),
        before & after,
        before,
        after,
        c.shared("hearer", "denotes"),
        named,
    )


def _anaphor_takes_part(c: Comparison) -> Ints:
    return first_of(c.shared("denotes", "voice"), c.shared("denotes", "hearer"))


def _coordination(c: Comparison) -> Ints:
    """Say whether the two are members of one coordination, or one is the whole."""
    fellows = c.shared("coordination")
    return first_of(fellows & (c.anaphor("role") != c.choice("role")) & c.equal("head"), fellows)


def _run(offsets: range) -> Callable[[Comparison], Ints]:
    return lambda c: c.mentions.surroundings.run(c.anaphors, c.choices, offsets)


def _shared_words(offsets: range) -> Callable[[Comparison], Ints]:
    return lambda c: c.mentions.surroundings.shared(c.anaphors, c.choices, offsets)


def _figures(c: Comparison) -> Ints:
    figures = c.mentions.surroundings.figures
    ours, theirs = figures[c.anaphors, None], figures[c.choices]
    both = (ours > 0) & (theirs > 0)
    return first_of(both & (ours == theirs), both)


PAIR_FEATURES = {
    "sentences_apart": binned((0, 1, 2, 3, 5, 9, 19), lambda c: c.apart("sentence")),
    "candidates_apart": binned(
        (1, 2, 3, 5, 8, 14, 28, 90), lambda c: c.anaphors[:, None] - c.choices
    ),
    "words_apart": binned((1, 3, 6, 12, 24, 48, 120), lambda c: c.apart("head")),
    "same_gender": PairFeature(3, lambda c: c.agreement("gender")),
    "same_number": PairFeature(3, lambda c: c.agreement("number")),
    "same_person": PairFeature(2, lambda c: c.equal("person")),
    "same_class": PairFeature(3, lambda c: c.agreement("class")),
    "agreeing_between": binned((0, 1, 2, 4, 8), lambda c: nearer(c.agreeing)),
    "subjects_between": binned((0, 1, 2), lambda c: nearer(c.agreeing & (c.choice("subject") > 0))),
    "same_head": PairFeature(
        4, lambda c: first_of(c.shared("form"), c.shared("lemma"), c.shared("stem"))
    ),
    "same_head_between": binned(
        (0, 1, 2), lambda c: nearer(c.shared("lemma") | c.shared("surname"))
    ),
    "same_string": PairFeature(2, lambda c: c.shared("string")),
    "names": PairFeature(7, lambda c: c.overlap("name")),
    "same_surname": PairFeature(2, lambda c: c.shared("surname")),
    "acronym": PairFeature(
        2, lambda c: c.shared("acronym", "initials") | c.shared("initials", "acronym")
    ),
    "modifiers": PairFeature(7, lambda c: c.overlap("modifiers")),
    "head_in_modifiers": PairFeature(4, _head_in_modifiers),
    "numerals": PairFeature(3, lambda c: c.agreement("numeral")),
    "nesting": PairFeature(3, lambda c: first_of(c.equal("head"), c.apart("last") <= 0)),
    "attachment": PairFeature(5, _attachment),
    "clauses": PairFeature(6, _clauses),
    "same_relation": PairFeature(2, lambda c: c.equal("relation")),
    "same_verb": PairFeature(2, lambda c: c.shared("verb") & ~c.equal("clause")),
    "quotes": PairFeature(5, _quotes),
    "same_window": PairFeature(2, lambda c: c.same_window),
    "follows": PairFeature(2, lambda c: c.apart("head") < 0),
    "paragraphs_apart": binned((0, 1, 2, 5), lambda c: abs(c.apart("paragraph"))),
    "turns_apart": binned((0, 1, 2, 3, 4, 6), lambda c: abs(c.apart("turns_before"))),
    "same_voice": PairFeature(7, _same_voice),
    "same_participant": PairFeature(3, lambda c: c.agreement("denotes")),
    "choice_takes_part": PairFeature(7, _choice_takes_part),
    "anaphor_takes_part": PairFeature(3, _anaphor_takes_part),
    "adjectives": PairFeature(7, lambda c: c.overlap("adjectives")),
    "complements": PairFeature(7, lambda c: c.overlap("complements")),
    "given_name": PairFeature(
        3, lambda c: first_of(c.shared("given_name"), c.shared("given_name_stem"))
    ),
    "generation": PairFeature(2, lambda c: ~c.equal("generation")),
    "same_owner": PairFeature(3, lambda c: c.agreement("owner")),
    "coordination": PairFeature(3, _coordination),
    "same_governor_lemma": PairFeature(2, lambda c: c.shared("governor_lemma")),
    "agreeing_nouns_between": binned(
        (0, 1, 2, 4), lambda c: nearer(c.agreeing & (c.choice("nominal") > 0) & c.equal("class"))
    ),
    "dropped_subjects_between": binned(
        (0, 1, 2), lambda c: nearer((c.choice("subject") > 0) & (c.choice("nominal") == 0))
    ),
    "same_words_after": binned((0, 1, 2, 3, 5), _run(range(1, 7))),
    "same_words_before": binned((0, 1, 2, 4), _run(range(-1, -6, -1))),
    "shared_words_after": binned((0, 1), _shared_words(range(1, 6))),
    "shared_words_around": binned((0, 1, 2, 4), _shared_words(range(-REACH, REACH + 1))),
    "figures_after": PairFeature(3, _figures),
}
