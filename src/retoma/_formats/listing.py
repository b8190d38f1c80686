"""Find the files behind the inputs, and an id for each. Only their names are held."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from retoma._errors import RetomaError
from retoma._formats import mmax
from retoma._formats.documents.readers import INSTALL, is_installed
from retoma._formats.faults import STDIN
from retoma._formats.losses import some, warn
from retoma._formats.registry import format_of, is_document, unzipped

_NOTICE = re.compile(r"(readme|licen[cs]e|copying|copyright|credits)(\.[^.]+)?", re.IGNORECASE)
_CORPORA = {"conllu", "conll2012", "semeval"}


class _Group(NamedTuple):
    """The files of one input, by their paths from `root`, and the ids that clash among them."""

    root: Path
    names: list[str]
    clashes: set[str]
    document_clashes: set[str]
    """Beside `a.txt`, it is `a.pdf` that keeps its extension, and `a.txt` is still `a`."""

    def id(self, name: str) -> str:
        id = _id(name)
        clashes = self.document_clashes if is_document(format_of(name)) else self.clashes
        return name if id in clashes else id


class Listing:
    """Yields each file, with the id of a document in it that has none of its own."""

    def __init__(self, inputs: Iterable[Path], format: str | None, annotated: bool = False) -> None:
        self._groups = [_group(path, format, annotated) for path in inputs]
        ids = (group.id(name) for group in self._groups for name in group.names)
        self._clashes = _repeated(ids) if len(self._groups) > 1 else set()

    def __iter__(self) -> Iterator[tuple[Path, str]]:
        for group in self._groups:
            for name in group.names:
                path, id = group.root / name, group.id(name)
                yield path, path.as_posix() if id in self._clashes else id


def _repeated(ids: Iterable[str]) -> set[str]:
    return {id for id, count in Counter(ids).items() if count > 1}


def _group(path: Path, format: str | None, annotated: bool) -> _Group:
    if path != STDIN and not path.exists():
        raise RetomaError(f"{path}: no such file or folder")
    if path == STDIN or not path.is_dir():
        return _Group(path.parent, [path.name], set(), set())
    found = list(_walk(path, "", format in (None, "mmax")))
    names = set(found)
    if format in (None, "brat"):
        found = _without_brat_parts(found)
    formats = set(map(format_of, found))
    # The tables and notes that lie beside a corpus describe it, and are no part of it.
    beside = (".csv", ".tsv", ".md") if formats & _CORPORA else ()

    def is_wanted(name: str) -> bool:
        if format is not None:
            return format not in formats or format_of(name) == format
        if name.endswith(".ann") and name.removesuffix(".ann") + ".txt" not in names:
            return False  # Another program's, as brat's lie beside their texts.
        if is_document(own := format_of(name)):
            return not (annotated or beside) and is_installed(own)
        return own is not None and not name.lower().endswith(beside)

    chosen: list[str] = []
    skipped: list[str] = []
    for name in found:
        (chosen if is_wanted(name) else skipped).append(name)
    lacks_extra = format is None and not annotated and not all(map(is_installed, formats))
    advice = f"; documents such as HTML and PDF need an extra: {INSTALL}" if lacks_extra else ""
    if not chosen and lacks_extra:
        raise RetomaError(f"{path}: no file here can be read{advice}")
    if not chosen:
        raise RetomaError(f"{path}: no file here has a known extension; name a format with --from")
    if skipped:
        warn(f"{path}: skipped {some(skipped)}{advice}")
    plain = (name for name in chosen if not is_document(format_of(name)))
    return _Group(path, chosen, _repeated(map(_id, plain)), _repeated(map(_id, chosen)))


def _without_brat_parts(names: list[str]) -> list[str]:
    """An `.ann` file stands for its text too."""
    texts = {name.removesuffix(".ann") + ".txt" for name in names if name.endswith(".ann")}
    return [name for name in names if name not in texts and not (texts and name.endswith(".conf"))]


def _id(name: str) -> str:
    """Drop the extensions, and a folder that has its one document's name, as in Summ-it."""
    if name == STDIN.name:
        return "stdin"
    *folders, file = name.split("/")
    stem = re.sub(r"(?<=.)(\.txt)?(\.words|\.markables)?\.[^.]+$", "", unzipped(file))
    return "/".join(folders if folders[-1:] == [stem] else [*folders, stem])


def _walk(folder: Path, prefix: str, as_mmax: bool) -> Iterator[str]:
    """Yield the files below a folder by name, less hidden ones and notices such as a README."""
    names, folders = [], set()
    with os.scandir(folder) as entries:
        for entry in entries:
            if not entry.name.startswith((".", "~$", "__MACOSX")):
                names.append(entry.name)
                if entry.is_dir():
                    folders.add(entry.name)
    names.sort()
    if as_mmax and (projects := [prefix + name for name in names if name.endswith(mmax.PROJECTS)]):
        yield from projects  # The other files are their words and markables.
        return
    for name in names:
        if name in folders:
            inner = folder / name
            if not (inner.is_symlink() and folder.resolve().is_relative_to(inner.resolve())):
                yield from _walk(inner, f"{prefix}{name}/", as_mmax)
        elif not _NOTICE.fullmatch(name):
            yield prefix + name
