"""The documents that are ZIP archives of markup: Word files and EPUB books."""

import io
import posixpath
import re
import zipfile
import zlib
from dataclasses import replace
from urllib.parse import unquote

from retoma._document import Document
from retoma._formats.decoding import decode
from retoma._formats.documents.html import add_html
from retoma._formats.documents.prose import Prose
from retoma._formats.markup import Element, parse
from retoma._formats.source import Source

MAX_EXPANDED_BYTES = 1 << 27
"""Of markup, which takes many times its size once parsed. Images do not count."""

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, ValueError)
_TAG = re.compile(rb"<[^<>]*>")
_WORD_STYLES = "p[style-name='Title'] => h1:fresh\np[style-name^='toc '] => !"
_EMPTY_TAG = re.compile(r"<(?!br\b)([\w:]+)((?:\s[^<>]*)?)/>")


class _Archive:
    """Reads members, and never expands more than the limit in all."""

    def __init__(self, source: Source, data: bytes, kind: str) -> None:
        self.source, self.kind = source, kind
        self.left = MAX_EXPANDED_BYTES
        try:
            self.zip = zipfile.ZipFile(io.BytesIO(data))
        except _DAMAGE:
            raise self.damage("it is cut short, or is no ZIP archive") from None
        self.names = set(self.zip.namelist())

    def damage(self, cause: str) -> Exception:
        return self.source.error(None, f"a damaged {self.kind} file: {cause}")

    def read(self, name: str) -> bytes:
        if name not in self.names:
            raise self.damage(f"it lacks {name}")
        size = self.zip.getinfo(name).file_size
        self.left -= size
        if self.left < 0:
            cause = f"expands to more than the limit of {MAX_EXPANDED_BYTES:,} bytes; split it"
            raise self.source.error(None, cause)
        try:
            with self.zip.open(name) as member:
                return member.read(size + 1)  # With no size, a header that lies is not obeyed.
        except _DAMAGE:
            raise self.damage(f"{name} cannot be expanded") from None
        except RuntimeError:
            cause = f"an encrypted {self.kind} file; save it with no password"
            raise self.source.error(None, cause) from None

    def text(self, name: str) -> str:
        return decode(self.read(name), self.source.path, None)

    def xml(self, name: str) -> Element:
        return parse(replace(self.source, path=self.source.path / name, text=self.text(name)))


def docx(source: Source, data: bytes) -> Document:
    """Read the body as it is with its changes accepted, and then the notes."""
    import mammoth

    archive, markup = _Archive(source, data, "DOCX"), io.BytesIO()
    with zipfile.ZipFile(markup, "w") as checked:
        for name in sorted(name for name in archive.names if name.endswith((".xml", ".rels"))):
            content = archive.read(name)
            source.check_size(None, len(_TAG.sub(b"", content).decode(errors="ignore")))
            if b"<!DOCTYPE" in content.replace(b"\0", b""):
                raise archive.damage(f"{name} has a DTD, whose entities are never expanded")
            checked.writestr(name, content)
    try:
        html = mammoth.convert_to_html(
            markup,
            style_map=_WORD_STYLES,
            include_embedded_style_map=False,
            convert_image=lambda _: [],
        ).value
    except Exception as error:  # The library has no class of its own for a bad file.
        raise archive.damage(str(error)[:100]) from None
    prose = Prose(source)
    add_html(prose, html)
    return prose.document()


def epub(source: Source, data: bytes) -> Document:
    """Read the chapters in the order of the spine, less the table of contents."""
    archive, prose = _Archive(source, data, "EPUB"), Prose(source)
    encrypted: set[str] = set()
    if "META-INF/encryption.xml" in archive.names:  # It may list only fonts.
        references = archive.xml("META-INF/encryption.xml").find_local("CipherReference")
        encrypted = {unquote(element.attributes.get("URI", "")) for element in references}
    for name in _chapters(archive):
        if name in encrypted:
            raise source.error(None, "an EPUB encrypted with DRM; use a copy that has none")
        # In XHTML `<title/>` is empty, where an HTML parser would take all the rest for the title.
        add_html(prose, _EMPTY_TAG.sub(r"<\1\2></\1>", archive.text(name)))
    return prose.document()


def _chapters(archive: _Archive) -> list[str]:
    rootfile = next(archive.xml("META-INF/container.xml").find_local("rootfile"), None)
    if rootfile is None:
        raise archive.damage("its container names no package")
    path = rootfile.attributes.get("full-path", "")
    package = archive.xml(path)
    items = {item.attributes.get("id"): item.attributes for item in package.find_local("item")}
    chapters = []
    for reference in package.find_local("itemref"):
        if (item := items.get(reference.attributes.get("idref"))) is None:
            raise archive.damage("its spine names a chapter that its manifest lacks")
        if "html" in item.get("media-type", "html") and "nav" not in item.get("properties", ""):
            name = posixpath.join(posixpath.dirname(path), unquote(item.get("href", "")))
            chapters.append(posixpath.normpath(name))
    return chapters
