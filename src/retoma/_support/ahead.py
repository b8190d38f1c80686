"""Keep threads at work on the next jobs of a stream, while its consumer handles this one."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from typing import TypeVar

Result = TypeVar("Result")
_PER_THREAD = 5


def run_ahead(jobs: Iterable[Callable[[], Result]], threads: int) -> Iterator[Result]:
    """Yield the result of each job, in order. If `jobs` raises, those before are yielded first."""
    pending: deque[Future[Result]] = deque()
    pool, source, failure = ThreadPoolExecutor(threads), iter(jobs), None
    try:
        while True:
            try:
                for job in islice(source, 0 if failure else _PER_THREAD * threads - len(pending)):
                    pending.append(pool.submit(job))
            except Exception as error:
                failure = error
            if not pending:
                break
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
    if failure:
        raise failure
