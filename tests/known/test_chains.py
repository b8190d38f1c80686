"""Known entities, from the arguments to the chains."""

import json
import pickle

import pytest

import retoma
from retoma import Entity, RetomaError
from retoma._batch.identity import difference
from retoma._batch.tasks import Model, Resolving
from retoma._chains.aliases import index_of
from retoma._formats.entities import known_entities
from retoma._options import Options

TEXT = "Bentinho entrou em casa. Chovia muito. O doutor Santiago abriu a janela. Capitu sorriu."
CAST = [
    Entity("Bento Santiago", ["Bentinho", "Santiago"], "masculino", "person", id=7),
    {"name": "Capitolina", "aliases": ["Capitu"], "id": "c", "age": 14},
    "Escobar",
]


def mentions(doc):
    return {chain.name: [m.text for m in chain.mentions] for chain in doc.chains if chain.name}


@pytest.mark.parametrize("model", ["default", "souza"])
def test_a_chain_carries_what_the_user_knows_even_with_one_mention(model):
    doc = retoma.resolve(TEXT, entities=CAST, model=model, threshold=1)
    assert mentions(doc) == {
        "Bento Santiago": ["Bentinho", "O doutor Santiago"],
        "Capitolina": ["Capitu"],
    }
    bento, capitu = (chain for chain in doc.chains if chain.name)
    assert (bento.label, bento.entity, bento.type) == ("Bento Santiago", 7, "person")
    assert (bento.gender, capitu.entity) == ("Masc", "c")


@pytest.mark.parametrize("model", ["default", "souza"])
def test_two_entities_never_share_a_chain(model):
    text = "Rui Leme chegou. Leme falou com o filho. Rui Leme saiu."
    doc = retoma.resolve(text, entities=["Rui Leme", "Leme"], model=model, threshold=0.01)
    named = {name: {m for m in texts if "Leme" in m} for name, texts in mentions(doc).items()}
    assert named == {"Rui Leme": {"Rui Leme"}, "Leme": {"Leme"}}


def test_a_namesake_stays_out_of_the_chain():
    text = "Ana Reis chegou cedo. Ana abriu a loja."
    doc = retoma.resolve(text, entities=[Entity("Ana Lima", ["Ana"])], threshold=0.01)
    assert "Ana Reis" not in mentions(doc)["Ana Lima"]


def test_a_shared_alias_goes_where_the_ranker_puts_it():
    cast = [Entity("Ana Lima", ["Ana"]), Entity("Ana Reis", ["Ana"])]
    doc = retoma.resolve("Ana Reis chegou cedo. Depois Ana abriu a loja.", entities=cast)
    assert mentions(doc) == {"Ana Reis": ["Ana Reis", "Ana"]}


@pytest.mark.parametrize(("woman", "man"), [("Darci", "Juraci"), ("Juraci", "Darci")])
def test_pronouns_follow_the_given_gender(woman, man):
    cast = [Entity(woman, gender="F"), Entity(man, gender="M")]
    doc = retoma.resolve("Darci encontrou Juraci no mercado. Ela pagou a conta.", entities=cast)
    assert mentions(doc) == {woman: [woman, "Ela"], man: [man]}


def test_messages_and_their_speakers():
    messages = [
        {"role": "user", "content": "Eu quero cancelar o pedido."},
        {"role": "assistant", "content": "Claro."},
    ]
    cast = [Entity("Carla Dias", ["user"], id=1)]
    doc = retoma.resolve(messages, entities=cast)
    assert mentions(doc) == {"Carla Dias": ["user", "Eu"]}
    record = {"id": "t1", "messages": messages, "channel": "web"}
    [piped] = retoma.load().pipe([record], entities=cast)
    assert (piped.chains, piped.turns, piped.id) == (doc.chains, doc.turns, "t1")
    assert piped.extra == {"messages": messages, "channel": "web"}


def test_the_index_is_built_once_and_follows_changes(tmp_path):
    cast = [{"name": "Ana", "aliases": ["Aninha"]}]
    known = known_entities(cast)
    assert known_entities(cast) is known
    assert index_of(pickle.loads(pickle.dumps(known))) is index_of(known)
    cast[0]["aliases"].append("Nita")
    assert known_entities(cast)[0].aliases == ("Aninha", "Nita")

    path = tmp_path / "cast.json"
    path.write_text('["Ana"]')
    assert known_entities(path) is known_entities(str(path))
    path.write_text('["Beatriz"]')
    assert list(known_entities(path)) == [Entity("Beatriz")]


@pytest.mark.parametrize(
    ("entities", "error", "message"),
    [
        (3, TypeError, "entities must be .* not int"),
        ({"name": "Ana"}, TypeError, "list of entities, not dict"),
        (["Ana", 3], TypeError, r"entities\[1\]: .* not int"),
        ([{"aliases": ["Ana"]}], RetomaError, r"entities\[0\]: an entity has no 'name'"),
        ([{"name": "Ana", "aliases": 3}], TypeError, "aliases must be a list, not int"),
        ([{"name": "Ana", "gender": "azul"}], RetomaError, "unknown gender 'azul'"),
        ("missing.csv", RetomaError, "missing.csv: No such file"),
    ],
)
def test_bad_entities_are_named(entities, error, message):
    with pytest.raises(error, match=message):
        retoma.resolve(TEXT, entities=entities)


def test_the_command_and_its_job(cli, tmp_path):
    text, cast, out = tmp_path / "a.txt", tmp_path / "cast.csv", tmp_path / "out.jsonl"
    text.write_text(TEXT, "utf-8")
    cast.write_text("nome;aliases;id\nCapitolina;Capitu;c\n", "utf-8")
    assert cli("resolve", text, "--entities", cast, "-o", out, "--workers", 2).code == 0
    [chain] = [c for c in json.loads(out.read_text("utf-8"))["chains"] if "name" in c]
    assert (chain["name"], chain["entity"]) == ("Capitolina", "c")
    assert "is an input" in cli("resolve", text, "--entities", cast, "-o", cast).err


def test_entities_are_part_of_a_jobs_identity():
    def settings(entities):
        model = Model("default", None, "cpu")
        return Resolving(model, None, Options(), False, known_entities(entities)).settings

    assert difference(settings(["Ana"]), settings([{"name": "Ana"}]), shipped=True) is None
    assert difference(settings(["Ana"]), settings(["Rui"]), shipped=True) == "--entities"
    released = {name: value for name, value in settings(None).items() if name != "--entities"}
    assert difference(released, settings(None), shipped=True) is None
    assert difference(released, settings(["Ana"]), shipped=True) == "--entities"
