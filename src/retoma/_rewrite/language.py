"""Notice English, Spanish, French or Italian in a text that names no language."""

import re

from retoma._languages.words import words

_PORTUGUESE = words(
    "e o os ao aos do da dos das em na nas um uma com é ele ela eles elas dele dela seu sua seus"
    " suas foi mas mais muito tem vai disse pelo pela"
)
_FOREIGN = words(
    "y el la los las del al en un una con su sus es él ella ellos le lo pero muy fue dijo"
    " the and of to in is was are were it its he she they his her their him with that"
    " les des au et pas ne je sa son ses di non loro suo"
)
_UNMISTAKABLE = words(
    "il ils du aux est une dans pour qui sur avec été è gli che lui sono della dello nella nel"
    " molto questo questa anche perché"
)
"""They count twice, as French and Italian share much else with Portuguese: `à`, `ê`, `e`, `da`."""
_PORTUGUESE_SPELLING = re.compile(r"[ãõêôâ]|^à|ç[ao][sm]?$|ça[rv]|[ln]h|\w\w[oei]u$")
_FOREIGN_SPELLING = re.compile(r"[ñèìù]|\w{4}ó$|ón$|\w{3}ed$|\w[òà]$|zion[ei]$|\w{3}(?:ait|ée)$")
_ELISION = re.compile(r"\b(?:l|qu|c|j|dell|all|nell|un)['’]\w", re.IGNORECASE)
_NAME = re.compile(r"\b[A-Z]\w+(?: (?:of |the |and |de |la |del |y )*[A-Z]\w+)+")


def is_foreign(text: str) -> bool:
    """Names say nothing, as `The Economist` and `El País` stand in any language."""
    found = re.findall(r"[\w-]+", _NAME.sub(" ", text).lower())
    ours = sum(word in _PORTUGUESE or bool(_PORTUGUESE_SPELLING.search(word)) for word in found)
    theirs = sum(word in _FOREIGN or bool(_FOREIGN_SPELLING.search(word)) for word in found)
    sure = sum(word in _UNMISTAKABLE for word in found) + len(_ELISION.findall(text))
    return ours < theirs + 2 * sure
