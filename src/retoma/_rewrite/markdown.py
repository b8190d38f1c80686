"""Hide what is not prose in Markdown, leaving every offset as it was."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from markdown_it import MarkdownIt
from markdown_it.common.utils import normalizeReference
from markdown_it.token import Token

from retoma._document import Document
from retoma._formats.losses import warn

BREAK = "\u2029"  # Ends a sentence, and takes one character to do so.
HIDDEN = "\u00a0"  # Stands for markup inside a line.
_BLOCKS = MarkdownIt("commonmark").enable("table").disable("inline")
_LINE_END = re.compile(r"\r\n?|\n")
_FRONT_MATTER = re.compile(r"---\s*\n[\w-]+:.*?\n(?:---|\.\.\.)[ \t]*(?=[\r\n]|\Z)", re.DOTALL)
_MARKERS = re.compile(
    # A hyphen that opens a line stays, as it may be the dash of a dialogue.
    r"(?:^|(?<=\r))(?!-[ \t]+[^\s>*+#-])(?:[ \t]*(?:>|(?:[-*+]|\d+[.)]|#+)(?=[ \t])))+",
    re.MULTILINE,
)
_FENCE = re.compile(
    r"^ {0,3}(?P<run>`{3,}|~{3,})(?P<info>[^`\r\n]*)(?=(?P<blank>\r?\n[ \t]*\r?\n)|\r?$)",
    re.MULTILINE,
)
_LONGEST_FENCE = 5  # A longer line of tildes divides a text, or underlines a title.
_PLAIN_WORD = re.compile(r"""[("“«'‘_*—–-]*(?:[^\W_]|(?<=\w)[-'’](?=\w))*[)"”»'’_*.,;:!?…—–-]*""")
_SENTENCE_END = re.compile(r"""[.!?…:;,]["”»'’)_*]*\s*\Z""")
_PLAIN_SHARE = 0.75  # Of the words of an indented block, if it is prose.
_SHORTEST_PARAGRAPH = 3  # Words, for an indented block among others that are not.
_WORTH_A_WARNING = 40  # Letters taken for code.
_INLINE = re.compile(
    r"""\\[^\w\s]
    | (?P<code>(?<![`\w])(?P<ticks>`+)(?!`).+?(?<!`)(?P=ticks)(?!`) | \[\[[^\[\]]+\]\]
      | \$\$.+?\$\$ | (?<![\w$])\$(?=[^\s\d])[^$\n]*(?<=[^\sA-Z])\$(?!\d)  # A formula.
      | (?<![\w./~])[.~]{0,2}/[\w.-]+/[\w./-]*\w | (?<![\w&])[@\#][^\W\d]\w*)  # A path, a tag.
    | (?P<hidden>
        \[\^[^\[\]\s]+\]:? | !?\[(?=(?:[^\[\]]|\[[^\[\]]*\])*\](?:\(|\[[^\]]))
      | \](?:\((?:[^()]|\([^()]*\))*\) | \[[^\[\]]+\])
      | <(?P<tag>code|kbd|samp)\b(?:(?!<(?P=tag)\b).)*?</(?P=tag)> | <!--(?:(?!<!--).)*?-->
      | </?[A-Za-z][^\s<>]*+  # A tag, whose attributes have values, but for one: not `x <y e z> 2`.
        (?:(?:\s+[\w:-]+)?\s+[\w:-]+=(?:"[^"<>]*"|'[^'<>]*'|[^\s<>]+))*+(?:\s+[a-z]+)?\s*/?>
      | \*+ | ~~ | (?<!\w)_+ | _+(?!\w))
    | \[(?P<label>[^\[\]]+)\](?:\[\])?
    | (?P<address>(?:https?://|www\.)[^\s|]+)
    | (?P<cell>\|)""",
    re.VERBOSE | re.DOTALL,
)


def prose_of(doc: Document) -> Document:
    """Return a document with its prose for a text. Each message is Markdown of its own."""
    pieces, done = [], 0
    for start, end in sorted(u.speech for u in doc._utterances) or [(0, len(doc.text))]:
        if start >= done:
            pieces += [doc.text[done:start], prose(doc.text[start:end])]
            done = end
    text = "".join(pieces) + doc.text[done:]
    if text == doc.text:
        return doc
    shown, letters = (sum(map(str.isalpha, version)) for version in (text, doc.text))
    if letters - shown > max(shown, _WORTH_A_WARNING):
        warn(
            f"most of document {doc.id!r} reads as Markdown code or HTML, and is left as it is; "
            "if that is prose, take out its fences, tags or indentation"
        )
    return replace(doc, text=text, sentences=doc.sentences if doc._origin else ())


def prose(text: str) -> str:
    """Return a text of the same length, in which a character that differs is not to be edited.

    Markup and blocks of code become white space. Inline code becomes a word, which reads as a name.
    """
    front = match.end() if (match := _FRONT_MATTER.match(text)) else 0
    starts = [front, *(line.end() for line in _LINE_END.finditer(text, front)), len(text)]
    found: dict[str, dict[str, object]] = {}
    tokens = _BLOCKS.parse(_without_false_openers(text[front:]), found)
    shown = [BREAK] * len(text)
    for token in _prose_blocks(tokens, text, starts):
        start, end = (starts[line] for line in token.map or ())
        block = _MARKERS.sub(lambda markers: " " * len(markers[0]), text[start:end])
        shown[start:end] = _inline(block, found.get("references", {}), token.type == "tr_open")
        if start and (token.level or token.markup):
            shown[start - 1] = BREAK
        if token.type == "heading_open" and text[end - 1].isspace():
            shown[end - 1] = BREAK

    def restore(gap: re.Match[str]) -> str:
        """Blank lines stay as they are, so that a text with no markup is its own prose."""
        original = text[gap.start() : gap.end()]
        is_one_break = len(original) == 1 and gap.start() > 0
        return original if original.isspace() and not is_one_break else gap[0]

    return re.sub(f"{BREAK}+", restore, "".join(shown))


def _without_false_openers(text: str) -> str:
    """Disarm what would open a block and swallow the prose after it: `~~~~~~~~`, a lone `<!--`."""
    rules, opened = [], None
    for line in _FENCE.finditer(text):
        run, is_bare = line["run"], not line["info"].strip()
        if opened:
            opened = None if is_bare and run.startswith(opened["run"]) else opened
        elif is_bare and run[0] == "~" and (line["blank"] or len(run) > _LONGEST_FENCE):
            rules.append(line)
        else:
            opened = line
    if opened and not opened["info"].strip():
        rules.append(opened)
    characters = list(text)
    for line in rules:
        characters[slice(*line.span("run"))] = "*" * len(line["run"])
    closed, closer, rest = "".join(characters).rpartition("-->")
    return closed + closer + rest.replace("<!--", "<!..")


def _prose_blocks(tokens: Sequence[Token], text: str, starts: Sequence[int]) -> Iterator[Token]:
    paragraphs = [token for token in tokens if token.type == "paragraph_open"]
    indented = [token for token in tokens if token.type == "code_block"]
    yield from paragraphs
    for n, token in enumerate(tokens):
        if token.type == "tr_open":
            yield token
        elif token.type == "heading_open":  # Less the line that may underline it.
            yield token.copy(map=tokens[n + 1].map)
    first_lines = {token.map[0] for token in paragraphs if token.map}
    is_markdown = any(t.type in ("fence", "table_open") or "#" in t.markup for t in tokens)
    is_usual = len(indented) >= len(paragraphs) and not is_markdown
    for token in indented:
        first, last = token.map or (0, 0)
        block = text[starts[first] : starts[last]]
        if _is_paragraph(block, runs_on=last in first_lines, is_usual=is_usual):
            yield token


def _is_paragraph(block: str, *, runs_on: bool, is_usual: bool) -> bool:
    """Tell an indented paragraph, as books have, from indented code."""
    words = block.split()
    plain = sum(bool(_PLAIN_WORD.fullmatch(word)) for word in words)
    if plain < _PLAIN_SHARE * len(words) or any(sign in block for sign in "{}="):
        return False
    is_sentence = (runs_on or bool(_SENTENCE_END.search(block))) and words[0] not in ("#", "//")
    return is_usual or (is_sentence and len(words) >= _SHORTEST_PARAGRAPH)


def _inline(block: str, references: dict[str, object], in_table: bool) -> str:
    def hide(match: re.Match[str]) -> str:
        size = len(match[0])
        if match["code"] or (match["label"] and normalizeReference(match["label"]) in references):
            return "Q".ljust(size, "q")
        if match["label"]:
            return f"[{_inline(match['label'], {}, in_table)}]".ljust(size)
        if match["hidden"]:
            return HIDDEN * size
        return BREAK if match["cell"] and in_table else match[0]

    return _INLINE.sub(hide, block)
