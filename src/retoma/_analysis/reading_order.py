"""The order in which a ranker reads the candidates: it learns who speaks before what they say."""

from itertools import pairwise

from retoma._analysis.analysis import Analysis
from retoma._turns.layout import Mark


def reading_order(analysis: Analysis) -> list[int]:
    """Return the candidates in text order, but for speakers who are named late.

    A speaker comes before their own turn, and before the turn that they answer, which may say
    `você` of them. A label that has been seen already needs no such move.
    """
    voices = analysis.voices
    places = [(candidate.span[0], 1) for candidate in analysis.candidates]
    labelled: set[int] = set()
    for turns in voices.conversations:
        for answered, turn in pairwise([turns[0], *turns]):
            if turn.speaker is None or turn.voice in labelled:
                continue
            if turn.speech.marked_by is Mark.LABEL:
                labelled.add(turn.voice)
            places[turn.speaker] = min(places[turn.speaker], (answered.speech.start, 0))
    return sorted(range(len(places)), key=places.__getitem__)
