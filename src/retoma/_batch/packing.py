"""A document as JSON values, for the stored progress. Unlike a format, it keeps words and all.

A field that has its default is left out. A job knows each document by the digest of this form, so
a new field must not change it for an input that an earlier release read.
"""

from dataclasses import fields, replace
from typing import Any

from retoma._document import (
    Chain,
    Document,
    Mention,
    Origin,
    Passage,
    Sentence,
    Turn,
    Utterance,
    Word,
)
from retoma._formats.assemble import utterances_of

_CLASSES = {
    cls.__name__: cls for cls in (Document, Chain, Mention, Sentence, Word, Origin, Turn, Passage)
}
# `places` tells only of chains as they were read, and those are never stored.
_DEFAULTS = {
    cls: {field.name: field.default for field in fields(cls) if field.name != "places"}
    for cls in _CLASSES.values()
}


def pack(value: Any) -> Any:
    """A data class becomes `{its name: its fields}`. The input's own fields are JSON already."""
    if isinstance(value, tuple):
        return list(map(pack, value))
    if (defaults := _DEFAULTS.get(type(value))) is None:
        return value
    if isinstance(value, Document) and value._origin:  # Its speakers give the utterances back.
        value = replace(value, _utterances=())
    if isinstance(value, Document) and value.model is None:  # Only a result is ever written.
        value = replace(value, _columns="")
    own = ((name, getattr(value, name)) for name in defaults)
    return {type(value).__name__: {name: pack(v) for name, v in own if v != defaults[name]}}


def unpack(value: Any) -> Any:
    if type(value) is list:
        return tuple(map(unpack, value))
    if type(value) is not dict:
        return value
    ((kind, stored),) = value.items()
    own = {name: v if name == "extra" else unpack(v) for name, v in stored.items()}
    if "_utterances" in own:
        own["_utterances"] = tuple(Utterance(*item) for item in own["_utterances"])
    elif "_origin" in own:
        own["_utterances"] = utterances_of(own["_origin"])
    return _CLASSES[kind](**own)
