"""The lines of a CoNLL-U sentence, as the reader and the writer both see them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from conllu.exceptions import ParseException
from conllu.parser import parse_id_value, parse_pair_value

ENTITY_FIELDS = "eid-etype-head-other"
OURS = "retoma::"
"""Starts the names of the comments that we write."""
PLACEHOLDERS = OURS + "placeholders"
"""The comment that says what was unknown in a sentence: `tags`, where they are `X`, or `tree`."""
EXACT = "ExactForm"
"""In MISC: the token as the text has it, where FORM cannot be that."""
REPEATED = "RepeatedEntity"
"""In MISC: as `Entity`, for a mention that has the same words as another."""
COREFERENCE = ("Entity", REPEATED, "SplitAnte", "Split", "Bridge")

_SPACES = {" ": r"\s", "\t": r"\t", "\r": r"\r", "\n": r"\n", "|": r"\p", "\\": "\\\\"}
_ESCAPED = {escape: character for character, escape in _SPACES.items()}


class Row(NamedTuple):
    """The ten columns, as written."""

    id: str
    form: str = "_"
    lemma: str = "_"
    upos: str = "_"
    xpos: str = "_"
    feats: str = "_"
    head: str = "_"
    deprel: str = "_"
    deps: str = "_"
    misc: str = "_"

    def position(self) -> tuple[int, str, int]:
        """Return the id as `(5, "", 0)` for a word, `(5, "-", 6)` or `(5, ".", 1)`."""
        id = parse_id_value(self.id)
        if id is None:
            raise ParseException("the ID is missing")
        return (id, "", 0) if isinstance(id, int) else id

    def attributes(self) -> dict[str, str]:
        """Return MISC. The library's own parser would cut a value short at a second `=`."""
        return {k: v or "" for k, v in map(parse_pair_value, self.misc.split("|")) if k != "_"}

    def governors(self) -> frozenset[tuple[str, str]]:
        """Return DEPS, as pairs of an id and a relation."""
        parts = (part.partition(":") for part in self.deps.split("|"))
        return frozenset((id, relation) for id, _, relation in parts if relation)


def comments(lines: Iterable[str]) -> dict[str, str]:
    """Return a sentence's comments by name. `newdoc id` and `newdoc_id` both become `newdoc`."""
    pairs = (parse_pair_value(line[1:]) for line in lines if line.startswith("#"))
    return {re.sub(r"^(newdoc|newpar)[ _]id$", r"\1", name): value or "" for name, value in pairs}


def escape_spaces(gap: str) -> str:
    """Encode a value of `SpacesAfter`, `SpacesBefore` or `ExactForm`."""
    return "".join(_SPACES.get(c, f"\\u{ord(c):04X}" if c <= "\uffff" else c) for c in gap)


def unescape_spaces(value: str) -> str:
    """Undo `escape_spaces`."""
    return re.sub(
        r"\\u(?![dD][89a-fA-F])([0-9a-fA-F]{4})|\\.",
        lambda match: chr(int(match[1], 16)) if match[1] else _ESCAPED.get(match[0], match[0]),
        value,
    )
