import json
import re
import signal
import socket
import subprocess
import sys
import time

import pytest

pytest.importorskip("fastapi")
pytest.importorskip("uvicorn")


def test_it_serves_until_sigterm_and_finishes_what_it_has(client_of, monkeypatch):
    monkeypatch.setenv("RETOMA_TOKEN", "s3cret\n")
    command = [sys.executable, "-m", "retoma", "serve", "--port", "0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"
    ) as server:
        try:
            address = re.fullmatch(r"Listening on http://127.0.0.1:(\d+)\n", next(server.stdout))
            service = client_of(int(address[1]))
            assert "The model default is ready.\n" in server.stdout
            assert service.ask("/resolve", {"text": "a"}).status == 401
            assert service.ask("/resolve?text=segredo").status == 405
            for _ in range(2):
                english = {"id": "segredo", "text": "She said that it was hers."}
                answer = service.ask("/rewrite", english, authorization="Bearer s3cret")
                assert "not look like Portuguese" in json.loads(answer.headers["Retoma-Warning"])

            body = json.dumps({"text": "A Ana guardou um segredo. Ela riu."}).encode()
            headers = {
                "Authorization": "Bearer s3cret",
                "Content-Type": "application/json",
                "Content-Length": len(body),
            }
            with service.connect() as connection:
                connection.request("POST", "/resolve", body[:5], headers)
                deadline = time.monotonic() + 60
                while service.ask("/health").json["requests"] != 1:
                    assert time.monotonic() < deadline
                server.send_signal(signal.SIGTERM)
                with pytest.raises(subprocess.TimeoutExpired):
                    server.wait(0.5)
                connection.send(body[5:])
                assert json.load(connection.getresponse())["chains"]
            assert server.wait(60) == 0
            assert server.stdout.read() == ""
        finally:
            server.kill()


def test_a_port_in_use_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        outcome = cli("serve", "--port", port)
    assert outcome.code == 1
    assert f"cannot listen on 127.0.0.1, port {port}: Address already in use\n" in outcome.err


def test_an_encoder_that_cannot_load_stops_the_server(cli, monkeypatch):
    from retoma import RetomaError

    def fail(engine):
        raise RetomaError("could not download the encoder")

    monkeypatch.setattr("retoma._serve.engine.Engine.warm_up", fail)
    outcome = cli("serve", "--port", 0)
    assert outcome.code == 1
    assert outcome.err.endswith("retoma: error: could not download the encoder\n")


@pytest.mark.parametrize("token", ["", " ", "two words", "señal"])
def test_a_token_that_cannot_be_sent_is_refused(cli, monkeypatch, token):
    monkeypatch.setenv("RETOMA_TOKEN", token)
    outcome = cli("serve", "--port", 0)
    assert outcome.code == 1
    assert "RETOMA_TOKEN must be" in outcome.err


def test_a_missing_extra_is_named(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "fastapi", None)
    assert "pip install 'retoma[serve]'" in cli("serve", "--port", 0).err
