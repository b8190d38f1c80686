"""The encoder's vocabulary, and the best way to spell a token with it.

The `tokenizers` library takes a second and hundreds of megabytes to index 250,000 pieces, which
is half of our start-up. We split single tokens and remember each, so a dictionary is index enough.
The library still normalises the text, and the tests hold our pieces to its own.
"""

import json
import math
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy
from tokenizers import Tokenizer

UNKNOWN = 3
_UNKNOWN_PENALTY = 10.0
"""How far an unknown character scores below the rarest piece, as in SentencePiece."""
_LONGEST_PIECE = 16
_SPACE = "▁"
_SEPARATOR = " "
"""Between the pieces in the packed form. No piece holds one, as they spell it `_SPACE`."""


def pack(tokenizer: Path) -> bytes:
    """Return what we need of a `tokenizer.json`, in a form that loads at once."""
    settings = json.loads(tokenizer.read_bytes())
    pieces, scores = zip(*settings["model"]["vocab"], strict=True)
    texts = {"pieces": _SEPARATOR.join(pieces), "normalizer": json.dumps(settings["normalizer"])}
    arrays = {name: np.frombuffer(text.encode(), np.uint8) for name, text in texts.items()}
    return safetensors.numpy.save({**arrays, "scores": np.array(scores, np.float64)})


class Vocabulary:
    """A unigram model: each piece has a log probability, and a spelling has their sum."""

    def __init__(self, packed: Path | bytes) -> None:
        arrays = safetensors.numpy.load(packed.read_bytes() if isinstance(packed, Path) else packed)
        pieces = arrays["pieces"].tobytes().decode().split(_SEPARATOR)
        self._ids = dict(zip(pieces, range(len(pieces)), strict=True))
        self._scores = arrays["scores"]
        self._unknown_score = float(self._scores.min()) - _UNKNOWN_PENALTY
        self._normaliser = _byte_tokenizer(json.loads(arrays["normalizer"].tobytes()))

    def split(self, token: str) -> list[int]:
        """Return the ids of the likeliest pieces. A run of unknown characters is one piece."""
        normal = bytes(self._normaliser.encode(token).ids).decode()
        pieces: list[int] = []
        for piece in self._best_spelling(normal.replace(" ", _SPACE)):
            if piece != UNKNOWN or pieces[-1:] != [UNKNOWN]:
                pieces.append(piece)
        return pieces

    def _best_spelling(self, text: str) -> tuple[int, ...]:
        """Viterbi's search. Of equal spellings, the one with the longer last piece wins."""
        best: list[tuple[float, tuple[int, ...]]] = [(0.0, ())]  # For each prefix of the text.
        for end in range(1, len(text) + 1):
            top_score, top_start, top_piece = -math.inf, 0, UNKNOWN
            for start in range(max(end - _LONGEST_PIECE, 0), end):
                if (piece := self._ids.get(text[start:end])) is not None:
                    score = best[start][0] + self._scores.item(piece)
                elif start == end - 1:
                    piece, score = UNKNOWN, best[start][0] + self._unknown_score
                else:
                    continue
                if score > top_score:
                    top_score, top_start, top_piece = score, start, piece
            best.append((top_score, (*best[top_start][1], top_piece)))
        return best[-1][1]


def _byte_tokenizer(normaliser: dict[str, Any]) -> Any:
    """Return a tokenizer whose ids are the bytes of the normalised text.

    From version 1.0 on, the library has no other way to run a normaliser.
    """
    vocabulary = {f"<0x{byte:02X}>": byte for byte in range(256)}
    model = {"type": "BPE", "vocab": vocabulary, "merges": [], "byte_fallback": True}
    settings = {"version": "1.0", "added_tokens": [], "normalizer": normaliser, "model": model}
    tokenizer: Any = Tokenizer.from_str(json.dumps(settings))
    return tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer
