"""Overlapping two stages of a stream, so that one uses the cores that the other leaves."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


def overlapped(function: Callable[[_Item], _Result], items: Iterable[_Item]) -> Iterator[_Result]:
    """As `map`, but each call runs in another thread while the next item is being produced.

    The items are read in the caller's thread, one ahead, and the calls run one at a time.
    """
    pool, remaining = ThreadPoolExecutor(1), iter(items)
    pending: list[Future[_Result]] = []
    try:
        while True:
            try:
                pending.append(pool.submit(function, next(remaining)))
            except Exception as end:
                # Whether the items ran out or failed, the earlier ones get their results first.
                yield from (future.result() for future in pending)
                if isinstance(end, StopIteration):
                    return
                raise
            if len(pending) > 1:
                yield pending.pop(0).result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
