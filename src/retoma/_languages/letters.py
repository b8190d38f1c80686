"""Compare words whatever their case and accents."""

import re
import unicodedata
from functools import lru_cache

_RAISED_ENDING = re.compile(r"\.?([ªº])")
_LOWERED = {"ª": "a", "º": "o"}


@lru_cache(maxsize=100_000)
def fold(text: str) -> str:
    """Drop case and accents, which writers vary. `Sr.ª` and `Srª` become `sra`."""
    if text.isascii():
        return text.lower()
    plain = _RAISED_ENDING.sub(lambda ending: _LOWERED[ending[1]], text.lower())
    return "".join(c for c in unicodedata.normalize("NFD", plain) if not unicodedata.combining(c))
