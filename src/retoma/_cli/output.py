"""Where a command's documents go, and the exit status of its job."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from retoma._batch.api import JobReport, run_job
from retoma._batch.destination import check_binary, destination, text_output

if TYPE_CHECKING:
    from retoma._batch.job import Job

__all__ = ["check_binary", "destination", "finish", "run", "text_output"]

SKIPPED = 3
"""The exit status of a job that finished without some of its documents."""


def run(job: "Job", inputs: Sequence[Path]) -> None:
    finish(run_job(job, inputs))


def finish(report: JobReport) -> None:
    if report.skipped:
        raise typer.Exit(SKIPPED)
