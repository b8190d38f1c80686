"""The encoder's vocabulary, and the best way to spell a token with it.

The `tokenizers` library takes a second and hundreds of megabytes to index 250,000 pieces, and a
short text needs few of them. So we keep them in groups, by their first characters, and unpack a
group when a token asks for it. The library still normalises, and tests hold our pieces to its own.
"""

import json
import math
from collections import defaultdict
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec
from tokenizers import Tokenizer

UNKNOWN = 3
_UNKNOWN_PENALTY = 10.0
"""How far an unknown character scores below the rarest piece, as in SentencePiece."""
_LONGEST_PIECE = 16
_GROUPED_BY = 2  # Characters.
_SPACE = "▁"

_Group = dict[str, tuple[int, float]]
"""The id and the log probability of each piece."""


class _Packed(msgspec.Struct):
    normaliser: dict[str, Any]
    unknown_score: float
    groups: dict[str, msgspec.Raw]


def pack(tokenizer: Path) -> bytes:
    """Return what we need of a `tokenizer.json`, in a form that loads at once."""
    settings = json.loads(tokenizer.read_bytes())
    pieces = settings["model"]["vocab"]
    groups: dict[str, _Group] = defaultdict(dict)
    for number, (piece, score) in enumerate(pieces):
        groups[piece[:_GROUPED_BY]][piece] = number, score
    packed = _Packed(
        normaliser=settings["normalizer"],
        unknown_score=min(score for _, score in pieces) - _UNKNOWN_PENALTY,
        groups={start: msgspec.Raw(msgspec.msgpack.encode(g)) for start, g in groups.items()},
    )
    return msgspec.msgpack.encode(packed)


class Vocabulary:
    """A unigram model: each piece has a log probability, and a spelling has their sum."""

    def __init__(self, source: Path | bytes) -> None:
        content = source.read_bytes() if isinstance(source, Path) else source
        self._packed = msgspec.msgpack.decode(content, type=_Packed)
        self._normaliser = _byte_tokenizer(self._packed.normaliser)
        self._group = lru_cache(maxsize=50_000)(self._unpack)

    def split(self, token: str) -> list[int]:
        """Return the ids of the likeliest pieces. A run of unknown characters is one piece."""
        normal = bytes(self._normaliser.encode(token).ids).decode()
        pieces: list[int] = []
        for piece in self._best_spelling(normal.replace(" ", _SPACE)):
            if piece != UNKNOWN or pieces[-1:] != [UNKNOWN]:
                pieces.append(piece)
        return pieces

    def _unpack(self, start: str) -> _Group:
        """Return the pieces that begin so, and one for the first character, even if unknown."""
        group: _Group = {}
        if len(start) == 1:
            group[start] = UNKNOWN, self._packed.unknown_score
        else:
            group |= self._group(start[:-1])
        if start in self._packed.groups:
            group |= msgspec.msgpack.decode(self._packed.groups[start], type=_Group)
        return group

    def _best_spelling(self, text: str) -> tuple[int, ...]:
        """Viterbi's search. Of equal spellings, the one with the longer last piece wins."""
        # The score and the pieces of the best spelling of each prefix of the text.
        scores = [0.0] + [-math.inf] * len(text)
        spellings: list[tuple[int, ...]] = [()] * len(scores)
        for start in range(len(text)):
            group = self._group(text[start : start + _GROUPED_BY])
            for end in range(start + 1, min(start + _LONGEST_PIECE, len(text)) + 1):
                if found := group.get(text[start:end]):
                    piece, score = found
                    if scores[start] + score > scores[end]:
                        scores[end] = scores[start] + score
                        spellings[end] = (*spellings[start], piece)
        return spellings[-1]


def _byte_tokenizer(normaliser: dict[str, Any]) -> Any:
    """Return a tokenizer whose ids are the bytes of the normalised text.

    From version 1.0 on, the library has no other way to run a normaliser.
    """
    vocabulary = {f"<0x{byte:02X}>": byte for byte in range(256)}
    model = {"type": "BPE", "vocab": vocabulary, "merges": [], "byte_fallback": True}
    settings = {"version": "1.0", "added_tokens": [], "normalizer": normaliser, "model": model}
    tokenizer: Any = Tokenizer.from_str(json.dumps(settings))
    return tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer
