"""The people who recur in a long text, and its narrator.

Over a novel, one wrong link in thousands would make two characters one. So there a name that
recurs is an identity: its mentions are one chain, and no other such name joins it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping

from retoma._analysis.analysis import Analysis
from retoma._analysis.voices import NARRATION, NARRATOR
from retoma._languages.pronouns import Role
from retoma._languages.words import TITLES
from retoma._syntax.tokens import fold

LONG_TEXT = 6000
"""In words. In an article, the ranker tells namesakes apart better than a rule does."""
_RECURS = 3  # Mentions.
_NARRATED_SHARE = 0.35  # A narrator's own name is spoken far more often than it is narrated.
_DIMINUTIVE = re.compile(r"(?<=\w{3})z?inh(?=[oa]$)")
Name = frozenset[str]
_NAMELESS: Name = frozenset()


def characters(analysis: Analysis) -> dict[int, Name]:
    """Return the character that each candidate surely is."""
    if len(analysis.forest.words) < LONG_TEXT:
        return {}
    names = _personal_names(analysis)
    fullest = _fullest_forms(Counter(names.values()))
    found = {i: fullest[name] for i, name in names.items() if name in fullest}
    voices = analysis.voices
    narrator = _narrator(analysis, found)
    for i, voice in voices.denotes.items():
        candidate = analysis.candidates[i]
        is_pronoun = candidate.person == "1" and candidate.role is not Role.ZERO
        if voice == NARRATOR and is_pronoun and voices.turn_of_word[candidate.head] == NARRATION:
            found[i] = narrator
    return found


def _personal_names(analysis: Analysis) -> dict[int, Name]:
    """A name is a person's if the tagger mostly takes it for one."""
    names, as_person = {}, Counter[Name]()
    for i, candidate in enumerate(analysis.candidates):
        if candidate.role is Role.JOINED or candidate.number == "Plur":
            continue
        is_person = analysis.forest.words[candidate.head].semantic_class == "person"
        words = {_DIMINUTIVE.sub("", fold(word)) for word in analysis.name(candidate)}
        is_person = is_person or not words.isdisjoint(TITLES)  # `D. Glória`, unlike the street.
        if (name := frozenset(words - TITLES)) and (is_person or candidate.role is Role.NAME):
            names[i] = name
            as_person[name] += 1 if is_person else -1
    return {i: name for i, name in names.items() if as_person[name] > 0}


def _fullest_forms(counts: Counter[Name]) -> dict[Name, Name]:
    """Map each recurring name to its fullest form. A part of two people's names has none."""
    recurring = [name for name, count in counts.items() if count >= _RECURS]
    with_word: dict[str, list[Name]] = defaultdict(list)
    for name in recurring:
        for word in name:
            with_word[word].append(name)
    fullest = {}
    for name in recurring:
        fuller = [other for other in with_word[min(name)] if name <= other]
        longest = max(fuller, key=len)
        if all(other <= longest for other in fuller):
            fullest[name] = longest
    return fullest


def _narrator(analysis: Analysis, found: Mapping[int, Name]) -> Name:
    """Return the name by which those who talk with the narrator call them."""
    voices = analysis.voices
    narrated, called = Counter[Name](), Counter[Name]()
    for i, name in found.items():
        narrated[name] += voices.turn_of_word[analysis.candidates[i].head] == NARRATION
        if voices.denotes.get(i) == NARRATOR:
            called[name] += 1
    totals = Counter(found.values())
    spoken = (
        name for name, _ in called.most_common() if narrated[name] < _NARRATED_SHARE * totals[name]
    )
    return next(spoken, _NAMELESS)
