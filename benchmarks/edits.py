"""Tell whether the edits of a rewrite name the right referents, by a key that marks all anaphors.

An edit is right if one of the first words that it brings in names the entity of its anaphor, in
the key. An edit whose anaphor the key links to nothing, or to a speaker, is wrong. Grammar is not
judged.
"""

import re
from itertools import takewhile

_FUNCTION_WORDS = frozenset(
    "o a os as do da dos das no na nos nas ao aos à às pelo pela pelos pelas "  # noqa: SIM905
    "de em por para com e se não".split()
)
_NAMING_WORDS = 2  # Later words of a phrase belong to its modifiers, which name other entities.
_WORDS_TO_VERB = 8  # From a restored subject, past negations, clitics and adverbs.
_WORDS_BEFORE_HEAD, _WORDS_AFTER_HEAD = 2, 5  # A key marks only the head of a name.
_ANAPHOR_CLASSES = ("pron", "other", "poss", "me")
_NAMING_CLASSES = ("noun", "mod", "other")


def score_edits(keys, edits):
    """Return the percentage that is right, and their number. `edits` holds those of each id."""
    verdicts = []
    for key in keys:
        names = _names_by_head(key)
        for edit in edits[key.id]:
            if edit["kind"] != "description" and (brought := _brought_in(edit)):
                true_names = names.get(_anaphor(key, edit, names), set())
                verdicts.append(not true_names.isdisjoint(brought[:_NAMING_WORDS]))
    if not verdicts:
        return {}
    return {"edits": round(100 * sum(verdicts) / len(verdicts), 1), "n_edits": len(verdicts)}


def _plain_words(text):
    return re.findall(r"\w+", text.lower())


def _brought_in(edit):
    known = _FUNCTION_WORDS.union(_plain_words(edit["text"]))
    return [word for word in _plain_words(edit["rewritten"]) if word not in known]


def _names_by_head(key):
    """Map the head of each linked mention to the words that name its entity."""
    names = {}
    for chain in key.chains:
        heads = [key.words_in(m["start"], m["end"]).start for m in chain["mentions"]]
        words = {word for head in heads for word in _name_around(key, head)}
        for head in heads:
            names[head] = set() if key.words[head].word_class == "me" else words
    return names


def _name_around(key, head):
    """Return a head, the modifiers before it, and the capitalised words that follow it.

    A verb or a punctuation mark ends the name, but for the stop of `Dr.`.
    """
    if key.words[head].word_class not in _NAMING_CLASSES:
        return []
    before = key.words[max(head - _WORDS_BEFORE_HEAD, 0) : head]
    after = takewhile(
        lambda word: word.word_class not in ("punct", "verb") or key.text[word.start] == ".",
        key.words[head + 1 : head + 1 + _WORDS_AFTER_HEAD],
    )
    name = [word for word in before if word.word_class == "mod"]
    name += [key.words[head], *(word for word in after if key.text[word.start].isupper())]
    return _plain_words(" ".join(key.text[word.start : word.end] for word in name))


def _anaphor(key, edit, linked):
    """Return the number of the word that an edit spells out. A dropped subject is its verb."""
    touched = key.words_in(edit["start"], max(edit["end"], edit["start"] + 1))
    if edit["kind"] != "zero":
        choices = [number for number in touched if number in linked]
        anaphors = [n for n in choices if key.words[n].word_class in _ANAPHOR_CLASSES]
        return next(iter(anaphors + choices), None)
    if edit["rewritten"].startswith(" "):  # The subject is put after its verb: `disse a Ana`.
        return touched.start - 1
    ahead = range(touched.start, min(touched.start + _WORDS_TO_VERB, len(key.words)))
    return next((number for number in ahead if key.words[number].word_class == "verb"), None)
