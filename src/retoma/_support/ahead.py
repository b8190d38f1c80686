"""Keep threads at work on the next items of a stream, while its consumer handles this one."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
_PER_THREAD = 5


def map_ahead(
    function: Callable[[Item], Result], items: Iterable[Item], threads: int
) -> Iterator[tuple[Item, Result]]:
    """Yield each item with its result. If `items` raises, those before it are yielded first."""
    pending: deque[tuple[Item, Future[Result]]] = deque()
    pool, source, failure = ThreadPoolExecutor(threads), iter(items), None
    try:
        while True:
            try:
                for item in islice(source, 0 if failure else _PER_THREAD * threads - len(pending)):
                    pending.append((item, pool.submit(function, item)))
            except Exception as error:
                failure = error
            if not pending:
                break
            item, future = pending.popleft()
            yield item, future.result()
    finally:
        pool.shutdown(cancel_futures=True)
    if failure:
        raise failure
