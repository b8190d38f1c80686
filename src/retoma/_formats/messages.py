"""A conversation that comes as a list of messages."""

from collections.abc import Mapping, Sequence
from typing import Any

from retoma._document import Document, Utterance
from retoma._errors import RetomaError
from retoma._formats.columns import one_line

_AFTER_LABEL = ": "


def from_messages(messages: Sequence[Mapping[str, Any]]) -> Document:
    """Return a document with a line `Speaker: text` for each message that has any text.

    A message has a `speaker` or a `role`, and a `text` or a `content`. The content may be null, or
    a list of parts, of which those with a `text` count. `messages` is kept among the own fields.
    """
    if isinstance(messages, str | bytes) or not isinstance(messages, Sequence):
        raise RetomaError(f"'messages' must be a list, not {type(messages).__name__}")
    lines, utterances, start = [], [], 0
    for number, message in enumerate(messages, 1):
        if not isinstance(message, Mapping):
            example = '{"speaker": …, "text": …}'
            raise RetomaError(f"message {number} must be an object such as {example}")
        speaker, text = _speaker(message, number), _text(message, number)
        if not text.strip():
            continue
        line = speaker + _AFTER_LABEL + text
        end = start + len(line)
        utterances.append(Utterance((end - len(text), end), speaker, (start, start + len(speaker))))
        lines.append(line)
        start = end + len("\n")
    return Document(
        text="\n".join(lines),
        extra={"messages": [dict(message) for message in messages]},
        _utterances=tuple(utterances),
    )


def _speaker(message: Mapping[str, Any], number: int) -> str:
    for name in ("speaker", "role"):
        value = message.get(name)
        if isinstance(value, str | int) and (speaker := one_line(value)):
            return speaker
    raise RetomaError(f"message {number} names no 'speaker' or 'role'")


def _text(message: Mapping[str, Any], number: int) -> str:
    if not message.keys() & {"text", "content", "tool_calls", "function_call"}:
        raise RetomaError(f"message {number} has no 'text' or 'content'")
    content = message.get("content") if message.get("text") is None else message["text"]
    parts = content if isinstance(content, list | tuple) else [content]
    texts = [part.get("text") if isinstance(part, Mapping) else part for part in parts]
    if not all(isinstance(text, str | None) for text in texts):
        raise RetomaError(f"the text of message {number} must be a string, or a list of parts")
    return "\n".join(text for text in texts if text)
