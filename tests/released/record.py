"""Record in `stored/` what a release stores and offers. Run it with that release installed.

The files there are by d5b2f21. They are never made again: a later release adds a folder of its own.
"""

import dataclasses
import inspect
import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import retoma

STORED = Path(__file__).parent / "stored"
PARALLEL = [Path(__file__).parents[2] / "examples" / "parallel" / side for side in ("en", "pt")]
TEXTS = [
    {"id": "a", "text": "A Ana comprou um livro.  Ela adorou-o.\nDisse que voltaria.", "ano": 1999},
    {
        "id": 2,
        "text": "A Inês e o Rui saíram da empresa Sol & Mar. Eles gostavam dela. A Inês riu.",
    },
    {"id": "c", "text": "O juiz chegou. Ele leu o processo do seu colega."},
]
JOBS = {
    "resolve": ["resolve", "texts.jsonl", "-o", "out.jsonl"],
    "conllu": ["resolve", "chains.conllu", "-o", "out.conllu"],
    "rewrite": ["rewrite", "texts.jsonl", "--chunk", "8", "-o", "out.jsonl"],
}
COMMANDS = (
    "resolve", "rewrite", "score", "convert", "align", "project", "train", "rules", "explain",
    "features", "crossval", "download",
)  # fmt: skip
NEVER_CALLED = ("Resolver", "RetomaError", "RetomaWarning")
STOP_AFTER_TWO = """
import itertools
from retoma._batch.journal import Journal
append, count = Journal.append, itertools.count()
def limited(self, record):
    if next(count) == 2:
        raise KeyboardInterrupt
    append(self, record)
Journal.append = limited
"""


def run(*arguments, first="", status=0):
    command = [sys.executable, "-c", f"{first}\nfrom retoma._cli.main import main\nmain()"]
    done = subprocess.run([*command, *arguments], cwd=STORED, stdout=subprocess.PIPE, text=True)
    assert done.returncode == status
    return done.stdout


def save(name, value):
    (STORED / name).write_text(json.dumps(value, ensure_ascii=False) + "\n", "utf-8")


def public(value):
    """Return the public fields of a data class, as JSON values."""
    if dataclasses.is_dataclass(value):
        names = [field.name for field in dataclasses.fields(value) if field.name[0] != "_"]
        return {name: public(getattr(value, name)) for name in names}
    return list(map(public, value)) if isinstance(value, tuple) else value


def parameters(function):
    """Return how each parameter may be passed, and its default if that is a plain value."""
    return {
        name: {"kind": p.kind.name}
        | ({"default": p.default} if isinstance(p.default, str | int | float | None) else {})
        | ({} if p.default is p.empty else {"optional": True})
        for name, p in inspect.signature(function).parameters.items()
        if name[0] != "_"
    }


def record_interface():
    objects = {name: getattr(retoma, name) for name in retoma.__all__}
    callables = {name: x for name, x in objects.items() if name not in NEVER_CALLED}
    callables |= {
        f"Resolver.{name}": getattr(retoma.Resolver, name) for name in ("resolve", "pipe")
    }
    interface = {
        "names": retoma.__all__,
        "parameters": {name: parameters(function) for name, function in callables.items()},
        "flags": {command: sorted(flags(run(command, "--help"))) for command in COMMANDS},
    }
    save("interface.json", interface)


def flags(help):
    declarations = re.findall(r"^  (-.*?)(?:  |$)", help, re.MULTILINE)
    return set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", " ".join(declarations)))


def record_files():
    lines = (json.dumps(text, ensure_ascii=False) + "\n" for text in TEXTS)
    (STORED / "texts.jsonl").write_text("".join(lines), "utf-8")
    names = [f"chains.{suffix}" for suffix in ("jsonl", "conllu", "xml", "parquet")]
    for name in names:
        run("resolve", "texts.jsonl", "-o", name)
    retoma.write(next(retoma.read(STORED / "chains.jsonl")), STORED / "chains.json")
    read = {name: list(map(public, retoma.read(STORED / name))) for name in [*names, "chains.json"]}
    save("as-read.json", read)


def record_classic_models():
    for system in ("souza", "cuevas"):
        with tempfile.TemporaryDirectory() as folder:
            run("train", "--parallel", *PARALLEL, "--system", system, "-o", folder)
            (STORED / system).mkdir()
            shutil.copy(Path(folder, "classic.json"), STORED / system)
        (STORED / f"{system}-rules.txt").write_text(run("rules", f"./{system}"), "utf-8")


def record_jobs():
    for name, arguments in JOBS.items():
        output = STORED / arguments[-1]
        run(*arguments, first=STOP_AFTER_TWO, status=130)
        progress = (STORED / f".{output.name}.progress").rename(STORED / f"{name}-job")
        run(*arguments)
        output.rename(progress.with_name(f"{name}-finished{output.suffix}"))


if __name__ == "__main__":
    STORED.mkdir(exist_ok=True)
    record_interface()
    record_files()
    record_classic_models()
    record_jobs()
