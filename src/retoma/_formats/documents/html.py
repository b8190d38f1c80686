"""The prose of HTML: a web page, a chapter of an EPUB, or what a Word file converts to."""

import re
from collections.abc import Callable
from functools import partial

from selectolax.lexbor import LexborHTMLParser, LexborNode

from retoma._document import Document
from retoma._formats.documents.prose import PARAGRAPH, SPACE, Prose
from retoma._formats.source import Source

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_BLOCKS = {
    "address", "article", "aside", "blockquote", "caption", "center", "dd", "details", "div", "dl",
    "dt", "fieldset", "figcaption", "figure", "footer", "form", "header", "hr", "legend", "li",
    "main", "ol", "p", "pre", "section", "summary", "table", "td", "th", "tr", "ul",
}  # fmt: skip
_NEVER_PROSE = {
    "audio", "button", "canvas", "dialog", "head", "iframe", "menu", "nav", "noscript", "object",
    "rp", "rt", "script", "select", "style", "svg", "template", "textarea", "title", "video",
}  # fmt: skip
_FURNITURE_ROLES = {
    "banner", "complementary", "contentinfo", "dialog", "doc-backlink", "doc-noteref", "doc-toc",
    "menu", "menubar", "navigation", "search",
}  # fmt: skip
_FURNITURE_NAME = re.compile(
    r"(?:^|[\s_-])(?:menu|nav|navbar|breadcrumbs?|sidebar|cookies?|share|footer|rodape|"
    r"editsection|publicidade|advert\w*)(?:$|[\s_-])",
    re.IGNORECASE,
)
_HIDDEN_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_NOTE_MARK = re.compile(r"[\[(]?(?:\d{1,4}|[*†↑↩¶#])[\])]?")
_MAIN = "main, [role=main]"
_MOSTLY_LINKS = 0.8
"""A list is a menu if links are this share of its text."""
_MOST_OF_PAGE = 0.5
"""A wrapper such as `<div class="with-sidebar">` is known by holding this share of the prose."""


def web_page(source: Source) -> Document:
    prose = Prose(source)
    page = LexborHTMLParser(source.text)
    page.strip_tags(["script", "style", "noscript", "template"])
    mains = (node for node in page.css(_MAIN) if not _is_never_prose(node) and _length(node))
    if root := next(mains, page.body):
        add_element(prose, root, partial(_is_furniture, page_length=_paragraphs_length(root)))
    return prose.document()


def add_html(prose: Prose, html: str) -> None:
    """Add a part of a document, which has no menus to leave out."""
    if body := LexborHTMLParser(html).body:
        add_element(prose, body, lambda _: False)
    prose.separate(PARAGRAPH)


def add_element(prose: Prose, root: LexborNode, is_furniture: Callable[[LexborNode], bool]) -> None:
    """Walk with a stack, since unclosed tags nest old pages thousands deep."""
    waiting: list[LexborNode | Callable[[], None]] = [*reversed(_children(root))]
    while waiting:
        node = waiting.pop()
        if not isinstance(node, LexborNode):
            node()  # What comes at the end of an element.
        elif node.tag == "-text":
            prose.add(node.text_content or "")
        elif not node.is_element_node:
            continue
        elif (page := _page_mark(node)) is not None:
            prose.page = page
        elif node.tag == "br":
            prose.break_line()
        elif _is_never_prose(node) or is_furniture(node):
            prose.separate(PARAGRAPH if node.tag in _BLOCKS or node.tag == "nav" else "")
        elif node.tag == "pre":
            _add_lines(prose, node.text())
        else:
            if node.tag in _HEADINGS:
                prose.begin_heading()
                waiting.append(prose.end_heading)
            elif node.tag in _BLOCKS:
                prose.separate(PARAGRAPH)
                waiting.append(partial(prose.separate, PARAGRAPH))
            elif node.tag == "img":
                prose.separate(SPACE)
            waiting += reversed(_children(node))


def _children(node: LexborNode) -> list[LexborNode]:
    return list(node.iter(include_text=True))


def _add_lines(prose: Prose, text: str) -> None:
    prose.separate(PARAGRAPH)
    for line in text.splitlines():
        prose.add(line)
        prose.break_line()
    prose.separate(PARAGRAPH)


def _page_mark(node: LexborNode) -> int | None:
    """Return the number of the printed page that starts at this element, in an EPUB."""
    attributes = node.attributes
    if attributes.get("epub:type") != "pagebreak" and attributes.get("role") != "doc-pagebreak":
        return None
    label = attributes.get("title") or attributes.get("aria-label") or node.text()
    number = re.search(r"\b\d{1,6}\b", label)
    return int(number[0]) if number else None


def _is_never_prose(node: LexborNode) -> bool:
    attributes = node.attributes
    if node.tag in _NEVER_PROSE or "hidden" in attributes:
        return True
    if _HIDDEN_STYLE.search(attributes.get("style") or ""):
        return True
    if attributes.get("role") in _FURNITURE_ROLES:
        return True
    is_link_inside = node.tag == "a" and "#" in (attributes.get("href") or "")
    return is_link_inside and _is_note_mark(node)


def _is_note_mark(link: LexborNode) -> bool:
    """A bare number must be raised to count, since `artigo 5` may link to its article."""
    text = link.text().strip()
    if not _NOTE_MARK.fullmatch(text):
        return False
    is_raised = link.css_first("sup") or (link.parent and link.parent.tag == "sup")
    return bool(not text.isdecimal() or is_raised or link.attributes.get("epub:type") == "noteref")


def _is_furniture(node: LexborNode, page_length: int) -> bool:
    """Say whether an element belongs to the site, and not to the text of the page."""
    if node.tag in ("ul", "ol"):
        links = node.css("a[href]")
        if len(links) > 1 and sum(map(_length, links)) >= _MOSTLY_LINKS * _length(node):
            return True
    if node.tag == "header":  # It may hold the headline, where the page has no <article>.
        has_headline = node.css_first("h1") and not node.css_first("h1 a, a h1, nav")
        return not has_headline and not _is_inside_content(node)
    names = " ".join(node.attributes.get(name) or "" for name in ("id", "class"))
    is_named_so = node.tag in _BLOCKS and node.tag != "section" and _FURNITURE_NAME.search(names)
    if node.tag in ("aside", "footer") or is_named_so:
        return _paragraphs_length(node) <= _MOST_OF_PAGE * page_length or node.tag == "footer"
    return False


def _is_inside_content(node: LexborNode) -> bool:
    parent = node.parent
    while parent and parent.tag not in ("article", "main", "section"):
        parent = parent.parent
    return parent is not None


def _length(node: LexborNode) -> int:
    return len("".join(node.text().split()))


def _paragraphs_length(node: LexborNode) -> int:
    """Count the characters that are not in links."""
    return _length(node) - sum(map(_length, node.css("a[href]")))
