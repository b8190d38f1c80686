"""How a user's training of a ranker begins and ends."""

import shutil
from pathlib import Path

from retoma._errors import RetomaError
from retoma._model import Model
from retoma._ranker.settings import Ranker, RankerSettings
from retoma._resolver import ModelLike, folder_of, loaded, model_of
from retoma._syntax.parser import Syntax
from retoma._train.folders import check_folder
from retoma._weights import PROGRESS, load_trained

_FILES = [f"{name}.{kind}" for name in ("syntax", "ranker") for kind in ("json", "safetensors")]


def begin(folder: Path, base: ModelLike | None) -> tuple[Model, Ranker]:
    """Check the folder, and return the model and the ranker of the base, or of the default."""
    resolver = loaded(base or "default")
    if folder.resolve() == folder_of(resolver).resolve():
        raise RetomaError(
            f"{folder}: is a model in use, and is never overwritten; choose another -o"
        )
    check_folder(folder, _FILES, ".safetensors")
    return model_of(resolver), load_trained(folder_of(resolver), "ranker", RankerSettings)


def finish(folder: Path, syntax: Syntax, ranker: Ranker) -> None:
    syntax.save(folder, "syntax")
    ranker.save(folder, "ranker")
    shutil.rmtree(folder / PROGRESS)
