"""A real server on loopback, in a thread of this process."""

import http.client
import json
import socket
import threading
from contextlib import ExitStack, closing, contextmanager
from typing import NamedTuple

import pytest

from retoma._batch.tasks import Model
from retoma._serve.settings import Limits

HOST = "127.0.0.1"
PATIENCE = 120  # Seconds.


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    text: str

    @property
    def json(self):
        return json.loads(self.text)


class Client:
    def __init__(self, port, engine=None):
        self.port, self.engine = port, engine
        self.url = f"http://{HOST}:{port}/"

    def connect(self):
        return closing(http.client.HTTPConnection(HOST, self.port, timeout=PATIENCE))

    def ask(self, path, body=None, **headers):
        """Post a dictionary as JSON and anything else as it is, or get the path."""
        headers = {"content_type": "application/json"} | headers
        with self.connect() as connection:
            connection.request(
                "GET" if body is None else "POST",
                path,
                json.dumps(body) if isinstance(body, dict) else body,
                {name.replace("_", "-"): value for name, value in headers.items()},
            )
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read().decode())


@contextmanager
def running(ready=True, **limits):
    pytest.importorskip("fastapi")
    uvicorn = pytest.importorskip("uvicorn")
    from retoma._serve.app import make_app
    from retoma._serve.engine import Engine

    engine = Engine(Model("default", None, "cpu"), Limits(**limits))
    engine.ready = ready
    server = uvicorn.Server(uvicorn.Config(make_app(engine), log_config=None, ws="none"))
    with socket.create_server((HOST, 0)) as listener:
        client = Client(listener.getsockname()[1], engine)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield client
        finally:
            server.should_exit = True
            thread.join(PATIENCE)


@pytest.fixture(scope="module")
def service():
    with running() as client:
        yield client


@pytest.fixture
def start():
    """Start a server with other limits: `start(queue=1)`."""
    with ExitStack() as stack:
        yield lambda **limits: stack.enter_context(running(**limits))


@pytest.fixture
def client_of():
    """Reach a server that runs in another process, by its port."""
    return Client
