"""Know the files that we do not read, so that a refusal can name them and say what to do."""

import io
import re
import zipfile
from pathlib import Path

from retoma._formats.faults import Fault

_AS_CSV = "save it as CSV"
_AS_DOCX = "save it as DOCX or plain text"
_UNPACK = "unpack this binary file, and name its folder"
_REFUSALS = {
    "pdf": "a PDF, not text; read it with --from pdf",
    "docx": "a Word document (DOCX), not text; read it with --from docx",
    "epub": "an EPUB book, not text; read it with --from epub",
    "rtf": f"an RTF document; {_AS_DOCX}",
    "doc": f"an old Word document (DOC); {_AS_DOCX}",
    "encrypted docx": "an encrypted Word document, or an old one; save it as DOCX with no password",
    "odt": f"an OpenDocument text (ODT); {_AS_DOCX}",
    "xlsx": f"an Excel spreadsheet (XLSX); {_AS_CSV}",
    "xls": f"an Excel spreadsheet (XLS); {_AS_CSV}",
    "ods": f"an OpenDocument spreadsheet (ODS); {_AS_CSV}",
    "pptx": "a PowerPoint presentation (PPTX); save it as PDF",
    "ppt": "a PowerPoint presentation (PPT); save it as PDF",
    "odp": "an OpenDocument presentation (ODP); save it as PDF",
    "eml": "an e-mail (EML); save its body as plain text",
    "mbox": "an e-mail folder (mbox); save the bodies as plain text",
    "msg": "an Outlook e-mail (MSG); save its body as plain text",
    "office": "a binary Office file (DOC, XLS or PPT), or one with a password; "
    "save it as DOCX or CSV, with none",
    "parquet": "a Parquet table, not text; read it with --from parquet",
    "zip": f"a ZIP archive; {_UNPACK}",
    "tar": f"a tar archive; {_UNPACK}",
    "7z": f"a 7z archive; {_UNPACK}",
    "rar": f"a RAR archive; {_UNPACK}",
    "xz": f"an xz archive; {_UNPACK}",
    "bz2": f"a bzip2 archive; {_UNPACK}",
    "zst": f"a Zstandard archive; {_UNPACK}",
}
_SIGNATURES = {
    "pdf": rb"\s*%PDF-",
    "zip": rb"PK(\x03\x04|\x05\x06)",
    "office": rb"\xd0\xcf\x11\xe0",
    "parquet": rb"PAR1\x15",
    "tar": rb"(?s).{257}ustar",
    "7z": rb"7z\xbc\xaf",
    "rar": rb"Rar!\x1a",
    "xz": rb"\xfd7zXZ",
    "bz2": rb"BZh[1-9]1AY&SY",
    "zst": rb"\x28\xb5\x2f\xfd",
}
_MEMBERS = {"word/": "docx", "xl/": "xlsx", "ppt/": "pptx", "META-INF/container.xml": "epub"}
_OPEN_DOCUMENT = {b"text": "odt", b"spreadsheet": "ods", b"presentation": "odp"}
_MAIL_HEADERS = re.compile(
    r"(?:From .*\n)?(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?(?:MIME-Version|Received|Message-ID):",
    re.IGNORECASE,
)
_BY_EXTENSION = ("rtf", "eml", "mbox", "msg", "doc", "xls", "ppt")
"""These may be saved as text or markup, so their first bytes do not always tell."""


def binary_kind(opening: bytes) -> str | None:
    """Return the kind of binary file that starts with these bytes."""
    return next((kind for kind, start in _SIGNATURES.items() if re.match(start, opening)), None)


def zipped_kind(data: bytes) -> str:
    """Tell the documents that are ZIP archives apart, by their members."""
    if found := re.search(rb"mimetypeapplication/vnd\.oasis\.opendocument\.([a-z]+)", data[:100]):
        return _OPEN_DOCUMENT.get(found[1], "zip")
    try:
        names = zipfile.ZipFile(io.BytesIO(data)).namelist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return "zip"
    kinds = (kind for start, kind in _MEMBERS.items() for name in names if name.startswith(start))
    return next(kinds, "zip")


def kind_by_extension(path: Path) -> str | None:
    extension = path.suffix.lower()[1:]
    return extension if extension in _BY_EXTENSION else None


def textual_kind(text: str) -> str | None:
    """Return the kind of a decoded file that is no prose."""
    if text.lstrip().startswith("{\\rtf"):
        return "rtf"
    if _MAIL_HEADERS.match(text):
        return "mbox" if text.startswith("From ") else "eml"
    return None


def refusal(path: Path, kind: str) -> Fault:
    return Fault(path, None, _REFUSALS[kind])
