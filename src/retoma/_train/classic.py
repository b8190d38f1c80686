"""Train a classic model. No PyTorch."""

import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from retoma._classic.learn.learners import learn
from retoma._classic.learn.table import join
from retoma._classic.pair_model import PairModel
from retoma._classic.settings import FILE, Settings
from retoma._classic.souza import heads_differ
from retoma._classic.stored import save_system
from retoma._support.progress import say
from retoma._train.classic_pairs import SUFFIX, NoPairsError, Texts, pair_tables
from retoma._train.folders import check_folder
from retoma._weights import PROGRESS


def train_classic(
    texts: Texts, folder: Path, settings: Settings, sources: Mapping[str, object]
) -> None:
    """Write a model to `folder`. Until it is done, the folder holds the progress."""
    check_folder(folder, [FILE], SUFFIX)
    (folder / PROGRESS).mkdir(parents=True, exist_ok=True)
    try:
        build_model(texts, folder, settings, sources, folder / PROGRESS)
    except NoPairsError:
        shutil.rmtree(folder / PROGRESS)
        with suppress(OSError):
            folder.rmdir()
        raise
    shutil.rmtree(folder / PROGRESS)
    say(f"Saved the model. Read it with: retoma rules {folder}")


def build_model(
    texts: Texts, folder: Path, settings: Settings, sources: Mapping[str, object], cache: Path
) -> None:
    table = join(list(pair_tables(texts, settings.features, cache=cache)))
    scarce = heads_differ(table) if settings.oversample else None
    classifier = learn(table, settings.learner, seed=settings.seed, scarce=scarce)
    sizes = {"pairs": len(table.labels), "positives": int(table.labels.sum())}
    trained_on = {**sources, "documents": len(texts), **sizes}
    save_system(PairModel(settings, classifier), folder, trained_on)
