"""What the networks read beside the encoder's vectors: hashed spellings."""

import zlib
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from retoma._document import Word
from retoma._support.arrays import Ints

SPELLINGS = 8192


@lru_cache(maxsize=100_000)
def _hashes(form: str, part: int, language: str) -> tuple[int, ...]:
    lower = form.lower()
    case = "upper" if form[:1].isupper() else "lower" if form[:1].islower() else "other"
    keys = (
        f"word {lower if len(lower) <= 5 else lower[-4:] + '~'}",
        f"ending {lower[-3:]}",
        f"letters {lower[-2:]}",
        f"shape {case} {part} {language}",
    )
    return tuple(zlib.crc32(key.encode(errors="replace")) % SPELLINGS for key in keys)


def spellings(words: Sequence[Word], language: str) -> Ints:
    """Return (words, 4) rows of the spelling table. The parts of a contraction differ in them."""
    rows = []
    for i, word in enumerate(words):
        later_part = i > 0 and words[i - 1].start == word.start
        rows.append(_hashes(word.form, 2 if later_part else int(bool(word.token)), language))
    return np.array(rows, np.int64).reshape(-1, 4)
