"""Take the lines of a PDF, with where each stands, and refuse a file that has none to give."""

import math
import re
import threading
import unicodedata
from collections.abc import Iterator
from ctypes import c_double, create_string_buffer
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from retoma._document import Document
from retoma._formats.documents.pdf_layout import Line, without_furniture
from retoma._formats.documents.pdf_paragraphs import add_lines
from retoma._formats.documents.prose import Prose
from retoma._formats.faults import name_of
from retoma._formats.losses import some, warn
from retoma._formats.source import Source

_LOCK = threading.Lock()
"""PDFium must not run on two threads at once."""
_LINE = re.compile("[^\r\n\x02\ufffe]+[\x02\ufffe]?")
_HYPHEN_AT_END = str.maketrans("\x02\ufffe", "--")
"""PDFium has these marks in place of a hyphen and the line break after it."""
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_UNMAPPED = re.compile("[\0-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")
_MOST_UNMAPPED = 0.3
_NOTE_MARK = re.compile(r"(?<=[^\W\d_]{3}|.[^\d][.,;:)”»])\d{1,3}(?!\w)|^\d{1,3}(?=\s?[A-ZÀ-Ý])")
_RAISED_SIZE = 0.8
_BOLD_FONT = re.compile(rb"(?i)bold|black|CMBX|SFBX|-Medi$")
_RUN_OCR = "run OCR on it first, as with ocrmypdf"


def pdf(source: Source, data: bytes) -> Document:
    with _LOCK:
        pages, pictured = _pages(source, data)
    bodies = without_furniture(pages)
    if any(bodies) or pictured:  # Or else what recurs is all that the file says.
        pages = bodies
    text = "".join(line.text for page in pages for line in page)
    if not text and pictured:
        raise source.error(None, f"a scanned PDF, with pictures and no text; {_RUN_OCR}")
    if len(_UNMAPPED.findall(text)) > _MOST_UNMAPPED * len(text):
        raise source.error(None, f"a PDF whose fonts do not say what their letters are; {_RUN_OCR}")
    if scanned := [number for number in pictured if not pages[number - 1]]:
        cause = f"pages that are scanned or only pictures give no text: {some(scanned)}"
        warn(f"{name_of(source.path)}: {cause}")
    prose = Prose(source)
    add_lines(prose, [line for page in pages for line in page])
    return prose.document()


def _pages(source: Source, data: bytes) -> tuple[list[list[Line]], list[int]]:
    """Return the lines of each page, and the numbers of the pages that have a picture."""
    pages, pictured, length = [], [], 0
    try:
        file = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if "password" in str(error) or "security" in str(error):
            cause = "an encrypted PDF, which needs a password; save a copy that has none"
            raise source.error(None, cause) from None
        raise source.error(None, "a PDF that is damaged or cut short") from None
    try:
        for number, page in enumerate(file, 1):
            characters = page.get_textpage()
            length += characters.count_chars()
            source.check_size(None, length)
            pages.append(list(_lines(characters, number, page.get_bbox())))
            if any(page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE])):
                pictured.append(number)
            page.close()
    except pdfium.PdfiumError:
        raise source.error(None, f"a PDF that is damaged on page {len(pages) + 1}") from None
    finally:
        file.close()
    return pages, pictured


def _lines(characters: Any, page: int, box: tuple[float, float, float, float]) -> Iterator[Line]:
    # One character for each index, which the library's own text does not promise.
    codes = (raw.FPDFText_GetUnicode(characters.raw, i) for i in range(characters.count_chars()))
    text = "".join(chr(code) if code <= 0x10FFFF else "\ufffd" for code in codes)
    _, page_bottom, _, page_top = box
    for match in _LINE.finditer(text):
        inked = [index for index in range(*match.span()) if not text[index].isspace()]
        if not inked:
            continue
        sample = [inked[len(inked) * quarter // 4] for quarter in (1, 2, 3)]
        size, typical = sorted((_size(characters, index), index) for index in sample)[1]
        yield Line(
            text=_text(characters, match, size),
            page=page,
            left=characters.get_charbox(inked[0], loose=True)[0],
            right=characters.get_charbox(inked[-1], loose=True)[2],
            top=page_top - _baseline(characters, typical) - size,
            size=size,
            page_height=page_top - page_bottom,
            is_bold=all(_is_bold(characters, index) for index in (inked[0], *sample, inked[-1])),
        )


def _size(characters: Any, index: int) -> float:
    """Return the size of a character on the page. Some programs scale a font of size 1."""
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(characters.raw, index, matrix)
    size: float = raw.FPDFText_GetFontSize(characters.raw, index)
    return abs(size) * math.hypot(matrix.c, matrix.d)


def _baseline(characters: Any, index: int) -> float:
    x, y = c_double(), c_double()
    raw.FPDFText_GetCharOrigin(characters.raw, index, x, y)
    return y.value


def _text(characters: Any, line: re.Match[str], size: float) -> str:
    def unless_raised(mark: re.Match[str]) -> str:
        is_small = _size(characters, line.start() + mark.start()) < _RAISED_SIZE * size
        return "" if is_small else mark[0]

    text = _NOTE_MARK.sub(unless_raised, line[0]).translate(_HYPHEN_AT_END).strip()
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)


def _is_bold(characters: Any, index: int) -> bool:
    name = create_string_buffer(128)
    raw.FPDFText_GetFontInfo(characters.raw, index, name, len(name), None)
    return bool(_BOLD_FONT.search(name.value))
