"""Time `retoma serve` against the command: `python benchmarks/serving.py TEXTS…`. Linux only.

The command's time leaves out its start-up, as a server has none to pay. A server of our own, on
loopback, then gets the same texts from 16 clients, in a few rounds, while another asks for /health.
The status is 1 if a result differs, the server is too slow, or its memory grows.
"""

import argparse
import http.client
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

import retoma

CLIENTS = 16
TEXT_WORDS = 200  # The most in one request, so that there are more requests than clients.
TARGET = 0.8
# Of memory, in the last round. The runtime sizes its buffers in the first two.
MAX_GROWTH = 1.05
HEALTH_PAUSE, PATIENCE = 0.2, 60  # Seconds.
RETOMA = [sys.executable, "-m", "retoma"]


def openings(paths):
    """Yield the start of each text, so that one long text cannot set the length of the run."""
    for doc in retoma.read(paths, chains=False):
        if words := list(islice(re.finditer(r"\S+", doc.text), TEXT_WORDS)):
            yield doc.text[: words[-1].end()]


def first_records(paths, words):
    """Return the first openings that hold this many words."""
    records = []
    for text in openings(paths):
        records.append({"id": len(records), "text": text})
        words -= len(text.split())
        if words <= 0:
            return records
    sys.exit(f"the texts lack {words:,} words; give more of them, or fewer --words")


def run_command(command, model, records):
    """Return the seconds and the results."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "texts.jsonl")
        path.write_text("".join(json.dumps(record) + "\n" for record in records), "utf-8")
        start = time.perf_counter()
        output = subprocess.check_output([*RETOMA, command, path, "--model", model, "-f", "jsonl"])
    return time.perf_counter() - start, [json.loads(line) for line in output.splitlines()]


@contextmanager
def serving(model):
    """Yield the process and its port, once the model is ready."""
    environment = {name: value for name, value in os.environ.items() if name != "RETOMA_TOKEN"}
    line = [*RETOMA, "serve", "--port", "0", "--model", model]
    with subprocess.Popen(line, stderr=subprocess.PIPE, text=True, env=environment) as server:
        try:
            said = server.stderr.readline()
            address = re.fullmatch(r"Listening on http://127\.0\.0\.1:(\d+)\n", said)
            if not address or not any("is ready" in line for line in server.stderr):
                sys.exit(f"the server did not start: {said}")
            yield server, int(address[1])
        finally:
            server.terminate()


def ask(port, path, record=None):
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as connection:
        if record is None:
            connection.request("GET", path)
        else:
            headers = {"Content-Type": "application/json"}
            connection.request("POST", path, json.dumps(record), headers)
        return json.load(connection.getresponse())


def run_round(port, command, records):
    """Return the seconds, the results, and the longest wait for /health."""
    start, slowest = time.perf_counter(), 0
    with ThreadPoolExecutor(CLIENTS) as clients:
        sent = [clients.submit(ask, port, f"/{command}", record) for record in records]
        while wait(sent, HEALTH_PAUSE).not_done:
            asked = time.perf_counter()
            ask(port, "/health")
            slowest = max(slowest, time.perf_counter() - asked)
    return time.perf_counter() - start, [request.result() for request in sent], slowest


def resident_megabytes(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(r"VmRSS:\s*(\d+) kB", status)[1]) / 1000


def compare(command, model, records, rounds):
    """Print a row of the table, and return whether it meets the targets."""
    words = sum(len(record["text"].split()) for record in records)
    start_up = min(run_command(command, model, [{"text": "Olá."}])[0] for _ in range(2))
    seconds, expected = run_command(command, model, records)
    alone = words / (seconds - start_up)
    spent, same, slowest, memory = 0, True, 0, []
    with serving(model) as (server, port):
        for _ in range(rounds):
            seconds, results, health = run_round(port, command, records)
            spent, slowest = spent + seconds, max(slowest, health)
            same = same and results == expected
            memory.append(resident_megabytes(server))
    served = rounds * words / spent
    print(
        f"| `{command}` | {alone:,.0f} | {served:,.0f} | {served / alone:.0%} "
        f"| {'yes' if same else 'NO'} | {', '.join(f'{size:.0f}' for size in memory)} "
        f"| {1000 * slowest:.0f} ms |",
        flush=True,
    )
    return same and served >= TARGET * alone and memory[-1] <= MAX_GROWTH * memory[-2]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", nargs="+")
    parser.add_argument("--model", default="default")
    parser.add_argument("--words", type=int, default=5_000, help="how many to take for a round")
    parser.add_argument("--rounds", type=int, default=3, choices=range(2, 21), metavar="2..20")
    parser.add_argument("--only", choices=["resolve", "rewrite"])
    given = parser.parse_args()
    records = first_records(given.texts, given.words)
    words = sum(len(record["text"].split()) for record in records)
    print(f"{len(records)} texts, {words:,} words, {CLIENTS} clients\n")
    print(
        "| | Command, words/s | Server, words/s | Share | Same results "
        "| MB after each round | Slowest `/health` |\n|---|---|---|---|---|---|---|"
    )
    commands = [given.only] if given.only else ["resolve", "rewrite"]
    met = [compare(command, given.model, records, given.rounds) for command in commands]
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
