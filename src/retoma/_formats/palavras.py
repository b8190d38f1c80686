"""The tags of the PALAVRAS parser, which Summ-it and Corref-PT carry, as Universal Dependencies."""

import re
from typing import Any

_CLASSES = {
    "adj": "ADJ",
    "adv": "ADV",
    "art": "DET",
    "conj-c": "CCONJ",
    "conj-s": "SCONJ",
    "intj": "INTJ",
    "n": "NOUN",
    "n-adj": "NOUN",
    "num": "NUM",
    "pron-det": "DET",
    "pron-indp": "PRON",
    "pron-pers": "PRON",
    "prop": "PROPN",
    "prp": "ADP",
    **dict.fromkeys(("v-fin", "v-ger", "v-inf", "v-pcp"), "VERB"),
}
_VERB_FORMS = {"v-fin": "Fin", "v-ger": "Ger", "v-inf": "Inf", "v-pcp": "Part"}
_FEATURES = {
    "M": "Gender=Masc",
    "F": "Gender=Fem",
    "S": "Number=Sing",
    "P": "Number=Plur",
    **{person: f"Person={person}" for person in "123"},
}


def word_fields(lemma: str, tag: str, features: str) -> dict[str, Any]:
    """Return the fields of a `Word`, from cells such as `ter`, `v-fin` and `PR=3P=IND`."""
    codes = re.sub(r"\b([123])([SP])\b", r"\1=\2", features).split("=")
    found = [_FEATURES[code] for code in codes if code in _FEATURES]
    feats = sorted({feature.partition("=")[0]: feature for feature in reversed(found)}.values())
    if tag in _VERB_FORMS:
        feats.append(f"VerbForm={_VERB_FORMS[tag]}")
    punctuation = tag not in ("", "_") and not any(map(str.isalnum, tag))
    return {
        "lemma": None if lemma in ("", "_") else lemma,
        "upos": "PUNCT" if punctuation else _CLASSES.get(tag),
        "feats": "|".join(feats),
    }
