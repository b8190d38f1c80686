"""Where sentences end: the network's scores, and what the layout of the text adds."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
import regex

from retoma._document import Word
from retoma._languages import abbreviations
from retoma._support.arrays import Floats
from retoma._turns.layout import Mark, Speech, asides, heading

LONGEST = 200
"""In tokens. A longer stretch is cut where an end is likeliest."""
_LINE_BREAK = regex.compile(r"\r\n|[\n\r\v\f\x85\u2028]")
_SHORT_LINE = 0.8  # Of the paragraph's width.
_SHORT_LINE_LOGIT = 7.0
_LEADS_ON = regex.compile(
    rf"(?:(?i:{abbreviations.TITLES})|{abbreviations.CAPITALISED_TITLES}"
    rf"|{abbreviations.COURTESIES})\."
)
_LEADS_TO_NUMBER = regex.compile(
    rf"(?i:{abbreviations.REFERENCES}|{abbreviations.REFERENCES_BEFORE_NUMBERS})\."
)
_CLOSING = regex.compile(rf"(?i:{abbreviations.CLOSING})\.")
_DIGIT = regex.compile(r"\d")
_NUMBER = regex.compile(r"\d.*|[IVXL]+|n\.?[º°]?")


def sentence_ends(
    text: str,
    tokens: Sequence[Word],
    logits: Floats,
    *,
    use_layout: bool = True,
    speeches: Sequence[Speech] = (),
) -> list[int]:
    """Return, for each sentence, the index after its last token.

    With `use_layout`, each label of `speeches` is a sentence, and so is each line of a chat's
    export that nobody said. A labelled turn shares no sentence with the text around it.
    """
    logits = logits.copy()
    if use_layout:
        layout = _layout(text, tokens)
        logits += layout
        for i, ends_here in _after_abbreviations(tokens):
            if layout[i] < np.inf:
                logits[i] = np.inf if ends_here else -np.inf
        _end_at_turns(text, tokens, speeches, logits)
    for i, (token, following) in enumerate(pairwise(tokens)):
        if token.token and token.token == following.token:
            logits[i] = -np.inf
    ends = [0]
    for end in (np.flatnonzero(logits > 0) + 1).tolist():
        while end - ends[-1] > LONGEST:
            earliest = ends[-1] + LONGEST // 4
            ends.append(earliest + int(logits[earliest : ends[-1] + LONGEST].argmax()) + 1)
        ends.append(end)
    return ends[1:]


def _end_at_turns(
    text: str, tokens: Sequence[Word], speeches: Sequence[Speech], logits: Floats
) -> None:
    """Set the logits in and around labels."""
    turns = [speech for speech in speeches if speech.marked_by is Mark.LABEL]
    if not turns:
        return
    starts = [token.start for token in tokens]
    cuts = [edge for turn in turns for span in turn.spans for edge in span]
    for turn in turns:
        if turn.label and (whole := heading(text, turn)):
            first, after = (bisect_left(starts, edge) for edge in whole)
            logits[first : max(first, after - 1)] = -np.inf
            cuts.append(whole[0])
            if _DIGIT.search(text, whole[0], min(turn.label, turn.alias or turn.label)[0]):
                cuts.append(turn.label[0])  # The parser would take the time for part of the name.
    cuts += (
        start for start, _ in asides(text, turns) if _LINE_BREAK.match(text, max(start - 1, 0))
    )
    for cut in cuts:
        if i := bisect_left(starts, cut):
            logits[i - 1] = np.inf


def _after_abbreviations(tokens: Sequence[Word]) -> Iterator[tuple[int, bool]]:
    """Yield each abbreviation after which a sentence surely ends, or surely does not."""
    for i, (token, following) in enumerate(pairwise(tokens)):
        form, after = token.form, following.form
        if len(form) == 1 or not form.endswith(".") or not form[0].isalpha():
            continue
        if after in (",", ";", ":", ".") or after[0].islower():
            yield i, False
        elif _LEADS_ON.fullmatch(form) and after[0].isalpha():
            if not (form == "D." and _opens_sentence(after)):
                yield i, False
        elif _LEADS_TO_NUMBER.fullmatch(form) and _NUMBER.fullmatch(after):
            yield i, False
        elif _CLOSING.fullmatch(form) and _opens_sentence(after):
            yield i, True


def _opens_sentence(word: str) -> bool:
    """In a line of capitals, such as `LTDA. E OUTROS`, only an article does."""
    is_capitalised = word in ("A", "O") or (len(word) > 1 and word.istitle())
    return is_capitalised and word.lower() in abbreviations.SENTENCE_OPENERS


def _layout(text: str, tokens: Sequence[Word]) -> Floats:
    """Score the line breaks.

    A blank line ends a sentence. A line that had room for the next word was ended on purpose, as
    a headline is. Any other break is only wrapping, and counts for nothing.
    """
    logits = np.zeros(len(tokens), np.float32)
    for lines in _paragraphs(text, tokens):
        logits[lines[-1][-1]] = np.inf
        widths = [tokens[line[-1]].end - tokens[line[0]].start for line in lines]
        broken = [_LINE_BREAK.search(text, tokens[i[-1]].start, tokens[i[-1]].end) for i in lines]
        for i, line_break in enumerate(broken[:-1]):
            if line_break:  # The rest of the word is on the next line.
                rest = tokens[lines[i][-1]].end - line_break.start()
                widths[i] -= rest
                widths[i + 1] += rest
        # A line of one token may be an address that could not be wrapped.
        width = max((w for w, line in zip(widths, lines, strict=True) if len(line) > 1), default=0)
        for used, line, line_break in zip(widths, lines[:-1], broken, strict=False):
            if line_break:
                continue
            following = tokens[line[-1] + 1]
            word = text[following.start : following.start + width].split(maxsplit=1) or [""]
            if used + len(word[0]) < _SHORT_LINE * width and not following.form[0].islower():
                logits[line[-1]] = _SHORT_LINE_LOGIT
    return logits


def _paragraphs(text: str, tokens: Sequence[Word]) -> Iterator[list[range]]:
    """Yield each paragraph as its lines, and each line as the indices of its tokens."""
    lines: list[range] = []
    first = 0
    for i, token in enumerate(tokens, 1):
        gap = text[token.end : tokens[i].start] if i < len(tokens) else "\n\n"
        breaks = len(_LINE_BREAK.findall(gap)) + 2 * gap.count("\u2029") if gap.strip(" ") else 0
        if breaks or _LINE_BREAK.search(text, token.start, token.end):
            lines.append(range(first, i))
            first = i
        if breaks > 1:
            yield lines
            lines = []
