"""Bytes to text: a whole file, or a line at a time."""

import codecs
import io
import math
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from retoma._errors import RetomaError
from retoma._formats.faults import Fault, name_of
from retoma._formats.losses import warn

MAX_LINE = 1 << 28

_INVALID = "\udfff"  # No codec gives half of a surrogate pair for valid bytes.
_NAME_IT = "name its codec with --encoding"
_NOT_TEXT = (
    "a binary file, or text that is not UTF-8, UTF-16 or Windows-1252; "
    f"save it as plain text, or {_NAME_IT}"
)
codecs.register_error("retoma.mark", lambda error: (_INVALID, error.end))


def decode(data: bytes, path: Path, encoding: str | None) -> str:
    """Return the text of a whole file."""
    _check_width(data, path, encoding)
    if not (codec := encoding or _detect(data, path)):
        raise Fault(path, None, _NOT_TEXT)
    try:
        text = data.decode(codec)
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise Fault(path, line, f"not valid {codec}; mend it, or {_NAME_IT}") from None
    if "\0" in text:
        raise Fault(path, None, _NOT_TEXT)
    return text.removeprefix("\ufeff")


def decode_lines(
    stream: io.BufferedReader, path: Path, encoding: str | None
) -> Iterator[tuple[int, str | Fault]]:
    """Yield each line with its number. The first that is not ASCII settles the codec."""
    _check_width(stream.peek(), path, encoding)
    if "\0" in opening(stream, encoding)[:32]:
        raise Fault(path, None, _NOT_TEXT)
    codec = known = _known_codec(stream, encoding)
    # Until then, Latin-1 carries the bytes through unchanged.
    text = io.TextIOWrapper(stream, known or "latin-1", "retoma.mark")
    for number, line in enumerate(_lines(text, path), 1):
        if line is None:
            yield number, Fault(path, number, f"longer than the limit of {MAX_LINE:,} characters")
            continue
        if not known and not line.isascii():
            data = line.encode("latin-1")
            codec = codec or _detect(data, path)
            line = data.decode(codec or "ascii", "retoma.mark")
        if _INVALID in line:
            yield (
                number,
                Fault(path, number, f"not valid {codec or 'text'}; mend it, or {_NAME_IT}"),
            )
        else:
            yield number, line.removesuffix("\n").removeprefix("\ufeff")


def _lines(text: io.TextIOWrapper, path: Path) -> Iterator[str | None]:
    """Yield None for a line that is too long."""
    next_line = partial(text.readline, MAX_LINE)
    try:
        for line in iter(next_line, ""):
            yield line if len(line) < MAX_LINE else None
            while len(line) == MAX_LINE and not line.endswith("\n"):
                line = next_line()
    except UnicodeError:
        raise Fault(path, None, f"not valid {text.encoding}; {_NAME_IT}") from None


def opening(stream: io.BufferedReader, encoding: str | None) -> str:
    """Return the ASCII among the first characters, and leave them unread."""
    codec = _known_codec(stream, encoding) or "ascii"
    return stream.peek().decode(codec, "ignore").removeprefix("\ufeff")


def check_codec(encoding: str | None) -> None:
    try:
        b"a".decode(encoding or "ascii", "ignore")
    except (LookupError, ValueError):
        raise RetomaError(f"unknown encoding {encoding!r}; try utf-8, utf-16 or cp1252") from None


def _check_width(data: bytes, path: Path, encoding: str | None) -> None:
    """Almost any bytes are valid UTF-16, but a text in our languages has zeros among them."""
    is_wide = encoding and codecs.lookup(encoding).name.startswith(("utf-16", "utf-32"))
    if is_wide and len(data) > len(codecs.BOM_UTF16) and b"\0" not in data:
        raise Fault(path, None, f"not valid {encoding}; leave out --encoding, or name another")


def _known_codec(stream: io.BufferedReader, encoding: str | None) -> str | None:
    from charset_normalizer.utils import identify_sig_or_bom

    return encoding or identify_sig_or_bom(stream.peek())[0]


def _detect(data: bytes, path: Path) -> str | None:
    """Choose among Unicode and one older codec: the one that markup declares, or Windows-1252."""
    from charset_normalizer import from_bytes
    from charset_normalizer.utils import any_specified_encoding

    declared = any_specified_encoding(data) if data[:100].lstrip().startswith(b"<") else None
    # Files that claim Latin-1 or ASCII are in Windows-1252, as browsers also take it.
    is_other = declared and not declared.startswith(("utf", "latin_1", "ascii"))
    allowed = ["utf_8", "utf_16", declared if declared and is_other else "cp1252"]
    matches = from_bytes(data, threshold=math.inf, cp_isolation=allowed)
    # Valid UTF-8 is UTF-8, though a zero-width space in a short text makes it look unlikely.
    best = min(matches, key=lambda m: "utf_8" not in m.could_be_from_charset, default=None)
    if best is None:
        return None
    if "utf_8" in best.could_be_from_charset:
        return "utf_8"
    if not best.encoding.startswith("utf") and not is_other and declared != "latin_1":
        guess = "is not UTF-8, so it is read as Windows-1252 (cp1252)"
        warn(f"{name_of(path)}: {guess}; if its accents come out wrong, {_NAME_IT}")
    return best.encoding
