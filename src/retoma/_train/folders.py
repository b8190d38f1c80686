"""Check a model folder that is to be written."""

from collections.abc import Collection
from pathlib import Path

from retoma._errors import RetomaError
from retoma._weights import DEFAULT, PROGRESS


def check_folder(folder: Path, files: Collection[str], progress_suffix: str) -> None:
    """Refuse to write a model of these `files` where anything else could be lost."""
    if folder.resolve().is_relative_to(DEFAULT.parent.resolve()):
        raise RetomaError(
            f"{folder}: is a model in use, and is never overwritten; choose another -o"
        )
    if folder.exists() and not folder.is_dir():
        raise RetomaError(f"{folder}: is a file; a model is a folder")
    foreign = [path for path in folder.glob("*") if path.name not in {*files, PROGRESS}]
    foreign += [path for path in folder.glob(f"{PROGRESS}/*") if path.suffix != progress_suffix]
    if names := sorted(path.name for path in foreign if not path.name.startswith(".")):
        raise RetomaError(
            f"{folder}: holds {names[0]}, which is no part of a model of this kind; "
            "choose another -o"
        )
