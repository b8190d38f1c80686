"""Find the response to each document of the key, and name those that have none."""

from collections import Counter, deque
from collections.abc import Callable, Hashable, Sequence

from retoma._document import Document
from retoma._errors import RetomaError
from retoma._formats.losses import some, warn
from retoma._score.texts import letters


def pair_documents(
    key: Sequence[Document], response: Sequence[Document], name: str
) -> list[Document | None]:
    """Pair by id, in order where ids repeat, and the rest by text. Two lone documents pair up."""
    if len(key) == len(response) == 1:
        if key[0].id != response[0].id and key[0].text != response[0].text:
            warn(f"scoring {response[0].id!r} of the {name} against {key[0].id!r} of the key")
        return [response[0]]
    for side, documents in (("key", key), (name, response)):
        counts = Counter(str(doc.id) for doc in documents if doc.id != "")
        if repeated := [repr(id) for id, count in counts.items() if count > 1]:
            rule = "they pair up in order, and the official scorers keep only one"
            warn(f"documents of the {side} share an id; {rule}: {some(repeated)}")
    found: list[Document | None] = [None] * len(key)
    left = dict(enumerate(response))
    marks: list[Callable[[Document], Hashable]] = [lambda d: str(d.id), lambda d: letters(d.text)]
    for mark in marks:
        waiting: dict[Hashable, deque[int]] = {}
        for number, doc in left.items():
            waiting.setdefault(mark(doc), deque()).append(number)
        for number, doc in enumerate(key):
            if found[number] is None and (numbers := waiting.get(mark(doc))):
                found[number] = left.pop(numbers.popleft())
    if not any(found):
        firsts = f"the key starts with {key[0].id!r}, the {name} with "
        firsts += repr(response[0].id) if response else "nothing"
        raise RetomaError(f"no document is on both sides: {firsts}")
    if missing := [str(doc.id) for doc, twin in zip(key, found, strict=True) if twin is None]:
        warn(f"not in the {name}, so counted as wholly missed: {', '.join(missing)}")
    if left:
        warn(f"only in the {name}, so left out: {', '.join(str(doc.id) for doc in left.values())}")
    return found
