"""The features of Cuevas and Paraboni (2008, table 2), for a noun phrase `i` and a pronoun `j`."""

from collections.abc import Mapping

import numpy as np

from retoma._classic.extractor import Extractor, numbered
from retoma._classic.grammar import ARGUMENTS, Grammar
from retoma._classic.learn.table import Attribute
from retoma._languages.pronouns import Role
from retoma._support.arrays import Bools, Floats, Ints

_TYPES = ("personal", "possessive", "location")
_TYPE_BY_PREPOSITION = {"de": 1, "of": 1, "em": 2, "en": 2, "in": 2, "on": 2}
_SEMANTIC = {"is_hh": "group", "is_org": "organisation", "is_inst": "institution"}
BASIC = ("distance", "number_agreement", "gender_agreement")
ALL = (
    "distance", "words_between", "same_sentence", "number_agreement", "gender_agreement",
    "pronoun_type", "i_name", "i_defined", "i_demonstrative", "i_subject", "i_direct",
    "i_indirect", "j_subject", "j_direct", "j_indirect", "function_agreement", *_SEMANTIC, "is_civ",
)  # fmt: skip
_SUPERFLUOUS = (
    "function_agreement", "j_direct", "j_indirect", "i_indirect", "is_org", "i_name",
    "i_demonstrative",
)  # fmt: skip
CHOSEN = tuple(name for name in ALL if name not in _SUPERFLUOUS)
EXTENDED = (
    *ALL, "i_adjunct", "j_adjunct", "i_embedded", "j_embedded", "i_quantified", "i_indefinite",
    "i_compound",
)  # fmt: skip
_NOT_BOOLEAN = {"distance": (), "words_between": (), "pronoun_type": _TYPES}


class PronounPairs(Extractor):
    attributes = tuple(
        Attribute(name, _NOT_BOOLEAN[name]) if name in _NOT_BOOLEAN else Attribute(name)
        for name in EXTENDED
    )
    reach = 50
    trains_beyond_reach = False  # So far back, the chain is mostly wrong.

    def __init__(self, grammar: Grammar) -> None:
        super().__init__(grammar)
        self.anaphors = grammar.pronouns
        every = range(len(grammar.candidates))
        rows = [self._describe(i) for i in every]
        self._own = {name: np.array([row[name] for row in rows]) for name in (rows or [{}])[0]}
        self._gender = numbered([grammar.gender(i) for i in every])
        self._number = numbered([c.number for c in grammar.candidates])

    def _describe(self, i: int) -> dict[str, int]:
        grammar, candidate = self.grammar, self.grammar.candidates[i]
        word, function, marks = grammar.word(i), grammar.function(i), grammar.determiners(i)
        return {
            "sentence": grammar.sentence(i),
            "head": candidate.head,
            "last": candidate.last,
            "type": _TYPE_BY_PREPOSITION.get(grammar.preposition(i) or "", 0),
            **{name: function == name for name in (*ARGUMENTS, "adjunct")},
            "embedded": grammar.is_embedded(i),
            "name": word.upos == "PROPN",
            "defined": "definite" in marks,
            "demonstrative": "demonstrative" in marks,
            "quantified": "quantifier" in marks,
            "indefinite": not grammar.is_definite(i),
            "compound": candidate.role is Role.JOINED,
            **{name: word.semantic_class == kind for name, kind in _SEMANTIC.items()},
            "is_civ": word.semantic_class == "place" and word.upos == "PROPN",
        }

    def admitted(self, nouns: Ints, anaphor: int) -> Ints:
        """A phrase that holds the pronoun does not precede it."""
        ended: Ints = nouns[self._own["last"][nouns] < self._own["head"][anaphor]]
        return ended

    def columns(self, i: Ints, j: Ints) -> Mapping[str, Floats | Ints | Bools]:
        own = self._own
        distance, objects = own["sentence"][j] - own["sentence"][i], own["direct"] | own["indirect"]
        return {
            **{name: own[name[2:]][i] for name in EXTENDED if name.startswith("i_")},
            **{name: own[name[2:]][j] for name in EXTENDED if name.startswith("j_")},
            **{name: own[name][i] for name in EXTENDED if name.startswith("is_")},
            "distance": distance,
            "words_between": own["head"][j] - own["last"][i] - 1,
            "same_sentence": distance == 0,
            "number_agreement": _agreement(self._number[i], self._number[j]),
            "gender_agreement": _agreement(self._gender[i], self._gender[j]),
            "pronoun_type": own["type"][j],
            "function_agreement": own["subject"][i] & own["subject"][j] | objects[i] & objects[j],
        }


def _agreement(nouns: Ints, pronouns: Ints) -> Floats:
    """`lhe` agrees with either gender. Of a noun with no tag, the value is missing."""
    return np.where(pronouns == 0, 1, np.where(nouns == 0, np.nan, nouns == pronouns))
