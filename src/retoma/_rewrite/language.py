"""Notice English or Spanish in a text that names no language."""

import re

from retoma._languages.words import words

_PORTUGUESE = words(
    "e o os ao aos do da dos das em na nas um uma com é ele ela eles elas dele dela seu sua seus"
    " suas foi mas mais muito tem vai disse pelo pela"
)
_FOREIGN = words(
    "y el la los las del al en un una con su sus es él ella ellos le lo pero muy fue dijo"
    " the and of to in is was are were it its he she they his her their him with that"
)
_PORTUGUESE_SPELLING = re.compile(r"[ãõçêôâà]|[ln]h|\w\w[oei]u$")
_FOREIGN_SPELLING = re.compile(r"ñ|\w{4}ó$|ón$|\w{3}ed$")
_NAME = re.compile(r"\b[A-Z]\w+(?: (?:of |the |and |de |la |del |y )*[A-Z]\w+)+")


def is_foreign(text: str) -> bool:
    """Names say nothing, as `The Economist` and `El País` stand in any language."""
    found = re.findall(r"[\w-]+", _NAME.sub(" ", text).lower())
    ours = sum(word in _PORTUGUESE or bool(_PORTUGUESE_SPELLING.search(word)) for word in found)
    return ours < sum(word in _FOREIGN or bool(_FOREIGN_SPELLING.search(word)) for word in found)
