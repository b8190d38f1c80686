"""The text with its mentions bracketed, coloured by chain on a terminal, and a list of chains."""

import os
import re
import sys
from collections import defaultdict
from collections.abc import Iterable
from typing import TextIO

from retoma._document import Chain, Document, Mention

_COLOURS = (33, 166, 35, 170, 37, 136, 99, 161, 64, 31)  # Legible on dark and on light.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def write_text(documents: Iterable[Document], stream: TextIO) -> None:
    coloured = stream.isatty() and not os.environ.get("NO_COLOR")
    on_screen = stream is sys.stdout
    for number, doc in enumerate(documents):
        view = "\n" * bool(number) + _View(doc, coloured=coloured).render()
        # A progress bar stands in for standard output while it shows, to keep below the text.
        print(view, file=sys.stdout if on_screen else stream, flush=True)


class _View:
    def __init__(self, doc: Document, *, coloured: bool) -> None:
        self._doc, self._coloured = doc, coloured

    def render(self) -> str:
        chains = "\n".join(map(self._listed, self._doc.chains)) or "No chains."
        return f"== {inert(str(self._doc.id))} ==\n{self._marked().strip()}\n\n{chains}"

    def _paint(self, text: str, chain: Chain | None) -> str:
        if not self._coloured or chain is None or not text:
            return text
        colour = f"\x1b[38;5;{_COLOURS[chain.id % len(_COLOURS)]}m"
        return "\n".join(f"{colour}{line}\x1b[0m" for line in text.split("\n"))

    def _marked(self) -> str:
        mentions = [(mention, chain) for chain in self._doc.chains for mention in chain.mentions]
        starting = defaultdict(list)
        for mention, chain in sorted(mentions, key=lambda pair: -pair[0].end):
            starting[mention.start].append((mention, chain))
        stops = sorted({len(self._doc.text), *starting, *(mention.end for mention, _ in mentions)})
        pieces, done = [], 0
        inside: list[tuple[Mention, Chain]] = []
        for stop in stops:
            text, done = inert(self._doc.text[done:stop]), stop
            pieces.append(self._paint(text, inside[-1][1] if inside else None))
            for mention, chain in reversed(inside):
                if mention.end == stop:
                    pieces.append(self._paint("]" + str(chain.id).translate(_SUBSCRIPTS), chain))
            inside = [pair for pair in inside if pair[0].end > stop] + starting[stop]
            pieces += (self._paint("[" + _sign(m), chain) for m, chain in starting[stop])
        return "".join(pieces)

    def _listed(self, chain: Chain) -> str:
        notes = [chain.type, " + ".join(map(str, chain.parts))]
        note = f" ({', '.join(filter(None, notes))})" if any(notes) else ""
        title = self._paint(f"{chain.id:>3} {inert(chain.label or '')}", chain)
        mentions = (_sign(m) + inert(" ".join(m.text.split())) for m in chain.mentions)
        return f"{title}{note}: {' · '.join(mentions)}"


def _sign(mention: Mention) -> str:
    return "∅ " if mention.kind == "zero" else ""


def inert(text: str) -> str:
    """Keep the text from commanding the terminal."""
    return _CONTROL.sub("\ufffd", re.sub(r"\r\n?|\f", "\n", text))
