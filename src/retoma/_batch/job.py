"""A whole job: read, run, keep the progress, and write."""

import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, nullcontext, redirect_stdout
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path
from typing import Any, TextIO

from retoma._batch.destination import errors_path
from retoma._batch.identity import difference, identity, is_shipped, key
from retoma._batch.journal import Journal
from retoma._batch.records import Plan, Record, records
from retoma._batch.tasks import Task
from retoma._errors import RetomaError
from retoma._formats.faults import Entry, Fault
from retoma._formats.jsonl import as_line
from retoma._formats.losses import warn
from retoma._formats.reading import Corpus
from retoma._formats.writing import is_replaceable, open_output
from retoma._onnx import check_device
from retoma._resolver import folder_of
from retoma._support.progress import say, track_counting

_TRIFLE = 4096  # Bytes of progress that are not worth leaving behind after bad input.


@dataclass
class Job:
    task: Task
    corpus: Corpus
    plan: Plan
    output: Path | None
    format: str
    write: Callable[[Iterable[Any], TextIO], None]
    """Writes the task's results."""
    title: str
    verbose: bool = True
    """Whether to show a bar and news on standard error."""
    processed: int = 0
    skipped: int = 0

    def run(self) -> None:
        output, model = self.output, self.task.model
        stored = output is not None and is_replaceable(output)
        if self.plan.resume and not stored:
            raise RetomaError("--resume needs -o and a file, beside which the progress is kept")
        folder = folder_of(model.resolver)  # A bad model or device is refused before any work.
        if not self.plan.ray:
            check_device(model.device)
        elif not is_shipped(model.resolver):
            self.task = replace(self.task, model=replace(model, folder=folder.resolve()))
        screen = nullcontext(sys.stdout)
        with redirect_stdout(sys.stderr) if self.plan.ray else screen:  # Ray prints its news there.
            if output and stored:
                return self._run_stored(output)
            with (
                open_output(output) if output else screen as stream,
                closing(self._records(iter(self.corpus), 0)) as found,
            ):
                self.write(self._results(found), stream)
        if self.skipped:
            warn(f"{self._skips()}, as listed above")

    def _run_stored(self, output: Path) -> None:
        journal, keep = Journal(output), True
        try:
            job, entries, done = identity(self.task, self.corpus, self.format), iter(self.corpus), 0
            if not self.plan.resume:
                if journal.is_begun and journal.size:
                    warn(f"{output}: starting again, where --resume would have gone on")
                journal.begin(job)
            elif journal.is_begun:
                earlier = journal.job()
                self._require_same(earlier, job)
                done = self._pass_over(journal.records(), entries)
                if done and earlier["model"] != job["model"]:
                    warn(
                        f"the model {self.task.model.name} has changed since this job began; "
                        "the results that are done are kept, and the rest are by the new one"
                    )
                journal.rename(job)
                self._say(f"resuming after {done:,} document{'s' * (done != 1)}")
            elif receipt := self._receipt(journal, job):
                self._say(f"{output} is finished; there is nothing to resume")
                return self._report(output, receipt["skipped"])
            else:
                self._say(f"{output} has no progress to resume; starting from the beginning")
                journal.begin(job)
            try:
                with closing(self._records(entries, done)) as found:
                    for record in found:
                        journal.append(record)
            except Fault as fault:
                if keep := bool(done) or journal.size > _TRIFLE:
                    journal.rename(job | {"input": None})  # The rest of it may be mended.
                    fault.reason += ". To go on, mend it or add --on-error skip, and add --resume"
                raise
            self._publish(journal, output)
            journal.finish(job, self.skipped)
            self._report(output, self.skipped)
        except KeyboardInterrupt:
            if journal.is_begun and journal.size:
                self._say(f"interrupted; to go on with {output}, run it again with --resume")
            raise
        except OSError as error:
            advice = "; mend that, and add --resume to go on" * bool(journal.size)
            cause = f"{error.strerror or error}{advice}"
            raise RetomaError(f"{error.filename or output}: {cause}") from None
        finally:
            journal.close(keep=keep)

    def _records(
        self, entries: Iterator[Entry | Fault], done: int
    ) -> Generator[Record, None, None]:
        first = list(islice(entries, 2))
        if self.format == "json" and len(first) > 1 and isinstance(first[1], Entry):
            raise RetomaError("json holds one document, and there are more; use the format jsonl")
        if first:
            found = records(self.task, chain(first, entries), self.plan)
            if self.verbose and len(first) > 1:
                found = track_counting(found, self.title, self._count, done)
            with closing(found):
                for record in found:
                    self.processed += 1
                    yield record

    def _say(self, message: str) -> None:
        if self.verbose:
            say(f"retoma: {message}")

    def _count(self) -> int | None:
        return sum(1 for _ in self.corpus) if self.corpus.can_repeat else None

    def _results(self, found: Iterable[Record]) -> Iterator[Any]:
        for record in found:
            if "result" in record:
                yield record["result"]
            else:
                self.skipped += 1

    def _receipt(self, journal: Journal, job: dict[str, Any]) -> dict[str, Any] | None:
        """Return the proof that this very job has finished. A pipe can give none."""
        if receipt := journal.receipt():
            self._require_same(receipt["job"], job)
        return receipt if receipt and receipt["job"]["input"] and job["input"] else None

    def _require_same(self, earlier: dict[str, Any], job: dict[str, Any]) -> None:
        if name := difference(earlier, job, shipped=is_shipped(self.task.model.resolver)):
            raise self._refusal(name)

    def _pass_over(self, stored: Iterable[Record], entries: Iterator[Entry | Fault]) -> int:
        """Read the documents that are done, to see that they are the same, and count them."""
        done = 0
        for record in stored:
            entry, done = next(entries, None), done + 1
            if entry is None or key(entry) != record["key"]:
                raise self._refusal(f"input: document {done:,} differs")
        return done

    def _refusal(self, what: str) -> RetomaError:
        advice = "Run it as it was, or leave out --resume to start again"
        return RetomaError(f"{self.output}: cannot resume a job with another {what}. {advice}")

    def _publish(self, journal: Journal, output: Path) -> None:
        """Write the output, and before it appears, the list of what was skipped."""
        errors = errors_path(output)
        with open_output(output, journal.folder) as stream:
            self.write(self._results(journal.records()), stream)
            if self.skipped:
                drafts = None if output.is_symlink() else journal.folder
                with open_output(errors, drafts) as file:
                    file.writelines(as_line(r["error"]) for r in journal.records() if "error" in r)
            elif errors.is_file():  # It tells of the output that is being replaced.
                errors.unlink()

    def _report(self, output: Path, skipped: int) -> None:
        self.skipped = skipped
        if skipped:
            warn(f"{self._skips()}, as listed in {errors_path(output)}")

    def _skips(self) -> str:
        return f"skipped {self.skipped:,} bad document{'s' * (self.skipped != 1)}"
