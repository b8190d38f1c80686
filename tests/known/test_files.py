"""Files of entities, as programs and spreadsheets save them."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from retoma import Chain, Document, Entity, Mention, RetomaError, RetomaWarning
from retoma._cast.referents import referents_of
from retoma._cast.table import write_csv
from retoma._formats.entities import known_entities

CAST = [
    Entity("João Leme", ["Joãozinho", "o réu"], "Masc", "person", "7"),
    Entity("Inês", gender="Fem"),
]
JOAO = (
    '{"name": "João Leme", "aliases": ["Joãozinho", "o réu"], "gender": "male", '
    '"type": "person", "id": "7", "age": 40}'
)
INES = '{"nome": "Inês", "sexo": "F", "aliases": null}'
TABLE = "name,aliases,gender,type,id\nJoão Leme,Joãozinho|o réu,m,person,7\nInês,,f,,\n"


@pytest.fixture
def read(tmp_path):
    def read(name, content, encoding="utf-8"):
        (tmp_path / name).write_bytes(content.encode(encoding))
        return list(known_entities(tmp_path / name))

    return read


@pytest.mark.parametrize(
    ("name", "content", "encoding"),
    [
        ("a.json", f"[\n{JOAO},\n{INES}\n]", "utf-8-sig"),
        ("a.json", f'{{"entities": [{JOAO}, {INES}]}}', "utf-8"),
        ("a.jsonl", f"{JOAO}\r\n\r\n{INES}\r\n", "utf-8"),
        ("a.csv", TABLE, "utf-8"),
        ("a.txt", TABLE.replace(",", "\t"), "utf-16"),
        ("a.csv", TABLE.replace("|", "; ").replace("Inês,,f,,", "Inês,,Feminino"), "utf-8"),
        (
            "a.csv",
            "Partes;;;;;\r\n\r\nID;Nome;Apelidos;Gênero;Tipo;Idade\r\n"
            '7; João Leme ;"Joãozinho;o réu";H;person;40\r\n;;;;;\r\n;Inês;;M;;\r\n',
            "utf-8-sig",
        ),
    ],
)
def test_every_form_gives_the_same_entities(read, name, content, encoding):
    assert read(name, content, encoding) == CAST


def test_entries_of_one_entity_are_merged(read):
    table = "name,gender,id\nBento,,7\nBentinho,m,7\nDarci,m,\nDarci,f,\nDarci,,\nRui,,1\nRui,,2\n"
    assert read("a.csv", table) == [
        Entity("Bento", ["Bentinho"], "Masc", id="7"),
        Entity("Darci", gender="Masc"),
        Entity("Darci", gender="Fem"),
        Entity("Rui", id="1"),
        Entity("Rui", id="2"),
    ]


@pytest.mark.parametrize("delimiter", ",;")
def test_the_table_of_a_cast_is_read_back(read, delimiter):
    mention = Mention(start=0, end=3, text="Ana", kind="name")
    chain = Chain(id=0, mentions=(mention,), name="@ana", entity="-1", type="person", gender="Fem")
    stream = io.StringIO()
    write_csv([referents_of(Document(text="Ana", chains=(chain,)))], stream, delimiter)
    assert read("a.csv", stream.getvalue()) == [Entity("@ana", ["Ana"], "Fem", "person", "-1")]


NAMES = st.from_regex(r'[A-ZÁ][a-zç]{1,4}([ ,"-][A-Z][a-z]{1,3})?', fullmatch=True)


@given(st.dictionaries(NAMES, st.lists(NAMES, min_size=2, max_size=3), min_size=1, max_size=4))
def test_any_names_survive_a_table(tmp_path_factory, cast):
    path = tmp_path_factory.mktemp("cast") / "a.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = [(f"D. {name}", "|".join(aliases)) for name, aliases in cast.items()]
        csv.writer(file).writerows([("name", "aliases"), *rows])
    assert list(known_entities(path)) == [Entity(f"D. {n}", a) for n, a in cast.items()]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "Ana,Aninha\n", "a.csv:1: expected JSON, or a table with a column called 'name'"),
        ("a.csv", "name,gender\nAna,f\n,m\n", "a.csv:3: an entity has no name"),
        ("a.csv", "name,gender\nAna,azul\n", "a.csv:2: unknown gender 'azul'"),
        ("a.csv", "name;aliases\nAna;Aninha;Nita\n", "a.csv:2: expected 2 columns, got 3"),
        ("a.json", '[\n"Ana",\n3\n]', "a.json:3: an entity is .* not int"),
        ("a.json", '[{"name": "Ana",}]', "a.json:1: broken JSON"),
        ("a.json", '[{"name": "Ana", "id": [1]}]', "a.json:1: an entity's id must be"),
    ],
)
def test_a_fault_has_its_line(read, name, content, message):
    with pytest.raises(RetomaError, match=message):
        read(name, content)


def test_what_may_be_a_mistake_gets_a_warning(read):
    with pytest.warns(RetomaWarning, match="a.csv:2: 'Aninha, Nita' is read as one alias"):
        read("a.csv", 'name,aliases\nAna,"Aninha, Nita"\n')
    with pytest.warns(RetomaWarning, match="lists no entity"):
        assert read("b.csv", "") == []
