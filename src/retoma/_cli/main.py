"""The `retoma` command: its subcommands, and how errors and warnings reach the user."""

import atexit
import gc
import io
import os
import signal
import sys
import warnings
from typing import Annotated

import typer

from retoma._cli.align import align
from retoma._cli.convert import convert
from retoma._cli.download import download
from retoma._cli.entities import entities
from retoma._cli.explain import explain, rules
from retoma._cli.pairs import crossval, features
from retoma._cli.project import project
from retoma._cli.resolve import resolve
from retoma._cli.rewrite import rewrite
from retoma._cli.score import score
from retoma._cli.serve import serve
from retoma._cli.train import train
from retoma._errors import RetomaError, RetomaWarning
from retoma._support.progress import say

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(score)
app.command()(resolve)
app.command()(rewrite)
app.command()(entities)
app.command()(serve)
app.command()(align)
app.command()(project)
app.command()(train)
app.command()(rules)
app.command()(explain)
app.command()(features)
app.command()(crossval)
app.command()(download)
app.command()(convert)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"retoma {version('retoma')}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Coreference resolution for Portuguese."""


def _say(level: str, message: object) -> None:
    say(f"retoma: {level}: {' '.join(str(message).splitlines())}")


def main() -> None:
    """Run the command line, and exit."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
    gc.set_threshold(100_000)  # Documents are many small objects, and hold no cycles.
    atexit.register(gc.freeze)  # Python's last collection would visit all that was imported.
    # Unwind on `kill` as on Ctrl-C, so that no draft of the output stays behind.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    with warnings.catch_warnings():
        warnings.simplefilter("default", RetomaWarning)
        warnings.showwarning = lambda message, *_, **__: _say("warning", message)
        try:
            try:
                app(prog_name="retoma")
            finally:
                sys.stdout.flush()
        except RetomaError as error:
            _say("error", error)
        except OSError as error:
            if not isinstance(error, BrokenPipeError):
                place = f"{error.filename}: " if error.filename else ""
                _say("error", f"{place}{error.strerror or error}")
            # Python flushes again as it exits, and would report the same failure.
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        except MemoryError:
            _say("error", "out of memory; split the input into smaller documents")
    sys.exit(1)
