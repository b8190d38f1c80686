import json
from concurrent.futures import ThreadPoolExecutor

import pytest

TEXT = "A bióloga Marta Queiroz achou um fóssil. Ela estudava a região."
QUOTED = "Marta Queiroz chegou. “Ela trouxe o fóssil”, disse o diretor."
MESSAGES = [
    {"role": "user", "content": "A bióloga Marta Queiroz chegou?"},
    {"speaker": "Rui", "text": "Ela saiu cedo."},
]
CHAINS = [{"mentions": [{"start": 0, "end": 23}, {"start": 41, "end": 44}]}]


@pytest.mark.parametrize(
    ("command", "record", "options", "flags"),
    [
        ("resolve", {"text": TEXT}, {}, ""),
        ("resolve", {"messages": MESSAGES}, {}, ""),
        ("resolve", {"text": ""}, {}, ""),
        ("resolve", {"text": "Ann left. She ran."}, {"language": "en"}, "--language en"),
        (
            "resolve",
            {"text": "O prefeito, Artur Leme, é um médico. Ele saiu."},
            {"singletons": True, "appositions": False, "predicates": False, "threshold": 1},
            "--singletons --no-appositions --no-predicates --threshold 1",
        ),
        ("rewrite", {"text": TEXT}, {}, ""),
        ("rewrite", {"messages": MESSAGES}, {}, ""),
        ("rewrite", {"text": TEXT}, {"kinds": ["zero"]}, "--kinds zero"),
        ("rewrite", {"text": "Marta Queiroz disse que ela viria."}, {"all": True}, "--all"),
        ("rewrite", {"text": QUOTED}, {"quotes": False}, "--no-quotes"),
        ("rewrite", {"messages": MESSAGES}, {"kinds": "+speaker"}, "--kinds +speaker"),
        ("rewrite", {"text": TEXT}, {"chunk": 5}, "--chunk 5"),
        ("rewrite", {"text": ""}, {"chunk": 5}, "--chunk 5"),
        ("rewrite", {"text": TEXT, "chains": CHAINS}, {"use_chains": True}, "--use-chains"),
    ],
)
def test_the_answer_is_the_commands_json(service, cli, command, record, options, flags):
    record = {"id": 7} | record
    line = json.dumps(record).encode()
    printed = cli(command, "-", "--from", "jsonl", "-f", "jsonl", *flags.split(), stdin=line)
    expected = [json.loads(line) for line in printed.out.splitlines()]
    answer = service.ask(f"/{command}", record | options)
    assert (printed.code, answer.status) == (0, 200)
    assert answer.json == (expected if "chunk" in options else expected[0])


def test_requests_at_once_get_what_each_gets_alone(service):
    names = ("Ana", "Marta", "Rita", "Sofia")
    bodies = [{"text": f"{name} Reis achou um fóssil. Ela sorriu."} for name in names] * 2
    with ThreadPoolExecutor(len(bodies)) as pool:
        together = [a.json for a in pool.map(lambda body: service.ask("/rewrite", body), bodies)]
    assert together == [service.ask("/rewrite", body).json for body in bodies[:4]] * 2
    assert together[0]["rewritten"].endswith("Ana Reis sorriu.")


def test_known_entities_are_taken(service):
    known = ["Rui", {"name": "Marta Sales Queiroz", "aliases": ["Marta Queiroz"], "id": "m1"}]
    body = {"text": TEXT, "entities": known}
    assert service.ask("/resolve", body).json["chains"][0]["entity"] == "m1"
    assert "Marta Sales Queiroz estudava" in service.ask("/rewrite", body).json["rewritten"]


@pytest.mark.parametrize("path", ["/resolve", "/rewrite"])
def test_entities_are_never_a_file(service, tmp_path, path):
    cast = tmp_path / "cast.json"
    cast.write_text('[{"name": "Zulmira", "aliases": ["Marta Queiroz"]}]', "utf-8")
    assert service.ask(path, {"text": TEXT, "entities": str(cast)}).status == 422
    answer = service.ask(path, {"text": TEXT, "entities": [str(cast)]})
    assert answer.status == 200
    assert "Zulmira" not in answer.text


def test_a_byte_order_mark_is_allowed(service):
    body = json.dumps({"text": "Olá."}, ensure_ascii=False).encode("utf-8-sig")
    answer = service.ask("/resolve", body, content_type="application/json; charset=utf-8")
    assert answer.json["text"] == "Olá."


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("/resolve", b'{"text": ', 400, "broken JSON"),
        ("/resolve", '{"text": "é"}'.encode("cp1252"), 400, "not UTF-8"),
        ("/resolve", b'{"text": "\\ud83d"}', 400, "broken JSON"),
        ("/resolve", b'{"text": "a", "threshold": NaN}', 400, "broken JSON"),
        pytest.param("/resolve", b"[" * 5000, 400, "recursion", id="deep"),
        ("/resolve", b"", 422, "must be an object"),
        ("/resolve", b'["a"]', 422, "must be an object"),
        ("/resolve", {}, 422, "either 'text' or 'messages'"),
        ("/resolve", {"text": "a", "messages": MESSAGES}, 422, "either 'text' or 'messages'"),
        ("/resolve", {"text": 5}, 422, "'text'"),
        ("/resolve", {"text": "a", "id": [1]}, 422, "'id' must be"),
        ("/resolve", {"messages": [{"text": "a"}]}, 422, "message 1 names no 'speaker'"),
        ("/resolve", {"text": "a", "threshold": 2}, 422, "'threshold'"),
        ("/resolve", {"text": "a", "singletons": "no"}, 422, "'singletons'"),
        ("/resolve", {"text": "a", "language": "fr"}, 422, "unknown language 'fr'"),
        ("/resolve", {"text": "a", "treshold": 1}, 422, "unknown field 'treshold'"),
        ("/resolve", {"text": "a", "model": "my-model"}, 422, "unknown field 'model'"),
        ("/resolve", {"text": "a", "entities": [{"id": 1}]}, 422, "has no 'name'"),
        ("/resolve", {"text": "a", "entities": [{"name": 1}]}, 422, "entities[0]"),
        ("/rewrite", {"text": "a", "output": "out.txt"}, 422, "unknown field 'output'"),
        ("/rewrite", {"text": "a", "language": "en"}, 422, "only Portuguese"),
        ("/rewrite", {"text": "a", "kinds": "verb"}, 422, "unknown kind 'verb'"),
        ("/rewrite", {"text": "a", "kinds": []}, 422, "unknown kind"),
        ("/rewrite", {"text": "a", "chunk": 0}, 422, "'chunk'"),
        ("/rewrite", {"text": "a", "use_chains": True}, 422, "go together"),
        ("/rewrite", {"text": "a", "use_chains": True, "chains": CHAINS}, 422, "outside the text"),
    ],
)
def test_bad_input_is_refused_with_its_cause(service, path, body, status, cause):
    answer = service.ask(path, body)
    assert answer.status == status
    assert cause in answer.json["detail"]


@pytest.mark.parametrize("header", [{"content_type": "text/plain"}, {"content_encoding": "gzip"}])
def test_only_plain_json_is_taken(service, header):
    assert service.ask("/resolve", {"text": "a"}, **header).status == 415


def test_the_description_fits_the_answers(service):
    jsonschema = pytest.importorskip("jsonschema")
    description = service.ask("/openapi.json").json
    assert description["paths"].keys() == {"/resolve", "/rewrite", "/health"}
    for path, body, status in [
        ("/resolve", {"text": TEXT}, 200),
        ("/resolve", {"messages": MESSAGES}, 200),
        ("/rewrite", {"text": TEXT}, 200),
        ("/rewrite", {"text": TEXT, "chunk": 5}, 200),
        ("/rewrite", {}, 422),
    ]:
        content = description["paths"][path]["post"]["responses"][str(status)]["content"]
        schema = content["application/json"]["schema"] | {"components": description["components"]}
        jsonschema.validate(service.ask(path, body).json, schema)
