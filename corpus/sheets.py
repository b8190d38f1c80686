"""Number a text for labelling, and turn the answers into chains. GUIDE.md has both notations."""

import re
from collections.abc import Iterator
from typing import Any

TYPES = (
    "person", "group", "organisation", "institution", "place", "time", "event", "object",
    "substance", "animal", "plant", "abstract",
)  # fmt: skip
_CLITIC = r"(?:[mts]e|[nv]os|lhes?|(?:[mtln]|lh)?['’]?[oa]s?)\b"
_WORD = re.compile(rf"\w+(?:(?:['’]|-(?!{_CLITIC})|(?<=\d)[.,/:](?=\d))\w+)*", re.IGNORECASE)
_NEVER_A_HEAD = re.compile(
    r"de|d[oa]s?|em|n[ao]|nas|aos?|às?|por|pel[oa]s?|para|com|sem|sobre|entre|até|num|numa"
    r"|e|ou|mas|nem|que|se|como|quando|porque|pois|não|já|mais|também|ainda|só|quem|onde",
    re.IGNORECASE,
)
_ANSWER = re.compile(r"(\d+)(?:-(\d+))?(\*?)")
_MARK = re.compile(r"\[|(\]?)\{(\d+)(\*?)\}")
Chain = dict[str, Any]


class LabelError(Exception):
    """An answer that does not follow the guide."""


def numbered_words(text: str) -> list[tuple[int, int]]:
    """Return the offsets of the words that get a number. After a hyphen, `no` is a clitic."""
    return [
        word.span()
        for word in _WORD.finditer(text)
        if not _NEVER_A_HEAD.fullmatch(word[0]) or re.match(r"-n[oa]", text[word.start() - 1 :][:3])
    ]


def sheet(text: str) -> str:
    pieces, position = [], 0
    for number, (_, end) in enumerate(numbered_words(text), 1):
        pieces.append(f"{text[position:end]}_{number}")
        position = end
    return re.sub(r"\n\s*\n", "\n", "".join(pieces) + text[position:])


def sections(content: str) -> Iterator[tuple[str, str]]:
    """Yield the heading and the body of each `=== heading`."""
    for section in re.split(r"^=== *", content, flags=re.MULTILINE)[1:]:
        heading, _, body = section.partition("\n")
        yield heading.strip(), body.strip()


def answered_chains(text: str, answer: str) -> list[Chain]:
    words = dict(enumerate(numbered_words(text), 1))
    chains = []
    for line in answer.splitlines():
        if not (cells := line.partition("#")[0].split()):
            continue
        mentions = []
        for cell in cells[1:]:
            found = _ANSWER.fullmatch(cell)
            if not found or not {int(found[1]), int(found[2] or found[1])} <= words.keys():
                raise LabelError(f"{cell!r} is not the number of a word, in: {line}")
            start, end = words[int(found[1])][0], words[int(found[2] or found[1])][1]
            mentions.append(_mention(start, end, starred=bool(found[3])))
        chains.append({"type": cells[0], "mentions": sorted(mentions)})
    return _without_singletons(chains)


def marked_chains(marked: str, types: dict[str, str]) -> tuple[str, list[Chain]]:
    """Return a written text without its marks, and its chains."""
    text, position, brackets = "", 0, []
    mentions: dict[str, list[list[int]]] = {}
    for mark in _MARK.finditer(marked):
        text += marked[position : mark.start()]
        position = mark.end()
        if mark[0] == "[":
            brackets.append(len(text))
            text += "["
            continue
        if mark[1]:
            start = brackets.pop()
            text = text[:start] + text[start + 1 :]
            inside = (m for found in mentions.values() for m in found if m[0] > start)
            for mention in inside:
                mention[:2] = mention[0] - 1, mention[1] - 1
            end = len(text)
        else:
            start, end = [word.span() for word in _WORD.finditer(text, max(len(text) - 60, 0))][-1]
        mentions.setdefault(mark[2], []).append(_mention(start, end, starred=bool(mark[3])))
    chains = [{"type": types.get(n), "mentions": sorted(found)} for n, found in mentions.items()]
    return text + marked[position:], _without_singletons(chains)


def _mention(start: int, end: int, *, starred: bool) -> list[int]:
    return [start, end, 1] if starred else [start, end]


def _without_singletons(chains: list[Chain]) -> list[Chain]:
    kept = [chain for chain in chains if len(chain["mentions"]) > 1]
    return sorted(kept, key=lambda chain: chain["mentions"])


def faults(text: str, chains: list[Chain]) -> Iterator[str]:
    seen = set()
    for chain in chains:
        first = text[slice(*chain["mentions"][0][:2])]
        if chain["type"] not in (*TYPES, None):
            yield f"the chain of {first!r} has the unknown type {chain['type']!r}"
        if len(chain["mentions"]) < 2:
            yield f"the chain of {first!r} has one mention"
        for start, end, *_ in chain["mentions"]:
            if not 0 <= start < end <= len(text):
                yield f"the mention at {start}-{end} is outside the text"
            elif (start, end) in seen:
                yield f"{text[start:end]!r}, before {text[end : end + 25]!r}, is marked twice"
            seen.add((start, end))
