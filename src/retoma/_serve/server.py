"""Listen, load the model meanwhile, and stop when told to, once the requests in hand are done."""

import ipaddress
import signal
import socket
import threading

import uvicorn

from retoma._batch.tasks import Model
from retoma._errors import RetomaError
from retoma._formats.losses import warn
from retoma._serve.app import make_app
from retoma._serve.engine import Engine, warnings_to_clients
from retoma._serve.settings import TOKEN_VARIABLE, Limits
from retoma._support.arrays import one_thread
from retoma._support.progress import say


def serve(model: Model, limits: Limits, host: str, port: int) -> None:
    _ = model.resolver  # A wrong name is refused before the port is taken.
    engine, failures = Engine(model, limits), list[Exception]()
    # An access log would hold whatever a client put in a URL.
    server = uvicorn.Server(
        uvicorn.Config(make_app(engine), log_level="error", access_log=False, ws="none")
    )

    def warm_up() -> None:
        try:
            engine.warm_up()
        except Exception as error:
            failures.append(error)
            server.should_exit = True
        else:
            say(f"The model {model.name} is ready.")

    # Uvicorn stops gracefully, and then raises the signal again. With this the status is 0.
    signal.signal(signal.SIGTERM, lambda *_: setattr(server, "should_exit", True))
    # Requests overlap, so one that ends must not give NumPy its threads back while another runs.
    with _listening(host, port) as listener, one_thread(), warnings_to_clients():
        address, port = listener.getsockname()[:2]
        if not limits.token and not ipaddress.ip_address(address).is_loopback:
            warn(f"anyone who can reach {host} may use this service; set {TOKEN_VARIABLE}")
        say(f"Listening on http://{f'[{address}]' if ':' in address else address}:{port}")
        threading.Thread(target=warm_up, daemon=True).start()
        server.run([listener])
    if failures:
        raise failures[0]


def _listening(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        cause = str(error.strerror).partition(" (while")[0]
        raise RetomaError(f"cannot listen on {host}, port {port}: {cause}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Or each answer waits 40 ms.
    return listener
