"""Run a task on a Ray cluster, through Ray Data.

Only the model runs there. This process reads and writes, so the cluster needs no shared disk, and
order, faults and resuming are as in any job. A dataset cannot be fed from here as it runs, so the
input goes in rounds.
"""

import logging
import pickle
from collections import Counter
from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec
from typing import Any

from retoma._batch.attempts import Item
from retoma._batch.batches import DEADLY, TRIES, Reply, answer, batched, outcomes, portable, size
from retoma._batch.identity import model_digest
from retoma._batch.tasks import Task
from retoma._errors import RetomaError

_ROUND_SIZE = 4_000_000  # Characters for each actor: minutes of work, against seconds to start.


class _Ledger:
    """Counts the tries that never ended. Ray would try for ever a document that kills."""

    def __init__(self) -> None:
        self._open = Counter[tuple[int, ...]]()

    def begin(self, *work: int) -> int:
        self._open[work] += 1
        return self._open[work]

    def end(self, *work: int) -> None:
        del self._open[work]


class _Actor:
    """Holds one model."""

    def __init__(self, task: Task, digest: str, ledger: Any) -> None:
        self._task, self._ledger, self._error = task, ledger, None
        try:
            if model_digest(task.model) != digest:
                raise RetomaError(f"the model {task.model.name!r} differs from the one here")
        except RetomaError as error:
            self._error = f"on the Ray cluster: {error}"

    def __call__(self, rows: dict[str, Any]) -> dict[str, list[bytes]]:
        batches = map(pickle.loads, rows["batch"])
        return {"replies": [pickle.dumps(self._replies(*batch)) for batch in batches]}

    def _replies(self, number: int, batch: list[Item]) -> list[Reply]:
        if self._error:
            return [Reply([], [], self._error)]
        if reply := self._try(batch, number):
            return [reply]
        return [self._try([x], number, i) or Reply([DEADLY], []) for i, x in enumerate(batch)]

    def _try(self, items: list[Item], *work: int) -> Reply | None:
        import ray

        if ray.get(self._ledger.begin.remote(*work)) > TRIES:
            return None
        reply = answer(self._task, items)
        ray.get(self._ledger.end.remote(*work))
        return reply


def on_ray(
    task: Task, items: Iterable[Item], address: str, count: int | None
) -> Generator[Any, None, None]:
    """As `attempt`, on `count` actors, or on as many as the cluster has room for."""
    digest, threads = model_digest(task.model), task.model.threads or 1
    needs = {"CPU": threads} | ({"GPU": 1} if task.model.device == "cuda" else {})
    batches = enumerate(batched(items))
    with _connected(address) as ray:
        ledger = ray.remote(num_cpus=0, max_restarts=-1, max_task_retries=-1)(_Ledger).remote()
        while True:
            room = _room(ray.cluster_resources(), needs)
            actors = min(count or room, room)
            if not (rows := _round(batches, actors * _ROUND_SIZE)):
                return
            actors = min(actors, len(rows))
            dataset = ray.data.from_items(rows, override_num_blocks=len(rows)).map_batches(
                _Actor,
                batch_size=1,  # A row is one of our batches. With a GPU, Ray has no default.
                fn_constructor_args=(portable(task, threads), digest, ledger),
                compute=ray.data.ActorPoolStrategy(
                    min_size=1, max_size=actors, initial_size=actors
                ),
                num_cpus=threads,
                num_gpus=needs.get("GPU"),
            )
            for row in dataset.iter_rows():
                yield from outcomes(pickle.loads(row["replies"]))


def _round(batches: Iterator[tuple[int, list[Item]]], limit: int) -> list[dict[str, bytes]]:
    rows = []
    while limit > 0 and (numbered := next(batches, None)):
        rows.append({"batch": pickle.dumps(numbered)})
        limit -= sum(map(size, numbered[1]))
    return rows


def _room(resources: dict[str, float], needs: dict[str, int]) -> int:
    for name, amount in needs.items():
        if (has := resources.get(name, 0)) < amount:
            raise RetomaError(f"an actor needs {amount} {name}, and the Ray cluster has {has:g}")
    return min(int(resources[name] // amount) for name, amount in needs.items())


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    """A program that has joined a cluster itself keeps its connection and its settings."""
    if find_spec("ray") is None:
        raise RetomaError("--ray needs Ray Data: pip install 'retoma[ray]'")
    import ray
    import ray.data

    with ExitStack() as stack:
        if not ray.is_initialized():
            try:
                ray.init(address, logging_level=logging.CRITICAL, log_to_driver=False)
            except (OSError, RuntimeError, ValueError) as error:
                cause = _gist(error)
                raise RetomaError(f"cannot reach a Ray cluster at {address}: {cause}") from None
            stack.callback(ray.shutdown)
            logging.getLogger("ray.data").setLevel(logging.CRITICAL)
        context = ray.data.DataContext.get_current().copy()
        context.execution_options.preserve_order = True
        context.max_consecutive_actor_init_deaths = TRIES
        context.enable_progress_bars = context.print_on_execution_start = False
        stack.enter_context(ray.data.DataContext.current(context))
        try:
            yield ray
        except (ray.exceptions.RayError, ray.data.exceptions.ExecutionTimeoutError) as error:
            raise RetomaError(f"the job failed on the Ray cluster: {_gist(error)}") from None


def _gist(error: Exception) -> str:
    """Ray's messages are tracebacks, which end in the cause."""
    return (str(error).strip().splitlines() or [type(error).__name__])[-1]
