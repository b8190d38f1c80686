"""Where a command's documents go, and the exit status of its job."""

import typer

from retoma._batch.api import JobReport
from retoma._batch.destination import destination, text_output

__all__ = ["destination", "finish", "text_output"]

SKIPPED = 3
"""The exit status of a job that finished without some of its documents."""


def finish(report: JobReport) -> None:
    if report.skipped:
        raise typer.Exit(SKIPPED)
