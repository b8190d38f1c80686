"""Small files of our own, one for each format."""

import io
import re

import pytest

import retoma

CONLLU = """\
# newdoc id = ana
# global.Entity = eid-etype-head-other
# sent_id = 1
# speaker = Inês
# text = A Ana gostou do livro.
1 A o DET _ Gender=Fem 2 det _ Entity=(e1-person-2
2 Ana Ana PROPN _ Gender=Fem 3 nsubj _ Entity=e1)
3 gostou gostar VERB _ VerbForm=Fin 0 root _ _
4-5 do _ _ _ _ _ _ _ _
4 de de ADP _ _ 6 case _ _
5 o o DET _ _ 6 det _ Entity=(e2-object-2
6 livro livro NOUN _ _ 3 obl _ Entity=e2)|Gloss=a=b|SpaceAfter=No
7 . . PUNCT _ _ 3 punct _ _

# sent_id = 2
# a remark with no value
# text = Tinha-o lido e dar-lhe-á fim.
0.1 _ _ PRON _ _ _ _ 3:nsubj Entity=(e1-person-1)
1-2 Tinha-o _ _ _ _ _ _ _ _
1 Tinha ter AUX _ VerbForm=Fin 3 aux _ _
2 o ele PRON _ _ 3 obj _ Entity=(e2-object-1)
3 lido ler VERB _ VerbForm=Part 0 root _ _
4 e e CCONJ _ _ 5 cc _ _
5-6 dar-lhe-á _ _ _ _ _ _ _ _
5 dará dar VERB _ VerbForm=Fin 3 conj _ _
6 lhe ele PRON _ _ 5 iobj _ Entity=(e2-object-1)
7 fim fim NOUN _ _ 5 obj _ Bridge=e2<e3|Entity=(e3-event-1)|SpaceAfter=No
8 . . PUNCT _ _ 3 punct _ _

"""
CONLL2012 = """\
#begin document (jornal/1); part 002
jornal/1   2   0   O      DT   (NP*   -   -   -   Inês   *   (3
jornal/1   2   1   João   NN   *)     -   -   -   Inês   *   3)
jornal/1   2   2   saiu   VB   *      -   -   -   Inês   *   -

jornal/1   2   0   Ele    PR   *      -   -   -   Zé     *   (3)
jornal/1   2   1   é      VB   *      -   -   -   Zé     *   -
jornal/1   2   2   só     JJ   *      -   -   -   Zé     *   -

#end document
"""
SEMEVAL = """\
#begin document /corpus/nota.txt.xml
1\tSão_Paulo\t\tprop\tM=S\t0\t(1)(2)
2\tfoi\tir, ser\tv-fin\tPS=3S=IND\t_\t_
3\ta\to\tart\tF=S\t_\t(1
4\tcapital\tcapital\tn\tF=S\t0\t1)

#end document
"""
CORREF = """\
<?xml version="1.0" encoding="ISO-8859-1"?>
<ConteudoXML>
<Tokens>
<word_0 token="O" lemma="o" pos="art" features="M=S" sentenca="1"/>
<word_1 token="cão" lemma="cão" pos="n" features="M=S" sentenca="1"/>
<word_2 token="Ele" lemma="ele" pos="pron-pers" features="M=3S=NOM" sentenca="2"/>
<word_3 token="água" lemma="água" pos="n" features="F=S" sentenca="2"/>
</Tokens>
<Cadeias><Cadeia_0>
<sn tokens="0...1" nucleo="cão"/>
<sn tokens="2...2" nucleo="Ele"/>
</Cadeia_0></Cadeias>
<Mencoes_Unicas><sn tokens="3...3" nucleo="água"/></Mencoes_Unicas>
</ConteudoXML>
"""
SAMPLES = {
    "a.conllu": re.sub(r"(?m)^\d.*", lambda line: line[0].replace(" ", "\t"), CONLLU),
    "a.conll": CONLL2012,
    "a.semeval": SEMEVAL,
    "corref.xml": CORREF,
    "a.xml": '<NP NO="0" CorefID="15">O irmão de\n<NP NO="1" CorefID="1">Inês</NP></NP> e '
    '<NP NO="2" CorefID="1">ela</NP> .',
    "a.jsonl": '{"id": 7, "text": "A Inês saiu. Ela é só.", "ano": 2020, "chains": '
    '[{"mentions": [{"start": 13, "end": 16}, {"start": 0, "end": 6}]}]}\n',
    "a.csv": 'id,text,ano\nn1,"A Inês saiu, e só.",2020\nn2,Olá,2021\n',
    "a.tsv": "id\ttext\nn1\tA Inês saiu, e só.\n",
}


@pytest.fixture
def samples():
    return SAMPLES


@pytest.fixture
def load(tmp_path):
    """Save a file and read its documents. With no content, it is the sample of that name."""

    def run(name, content=None, **options):
        content = SAMPLES[name] if content is None else content
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(retoma.read(tmp_path / name, **options))

    return run


@pytest.fixture
def dump(tmp_path):
    """Return what is written for documents in a format."""

    def run(documents, format, **options):
        retoma.write(documents, tmp_path / "written", format=format, **options)
        return (tmp_path / "written").read_bytes().decode()

    return run


@pytest.fixture
def texts():
    return lambda doc: [[mention.text for mention in chain.mentions] for chain in doc.chains]


@pytest.fixture(scope="session")
def validate():
    """Return the errors that the official validator finds, at level 2 with `--coref`."""
    from udtools import Validator
    from udtools.incident import Error

    validator = Validator(lang="ud", level=2, check_coref=True, output=None)

    def run(written):
        state = validator.validate_file_handle(io.StringIO(written))
        return [f"{e.testid}: {e.message}" for e in state.error_tracker if isinstance(e, Error)]

    return run
