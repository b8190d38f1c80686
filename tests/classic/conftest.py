import json
import os
import shutil
from functools import cache
from pathlib import Path

import pytest

import retoma
from retoma._classic.grammar import Grammar
from retoma._resolver import model_of


@pytest.fixture(scope="session")
def parsed():
    """Parse a text once, for every system."""

    @cache
    def parse(text, language="pt"):
        doc = retoma.Document(text=text, language=language)
        return model_of("default").analyse(doc)

    return parse


@pytest.fixture(scope="session")
def grammar(parsed):
    return lambda *text: Grammar(parsed(*text))


@pytest.fixture(scope="session")
def weka():
    jar = Path(os.environ.get("WEKA_JAR", "/usr/share/java/weka.jar"))
    if not (jar.exists() and shutil.which("java")):
        pytest.skip("needs Weka: apt-get install weka, or set WEKA_JAR")
    return ["java", "-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-cp", str(jar)]


@pytest.fixture
def annotated(tmp_path):
    """Twelve short texts with their chains, in two files."""
    text = "A {0} d'Ávila comprou um livro na feira. Ela leu o livro na praia. A {0} d'Ávila saiu."
    names = "Ana Rita Marta Sofia Clara Joana Paula Sara Vera Laura Teresa Helena".split()  # noqa: SIM905
    lines = []
    for name in names:
        own, woman = text.format(name), f"A {name} d'Ávila"
        chains = [
            [(0, woman), (own.index("Ela"), "Ela"), (own.rindex(woman), woman)],
            [(own.index("um livro"), "um livro"), (own.index("o livro"), "o livro")],
        ]
        chains = [{"mentions": [{"start": a, "end": a + len(m)} for a, m in c]} for c in chains]
        lines.append(json.dumps({"id": f'="{name}"', "text": own, "chains": chains}) + "\n")
    paths = tmp_path / "a.jsonl", tmp_path / "b.jsonl"
    paths[0].write_text("".join(lines[:6]))
    paths[1].write_text("".join(lines[6:]))
    return paths
