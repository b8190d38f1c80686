"""One self-contained page, on which to read chains and to correct them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from hashlib import sha256
from html import escape
from importlib.resources import files
from itertools import chain, islice
from typing import TextIO

from retoma._document import Document
from retoma._render.marks import inert
from retoma._render.sections import OWN_COLOURS, SHARED_COLOURS, WEAK, Pane, Section, data_block

# A browser lays out only the blocks in sight. One ends at a line's end, if there is one in reach.
_BLOCK = re.compile(
    r".{2000,20000}?\n\s*\n|.{1,20000}\Z|.{1,20000}\n|.{1,20000}\s|.{1,20000}", re.DOTALL
)
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'"
_STYLES = ("text.css", "controls.css")
_SCRIPTS = (
    "dom.js",
    "chains.js",
    "edits.js",
    "spans.js",
    "pane.js",
    "strips.js",
    "lists.js",
    "inspector.js",
    "view.js",
    "light.js",
    "history.js",
    "saving.js",
    "dialogs.js",
    "words.js",
    "commands.js",
    "main.js",
)
"""They share one scope, in this order."""


def html_page(documents: Iterable[Document]) -> str:
    """Return the page of some documents."""
    return "".join(page(map(_plain, documents)))


def write_html(documents: Iterable[Document], stream: TextIO) -> None:
    """Write the page of some documents, without holding them all."""
    stream.writelines(page(map(_plain, documents)))


def notebook_frame(doc: Document) -> str:
    """A frame keeps the notebook's styles and its formulas' `$` away from the text."""
    source = escape(html_page([doc]))
    size = "width: 100%; height: 32em; border: 0; resize: vertical"
    return f'<iframe title="Coreference chains" style="{size}" srcdoc="{source}"></iframe>'


def write_pairs(
    pairs: Iterable[tuple[Document, Document, Sequence[tuple[int, int]]]], stream: TextIO
) -> None:
    """Show texts beside their translations. Each pair has the offsets at which both begin a row."""

    def both(source: Document, target: Document, rows: Sequence[tuple[int, int]]) -> Section:
        ours, theirs = zip((0, 0), *rows, (len(source.text), len(target.text)), strict=True)
        # The chains have new ids, which the turns do not know.
        source, target = (replace(doc, turns=(), extra={}) for doc in (source, target))
        panes = [
            Pane(source, ours, f"Source ({source.language})"),
            Pane(target, theirs, f"Projection ({target.language})", scores="alignment"),
        ]
        return Section(str(target.id), panes)

    stream.writelines(page(both(*pair) for pair in pairs))


def page(sections: Iterable[Section], header: str = "") -> Iterator[str]:
    """Yield the page in pieces, and none of it until the first sections are there."""
    rest = iter(sections)
    first = list(islice(rest, 2))
    name = first[0].title if first else ""
    title = f"{name} and others" if name and len(first) > 1 else name
    yield _opening(title) + header + ("" if first else "<p>No documents.</p>")
    links: list[str] = []
    digest = sha256()
    for number, section in enumerate(chain(first, rest), 1):
        html = section.html(f"document-{number}")
        digest.update(html.encode())
        links.append(f'<li><a href="#document-{number}">{inert(section.title or number)}</a></li>')
        yield html
    if len(links) > 1:  # Only now is it known. The script moves it to the top.
        summary = f"<summary>{len(links):,} documents</summary>"
        yield f'<details id="index" open>{summary}<ol>{"".join(links)}</ol></details>\n'
    settings = {
        "name": name,
        "digest": digest.hexdigest(),
        "weak": WEAK,
        "ownColours": OWN_COLOURS,
        "sharedColours": SHARED_COLOURS,
    }
    script = f'"use strict";\n(() => {{\n{_assets(_SCRIPTS)}}})();\n'
    yield f"</main>\n{data_block(settings)}\n<script>\n{script}</script></body></html>\n"


def _opening(title: str) -> str:
    full_title = inert(f"{title} – retoma" if title else "retoma")
    return (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
        f"<title>{full_title}</title>\n<style>\n{_assets(_STYLES)}</style></head><body>\n"
        f"{_assets(['controls.html']).replace('{title}', inert(title or 'retoma'))}<main>\n"
    )


def _assets(names: Iterable[str]) -> str:
    folder = files(__package__) / "web"
    return "\n".join((folder / name).read_text("utf-8") for name in names)


def _plain(doc: Document) -> Section:
    cuts = [0, *(block.end() for block in _BLOCK.finditer(doc.text))]
    return Section(str(doc.id), [Pane(doc, cuts)])
