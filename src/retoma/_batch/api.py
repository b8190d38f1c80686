"""`retoma.resolve_files` and `retoma.rewrite_files`."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

from retoma._batch.destination import check_binary, destination, errors_path, protect_inputs
from retoma._batch.rewrites import RewriteWriter
from retoma._formats.entities import EntitiesLike, known_entities
from retoma._formats.reading import Corpus, PathLike
from retoma._formats.registry import format_of
from retoma._formats.source import STDIN, ReadOptions
from retoma._options import Options
from retoma._resolver import ModelLike, folder_of, loaded, name_of, placement_of
from retoma._rewrite.api import Rewriter, chosen_kinds

if TYPE_CHECKING:
    from retoma._batch.job import Job
    from retoma._batch.tasks import Model


@dataclass(frozen=True, slots=True, kw_only=True)
class JobReport:
    """What a finished job did."""

    processed: int
    """The documents that this call went through, bad ones included."""
    skipped: int
    """The bad documents of the whole job, also those from before it was resumed."""
    errors: Path | None
    """The file that lists them, if there is one."""


def resolve_files(
    inputs: PathLike | Iterable[PathLike],
    output: PathLike,
    *,
    model: ModelLike = "default",
    language: str | None = None,
    threshold: float | None = None,
    singletons: bool = False,
    appositions: bool = True,
    predicates: bool = True,
    entities: EntitiesLike = None,
    format: str | None = None,
    delimiter: str | None = None,
    input_format: str | None = None,
    encoding: str | None = None,
    text_field: str | None = None,
    id_field: str | None = None,
    workers: int | None = None,
    ray: str | None = None,
    resume: bool = False,
    on_error: str = "stop",
    progress: bool = False,
) -> JobReport:
    """Resolve the documents of files and folders, in order and in constant memory.

    `Resolver.resolve`, `retoma.write` and `retoma.read` explain the arguments that they share.

    Args:
        inputs: One path or several.
        output: A file, which appears once it is whole, or `-` for standard output.
        model: A shipped model's name, a folder, or a loaded model with its threads and device.
        input_format: The format of every input. By default, each file's extension names it.
        workers: Processes that share the cores, each with a model. With `ray`, the most actors.
        ray: The address of a running Ray cluster, or `auto`.
        resume: Go on from where the same job was stopped, if it was.
        on_error: At a bad document, `stop` with a `RetomaError`, or `skip` it with a warning.
        progress: Show a bar and news on standard error, as the command does.
    """
    from retoma._batch import job, packing, records, tasks
    from retoma._render.page import write_html
    from retoma._render.terminal import write_text

    paths = _paths(inputs)
    files = paths + _file_of(entities)
    plan = records.Plan(workers=workers, ray=ray, resume=resume, on_error=on_error)
    views = {"text": write_text, "html": write_html}
    target = destination(
        _path(output, "output"), format, files, delimiter=delimiter, views=views, terminal="text"
    )
    reading = ReadOptions(
        format=input_format,
        encoding=encoding,
        text_field=text_field,
        id_field=id_field,
        chains=False,
    )
    corpus, options = (
        Corpus(paths, reading),
        Options(threshold, singletons, appositions, predicates),
    )
    known = known_entities(entities)
    task = tasks.Resolving(_for_tasks(model), language, options, target.needs_words, known)

    def write(results: Iterable[Any], stream: TextIO) -> None:
        target.writer(map(packing.unpack, results), stream)

    work = job.Job(task, corpus, plan, target.path, target.format, write, "Resolving", progress)
    return _run(work, files)


def rewrite_files(
    inputs: PathLike | Iterable[PathLike],
    output: PathLike,
    *,
    model: ModelLike = "default",
    language: str | None = None,
    kinds: str | Iterable[str] | None = None,
    all: bool = False,
    threshold: float | None = None,
    chunk: int | None = None,
    quotes: bool = True,
    entities: EntitiesLike = None,
    use_chains: bool = False,
    format: str | None = None,
    input_format: str | None = None,
    encoding: str | None = None,
    text_field: str | None = None,
    id_field: str | None = None,
    workers: int | None = None,
    ray: str | None = None,
    resume: bool = False,
    on_error: str = "stop",
    progress: bool = False,
) -> JobReport:
    """Spell out the anaphors in the documents of files and folders.

    `retoma.rewrite` and `retoma.resolve_files` explain the arguments that they share.

    Args:
        use_chains: Take the input's own chains, and find none.
        format: `text`, `jsonl` or `parquet`. By default that of the output's extension, or
            `jsonl` with `chunk`, or else `text`.
    """
    from retoma._batch import job, records, tasks

    paths, named = _paths(inputs), _path(output, "output")
    plan = records.Plan(workers=workers, ray=ray, resume=resume, on_error=on_error)
    known = known_entities(entities)
    rewriter = Rewriter(language, chosen_kinds(kinds), all, threshold, chunk, quotes, known)
    format = format or format_of(named) or ("jsonl" if chunk else "text")
    write = RewriteWriter(format=format, chunked=bool(chunk), use_chains=use_chains)
    path = None if named == STDIN else named
    check_binary(format, path)
    reading = ReadOptions(
        format=input_format,
        encoding=encoding,
        text_field=text_field,
        id_field=id_field,
        chains=use_chains,
        annotated=use_chains,
    )
    corpus = Corpus(paths, reading)
    task = tasks.Rewriting(_for_tasks(model), rewriter, use_chains)
    work = job.Job(task, corpus, plan, path, format, write, "Rewriting", progress)
    return _run(work, paths + _file_of(entities))


def _run(job: "Job", inputs: Sequence[Path]) -> JobReport:
    protect_inputs(inputs, job)
    job.run()
    errors = (
        errors_path(job.output) if job.skipped and job.output and job.output.is_file() else None
    )
    return JobReport(processed=job.processed, skipped=job.skipped, errors=errors)


def _for_tasks(model: ModelLike) -> "Model":
    """This process uses the loaded model. Another loads its own, by the same arguments."""
    from retoma._batch.identity import is_shipped
    from retoma._batch.tasks import Model

    resolver = loaded(model)
    folder = None if is_shipped(resolver) else folder_of(resolver)
    described = Model(name_of(resolver), *placement_of(resolver), folder)
    vars(described)["resolver"] = resolver  # Where its cached property looks first.
    return described


def _paths(inputs: PathLike | Iterable[PathLike]) -> list[Path]:
    if isinstance(inputs, str | os.PathLike) or not isinstance(inputs, Iterable):
        return [_path(inputs, "inputs")]
    return [_path(path, "each of the inputs") for path in inputs]


def _file_of(entities: EntitiesLike) -> list[Path]:
    return [Path(entities)] if isinstance(entities, str | os.PathLike) else []


def _path(value: PathLike, argument: str) -> Path:
    if not isinstance(value, str | os.PathLike):
        raise TypeError(f"{argument} must be a path, not {type(value).__name__}")
    return Path(value)
