"""Put speakers and chains together."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from retoma._analysis.analysis import Analysis
from retoma._analysis.voices import NARRATION, Speaking
from retoma._chains.clustering import Tie
from retoma._document import Turn

_SPEAKER_SCORE, _ADDRESSEE_SCORE = 0.88, 0.62  # How often each is right in AnCora and LitBank.


def participant_ties(analysis: Analysis) -> Iterator[Tie]:
    """Tie each `eu` and `você` to whoever has that voice, for a ranker that has not learnt to."""
    voices = analysis.voices
    bearers = {turn.voice: turn.speaker for turn in voices.turns[::-1] if turn.speaker is not None}
    for i, voice in sorted(voices.denotes.items()):
        person = analysis.candidates[i].person
        if person != "3" and (bearer := bearers.get(voice, i)) != i:
            yield Tie(i, bearer, _SPEAKER_SCORE if person == "1" else _ADDRESSEE_SCORE)
        if person != "3" or i in voices.parts:
            bearers[voice] = i


def turns_of(analysis: Analysis, chain_of: Mapping[int, int]) -> tuple[Turn, ...]:
    """`chain_of` has the chain's id for each candidate that is in the output."""
    voices = analysis.voices
    in_text: dict[int, Counter[int]] = defaultdict(Counter)  # The chains that denote each voice.
    in_turn: dict[tuple[int, int], Counter[int]] = defaultdict(Counter)
    for i, voice in voices.denotes.items():
        if i in chain_of:
            in_text[voice][chain_of[i]] += 1
            number = voices.turn_of_word[analysis.candidates[i].head]
            if number != NARRATION:
                in_turn[number, voice][chain_of[i]] += 1

    def speaker_of(number: int, turn: Speaking) -> int | None:
        if turn.speaker is not None:
            return chain_of.get(turn.speaker)
        return _commonest(in_turn[number, turn.voice] or in_text[turn.voice])

    def addressee_of(number: int, turn: Speaking) -> int | None:
        """Among several others, nobody is addressed unless the turn has a word for them."""
        one_other = len({turn.voice_before, turn.voice_after} - {0}) <= 1
        named = in_turn[number, turn.hearer]
        return _commonest(named or in_text[turn.hearer] if one_other else named)

    turns = []
    for number, turn in enumerate(voices.turns):
        speaker, addressee = speaker_of(number, turn), addressee_of(number, turn)
        addressee = None if addressee == speaker else addressee
        turns.append(
            Turn(start=turn.speech.start, end=turn.speech.end, speaker=speaker, addressee=addressee)
        )
    return tuple(turns)


def _commonest(chains: Counter[int]) -> int | None:
    return chains.most_common(1)[0][0] if chains else None
