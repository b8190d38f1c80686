"""`retoma.train`."""

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from retoma._classic.settings import FILE, SYSTEMS, Settings
from retoma._document import Document
from retoma._errors import RetomaError
from retoma._formats.reading import read_with
from retoma._formats.source import ReadOptions
from retoma._resolver import ModelLike, as_document, check_options, folder_of, name_of
from retoma._support.progress import silence
from retoma._train.result import Training

if TYPE_CHECKING:
    from retoma._project.parallel import Pair

PathLike = str | os.PathLike[str]
Text = str | Document


def train(
    output: PathLike,
    *,
    annotated: PathLike | Iterable[PathLike | Document] | None = None,
    parallel: Iterable[tuple[Text, Text]] | None = None,
    base: ModelLike | None = None,
    language: str | None = None,
    source_language: str = "en",
    target_language: str = "pt",
    lines: bool = False,
    system: str | Mapping[str, Any] | None = None,
    progress: bool = False,
) -> Training:
    """Train a model on annotated or parallel texts. Call it again to resume.

    Args:
        output: The model folder to make.
        annotated: Documents with chains, or files and folders that hold some.
        parallel: Pairs of a text and its translation. A source with no chains is resolved.
        base: The neural model to start from. By default the ranker starts from nothing.
        language: That of annotated texts. By default each document's own, or else `pt`.
        lines: Whether each line of the parallel texts is a sentence.
        system: For a classic model: `souza` or `cuevas`, or a mapping with any of `system`,
            `features`, `learner`, `clustering`, `threshold`, `oversample` and `seed`.
        progress: Whether to report on standard error.
    """
    if not isinstance(output, str | os.PathLike):
        raise TypeError(f"output must be a folder's path, not {type(output).__name__}")
    if (annotated is None) == (parallel is None):
        raise RetomaError("give either annotated= or parallel=")
    for code in (language, source_language, target_language):
        check_options(code, None)
    texts: list[Document] | list[Pair]
    if annotated is not None:
        texts = annotated_documents(annotated, language, ReadOptions())
    else:
        texts = _pairs(parallel or (), source_language, target_language, lines=lines)
    with nullcontext() if progress else silence():
        return train_on(texts, Path(output), base, system, inputs=[])


def annotated_documents(
    given: PathLike | Iterable[PathLike | Document], language: str | None, reading: ReadOptions
) -> list[Document]:
    items = [given] if isinstance(given, str | os.PathLike | Document) else list(given)
    for item in items:
        if not isinstance(item, str | os.PathLike | Document):
            raise TypeError(f"annotated must hold Documents or paths, not {type(item).__name__}")
    paths = [Path(item) for item in items if not isinstance(item, Document)]
    found = [item for item in items if isinstance(item, Document)]
    found += read_with(paths, replace(reading, annotated=True)) if paths else ()
    if not any(doc.chains for doc in found):
        raise RetomaError(f"{paths[0] if paths else 'annotated'}: holds no chains to learn from")
    return [as_document(doc, language) for doc in found]


def _pairs(
    given: Iterable[tuple[Text, Text]], source_language: str, target_language: str, *, lines: bool
) -> "list[Pair]":
    from retoma._project.parallel import Pair

    pairs = []
    for number, pair in enumerate(given, 1):
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise TypeError(f"parallel must hold pairs of texts, not {type(pair).__name__}")
        source, target = (
            as_document(pair[0], source_language),
            as_document(pair[1], target_language),
        )
        source, target = (replace(d, id=number) if d.id == "" else d for d in (source, target))
        pairs.append(Pair(source, target, lines))
    if not pairs:
        raise RetomaError("nothing to train on: parallel holds no texts")
    return pairs


def chosen_settings(system: str | Mapping[str, Any]) -> Settings:
    """Without `system` among the parts, the others are those of the feature set's paper."""
    parts: dict[str, Any] = {"system": system} if isinstance(system, str) else dict(system)
    named, features = parts.pop("system", None), parts.get("features")
    name = named or (features or "").partition("-")[0]
    if name not in SYSTEMS and (named or not features):
        wrong = f"unknown system {named!r}; " if named else ""
        raise RetomaError(f"{wrong}give --system {' or '.join(SYSTEMS)}, or else --features")
    chosen = {part: value for part, value in parts.items() if value is not None}
    return replace(SYSTEMS.get(name, SYSTEMS["souza"]), **chosen)


def check_choice(base: ModelLike | None, system: str | Mapping[str, Any] | None) -> None:
    """Refuse what cannot be trained, before any text is read."""
    if system is not None:
        if base:
            raise RetomaError("--base is for a neural model; a classic one starts from nothing")
        chosen_settings(system)
    elif base and (folder_of(base) / FILE).exists():
        raise RetomaError(
            f"{name_of(base)} is a classic model, and no base; train one with --system"
        )
    elif not find_spec("torch"):
        raise RetomaError("training needs PyTorch: install retoma with its extra, '.[train]'")


def train_on(
    texts: "Sequence[Document] | Sequence[Pair]",
    folder: Path,
    base: ModelLike | None,
    system: str | Mapping[str, Any] | None,
    inputs: Sequence[str],
) -> Training:
    """Train on texts that are already read. `inputs` names their files, for the model's record."""
    check_choice(base, system)
    documents = [text for text in texts if isinstance(text, Document)]
    pairs = [text for text in texts if not isinstance(text, Document)]
    if system is not None:
        from retoma._train.classic import train_classic

        sources = {"parallel" if pairs else "annotated": inputs}
        train_classic(texts, folder, chosen_settings(system), sources)
        return Training(model=folder)
    if pairs:
        from retoma._train.parallel import train_parallel

        return train_parallel(pairs, folder, base=base, inputs=inputs)
    from retoma._train.annotated import train_annotated

    return train_annotated(documents, folder, base=base, inputs=inputs)
