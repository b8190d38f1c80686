import gc
import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

JSON = {"Content-Type": "application/json"}


def wait_until(holds):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.01)


class Held:
    """Stands in for the model's work, which goes on until `release` is set."""

    def __init__(self):
        self.release, self.texts = threading.Event(), []

    def __call__(self, model, body):
        from fastapi import Response

        self.texts.append(body.text)
        self.release.wait(60)
        return Response("{}")


@pytest.fixture
def held(start, monkeypatch):
    pytest.importorskip("fastapi")
    monkeypatch.setattr("retoma._serve.answers.resolved", work := Held())
    yield work
    work.release.set()


def test_health_says_when_the_model_is_ready(start):
    service = start(ready=False)
    health = service.ask("/health")
    assert (health.status, health.json["status"]) == (503, "loading")
    assert service.ask("/resolve", {"text": "a"}).status == 503
    service.engine.warm_up()
    health = service.ask("/health")
    assert health.status == 200
    assert health.json == {"status": "ready", "model": "default", "requests": 0}


def test_a_token_guards_the_model_and_not_health(start):
    service = start(token="s3cret")
    for wrong in ("", "Bearer", "Bearer s3cre", "Basic s3cret", "Bearer sécret"):
        answer = service.ask("/rewrite", b"{", authorization=wrong)
        assert (answer.status, answer.headers["WWW-Authenticate"]) == (401, "Bearer")
    assert service.ask("/resolve", {"text": ""}, authorization="bearer s3cret").status == 200
    assert service.ask("/health").status == 200
    assert "s3cret" not in service.ask("/").text
    assert service.ask("/openapi.json").json["paths"]["/resolve"]["post"]["security"]


def test_a_large_body_is_refused_before_it_is_sent(start):
    with start(max_body=100).connect() as connection:
        connection.request("POST", "/resolve", headers=JSON | {"Content-Length": "101"})
        response = connection.getresponse()
        assert response.status == 413
        assert "limit of 100 bytes" in json.load(response)["detail"]


def test_a_body_of_no_stated_length_is_counted(start):
    service = start(max_body=100)
    assert service.ask("/resolve", iter([b'{"text": ""}', b" " * 88])).status == 200
    assert service.ask("/resolve", iter([b'{"text": ""}', b" " * 89])).status == 413


def test_a_stalled_upload_gives_up_its_place(start):
    service = start(upload_seconds=0.05)
    assert service.ask("/resolve", b"{", content_length="20").status == 408
    assert service.engine.in_hand == 0


def test_a_full_queue_refuses_and_health_still_answers(start, held):
    service = start(queue=1)
    capacity = service.engine.capacity
    with ThreadPoolExecutor(capacity) as pool:
        sent = [pool.submit(service.ask, "/resolve", {"text": "a"}) for _ in range(capacity)]
        wait_until(lambda: service.ask("/health").json["requests"] == capacity)
        refused = service.ask("/resolve", {"text": "a"})
        assert len(held.texts) < capacity
        held.release.set()
    assert (refused.status, refused.headers["Retry-After"]) == (503, "1")
    assert [request.result().status for request in sent] == [200] * capacity
    assert service.ask("/resolve", {"text": "a"}).status == 200


def test_no_work_is_done_for_a_client_that_has_left(start, held):
    service = start(queue=1)
    running = service.engine.capacity - 1
    with ThreadPoolExecutor(running) as pool:
        for _ in range(running):
            pool.submit(service.ask, "/resolve", {"text": "stays"})
        wait_until(lambda: len(held.texts) == running)
        with service.connect() as connection:
            connection.request("POST", "/resolve", '{"text": "leaves"}', JSON)
            wait_until(lambda: service.engine.in_hand > running)
        service.ask("/health")  # By its answer, the server has seen the other connection close.
        held.release.set()
    wait_until(lambda: service.engine.in_hand == 0)
    assert held.texts == ["stays"] * running


def test_a_failure_is_logged_without_the_text(start, monkeypatch, capsys, caplog):
    service = start()
    monkeypatch.setattr("retoma._serve.answers.resolved", lambda model, body: {}[body.text])
    assert service.ask("/resolve", {"text": "segredo"}).status == 500
    logged = capsys.readouterr().err + caplog.text
    assert "KeyError" in logged
    assert "segredo" not in logged
    assert service.engine.in_hand == 0


def test_no_encoding_outlives_its_request(start):
    from retoma._encoder.encoding import Encoding

    service = start()
    assert service.ask("/resolve", {"text": "A Ana saiu. Ela riu."}).status == 200
    assert not [kept for kept in gc.get_objects() if type(kept) is Encoding]
