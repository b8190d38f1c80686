"""A classic model on disk: one JSON file, which a user may read and edit."""

import json
import re
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from retoma._classic.baselines.algorithm import Algorithm
from retoma._classic.baselines.head_match import HeadMatch
from retoma._classic.baselines.hobbs import Hobbs
from retoma._classic.baselines.lappin_leass import LappinLeass
from retoma._classic.baselines.mitkov import Mitkov
from retoma._classic.feature_sets import BY_NAME
from retoma._classic.learn.classifiers import restore
from retoma._classic.pair_model import PairModel
from retoma._classic.settings import FILE, Settings
from retoma._classic.system import System
from retoma._errors import RetomaError
from retoma._support.atomic import replacing

VERSION = 1
_COUNTS = re.compile(r'"counts": \[\s+(\S+),\s+(\S+)\s+\]')
ALGORITHMS: dict[str, System] = {
    "head-match": HeadMatch(),
    "hobbs": Algorithm(Hobbs),
    "lappin-leass": Algorithm(LappinLeass),
    "mitkov": Algorithm(Mitkov),
}


def save_system(model: PairModel, folder: Path, trained_on: Mapping[str, Any]) -> None:
    stored = {"version": VERSION, "settings": asdict(model.settings), "trained_on": trained_on}
    text = json.dumps(stored | model.classifier.stored(), indent=1, ensure_ascii=False)
    text = _COUNTS.sub(r'"counts": [\1, \2]', text)
    folder.mkdir(parents=True, exist_ok=True)
    with replacing(folder / FILE) as path:
        path.write_text(text + "\n", "utf-8", "backslashreplace")


def load_system(folder: Path) -> System:
    path = folder / FILE
    try:
        return _restore(json.loads(path.read_bytes()))
    except json.JSONDecodeError as error:
        raise RetomaError(f"{path}:{error.lineno}: not valid JSON: {error.msg}") from None
    except KeyError as error:
        raise RetomaError(f"{path}: lacks the field {error}") from None
    except (RetomaError, ValueError) as error:
        raise RetomaError(f"{path}: {error}") from None
    except (OSError, TypeError, RecursionError) as error:
        raise RetomaError(f"{path}: not a readable model ({error})") from None


def _restore(stored: dict[str, Any]) -> System:
    if stored["version"] != VERSION:
        raise ValueError(
            f"this retoma reads classic models of version {VERSION}, and this one has version "
            f"{stored['version']}. Upgrade retoma."
        )
    if "algorithm" not in stored:
        settings = Settings(**stored["settings"])
        return PairModel(settings, restore(stored, BY_NAME[settings.features].attributes))
    if (name := stored["algorithm"]) not in ALGORITHMS:
        raise ValueError(f"unknown algorithm {name!r}; choose from {', '.join(ALGORITHMS)}")
    return ALGORITHMS[name]
